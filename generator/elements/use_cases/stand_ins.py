"""Give use cases, their packages and all that refers to them the ids of the user's own elements."""

from collections.abc import Mapping
from dataclasses import replace

from req2uml.model import Model, Package, UseCase


def with_stand_ins(model: Model, chosen: Mapping[str, str]) -> Model:
    def mapped(old_ids: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(chosen.get(id_, id_) for id_ in old_ids)

    def joined(old_ids: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(sorted(set(mapped(old_ids))))

    use_cases: dict[str, UseCase] = {}
    for id_, use_case in sorted(model.use_cases.items(), key=lambda item: item[0] in chosen):
        new_id = chosen.get(id_, id_)
        first = use_cases.get(new_id, use_case)
        use_cases[new_id] = replace(
            first,
            id=new_id,
            package_id=chosen.get(first.package_id, first.package_id),
            actor_ids=joined(first.actor_ids + use_case.actor_ids),
            part_of=None if (whole := chosen.get(first.part_of or "", first.part_of)) == new_id else whole,
            inherited_actor_ids=joined(first.inherited_actor_ids),
            requirement_keys=joined(first.requirement_keys + use_case.requirement_keys),
        )
    relations = {
        id_: replace(relation, source_id=source, target_id=target)
        for id_, relation in model.relations.items()
        for source, target in [mapped((relation.source_id, relation.target_id))]
        if source != target
    }
    entries = {
        key: replace(
            entry,
            package_id=chosen.get(entry.package_id, entry.package_id),
            use_case_ids=mapped(entry.use_case_ids),
            constrained_ids=joined(entry.constrained_ids),
        )
        for key, entry in model.entries.items()
    }
    packages = {
        new_id: Package(new_id, package.name, package.parent_id and chosen.get(package.parent_id, package.parent_id))
        for id_, package in sorted(model.packages.items(), key=lambda item: item[0] not in chosen)
        for new_id in [chosen.get(id_, id_)]
    }
    packages, use_cases = dict(sorted(packages.items())), dict(sorted(use_cases.items()))
    return replace(model, packages=packages, use_cases=use_cases, relations=relations, entries=entries)
