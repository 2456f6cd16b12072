"""From pages to one run of blocks."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from req2uml.readers.blocks import Block, aside, labelled_block
from req2uml.readers.formats.pdf import figures
from req2uml.readers.formats.pdf.cells import rows_of, with_whole_tables
from req2uml.readers.formats.pdf.columns import in_columns
from req2uml.readers.formats.pdf.furniture import take_furniture
from req2uml.readers.formats.pdf.grids import find_grids, level_and_upright, with_tables
from req2uml.readers.formats.pdf.gutters import with_unruled_tables
from req2uml.readers.formats.pdf.marks import is_contents_entry
from req2uml.readers.formats.pdf.notes import take_footnotes, take_struck
from req2uml.readers.formats.pdf.paragraphs import Frame, is_evidently_wrapped, joined, paragraphs, usual_leading
from req2uml.readers.formats.pdf.printed import Line, Page, Part, Table, body_size

# The level of each bookmark, by its page and the key of its title.
Bookmarks = dict[tuple[int | None, str], int]

_POINTS_PER_LEVEL = 6


def title_key(title: str) -> str:
    """Its letters, since a bookmark may lack its heading's number."""
    return re.sub(r"[\W\d_]", "", title.lower())


def flow(pages: Sequence[Page], bookmarks: Bookmarks) -> list[Block]:
    lines = [line for page in pages for line in page.lines]
    size = body_size(lines)
    font = Counter(line.words[-1].font.name for line in lines if len(line.words) > 5).most_common(1)
    vocabulary = {word for line in lines for word in re.findall(r"[\w-]+", line.text.lower())[1:]}
    rules = [level_and_upright(page.drawing.rules) for page in pages]
    grids = [find_grids(*on_page) for on_page in rules]
    asides = [aside("page header or footer", line.text, line.source) for line in take_furniture(pages, grids, size)]
    figures.drop_backgrounds(pages)
    runs: list[tuple[Page, int, list[Part]]] = []
    for page, on_page, (level_rules, _) in zip(pages, grids, rules, strict=True):
        labels = figures.take_labels(page, on_page, size, font[0][0] if font else "")
        asides += [aside("text in a figure", line.text, line.source) for line in labels]
        asides += [aside("struck through", line.text, line.source) for line in take_struck(page, level_rules)]
        asides += [aside("footnote", text, page.source) for text in take_footnotes(page, size)]
        figures.add_drawn_bullets(page)
        parts = with_tables(page.lines, on_page, page.source)
        runs += [(page, column, run) for column, run in in_columns(parts, page, bool(runs and runs[-1][1]))]
    blocks: list[Block] = []
    for parts, frame in _sections(runs):
        blocks += _blocks(with_unruled_tables(with_whole_tables(parts), frame.right), frame, size, vocabulary)
    for block in blocks:
        may_be_title = 0 < len(block.text) < 120 and not block.text.endswith(".")
        if may_be_title and (level := bookmarks.pop((block.source.page, title_key(block.text)), 0)):
            block.kind, block.level = "heading", level
    return blocks + asides


def _sections(runs: list[tuple[Page, int, list[Part]]]) -> Iterator[tuple[list[Part], Frame]]:
    """Stretches of text with one width. Second columns and facing pages are moved to where the others stand."""
    sides: dict[tuple[int, int, int], list[Part]] = defaultdict(list)
    for page, column, parts in runs:
        sides[round(page.width), column, (page.source.page or 0) % 2] += parts
    kinds: dict[tuple[int, bool], list[Part]] = defaultdict(list)
    for (width, column, _), parts in sides.items():
        others = kinds[width, column > 0]
        if others and (shift := _shift(parts, others, column > 0)):
            for part in parts:
                part.move(shift)
        others += parts
    frames = {kind: _frame(parts, *kind) for kind, parts in kinds.items()}
    for kind, group in groupby(runs, lambda run: (round(run[0].width), run[1] > 0)):
        yield [part for _, _, parts in group for part in parts], frames[kind]


def _shift(parts: list[Part], others: list[Part], is_column: bool) -> float:
    """How far `parts` must move to stand like `others`. Facing pages differ by the same at both margins."""
    (left, right), (other_left, other_right) = _margins(parts), _margins(others)
    is_mirrored = right and other_right and abs((other_right - right) - (other_left - left)) < 4
    return other_left - left if is_column or (is_mirrored and abs(other_left - left) > 4) else 0


def _margins(parts: Sequence[Part]) -> tuple[float, float]:
    """Where lines start, and where those end that run on: 0 if none does."""
    lines = [part for part in parts if isinstance(part, Line)]
    starts = sorted(part.left for part in lines or parts)
    ends = sorted(above.right for above, line in pairwise(lines) if is_evidently_wrapped(above, line))
    return starts[len(starts) // 50], ends[len(ends) * 9 // 10] if ends else 0


def _frame(parts: Sequence[Part], width: float, is_column: bool) -> Frame:
    left, right = _margins(parts)
    lines = [part for part in parts if isinstance(part, Line)]
    ends = sorted(line.right for line in lines if not is_contents_entry(line.text)) or [0]
    right = max(right, ends[len(ends) * 19 // 20] if right or is_column else 0)
    # Without lines that show the right margin, it mirrors the left one.
    if not is_column and right < 0.7 * width:
        right = max(width - left, ends[-1])
    return Frame(left, right, usual_leading(lines))


def _blocks(parts: Sequence[Part], frame: Frame, size: float, vocabulary: set[str]) -> Iterator[Block]:
    for _, group in groupby(parts, type):
        alike = list(group)
        for table in alike:
            if isinstance(table, Table):
                yield Block("table", "", table.source, rows=rows_of(table, vocabulary))
        above = None
        for run in paragraphs([part for part in alike if isinstance(part, Line)], frame):
            block = _block(run, frame, size, vocabulary)
            step = run[0].base - above.base if above and above.source == run[0].source else 0
            block.after_gap = not 0 < step < 1.15 * frame.leading * run[0].size
            above = run[-1]
            yield block


def _block(run: list[Line], frame: Frame, size: float, vocabulary: set[str]) -> Block:
    first = run[0]
    text, starts = joined(run, vocabulary)
    length = len(text)
    larger = round(first.size - size)
    prominence = all(line.is_bold for line in run) + (larger if first.size - size > 1.2 else 0)
    words = first.words
    # "12<tab>text" is a numbered line.
    if (
        not prominence
        and len(words) > 1
        and words[0].text.isdigit()
        and words[1].left - words[0].right > first.size / 2
    ):
        text = text.replace(" ", ". ", 1)
    block = labelled_block(text, first.source, max(round((first.left - frame.left) / _POINTS_PER_LEVEL), 0))
    block.line_starts = [(start - (length - len(block.text)), source) for start, source in starts]
    block.prominence = prominence
    return block
