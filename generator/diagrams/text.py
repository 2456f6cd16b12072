"""Measure and wrap names, so that the layout and the SVG writer agree on what fits."""

import math
import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Literal

Style = Literal["name", "title", "small", "heading"]
FONT_SIZES: dict[Style, int] = {"name": 13, "title": 14, "small": 11, "heading": 11}
ACTOR_NAME_WIDTH = 104
PACKAGE_TAB = 12

# Advance widths in Arial, Helvetica and Liberation Sans, in hundredths of the font size, rounded up.
_WIDTHS = {
    char: width
    for width, chars in {
        23: "'ijl",
        28: " !,./:;I[\\]ft|",
        36: '"()-`r{}',
        50: "*^Jcksvxyz",
        56: "#$0123456789?L_abdeghnopqu«»",
        62: "+<=>~FTZ",
        67: "&ABEKPSVXY",
        73: "CDHNRUw",
        78: "GOQ",
        84: "Mm",
        102: "%@W",
    }.items()
    for char in chars
}
_BOLD = 1.1
_JOINT = re.compile(r"(?<=[-/_.])|(?<=[a-z])(?=[A-Z])")
_WIDE = "\u3000-\u9fff\uff01-\uff60"
# A line may end at any wide character, but not before a closing mark or after an opening one.
_WIDE_JOINT = re.compile(rf"(?:(?<=[{_WIDE}])|(?=[{_WIDE}]))(?<![（《「【(])(?![，。、；：！？）》」】),.;:的])")


class Line:
    __slots__ = ("height", "style", "text", "width")

    def __init__(self, text: str, style: Style) -> None:
        self.text, self.style, self.width = text, style, text_width(text, style)
        self.height = FONT_SIZES[style] + (8 if style == "heading" else 2)


@cache
def _char_width(char: str) -> int:
    if unicodedata.category(char) in ("Mn", "Cf"):
        return 0
    if unicodedata.east_asian_width(char) in "WF":
        return 125 if unicodedata.category(char) == "So" else 100
    return _WIDTHS.get(unicodedata.normalize("NFD", char)[0], 70 if char.islower() else 90)


_BYTE_WIDTHS = bytes(_char_width(chr(code)) for code in range(256))


def text_width(text: str, style: Style) -> float:
    widths = text.encode().translate(_BYTE_WIDTHS) if text.isascii() else map(_char_width, text)
    return sum(widths) * FONT_SIZES[style] / 100 * (_BOLD if style == "title" else 1)


def shortened(text: str, width: float) -> str:
    kept = text[:200]
    while kept and (excess := text_width(kept, "name") - width) > 0:
        kept = kept[: -math.ceil(excess / 16)]
    return text if kept == text else f"{kept[:-1].rstrip()}…"


def _fill(words: Sequence[list[str]], width: float, style: Style) -> list[str]:
    """Each word comes as its pieces, of which only the first may continue a line."""
    lines: list[str] = []
    space, used = text_width(" ", style), math.inf
    for word, *rest in words:
        length = text_width(word, style)
        if used + space + length <= width:
            lines[-1] += " " + word
            used += space + length
        else:
            lines.append(word)
            used = length
        if rest:
            lines += rest
            used = text_width(rest[-1], style)
    return lines


@lru_cache(maxsize=4096)
def wrap(text: str, width: float, style: Style = "name") -> tuple[Line, ...]:
    """Lines of about equal length. A word that is longer than a line is broken, as is text without spaces."""
    words = text.split()
    if (whole := Line(" ".join(words), style)).width <= width:
        return (whole,) if words else ()
    pieces = [_break(word, width, style) for word in words]
    lines = _fill(pieces, width, style)
    narrower = _fill(pieces, min(width, 1.2 * whole.width / len(lines)), style)
    return tuple(Line(line, style) for line in min(narrower, lines, key=len))


def _break(word: str, width: float, style: Style) -> list[str]:
    if text_width(word, style) <= width:
        return [word]
    joints = _JOINT
    if not word.isascii() and _WIDE_JOINT.search(word):
        # Even lines, with no lone character on the last.
        joints, length = _WIDE_JOINT, text_width(word, style)
        width = min(width, length / math.ceil(length / width) + FONT_SIZES[style])
    parts = [bit for part in joints.split(word) for bit in ([part] if text_width(part, style) <= width else part)]
    pieces, used = [""], 0.0
    for part in parts:
        length = text_width(part, style)
        if used + length > width and pieces[-1]:
            pieces.append("")
            used = 0
        pieces[-1] += part
        used += length
    return pieces


def height_of(lines: Sequence[Line]) -> int:
    return sum([line.height for line in lines])


@lru_cache(maxsize=4096)
def actor_lines(name: str) -> tuple[Line, ...]:
    """A role such as "Telecommunications engineer" may be a little wider, rather than be broken within a word."""
    longest = max((text_width(word, "name") for word in name.split()), default=0)
    return wrap(name, max(ACTOR_NAME_WIDTH, min(longest + 1, 1.3 * ACTOR_NAME_WIDTH)))


def box_lines(name: str, caption: str, width: float) -> tuple[Line, ...]:
    """The text of a package or a subject."""
    return wrap(name, width - 20, "title") + wrap(caption, width - 20, "small")


def ellipse_lines(name: str, caption: str, extension_points: Sequence[str], width: float) -> tuple[Line, ...]:
    room = 0.76 * width
    lines = wrap(name, room) + wrap(caption, room, "small")
    if extension_points:
        lines += (Line("extension points", "heading"),)
        lines += tuple(line for point in extension_points for line in wrap(point, room, "small"))
    return lines


def ellipse_height(lines: Sequence[Line], width: float) -> int:
    """The least even height at which the corners of all lines lie inside an ellipse."""
    top, half_axis = -height_of(lines) / 2, 0.0
    for line in lines:
        bottom, room = top + line.height, 1 - (line.width / width) ** 2
        needed = (bottom if bottom > -top else -top) / math.sqrt(room if room > 0.01 else 0.01)
        top, half_axis = bottom, needed if needed > half_axis else half_axis
    return 2 * math.ceil(half_axis + 2)
