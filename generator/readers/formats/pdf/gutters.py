"""Tables without ruled lines: columns that a strip of white keeps apart."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from req2uml.readers import wording
from req2uml.readers.formats.pdf.marks import is_contents_entry, is_mark
from req2uml.readers.formats.pdf.printed import Cell, Line, Part, Table, Word, phrases, text_of

# How far the starts of a column's lines may differ.
_SLACK = 2.5


def with_unruled_tables(parts: Sequence[Part], margin: float) -> list[Part]:
    """`margin` is where the text's lines must end."""
    found: list[Part] = []
    index = 0
    while index < len(parts):
        table, count = _table_at(parts, index, margin)
        found.append(table or parts[index])
        index += count
    return found


def _table_at(parts: Sequence[Part], start: int, margin: float) -> tuple[Table | None, int]:
    """The table whose first line is at `start`, and the number of its parts."""
    first = parts[start]
    if isinstance(first, Table) or is_contents_entry(first.text):
        return None, 1
    candidates = _column_starts(first, parts[start + 1 : start + 3])
    best: tuple[Table | None, int] = None, 1
    for edges in [candidates, *([x] for x in candidates[:2])] if len(candidates) > 1 else [candidates]:
        if not edges or (len(edges) == 1 and is_mark(text_of(_split(first, edges)[0]))):
            continue
        run = _run(parts, start, edges)
        if len(run) > best[1] * (1.5 if best[0] else 1) and _is_table(rows := _rows(run, edges, margin)):
            best = Table(rows, first.source, first.left, margin, first.base, is_ruled=False), len(run)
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


def _starts_at(line: Line, x: float) -> bool:
    return any(abs(word.left - x) < 0.6 for word, *_ in phrases(line, 0.35))


def _split(line: Line, edges: Sequence[float]) -> list[list[Word]]:
    pieces: list[list[Word]] = [[] for _ in range(len(edges) + 1)]
    for word in line.words:
        pieces[sum(word.left > edge - _SLACK for edge in edges)].append(word)
    return pieces


def _keeps_clear(line: Line, edges: Sequence[float]) -> bool:
    pieces = _split(line, edges)
    for edge, (before, after) in zip(edges, pairwise(pieces), strict=True):
        if before and before[-1].right > edge - 1:
            return False
        if before and after and after[0].left - before[-1].right < line.size * (0.3 if after[0].left < edge + 1 else 1):
            return False
    return True


def _run(parts: Sequence[Part], start: int, edges: Sequence[float]) -> list[Part]:
    """The parts from `start` on that keep to the columns."""
    first = parts[start]
    assert isinstance(first, Line)
    label = first.words[0]
    end = start + 1
    for index in range(start + 1, len(parts)):
        part, above = parts[index], parts[index - 1]
        if isinstance(part, Table):
            if part.left < edges[0] - 12:
                break
        elif not _keeps_clear(part, edges) or part.left < first.left - 2 * first.size or is_contents_entry(part.text):
            break
        elif part.left < edges[0] - _SLACK:
            word = part.words[0]
            is_header = label.is_bold and first.is_bold
            is_other = word.size > label.size + 0.7 or (word.is_bold != label.is_bold and not is_header)
            if is_other or (is_mark(word.text) and not is_mark(label.text) and not _may_be_header(first)):
                break
            # A line of the first column alone is the rest of a label, or else counts only if more rows follow.
            if part.right < edges[0] and not (end == index and _is_close(above, part) and not _is_label(above, edges)):
                if index - end > 1:
                    break
                continue
            if part.right > edges[0] and not any(_is_aligned(part, edge) for edge in edges):
                break
        elif end < index and not _is_close(above, part):
            break
        end = index + 1
    return list(parts[start:end])


def _may_be_header(line: Line) -> bool:
    return all(len(phrase) < 5 and phrase[-1].text[-1] not in ".:" for phrase in phrases(line, 0.8))


def _is_aligned(line: Line, edge: float) -> bool:
    return any(-_SLACK < word.left - edge < 2 * line.size for word in line.words)


def _is_close(above: Part, line: Line) -> bool:
    return isinstance(above, Line) and above.source == line.source and 0 < line.base - above.base < 1.45 * line.size


def _is_label(part: Part, edges: Sequence[float]) -> bool:
    """Whether the line's first column is a finished label."""
    return isinstance(part, Line) and text_of(_split(part, edges)[0]).endswith(":")


def _rows(run: Sequence[Part], edges: Sequence[float], margin: float) -> list[list[Cell]]:
    lefts = [min(part.left for part in run), *edges]
    rights = [*(edge - 6 for edge in edges), margin]
    rows: list[list[Cell]] = []
    pitch = min((b.base - a.base for a, b in pairwise(run) if b.base - a.base > 6), default=0)
    for above, part in zip([None, *run], run, strict=False):
        if isinstance(part, Table):
            rows[-1][sum(part.left > edge - 12 for edge in edges)].parts.append(part)
            continue
        pieces = [Line(words, part.source) if words else None for words in _split(part, edges)]
        if not above or (pieces[0] and _starts_row(rows[-1], pieces, above, part, pitch)):
            rows.append([Cell(left, right, []) for left, right in zip(lefts, rights, strict=True)])
        for cell, piece in zip(rows[-1], pieces, strict=True):
            cell.parts.extend([piece] if piece else [])
    return rows


def _starts_row(row: list[Cell], pieces: list[Line | None], above: Part, line: Line, pitch: float) -> bool:
    """Whether the text in the first column is a new entry, and not the rest of the one above."""
    before, label = row[0].parts[-1], pieces[0]
    assert isinstance(before, Line) and label
    if before.source != label.source or not 0 < label.base - before.base < min(1.6 * label.size, pitch + 3):
        return True
    if before.text.endswith(":") or is_mark(label.text) or is_mark(before.text):
        return True
    beside = [(cell, piece) for cell, piece in zip(row[1:], pieces[1:], strict=True) if piece]
    if re.match(r"[a-z(&]", label.text) and not before.text[0].islower():
        return False
    would_fit = before.right + 0.3 * label.size + label.words[0].right - label.left < row[0].right - 6
    return would_fit or (bool(beside) and not any(_runs_on(cell, piece) for cell, piece in beside))


def _runs_on(cell: Cell, line: Line) -> bool:
    above = cell.parts[-1] if cell.parts else None
    if not isinstance(above, Line):
        return False
    is_full = above.right + line.words[0].right - line.left > cell.right - line.size
    return is_full and not wording.ends_sentence(above.text)


def _is_table(rows: list[list[Cell]]) -> bool:
    full = [row for row in rows if row[0].parts and any(cell.parts for cell in row[1:])]
    if len(full) > 1:
        return 2 * len(full) >= len(rows)
    if len(rows) > 1 or len(rows[0]) > 2:
        return False
    label, value = (list(_lines(cell)) for cell in rows[0])
    return label[0].is_bold and bool(value) and not value[0].is_bold and not label[0].text.endswith(":")


def _lines(cell: Cell) -> Iterator[Line]:
    return (part for part in cell.parts if isinstance(part, Line))
