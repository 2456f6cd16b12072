"""Actors as UML elements."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from req2uml.elements.kind import Kind
from req2uml.model import Model, by_name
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

    def derive(self, model: Model) -> Iterator[Part]:
        generals = defaultdict(list)
        for relation in model.relations.values():
            if relation.source_id in model.actors:
                generals[relation.source_id].append(element("Generalization", relation.id, general=relation.target_id))
        for actor in by_name(model.actors.values()):
            yield ids.MODEL, element("Actor", actor.id, name=actor.name, generalization=generals[actor.id])
