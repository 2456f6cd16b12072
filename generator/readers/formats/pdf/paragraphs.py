"""Lines to paragraphs: undo the line breaks that the typesetter made, and keep those that the author made."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from req2uml.readers import wording
from req2uml.readers.formats.pdf.marks import is_contents_entry, is_mark, starts_with_field, starts_with_mark
from req2uml.readers.formats.pdf.printed import Line
from req2uml.requirements import Source

_BROKEN_WORD = re.compile(r"([^\W\d_]+)-$")
_COMPOUND = wording.InAnyLanguage("lines.COMPOUND")
_CUT_OFF = wording.InAnyLanguage("lines.CUT_OFF")
_OPEN_MARK = re.compile(r"(?:[,(/&，、]|\w-)$")
_IDEOGRAPH = re.compile("[\u3000-\u9fff\uff00-\uffef]")


class Frame(NamedTuple):
    """Where lines start and must end, and the usual step from line to line as a multiple of the type size."""

    left: float
    right: float
    leading: float


def usual_leading(lines: Sequence[Line]) -> float:
    steps = Counter(
        round((line.base - above.base) / line.size, 2)
        for above, line in pairwise(lines)
        if is_evidently_wrapped(above, line) and 0.9 < (line.base - above.base) / line.size < 2.6
    )
    return max(steps, key=steps.__getitem__, default=1.3)


def is_evidently_wrapped(above: Line, line: Line) -> bool:
    return len(above.text) > 25 and line.text[:1].islower() and above.text[-1] not in ".:;" and not _is_marked(line)


def paragraphs(lines: Sequence[Line], frame: Frame) -> Iterator[list[Line]]:
    run: list[Line] = []
    is_in_list = False
    for line, below in pairwise([*lines, None]):
        assert line
        if run and not _belongs(run, line, _around(line, below, frame), is_in_list):
            # Among lines that stand alone without a gap, one that happens to reach the margin stands alone too.
            is_in_list = len(run) == 1 and _is_next_entry(run[0], line, frame)
            yield run
            run = []
        run.append(line)
    if run:
        yield run


def joined(run: Sequence[Line], vocabulary: set[str]) -> tuple[str, list[tuple[int, Source]]]:
    """A paragraph's text, and the offset and source of each line after the first."""
    pieces, starts, length = [run[0].text], [], len(run[0].text)
    for above, line in pairwise(run):
        if _is_hyphenated(above.text, line.text, vocabulary):
            pieces[-1] = pieces[-1][:-1]
            length -= 1
        is_tight = re.search(r"\S-$|\w/$", above.text[-2:]) or _IDEOGRAPH.match(above.text[-1:])
        pieces.append(line.text if is_tight else f" {line.text}")
        starts.append((length, line.source))
        length += len(pieces[-1])
    return "".join(pieces), starts


def _is_hyphenated(above: str, below: str, vocabulary: set[str]) -> bool:
    """Whether the typesetter added the hyphen. "Web-ready" keeps its own."""
    start = above.endswith("-") and _BROKEN_WORD.search(above[-40:])
    if not start or not (rest := re.match(r"[a-z]+|[A-Z]{2,}", below)):
        return False
    first, second = start[1].lower(), rest[0].lower()
    pair = f"{first}-{second}"
    is_compound = pair in vocabulary or _COMPOUND.fullmatch(pair) or {first, second} <= vocabulary
    return first + second in vocabulary or (rest[0].islower() and not is_compound)


def _is_marked(line: Line) -> bool:
    return starts_with_mark(line.text) or _hangs(line)


def _hangs(line: Line) -> bool:
    """Whether a tab follows a number or an id."""
    words = line.words
    if len(words) < 2 or (gap := words[1].left - words[0].right) < 0.5 * line.size:
        return False
    return is_mark(words[0].text) and (len(words) < 3 or gap > 1.5 * (words[2].left - words[1].right))


def _step(above: Line, line: Line) -> float | None:
    """From baseline to baseline, unless a page or a column ends between them."""
    return line.base - above.base if above.source == line.source and line.base > above.base else None


def _around(line: Line, below: Line | None, frame: Frame) -> Frame:
    """The frame with the leading of the line's own paragraph, if the next line shows it."""
    if below and (step := _step(line, below)) and step < 2.6 * line.size and is_evidently_wrapped(line, below):
        return Frame(frame.left, frame.right, step / line.size)
    return frame


def _is_next_entry(above: Line, line: Line, frame: Frame) -> bool:
    is_close = (_step(above, line) or 0) < 1.1 * frame.leading * line.size
    return is_close and abs(above.left - line.left) < 1 and above.is_bold == line.is_bold and above.text[-1] != ":"


def _belongs(run: list[Line], line: Line, frame: Frame, is_in_list: bool) -> bool:
    """Whether `line` carries on the paragraph that `run` has begun."""
    above = run[-1]
    step = _step(above, line)
    if line.text.startswith("•") or is_contents_entry(above.text) or (step or 0) > 2.7 * line.size:
        return False
    if len(run) < 4 and wording.continues_story(" ".join(part.text for part in run).lstrip("• "), line.text):
        return True
    end = above.text[-8:]
    is_dangling = bool(_OPEN_MARK.search(end) or _CUT_OFF.search(end)) or above.text.rfind("(") > above.text.rfind(")")
    is_open = is_dangling or not (wording.ends_sentence(above.text) or above.text.endswith((":", ";", "：")))
    is_full = _is_full(run, line, frame)
    if _is_marked(line):
        # A wrapped line may happen to start with a number or with the id of something that it refers to.
        is_cut = is_open and is_full and not _hangs(line) and _is_close(run, step, frame.leading * 1.1)
        is_under_text = line.left > run[0].left + 2 and _is_aligned(run, line)
        rest = line.text.partition(" ")[2]
        is_citation = not _is_marked(run[0]) or line.text[0] in "[("
        goes_on = is_dangling or not rest or (len(line.words[0].text) > 2 and not rest[:1].isupper())
        return is_cut and (is_under_text or is_citation) and (goes_on or line.text[0] == "[")
    if is_open and (line.text[0].islower() or is_dangling):
        return _runs_on(run, line, frame, is_full, is_dangling)
    if not is_full or not _looks_alike(run, line) or not _is_aligned(run, line):
        return False
    if not _is_close(run, step, frame.leading * (1.25 if is_open else 1.08)):
        return False
    is_hanging = line.left > run[0].left + 2
    if is_hanging or line.text[0].islower():
        return True
    if starts_with_field(line.text) and (not is_open or starts_with_field(run[0].text)):
        return False
    if is_open:
        return not (is_in_list and len(run) == 1 and wording.is_statement(above.text) and wording.is_binding(line.text))
    return not (step is None or wording.is_story(line.text) or above.text[-1] == ":" or (is_in_list and len(run) == 1))


def _runs_on(run: list[Line], line: Line, frame: Frame, is_full: bool, is_dangling: bool) -> bool:
    """The wording says that it does, so less is asked of the geometry."""
    above, step = run[-1], _step(run[-1], line)
    if abs(above.size - line.size) > 0.2 * line.size or line.left > above.right:
        return False
    if is_full and line.text[0].islower():
        return _is_close(run, step, 2.6 if len(run) == 1 else 1.4 * frame.leading) or _is_aligned(run, line)
    if not _is_close(run, step, 1.25 * frame.leading) or (above.is_bold > line.is_bold and not is_dangling):
        return False
    # Some authors start every line in lower case.
    if run[0].text[0].islower() and not is_dangling:
        return False
    is_long = above.right - frame.left > 0.5 * (frame.right - frame.left)
    if line.text[0].islower():
        return is_long or is_dangling or (len(above.words) > 3 and _is_aligned(run, line))
    if above.text[-1] in ".;":
        return is_full and _is_aligned(run, line)
    last_word = _CUT_OFF.search(above.text[-8:])
    if last_word and last_word["article"]:
        return is_full or _is_aligned(run, line)
    is_before_parts = above.text.endswith(",") or (last_word and last_word["before_parts"])
    return is_full or (is_long and _is_aligned(run, line) and not is_before_parts)


def _is_full(run: list[Line], line: Line, frame: Frame) -> bool:
    """Whether the line's first word would not have fitted on the line above."""
    above, word = run[-1], line.words[0]
    width = 2 * line.size if _IDEOGRAPH.match(word.text) else word.right - word.left
    needed = above.right + 0.3 * above.size + width
    if needed > frame.right - 1 or (_is_centred(above, line) and needed + frame.left - above.left > frame.right):
        return True
    # An indented paragraph may have a margin of its own, which its earlier lines show.
    own = max((part.right for part in run[:-1]), default=0)
    return len(run) > 2 and needed > own + 2 * line.size * (own > frame.right - 3 * line.size) and own > 0


def _is_close(run: list[Line], step: float | None, leading: float) -> bool:
    if step is None:
        return True
    own = _step(run[-2], run[-1]) if len(run) > 1 else None
    return step <= (own + 0.15 * run[-1].size if own else max(leading, 1.25) * run[-1].size)


def _looks_alike(run: list[Line], line: Line) -> bool:
    above = run[-1]
    if abs(above.size - line.size) > 0.08 * line.size:
        return False
    if line.words[0].is_bold and not above.words[-1].is_bold:
        is_mid_sentence = above.text[-1].isalpha() and not line.is_bold and not starts_with_field(line.text)
        return is_mid_sentence and not run[0].words[0].is_bold
    return not (above.is_bold and not line.words[0].is_bold and len(run) == 1)


def _is_centred(above: Line, line: Line) -> bool:
    return abs(above.left + above.right - line.left - line.right) < 4 < abs(above.left - line.left)


def _is_aligned(run: list[Line], line: Line) -> bool:
    """Under the line above; or, as a second line, under the text after a label, or left of an indented start."""
    above = run[-1]
    if _is_centred(above, line):
        return True
    if len(run) > 1:
        return abs(line.left - above.left) < 3
    if abs(line.left - above.left) < 3:
        return not _hangs(above) or not wording.ends_sentence(above.text)
    if line.left > above.left:
        is_labelled = _is_marked(above) or starts_with_field(above.text) or above.words[0].is_bold
        is_under_word = any(abs(word.left - line.left) < 1 for word in above.words[1:5])
        return (is_labelled and is_under_word) or (not wording.ends_sentence(above.text) and above.text[-1] != ":")
    return above.left - line.left < 4.5 * line.size and not (_is_marked(above) and wording.ends_sentence(above.text))
