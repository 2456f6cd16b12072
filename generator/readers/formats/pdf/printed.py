"""What stands on a page. Lengths are in points, from its top left corner."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from req2uml.readers.formats.pdf.fonts import Font
from req2uml.readers.markup import normalise
from req2uml.requirements import Source

# The width of a line, at most.
THIN = 3.2
_BULLETS = frozenset("•◦▪▫■□●○‣⁃·∙⋅♦◆◇❖➢➣➤➔►▶▸✓✔∗\ufffd")
# These are bullets only where a list's wide gap follows, or in a font of their own.
_MAYBE_BULLETS = frozenset("o§Øüv♣¾−–—‐→⇒∑")


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def holds(self, x: float, y: float, slack: float = 0) -> bool:
        return self.left - slack <= x <= self.right + slack and self.top - slack <= y <= self.bottom + slack


@dataclass(slots=True)
class Word:
    """`is_spaced` tells that a space was typed before it. `order` is its turn in the drawing of the page."""

    text: str
    left: float
    right: float
    base: float
    size: float
    is_bold: bool
    font: Font
    is_spaced: bool = False
    order: int = 0

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, self.base - 0.3 * self.size


class Line:
    """Words on one baseline, from left to right."""

    __slots__ = ("base", "is_bold", "left", "right", "size", "source", "text", "words")

    def __init__(self, words: list[Word], source: Source) -> None:
        self.words, self.source = words, source
        self.left, self.right = words[0].left, words[-1].right
        if len(words) > 1 and _is_bullet(words[0], words[1]):
            words[0].text = "•"
        self.text = normalise(" ".join([word.text for word in words]))
        lettered = [word for word in words if len(word.text) > 1 and word.text[1].isalpha()] or words[-1:]
        typical = sorted(lettered, key=attrgetter("size"))[len(lettered) // 2]
        self.size, self.base = typical.size, typical.base
        self.is_bold = all(word.is_bold for word in lettered)

    def move(self, distance: float) -> None:
        self.left += distance
        self.right += distance
        for word in self.words:
            word.left += distance
            word.right += distance


class Cell(NamedTuple):
    """A cell that `is_carried` is merged with the one above it."""

    left: float
    right: float
    parts: list["Line | Table"]
    is_carried: bool = False


@dataclass(slots=True)
class Table:
    """`base` is its top, and `source` its first page."""

    rows: list[list[Cell]]
    source: Source
    left: float
    right: float
    base: float
    is_ruled: bool = True

    def move(self, distance: float) -> None:
        self.left += distance
        self.right += distance
        self.rows = [[c._replace(left=c.left + distance, right=c.right + distance) for c in row] for row in self.rows]
        for part in (part for row in self.rows for cell in row for part in cell.parts):
            part.move(distance)


Part = Line | Table


@dataclass(slots=True)
class Drawing:
    """`rules` are level or upright lines, `shapes` curved or slanted ones, and `dots` may be bullets."""

    rules: list[Box] = field(default_factory=list)
    shapes: list[Box] = field(default_factory=list)
    dots: list[Box] = field(default_factory=list)
    pictures: list[Box] = field(default_factory=list)
    is_picture: bool = False


@dataclass(slots=True)
class Page:
    source: Source
    width: float
    height: float
    lines: list[Line]
    drawing: Drawing

    def take(self, words: Iterable[Word]) -> list[Line]:
        """Remove the words from the page, and return them as lines."""
        if taken := {id(word): word for word in words}:
            self.lines = in_lines((w for line in self.lines for w in line.words if id(w) not in taken), self.source)
        return in_lines(taken.values(), self.source)


def in_lines(words: Iterable[Word], source: Source) -> list[Line]:
    groups: list[list[Word]] = []
    for word in sorted(words, key=attrgetter("base")):
        if groups and word.base - groups[-1][0].base < _reach(groups[-1][0].size, word.size):
            groups[-1].append(word)
        else:
            groups.append([word])
    lines = (Line(_printed_once(sorted(group, key=attrgetter("left"))), source) for group in groups)
    return [line for line in lines if line.text]


def lines_of(parts: Iterable[Part]) -> list[Line]:
    """Every line, also those in tables."""
    lines = []
    for part in parts:
        if isinstance(part, Line):
            lines.append(part)
        else:
            lines += lines_of(inner for row in part.rows for cell in row for inner in cell.parts)
    return lines


def body_size(lines: Iterable[Line]) -> float:
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[round(line.size * 2) / 2] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=10)


def phrases(line: Line, gap: float = 1) -> list[list[Word]]:
    """The line, cut where words are more than `gap` times the type size apart."""
    found = [[line.words[0]]]
    for word in line.words[1:]:
        if word.left - found[-1][-1].right > gap * word.size:
            found.append([])
        found[-1].append(word)
    return found


def text_of(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)


def _reach(size: float, other: float) -> float:
    """How far apart two baselines of one line may be. Small type may be raised or lowered."""
    small, large = (size, other) if size < other else (other, size)
    return min(0.5 * large, 0.8 * small) if small < 0.85 * large else 0.4 * small


def _printed_once(words: list[Word]) -> list[Word]:
    """Some printers make bold type, or a shadow, by printing a word again."""
    kept = words[:1]
    for word in words[1:]:
        if word.text == kept[-1].text and word.left - kept[-1].left < 0.12 * word.size:
            kept[-1].is_bold = True
        else:
            kept.append(word)
    return kept


def _is_bullet(mark: Word, following: Word) -> bool:
    if len(mark.text) > 1:
        return False
    if mark.text in _BULLETS or mark.font.has_pictograms or re.match("[\ue000-\uf8ff]", mark.text):
        return True
    is_apart = following.left - mark.right > 0.45 * following.size
    return mark.text in _MAYBE_BULLETS and (is_apart or (mark.text.isalpha() and mark.font != following.font))
