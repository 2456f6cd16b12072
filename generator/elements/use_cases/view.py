"""The use-case model as the merged graph has it, with what only the requirements know: spans, wordings, doubts."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from req2uml.ml.records import Goal, Link
from req2uml.model import Analysis, Entry, Model, Package
from req2uml.reconcile.graph import ids
from req2uml.reconcile.graph.nodes import xml_safe
from req2uml.reconcile.graph.tree import Tree
from req2uml.requirements import Skipped

DELETED = "deleted in Papyrus"


def is_constraint(entry: Entry) -> bool:
    return not entry.use_case_ids and entry.reading.kind != "other"


def view(analysis: Analysis, saved: Model, tree: Tree, weights: Mapping[str, int]) -> Analysis:
    """`saved` is what the graph holds. A weight that differs from the one in `weights` is the user's."""
    generated = analysis.model
    shown = _View(generated, saved, tree, weights)
    entries = {key: edited for key, entry in generated.entries.items() if (edited := shown.entry(entry))}
    needed = {record.package_id for part in (shown.use_cases, entries) for record in part.values()}
    model = replace(
        generated,
        name=_name(generated.name, saved.name),
        actors=shown.actors,
        packages=shown.packages(needed),
        use_cases=shown.use_cases,
        relations=saved.relations,
        entries=entries,
    )
    staying = [index for index, entry in enumerate(analysis.entries) if entry.key in entries]
    lost = [entry for entry in analysis.entries if entry.key not in entries]
    skipped = (Skipped(DELETED, entry.requirement.source, entry.requirement.text, entry.id) for entry in lost)
    return replace(
        analysis,
        model=model,
        entries=tuple(entries[analysis.entries[index].key] for index in staying),
        vectors=analysis.vectors[staying] if lost else analysis.vectors,
        skipped=(*analysis.skipped, *skipped),
    )


def _name(generated: str, saved: str) -> str:
    return generated if saved == generated or saved == xml_safe(generated) else saved


class _View:
    def __init__(self, generated: Model, saved: Model, tree: Tree, weights: Mapping[str, int]) -> None:
        self._generated, self._saved, self._tree = generated, saved, tree
        self.actors = {
            id_: replace(made, name=_name(made.name, actor.name)) if (made := generated.actors.get(id_)) else actor
            for id_, actor in saved.actors.items()
        }
        self.use_cases = dict(saved.use_cases)
        for id_, use_case in saved.use_cases.items():
            if old := generated.use_cases.get(id_):
                # Without the stereotype, nothing overrules the types that were found.
                typed = use_case if ids.stereotype(id_) in tree.nodes else old
                self.use_cases[id_] = replace(
                    old,
                    name=_name(old.name, use_case.name),
                    package_id=use_case.package_id,
                    actor_ids=old.actor_ids if set(old.actor_ids) == set(use_case.actor_ids) else use_case.actor_ids,
                    is_summary=use_case.is_summary or old.only_gathers,
                    part_of=use_case.part_of,
                    inherited_actor_ids=use_case.inherited_actor_ids,
                    function_type=typed.function_type,
                    interaction=typed.interaction,
                    weight=None if typed.weight == weights.get(id_) else typed.weight,
                )
        self._new_actor_names = {
            actor.name: self.actors[id_].name if id_ in self.actors else None
            for id_, actor in generated.actors.items()
            if self.actors.get(id_) != actor
        }

    def packages(self, needed: Collection[str]) -> dict[str, Package]:
        """Of the user's own packages, only those that hold some part of the use-case model."""
        saved = {self._tree.root_id: Package(self._tree.root_id, self._saved.name)} | self._saved.packages
        model = replace(self._saved, packages=saved)
        wanted = {*needed, *(id_ for id_ in self._generated.packages if id_ in saved)}
        return {
            package.id: replace(
                package, name=_name(self._generated.packages.get(package.id, package).name, package.name)
            )
            for package in sorted({outer for id_ in wanted for outer in model.package_path(id_)}, key=lambda p: p.id)
        }

    def entry(self, entry: Entry) -> Entry | None:
        """None if all that stood for the requirement was deleted."""
        old, new = self._generated.use_cases, self.use_cases
        package_id = entry.package_id
        if is_constraint(entry):
            if (id_ := ids.constraint(entry.key)) not in self._tree.nodes:
                return None
            while id_ not in self._saved.packages and self._tree.owners[id_].id:
                id_ = self._tree.owners[id_].id
            constrained = tuple(each for each in entry.constrained_ids if each in new)
            return replace(self._renamed_actors(entry), package_id=id_, constrained_ids=constrained)
        if not entry.use_case_ids:
            return entry if package_id in self._saved.packages else None
        is_unedited = not self._new_actor_names and all(old[id_] == new.get(id_) for id_ in entry.use_case_ids)
        if is_unedited and package_id in self._saved.packages:
            return entry
        pairs = [pair for pair in zip(entry.use_case_ids, entry.reading.goals, strict=True) if pair[0] in new]
        if not pairs:
            return None
        if package_id not in self._saved.packages or any(
            old[id_].package_id != new[id_].package_id for id_, _ in pairs
        ):
            package_id = new[pairs[0][0]].package_id
        goals = {goal.name: self._goal(goal, id_) for id_, goal in pairs}
        overruled = [new[id_].interaction for id_, _ in pairs if new[id_].interaction != old[id_].interaction]
        reading = replace(
            self._renamed_actors(entry).reading,
            goals=tuple(self._goal(goal, id_) for id_, goal in pairs),
            links=tuple(self._links(entry, goals)),
            interaction=overruled[0] if overruled else entry.reading.interaction,
        )
        return replace(entry, reading=reading, package_id=package_id, use_case_ids=tuple(id_ for id_, _ in pairs))

    def _renamed_actors(self, entry: Entry) -> Entry:
        names = self._new_actor_names
        mentions = [(mention, names.get(mention.name, mention.name)) for mention in entry.reading.actors]
        actors = tuple(replace(mention, name=name) for mention, name in mentions if name is not None)
        return replace(entry, reading=replace(entry.reading, actors=actors))

    def _goal(self, goal: Goal, id_: str) -> Goal:
        old, new = self._generated.use_cases[id_], self.use_cases[id_]
        asking = [each for each in old.actor_ids if self._generated.actors[each].name in goal.actors]
        actor_ids = [each for each in new.actor_ids if each in asking or each not in old.actor_ids]
        return replace(
            goal,
            name=goal.name if new.name == old.name else new.name,
            actors=tuple(self.actors[each].name for each in actor_ids),
            function_type=goal.function_type if new.function_type == old.function_type else new.function_type,
        )

    def _links(self, entry: Entry, goals: dict[str, Goal]) -> list[Link]:
        links = []
        for link in entry.reading.links:
            if link.type == "generalization":
                source, target = (self._new_actor_names.get(name, name) for name in (link.source, link.target))
            else:
                source, target = (goals[name].name if name in goals else None for name in (link.source, link.target))
            if source and target:
                links.append(replace(link, source=source, target=target))
        return links
