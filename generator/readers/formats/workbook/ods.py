"""OpenDocument spreadsheets."""

import math
import re
from collections.abc import Iterator
from functools import cache

from req2uml.readers import limits
from req2uml.readers.files import File
from req2uml.readers.formats import safe_xml
from req2uml.readers.formats.safe_xml import Element, local_name
from req2uml.readers.formats.workbook.cells import Cell, Look, Run, Sheet, look_of_runs
from req2uml.readers.markup import subscript, superscript
from req2uml.requirements import Source

_TABLE, _STYLE, _TEXT, _OFFICE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}" for part in ("table", "style", "text", "office")
)
_SPACES = {"s": " ", "tab": "\t", "line-break": "\n"}


def sheets(file: File) -> Iterator[Sheet]:
    archive = file.archive()
    parts = [part for part in ("styles.xml", "content.xml") if part in archive.namelist()]
    roots = [safe_xml.parse(archive.read(part), file.name) for part in parts]
    styles = _Styles(roots)
    for table in roots[-1].iterfind(f"{_OFFICE}body/*/{_TABLE}table"):
        name, filled = table.get(f"{_TABLE}name", ""), list(_filled_cells(table))
        area = max((y.stop for y, _, _ in filled), default=0) * max((x.stop for _, x, _ in filled), default=0)
        limits.check_cells(area, Source(file.name, sheet=name))
        merged = [(y.start, y.start + _number(cell, "rows-spanned") - 1, x.start) for y, x, cell in filled]
        is_hidden = styles.of(table.get(f"{_TABLE}style-name"), "table", f"{_TABLE}display") == "false"
        yield Sheet(name, is_hidden, _cells(table, filled, styles), merged)


def _cells(table: Element, filled: list[tuple[range, range, Element]], styles: "_Styles") -> Iterator[Cell]:
    defaults: list[str | None] = []
    for each in table.iter(f"{_TABLE}table-column"):
        count = min(_number(each, "columns-repeated"), 16_384 - len(defaults))
        defaults += [each.get(f"{_TABLE}default-cell-style-name")] * count
    for rows, columns, cell in filled:
        for column in columns:
            default = defaults[column] if column < len(defaults) else None
            shown = styles.shown(cell, cell.get(f"{_TABLE}style-name") or default)
            yield from ((row, column, *shown) for row in rows)


class _Styles:
    def __init__(self, roots: list[Element]) -> None:
        self._styles = {style.get(f"{_STYLE}name"): style for root in roots for style in root.iter(f"{_STYLE}style")}
        self.of = cache(self._property)

    def shown(self, cell: Element, style: str | None) -> tuple[object, Look]:
        if any(value == "error" and name.endswith("value-type") for name, value in cell.items()):
            return "", Look(is_error=True)
        is_struck = bool(self._is_struck(style))
        runs = [run for line in cell.iterchildren(f"{_TEXT}p") for run in (*self._runs(line, None), ("\n", False))][:-1]
        shown = "".join(text for text, _ in runs)
        if cell.get(f"{_OFFICE}value-type") != "float":
            return shown, look_of_runs(runs, is_struck)
        # A number that is shown rounded could give two requirements one id.
        digits, value = re.fullmatch(r"\D*([0-9]+(?:\.[0-9]+)?)\D*", shown), float(cell.get(f"{_OFFICE}value", "nan"))
        return shown if math.isnan(value) or (digits and float(digits[1]) == value) else value, Look(is_struck)

    def _runs(self, element: Element, is_struck: bool | None) -> Iterator[Run]:
        style = element.get(f"{_TEXT}style-name")
        is_struck = is_struck if (own := self._is_struck(style)) is None else own
        text = element.text or _SPACES.get(local_name(element), "")
        position = self.of(style, "text", f"{_STYLE}text-position") or "0"
        if not position.startswith("0"):
            text = subscript(text) if position.startswith(("sub", "-")) else superscript(text)
        yield text, is_struck
        for child in element:
            yield from self._runs(child, is_struck)
            yield child.tail or "", is_struck

    def _is_struck(self, style: str | None) -> bool | None:
        line = self.of(style, "text", f"{_STYLE}text-line-through-style")
        return None if line is None else line != "none"

    def _property(self, name: str | None, kind: str, attribute: str) -> str | None:
        for _ in range(limits.NESTING):
            if (style := self._styles.get(name)) is None:
                break
            for properties in style.iterfind(f"{_STYLE}{kind}-properties[@{attribute}]"):
                return str(properties.get(attribute))
            name = style.get(f"{_STYLE}parent-style-name")
        return None


def _filled_cells(table: Element) -> Iterator[tuple[range, range, Element]]:
    """Each with the rows and columns over which it is repeated."""
    top = 0
    for row in table.iter(f"{_TABLE}table-row"):
        rows, left = range(top, top + _number(row, "rows-repeated")), 0
        for cell in row:
            columns = range(left, left + _number(cell, "columns-repeated"))
            if len(cell) or cell.get(f"{_OFFICE}value-type"):
                yield rows, columns, cell
            left = columns.stop
        top = rows.stop


def _number(element: Element, name: str) -> int:
    return max(int(element.get(f"{_TABLE}number-{name}", "1")), 1)
