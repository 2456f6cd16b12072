"""Where a sheet shows something else than the value of a cell: strikethrough, and numbers formatted as ids."""

import re
import zipfile
from collections.abc import Iterator
from typing import NamedTuple

from lxml import etree

from req2uml.readers.formats import safe_xml

_CELL = re.compile(rb"<(?:\w+:)?c(\s[^<>]*)(?<!/)>(?:<(?:\w+:)?v>(\d+)<)?")
_PLACE = re.compile(rb"""\br=["']([A-Za-z]+)(\d+)""")
_STYLE = re.compile(rb"""\bs=["'](\d+)""")
_IS_SHARED = re.compile(rb"""\bt=["']s["']""")
_LITERAL = r'(?:"[^"]*"|\\.|[-_ ])*'
_ID_FORMAT = re.compile(rf"({_LITERAL})(?:#*(0+)(?:\.(0+))?|#+|General|@)({_LITERAL})")
_TWO_DECIMALS = "2"


class Look(NamedTuple):
    """`text` is what remains of a text that is struck through in part."""

    is_struck: bool = False
    number_format: re.Match[str] | None = None
    text: str | None = None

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


class Looks:
    def __init__(self, archive: zipfile.ZipFile, name: str) -> None:
        parts = set(archive.namelist())
        styles, strings = (
            archive.read(part) if part in parts else b"" for part in ("xl/styles.xml", "xl/sharedStrings.xml")
        )
        self._styles = dict(_styles(safe_xml.parse(styles, name))) if styles else {}
        has_runs = re.search(rb"<(?:\w+:)?strike\b", strings) or any(look.is_struck for look in self._styles.values())
        self._texts = dict(_rich_texts(safe_xml.parse(strings, name))) if strings and has_runs else {}

    def cells(self, sheet: bytes) -> Iterator[tuple[str, int, Look]]:
        """The column's letters, the row and the look of each cell that has one."""
        for cell in _CELL.finditer(sheet) if self._styles or self._texts else ():
            style = _STYLE.search(cell[1])
            look = self._styles.get(int(style[1]) if style else 0)
            if cell[2] and _IS_SHARED.search(cell[1]) and (runs := self._texts.get(int(cell[2]))):
                is_struck = bool(look and look.is_struck)
                text = "".join(text for text, own in runs if not (is_struck if own is None else own))
                look = Look(text=text) if text.strip(" .\n") else Look(is_struck=True)
            if look and (place := _PLACE.search(cell[1])):
                yield place[1].decode(), int(place[2]), look


def _styles(root: etree._Element) -> Iterator[tuple[int, Look]]:
    struck = {str(index) for index, font in enumerate(root.iterfind("{*}fonts/{*}font")) if _is_struck(font)}
    codes = {code.get("numFmtId"): code.get("formatCode", "") for code in root.iterfind("{*}numFmts/{*}numFmt")}
    codes.setdefault(_TWO_DECIMALS, "0.00")
    for index, style in enumerate(root.iterfind("{*}cellXfs/{*}xf")):
        code = codes.get(style.get("numFmtId"), "General").partition(";")[0]
        look = Look(style.get("fontId") in struck, None if code == "General" else _ID_FORMAT.fullmatch(code))
        if any(look):
            yield index, look


def _rich_texts(root: etree._Element) -> Iterator[tuple[int, list[tuple[str, bool | None]]]]:
    """The runs of each text that has some, and whether each is struck. One without a font has the cell's."""
    for index, text in enumerate(root.iterfind("{*}si")):
        fonts = [(run.findtext("{*}t") or "", run.find("{*}rPr")) for run in text.iterfind("{*}r")]
        if fonts:
            yield index, [(_unescaped(run), None if font is None else _is_struck(font)) for run, font in fonts]


def _is_struck(font: etree._Element) -> bool:
    return any(strike.get("val") not in ("0", "false") for strike in font.iterfind("{*}strike"))


def _unescaped(text: str) -> str:
    return re.sub(r"_x([\dA-F]{4})_", lambda code: chr(int(code[1], 16)), text)


def _literal(code: str) -> str:
    return re.sub(r'"([^"]*)"|\\(.)|_.?', lambda part: part[1] or part[2] or "", code)
