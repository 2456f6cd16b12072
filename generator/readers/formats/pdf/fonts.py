"""What a font tells: its weight, and what its letters stand for."""

import ctypes
import re
from typing import NamedTuple

from req2uml.readers.formats.pdf.calls import function

_BOLD = re.compile(
    r"bold|black|heavy|demi|cm(?:ss)?bx|cmb10|sfbx|sfsx|-medi(?!um)|[-,]bd|libertine[ot]b", re.IGNORECASE
)
_PICTOGRAMS = re.compile(r"wingdings|webdings|dingbats|marlett", re.IGNORECASE)
_SYMBOL = re.compile(r"(?:[A-Z]{6}\+)?(?:Symbol|StandardSym)")


class Font(NamedTuple):
    name: str
    is_bold: bool
    is_symbol: bool
    has_pictograms: bool


def read_font(handle: int) -> Font:
    buffer = ctypes.create_string_buffer(200)
    function("FPDFFont_GetBaseFontName")(handle, buffer, len(buffer))
    name = buffer.value.decode("latin-1")
    is_bold = bool(_BOLD.search(name)) or (any(map(str.isdigit, name[7:] or name)) and _calls_itself_bold(handle))
    return Font(name.rpartition("+")[2], is_bold, bool(_SYMBOL.match(name)), bool(_PICTOGRAMS.search(name)))


def _calls_itself_bold(handle: int) -> bool:
    """Printer drivers number their fonts. An embedded TrueType font still has its style in its `head` table."""
    size = ctypes.c_size_t()
    function("FPDFFont_GetFontData")(handle, None, 0, ctypes.byref(size))
    buffer = ctypes.create_string_buffer(size.value)
    function("FPDFFont_GetFontData")(handle, buffer, size.value, ctypes.byref(size))
    data = buffer.raw
    entry = data.find(b"head", 12, 500)
    style = int.from_bytes(data[entry + 8 : entry + 12]) + 44
    return entry > 0 and bool(int.from_bytes(data[style : style + 2]) & 1)
