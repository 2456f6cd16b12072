"""The packages, in the order in which the report and the Word document list them."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from req2uml.elements.sizing import Size
from req2uml.model import Model, NamedRecord, Package, natural_order
from req2uml.writers.tables import package_names

_COLOURS = 12


class Section(NamedTuple):
    """`path` has the package's id after those of the packages around it."""

    package: Package
    title: str
    path: list[str]
    colour: int
    points: int

    @property
    def depth(self) -> int:
        return len(self.path) - 1


def naturally(records: Iterable[NamedRecord]) -> list[NamedRecord]:
    return sorted(records, key=lambda record: (natural_order(record.name.casefold()), record.id))


def sections_of(model: Model, size: Size) -> dict[str, Section]:
    ranks = {package.id: rank for rank, package in enumerate(naturally(model.packages.values()))}
    paths = {id_: [package.id for package in model.package_path(id_)] for id_ in model.packages}
    order = sorted(paths, key=lambda id_: [ranks[each] for each in paths[id_]])
    # Colours repeat, but not among the largest packages.
    sizes = Counter([paths[entry.package_id][0] for entry in model.entries.values()])
    tops = sorted((id_ for id_ in order if len(paths[id_]) == 1), key=lambda id_: -sizes[id_])
    colours = {id_: index % _COLOURS for index, id_ in enumerate(tops)}
    titles = package_names(model)
    return {
        id_: Section(model.packages[id_], titles[id_], paths[id_], colours[paths[id_][0]], size.packages[id_].points)
        for id_ in order
    }
