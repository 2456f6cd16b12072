"""The words of a page, with their places and their type."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise, repeat

import numpy as np
import pypdfium2 as pdfium

from req2uml.readers.formats.pdf.calls import Numbers, address, each, filled, function, placed, placed_boxes
from req2uml.readers.formats.pdf.fonts import Font, read_font
from req2uml.readers.formats.pdf.printed import Word
from req2uml.readers.markup import subscript, superscript
from req2uml.readers.symbols import in_font

UNKNOWN = "\ufffd"
# A gap of this share of the type size is a space.
_SPACE = 0.15
_BLANKS = (9, 10, 32, 0xA0, 0x2002, 0x2003, 0x2009, 0x202F, 0x3000, 0xF020)
# A file may give the Symbol font's codes or their meanings. These are likelier meant than a code.
_ALREADY_MEANT = "µ×÷¬©"
# What stands in for the Symbol font keeps its private codes, but so does what stands in for bullets.
_SIGNS = {code: sign for code in range(0xF020, 0xF100) if (sign := in_font(chr(code), "symbol")) in "µ≥≤±°×÷≠≈∞→←<>=ΩΔ"}
# TeX's bitmap fonts have no names, and tell only their codes.
_TEX_LIGATURES = dict(zip(b"\x0b\x0c\r\x0e\x0f\x1b\x1c\x1d\x1e\x1f", "ff fi fl ffi ffl".split() * 2, strict=True))
_TURNS = np.array([[[1, 0], [0, -1]], [[0, 1], [1, 0]], [[-1, 0], [0, 1]], [[0, -1], [-1, 0]]])


def upright(page: pdfium.PdfPage, text: pdfium.PdfTextPage) -> tuple[Numbers, float, float]:
    """The matrix that makes most text run to the right from a top left origin, and the page's size then."""
    count = max(text.count_chars(), 0)
    sample = range(0, count, count // 40 + 1)
    directions, _ = _directions_and_sizes(address(text), list(sample))
    quarters = np.round(np.arctan2(directions[:, 1], directions[:, 0]) / (np.pi / 2)).astype(int) % 4
    view = np.eye(3)
    view[:2, :2] = _TURNS[np.bincount(quarters, directions.any(axis=1), minlength=1).argmax()]
    left, top, right, bottom = placed_boxes(np.array([page.get_bbox()]), view)[0].tolist()
    view[2, :2] = -left, -top
    return view, right - left, bottom - top


def read_words(text: pdfium.PdfTextPage, view: Numbers, width: float, height: float) -> list[Word]:
    words: list[Word] = []
    for piece in _pieces(address(text), max(text.count_chars(), 0), view):
        if not (-piece.size < piece.left < width and 0 < piece.base < height + piece.size):
            continue
        if not words or not _attach(words[-1], piece):
            words.append(piece)
    return words


def _directions_and_sizes(text: int, indexes: list[int]) -> tuple[Numbers, Numbers]:
    a, b, c, d, _, _ = filled("FPDFText_GetMatrix", len(indexes), repeat(text), indexes, width=6).T
    sizes = np.array(each("FPDFText_GetFontSize", text, indexes))
    is_typed = np.array(each("FPDFText_IsGenerated", text, indexes)) == 0
    directions = np.column_stack([a, b]) * (np.sign(sizes) * is_typed)[:, None]
    return directions, np.abs(sizes * (a * d - b * c)) / np.maximum(np.hypot(a, b), 1e-9)


def _pieces(text: int, count: int, view: Numbers) -> Iterator[Word]:
    """Runs of letters that touch. Only a letter's code and box are asked for; the rest, once for each run."""
    codes = np.array(each("FPDFText_GetUnicode", text, range(count)), np.uint32)
    # pdfium marks a hyphen at the end of a line with a code that fonts use too.
    marked = np.flatnonzero(codes == 2)
    codes[marked[np.array(each("FPDFText_IsHyphen", text, marked.tolist())) == 1]] = ord("-")
    inked = np.flatnonzero(~(np.isin(codes, _BLANKS) | ((codes == 13) & (np.roll(codes, -1) == 10))))
    if not len(inked):
        return
    boxes = placed_boxes(filled("FPDFText_GetLooseCharBox", len(inked), repeat(text), inked.tolist(), width=4), view)
    left, top, right, bottom = boxes.T
    after_blank = np.diff(inked, prepend=-2) > 1
    is_first = after_blank.copy()
    is_first[1:] |= (left[1:] - right[:-1] > (bottom - top)[1:] / 12) | (left[1:] < left[:-1] - 1)
    is_first[1:] |= np.abs(np.diff(top)) + np.abs(np.diff(bottom)) > 0.05
    starts = np.flatnonzero(is_first)
    firsts = inked[starts].tolist()
    directions, sizes = _directions_and_sizes(text, firsts)
    along, across = (directions @ view[:2, :2]).T
    origins = filled("FPDFText_GetCharOrigin", len(firsts), repeat(text), firsts, width=2, pointers=2, kind="d")
    objects = each("FPDFText_GetTextObject", text, firsts)
    # pdfium guesses spaces of its own, and finds too many in letters that are placed one by one.
    is_spaced = after_blank[starts] & (np.array(each("FPDFText_IsGenerated", text, [n - 1 for n in firsts])) == 0)
    letters = "".join(map(chr, np.minimum(codes[inked], 0x10FFFF).tolist()))
    font_of = cache(read_font)
    for first, (start, end), item, (x, base), last, size, is_level, spaced in zip(
        firsts,
        pairwise([*starts.tolist(), len(inked)]),
        objects,
        placed(origins, view).tolist(),
        np.maximum.reduceat(right, starts).tolist(),
        sizes.tolist(),
        (np.abs(across) < along / 50).tolist(),
        is_spaced.tolist(),
        strict=True,
    ):
        # Slanted text is a watermark, or a note in the margin.
        if is_level and item and size > 1:
            font = font_of(function("FPDFTextObj_GetFont")(item))
            is_outlined = function("FPDFTextObj_GetTextRenderMode")(item) == pdfium.raw.FPDF_TEXTRENDERMODE_FILL_STROKE
            meant = _meant(letters[start:end], font)
            yield Word(meant, x, last, base, size, font.is_bold or is_outlined, font, spaced, first)


def _meant(letters: str, font: Font) -> str:
    if font.has_pictograms:
        return re.sub("[^\u2000-\u2bff]", "•", in_font(letters, "wingdings"))
    if font.is_symbol:
        letters = "".join(code if code in _ALREADY_MEANT else in_font(code, "symbol") for code in letters)
    elif not letters.isascii():
        letters = letters.translate(_SIGNS)
    if not font.name and len(letters) > 1:
        letters = letters.translate(_TEX_LIGATURES)
    if letters.isprintable():
        return letters
    # A soft hyphen shows where it is printed. pdfium gives letters beyond U+FFFF in two halves.
    letters = re.sub("[\xad\ufffe]$", "-", letters).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return re.sub("[\x00-\x1f]", UNKNOWN, letters)


def _attach(word: Word, piece: Word) -> bool:
    """Add `piece` to the word before it, if it is a part of that word."""
    gap, rise = piece.left - word.right, word.base - piece.base
    if piece.is_spaced or piece.left < word.left or not -0.6 * word.size < gap < _SPACE * max(word.size, piece.size):
        return False
    if not -0.4 * word.size < rise < 0.75 * word.size:
        return False
    if rise > 0.2 * word.size and (piece.size < 0.9 * word.size or word.text[-1].isdigit()):
        word.text += _raised(piece.text, word.text)
    elif rise < -0.15 * piece.size and word.size < 0.9 * piece.size:
        word.text = f"{_raised(word.text, '')}{' ' * word.text.isdigit()}{piece.text}"
        word.base, word.size, word.font = piece.base, piece.size, piece.font
    elif rise < -0.08 * word.size and piece.size < 0.85 * word.size and piece.text.isalnum():
        word.text += subscript(piece.text)
    else:
        word.text += piece.text
        word.is_bold &= piece.is_bold or not any(map(str.isalpha, piece.text))
    word.right = max(word.right, piece.right)
    return True


def _raised(text: str, before: str) -> str:
    if text == "o" and not before[-1:].isalpha():
        return "°"
    return text if text.isalpha() and not before[-1:].isdigit() else superscript(text)
