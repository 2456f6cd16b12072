"""What the tagger was unsure of in a requirement."""

from typing import NamedTuple

from req2uml.model import Entry

THRESHOLD = 0.6

_KINDS = {"functional": "a function", "quality": "only a quality requirement", "other": "no requirement at all"}


class Doubt(NamedTuple):
    confidence: float
    question: str
    is_about_timing: bool = False


def doubts_about(entry: Entry) -> list[Doubt]:
    """The least certain first. A correction of the requirement settles them."""
    reading = entry.reading
    found = [
        Doubt(reading.confidence, f"Is this {_KINDS[reading.kind]}?"),
        *(Doubt(goal.confidence, f"Is “{goal.name}” the use case?") for goal in reading.goals),
        *(Doubt(actor.confidence, f"Is “{actor.name}” an actor?") for actor in reading.actors if reading.goals),
    ]
    if reading.timing:
        found.append(Doubt(reading.timing.confidence, "Is this a timing requirement?", is_about_timing=True))
    return sorted(doubt for doubt in found if doubt.confidence < THRESHOLD)
