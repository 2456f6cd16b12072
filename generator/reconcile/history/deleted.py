"""Keep in mind what a deleted requirement had, so that it gets its ids and its package back if it returns.

It is sealed with the requirement itself, so the state tells nothing of it until then.
"""

from collections.abc import Iterable, Mapping, Sequence

import msgspec
from msgspec.structs import replace

from req2uml.errors import Req2UmlError
from req2uml.ml.records import Reading
from req2uml.ml.tallies import collected
from req2uml.reconcile.history.seals import lock_name, seal, unseal
from req2uml.reconcile.identity import element_id
from req2uml.reconcile.memory import KnownPackage, KnownTerm, Memory, Retired, Sealed
from req2uml.reconcile.state import RESTORE, STATE_FILE
from req2uml.requirements import Requirement


def _sealed(retired: Retired) -> Sealed:
    row = retired.requirement
    secrets = [row.text, *([element_id(row.id, *row.goals)] if row.id and row.goals else [])]
    return seal(msgspec.json.encode(retired, order="sorted"), secrets)


def retire(before: Memory, now: Memory) -> dict[str, Sealed]:
    sealed = {key: row for key, row in before.sealed.items() if key not in now.requirement}
    gone = {key: row for key, row in before.requirement.items() if key not in now.requirement}
    if not gone:
        return sealed
    actors, use_cases = _by_wording(before.actor), _by_wording(before.use_case)
    for key, row in gone.items():
        own = {id_: before.use_case[id_] for goal in row.goals for id_ in use_cases[goal]}
        homes = {id_: before.home[id_] for id_ in own if id_ in before.home}
        retired = Retired(
            replace(row, text=element_id(row.text) if row.sketch is None else row.text, sketch=None),
            {id_: before.actor[id_] for name in row.actors for id_ in actors[name]},
            own,
            homes,
            _with_ancestors([row.package, *homes.values()], before.package),
        )
        sealed[key] = _sealed(retired)
    return sealed


def revive(before: Memory, requirements: Sequence[Requirement], readings: Sequence[Reading]) -> None:
    """Add to `before` the retired requirements that are back: with the same text, or the same id and use cases."""
    before.sealed |= {key: _sealed(row) for key, row in before.retired.items()}
    if not before.sealed:
        return
    texts = {requirement.text for requirement in requirements}
    known_texts = {row.text for row in before.requirement.values()}
    reworded_ids = {row.id for row in before.requirement.values() if row.id and row.text not in texts}
    waiting = collected((lock, key) for key, row in sorted(before.sealed.items()) for lock in row.locks)
    for requirement, reading in zip(requirements, readings, strict=True):
        if requirement.text in known_texts:
            continue
        secrets = [element_id(requirement.text)]
        if requirement.id and requirement.id not in reworded_ids:
            secrets.append(element_id(requirement.id, *(goal.name for goal in reading.goals)))
        if secret := next((secret for secret in secrets if lock_name(secret) in waiting), None):
            for key in waiting[lock_name(secret)]:
                _recall(before, key, secret, requirement.text)


def _recall(before: Memory, key: str, secret: str, text: str) -> None:
    try:
        retired = msgspec.json.decode(unseal(before.sealed[key], secret), type=Retired)
    except ValueError as error:
        raise Req2UmlError(f"{STATE_FILE}: is damaged: the line of {key} was changed. {RESTORE}") from error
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
    return collected((wording, id_) for id_, term in terms.items() for wording in (term.name, *term.also))


def _with_ancestors(ids: Iterable[str | None], packages: Mapping[str, KnownPackage]) -> dict[str, KnownPackage]:
    found: dict[str, KnownPackage] = {}
    for id_ in ids:
        while id_ and id_ in packages and id_ not in found:
            found[id_] = packages[id_]
            id_ = packages[id_].parent
    return found
