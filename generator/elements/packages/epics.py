"""Packages from the user's epics and headings."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence

from req2uml.elements.items import Item
from req2uml.elements.packages.headings import SMALLEST_SUBPACKAGE, without_titles, worth_a_package
from req2uml.elements.packages.tree import Folder, Tree
from req2uml.reconcile.meaning import TRACKER_KEY, Headings, fold, folded


class Outline:
    def __init__(
        self, tree: Tree, items: Sequence[Item], former: Mapping[Item, Folder], subject_of: Callable[[list[Item]], str]
    ) -> None:
        """`former` has the packages of the last run; `subject_of` names a group of requirements."""
        self._tree = tree
        self._former = former
        self._subject_of = subject_of
        self._established = {folder.heading for folder in tree.root.children if folder.heading}
        files = [item.requirement.source.file for item in items]
        paths = without_titles([item.headings for item in items], files, self._established)
        self._paths = {item: path for item, path in zip(items, paths, strict=True) if path}
        self._worthy = worth_a_package(list(self._paths.values()))
        self._moving = [item for item in self._paths if item not in former or item.has_moved]
        staying = {folded(path) for item, path in self._paths.items() if item in former and not item.has_moved}
        self._staying = {path[:depth] for path in staying for depth in range(1, len(path) + 1)}

    def allows(self, count: int | None) -> bool:
        """Whether the headings may decide although the user asks for `count` packages."""
        if count is None or self._established:
            return True
        return not self._former and count == sum(len(path) == 1 for path in self._worthy)

    def follow(self) -> dict[Item, Folder]:
        """The packages of the requirements that are new, or stand under other headings than before."""
        return self._descend(self._tree.root, (), self._moving)

    def _descend(self, parent: Folder, above: Headings, items: list[Item]) -> dict[Item, Folder]:
        sections = defaultdict(list)
        for item in items:
            if below := folded(self._paths[item])[len(above) :]:
                sections[below[0]].append(item)
        placed = dict.fromkeys(items, parent) if above else {}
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
                name = self._name(min(self._paths[item][len(above)] for item in members), members, folder, by_name)
                # A package that was made by meaning becomes that of a heading with its name.
                folder = folder or by_name.get(fold(name)) or self._tree.add(parent, name, heading)
                by_name.pop(fold(folder.name), None)
                folder.name, folder.heading, by_name[fold(name)] = name, heading, folder
                abandoned.discard(folder)
            placed |= self._descend(folder, path, members)
        return placed

    def _deserves_a_package(self, path: Headings, members: list[Item]) -> bool:
        if path in self._staying and len(members) < SMALLEST_SUBPACKAGE:
            return False
        # A story that leaves one epic for another follows it, even if it is alone there.
        left_an_epic = any(item in self._former and self._former[item].heading for item in members)
        return path in self._worthy or (len(path) == 1 and left_an_epic)

    def _source(self, parent: Folder, members: list[Item], abandoned: set[Folder]) -> Folder | None:
        """A heading was renamed if most of its members come from the package of one that is gone."""
        paths = (self._former[item].path for item in members if item in self._former)
        sources = Counter(folder for path in paths for folder in path if folder.parent is parent)
        return next((f for f, size in sources.items() if f in abandoned and 2 * size > sources.total()), None)

    def _name(self, heading: str, members: list[Item], renamed: Folder | None, taken: Collection[str]) -> str:
        if not TRACKER_KEY.fullmatch(heading):
            return heading
        if renamed:
            return renamed.name
        subject = self._subject_of(members)
        return f"{subject} ({heading})" if fold(subject) in taken else subject
