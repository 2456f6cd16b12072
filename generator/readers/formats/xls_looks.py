"""What a workbook of Excel 97 to 2003 shows. Of the two libraries, only xlrd reads its fonts and formats."""

import io
from collections.abc import Iterator
from itertools import pairwise

import xlrd

from req2uml.readers.formats.cell_looks import Look, PlacedLook, Run, id_format, look_of_runs
from req2uml.readers.markup import subscript, superscript


class XlsLooks:
    def __init__(self, data: bytes) -> None:
        self._book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, on_demand=True, logfile=io.StringIO()
        )

    def cells(self, name: str) -> Iterator[PlacedLook]:
        book, sheet = self._book, self._book.sheet_by_name(name)
        for row in range(sheet.nrows):
            for column, cell in enumerate(sheet.row(row)):
                if cell.value == "":
                    continue
                style = book.xf_list[cell.xf_index]
                is_struck = bool(book.font_list[style.font_index].struck_out)
                if starts := sheet.rich_text_runlist_map.get((row, column)):
                    yield row, column, look_of_runs(list(self._runs(cell.value, starts)), is_struck)
                elif any(look := Look(is_struck, id_format(book.format_map[style.format_key].format_str or ""))):
                    yield row, column, look

    def _runs(self, text: str, starts: list[tuple[int, int]]) -> Iterator[Run]:
        # The offsets count UTF-16 units.
        units = text.encode("utf-16-le", "replace")
        for (start, index), (end, _) in pairwise([(0, None), *starts, (len(units), None)]):
            run = units[2 * start : 2 * end].decode("utf-16-le", "replace")
            if index is None:
                yield run, None
            else:
                font = self._book.font_list[index]
                yield {1: superscript, 2: subscript}.get(font.escapement, str)(run), bool(font.struck_out)
