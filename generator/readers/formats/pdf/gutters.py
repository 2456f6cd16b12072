"""Tables without ruled lines: columns that a strip of white keeps apart."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from req2uml.readers.formats.pdf.marks import is_contents_entry, is_mark
from req2uml.readers.formats.pdf.printed import Cell, Line, Part, Table, Word, phrases, text_of
from req2uml.readers.formats.pdf.rows import Piece, in_rows

# How far the starts of a column's lines may differ.
_SLACK = 2.5
_LONE_LABELS = 12
_LONG_RUN = 40


def with_unruled_tables(parts: Sequence[Part], margin: float) -> list[Part]:
    """`margin` is where the text's lines must end."""
    found: list[Part] = []
    refused: dict[int, int] = {}
    index = 0
    while index < len(parts):
        table, count = _table_at(parts, index, margin, refused)
        found.append(table or parts[index])
        index += count
    return found


def _table_at(parts: Sequence[Part], start: int, margin: float, refused: dict[int, int]) -> tuple[Table | None, int]:
    """The table whose first line is at `start`, and the number of its parts.

    `refused` tells, for a second column's place, how far a long run was no table, so that it is not tried again.
    """
    first = parts[start]
    if isinstance(first, Table) or is_contents_entry(first.text):
        return None, 1
    candidates = _column_starts(first, parts[start + 1 : start + 3])
    if candidates and _may_be_header(first):
        candidates = _under_header(first, candidates, parts[start + 1 : start + 9])
    best: tuple[Table | None, int] = None, 1
    for edges in [candidates, *([x] for x in candidates[:2])] if len(candidates) > 1 else [candidates]:
        if not edges or (len(edges) == 1 and is_mark(text_of(_split(first, edges)[0]))):
            continue
        run = _run(parts, start, edges) if start >= refused.get(place := round(edges[0] / 10), 0) else []
        if len(run) > best[1] * (1.5 if best[0] else 1) and _is_table(
            rows := in_rows(_pieces(run, edges), [min(p.left for p in run), *edges], margin)
        ):
            best = Table(rows, first.source, first.left, margin, first.base, is_ruled=False), len(run)
        elif len(run) > _LONG_RUN:
            refused[place] = start + len(run)
    return best


def _column_starts(line: Line, below: Sequence[Part]) -> list[float]:
    """Where a column may start: after a wide gap, or after a bold label where the next lines start too."""
    words = line.words
    gaps = [word.left - before.right for before, word in pairwise(words)]
    if not gaps or max(gaps) < 0.35 * line.size:
        return []
    # Justified lines have wide spaces throughout.
    usual = sorted(gaps)[len(gaps) // 3] if len(gaps) > 5 else 0
    return [
        word.left
        for (before, word), gap in zip(pairwise(words), gaps, strict=True)
        if before.text != "•"
        and (
            gap > max(0.8 * line.size, 2.2 * usual)
            or (
                gap > 0.35 * line.size
                and before.is_bold > word.is_bold
                and any(isinstance(part, Line) and _starts_at(part, word.left) for part in below[:1])
            )
        )
    ]


def _under_header(header: Line, edges: list[float], below: Sequence[Part]) -> list[float]:
    """A column may start further left than its header, which is often centred."""
    ends = [words[-1].right for words in _split(header, edges) if words]
    lines = takewhile(lambda part: isinstance(part, Line) and not _spans(part, ends[0], edges[0]), below)
    starts = [words[0].left for line in lines if isinstance(line, Line) for words in phrases(line, 0.8)]
    return [
        min((x for x in starts if end + 4 < x < edge), default=edge) for end, edge in zip(ends, edges, strict=False)
    ]


def _spans(line: Line, left: float, right: float) -> bool:
    return any(words[0].left < left and words[-1].right > right for words in phrases(line, 0.8))


def _starts_at(line: Line, x: float) -> bool:
    return any(abs(word.left - x) < 0.6 for word, *_ in phrases(line, 0.35))


def _split(line: Line, edges: Sequence[float]) -> list[list[Word]]:
    pieces: list[list[Word]] = [[] for _ in range(len(edges) + 1)]
    for word in line.words:
        pieces[bisect(edges, word.left + _SLACK)].append(word)
    return pieces


def _pieces(run: Sequence[Part], edges: Sequence[float]) -> list[Piece]:
    pieces: list[Piece] = []
    for part in run:
        if isinstance(part, Table):
            pieces.append(Piece(sum(part.left > edge - 12 for edge in edges), part))
        else:
            lines = {n: Line(words, part.source) for n, words in enumerate(_split(part, edges)) if words}
            pieces += [Piece(n, line) for n, line in lines.items() if line.text]
    return pieces


def _keeps_clear(line: Line, edges: Sequence[float]) -> bool:
    pieces = _split(line, edges)
    for edge, (before, after) in zip(edges, pairwise(pieces), strict=True):
        if before and before[-1].right > edge - 1:
            return False
        if before and after and after[0].left - before[-1].right < line.size * _least_gap(before[-1], after[0], edge):
            return False
    return True


def _least_gap(before: Word, after: Word, edge: float) -> float:
    if after.left > edge + 1:
        return 1
    return 0.3 if before.is_bold != after.is_bold or is_mark(before.text) else 0.55


def _run(parts: Sequence[Part], start: int, edges: Sequence[float]) -> list[Part]:
    """The parts from `start` on that keep to the columns."""
    first = parts[start]
    assert isinstance(first, Line)
    size = max(word.size for word in first.words)
    end = start + 1
    for index in range(start + 1, len(parts)):
        part, above = parts[index], parts[index - 1]
        if index - end > _LONE_LABELS or not _fits(part, first, edges, size):
            break
        if isinstance(part, Line) and part.right < edges[0]:
            # A line of the first column alone is the rest of a label, or else counts only if more rows follow.
            if end < index or not _is_close(above, part) or _is_label(above, edges) or not _is_like(part, first):
                continue
        elif end < index and part.left > edges[0] - _SLACK and not (_is_close(above, part) or _may_be_header(first)):
            break
        end = index + 1
    return list(parts[start:end])


def _fits(part: Part, first: Line, edges: Sequence[float], size: float) -> bool:
    if isinstance(part, Table):
        return part.left > edges[0] - 12
    if (
        part.size > size + 1.5
        or part.left < first.left - size * (5 if first.is_bold else 2)
        or is_contents_entry(part.text)
    ):
        return False
    if not _keeps_clear(part, edges):
        return False
    if part.left > edges[0] - _SLACK:
        return True
    word, label = part.words[0], first.words[0]
    if not _is_like(part, first) and not (first.is_bold and word.size < label.size + 0.7):
        return False
    return is_mark(label.text) or not is_mark(word.text) or (word.is_bold <= first.is_bold and _may_be_header(first))


def _is_like(line: Line, first: Line) -> bool:
    word, label = line.words[0], first.words[0]
    return word.is_bold == label.is_bold and word.size < label.size + 0.7


def _may_be_header(line: Line) -> bool:
    return all(len(phrase) < 5 and not phrase[-1].text.endswith(":") for phrase in phrases(line, 0.8))


def _is_close(above: Part, part: Part) -> bool:
    if isinstance(above, Table) or isinstance(part, Table):
        return isinstance(part, Table)
    return above.source == part.source and 0 < part.base - above.base < 1.45 * part.size


def _is_label(part: Part, edges: Sequence[float]) -> bool:
    """Whether the line's first column is a finished label."""
    return isinstance(part, Line) and text_of(_split(part, edges)[0]).endswith(":")


def _is_table(rows: list[list[Cell]]) -> bool:
    full = [row for row in rows if row[0].parts and any(cell.parts for cell in row[1:])]
    if len(full) > 1:
        return 2 * len(full) >= len(rows)
    if len(rows) > 1 or len(rows[0]) > 2 or not full:
        return False
    label, value = (list(_lines(cell)) for cell in rows[0])
    return label[0].is_bold and bool(value) and not value[0].is_bold and not label[0].text.endswith(":")


def _lines(cell: Cell) -> Iterator[Line]:
    return (part for part in cell.parts if isinstance(part, Line))
