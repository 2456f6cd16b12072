"""Use cases by actors, or by classes. A large model gets several tables, each with only the columns of its rows."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from req2uml.model import Actor, Model, UseCase, by_name
from req2uml.writers.report.sections import Section
from req2uml.writers.templating import escape

Marks = Mapping[str, Mapping[str, str]]
"""What stands in the cells, by the id of a use case and then that of a column."""
Listed = Sequence[tuple[Section, list[UseCase]]]

_MOST_COLUMNS = 20
_MOST_ROWS = 200


@dataclass(slots=True)
class Matrix:
    """`names` and `columns` have the name and place of each column by its id, and `bands` the rows of each package."""

    marks: Marks
    names: Mapping[str, str]
    columns: dict[str, int] = field(default_factory=dict)
    bands: list[tuple[Section, list[UseCase]]] = field(default_factory=list)

    def rows(self, use_cases: list[UseCase]) -> str:
        """As HTML, in which empty cells are joined."""
        html = []
        for each in use_cases:
            id_, own, done = escape(each.id), self.marks[each.id], 0
            html.append(f'<tr data-of="{id_}"><th scope="row"><a href="#e{id_}">{escape(each.name)}</a></th>')
            for column in sorted(own, key=self.columns.__getitem__):
                html.append(f"{_empty(self.columns[column] - done)}<td>{own[column]}</td>")
                done = self.columns[column] + 1
            html.append(f"{_empty(len(self.columns) - done)}</tr>\n")
        return "".join(html)


def _empty(cells: int) -> str:
    return f'<td colspan="{cells}"></td>' if cells else ""


def actor_matrices(model: Model, listed: Listed, actors: Sequence[Actor]) -> list[Matrix]:
    marks = {id_: dict.fromkeys(each.actor_ids, "●") for id_, each in model.use_cases.items()}
    return _matrices(listed, marks, {actor.id: actor.name for actor in actors})


def class_matrices(model: Model, listed: Listed, access: Marks) -> list[Matrix]:
    classes = by_name(model.domain.classes.values())
    return _matrices(listed, access, {each.id: each.name for each in classes})


def _matrices(listed: Listed, marks: Marks, names: Mapping[str, str]) -> list[Matrix]:
    found: list[Matrix] = []
    columns: list[set[str]] = []
    rank, height = {id_: index for index, id_ in enumerate(names)}, 0
    for section, use_cases in listed:
        marked = [row for row in use_cases if marks.get(row.id)]
        marked.sort(key=lambda row: sorted(map(rank.__getitem__, marks[row.id])))
        for rows, ids in _bands(marked, marks):
            height += len(rows)
            if not found or height > _MOST_ROWS or len(columns[-1] | ids) > _MOST_COLUMNS:
                found.append(Matrix(marks, names))
                columns.append(set())
                height = len(rows)
            found[-1].bands.append((section, rows))
            columns[-1] |= ids
    for matrix, ids in zip(found, columns, strict=True):
        matrix.columns = {id_: place for place, id_ in enumerate(sorted(ids, key=rank.__getitem__))}
    return found


def _bands(rows: list[UseCase], marks: Marks) -> Iterator[tuple[list[UseCase], set[str]]]:
    band: list[UseCase] = []
    ids: set[str] = set()
    for row in rows:
        if band and (len(band) == _MOST_ROWS or len(ids.union(marks[row.id])) > _MOST_COLUMNS):
            yield band, ids
            band, ids = [], set()
        band.append(row)
        ids.update(marks[row.id])
    if band:
        yield band, ids
