"""Keep in mind what a deleted requirement had, so that it gets its ids and its package back if it returns."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence

from msgspec.structs import replace

from req2uml.arrange.memory import KnownPackage, KnownTerm, Memory, Retired
from req2uml.identity import element_id
from req2uml.ml.records import Reading
from req2uml.requirements import Requirement


def retire(before: Memory, now: Memory) -> dict[str, Retired]:
    retired = {key: row for key, row in before.retired.items() if key not in now.requirement}
    gone = {key: row for key, row in before.requirement.items() if key not in now.requirement}
    if not gone:
        return retired
    actors, use_cases = _by_wording(before.actor), _by_wording(before.use_case)
    for key, row in gone.items():
        own = {id_: before.use_case[id_] for goal in row.goals for id_ in use_cases[goal]}
        homes = {id_: before.home[id_] for id_ in own if id_ in before.home}
        retired[key] = Retired(
            replace(row, text=element_id(row.text)),
            {id_: before.actor[id_] for name in row.actors for id_ in actors[name]},
            own,
            homes,
            _with_ancestors([row.package, *homes.values()], before.package),
        )
    return retired


def revive(before: Memory, requirements: Sequence[Requirement], readings: Sequence[Reading]) -> None:
    """Add to `before` the retired requirements that are back: with the same text, or the same id and use cases."""
    if not before.retired:
        return
    texts = {requirement.text for requirement in requirements}
    known_texts = {row.text for row in before.requirement.values()}
    reworded_ids = {row.id for row in before.requirement.values() if row.id and row.text not in texts}
    waiting: dict[Hashable, list[str]] = defaultdict(list)
    for key, retired in sorted(before.retired.items()):
        row = retired.requirement
        for clue in (row.text, *([(row.id, row.goals)] if row.id and row.goals else [])):
            waiting[clue].append(key)
    for requirement, reading in zip(requirements, readings, strict=True):
        if requirement.text in known_texts or requirement.id in reworded_ids:
            continue
        goals = tuple(goal.name for goal in reading.goals)
        for key in waiting.get(element_id(requirement.text)) or waiting.get((requirement.id, goals)) or ():
            _recall(before, key, requirement.text)


def _recall(before: Memory, key: str, text: str) -> None:
    retired = before.retired[key]
    before.requirement.setdefault(key, replace(retired.requirement, text=text))
    for known, rows in ((before.actor, retired.actor), (before.use_case, retired.use_case)):
        for id_, row in rows.items():
            # It was not shown, so it takes no id away from a term that was.
            known.setdefault(id_, replace(row, merged=True))
    for id_, home in retired.home.items():
        before.home.setdefault(id_, home)
    for id_, package in retired.package.items():
        before.package.setdefault(id_, package)


def _by_wording(terms: Mapping[str, KnownTerm]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for id_, term in terms.items():
        for wording in (term.name, *term.also):
            found[wording].append(id_)
    return found


def _with_ancestors(ids: Iterable[str | None], packages: Mapping[str, KnownPackage]) -> dict[str, KnownPackage]:
    found: dict[str, KnownPackage] = {}
    for id_ in ids:
        while id_ and id_ in packages and id_ not in found:
            found[id_] = packages[id_]
            id_ = packages[id_].parent
    return found
