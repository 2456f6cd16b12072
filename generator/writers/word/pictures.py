"""Diagrams as PNG, which every version of Word shows alike."""

import math
import unicodedata
from collections.abc import Iterable
from html import escape
from typing import NamedTuple

import resvg_py

from req2uml.diagrams.records import Diagram
from req2uml.errors import Req2UmlError
from req2uml.writers.svg import FONTS, render_svg, size_of

_ZOOM = 2
_MOST_PIXELS = 16_000_000
_EMU_PER_PIXEL = 8300
"""At this size a name is in 8.5-point type."""
_NO_GLYPH = "\U0010fffd"


class Picture(NamedTuple):
    """Its size on the page is in English Metric Units."""

    png: bytes
    width: int
    height: int


def picture_of(diagram: Diagram, room: tuple[int, int]) -> Picture:
    svg = render_svg(diagram)
    width, height = size_of(svg)
    scale = min(_EMU_PER_PIXEL, room[0] / width, room[1] / height)
    png = _png(svg, min(_ZOOM, math.sqrt(_MOST_PIXELS / (width * height))))
    return Picture(png, round(width * scale), round(height * scale))


def refuse_missing_fonts(diagrams: Iterable[Diagram]) -> None:
    """One letter of each script is tried, since a missing font would silently give boxes or nothing."""
    letters = {char for each in diagrams for shape in each.shapes for char in shape.name if char.isalpha()}
    scripts = {unicodedata.name(char, "").partition(" ")[0]: char for char in sorted(letters, reverse=True)}
    blanks = _sample(_NO_GLYPH), _sample("")
    if missing := [char for char in scripts.values() if _sample(char) in blanks]:
        raise Req2UmlError(
            f"The Word document's diagrams need a font for '{missing[0]}', and this computer has none. Install"
            " Liberation Sans and, for other scripts, their Noto fonts. Nothing was changed."
        )


def _sample(text: str) -> bytes:
    head = '<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24">'
    return _png(f'{head}<text y="18" font-family="{FONTS}">{escape(text)}</text></svg>', 1)


def _png(svg: str, zoom: float) -> bytes:
    return resvg_py.svg_to_bytes(svg, zoom=zoom, sans_serif_family="DejaVu Sans")
