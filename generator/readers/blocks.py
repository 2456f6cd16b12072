"""What every document format is reduced to, and every table format."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from req2uml.readers.labels import split_label
from req2uml.requirements import Source

# The level of a heading that has neither a style nor a number: below all that have.
UNRANKED = 20


class Row(NamedTuple):
    """Cells may hold markup and line breaks. `above` is the row's place in a hierarchy that the format has.

    `carried` names the columns whose cell is merged with the one above, and repeats it; `struck` those
    whose cell is struck through.
    """

    cells: Sequence[str]
    source: Source
    above: tuple[str, ...] = ()
    carried: tuple[int, ...] = ()
    struck: tuple[int, ...] = ()

    def text(self, column: int) -> str:
        """Rows may be of different lengths."""
        return self.cells[column].strip() if column < len(self.cells) else ""


class Record(NamedTuple):
    """A row of a format that names its fields in each object."""

    fields: dict[str, str]
    source: Source
    above: tuple[str, ...] = ()


@dataclass(slots=True)
class Block:
    """A paragraph, list item, heading or table, or an aside that is left out for `reason`.

    `level` ranks a heading, or tells how far an item is indented. `number` and `id` are as in `Label`.
    `prominence` is above 0 for bold or large type. `line_starts` holds the offset and source of each wrapped line.
    `certainty` is below 1 for a requirement that might as well be background.
    """

    kind: Literal["paragraph", "item", "heading", "table", "aside"]
    text: str
    source: Source
    level: int = 0
    number: str = ""
    id: str = ""
    prominence: float = 0
    after_gap: bool = True
    reason: str = ""
    rows: Sequence[Row] = ()
    line_starts: Sequence[tuple[int, Source]] = ()
    certainty: float = 1.0


def labelled_block(text: str, source: Source, level: int = 0) -> Block:
    """A paragraph, or an item if it starts with a bullet or a number."""
    label = split_label(text)
    kind: Literal["item", "paragraph"] = "item" if label.bullet or label.number else "paragraph"
    # Jira nests lists by repeating the bullet.
    nesting = max(len(label.bullet) - 1, 0)
    return Block(kind, label.text, source, level + nesting, label.number, label.id)


def heading(text: str, source: Source, level: int) -> Block:
    block = labelled_block(text, source)
    block.kind, block.level = "heading", level
    return block


def aside(reason: str, text: str, source: Source) -> Block:
    return Block("aside", text, source, reason=reason)
