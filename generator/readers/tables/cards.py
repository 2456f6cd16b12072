"""A table that holds one requirement, with the name of each field in front of its value."""

from collections.abc import Sequence

from req2uml.options import ReadingOptions
from req2uml.readers import wording
from req2uml.readers.blocks import Row
from req2uml.readers.labels import is_id, split_label
from req2uml.readers.tables.columns import header_score, role_of
from req2uml.readers.tables.tickets import plain


def as_card(rows: Sequence[Row]) -> list[Row]:
    """The card as a header and one row; nothing if the table is none."""
    filled = [row for row in rows if any(map(str.strip, row.cells))]
    if not filled or header_score(filled[0].cells, ReadingOptions()) > 2 or any(any(row.cells[4:]) for row in filled):
        return []
    if _is_header(filled[0].cells):
        return []
    top = _title_fields(filled[0].cells)
    body = filled[bool(top) :]
    if len(top) + sum(_is_field(plain(row.cells[0])) for row in body) < 2:
        return []
    pairs = (zip(row.cells[::2], row.cells[1::2], strict=False) for row in body)
    fields = [*top, *((plain(name), value) for pair in pairs for name, value in pair)]
    names = [name for name, _ in fields]
    # A table of several requirements has ids, or the same type again and again, where a card has names.
    if any(map(is_id, names)) or not header_score(names, ReadingOptions()) or _repeats_a_field(names):
        return []
    # A data dictionary explains the field "ID" in words.
    if any(role_of(name) == "id" and " " in value and not any(map(str.isdigit, value)) for name, value in fields):
        return []
    return [Row(names, filled[0].source), Row([value for _, value in fields], filled[0].source)]


def _is_header(cells: Sequence[str]) -> bool:
    """Like "Title | Description", and unlike "Type | Requirement"."""
    roles = [role_of(plain(cell)) for cell in cells[:2]]
    return roles[0] not in (None, "type") and roles[-1] in ("text", "description")


def _title_fields(cells: Sequence[str]) -> list[tuple[str, str]]:
    """A card may be headed by its id and title."""
    label = split_label(" ".join(dict.fromkeys(filter(None, map(plain, cells)))))
    return [("ID", label.id), ("Title", label.text)] if label.id else []


def _is_field(name: str) -> bool:
    return bool(role_of(name)) or wording.is_attribute(f"{name.rstrip(':')}: x")


def _repeats_a_field(names: Sequence[str]) -> bool:
    known = [name for name in names if role_of(name) == "text"]
    return len(known) > len(set(known))
