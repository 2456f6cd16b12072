"""Lines to paragraphs: tell a wrapped requirement from one requirement a line."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from req2uml.readers import wording
from req2uml.readers.blocks import Block, aside, heading, labelled_block
from req2uml.readers.labels import split_label
from req2uml.readers.markup import normalise, without_markup
from req2uml.requirements import Source

_HEADING = re.compile(r"(#{1,6}|={1,6}) (.*?)(?: [#=]+)?|h([1-6])\. ?(.*)")
_RULE = re.compile(r"([-=_*~#])(?: ?\1){2,}")
_NARROWEST_WRAP = 40
_WIDEST_WRAP = 200


@dataclass(slots=True)
class Line:
    """`is_full` tells that the next line's first word would not have fitted."""

    text: str
    source: Source
    indent: int = 0
    after_gap: bool = False
    is_full: bool = False
    prominence: float = 0


def text_blocks(text: str, source: Source, *, numbered: bool = True) -> Iterator[Block]:
    """Blocks of typed text. With `numbered`, each has its own line as source."""
    lines = []
    after_gap = True
    for number, raw in enumerate(text.split("\n"), start=1):
        if content := normalise(without_markup(raw) if numbered else raw):
            place = Source(source.file, number) if numbered else source
            indent = len(raw[: len(raw) - len(raw.lstrip())].expandtabs(4))
            # "12<tab>text" is a numbered line.
            if counted := re.match(r"\s*(\d+)\t", raw):
                content = f"{counted[1]}.{content[len(counted[1]) :]}"
            lines.append(Line(content, place, indent, after_gap))
        after_gap = not content
    mark_full_lines(lines)
    return paragraphs(lines)


def mark_full_lines(lines: Sequence[Line]) -> None:
    """Find the column at which the text is wrapped, if it is: sentences then run on in lower case."""
    pairs = [(line, below) for line, below in pairwise(lines) if not below.after_gap]
    widths = [
        line.indent + len(line.text)
        for line, below in pairs
        if len(line.text) >= _NARROWEST_WRAP
        and not wording.ends_sentence(line.text)
        and _runs_on(line.text, below.text)
        and not split_label(below.text).is_marked
    ]
    if not widths or (width := max(widths)) > _WIDEST_WRAP:
        return
    # A few wrapped stories among long lines set no margin.
    if sum(len(line.text) > width + 10 for line in lines) > len(widths) / 4:
        return
    for line, below in pairs:
        line.is_full = line.indent + len(line.text) + 1 + len(below.text.partition(" ")[0]) > width - 3


def assemble(parts: Iterable[Line | Block]) -> Iterator[Block]:
    """The lines as paragraphs, between the blocks that are finished."""
    lines: list[Line] = []
    for part in parts:
        if isinstance(part, Line):
            lines.append(part)
        else:
            yield from paragraphs(lines)
            yield part
            lines = []
    yield from paragraphs(lines)


def paragraphs(lines: Iterable[Line]) -> Iterator[Block]:
    run: list[Line] = []
    for line in lines:
        if _RULE.fullmatch(line.text):
            if len(run) == 1 and not line.after_gap and line.text[0] in "=-~" and wording.is_title(run[0].text):
                yield heading(run[0].text, run[0].source, "=-~".index(line.text[0]) + 1)
            elif run:
                yield _joined(run)
            run = []
        elif run and _belongs(run, line):
            run.append(line)
        else:
            if run:
                yield _joined(run)
            run = [line]
    if run:
        yield _joined(run)


def _joined(run: list[Line]) -> Block:
    first = run[0]
    if title := _HEADING.fullmatch(first.text):
        return heading(title[2] or title[4] or "", first.source, int(title[3] or len(title[1])))
    if first.text.startswith("//"):
        return aside("comment", first.text, first.source)
    pieces, starts, length = [first.text], [], len(first.text)
    for above, line in pairwise(run):
        is_tight = re.search(r"[^\W\d]-$|[一-鿿，。、]$", above.text[-2:])
        pieces.append(line.text if is_tight else f" {line.text}")
        starts.append((length, line.source))
        length += len(pieces[-1])
    block = labelled_block("".join(pieces), first.source, first.indent)
    block.line_starts = [(start - (length - len(block.text)), source) for start, source in starts]
    block.prominence, block.after_gap = first.prominence, first.after_gap
    return block


def _belongs(run: list[Line], line: Line) -> bool:
    """Whether `line` carries on the paragraph that `run` has begun."""
    above = run[-1]
    if _HEADING.fullmatch(run[0].text) or _HEADING.fullmatch(line.text) or line.text.startswith("//"):
        return False
    start = split_label(run[0].text)
    if split_label(line.text).is_marked:
        return _cites(above, line)
    if len(run) <= 3 and wording.continues_story(" ".join([start.text, *(part.text for part in run[1:])]), line.text):
        return True
    if start.id and not start.text and len(run) == 1:
        return True
    if line.after_gap or line.prominence != above.prominence or _opens(above, line.text):
        return False
    if wording.ends_sentence(above.text) or above.text.endswith((":", "：")):
        return _adds_sentence(run, line)
    if wording.is_story(line.text) and not (line.text[0].islower() and above.is_full):
        return False
    if _runs_on(run[0].text, line.text) or (
        wording.DANGLING.search(above.text[-12:]) and not wording.FULL_STATEMENT.match(line.text)
    ):
        return True
    is_hanging = line.indent > run[0].indent and not wording.is_title(start.text)
    return (above.is_full or is_hanging) and not wording.FULL_STATEMENT.match(line.text)


def _cites(above: Line, line: Line) -> bool:
    """A wrapped line may happen to start with the id of something that it refers to."""
    label = split_label(line.text)
    if line.after_gap or label.bullet or not label.id or wording.is_story(label.text):
        return False
    is_cut = above.is_full and above.text[-1].isalnum() and label.text[:1].islower()
    return is_cut or bool(
        wording.DANGLING.search(above.text[-12:]) and not wording.is_statement(label.text) and above.is_full
    )


def _adds_sentence(run: list[Line], line: Line) -> bool:
    start = split_label(run[0].text)
    if wording.is_story(line.text) or run[-1].text.endswith(":"):
        return False
    if start.is_marked and line.indent > run[0].indent:
        return True
    is_next_requirement = wording.is_story(start.text) and (
        wording.is_binding(line.text) or wording.is_title(line.text)
    )
    return run[-1].is_full and not is_next_requirement


def _opens(above: Line, text: str) -> bool:
    if above.is_full and text[0].islower() and not wording.ends_sentence(above.text):
        return False
    return (
        wording.after_criteria_label(text) is not None
        or wording.is_attribute(text)
        or (text[0].isupper() and wording.is_test_step(text))
    )


def _runs_on(start: str, line: str) -> bool:
    """A line in lower case runs on, unless the author starts every line so."""
    if not line[0].islower() or wording.NAME_AS_SUBJECT.match(line):
        return False
    return not split_label(start).text[:1].islower() or bool(wording.CONNECTIVE.match(line))
