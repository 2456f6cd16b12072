"""The tables of `req2uml search`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from req2uml.requirements import Requirement
from req2uml.writers.spreadsheet import Cell, Table

if TYPE_CHECKING:
    from req2uml.commands.search.duplicates import Duplicate
    from req2uml.commands.search.hits import Hit


def hit_table(hits: Iterable["Hit"]) -> Table:
    rows = [(hit.query, hit.score, *_cells(hit.requirement)) for hit in hits]
    return Table("Hits", ("Query", "Score", "Id", "Source", "Text"), rows)


def duplicate_table(duplicates: Iterable["Duplicate"]) -> Table:
    rows = [(pair.similarity, *_cells(pair.first.requirement), *_cells(pair.second.requirement)) for pair in duplicates]
    headers = ("Similarity", "Id", "Source", "Text", "Other id", "Other source", "Other text")
    return Table("Near-duplicates", headers, rows)


def _cells(requirement: Requirement) -> tuple[Cell, ...]:
    return requirement.id, str(requirement.source), requirement.text
