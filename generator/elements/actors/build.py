"""Actors as UML elements."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from req2uml.elements.kind import Kind
from req2uml.model import Model, Relation, by_name
from req2uml.reconcile.bundles import Bundle, bundle
from req2uml.reconcile.graph import ids
from req2uml.reconcile.graph.nodes import Part, element
from req2uml.reconcile.reuse import Named


class Actors(Kind):
    def named(self, model: Model) -> Iterator[Named]:
        return (Named(actor.id, "uml:Actor", (actor.name, *actor.spellings)) for actor in model.actors.values())

    def with_stand_ins(self, model: Model, chosen: Mapping[str, str]) -> Model:
        actors = {new: replace(model.actors[old], id=new) for old, new in chosen.items() if old in model.actors}
        actors |= {id_: actor for id_, actor in model.actors.items() if id_ not in chosen}
        return replace(model, actors=dict(sorted(actors.items())))

    def derive(self, model: Model) -> list[Bundle]:
        actors = [(actor.id, actor.name) for actor in by_name(model.actors.values())]
        return [bundle(_actors, actors, [each for each in model.relations.values() if each.source_id in model.actors])]


def _actors(actors: list[tuple[str, str]], relations: list[Relation]) -> Iterator[Part]:
    generals = defaultdict(list)
    for relation in relations:
        generals[relation.source_id].append(element("Generalization", relation.id, general=relation.target_id))
    for id_, name in actors:
        yield ids.MODEL, element("Actor", id_, name=name, generalization=generals[id_])
