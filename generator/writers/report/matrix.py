"""Use cases by actors, or by classes. A large model gets several tables, each with only the columns of its rows."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from req2uml.elements.classes.access import access
from req2uml.model import by_name
from req2uml.writers.report.listing import Listing, Section, UseCaseRow

Marks = Mapping[str, Mapping[str, str]]
"""What stands in the cells, by the id of a use case and then that of a column."""

_MOST_COLUMNS = 20
_MOST_ROWS = 200


@dataclass(slots=True)
class Matrix:
    """`columns` has names by id, and `bands` the rows of each package."""

    marks: Marks
    columns: dict[str, str] = field(default_factory=dict)
    bands: list[tuple[Section, list[UseCaseRow]]] = field(default_factory=list)

    def cells(self, row: UseCaseRow) -> str:
        """As HTML, in which empty cells are joined."""
        own, html, gap = self.marks[row.use_case.id], "", 0
        for id_ in self.columns:
            if id_ in own:
                html, gap = f"{html}{_empty(gap)}<td>{own[id_]}</td>", 0
            else:
                gap += 1
        return html + _empty(gap)


def _empty(cells: int) -> str:
    return f'<td colspan="{cells}"></td>' if cells else ""


def actor_matrices(listing: Listing) -> list[Matrix]:
    marks = {id_: dict.fromkeys(each.actor_ids, "●") for id_, each in listing.model.use_cases.items()}
    return _matrices(listing, marks, {actor.id: actor.name for actor in listing.actors})


def class_matrices(listing: Listing) -> list[Matrix]:
    classes = by_name(listing.model.domain.classes.values())
    return _matrices(listing, access(listing.model), {each.id: each.name for each in classes})


def _matrices(listing: Listing, marks: Marks, names: Mapping[str, str]) -> list[Matrix]:
    found: list[Matrix] = []
    columns: list[set[str]] = []
    rank, height = {id_: index for index, id_ in enumerate(names)}, 0
    for section in listing.sections.values():
        marked = [row for row in section.use_cases if marks.get(row.use_case.id)]
        marked.sort(key=lambda row: sorted(rank[id_] for id_ in marks[row.use_case.id]))
        for rows, ids in _bands(marked, marks):
            height += len(rows)
            if not found or height > _MOST_ROWS or len(columns[-1] | ids) > _MOST_COLUMNS:
                found.append(Matrix(marks))
                columns.append(set())
                height = len(rows)
            found[-1].bands.append((section, rows))
            columns[-1] |= ids
    for matrix, ids in zip(found, columns, strict=True):
        matrix.columns = {id_: names[id_] for id_ in sorted(ids, key=rank.__getitem__)}
    return found


def _bands(rows: list[UseCaseRow], marks: Marks) -> Iterator[tuple[list[UseCaseRow], set[str]]]:
    band: list[UseCaseRow] = []
    ids: set[str] = set()
    for row in rows:
        if band and (len(band) == _MOST_ROWS or len(ids.union(marks[row.use_case.id])) > _MOST_COLUMNS):
            yield band, ids
            band, ids = [], set()
        band.append(row)
        ids.update(marks[row.use_case.id])
    if band:
        yield band, ids
