"""The FrameNet frames that words evoke. Among a word's frames, a linear model of its neighbours chooses."""

import json
import math
import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

from req2uml.ml.languages.en.word_forms import base_verb, singular
from req2uml.ml.records import Span

WORD = re.compile(r"[^\W\d_]+|\d+")
TIME_FRAMES = frozenset(
    "Activity_finish Activity_ongoing Activity_start Calendric_unit Conditional_occurrence Duration_description "
    "Duration_relation Event_instance Frequency Location_in_time Measure_duration Process_continue Process_end "
    "Process_start Relative_time Simultaneity Taking_time Temporal_collocation Temporal_subregion Time_vector "
    "Timespan".split()
)

_LONGEST_PHRASE = 3
_INFLECTED = re.compile(r"(?:s|ed|ing|en|[^aeiou]t|ade|aid|eld)$")


class Sense(NamedTuple):
    """One of FrameNet's lexical units, and how often its fully annotated documents use it."""

    frame: str
    part_of_speech: str
    uses: int


class Evoked(NamedTuple):
    frame: str
    span: Span


class Index:
    """Sorted lines of a key, a tab and JSON: a word's senses, or the weights of a `Frame` or a `.part of speech`."""

    def __init__(self, content: str) -> None:
        self._lines = content.split("\n")[:-1]
        self._entry = cache(self._parse)
        self.senses = lru_cache(maxsize=65536)(self._senses)

    def _parse(self, key: str) -> Any:
        found, _, value = self._lines[bisect(self._lines, key) % len(self._lines)].partition("\t")
        return json.loads(value) if found == key else {}

    def _senses(self, phrase: str) -> list[Sense]:
        """Those of the phrase as it stands, and as a plural noun or an inflected verb."""
        first, space, rest = phrase.partition(" ")
        forms = [(phrase, None), (singular(phrase), "n")]
        if _INFLECTED.search(first):
            forms.append((base_verb(first) + space + rest, "v"))
        found = (Sense(*row) for form, only in forms for row in self._entry(form) if only in (None, row[1]))
        return list(dict.fromkeys(found))

    def context(self, words: Sequence[str], first: int, end: int) -> list[str]:
        """The neighbours of `words[first:end]`, and the usual frames of those that follow, which generalise."""
        before, after = words[max(0, first - 2) : first], words[end : end + 3]
        shapes = ["0" if word.isdigit() else word for word in ("", *before, *after, "")]
        usual = [max(senses, key=lambda sense: sense.uses).frame for senses in map(self.senses, after) if senses]
        return [
            f"={words[first][-2:]}",
            f"<{shapes[len(before)]}",
            f">{shapes[len(before) + 1]}",
            *dict.fromkeys(f"~{near}" for near in (*shapes, *usual) if near),
        ]

    def choose(self, senses: Sequence[Sense], context: Sequence[str]) -> Sense:
        def score(sense: Sense) -> float:
            tables = [self._entry(key) for key in weight_keys(sense)]
            return prior(sense.uses) + sum(table.get(feature, 0) for table in tables for feature in context)

        return max(senses, key=score)

    def evoked(
        self, text: str, within: Span | None = None, preferred: frozenset[str] = frozenset()
    ) -> Iterator[Evoked]:
        """The longest phrase wins: "as long as" is not "long"."""
        matches = list(WORD.finditer(text))
        words, end = [match[0].lower() for match in matches], 0
        for first, match in enumerate(matches):
            if first < end or (within and not within.start <= match.start() < within.end):
                continue
            for stop in range(min(first + _LONGEST_PHRASE, len(words)), first, -1):
                if senses := self.senses(" ".join(words[first:stop])):
                    senses, end = [sense for sense in senses if sense.frame in preferred] or senses, stop
                    best = self.choose(senses, self.context(words, first, end)) if senses[1:] else senses[0]
                    yield Evoked(best.frame, Span(match.start(), matches[end - 1].end()))
                    break


def prior(uses: int) -> float:
    return math.log(uses + 0.5)


def weight_keys(sense: Sense) -> tuple[str, str]:
    return sense.frame, f".{sense.part_of_speech}"


@cache
def shipped() -> Index:
    return Index((files("req2uml.ml.languages.en") / "lexicon" / "frames.tsv").read_text(encoding="utf-8"))


def cue_frames(text: str, cues: Sequence[Span]) -> tuple[str, ...]:
    """The cues are known to speak of time, so a sense of theirs that does not is no evidence."""
    frames = (found.frame for cue in cues for found in shipped().evoked(text, cue, TIME_FRAMES))
    return tuple(dict.fromkeys(frame for frame in frames if frame in TIME_FRAMES))
