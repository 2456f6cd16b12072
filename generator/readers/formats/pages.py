"""From what is printed on pages to running text: drop headers and footers, and undo line and page breaks."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from req2uml.readers import wording
from req2uml.readers.blocks import Block, Row, aside
from req2uml.readers.documents import outline
from req2uml.readers.labels import split_label
from req2uml.readers.lines import Line
from req2uml.requirements import Source

# The share of a page's height, at either end, in which headers and footers stand.
_EDGE = 0.12
_POINTS_PER_SPACE = 6
_PAGE_NUMBER = re.compile(r"(?i)^\W*(?:\d+|[ivx]+)\W*$|^\d+ ?(?:/|of) ?\d+$|\bpage \d+(?: of \d+)?$")
_PREFIXES = frozenset("e non self real third high low long short read end sign check web".split())
_SUFFIXES = frozenset("based only free specific related friendly defined time up in out off on to".split())
_BROKEN_WORD = re.compile(r"([^\W\d_]+)-$")


@dataclass(slots=True)
class Printed:
    """A line, or a table if it has `rows`. Lengths are in points."""

    text: str
    source: Source
    top: float
    page_height: float
    left: float
    right: float
    page_width: float
    size: int = 0
    is_bold: bool = False
    column: int = 0
    rows: Sequence[Row] = ()


def flow(printed: Sequence[Printed]) -> Iterator[Line | Block]:
    sizes: Counter[int] = Counter()
    for line in printed:
        sizes[line.size] += len(line.text)
    body_size = sizes.most_common(1)[0][0]
    furniture = _furniture(printed, body_size)
    body = _with_whole_tables([line for line in printed if id(line) not in furniture])
    vocabulary = {word for line in body for word in re.findall(r"[\w-]+", line.text.lower())[1:]}
    margins = _margins(body)
    pairs = list(pairwise(body))
    is_full = {id(line): _is_full(line, below, margins[line.column][1]) for line, below in pairs if line.text}
    steps = [below.top - line.top for line, below in pairs if is_full.get(id(line)) and below.text[:1].islower()]
    leading = median([step for step in steps if step > 0] or [1.2 * body_size])
    for above, line, below in zip([None, *body], body, [*body[1:], None], strict=False):
        if line.rows:
            rows = [row._replace(cells=[_unwrapped(cell, vocabulary) for cell in row.cells]) for row in line.rows]
            yield Block("table", "", line.source, rows=rows)
            continue
        if below and (mended := _mended(line.text, below.text, vocabulary)):
            line.text, below.text = mended
        after_gap = (
            not above
            or bool(above.rows)
            or line.top - above.top > 1.15 * leading * max(line.size / (body_size or 1), 1)
        )
        stands_out = line.is_bold + max(line.size - body_size - 1, 0)
        prominence = stands_out if wording.is_title(split_label(line.text).text) and not line.text[:1].islower() else 0
        indent = round((line.left - margins[line.column][0]) / _POINTS_PER_SPACE)
        if line.text:
            yield Line(line.text, line.source, indent, after_gap, is_full.get(id(line), False), prominence)
    yield from (aside(outline.PAGE_EDGE, line.text, line.source) for line in printed if id(line) in furniture)


def _furniture(printed: Sequence[Printed], body_size: int) -> set[int]:
    """The `id()` of each header and footer: at a page's edge, and at a height where pages repeat themselves."""
    heights: dict[int, list[Printed]] = defaultdict(list)
    for line in printed:
        if not _EDGE < line.top / (line.page_height or 1) < 1 - _EDGE and not any(
            map(wording.is_binding, _texts(line))
        ):
            from_edge = line.top if line.top < line.page_height / 2 else line.top - line.page_height
            heights[round(from_edge / 2)].append(line)
    found: set[int] = set()
    pages = len({line.source.page for line in printed})
    for lines in heights.values():
        texts = Counter(re.sub(r"\d+", "", " ".join(_texts(line))) for line in lines)
        repeats = sum(times for times in texts.values() if times > 1)
        is_running = 2 * repeats > len(lines) and 3 * repeats >= pages and not any(map(_could_be_body, lines))
        found.update(id(line) for line in lines if is_running or _is_plainly_furniture(line, body_size))
    return found


def _texts(line: Printed) -> list[str]:
    return [cell for row in line.rows for cell in row.cells] or [line.text]


def _could_be_body(line: Printed) -> bool:
    return (
        len(line.rows) > 3 or line.text.endswith(":") or (line.text[:1].islower() and wording.ends_sentence(line.text))
    )


def _is_plainly_furniture(line: Printed, body_size: int) -> bool:
    from_edge = min(line.top, line.page_height - line.top)
    return bool(line.text and (_PAGE_NUMBER.search(line.text) or (from_edge < 55 and line.size < body_size)))


def _with_whole_tables(printed: Sequence[Printed]) -> list[Printed]:
    """Join the parts of a table, and of a row, that a page break has cut."""
    body: list[Printed] = []
    for line in printed:
        above = list(body[-1].rows) if body else []
        is_rest = above and line.rows and len(above[0].cells) == len(line.rows[0].cells)
        if not is_rest or above[-1].source.page == line.source.page:
            body.append(line)
            continue
        rows = [row for row in line.rows if row.cells != above[0].cells]
        if rows and not rows[0].cells[0] and not any(map(wording.is_binding, rows[0].cells)):
            cells = [f"{start}\n{rest}".strip() for start, rest in zip(above[-1].cells, rows.pop(0).cells, strict=True)]
            above[-1] = above[-1]._replace(cells=cells)
        body[-1].rows = above + rows
    return body


def _margins(body: Sequence[Printed]) -> dict[int, tuple[float, float]]:
    """Where the lines of each column start and must end."""
    margins = {}
    for column in {line.column for line in body}:
        lines = [line for line in body if line.column == column]
        left = min(line.left for line in lines)
        # Lines that run on show the right margin. Without any, it mirrors the left one.
        ends = sorted(line.right for line, below in pairwise(lines) if line.text and below.text[:1].islower())
        mirrored = lines[0].page_width - left
        right = ends[len(ends) * 9 // 10] if ends else mirrored
        margins[column] = (left, right if column or right > 0.7 * lines[0].page_width else mirrored)
    return margins


def _is_full(line: Printed, below: Printed, margin: float) -> bool:
    letters = len(below.text.partition(" ")[0]) + 1 if below.text.isascii() else 4
    return line.right + letters * 0.6 * line.size > margin


def _mended(line: str, below: str, vocabulary: set[str]) -> tuple[str, str] | None:
    """Both lines, with a word that was hyphenated whole in the first. "Web-ready" keeps its hyphen."""
    start = _BROKEN_WORD.search(line[-40:])
    rest = re.match(r"[a-z]+", below)
    if not start or not rest:
        return None
    first, second = start[1].lower(), rest[0]
    is_compound = (
        f"{first}-{second}" in vocabulary or first in _PREFIXES or second in _SUFFIXES or {first, second} <= vocabulary
    )
    if is_compound and first + second not in vocabulary:
        return None
    word, _, remainder = below.partition(" ")
    return line[:-1] + word, remainder


def _unwrapped(cell: str, vocabulary: set[str]) -> str:
    lines = cell.split("\n")
    text = lines[0]
    for line in lines[1:]:
        if mended := _mended(text, line, vocabulary):
            text = " ".join(mended).strip()
        elif split_label(line).bullet or wording.after_criteria_label(line) is not None or wording.is_test_step(line):
            text += f"\n{line}"
        else:
            text += line if re.search(r"\S-$", text[-2:]) else f" {line}"
    return text
