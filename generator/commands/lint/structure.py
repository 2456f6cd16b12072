"""Requirements with no actor, no goal or several goals. Where the reading is in doubt, the tagger may be at fault."""

from collections import defaultdict
from collections.abc import Iterator

from req2uml.commands.lint.findings import Finding
from req2uml.commands.lint.vagueness import demand
from req2uml.ml.languages import is_story, language_of
from req2uml.ml.languages.actions import ONE_DECISION
from req2uml.ml.records import Goal
from req2uml.model import Entry, Model
from req2uml.reconcile.meaning import use_case_meaning

_LEAST_CONFIDENCE = 0.7


class Structure:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._steps = model.step_ids()

    def findings(self, entry: Entry) -> Iterator[Finding]:
        reading, text = entry.reading, demand(entry)
        style = language_of(entry.requirement.text).style
        if not reading.goals and is_story(text) and style.EMPTY_WISH.search(text):
            yield Finding("no-goal", entry, "The sentence stops before it says what is wanted. Finish it.")
        elif reading.kind == "functional" and reading.confidence >= _LEAST_CONFIDENCE:
            if not reading.goals and not reading.links and style.has_no_verb(text):
                yield Finding("no-goal", entry, "Names nothing to do. Say it with a verb and an object.")
            yield from self._no_actor(entry, text)
            yield from _several_goals(entry)

    def _no_actor(self, entry: Entry, text: str) -> Iterator[Finding]:
        """A step inside the system needs no actor. One that moves data across the boundary has someone there."""
        if entry.reading.actors or entry.reading.interaction == "transaction" or language_of(text).has_role(text):
            return
        alone = [
            goal
            for id_, goal in zip(entry.use_case_ids, entry.reading.goals, strict=True)
            if not self._model.use_cases[id_].actor_ids and id_ not in self._steps
            if goal.function_type and goal.confidence >= _LEAST_CONFIDENCE
        ]
        if alone:
            yield Finding("no-actor", entry, f"No actor for {_listed(alone)}. Say who does it, or for whom it is done.")


def _several_goals(entry: Entry) -> Iterator[Finding]:
    """Only the verbs of the main clause count. Goals that include or extend one another are one wish."""
    reading, text = entry.reading, entry.requirement.text
    related = {name for link in reading.links for name in (link.source, link.target)}
    by_verb = defaultdict(list)
    for goal in reading.goals:
        if goal.verb_span and goal.confidence >= _LEAST_CONFIDENCE and goal.name not in related:
            by_verb[goal.verb_span.start].append(goal)
    if len(by_verb) < 2:
        return
    style = language_of(text).style
    first, *others = sorted(by_verb)
    goals = list(by_verb[first])
    for start in others:
        if style.COORDINATION.search(text[max(start - 60, 0) : start]) and _is_apart(goals[0], by_verb[start][0], text):
            goals += by_verb[start]
    if len(goals) > len(by_verb[first]) and not style.SUBORDINATE.search(text[:first]):
        yield Finding("several-goals", entry, f"Asks for {_listed(goals)}. Write a requirement for each.")


def _is_apart(first: Goal, second: Goal, text: str) -> bool:
    """Two verbs on one object are often synonyms ("see and browse") or steps ("sign a form and send it")."""
    one, other = use_case_meaning(first.name), use_case_meaning(second.name)
    if one.contradicts(other):
        return {one.verb, other.verb} not in ONE_DECISION
    if second.verb_span and language_of(text).style.REFERS_BACK.match(text, second.verb_span.start):
        return False
    return one.verb != other.verb and bool(first.object and second.object) and first.object != second.object


def _listed(goals: list[Goal]) -> str:
    return ", ".join(f"'{goal.name}'" for goal in goals)
