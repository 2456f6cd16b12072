"""Keep what is added to a team's model small: nothing empty, and nothing that regroups their elements."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from req2uml.ml.tallies import grouped
from req2uml.model import Model
from req2uml.reconcile.graph import ids
from req2uml.reconcile.graph.nodes import Node, Part


def without_summaries_of(model: Model, theirs: Collection[str]) -> Model:
    """The team has grouped its own use cases. A summary that is left with one part or none goes."""
    staying = Counter(each.part_of for each in model.use_cases.values() if each.id not in theirs)
    gone = {id_ for id_, each in model.use_cases.items() if each.only_gathers and staying[id_] < 2}
    freed = {id_ for id_, each in model.use_cases.items() if id_ in theirs or each.part_of in gone}
    use_cases = {
        id_: replace(each, part_of=None, inherited_actor_ids=()) if id_ in freed else each
        for id_, each in model.use_cases.items()
        if id_ not in gone
    }
    relations = {
        id_: each
        for id_, each in model.relations.items()
        if gone.isdisjoint((each.source_id, each.target_id))
        if not (each.source_id in freed and ids.is_specialisation(id_))
    }
    return replace(model, use_cases=use_cases, relations=relations)


def without_empty_packages(model: Model, theirs: Collection[str]) -> Model:
    """The team's packages stay where they are, so they need none of ours around them."""
    packages = {id_: replace(each, parent_id=None) if id_ in theirs else each for id_, each in model.packages.items()}
    model = replace(model, packages=packages)
    homes = {record.package_id for part in (model.use_cases, model.entries) for record in part.values()}
    needed = {outer.id for id_ in homes for outer in model.package_path(id_)}
    return replace(model, packages={id_: each for id_, each in packages.items() if id_ in needed})


def without_empty_containers(parts: Sequence[Part], model: Model, theirs: Collection[str]) -> Iterator[Part]:
    """An element of the team's only passes its traces on, wherever it stands among the `parts`."""
    contents, homes = grouped(parts, lambda part: part[0]), dict[str, str]()

    def holds_only_theirs(node: Node) -> bool:
        held = (*node.children, *(each for _, each in contents[node.id]))
        return "container" in node.metaclass.notes and all(each.id in theirs for each in held)

    for owner_id, node in parts:
        if node.id == ids.subject(owner_id) and (owner_id in theirs or holds_only_theirs(node)):
            yield from ((owner_id, _without_subject(child)) for child in node.children)
        elif node.id not in model.packages and node.id not in theirs and holds_only_theirs(node):
            homes[node.id] = owner_id
            yield from ((owner_id, child) for child in node.children)
        else:
            yield homes.get(owner_id, owner_id), node


def _without_subject(use_case: Node) -> Node:
    use_case.tag = "packagedElement"
    use_case.attributes.pop("subject", None)
    return use_case
