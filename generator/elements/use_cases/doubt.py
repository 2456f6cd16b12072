"""How likely each use case is to be right as it stands, by the tagger's certainty and by the whole model."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import starmap
from operator import mul
from typing import NamedTuple

from req2uml.ml.languages import language_of
from req2uml.ml.records import Goal, Reading
from req2uml.reconcile.meaning import actor_meaning, content_words, use_case_key

# Among fewer requirements, an actor may well have only one.
_MANY = 20
_SEQUEL = re.compile(r"[,.;，。；]")


class Signs(NamedTuple):
    """What speaks against the reading of a goal, each from 0 up."""

    unsure_words: float
    unsure_kind: float
    unsure_actor: float
    unsure_neighbour: float
    long_name: float
    no_object: float
    recipient: float
    distant_object: float


# A logistic regression on the held-out corpus. benchmarks/doubts.py rewrites these two lines.
_INTERCEPT = 2.78
_WEIGHTS = Signs(-2.64, -1.97, -2.65, -0.57, -1.14, -0.85, -1.17, 0.28)
# The corpus labels single sentences, and so cannot tell how much these count. They are estimates.
_FACTORS = {"vague_name": 0.55, "unsaid_words": 0.85, "doubtful_merge": 0.8, "lone_actor": 0.9}


def signs_of(goal: Goal, reading: Reading) -> Signs:
    actor = min([each.confidence for each in reading.actors], default=1)
    certainties = goal.confidence, reading.confidence, actor, min([each.confidence for each in reading.goals])
    verb, thing = goal.verb_span, goal.object_span
    # In a chain of verbs, one may be given the object of the next.
    others = [each.object_span.start for each in reading.goals if each.object_span and each is not goal]
    is_distant = bool(others and verb and thing and any(verb.end <= start < thing.start for start in others))
    # Whether a role after the verb is served or is mere data is the hardest choice.
    is_second = len(goal.actors) > 1 and any(
        each.name in goal.actors for each in reading.actors if each.span and verb and each.span.start > verb.start
    )
    unsure = [math.sqrt(1 - certainty) for certainty in certainties]
    return Signs._make([*unsure, max(0, len(goal.name.split()) - 3) / 4, not thing, is_second, is_distant])


def calibrated(texts: Sequence[str], readings: Sequence[Reading]) -> list[Reading]:
    uses = Counter(name for reading in readings for name in {actor_meaning(each.name) for each in reading.actors})
    lone = {name for name, count in uses.items() if count == 1} if len(readings) >= _MANY else set()
    namesakes = defaultdict(list)
    for text, reading in zip(texts, readings, strict=True):
        for goal in reading.goals:
            namesakes[use_case_key(goal.name)].append((text, goal))
    merged = {key for key, goals in namesakes.items() if goals[1:] and _differ(starmap(_sequel, goals))}

    def weighed(goal: Goal, reading: Reading) -> Goal:
        # One without words in the text comes from a title.
        if not goal.verb_span:
            return goal
        is_in_full = goal.name in goal.fuller_names
        holds = {
            "vague_name": goal.is_vague and not is_in_full,
            "unsaid_words": bool(goal.fuller_names) and not is_in_full,
            "doubtful_merge": use_case_key(goal.name) in merged,
            "lone_actor": not lone.isdisjoint(map(actor_meaning, goal.actors)),
        }
        doubts = tuple(filter(holds.get, _FACTORS))
        odds = _INTERCEPT + sum(map(mul, _WEIGHTS, signs_of(goal, reading)))
        chance = math.prod(map(_FACTORS.__getitem__, doubts)) / (1 + math.exp(-odds))
        return replace(goal, confidence=round(chance, 2), doubts=doubts)

    return [replace(r, goals=tuple(weighed(goal, r) for goal in r.goals)) if r.goals else r for r in readings]


def certainty_of_reading(goal: Goal) -> float:
    """How likely the function is to be there, whatever its name."""
    return goal.confidence / math.prod(map(_FACTORS.__getitem__, goal.doubts))


def _differ(sequels: Iterable[set[str]]) -> bool:
    said = filter(None, sequels)
    first = next(said, None)
    return any(other != first for other in said)


def _sequel(text: str, goal: Goal) -> set[str]:
    """What the requirement goes on to say after the goal's object, and its name does not."""
    end = max((span.end for span in (goal.verb_span, goal.object_span) if span), default=len(text))
    return content_words(_SEQUEL.split(language_of(text).without_benefit(text)[end:])[0]) - content_words(goal.name)
