"""Apply the user's corrections of packages."""

from req2uml.corrections import Correction, Merge, Move, Rename
from req2uml.elements.corrector import Corrector
from req2uml.elements.glossary import Glossary, Term
from req2uml.elements.packages.membership import Placement
from req2uml.elements.packages.tree import Folder
from req2uml.elements.use_cases.goals import Functions
from req2uml.elements.use_cases.summaries import Summaries
from req2uml.model import Entry
from req2uml.reconcile.meaning import fold


class _Packages:
    """Finds packages by the name that they had or the one that a correction gave, alone or as "Outer/Inner"."""

    def __init__(self, placement: Placement, corrector: Corrector) -> None:
        self._placement = placement
        self._corrector = corrector
        self._by_name: dict[str, set[Folder]] = {}
        self.merged: dict[Folder, Folder] = {}
        alive = set(placement.in_use())
        for folder in [placement.tree.root, *alive]:
            folder.children = [child for child in folder.children if child in alive]
        for folder in alive:
            self.register(folder)

    def register(self, folder: Folder) -> None:
        for name in (folder.name, "/".join(outer.name for outer in folder.path)):
            self._by_name.setdefault(fold(name), set()).add(folder)

    def current(self, folder: Folder) -> Folder:
        while folder in self.merged:
            folder = self.merged[folder]
        return folder

    def knows(self, name: str) -> bool:
        return fold(name) in self._by_name

    def find(self, correction: Correction, name: str) -> Folder | None:
        """Of packages with one name, the outermost is meant."""
        found = sorted({self.current(f) for f in self._by_name.get(fold(name), ())}, key=lambda f: (len(f.path), f.id))
        if not found:
            self._corrector.unmatched(correction, f"package '{name}'")
        elif found[1:] and len(found[0].path) == len(found[1].path):
            path = "/".join(outer.name for outer in found[0].path)
            self._corrector.note(correction, f"is not applied: several packages are called '{name}'. Write '{path}'.")
        else:
            return found[0]
        return None

    def destination(self, move: Move) -> Folder | None:
        names = [move.to] if isinstance(move.to, str) else move.to
        if self.knows("/".join(names)):
            return self.find(move, "/".join(names))
        outer, _, inner = names[0].rpartition("/")
        if len(names) == 1 and inner.strip() and self.knows(outer):
            parent = self.find(move, outer)
            folder = parent and self._placement.tree.add(parent, inner.strip())
        else:
            folder = self._placement.tree.at(names)
        for made in folder.path if folder else ():
            self.register(made)
        return folder

    def merge(self, staying: Folder, other: Folder) -> None:
        if other is staying or not other.parent:
            return
        if other in staying.path:
            staying.move_into(other.parent)
        other.parent.children.remove(other)
        self.merged[other] = staying
        for child in list(other.children):
            child.move_into(staying)

    def merge_equal_names(self, parent: Folder) -> None:
        first: dict[str, Folder] = {}
        for child in sorted(parent.children, key=lambda child: child.id):
            self.merge(first.setdefault(fold(child.name), child), child)
        for child in parent.children:
            self.merge_equal_names(child)


def correct_packages(
    placement: Placement, functions: Functions, use_cases: Glossary, summaries: Summaries, corrector: Corrector
) -> None:
    packages = _Packages(placement, corrector)
    renames = [rename for rename in corrector.all(Rename) if rename.package]
    # A rename of a package that only a move makes has to wait for it.
    late = [rename for rename in renames if not packages.knows(rename.package or "")]
    _rename(packages, [rename for rename in renames if rename not in late])
    moves = [(move, _moved(move, functions, use_cases, summaries, corrector)) for move in corrector.all(Move)]
    for move, (entries, terms) in sorted(moves, key=lambda pair: pair[0].use_case is not None):
        if (entries or terms) and (folder := packages.destination(move)):
            _move(placement, functions, entries, terms, folder)
    _rename(packages, late)
    for merge in corrector.all(Merge):
        folders = [folder for name in merge.packages or () if (folder := packages.find(merge, name))]
        for other in folders[1:]:
            packages.merge(folders[0], packages.current(other))
    packages.merge_equal_names(placement.tree.root)
    if packages.merged:
        placement.folders = {entry: packages.current(folder) for entry, folder in placement.folders.items()}
        placement.homes = {term: packages.current(folder) for term, folder in placement.homes.items()}


def _rename(packages: _Packages, renames: list[Rename]) -> None:
    for rename, folder in [(rename, packages.find(rename, rename.package or "")) for rename in renames]:
        if folder:
            folder.name = rename.to
            for affected in (folder, *folder.descendants()):
                packages.register(affected)


def _moved(
    move: Move, functions: Functions, use_cases: Glossary, summaries: Summaries, corrector: Corrector
) -> tuple[list[Entry], list[Term]]:
    if parts := summaries.moved_by(move):
        return [], parts
    if move.requirement:
        meant = corrector.requirements(move, move.requirement)
        return [functions.entries[each.key] for each in meant if each.key in functions.entries], []
    term = corrector.term(move, use_cases, move.use_case or "")
    return [], [term] if term and term in functions.uses else []


def _move(placement: Placement, functions: Functions, entries: list[Entry], terms: list[Term], folder: Folder) -> None:
    """A requirement takes its use cases along, and a use case the requirements that have no other left behind."""
    for entry in entries:
        placement.folders[entry] = folder
        placement.homes |= dict.fromkeys(functions.of_key[entry.key], folder)
    for term in terms:
        placement.homes[term] = folder
        for entry in functions.asking_for(term):
            if all(placement.homes[own] is not placement.folders[entry] for own in functions.of_key[entry.key]):
                placement.folders[entry] = folder
