"""Where different functions would get one name, give each the words that tell it apart."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from req2uml.ml.languages.actions import BRIEF_NAME, TO_OR_FROM_WHOLE
from req2uml.ml.records import Goal, Reading
from req2uml.reconcile.meaning import content_words, use_case_meaning


def told_apart(readings: Sequence[Reading]) -> list[Reading]:
    namesakes: dict[str, set[tuple[str, ...]]] = defaultdict(set)
    for goal in (goal for reading in readings for goal in reading.goals):
        namesakes[use_case_meaning(goal.name).key].add(goal.fuller_names)
    chosen: dict[tuple[str, tuple[str, ...]], str] = {}
    for key, choices in namesakes.items():
        if key.partition(" ")[0] in TO_OR_FROM_WHOLE and len(choices - {()}) == 1:
            if len(names := min(choices)) == 1 and 1 < len(names[0].split()) <= BRIEF_NAME:
                chosen[key, names] = names[0]
        elif len(choices) > 1:
            chosen |= {(key, names): name for names, name in _shortest_distinct(choices).items()}

    def name_of(goal: Goal) -> str:
        return chosen.get((use_case_meaning(goal.name).key, goal.fuller_names), goal.name)

    return [_renamed(reading, {goal.name: name_of(goal) for goal in reading.goals}) for reading in readings]


def _shortest_distinct(choices: Iterable[tuple[str, ...]]) -> dict[tuple[str, ...], str]:
    """Names that say the same in other words are one function. If all do, none needs more words."""
    by_sense, by_short = defaultdict(list), defaultdict(set)
    for names in sorted(choices):
        sense = frozenset(content_words(names[-1]) if names else ())
        by_sense[sense].append(names)
        by_short[use_case_meaning(names[0]).key if names else ""].add(sense)
    if len(by_sense) < 2:
        return {}
    return {
        names: first[0] if len(by_short[use_case_meaning(first[0]).key]) == 1 else first[-1]
        for alike in by_sense.values()
        if (first := alike[0])
        for names in alike
    }


def _renamed(reading: Reading, names: dict[str, str]) -> Reading:
    if all(old == new for old, new in names.items()):
        return reading
    goals = (replace(goal, name=names[goal.name]) for goal in reading.goals)
    return replace(reading, goals=tuple(goals), links=tuple(link.with_names(names) for link in reading.links))
