"""Where different functions would get one name, give each the words that tell it apart."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from req2uml.ml.languages.actions import BRIEF_NAME, TO_OR_FROM_WHOLE
from req2uml.ml.records import Reading
from req2uml.reconcile.meaning import content_words, use_case_key


def told_apart(readings: Sequence[Reading]) -> list[Reading]:
    namesakes: dict[str, set[tuple[str, ...]]] = defaultdict(set)
    for goal in (goal for reading in readings for goal in reading.goals):
        namesakes[use_case_key(goal.name)].add(goal.fuller_names)
    chosen: dict[tuple[str, tuple[str, ...]], str] = {}
    for key, choices in namesakes.items():
        if key.partition(" ")[0] in TO_OR_FROM_WHOLE and len(choices - {()}) == 1:
            if len(names := min(choices)) == 1 and 1 < len(names[0].split()) <= BRIEF_NAME:
                chosen[key, names] = names[0]
        elif len(choices) > 1:
            chosen |= {(key, names): name for names, name in _shortest_distinct(choices).items()}

    return [_renamed(reading, chosen) for reading in readings]


def _shortest_distinct(choices: Iterable[tuple[str, ...]]) -> dict[tuple[str, ...], str]:
    """Names that say the same in other words are one function. If all do, none needs more words."""
    by_sense, by_short = defaultdict(list), defaultdict(set)
    for names in sorted(choices):
        sense = frozenset(content_words(names[-1]) if names else ())
        by_sense[sense].append(names)
        by_short[use_case_key(names[0]) if names else ""].add(sense)
    if len(by_sense) < 2:
        return {}
    return {
        names: first[0] if len(by_short[use_case_key(first[0])]) == 1 else first[-1]
        for alike in by_sense.values()
        if (first := alike[0])
        for names in alike
    }


def _renamed(reading: Reading, chosen: dict[tuple[str, tuple[str, ...]], str]) -> Reading:
    names = {goal.name: chosen.get((use_case_key(goal.name), goal.fuller_names), goal.name) for goal in reading.goals}
    if list(names) == list(names.values()):
        return reading
    goals = (replace(goal, name=names[goal.name]) for goal in reading.goals)
    return replace(reading, goals=tuple(goals), links=tuple(link.with_names(names) for link in reading.links))
