"""Workbooks: xlsx, xls and ods."""

import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from req2uml.errors import Req2UmlError
from req2uml.options import ReadingOptions
from req2uml.readers import limits, wording
from req2uml.readers.blocks import Row
from req2uml.readers.documents.matter import matter_of
from req2uml.readers.files import File, Found
from req2uml.readers.formats import safe_xml
from req2uml.readers.formats.cell_looks import Look, PlacedLook, XlsxLooks, column_index
from req2uml.readers.formats.ods_looks import OdsLooks
from req2uml.readers.tables.columns import find_columns, find_header
from req2uml.readers.tables.table import read_embedded_table, read_table
from req2uml.requirements import Requirement, Skipped, Source

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s[^<>]*?\br=["\']([A-Za-z]+)(\d+)["\'][^<>]*(?<!/)>(?!</)')
# The library gives a formula that no spreadsheet has calculated yet as an empty cell.
_UNCALCULATED = re.compile(
    rb'<c r="([A-Z]+)(\d+)"(?![^<>]*"str")[^<>]*><f[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)
# Such a sheet has ids and descriptions too. It may as well be about a feature of that name.
_CONTEXT = re.compile(
    r"(?:risk|issue|decision)s? (?:log|register)|risks|raid(?: log)?|assumptions|stakeholders|actors|personas|roles",
    re.IGNORECASE,
)
_Merged = tuple[tuple[int, int], tuple[int, int]]


class _Sheet(NamedTuple):
    """`valueless` has the row and column, from 0, of each cell whose formula gives no value."""

    source: Source
    rows: list[Row]
    valueless: list[tuple[int, int]]
    is_hidden: bool


def read(file: File, options: ReadingOptions) -> list[Found]:
    with file.parsing("a spreadsheet"), _panics_as_errors():
        sheets = [sheet for sheet in _sheets(file) if sheet.rows]
    readings = [_read_among_others(sheet, options) if len(sheets) > 1 else [] for sheet in sheets]
    shown = [index for index, sheet in enumerate(sheets) if not sheet.is_hidden]
    if shown and not any(readings):
        largest = max(shown, key=lambda index: len(sheets[index].rows))
        readings[largest] = list(read_table(sheets[largest].rows, options))
    found: list[Found] = []
    for sheet, reading in zip(sheets, readings, strict=True):
        name = sheet.source.sheet or ""
        if not reading:
            found.append(
                Skipped("hidden sheet" if sheet.is_hidden else "sheet without requirements", sheet.source, name)
            )
            continue
        _check_values(sheet, options)
        is_section = sum(map(bool, readings)) > 1 and not re.fullmatch(r"(?i)(?:sheet|sprint|tabelle) ?\d+", name)
        found += [
            replace(item, structure=item.structure or (name,)) if is_section and isinstance(item, Requirement) else item
            for item in reading
        ]
    return found


@contextmanager
def _panics_as_errors() -> Iterator[None]:
    """On some damaged files the library panics, and what it then raises is no Exception and cannot be imported."""
    try:
        yield
    except BaseException as error:
        if type(error).__name__ != "PanicException":
            raise
        raise ValueError(error) from error


def _read_among_others(sheet: _Sheet, options: ReadingOptions) -> list[Found]:
    """Nothing, if the sheet is a cover, a glossary or a list of another kind."""
    if sheet.is_hidden or matter_of(sheet.source.sheet or ""):
        return []
    if options.text_column:
        return [] if find_header(sheet.rows, options) is None else list(read_table(sheet.rows, options))
    found = list(read_embedded_table(sheet.rows, options))
    texts = [item.text for item in found if isinstance(item, Requirement)]
    is_context = _CONTEXT.fullmatch(sheet.source.sheet or "") and not any(map(_is_wish, texts))
    return found if texts and not is_context else []


def _is_wish(text: str) -> bool:
    return wording.is_binding(text) or wording.is_command(text) or " can " in text


def _check_values(sheet: _Sheet, options: ReadingOptions) -> None:
    if not sheet.valueless:
        return
    columns = find_columns(sheet.rows, options)
    needed = {*columns.worded, *columns.roles.get("id", ())[:1]}
    for row, column in sheet.valueless:
        if column in needed:
            from xlsxwriter.utility import xl_rowcol_to_cell

            raise Req2UmlError(
                f"{replace(sheet.source, line=row + 1)}: the formula in cell {xl_rowcol_to_cell(row, column)} has no "
                "value. Open the file in a spreadsheet, mend any error in that cell, and save it."
            )


def _sheets(file: File) -> Iterator[_Sheet]:
    looks_of = _looks(file)
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(file.data))
    for about in workbook.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet:
            source = Source(file.name, sheet=about.name)
            looks, merged = looks_of(source)
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=merged is None)
            values: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            struck, valueless = _show(values, looks)
            rows = _rows(values, struck, (sheet.merged_cell_ranges or ()) if merged is None else merged, source)
            yield _Sheet(source, rows, valueless, about.visible != SheetVisibleEnum.Visible)


def _looks(file: File) -> Callable[[Source], tuple[Iterable[PlacedLook], list[_Merged] | None]]:
    """For a sheet, the looks of its cells, and its merged cells where the library does not give them."""
    if not file.data.startswith(b"PK"):
        from req2uml.readers.formats.xls_looks import XlsLooks

        xls = XlsLooks(file.data)
        return lambda source: (xls.cells(source.sheet or ""), None)
    archive = file.archive()
    if "content.xml" in archive.namelist():
        ods = OdsLooks(archive, file.name)
        return lambda source: (ods.cells(source.sheet or ""), list(ods.merged(source.sheet or "")))
    members, xlsx = _members(archive, file.name), XlsxLooks(archive, file.name)

    def of_xlsx(source: Source) -> tuple[Iterable[PlacedLook], None]:
        data = archive.read(members[source.sheet or ""])
        _check_extent(data, source)
        blank = ((int(line) - 1, column_index(letters.decode())) for letters, line in _UNCALCULATED.findall(data))
        return chain(xlsx.cells(data), ((*place, Look(is_error=True)) for place in blank)), None

    return of_xlsx


def _members(archive: zipfile.ZipFile, name: str) -> dict[str, str]:
    """Where in the archive each sheet is."""
    links = safe_xml.parse(archive.read("xl/_rels/workbook.xml.rels"), name)
    targets = {link.get("Id"): "xl/" + link.get("Target", "").lstrip("/").removeprefix("xl/") for link in links}
    sheets = safe_xml.parse(archive.read("xl/workbook.xml"), name).iterfind("{*}sheets/{*}sheet")
    return {sheet.get("name", ""): targets[sheet.xpath("string(@*[local-name()='id'])")] for sheet in sheets}


def _check_extent(data: bytes, source: Source) -> None:
    """The library allocates the whole rectangle, and ends the process if it cannot."""
    width = height = 0
    for cell in _FILLED_CELL.finditer(data):
        width, height = max(width, column_index(cell[1].decode()) + 1), max(height, int(cell[2]))
    limits.check_cells(width * height, source)


def _show(
    values: list[list[Any]], looks: Iterable[PlacedLook]
) -> tuple[dict[int, tuple[int, ...]], list[tuple[int, int]]]:
    """Change the values to what is shown. Gives each row's struck columns, and the cells without a value."""
    struck: dict[int, tuple[int, ...]] = {}
    valueless = [(y, x) for y, row in enumerate(values) for x, value in enumerate(row) if isinstance(value, CellError)]
    for row, column, look in looks:
        if look.is_error:
            valueless.append((row, column))
        elif 0 <= row < len(values) and column < len(values[row]):
            values[row][column] = look.shown(values[row][column])
            if look.is_struck:
                struck[row] = (*struck.get(row, ()), column)
    for row, column in valueless:
        if 0 <= row < len(values) and column < len(values[row]):
            values[row][column] = ""
    return struck, sorted(valueless)


def _rows(
    values: list[list[Any]], struck: dict[int, tuple[int, ...]], merged: Iterable[_Merged], source: Source
) -> list[Row]:
    grid = list(map(_texts, values))
    filled = [index for index, cells in enumerate(grid) if any(map(str.strip, cells))]
    carried: dict[int, tuple[int, ...]] = {}
    for (top, left), (bottom, _) in merged:
        for index in range(top + 1, min(bottom + 1, len(grid))):
            if left < len(grid[index]) and not grid[index][left]:
                grid[index][left] = grid[top][left]
                carried[index] = (*carried.get(index, ()), left)
    return [
        Row(grid[i], Source(source.file, i + 1, source.sheet), (), carried.get(i, ()), struck.get(i, ()))
        for i in filled
    ]


def _texts(values: Sequence[object]) -> list[str]:
    return [
        value if isinstance(value, str) else f"{value:.15g}" if isinstance(value, float) else str(value)
        for value in values
    ]
