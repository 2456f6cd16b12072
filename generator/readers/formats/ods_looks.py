"""What an OpenDocument spreadsheet shows, where the library gives only values."""

import re
import zipfile
from collections.abc import Iterator

from req2uml.readers import limits
from req2uml.readers.formats import safe_xml
from req2uml.readers.formats.cell_looks import Look, PlacedLook, Run, look_of_runs
from req2uml.readers.formats.safe_xml import Element, local_name
from req2uml.readers.markup import subscript, superscript
from req2uml.requirements import Source

_TABLE, _STYLE, _TEXT, _OFFICE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}" for part in ("table", "style", "text", "office")
)
_SPACES = {"s": " ", "tab": "\t", "line-break": "\n"}


class OdsLooks:
    def __init__(self, archive: zipfile.ZipFile, name: str) -> None:
        parts = [part for part in ("styles.xml", "content.xml") if part in archive.namelist()]
        roots = [safe_xml.parse(archive.read(part), name) for part in parts]
        self._styles = {style.get(f"{_STYLE}name"): style for root in roots for style in root.iter(f"{_STYLE}style")}
        tables = roots[-1].iterfind(f"{_OFFICE}body/*/{_TABLE}table")
        self._tables = {table.get(f"{_TABLE}name"): table for table in tables}
        # The library lays out every sheet as it opens the file, with all that is repeated.
        for sheet, table in self._tables.items():
            corners = [(rows.stop, columns.stop) for rows, columns, _ in _filled_cells(table)] or [(0, 0)]
            limits.check_cells(max(y for y, _ in corners) * max(x for _, x in corners), Source(name, sheet=sheet))

    def cells(self, sheet: str) -> Iterator[PlacedLook]:
        table = self._tables[sheet]
        defaults: list[str | None] = []
        for column in table.iter(f"{_TABLE}table-column"):
            count = min(_number(column, "columns-repeated"), 16_384 - len(defaults))
            defaults += [column.get(f"{_TABLE}default-cell-style-name")] * count
        for rows, columns, cell in _filled_cells(table):
            for column in columns:
                default = defaults[column] if column < len(defaults) else None
                if any(look := self._look(cell, cell.get(f"{_TABLE}style-name") or default)):
                    yield from ((row, column, look) for row in rows)

    def merged(self, sheet: str) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
        for rows, columns, cell in _filled_cells(self._tables[sheet]):
            if (height := _number(cell, "rows-spanned")) > 1:
                yield (rows.start, columns.start), (rows.start + height - 1, columns.start)

    def _look(self, cell: Element, style: str | None) -> Look:
        if cell.xpath("@*[local-name()='value-type'] = 'error'"):
            return Look(is_error=True)
        is_struck = bool(self._is_struck(style))
        runs = [run for line in cell.iterfind(f"{_TEXT}p") for run in (*self._runs(line, None), ("\n", False))][:-1]
        if cell.get(f"{_OFFICE}value-type") != "float":
            return look_of_runs(runs, is_struck)
        shown = "".join(text for text, _ in runs)
        # A number that is shown rounded could give two requirements one id.
        digits = re.fullmatch(r"\D*([0-9]+(?:\.[0-9]+)?)\D*", shown)
        is_exact = digits and float(digits[1]) == float(cell.get(f"{_OFFICE}value", "nan"))
        return Look(is_struck, text=shown if is_exact else None)

    def _runs(self, element: Element, is_struck: bool | None) -> Iterator[Run]:
        style = element.get(f"{_TEXT}style-name")
        is_struck = is_struck if (own := self._is_struck(style)) is None else own
        text = element.text or _SPACES.get(local_name(element), "")
        position = self._property(style, "text-position") or "0"
        if not position.startswith("0"):
            text = subscript(text) if position.startswith(("sub", "-")) else superscript(text)
        yield text, is_struck
        for child in element:
            yield from self._runs(child, is_struck)
            yield child.tail or "", is_struck

    def _is_struck(self, style: str | None) -> bool | None:
        line = self._property(style, "text-line-through-style")
        return None if line is None else line != "none"

    def _property(self, name: str | None, attribute: str) -> str | None:
        for _ in range(limits.NESTING):
            if (style := self._styles.get(name)) is None:
                break
            for properties in style.iterfind(f"{_STYLE}text-properties[@{_STYLE}{attribute}]"):
                return str(properties.get(_STYLE + attribute))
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
