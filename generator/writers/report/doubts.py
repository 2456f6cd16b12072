"""What may be wrong in a requirement."""

from typing import NamedTuple

from req2uml.ml.records import DOUBTFUL, Goal
from req2uml.model import Entry

_KINDS = {"functional": "a function", "quality": "only a quality requirement", "other": "no requirement at all"}
_FURTHER_QUESTIONS = {
    "vague_name": "Does that name say which function it is?",
    "unsaid_words": "Does the name need the words that follow its object?",
    "doubtful_merge": "Do its other requirements mean the same function?",
    "lone_actor": "Is its actor one, though no other requirement names it?",
}


class Doubt(NamedTuple):
    confidence: float
    question: str
    is_about_timing: bool = False


def _question(goal: Goal) -> str:
    return " ".join([f"Is “{goal.name}” the use case?", *(_FURTHER_QUESTIONS[doubt] for doubt in goal.doubts)])


def doubts_about(entry: Entry) -> list[Doubt]:
    """The least certain first. A correction of the requirement settles them."""
    reading = entry.reading
    found = [Doubt(goal.confidence, _question(goal)) for goal in reading.goals if goal.confidence < DOUBTFUL]
    if reading.confidence < DOUBTFUL:
        found.append(Doubt(reading.confidence, f"Is this {_KINDS[reading.kind]}?"))
    for actor in reading.actors if reading.goals else ():
        if actor.confidence < DOUBTFUL:
            found.append(Doubt(actor.confidence, f"Is “{actor.name}” an actor?"))
    if reading.timing and reading.timing.confidence < DOUBTFUL:
        found.append(Doubt(reading.timing.confidence, "Is this a timing requirement?", is_about_timing=True))
    return sorted(found)
