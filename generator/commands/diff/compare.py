"""List the changes between two versions of a model."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import get_args

from req2uml.commands.diff.matching import IdPairs, Matching
from req2uml.commands.diff.records import Action, Change, Difference
from req2uml.commands.diff.snapshot import Snapshot
from req2uml.commands.diff.sources import Found, Version, find_both
from req2uml.elements.sizing import size
from req2uml.elements.use_cases.documentation import CRITERIA, read_documentation
from req2uml.model import Entry, UseCase, natural_order
from req2uml.options import Options
from req2uml.project.saved import rare_garbage_collection
from req2uml.writers.tables import package_names

_VERBS = {"include": "includes", "extend": "extends", "generalization": "specialises"}
_ACTIONS = get_args(Action)


def diff(old: Version = "HEAD", new: Version | None = None, options: Options | None = None) -> Difference:
    """Compare two `.uml` files, folders or git revisions. `old` may also be a range such as "main...topic".

    The model of a revision, and the one meant if `new` is left out, is that in the folder `options.output`.
    """
    return compare(*find_both(old, new, (options or Options()).folder), options)


def compare(old: Found, new: Found, options: Options | None = None) -> Difference:
    with rare_garbage_collection():
        before, after = old.snapshot(), new.snapshot()
        matching = Matching(before, after)
        changes = tuple(_Comparison(before, after, matching).changes())
        sizes = size(before.model, options), size(after.model, options)
    notices = tuple(f"{side.name} has no model, and counts as empty." for side in (old, new) if side.content is None)
    totals = sizes[0].total, sizes[1].total
    return Difference(changes, sizes[1].rules, *totals, before.model, after.model, matching.successors, notices)


class _Side:
    """Describes the elements of one version, each as if it had been added."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self.model = snapshot, snapshot.model
        self._packages = package_names(self.model) | {snapshot.root_id: ""}

    def place(self, package_id: str | None) -> str | None:
        return self._packages.get(package_id or "") or None

    def name(self, id_: str) -> str:
        record = self.model.use_cases.get(id_) or self.model.actors.get(id_) or self.snapshot.extras.get(id_)
        return record.name if record else self._packages.get(id_, "")

    def names(self, ids: Iterable[str]) -> str | None:
        return ", ".join(sorted(map(self.name, ids), key=str.casefold)) or None

    def package(self, id_: str) -> Change:
        package = self.model.packages[id_]
        return Change("added", "package", id_, package.name, self.place(package.parent_id))

    def actor(self, id_: str) -> Change:
        return Change("added", "actor", id_, self.name(id_))

    def use_case(self, id_: str) -> Change:
        use_case = self.model.use_cases[id_]
        requirements = ", ".join(sorted(use_case.requirement_keys, key=natural_order))
        about = "; ".join(filter(None, [self.names(use_case.actor_ids), use_case.function_type, requirements]))
        return Change("added", "use case", id_, use_case.name, self.place(use_case.package_id), new=about or None)

    def relation(self, id_: str) -> Change:
        relation = self.model.relations[id_]
        name = f"{self.name(relation.source_id)} {_VERBS[relation.type]} {self.name(relation.target_id)}"
        source = self.model.use_cases.get(relation.source_id)
        return Change(
            "added", "relation", id_, name, self.place(source.package_id if source else None), new=relation.condition
        )

    def requirement(self, mark: str) -> Change:
        trace = self.snapshot.traces[mark]
        place = self.place(trace.package_id)
        return Change("added", "requirement", trace.id, trace.id, place, new=trace.requirement.text)

    def extra(self, id_: str) -> Change:
        extra = self.snapshot.extras[id_]
        if extra.owner_id in self._packages or not (owner := self.name(extra.owner_id)):
            return Change("added", extra.kind, id_, extra.name, self.place(extra.owner_id))
        return Change("added", extra.kind, id_, f"{extra.name} (of {owner})".lstrip())


_Edit = tuple[Action, str | None, str | None]


class _Comparison:
    def __init__(self, old: Snapshot, new: Snapshot, matching: Matching) -> None:
        self._old, self._new, self._matching = _Side(old), _Side(new), matching
        self._staying = set(matching.use_cases.values())

    def changes(self) -> Iterator[Change]:
        old, new, matching = self._old.snapshot, self._new.snapshot, self._matching
        if old.root_id and new.root_id and old.model.name != new.model.name:
            yield Change("renamed", "model", new.root_id, new.model.name, None, old.model.name, new.model.name)
        yield from self._of(matching.packages, _Side.package, self._package)
        yield from self._of(matching.actors, _Side.actor, self._actor)
        yield from self._of(matching.use_cases, _Side.use_case, self._use_case)
        yield from self._of(matching.relations, _Side.relation, self._relation)
        yield from self._of(matching.requirements, _Side.requirement, self._requirement)
        yield from self._of(matching.extras, _Side.extra, self._extra)

    def _of(
        self, pairs: IdPairs, describe: Callable[[_Side, str], Change], edits: Callable[[str, str], Iterator[_Edit]]
    ) -> list[Change]:
        found = [describe(self._new, id_) for id_ in pairs.added]
        gone = (describe(self._old, id_) for id_ in pairs.removed)
        found += [replace(change, action="removed", old=change.new, new=None) for change in gone]
        found += [
            replace(describe(self._new, new_id), action=action, old=was, new=now)
            for old_id, new_id in pairs.items()
            for action, was, now in edits(old_id, new_id)
        ]
        return sorted(found, key=_order)

    def _moved(self, old_id: str | None, new_id: str | None) -> Iterator[_Edit]:
        if self._matching.now(old_id or self._old.snapshot.root_id) != (new_id or self._new.snapshot.root_id):
            yield "moved", self._old.place(old_id), self._new.place(new_id)

    def _package(self, old_id: str, new_id: str) -> Iterator[_Edit]:
        if old_id != self._old.snapshot.root_id:
            old, new = self._old.model.packages[old_id], self._new.model.packages[new_id]
            yield from _unequal("renamed", old.name, new.name)
            yield from self._moved(old.parent_id, new.parent_id)

    def _actor(self, old_id: str, new_id: str) -> Iterator[_Edit]:
        return _unequal("renamed", self._old.name(old_id), self._new.name(new_id))

    def _use_case(self, old_id: str, new_id: str) -> Iterator[_Edit]:
        old, new = self._old.model.use_cases[old_id], self._new.model.use_cases[new_id]
        yield from _unequal("renamed", old.name, new.name)
        yield from self._moved(old.package_id, new.package_id)
        if set(map(self._matching.now, old.actor_ids)) != set(new.actor_ids):
            yield "relinked", self._old.names(old.actor_ids), self._new.names(new.actor_ids)
        yield from _unequal("retyped", _types(old), _types(new))
        yield from _unequal("changed", *("obsolete" if each.is_obsolete else "current" for each in (old, new)))

    def _relation(self, old_id: str, new_id: str) -> Iterator[_Edit]:
        old, new = self._old.model.relations[old_id], self._new.model.relations[new_id]
        yield from _unequal("changed", old.condition, new.condition)
        # Papyrus's own extension points are compared as elements, and ours are named after the extending use case.
        if old.extension_point != new.extension_point and self._old.name(old.source_id) != old.extension_point:
            yield "changed", f"at {old.extension_point}", f"at {new.extension_point}"

    def _requirement(self, old_mark: str, new_mark: str) -> Iterator[_Edit]:
        old, new = self._old.snapshot.traces[old_mark], self._new.snapshot.traces[new_mark]
        yield from _unequal("renumbered", old.id, new.id)
        yield from _unequal("reworded", old.requirement.text, new.requirement.text)
        comments = self._old.snapshot.comments.get(old_mark, ""), self._new.snapshot.comments.get(new_mark, "")
        if comments[0] != comments[1]:
            had, has = (read_documentation(comment).lists for comment in comments)
            for heading in had | has:
                yield from _unequal("changed", *_differing(heading, had.get(heading, []), has.get(heading, [])))
        yield from _unequal("retyped", _kind(old), _kind(new))
        if not old.use_case_ids and not new.use_case_ids:
            yield from self._moved(old.package_id, new.package_id)
        was, now = (each.use_case_ids or each.constrained_ids for each in (old, new))
        # A use case that came or went is a change of its own.
        if self._staying & (set(map(self._matching.now, was)) ^ set(now)):
            yield "relinked", self._old.names(was), self._new.names(now)

    def _extra(self, old_id: str, new_id: str) -> Iterator[_Edit]:
        old, new = self._old.snapshot.extras[old_id], self._new.snapshot.extras[new_id]
        yield from _unequal("reworded" if new.kind == "comment" else "renamed", old.name, new.name)
        extras, now = self._matching.extras, self._matching.now
        if extras.get(old.owner_id, now(old.owner_id)) != new.owner_id:
            yield "moved", self._old.name(old.owner_id) or None, self._new.name(new.owner_id) or None
        is_reworded = new.kind == "comment" and old.name != new.name
        if not is_reworded and tuple(extras.get(word, now(word)) for word in old.content) != new.content:
            gone, come = (", ".join(sorted({*a.parts} - {*b.parts})) or None for a, b in ((old, new), (new, old)))
            yield "changed", gone, come


def _unequal(action: Action, *values: str | None) -> Iterator[_Edit]:
    old, new = values
    if old != new:
        yield action, old, new


def _differing(heading: str, old: list[str], new: list[str]) -> Iterator[str | None]:
    """Of a flow only the steps that changed, and not those that merely got another number."""
    if heading == CRITERIA:
        heading = "criteria"
    elif unnumbered := {_unnumbered(item) for item in old} ^ {_unnumbered(item) for item in new}:
        old, new = ([item for item in items if _unnumbered(item) in unnumbered] for items in (old, new))
    return (f"{heading.lower()}: {'; '.join(items)}" if items else None for items in (old, new))


def _unnumbered(item: str) -> str:
    return re.sub(r"^\w+\. ", "", item)


def _kind(trace: Entry) -> str:
    return "function" if trace.use_case_ids else "quality" if trace.reading.kind == "quality" else "rule"


def _types(use_case: UseCase) -> str | None:
    points = f"{use_case.weight} points" if use_case.weight else None
    return ", ".join(filter(None, [use_case.function_type, points, use_case.interaction])) or None


def _order(change: Change) -> tuple[object, ...]:
    return (
        change.kind,
        _ACTIONS.index(change.action),
        natural_order(change.name.casefold()),
        change.id,
        change.new or change.old or "",
    )
