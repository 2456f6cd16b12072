"""Workbooks of Excel 97 to 2003."""

import io
from collections.abc import Iterator
from itertools import pairwise

import xlrd

from req2uml.readers.files import File
from req2uml.readers.formats.workbook.cells import Cell, Look, Run, Sheet, id_format, look_of_runs
from req2uml.readers.markup import subscript, superscript

_LAST_DAY = 2_900_000


def sheets(file: File) -> Iterator[Sheet]:
    book = xlrd.open_workbook(file_contents=file.data, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    for sheet in book.sheets():
        merged = [(top, stop - 1, left) for top, stop, left, _ in sheet.merged_cells]
        yield Sheet(sheet.name, bool(sheet.visibility), _cells(book, sheet), merged)


def _cells(book: xlrd.Book, sheet: xlrd.sheet.Sheet) -> Iterator[Cell]:
    for row in range(sheet.nrows):
        for column, cell in enumerate(sheet.row(row)):
            if cell.value == "":
                continue
            style = book.xf_list[cell.xf_index]
            is_struck = bool(book.font_list[style.font_index].struck_out)
            if starts := sheet.rich_text_runlist_map.get((row, column)):
                look = look_of_runs(list(_runs(book, cell.value, starts)), is_struck)
            else:
                number_format = id_format(book.format_map[style.format_key].format_str or "")
                look = Look(is_struck, number_format, is_error=cell.ctype == xlrd.XL_CELL_ERROR)
            yield row, column, _value(cell, book.datemode), look


def _value(cell: xlrd.sheet.Cell, datemode: int) -> object:
    # A number in a column of dates may lie beyond the calendar.
    if cell.ctype == xlrd.XL_CELL_DATE and 0 <= cell.value < _LAST_DAY:
        moment = xlrd.xldate_as_datetime(cell.value, datemode)
        return moment.time() if cell.value < 1 else moment if cell.value % 1 else moment.date()
    return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value


def _runs(book: xlrd.Book, text: str, starts: list[tuple[int, int]]) -> Iterator[Run]:
    # The offsets count UTF-16 units.
    units = text.encode("utf-16-le", "replace")
    for (start, index), (end, _) in pairwise([(0, None), *starts, (len(units), None)]):
        run = units[2 * start : 2 * end].decode("utf-16-le", "replace")
        if index is None:
            yield run, None
        else:
            font = book.font_list[index]
            yield {1: superscript, 2: subscript}.get(font.escapement, str)(run), bool(font.struck_out)
