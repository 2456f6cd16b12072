"""Tell which element of the new model each element of the old one has become.

Ids decide where both models have them. Names and contents pair the rest, so that two models compare by meaning even if
they were drawn or generated apart.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from typing import Any

from req2uml.commands.diff.snapshot import Snapshot
from req2uml.model import Model
from req2uml.reconcile.matcher import Pairs, match, same, same_id
from req2uml.reconcile.meaning import fold, use_case_meaning

Key = Callable[[Any], Hashable]
IdPairs = Pairs[str, str]


def _name(record: Any) -> str:
    return fold(record.name)


class Matching:
    def __init__(self, old: Snapshot, new: Snapshot) -> None:
        self._old, self._new = old.model, new.model
        self.requirements = self._requirements(old, new)
        self.actors = match(old.model.actors, new.model.actors, same_id(), same(lambda actor: (_name(actor),)))
        self.use_cases = self._use_cases(old, new)
        self.packages = self._packages(old.root_id, new.root_id)
        self.successors = {**self.packages, **self.actors, **self.use_cases}
        ends = same(
            lambda old: (old.type, self.now(old.source_id), self.now(old.target_id)),
            lambda new: (new.type, new.source_id, new.target_id),
        )
        self.relations = match(old.model.relations, new.model.relations, ends)
        in_place = same(lambda old: (old.kind, old.name, self.now(old.owner_id)), lambda new: new[:3])
        self.extras = match(old.extras, new.extras, same_id(), in_place)

    def now(self, old_id: str) -> str:
        return self.successors.get(old_id, old_id)

    @staticmethod
    def _requirements(old: Snapshot, new: Snapshot) -> IdPairs:
        """The text comes before the id, since an inserted requirement may renumber all that follow it."""
        return match(
            old.traces,
            new.traces,
            same_id(lambda was, now: (was.id, was.requirement.text) == (now.id, now.requirement.text)),
            same(lambda trace: (trace.id, trace.requirement.text)),
            same(lambda trace: trace.requirement.text),
            same_id(),
            same(lambda trace: trace.id, only_if_unique=True),
        )

    def _use_cases(self, old: Snapshot, new: Snapshot) -> IdPairs:
        def place_in(model: Model) -> Key:
            return lambda use_case: (_path(model, use_case.package_id), _name(use_case))

        in_place = same(place_in(self._old), place_in(self._new))
        pairs = match(self._old.use_cases, self._new.use_cases, same_id(), in_place, same(_name))
        old_marks, new_marks = _marks(old, pairs.removed), _marks(new, pairs.added)
        same_source = same(
            lambda use_case: frozenset(map(self.requirements.get, old_marks[use_case.id])),
            lambda use_case: frozenset(new_marks[use_case.id]),
            only_if_unique=True,
            fits=_is_reworded,
        )
        return pairs.refine(same_source)

    def _packages(self, old_root: str, new_root: str) -> IdPairs:
        old, new = self._old.use_cases, self._new.use_cases
        old_sizes, new_sizes = (Counter(use_case.package_id for use_case in side.values()) for side in (old, new))
        flows = Counter((old[was].package_id, new[now].package_id) for was, now in self.use_cases.items())
        pairs = match(
            {id_: package for id_, package in self._old.packages.items() if id_ != old_root},
            {id_: package for id_, package in self._new.packages.items() if id_ != new_root},
            same_id(),
            same(lambda old: _path(self._old, old.id), lambda new: _path(self._new, new.id)),
            same(_name, only_if_unique=True),
            lambda *_: ((a, b) for (a, b), shared in flows.items() if 2 * shared > max(old_sizes[a], new_sizes[b])),
        )
        pairs[old_root] = new_root
        return pairs


def _is_reworded(old: Any, new: Any) -> bool:
    was, now = use_case_meaning(old.name), use_case_meaning(new.name)
    return not was.contradicts(now) and (was.verb == now.verb or not set(was.words).isdisjoint(now.words))


def _marks(snapshot: Snapshot, use_case_ids: Iterable[str]) -> dict[str, list[str]]:
    """The requirements that ask for each of these use cases."""
    marks: dict[str, list[str]] = {id_: [] for id_ in use_case_ids}
    for mark, trace in snapshot.traces.items():
        for id_ in trace.use_case_ids:
            if id_ in marks:
                marks[id_].append(mark)
    return marks


def _path(model: Model, package_id: str) -> tuple[str, ...]:
    return tuple(map(_name, model.package_path(package_id)))
