"""Where a sheet shows something else than the value of a cell: strikethrough, superscripts, numbers as ids."""

import re
import zipfile
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from lxml import etree

from req2uml.readers.formats import safe_xml
from req2uml.readers.markup import subscript, superscript

_CELL = re.compile(rb"<(?:\w+:)?c(\s[^<>]*)(?<!/)>(?:<(?:\w+:)?v>(\d+)<)?")
_PLACE = re.compile(rb"""\br=["']([A-Za-z]+)(\d+)""")
_STYLE = re.compile(rb"""\bs=["'](\d+)""")
_IS_SHARED = re.compile(rb"""\bt=["']s["']""")
_LITERAL = r'(?:"[^"]*"|\\.|[-_ ])*'
_ID_FORMAT = re.compile(rf"({_LITERAL})(?:#*(0+)(?:\.(0+))?|#+|General|@)({_LITERAL})")
_TWO_DECIMALS = "2"
_SHIFTS = {"superscript": superscript, "subscript": subscript}
_HAS_LOOKS = re.compile(rb"<(?:\w+:)?(?:strike|vertAlign)\b")
_HAS_RUNS = re.compile(rb"<(?:\w+:)?r>")

# A part of a cell's text, and whether it is struck. One without a font of its own is as the cell is.
Run = tuple[str, bool | None]


class Look(NamedTuple):
    """`text` is what remains of a text that is struck through in part."""

    is_struck: bool = False
    number_format: re.Match[str] | None = None
    text: str | None = None
    is_error: bool = False

    def shown(self, value: object) -> object:
        if self.text is not None:
            return self.text
        if not self.number_format or isinstance(value, bool) or not isinstance(value, int | float):
            return value
        before, digits, decimals, after = self.number_format.groups("")
        width = len(digits) + (len(decimals) + 1 if decimals else 0)
        number = f"{value:0{width}.{len(decimals)}f}"
        # Rounding could give two requirements one id.
        return _literal(before) + number + _literal(after) if float(number) == round(value, 9) else value


# With the row and the column, both counted from 0.
PlacedLook = tuple[int, int, Look]


def look_of_runs(runs: Sequence[Run], is_struck: bool) -> Look:
    live = "".join(text for text, own in runs if not (is_struck if own is None else own))
    is_gone = not live.strip(" .\n") and live != "".join(text for text, _ in runs)
    return Look(is_struck=True) if is_gone else Look(text=live)


@cache
def id_format(code: str) -> re.Match[str] | None:
    code = code.partition(";")[0]
    return None if code == "General" else _ID_FORMAT.fullmatch(code)


@cache
def column_index(letters: str) -> int:
    return sum((ord(letter) - ord("@")) * 26**place for place, letter in enumerate(reversed(letters.upper()[:8]))) - 1


class XlsxLooks:
    def __init__(self, archive: zipfile.ZipFile, name: str) -> None:
        parts = set(archive.namelist())
        styles, strings = (
            archive.read(part) if part in parts else b"" for part in ("xl/styles.xml", "xl/sharedStrings.xml")
        )
        self._styles = dict(_styles(safe_xml.parse(styles, name))) if styles else {}
        self._name = name
        self._strikes_cells = any(look.is_struck for look in self._styles.values())
        texts = safe_xml.parse(strings, name).iterfind("{*}si") if self._has_telling_runs(strings) else ()
        self._texts = {index: runs for index, text in enumerate(texts) if (runs := _runs(text))}

    def cells(self, sheet: bytes) -> Iterator[PlacedLook]:
        """The cells that have a look."""
        inline = safe_xml.parse(sheet, self._name).iter("{*}is") if self._has_telling_runs(sheet) else ()
        own = {text.getparent().get("r", "").encode(): runs for text in inline if (runs := _runs(text))}
        for cell in _CELL.finditer(sheet) if self._styles or self._texts or own else ():
            if not (place := _PLACE.search(cell[1])):
                continue
            style = _STYLE.search(cell[1])
            look = self._styles.get(int(style[1]) if style else 0)
            is_shared = cell[2] and _IS_SHARED.search(cell[1])
            if parts := self._texts.get(int(cell[2])) if is_shared else own.get(place[1] + place[2]):
                look = look_of_runs(parts, bool(look and look.is_struck))
            if look:
                yield int(place[2]) - 1, column_index(place[1].decode()), look

    def _has_telling_runs(self, part: bytes) -> bool:
        return bool(_HAS_RUNS.search(part) and (self._strikes_cells or _HAS_LOOKS.search(part)))


def _styles(root: etree._Element) -> Iterator[tuple[int, Look]]:
    struck = {str(index) for index, font in enumerate(root.iterfind("{*}fonts/{*}font")) if _is_struck(font)}
    codes = {code.get("numFmtId"): code.get("formatCode", "") for code in root.iterfind("{*}numFmts/{*}numFmt")}
    codes.setdefault(_TWO_DECIMALS, "0.00")
    for index, style in enumerate(root.iterfind("{*}cellXfs/{*}xf")):
        look = Look(style.get("fontId") in struck, id_format(codes.get(style.get("numFmtId"), "General")))
        if any(look):
            yield index, look


def _runs(text: etree._Element) -> list[Run]:
    runs = []
    for run in text.iterfind("{*}r"):
        font, position = run.find("{*}rPr"), run.find("{*}rPr/{*}vertAlign")
        shifted = str if position is None else _SHIFTS.get(position.get("val"), str)
        runs.append((shifted(_unescaped(run.findtext("{*}t") or "")), None if font is None else _is_struck(font)))
    return runs


def _is_struck(font: etree._Element) -> bool:
    return any(strike.get("val") not in ("0", "false") for strike in font.iterfind("{*}strike"))


def _unescaped(text: str) -> str:
    return re.sub(r"_x([\dA-F]{4})_", lambda code: chr(int(code[1], 16)), text)


def _literal(code: str) -> str:
    return re.sub(r'"([^"]*)"|\\(.)|_.?', lambda part: part[1] or part[2] or "", code)
