"""Tell which element of the new model each element of the old one has become.

Ids decide where both models have them. Names and contents pair the rest, so that two models compare by meaning even if
they were drawn or generated apart.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any

from req2uml.commands.diff.snapshot import Snapshot
from req2uml.model import Model
from req2uml.reconcile.meaning import fold, use_case_meaning

Key = Callable[[Any], Hashable]


class Pairs(dict[str, str]):
    """From old id to new id, for one kind of record."""

    def __init__(self, old: Mapping[str, Any], new: Mapping[str, Any]) -> None:
        super().__init__()
        self.removed, self.added = dict(old), dict(new)

    def pair(self, old_id: str, new_id: str) -> None:
        self[old_id] = new_id
        self.removed.pop(old_id, None)
        self.added.pop(new_id, None)

    def by_id(self, fits: Callable[[Any, Any], bool] = lambda old, new: True) -> "Pairs":
        for id_ in [id_ for id_, old in self.removed.items() if id_ in self.added and fits(old, self.added[id_])]:
            self.pair(id_, id_)
        return self

    def by(self, old_key: Key, new_key: Key | None = None, *, only_if_unique: bool = False) -> "Pairs":
        """Pair records whose keys are equal and not empty."""
        if self.removed and self.added:
            candidates = _grouped(self.added, new_key or old_key)
            for key, old_ids in _grouped(self.removed, old_key).items():
                if not only_if_unique or len(old_ids) == len(candidates[key]) == 1:
                    for old_id, new_id in zip(old_ids, candidates[key], strict=False):
                        self.pair(old_id, new_id)
        return self


def _grouped(records: Mapping[str, Any], key_of: Key) -> defaultdict[Hashable, list[str]]:
    groups = defaultdict(list)
    for id_, record in records.items():
        if key := key_of(record):
            groups[key].append(id_)
    return groups


def _name(record: Any) -> str:
    return fold(record.name)


class Matching:
    def __init__(self, old: Snapshot, new: Snapshot) -> None:
        self._old, self._new = old.model, new.model
        self.requirements = self._requirements(old, new)
        self.actors = Pairs(old.model.actors, new.model.actors).by_id().by(lambda actor: (_name(actor),))
        self.use_cases = self._use_cases(old, new)
        self.packages = self._packages(old.root_id, new.root_id)
        self.successors = {**self.packages, **self.actors, **self.use_cases}
        self.relations = Pairs(old.model.relations, new.model.relations).by(
            lambda old: (old.type, self.now(old.source_id), self.now(old.target_id)),
            lambda new: (new.type, new.source_id, new.target_id),
        )
        self.extras = Pairs(old.extras, new.extras).by_id()
        self.extras.by(lambda old: (old.kind, old.name, self.now(old.owner_id)), lambda new: new[:3])

    def now(self, old_id: str) -> str:
        return self.successors.get(old_id, old_id)

    @staticmethod
    def _requirements(old: Snapshot, new: Snapshot) -> Pairs:
        """The text comes before the id, since an inserted requirement may renumber all that follow it."""
        pairs = Pairs(old.traces, new.traces).by_id(lambda was, now: (was.id, was.text) == (now.id, now.text))
        pairs.by(lambda trace: (trace.id, trace.text)).by(lambda trace: trace.text)
        return pairs.by_id().by(lambda trace: trace.id, only_if_unique=True)

    def _use_cases(self, old: Snapshot, new: Snapshot) -> Pairs:
        def place_in(model: Model) -> Key:
            return lambda use_case: (_path(model, use_case.package_id), _name(use_case))

        pairs = Pairs(self._old.use_cases, self._new.use_cases).by_id()
        pairs.by(place_in(self._old), place_in(self._new)).by(_name)
        old_marks, new_marks = _marks(old, pairs.removed), _marks(new, pairs.added)
        same_source = Pairs(pairs.removed, pairs.added).by(
            lambda use_case: frozenset(map(self.requirements.get, old_marks[use_case.id])),
            lambda use_case: frozenset(new_marks[use_case.id]),
            only_if_unique=True,
        )
        for old_id, new_id in same_source.items():
            was, now = use_case_meaning(pairs.removed[old_id].name), use_case_meaning(pairs.added[new_id].name)
            if not was.contradicts(now) and (was.verb == now.verb or set(was.words) & set(now.words)):
                pairs.pair(old_id, new_id)
        return pairs

    def _packages(self, old_root: str, new_root: str) -> Pairs:
        pairs = Pairs(self._old.packages, self._new.packages)
        pairs.pair(old_root, new_root)
        pairs.by_id().by(lambda old: _path(self._old, old.id), lambda new: _path(self._new, new.id))
        pairs.by(_name, only_if_unique=True)
        old, new = self._old.use_cases, self._new.use_cases
        old_sizes, new_sizes = _sizes(old.values()), _sizes(new.values())
        flows = Counter((old[was].package_id, new[now].package_id) for was, now in self.use_cases.items())
        for (was, now), shared in flows.items():
            if was in pairs.removed and now in pairs.added and 2 * shared > max(old_sizes[was], new_sizes[now]):
                pairs.pair(was, now)
        return pairs


def _marks(snapshot: Snapshot, use_case_ids: Iterable[str]) -> dict[str, list[str]]:
    """The requirements that ask for each of these use cases."""
    marks: dict[str, list[str]] = {id_: [] for id_ in use_case_ids}
    for mark, trace in snapshot.traces.items():
        for id_ in trace.use_case_ids:
            if id_ in marks and trace.kind == "function":
                marks[id_].append(mark)
    return marks


def _sizes(use_cases: Iterable[Any]) -> Counter[str]:
    return Counter(use_case.package_id for use_case in use_cases)


def _path(model: Model, package_id: str) -> tuple[str, ...]:
    return tuple(map(_name, model.package_path(package_id)))
