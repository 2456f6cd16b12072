"""Pages of two columns."""

from collections.abc import Sequence
from itertools import groupby

from req2uml.readers.formats.pdf.printed import Line, Page, Part, Table, in_lines


def in_columns(parts: list[Part], page: Page, follows_columns: bool) -> list[tuple[int, list[Part]]]:
    """Runs of parts in reading order, each with its column: 1 or 2, or 0 for the page's whole width."""
    if not parts:
        return []
    left, right = min(part.left for part in parts), max(part.right for part in parts)
    middles = (page.width / 2, (left + max(right, 0.8 * page.width)) / 2)
    middle = min(middles, key=lambda x: sum(_crosses(part, x) for part in parts))
    runs: list[tuple[int, list[Part]]] = []
    for is_wide, group in groupby(parts, lambda part: _crosses(part, middle)):
        run = list(group)
        halves = [] if is_wide or len(run) < 4 else [_half(run, middle, side, page) for side in (False, True)]
        if halves and ((follows_columns and not runs and _is_text(halves[0], middle)) or _are_columns(halves, middle)):
            runs += [(column, half) for column, half in enumerate(halves, start=1) if half]
        else:
            runs.append((0, run))
    return runs


def _crosses(part: Part, middle: float) -> bool:
    if not part.left < middle < part.right:
        return False
    return isinstance(part, Table) or any(word.left - 4 < middle < word.right + 4 for word in part.words)


def _half(run: Sequence[Part], middle: float, is_right: bool, page: Page) -> list[Part]:
    words = [word for part in run if isinstance(part, Line) for word in part.words if (word.left > middle) == is_right]
    tables = [part for part in run if isinstance(part, Table) and (part.left > middle) == is_right]
    parts: list[Part] = [*in_lines(words, page.source), *tables]
    return sorted(parts, key=lambda part: part.base)


def _are_columns(halves: Sequence[Sequence[Part]], middle: float) -> bool:
    """Both hold running text, and both start at the top. The sides of a table take turns, or hold short entries."""
    first, second = halves
    if not first or not second or abs(first[0].base - second[0].base) > 150:
        return False
    end = max(part.right for part in second)
    return _is_text(first, middle) and _is_text(second, end)


def _is_text(column: Sequence[Part], end: float) -> bool:
    width = end - min((part.left for part in column), default=0)
    long = sum(part.right - part.left > max(0.6 * width, 100) for part in column)
    return long > max(3, len(column) / 3)
