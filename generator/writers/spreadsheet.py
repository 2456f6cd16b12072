"""Write tables as CSV and xlsx. Text stays text, and the same table gives the same bytes."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from req2uml.errors import Req2UmlError

Cell = str | float | None

# Excel's limits.
_MAX_ROWS = 1_048_576
_MAX_CHARACTERS = 32_767

_FORMULA = re.compile(r"\s*[-=+@＝＋－＠]|[\t\r]")
_MEASURED_ROWS = 500
_WIDEST_COLUMN = 70


@dataclass(frozen=True, slots=True)
class Table:
    name: str
    headers: tuple[str, ...]
    rows: Sequence[Sequence[Cell]]

    def without(self, *headers: str) -> "Table":
        kept = [column for column, header in enumerate(self.headers) if header not in headers]
        rows = [[row[column] for column in kept] for row in self.rows]
        return Table(self.name, tuple(self.headers[column] for column in kept), rows)


def render_csv(table: Table) -> bytes:
    """UTF-8 with the byte-order mark that Excel needs. An apostrophe disarms text that would run as a formula."""
    stream = io.StringIO()
    writer = csv.writer(stream)
    writer.writerow(table.headers)
    writer.writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row] for row in table.rows
    )
    return stream.getvalue().encode("utf-8-sig", errors="replace")


def render_xlsx(tables: Sequence[Table]) -> bytes:
    """A workbook with a sheet for each table."""
    from xlsxwriter import Workbook

    stream = io.BytesIO()
    # In memory, so that no requirement is left in a temporary file.
    with Workbook(stream, {"in_memory": True}) as workbook:
        workbook.set_properties({"created": datetime(1980, 1, 1)})
        heading = workbook.add_format({"bold": True, "bg_color": "#E4EFFB", "bottom": 1})
        for table in tables:
            _fill(workbook.add_worksheet(table.name), table, heading)
    return stream.getvalue()


def _fill(sheet: Any, table: Table, heading: Any) -> None:
    if len(table.rows) >= _MAX_ROWS:
        raise Req2UmlError(f"The table '{table.name}' has more rows than a sheet can hold. Write it as CSV.")
    for column, header in enumerate(table.headers):
        longest = max((len(str(row[column] or "")) for row in table.rows[:_MEASURED_ROWS]), default=0)
        sheet.set_column(column, column, min(max(longest + 2, len(header) + 4), _WIDEST_COLUMN))
        sheet.write_string(0, column, header, heading)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(table.rows), len(table.headers) - 1)
    for number, row in enumerate(table.rows, start=1):
        for column, cell in enumerate(row):
            if isinstance(cell, str):
                if cell:
                    sheet.write_string(number, column, _fitted(cell))
            elif cell is not None:
                sheet.write_number(number, column, cell)


def _fitted(text: str) -> str:
    if text.isascii() and len(text) <= _MAX_CHARACTERS:
        return text
    # Excel counts UTF-16 units.
    units = text.encode("utf-16-le", errors="replace")
    cut = units[: 2 * (_MAX_CHARACTERS - 1)].decode("utf-16-le", errors="ignore") + "…"
    return cut if len(units) > 2 * _MAX_CHARACTERS else units.decode("utf-16-le")
