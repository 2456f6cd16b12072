"""Requirements with no actor, no goal or several goals. Where the reading is in doubt, the tagger may be at fault."""

import re
from collections.abc import Iterator
from itertools import pairwise

from req2uml.arrange.meaning import use_case_meaning
from req2uml.linting.records import Finding
from req2uml.linting.wording import demand
from req2uml.ml.records import Goal
from req2uml.model import Entry, Model

_LEAST_CONFIDENCE = 0.7

_ROLE = re.compile(r"\bas (?:an?|the) (?!system\b|result\b)\w", re.IGNORECASE)
_STORY = re.compile(r"^\W*as (?:an?|the) \w|\bI(?: want| need|['’]d like| would like)\b", re.IGNORECASE)
_EMPTY_WISH = re.compile(r"\b(?:want|need|like|able|can|shall|must|should)(?: to)?\W*(?:so that|in order to|$)", re.I)
_RULE = re.compile(
    r"n['’]t\b|\b(?:not|no|never|cannot|only|without|prevent|at (?:most|least)|more than|unique|is an?|be|have|has)\b",
    re.IGNORECASE,
)
_COORDINATION = re.compile(r"\b(?:and|or|then|as well as)\b|[,;/&]|\. ", re.IGNORECASE)


class Structure:
    def __init__(self, model: Model) -> None:
        self._model = model
        # These are performed by the actors of the use case that they are part of.
        self._parts = {r.target_id if r.type == "include" else r.source_id for r in model.relations.values()}

    def findings(self, entry: Entry) -> Iterator[Finding]:
        reading, text = entry.reading, demand(entry)
        if not reading.goals and _STORY.search(text) and _EMPTY_WISH.search(text):
            yield Finding("no-goal", entry, "The sentence stops before it says what is wanted. Finish it.")
        elif reading.kind == "functional" and reading.confidence >= _LEAST_CONFIDENCE:
            if not reading.goals and not reading.links and not reading.timing and not _RULE.search(text):
                yield Finding(
                    "no-goal", entry, "Names nothing to do, so it gives no use case. Use a verb and an object."
                )
            yield from self._no_actor(entry, text)
            yield from _several_goals(entry)

    def _no_actor(self, entry: Entry, text: str) -> Iterator[Finding]:
        """A step inside the system needs no actor. One that moves data across the boundary has someone there."""
        if entry.reading.actors or _ROLE.search(text):
            return
        alone = [
            goal
            for id_, goal in zip(entry.use_case_ids, entry.reading.goals, strict=True)
            if not self._model.use_cases[id_].actor_ids and id_ not in self._parts
            if goal.function_type and goal.confidence >= _LEAST_CONFIDENCE
        ]
        if alone:
            yield Finding("no-actor", entry, f"No actor for {_listed(alone)}. Say who does it, or for whom it is done.")


def _several_goals(entry: Entry) -> Iterator[Finding]:
    """One verb with several objects is one wish, and so are goals that include or extend one another."""
    reading = entry.reading
    related = {name for link in reading.links for name in (link.source, link.target)}
    goals = [goal for goal in reading.goals if goal.confidence >= _LEAST_CONFIDENCE and goal.name not in related]
    verbs = {use_case_meaning(goal.name).verb: goal.verb_span for goal in goals}
    spans = sorted({(span.start, span.end) for span in verbs.values() if span})
    if any(_COORDINATION.search(entry.requirement.text[end:start]) for (_, end), (start, _) in pairwise(spans)):
        yield Finding("several-goals", entry, f"Asks for {_listed(goals)}. Write a requirement for each.")


def _listed(goals: list[Goal]) -> str:
    return ", ".join(f"'{goal.name}'" for goal in goals)
