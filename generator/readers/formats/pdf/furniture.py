"""Running headers and footers, page numbers and level watermarks."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from req2uml.readers import wording
from req2uml.readers.formats.pdf.grids import Grid
from req2uml.readers.formats.pdf.printed import Line, Page, Word, phrases

# The share of a page's height, at either end, in which headers and footers stand.
_EDGE = 0.14
_MARGIN = 68
_PAGE_NUMBER = re.compile(r"(?i)^\W*(?:\d{1,4}|[ivx]+)\W*(?<![.)])$|^\d+ ?/ ?\d+$")
_PAGE_LABEL = wording.InAnyLanguage("documents.PAGE_LABEL")
_TURN_OVER = wording.InAnyLanguage("documents.TURN_OVER")
CONTINUED = wording.InAnyLanguage("documents.CARRIED_OVER")


def take_furniture(pages: Sequence[Page], grids: Sequence[Sequence[Grid]], body_size: float) -> list[Line]:
    """Remove them from the pages' lines, and return the headers and footers."""
    _drop_watermarks(pages, body_size)
    at_edge = [
        (_from_edge(line, page), line, page)
        for page, on_page in zip(pages, grids, strict=True)
        for line in page.lines
        if abs(_from_edge(line, page)) < _EDGE * page.height and not _is_in_table(line, page, on_page)
    ]
    heights: list[list[Line]] = []
    start = -1e9
    for distance, line, _ in sorted(at_edge, key=lambda entry: entry[0]):
        if distance - start > 2.5:
            heights.append([])
            start = distance
        heights[-1].append(line)
    printed = sum(bool(page.lines) for page in pages)
    found = {line for lines in heights for line in _running(lines, printed, body_size)}
    found |= {line for distance, line, page in at_edge if _is_plain(line, page, abs(distance), body_size)}
    taken = []
    for page in pages:
        top = _count(page.lines, found, page, body_size)
        bottom = _count(page.lines[top:][::-1], found, page, body_size)
        edges = set(page.lines[:top] + page.lines[len(page.lines) - bottom :])
        body = [line for line in page.lines if line not in edges]
        if body and _TURN_OVER.fullmatch(body[-1].text):
            body.pop()
        while count := _repeated_title(body):
            del body[:count]
        kept = set(body)
        taken += [line for line in page.lines if line not in kept]
        page.lines = body
    return taken


def _repeated_title(lines: Sequence[Line]) -> int:
    """How many lines at the top of a page only say what goes on there."""
    for count, line in enumerate(lines[:2], start=1):
        if len(phrases(line, 0.8)) > 1 or (count > 1 and len(line.words) > 1 and not line.size == lines[0].size > 12):
            break
        text = " ".join(part.text for part in lines[:count])
        if _TURN_OVER.fullmatch(text) or (CONTINUED.search(text) and not wording.is_statement(text)):
            return count
    return 0


def _from_edge(line: Line, page: Page) -> float:
    return line.base if line.base < page.height / 2 else line.base - page.height


def _is_in_table(line: Line, page: Page, grids: Sequence[Grid]) -> bool:
    """A table of the body reaches out of the edge. A frame round the page reaches nearly from edge to edge."""
    return any(
        box.top < line.base < box.bottom
        and box.bottom > 1.2 * _EDGE * page.height
        and box.top < (1 - 1.2 * _EDGE) * page.height
        and box.bottom - box.top < 0.88 * page.height
        for box, _, _ in grids
    )


def _running(lines: list[Line], pages: int, body_size: float) -> list[Line]:
    """Of the lines at one height, those that pages repeat."""
    alike: dict[str, list[Line]] = defaultdict(list)
    for line in lines:
        # Chapters that each start a page differ in their numbers alone, too.
        is_heading = line.size > body_size + 1 and line.base < 200 and not _is_page_number(line.text)
        alike[line.text if is_heading else re.sub(r"\d+|\b[ivx]+\b|\W", "", line.text)].append(line)
    # Even "This document shall not be copied" is a header, if it stands on nearly all pages.
    everywhere = Counter(line.text for line in lines)
    furniture = [line for line in lines if not _could_be_body(line) or everywhere[line.text] > max(3, 0.8 * pages)]
    repeated = {line for same in alike.values() if len(same) > 1 for line in same}.intersection(furniture)
    if 2 * len(repeated) > len(lines) and 3 * len(repeated) >= pages:
        return furniture
    return [line for same in alike.values() if len(same) > max(3, pages / 3) for line in same if line in repeated]


def _is_page_number(text: str) -> bool:
    return bool(_PAGE_NUMBER.search(text) or _PAGE_LABEL.search(text))


def _could_be_body(line: Line) -> bool:
    text = line.text
    ends_paragraph = text[:1].islower() and wording.ends_sentence(text)
    return text.endswith(":") or ends_paragraph or bool(wording.DEMAND.search(text))


def _is_plain(line: Line, page: Page, distance: float, body_size: float) -> bool:
    is_outermost = line is page.lines[0] or line is page.lines[-1]
    if wording.is_binding(line.text):
        return False
    return (is_outermost and _is_page_number(line.text)) or (distance < 55 and line.size < body_size - 0.5)


def _count(lines: Sequence[Line], found: set[Line], page: Page, body_size: float) -> int:
    """How many lines, from the edge inwards, are a header or a footer. Within the margins, a gap must follow."""
    count = 0
    for index, (line, following) in enumerate(pairwise([*lines[:8], None])):
        assert line
        is_in_margin = abs(_from_edge(line, page)) < _MARGIN or line.size < body_size - 0.5
        if line not in found and (index > count or not is_in_margin or wording.is_statement(line.text)):
            break
        is_apart = not following or abs(following.base - line.base) > 1.7 * line.size
        if line in found and (is_in_margin or is_apart):
            count = index + 1
    return count


def _drop_watermarks(pages: Sequence[Page], body_size: float) -> None:
    def place(word: Word) -> tuple[str, int, int]:
        return word.text, round(word.left), round(word.base)

    large = [[w for line in page.lines for w in line.words if w.size > 3 * body_size] for page in pages]
    places = Counter(place(word) for words in large for word in words)
    for page, words in zip(pages, large, strict=True):
        page.take([word for word in words if places[place(word)] >= max(2, len(pages) / 2)])
