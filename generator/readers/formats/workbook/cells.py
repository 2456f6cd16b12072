"""What the three kinds of workbook give: their filled cells, and where one shows something else than its value."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

_LITERAL = r'(?:"[^"]*"|\\.|[-_ ])*'
_ID_FORMAT = re.compile(rf"({_LITERAL})(?:#*(0+)(?:\.(0+))?|#+|General|@)({_LITERAL})")

# A part of a cell's text, and whether it is struck. One without a font of its own is as the cell is.
Run = tuple[str, bool | None]


class Look(NamedTuple):
    """`text` is what remains of a text that is struck through in part. With `is_error`, a formula gives no value."""

    is_struck: bool = False
    number_format: re.Match[str] | None = None
    text: str | None = None
    is_error: bool = False

    def shown(self, value: object) -> str:
        if self.text is not None:
            return self.text
        if self.number_format and isinstance(value, int | float) and not isinstance(value, bool):
            before, digits, decimals, after = self.number_format.groups("")
            width = len(digits) + (len(decimals) + 1 if decimals else 0)
            number = f"{value:0{width}.{len(decimals)}f}"
            # Rounding could give two requirements one id.
            if float(number) == round(value, 9):
                return _literal(before) + number + _literal(after)
        return f"{value:.15g}" if isinstance(value, float) else str(value)


# With the row and the column, both counted from 0.
Cell = tuple[int, int, object, Look]
# The first and the last row of a merged cell, and its column.
Merged = tuple[int, int, int]


class Sheet(NamedTuple):
    name: str
    is_hidden: bool
    cells: Iterable[Cell]
    merged: Iterable[Merged]


def look_of_runs(runs: Sequence[Run], is_struck: bool) -> Look:
    live = "".join(text for text, own in runs if not (is_struck if own is None else own))
    is_gone = not live.strip(" .\n") and live != "".join(text for text, _ in runs)
    return Look(is_struck=True) if is_gone else Look(text=live)


@cache
def id_format(code: str) -> re.Match[str] | None:
    code = code.partition(";")[0]
    return None if code == "General" else _ID_FORMAT.fullmatch(code)


def _literal(code: str) -> str:
    return re.sub(r'"([^"]*)"|\\(.)|_.?', lambda part: part[1] or part[2] or "", code)
