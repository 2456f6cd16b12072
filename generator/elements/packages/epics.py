"""Packages from the user's epics, components and headings, for those that deserve one."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence

from req2uml.elements.packages.tree import Folder, Tree
from req2uml.ml.tallies import collected
from req2uml.model import Entry
from req2uml.reconcile.meaning import TRACKER_KEY, Headings, clean_headings, fold, folded

MAX_DEPTH = 4
SMALLEST_SUBPACKAGE = 3


class Epics:
    def __init__(
        self,
        tree: Tree,
        entries: Sequence[Entry],
        former: Mapping[Entry, Folder],
        moved: Collection[Entry],
        subject_of: Callable[[list[Entry]], str],
    ) -> None:
        """`former` has the last run's packages; `moved` have other headings now. `subject_of` names a group."""
        self._tree = tree
        self._former = former
        self._subject_of = subject_of
        self._established = {folder.heading for folder in tree.root.children if folder.heading}
        files = [entry.requirement.source.file for entry in entries]
        paths = _without_titles(
            [clean_headings(entry.requirement.structure) for entry in entries], files, self._established
        )
        self._paths = {entry: path for entry, path in zip(entries, paths, strict=True) if path}
        self._worthy = _worth_a_package(list(self._paths.values()))
        self._moving = [entry for entry in self._paths if entry not in former or entry in moved]
        staying = {folded(path) for entry, path in self._paths.items() if entry in former and entry not in moved}
        self._staying = {path[:depth] for path in staying for depth in range(1, len(path) + 1)}

    def allows(self, count: int | None) -> bool:
        """Whether the headings may decide although the user asks for `count` packages."""
        if count is None or self._established:
            return True
        return not self._former and count == sum(len(path) == 1 for path in self._worthy)

    def follow(self) -> dict[Entry, Folder]:
        """The packages of the requirements that are new, or stand under other headings than before."""
        return self._descend(self._tree.root, (), self._moving)

    def _descend(self, parent: Folder, above: Headings, entries: list[Entry]) -> dict[Entry, Folder]:
        sections = defaultdict(list)
        for entry in entries:
            if below := folded(self._paths[entry])[len(above) :]:
                sections[below[0]].append(entry)
        placed = dict.fromkeys(entries, parent) if above else {}
        by_heading = {child.heading: child for child in parent.children}
        by_name = {fold(child.name): child for child in parent.children}
        abandoned = {
            child
            for heading, child in by_heading.items()
            if heading and heading not in sections and (*above, heading) not in self._staying
        }
        for heading, members in sorted(sections.items()):
            path = (*above, heading)
            folder = by_heading.get(heading) or self._source(parent, members, abandoned)
            if not folder and not self._deserves_a_package(path, members):
                continue
            if not folder or folder.heading != heading:
                name = self._name(min(self._paths[entry][len(above)] for entry in members), members, folder, by_name)
                # A package that was made by meaning becomes that of a heading with its name.
                folder = folder or by_name.get(fold(name)) or self._tree.add(parent, name, heading)
                by_name.pop(fold(folder.name), None)
                folder.name, folder.heading, by_name[fold(name)] = name, heading, folder
                abandoned.discard(folder)
            placed |= self._descend(folder, path, members)
        return placed

    def _deserves_a_package(self, path: Headings, members: list[Entry]) -> bool:
        if path in self._staying and len(members) < SMALLEST_SUBPACKAGE:
            return False
        # A story that leaves one epic for another follows it, even if it is alone there.
        left_an_epic = any(entry in self._former and self._former[entry].heading for entry in members)
        return path in self._worthy or (len(path) == 1 and left_an_epic)

    def _source(self, parent: Folder, members: list[Entry], abandoned: set[Folder]) -> Folder | None:
        """A heading was renamed if most of its members come from the package of one that is gone."""
        paths = (self._former[entry].path for entry in members if entry in self._former)
        sources = Counter(folder for path in paths for folder in path if folder.parent is parent)
        return next((f for f, size in sources.items() if f in abandoned and 2 * size > sources.total()), None)

    def _name(self, heading: str, members: list[Entry], renamed: Folder | None, taken: Collection[str]) -> str:
        if not TRACKER_KEY.fullmatch(heading):
            return heading
        if renamed:
            return renamed.name
        subject = self._subject_of(members)
        return f"{subject} ({heading})" if fold(subject) in taken else subject


def _without_titles(paths: Sequence[Headings], files: Sequence[str], packages: Collection[str]) -> list[Headings]:
    """Drop each heading that stands above a whole file, unless it is one of the `packages` already.

    A title without sections stays if it tells its file from others.
    """
    result = list(paths)
    for indices in collected((file, index) for index, file in enumerate(files)).values():
        while under := [index for index in indices if result[index]]:
            tops = {folded(result[index])[0] for index in under}
            sections = {folded(result[index])[1] for index in under if result[index][1:]}
            is_title = len(under) >= 0.8 * (len(indices) if len(sections) > 1 else len(paths))
            if len(tops) > 1 or tops.pop() in packages or not is_title:
                break
            for index in under:
                result[index] = result[index][1:]
    return [path[:MAX_DEPTH] for path in result]


def _worth_a_package(paths: Sequence[Headings]) -> set[Headings]:
    """The folded paths that hold enough requirements. A few epics with one story each are no litter yet."""
    sizes = Counter(folded(path)[:depth] for path in paths for depth in range(1, len(path) + 1))
    tops = [size for path, size in sizes.items() if len(path) == 1]
    smallest = 1 if tops.count(1) <= max(2, len(tops) // 5) or len(paths) <= 5 else 2
    return {
        path
        for path, size in sizes.items()
        if (size >= smallest if len(path) == 1 else SMALLEST_SUBPACKAGE <= size < sizes[path[:-1]])
    }
