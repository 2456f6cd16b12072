"""Cut text into the pieces that the encoder takes. Training and tagging share this."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from req2uml.ml.languages import language_of

if TYPE_CHECKING:
    from tokenizers import Tokenizer

# The corpus has few longer lines, so longer text is read sentence by sentence.
WINDOW = 110
# Beyond this, one sentence is read in parts; the encoder itself ends at 512.
LONGEST_SENTENCE = 160
SHAPES = 12

_SENTENCE_END = re.compile(r"[.!?]\s|[。！？]")
_CLAUSE_END = re.compile(r"[,;:•，；：]")
# Acronyms among Chinese characters, which have no case, are not shouted.
_SHOUTED = re.compile(r"\A[^\u4e00-\u9fff ]* [^\u4e00-\u9fff]*\Z")


@dataclass(frozen=True, slots=True)
class Window:
    """Tokens between the encoder's start and end marks, which have empty offsets."""

    ids: list[int]
    shapes: list[int]
    offsets: list[tuple[int, int]]
    continues_word: list[bool]


def windows(tokenizer: "Tokenizer", text: str) -> Iterator[Window]:
    """Cover the text; most requirements are one window."""
    text = unshouted(text)
    encoding = tokenizer.encode(language_of(text).without_benefit(text))
    ids, offsets, words = encoding.ids, encoding.offsets, encoding.word_ids
    first, stop = 1, len(ids) - 1
    while True:
        end = stop if stop - first <= WINDOW else _cut(text, offsets, first, stop)
        inner = range(first, end)
        continues = [words[i] == words[i - 1] for i in inner]
        shapes = [_shape(text, *offsets[i], continued) for i, continued in zip(inner, continues, strict=True)]
        yield Window(
            [ids[0], *ids[first:end], ids[-1]],
            [0, *shapes, 0],
            [(0, 0), *offsets[first:end], (0, 0)],
            [False, *continues, False],
        )
        if end == stop:
            return
        first = end


def unshouted(text: str) -> str:
    """A sentence typed in capitals is no row of acronyms. Offsets stay as they are."""
    lowered = text.capitalize()
    return lowered if text.isupper() and _SHOUTED.search(text) and len(lowered) == len(text) else text


def _cut(text: str, offsets: list[tuple[int, int]], first: int, stop: int) -> int:
    limit = min(stop, first + LONGEST_SENTENCE)
    sentences = [i + 1 for i in range(first, limit) if _SENTENCE_END.match(text, offsets[i][0])]
    if sentences:
        return max([end for end in sentences if end <= first + WINDOW], default=sentences[0])
    if limit == stop:
        return stop
    # A semicolon ends more than a comma does.
    clauses = [
        (text[offsets[i][0]] in ";；", i + 1) for i in range(first, limit) if _CLAUSE_END.match(text, offsets[i][0])
    ]
    return max(clauses, default=(False, limit))[1]


def _shape(text: str, start: int, end: int, continues_word: bool) -> int:
    """Letter case and spacing, which the uncased vocabulary loses."""
    piece = text[start:end]
    case = 0 if piece.islower() else 1 if piece.istitle() else 2 if piece.isupper() else 3
    spacing = 2 if continues_word else 1 if start and not text[start - 1].isspace() else 0
    return 4 * spacing + case
