"""What a sentence of a document leaves to the text around it. A table's rows and stories stand alone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from req2uml.ml.languages import is_human, is_story, language_of
from req2uml.ml.records import Mention, Reading
from req2uml.requirements import Requirement

Read = tuple[Requirement, Reading]

_SURE = 0.8


def with_performers(document: Sequence[Read]) -> Iterator[Read]:
    """What names no actor is done by or for the paragraph's, as long as it has had only one."""
    seen: dict[str, None] = {}
    for requirement, reading in document:
        seen = seen if requirement.continues else {}
        goals = []
        for goal in reading.goals:
            is_open = not goal.actors and len(seen) == 1 and _is_prose(requirement)
            goals.append(replace(goal, actors=tuple(seen)) if is_open else goal)
            seen |= dict.fromkeys(goal.actors)
        if tuple(goals) != reading.goals:
            named = [mention.name for mention in reading.actors]
            implied = {name: Mention(name) for goal in goals for name in goal.actors if name not in named}
            reading = replace(reading, actors=(*implied.values(), *reading.actors), goals=tuple(goals))
        yield requirement, reading


def without_purpose(document: Sequence[Read]) -> list[Read]:
    """ "We will build a marina app to let skippers find berths" opens a text, and only sums up what follows."""
    (requirement, reading), *rest = document
    is_purpose = _is_prose(requirement) and language_of(requirement.text).roles.BUILT.search(requirement.text)
    if is_purpose and 0 < 2 * len(reading.goals) < sum(len(each.goals) for _, each in rest):
        reading = replace(reading, kind="other", goals=(), links=(), interaction=None)
    return [(requirement, reading), *rest]


def introduced_roles(document: Sequence[Read]) -> set[str]:
    """The roles that the text surely speaks of as actors, whether or not it gives them a use case."""
    return {
        mention.name
        for requirement, reading in document
        if requirement.certainty == 1 and _is_prose(requirement)
        for mention in reading.actors
        if mention.confidence >= _SURE and is_human(mention.name)
    } - {name for _, reading in document for goal in reading.goals for name in goal.actors}


def _is_prose(requirement: Requirement) -> bool:
    return requirement.in_document and not requirement.description and not is_story(requirement.text)
