"""Let the actors, use cases and packages that the user made stand in for generated ones of the same name."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from req2uml.model import Actor, Model, Package, UseCase
from req2uml.reconcile.baseline import Baseline
from req2uml.reconcile.graph import ids
from req2uml.reconcile.graph.tree import Tree

SECTION = "reused"


def _key(name: str) -> str:
    return "".join(name.casefold().replace("_", " ").replace("-", " ").split())


def stand_ins(model: Model, tree: Tree, baseline: Baseline, earlier: Mapping[str, object]) -> dict[str, str]:
    """The id of the stand-in for each generated id. Once chosen it stays, even if the user renames or deletes it."""
    chosen: dict[str, str] = {}
    packages = sorted(model.packages.values(), key=lambda package: len(model.package_path(package.id)))
    kinds: dict[str, Iterable[Actor | UseCase | Package]] = {
        "uml:Actor": model.actors.values(),
        "uml:UseCase": model.use_cases.values(),
        "uml:Package": packages,
    }
    for type_, records in kinds.items():
        absent = [record for record in records if record.id not in tree.nodes]
        if not absent:
            continue
        # An element that the user has renamed is as good as one that the user made.
        by_name = {
            (tree.owners[id_].id if type_ == "uml:Package" else "", _key(node.name)): id_
            for id_, node in sorted((id_, node) for id_, node in tree.nodes.items() if node.type == type_)
            if not baseline.holds(id_, "name", node.name)
        }
        for record in absent:
            last = earlier.get(record.id)
            names = (record.name, *getattr(record, "spellings", ()))
            # Only a package in the same place is the same one.
            owner = (record.parent_id or ids.MODEL) if isinstance(record, Package) else ""
            keys = ((chosen.get(owner, owner), _key(name)) for name in names)
            found = next((by_name[key] for key in keys if key in by_name), last)
            if isinstance(found, str) and isinstance(last, str | None):
                chosen[record.id] = last if last and last in tree.nodes else found
    return chosen


def with_stand_ins(model: Model, chosen: Mapping[str, str]) -> Model:
    if not chosen:
        return model

    def mapped(old_ids: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(chosen.get(id_, id_) for id_ in old_ids)

    def joined(old_ids: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(sorted(set(mapped(old_ids))))

    actors = {new: replace(model.actors[old], id=new) for old, new in chosen.items() if old in model.actors}
    actors |= {id_: actor for id_, actor in model.actors.items() if id_ not in chosen}
    use_cases: dict[str, UseCase] = {}
    for id_, use_case in sorted(model.use_cases.items(), key=lambda item: item[0] in chosen):
        new_id = chosen.get(id_, id_)
        first = use_cases.get(new_id, use_case)
        use_cases[new_id] = replace(
            first,
            id=new_id,
            package_id=chosen.get(first.package_id, first.package_id),
            actor_ids=joined(first.actor_ids + use_case.actor_ids),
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
    actors, packages, use_cases = (
        dict(sorted(actors.items())),
        dict(sorted(packages.items())),
        dict(sorted(use_cases.items())),
    )
    return Model(model.name, actors, packages, use_cases, relations, entries)
