"""Workbooks: xlsx, xls and ods."""

import re
from bisect import bisect
from collections import defaultdict
from dataclasses import replace
from importlib import import_module
from typing import NamedTuple

from req2uml.errors import Req2UmlError
from req2uml.options import ReadingOptions
from req2uml.readers import wording
from req2uml.readers.blocks import Row
from req2uml.readers.documents.matter import matter_of
from req2uml.readers.files import File, Found
from req2uml.readers.formats.workbook.cells import Sheet
from req2uml.readers.tables.columns import find_columns, find_header
from req2uml.readers.tables.table import read_embedded_table, read_table
from req2uml.requirements import Requirement, Skipped, Source

# Such a sheet has ids and descriptions too. It may as well be about a feature of that name.
_CONTEXT = wording.InAnyLanguage("documents.OTHER_LIST")
# Further right, empty columns are left out, or one stray cell would widen every row.
_KEPT_COLUMNS = 26


class _Sheet(NamedTuple):
    """`valueless` has the row and column, from 0, of each cell whose formula gives no value.

    `columns` says where in the sheet the cells of the `rows` stand.
    """

    source: Source
    rows: list[Row]
    columns: list[int]
    valueless: list[tuple[int, int]]
    is_hidden: bool


def read(file: File, options: ReadingOptions) -> list[Found]:
    with file.parsing("a spreadsheet"):
        kind = "xls"
        if file.data.startswith(b"PK"):
            kind = "ods" if "content.xml" in file.archive().namelist() else "xlsx"
        laid_out = (_as_shown(sheet, file.name) for sheet in import_module(f"{__name__}.{kind}").sheets(file))
        sheets = [sheet for sheet in laid_out if sheet.rows]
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
    return wording.is_binding(text) or wording.is_command(text) or bool(wording.ABILITY.search(text))


def _check_values(sheet: _Sheet, options: ReadingOptions) -> None:
    if not sheet.valueless:
        return
    columns = find_columns(sheet.rows, options)
    needed = {sheet.columns[index] for index in (*columns.worded, *columns.roles.get("id", ())[:1])}
    for row, column in sheet.valueless:
        if column in needed:
            from xlsxwriter.utility import xl_rowcol_to_cell

            raise Req2UmlError(
                f"{replace(sheet.source, line=row + 1)}: the formula in cell {xl_rowcol_to_cell(row, column)} has no "
                "value. Open the file in a spreadsheet, mend any error in that cell, and save it."
            )


def _as_shown(sheet: Sheet, file: str) -> _Sheet:
    texts: dict[int, dict[int, str]] = defaultdict(dict)
    struck, carried, valueless = defaultdict(list), defaultdict(list), []
    for row, column, value, look in sheet.cells:
        texts[row][column] = "" if look.is_error else look.shown(value)
        if look.is_error:
            valueless.append((row, column))
        elif look.is_struck:
            struck[row].append(column)
    used = set().union(*texts.values())
    columns = sorted(used.union(range(min(max(used, default=0), _KEPT_COLUMNS))))
    places = {column: index for index, column in enumerate(columns)}
    filled = sorted(row for row, own in texts.items() if any(map(str.strip, own.values())))
    for top, bottom, left in sheet.merged:
        for row in filled[bisect(filled, top) : bisect(filled, bottom)] if left in places else ():
            if not texts[row].get(left):
                texts[row][left] = texts[top].get(left, "")
                carried[row].append(left)
    rows = []
    for row in filled:
        own, marks = texts.pop(row), (tuple(places[x] for x in each.get(row, ())) for each in (carried, struck))
        rows.append(Row([own.get(column, "") for column in columns], Source(file, row + 1, sheet.name), (), *marks))
    return _Sheet(Source(file, sheet=sheet.name), rows, columns, sorted(valueless), sheet.is_hidden)
