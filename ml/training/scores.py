"""Precision, recall and F1 of readings against labelled ones."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

from req2uml.ml.extraction.tagging import INTERACTIONS
from req2uml.ml.languages.en.word_forms import PREPOSITION, singular
from req2uml.ml.records import Goal, Reading

_CLASS_LABELS = ("class", "attribute", "value", "tie of", "tie with", "tie isa")
LABELS = (
    "actor",
    "use case",
    "association",
    "relation",
    "include",
    "extend",
    "generalization",
    "function point",
    "EI",
    "EO",
    "EQ",
    "functional",
    "quality",
    "other",
    *INTERACTIONS,
    "temporal",
    "timing pattern",
    "timing bound",
    *_CLASS_LABELS,
)


@dataclass(frozen=True)
class Score:
    label: str
    labelled: int
    found: int
    right: int

    @property
    def precision(self) -> float:
        return self.right / self.found if self.found else 0.0

    @property
    def recall(self) -> float:
        return self.right / self.labelled if self.labelled else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.right / (self.labelled + self.found)


def score(labelled: Sequence[Reading], found: Sequence[Reading]) -> list[Score]:
    """A score for each label that occurs. Pattern and bound count where both readings are temporal."""
    counts: list[Counter[str]] = [Counter(), Counter(), Counter()]
    for pair in zip(labelled, found, strict=True):
        both_timed = all(reading.timing for reading in pair)
        expected, actual = (set(_facts(reading, both_timed)) for reading in pair)
        for count, facts in zip(counts, (expected, actual, expected & actual), strict=True):
            count.update(label for label, _ in facts)
    scores = [Score(label, *(count[label] for count in counts)) for label in LABELS]
    return [score for score in scores if score.labelled or score.found]


def _essence(goal: Goal) -> tuple[str, str]:
    """A use case is right if its verb and the head noun of its object are."""
    return goal.verb.partition(" ")[0], singular(PREPOSITION.split(goal.object.lower())[0].rpartition(" ")[2])


def _facts(reading: Reading, with_timing: bool) -> Iterator[tuple[str, Hashable]]:
    yield reading.kind, None
    if reading.interaction:
        yield reading.interaction, None
    yield from (("actor", actor.name.lower()) for actor in reading.actors)
    essences = {goal.name: _essence(goal) for goal in reading.goals}
    for goal in reading.goals:
        essence = essences[goal.name]
        yield "use case", essence
        yield from (("association", (actor.lower(), essence)) for actor in goal.actors)
        if goal.function_type:
            yield "function point", (essence, goal.function_type)
            yield goal.function_type, essence
    for link in reading.links:
        ends = tuple(essences.get(name, name.lower()) for name in (link.source, link.target))
        yield "relation", (link.type, ends)
        yield link.type, ends
    yield from ((thing.kind, thing.span) for thing in reading.things)
    for tie in reading.ties:
        spans = (tie.source.span, tie.target.span)
        yield f"tie {tie.type}", frozenset(spans) if tie.type == "with" else spans
    if reading.timing:
        yield "temporal", None
    if reading.timing and with_timing:
        yield "timing pattern", reading.timing.pattern
        for bound in reading.timing.bounds:
            yield "timing bound", bound.text if bound.value is None else (bound.value, bound.unit)
