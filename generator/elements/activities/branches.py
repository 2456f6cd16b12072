"""Where an alternative flow leaves the steps and where it leads, as far as its text and its numbers say."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from req2uml.ml.languages import language_of
from req2uml.reconcile.meaning import role_words
from req2uml.requirements import Alternative, Step

# "3a" and "3a2b" are alternatives to steps "3" and "3a2".
_ALTERNATIVE_TO = re.compile(r"(\d+(?:[a-z]\d+)*)[a-z]")
_FIRST_STEP_OF = re.compile(r"(\d+(?:[a-z]\d+)*)[a-z]1")
_IN_PLACE_OF = re.compile(r"(\d+)a?")
_NUMBERED = re.compile(r"(\d+[a-z])[.):]? (.+)", re.DOTALL)
_COMMA = re.compile(r"(?:, |，)(?![^(]*\))")


class Fork(NamedTuple):
    number: str
    is_before: bool


@dataclass(frozen=True, slots=True)
class Branch:
    """`rejoins` is the number of the step that follows. `rest` stood after that jump, and so cannot be reached."""

    fork: Fork | None
    guard: str
    steps: tuple[Step, ...]
    rejoins: str | None = None
    ends: bool = False
    rest: tuple[Step, ...] = ()


def plain_number(number: str) -> str:
    """ "3.a.1." is "3a1", but "3.1" is not "31"."""
    return re.sub(r"(?<=\d)[. ](?=[a-z])|(?<=[a-z])[. ](?=\d)", "", number.lower().strip("(). :"))


def branch_of(alternative: Alternative, actors: Sequence[str]) -> Branch:
    if not alternative.number and (numbered := _NUMBERED.fullmatch(alternative.condition)):
        alternative = replace(alternative, number=numbered[1], condition=numbered[2])
    fork, guard, steps = _fork(alternative), alternative.condition, alternative.steps
    if not steps:
        guard, steps = _one_line(guard, actors)
    guard = guard.rstrip(":.：。 ") or alternative.number
    for place, step in enumerate(steps):
        rejoins, ends = _direction(step.text)
        if rejoins or ends:
            is_action = not language_of(step.text).flows.ONLY_DIRECTS.fullmatch(step.text)
            return Branch(fork, guard, steps[: place + is_action], rejoins, ends, steps[place + 1 :])
    return Branch(fork, guard, steps, *(() if steps else _direction(guard, is_condition=True)))


def _one_line(text: str, actors: Sequence[str]) -> tuple[str, tuple[Step, ...]]:
    """ "The card is declined: the system says so", or the same with "If" and a single comma."""
    language = language_of(text)
    parts = re.split(r": |：", text, maxsplit=1)
    if len(parts) == 1 and language.flows.HEDGED.match(text):
        parts = _COMMA.split(text)
    if len(parts) != 2 or not (outcome := parts[1].strip()):
        return text, ()
    opening = tuple(language.roles.opening(outcome))
    names = ((actor, role_words(actor)) for actor in actors)
    performer = next((actor for actor, words in names if opening[: len(words)] == words), None)
    is_anyone = len(actors) == 1 and not set(opening[:1]).isdisjoint(language.roles.ANYONE)
    return parts[0], (Step(outcome, actors[0] if is_anyone else performer),)


def _direction(text: str, *, is_condition: bool = False) -> tuple[str | None, bool]:
    """A jump or an end that only may happen gives no line."""
    words = language_of(text).flows
    found = words.JUMP.search(text) or words.END.search(text) or words.ONLY_DIRECTS.fullmatch(text)
    if not found or (not is_condition and words.HEDGED.search(_sentence_at(text, found.start()))):
        return None, False
    number = found.groupdict().get("number")
    return number and number.lower(), not number


def _sentence_at(text: str, place: int) -> str:
    return re.split(r"[.;] |[。；]", text[:place])[-1] + text[place:]


def _fork(alternative: Alternative) -> Fork | None:
    """A condition arises in its step. Steps that count on from a step's own number take its place."""
    first = alternative.steps[0] if alternative.steps else Step("")
    if numbered := _ALTERNATIVE_TO.fullmatch(plain_number(alternative.number)):
        # Without a condition, the number is that of the first step.
        return Fork(numbered[1], is_before=not alternative.condition)
    for text in (alternative.condition, first.text):
        if said := language_of(text).flows.STARTS_AT.search(text):
            return Fork(said["number"].lower(), bool(said["before"]))
    number = plain_number(first.number)
    if numbered := _FIRST_STEP_OF.fullmatch(number):
        return Fork(numbered[1], is_before=False)
    # Any list may start at 1.
    if number != "1" and (numbered := _IN_PLACE_OF.fullmatch(number)):
        return Fork(numbered[1], is_before=True)
    return None
