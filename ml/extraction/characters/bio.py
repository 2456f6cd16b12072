"""Text labelled with the five tags of the BiLSTM-CRF paper: a character and its tag on each line."""

import re
from itertools import groupby
from typing import NamedTuple

from req2uml.errors import Req2UmlError
from req2uml.ml.extraction.tagging import Tag, Tagging

NAMES = ("ACTOR", "CASE")
# In the order of the CRF's states.
TAGS = ("O", *(f"{position}-{name}" for name in NAMES for position in "BI"))

_LINE = re.compile(r"\s*(?:(?P<token>\S+)\s+)?(?P<tag>O|[A-Z]-\w+)\s*")
_UNSPACED = re.compile(r"[\u3000-\u9fff\uff00-\uffef]")
_NEAR = 16


class Sentence(NamedTuple):
    text: str
    spans: tuple[Tag, ...]

    def states(self) -> list[int]:
        """The position in TAGS of each character's tag."""
        states = [0] * len(self.text)
        for span in self.spans:
            begin = TAGS.index(f"B-{span.name}")
            states[span.start : span.end] = [begin] + [begin + 1] * (span.end - span.start - 1)
        return states


def is_bio(content: str) -> bool:
    return bool(_LINE.fullmatch(content.lstrip().partition("\n")[0]))


def parse_bio(content: str, name: str) -> list[Sentence]:
    """A blank line ends a sentence, and a tag alone is a space's. Whole words may stand for characters, as in CoNLL."""
    lines = enumerate(content.split("\n"), start=1)
    blocks = [
        [_row(line, f"{name}:{number}") for number, line in block]
        for is_filled, block in groupby(lines, key=lambda numbered: bool(numbered[1].strip()))
        if is_filled
    ]
    has_words = any(len(token) > 1 for block in blocks for token, _ in block)
    return [_sentence(block, has_words) for block in blocks]


def _row(line: str, place: str) -> tuple[str, str]:
    row = _LINE.fullmatch(line)
    if not row or row["tag"] not in TAGS:
        raise Req2UmlError(f"{place}: write a character, a space and one of the tags {', '.join(TAGS)}.")
    return row["token"] or " ", row["tag"]


def _sentence(rows: list[tuple[str, str]], has_words: bool) -> Sentence:
    text, previous = "", ""
    spans: list[Tag] = []
    for token, tag in rows:
        if has_words and text and not _UNSPACED.search(text[-1] + token[0]):
            text += " "
        start, name = len(text), tag[2:]
        text += token
        if tag.startswith("I") and name == previous:
            start = spans.pop().start
        if name:
            spans.append(Tag(name, start, len(text)))
        previous = name
    return Sentence(text, tuple(spans))


def from_markup(text: str, tagging: Tagging) -> Sentence:
    """A use case runs from its verb to the end of an object that follows at once. The five tags can say no more."""
    verbs = [verb.tag for verb in tagging.verbs]
    cases = []
    for verb in tagging.verbs:
        start, end = verb.tag.start, verb.tag.end
        thing = next((tag for tag in verb.arguments if tag.name == "O" and end <= tag.start < end + _NEAR), None)
        is_next = thing and not any(end <= other.start < thing.end for other in verbs)
        if thing and is_next and "，" not in text[end : thing.start]:
            end = thing.end
        cases.append(Tag("CASE", start, end))
    actors = [tag._replace(name="ACTOR") for tag in tagging.actors if not any(map(tag.overlaps, cases))]
    return Sentence(text, (*actors, *cases))
