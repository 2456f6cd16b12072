"""The tree of packages while it is being arranged."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from req2uml.reconcile.identity import element_id
from req2uml.reconcile.meaning import fold
from req2uml.reconcile.memory import KnownPackage


@dataclass(eq=False, slots=True)
class Folder:
    """`heading` is the folded epic or heading that it stands for. The root has no parent, and is no package."""

    id: str = ""
    name: str = ""
    parent: "Folder | None" = None
    heading: str | None = None
    children: list["Folder"] = field(default_factory=list)

    @property
    def path(self) -> list["Folder"]:
        """The packages from the outermost to this one."""
        return [*self.parent.path, self] if self.parent else []

    @property
    def parent_id(self) -> str | None:
        return self.parent.id or None if self.parent else None

    def descendants(self) -> Iterator["Folder"]:
        for child in self.children:
            yield child
            yield from child.descendants()

    def child(self, name: str) -> "Folder | None":
        return next((child for child in self.children if fold(child.name) == fold(name)), None)

    def move_into(self, parent: "Folder") -> None:
        if self.parent:
            self.parent.children.remove(self)
        self.parent = parent
        parent.children.append(self)


class Tree:
    def __init__(self, known: dict[str, KnownPackage]) -> None:
        """A package whose parent a git merge has removed is forgotten, and its requirements are placed anew."""
        self.root = Folder()
        self.by_id: dict[str, Folder] = {}
        rows = sorted(known.items())
        level: dict[str | None, Folder] = {None: self.root}
        while level:
            level = {
                id_: self._attach(Folder(id_, row.name, heading=row.heading), level[row.parent])
                for id_, row in rows
                if row.parent in level
            }

    def _attach(self, folder: Folder, parent: Folder) -> Folder:
        folder.move_into(parent)
        self.by_id[folder.id] = folder
        return folder

    def add(self, parent: Folder, name: str, heading: str | None = None) -> Folder:
        id_ = element_id("package", parent.id, heading or fold(name))
        while id_ in self.by_id:
            id_ = element_id(id_)
        return self._attach(Folder(id_, name, heading=heading), parent)

    def at(self, names: Sequence[str]) -> Folder:
        """The package at a path of names, which is made if need be."""
        folder = self.root
        for name in names:
            folder = folder.child(name) or self.add(folder, name)
        return folder
