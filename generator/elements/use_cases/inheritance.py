"""Keep the actors of a summary's parts right in a `.uml` file, where the parts inherit them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from req2uml.model import Model, Relation, UseCase
from req2uml.reconcile.graph import ids


def with_parts(use_cases: Mapping[str, UseCase], relations: Iterable[Relation]) -> dict[str, UseCase]:
    """`use_cases` are as a file has them. The user, too, may draw a generalization to a summary."""
    links = [each for each in relations if each.type == "generalization" and each.source_id in use_cases]
    summaries = {id_ for id_, each in use_cases.items() if each.is_summary}
    summaries |= {link.target_id for link in links if ids.is_specialisation(link.id)}
    found = dict(use_cases) | {id_: replace(use_cases[id_], is_summary=True) for id_ in summaries}
    for link in (link for link in links if link.target_id in summaries):
        part = found[link.source_id]
        inherited = {*use_cases[link.target_id].actor_ids} - {*part.actor_ids}
        found[part.id] = replace(
            part,
            part_of=part.part_of or link.target_id,
            actor_ids=tuple(sorted(inherited.union(part.actor_ids))),
            inherited_actor_ids=tuple(sorted(inherited.union(part.inherited_actor_ids))),
        )
    return found


def with_deletions(model: Model, is_deleted: Callable[[str], bool]) -> Model:
    """A part that the user has taken from its summary gets its own lines back, and no deleted line is inherited."""
    use_cases, parts = dict(model.use_cases), defaultdict(list)
    for relation in filter(model.is_part_link, model.relations.values()):
        part = use_cases[relation.source_id]
        if is_deleted(relation.id) or is_deleted(relation.target_id):
            use_cases[part.id] = replace(part, inherited_actor_ids=())
        elif not is_deleted(part.id):
            parts[relation.target_id].append(part)
    for id_, members in parts.items():
        summary = use_cases[id_]
        asked = {name for key in summary.requirement_keys for name in model.entries[key].reading.actor_names}
        staying = tuple(
            actor
            for actor in summary.actor_ids
            if model.actors[actor].name in asked
            or not any(is_deleted(ids.association(part.id, actor)) for part in members)
        )
        if staying != summary.actor_ids:
            use_cases[id_] = replace(summary, actor_ids=staying)
            for part in members:
                inherited = tuple(actor for actor in part.inherited_actor_ids if actor in staying)
                use_cases[part.id] = replace(part, inherited_actor_ids=inherited)
    return replace(model, use_cases=use_cases)
