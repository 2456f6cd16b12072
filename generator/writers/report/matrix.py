"""Actors by use cases. A large model gets several tables, each with only the actors of its rows."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from req2uml.model import Actor
from req2uml.writers.report.listing import Listing, Section, UseCaseRow

_MOST_ACTORS = 20
_MOST_ROWS = 200


@dataclass(slots=True)
class Matrix:
    """`actors` are the columns, and `bands` the rows of each package."""

    actors: list[Actor] = field(default_factory=list)
    bands: list[tuple[Section, list[UseCaseRow]]] = field(default_factory=list)

    def gaps(self, row: UseCaseRow) -> list[int]:
        """The number of empty cells before, between and after the row's marks."""
        marks = [index for index, actor in enumerate(self.actors) if actor.id in row.use_case.actor_ids]
        return [end - start - 1 for start, end in zip([-1, *marks], [*marks, len(self.actors)], strict=True)]


def matrices(listing: Listing) -> list[Matrix]:
    found: list[Matrix] = []
    columns: list[set[str]] = []
    height = 0
    for section in listing.sections.values():
        for rows, actor_ids in _bands(section.use_cases):
            height += len(rows)
            if not found or height > _MOST_ROWS or len(columns[-1] | actor_ids) > _MOST_ACTORS:
                found.append(Matrix())
                columns.append(set())
                height = len(rows)
            found[-1].bands.append((section, rows))
            columns[-1] |= actor_ids
    rank = {actor.id: index for index, actor in enumerate(listing.actors)}
    for matrix, actor_ids in zip(found, columns, strict=True):
        matrix.actors = [listing.model.actors[id_] for id_ in sorted(actor_ids, key=rank.__getitem__)]
    return found


def _bands(rows: list[UseCaseRow]) -> Iterator[tuple[list[UseCaseRow], set[str]]]:
    """The use cases that have an actor, those of one actor together."""
    band: list[UseCaseRow] = []
    actor_ids: set[str] = set()
    for row in sorted((row for row in rows if row.actors), key=lambda row: [a.name.casefold() for a in row.actors]):
        if band and (len(band) == _MOST_ROWS or len(actor_ids.union(row.use_case.actor_ids)) > _MOST_ACTORS):
            yield band, actor_ids
            band, actor_ids = [], set()
        band.append(row)
        actor_ids.update(row.use_case.actor_ids)
    if band:
        yield band, actor_ids
