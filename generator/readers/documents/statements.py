"""The requirements in a block that states some."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from req2uml.readers import wording
from req2uml.readers.blocks import Block
from req2uml.readers.documents.doubts import is_background
from req2uml.readers.labels import has_usual_prefix, split_closing_id
from req2uml.requirements import Requirement, Skipped

_PRONOUN = wording.InAnyLanguage("documents.PRONOUN")


def statements(block: Block, place: Requirement, *, after_prose: bool) -> Iterator[Requirement | Skipped]:
    """A block with an id or a bullet is one requirement, and prose is one a sentence. `place` has what they share."""
    text = wording.without_text_label(block.text)
    place = replace(place, certainty=block.certainty)
    shift = len(block.text) - len(text)
    if block.kind == "aside" or wording.is_attribute(text):
        yield Skipped(block.reason or "attribute, such as a priority", block.source, text)
        return
    text, remarks = wording.split_remarks(text)
    if remarks:
        yield Skipped("note or rationale", block.source, remarks)
    if not any(map(str.isalpha, text)):
        yield Skipped("no text", block.source, text, block.id or None)
    elif block.id or block.kind == "item":
        yield replace(
            place, text=text, source=block.source, id=block.id or None, continues=wording.speaks_as_role(text)
        )
    else:
        for number, (offset, part) in enumerate(_sentences(text)):
            line = bisect_right(block.line_starts, offset + shift, key=lambda start: start[0])
            source = block.line_starts[line - 1][1] if line else block.source
            follows = bool(number or (after_prose and _PRONOUN.match(part))) and not wording.is_story(part)
            if is_background(part, block):
                yield Skipped("background", source, part)
            else:
                yield replace(place, text=part, source=source, continues=follows or wording.speaks_as_role(part))


def _sentences(text: str) -> list[tuple[int, str]]:
    """The sentences that follow a story belong to it."""
    starts: list[int] = []
    in_story = False
    for offset, sentence in wording.sentences(text):
        opens_story = wording.is_story(sentence) and not (in_story and wording.speaks_as_role(sentence))
        if opens_story or not in_story:
            starts.append(offset)
        in_story = in_story or opens_story
    return [(start, text[start:stop].strip()) for start, stop in zip(starts, [*starts[1:], None], strict=True)]


def take_closing_ids(blocks: Sequence[Block]) -> None:
    """An id at the end of a line is the line's own, unless it is repeated, as a reference is, or a lone code."""
    lines = [block for block in blocks if block.kind in ("paragraph", "item") and not block.id]
    closed = [(block, *split) for block in lines if (split := split_closing_id(block.text))[1]]
    uses = Counter([*(identifier for _, _, identifier in closed), *(block.id for block in blocks)])
    series = Counter(identifier.rstrip("0123456789.") for _, _, identifier in closed)
    for block, text, identifier in closed:
        is_serial = "-" in identifier and 2 * series[identifier.rstrip("0123456789.")] > max(len(lines) / 2, 2)
        if uses[identifier] == 1 and (is_serial or has_usual_prefix(identifier)):
            block.text, block.id = text, identifier


def cite_clauses(blocks: Sequence[Block]) -> None:
    """Clause "a." of requirement 4.2 is 4.2(a)."""
    owner = ""
    for block in blocks:
        if block.kind == "item" and block.number.isalpha() and not block.id:
            block.id = f"{owner}({block.number})" if owner else ""
        elif block.kind != "aside":
            owner = block.id if not block.id.endswith(")") else ""
