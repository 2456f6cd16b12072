"""What Word, HTML and reStructuredText share: a paragraph of styled runs becomes lines or a block."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple

from req2uml.readers import wording
from req2uml.readers.blocks import Block, aside, heading
from req2uml.readers.labels import is_id, split_label
from req2uml.readers.lines import Line
from req2uml.readers.markup import SHIFTS, normalise
from req2uml.requirements import Source

Part = Line | Block
Height = Literal["baseline", "superscript", "subscript"]

CONTENTS = "table of contents"
CODE = "code or diagram"
# One step of a line's indent.
POINTS_PER_SPACE = 6
_BODY_POINTS = 12.5
_POINTS = {"pt": 1, "px": 0.75, "pc": 12, "pi": 12, "em": 12, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4}
_ROMAN = list(
    zip((1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1), "m cm d cd c xc l xl x ix v iv i".split(), strict=True)
)


class Run(NamedTuple):
    """Text of one look. A line feed is a line break."""

    text: str
    is_bold: bool = False
    is_struck: bool = False
    height: Height = "baseline"
    points: float = 0


@dataclass(frozen=True, slots=True)
class Paragraph:
    """`marker` is its bullet or number as typed. It is a heading with a `level`, and an aside with a `reason`."""

    runs: Sequence[Run]
    source: Source
    marker: str = ""
    indent: int = 0
    level: int | None = None
    reason: str = ""

    def parts(self) -> Iterator[Part]:
        kept = [run for run in self.runs if not run.is_struck]
        lines = list(filter(None, map(normalise, text_of(kept).split("\n"))))
        if len(kept) < len(self.runs) and not any(map(str.isalpha, split_label(" ".join(lines)).text)):
            is_changed_value = any(map(str.isdigit, split_label(" ".join(lines)).text))
            if (whole := normalise(text_of(self.runs))) and not is_changed_value:
                yield aside("struck through", whole, self.source)
                return
        if not lines:
            return
        lines[0] = self.marker + lines[0]
        if self.reason:
            yield aside(self.reason, " ".join(lines), self.source)
        elif self.level is not None:
            yield heading(" ".join(lines), self.source, self.level)
        else:
            prominence = _prominence(kept) if len(lines) == 1 else 0
            if prominence and not wording.is_title(split_label(lines[0]).text):
                prominence = 0
            for index, line in enumerate(lines):
                indent = self.indent + bool(index and self.marker)
                yield Line(line, self.source, indent, index == 0, prominence=prominence)


def text_of(runs: Iterable[Run]) -> str:
    """An editor may cut one exponent into several runs."""
    pieces = []
    for height, group in groupby(runs, key=lambda run: run.height):
        text = "".join(run.text for run in group)
        pieces.append(SHIFTS[height](text) if height in SHIFTS else text)
    return "".join(pieces)


def typed_marker(shown: str) -> str:
    """An automatic bullet or number as it would be typed."""
    label = normalise(shown).strip("[]().:- ")
    if re.fullmatch(r"\d+(?:\.?[a-z](?:\.?\d+)?)?|[a-zA-Z]|[ivx]{2,5}|[IVX]{2,4}", label):
        return f"{label}. "
    return f"{label}: " if is_id(label) else "- "


def points(measure: str | None, *, bare: float = 0) -> float:
    """A length such as "0.5in". A number without a unit counts `bare` points."""
    found = re.fullmatch(r"(\d{0,9}\.?\d{1,20})([a-z]*)", measure or "")
    return float(found[1]) * _POINTS.get(found[2], bare) if found else 0


def counter(count: int, first: str) -> str:
    """The count in the series that starts with `first`: 1, a, A, i or I."""
    if first not in ("a", "A", "i", "I") or not 0 < count < 4000:
        return str(count)
    text = chr(ord("a") + (count - 1) % 26) * ((count + 25) // 26) if first in "aA" else _roman(count)
    return text.upper() if first.isupper() else text


def _roman(count: int) -> str:
    text = ""
    for value, letters in _ROMAN:
        times, count = divmod(count, value)
        text += letters * times
    return text


def _prominence(runs: Iterable[Run]) -> float:
    """Half-points above body text, and one for bold."""
    return min((max(2 * (run.points - _BODY_POINTS), 0) + run.is_bold for run in runs if run.text.strip()), default=0)
