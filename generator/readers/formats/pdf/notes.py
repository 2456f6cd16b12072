"""What is printed in the text but is no part of it: footnotes, and words that are struck through."""

import re
from collections.abc import Sequence

from req2uml.readers import wording
from req2uml.readers.formats.pdf.grids import Rule
from req2uml.readers.formats.pdf.printed import Line, Page, Word
from req2uml.readers.markup import superscript

# After a number or a unit, as in 10² and m², a mark may be a power.
_NO_BASE = r"(?<![\d⁰¹²³⁴⁵⁶⁷⁸⁹⁻])(?<!\b[ms])(?<!\b[ckm]m)(?<!\bft)"
_RAISED_NUMBER = "[⁰¹²³⁴⁵⁶⁷⁸⁹]+"


def take_footnotes(page: Page, body_size: float) -> list[str]:
    """Remove the page's footnotes and their marks, and return their texts. One that demands something stays."""
    start = len(page.lines)
    while start and page.lines[start - 1].size < body_size - 0.5:
        start -= 1
    marks = {index: mark for index in range(max(start, 1), len(page.lines)) if (mark := _mark(page.lines[index]))}
    if not marks or any(wording.is_binding(line.text) for line in page.lines[min(marks) :]):
        return []
    ends = [*list(marks)[1:], len(page.lines)]
    notes = [" ".join(line.text for line in page.lines[a:b]) for a, b in zip(marks, ends, strict=True)]
    cited = re.compile(rf"{_NO_BASE}(?:{'|'.join(marks.values())})(?!\w)")
    page.lines = page.lines[: min(marks)]
    for index, line in enumerate(page.lines):
        if cited.search(line.text):
            for word in line.words:
                word.text = cited.sub("", word.text)
            page.lines[index] = Line(line.words, page.source)
    page.lines = [line for line in page.lines if line.text]
    return notes


def take_struck(page: Page, rules: Sequence[Rule]) -> list[Line]:
    struck: list[Word] = []
    for line in page.lines:
        low, high = line.base - 0.18 * line.size, line.base - 0.45 * line.size
        for at, start, end in rules:
            words = [word for word in line.words if start < word.centre[0] < end] if high < at < low else []
            # Another line that happens to cross them does not end with them.
            if words and abs(words[0].left - start) < line.size and abs(end - words[-1].right) < line.size:
                struck += _lifted(line, words)
    return page.take(struck)


def _lifted(line: Line, words: list[Word]) -> list[Word]:
    """The words, with a bullet that has no others. A neighbour takes their room, so that no column opens."""
    before = [word for word in line.words if word.left < words[0].left][-1:]
    after = [word for word in line.words if word.left > words[-1].left][:1]
    has_bullet = bool(before) and before[0].text == "•"
    if before and not has_bullet and words[0].left - before[0].right < 0.6 * line.size:
        before[0].right = words[-1].right
    elif after and after[0].left - words[-1].right < 0.6 * line.size:
        after[0].left = words[0].left
    elif has_bullet:
        return before + words
    return words


def _mark(line: Line) -> str:
    first = line.words[0]
    if first.text.isdecimal() and first.base < line.base - 0.15 * line.size:
        return superscript(first.text)
    mark = re.match(_RAISED_NUMBER, first.text)
    return mark[0] if mark else ""
