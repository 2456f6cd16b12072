"""Activities as UML elements, each owned by its use case, and back."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial

from req2uml.elements.activities.graph import activity_of
from req2uml.elements.activities.step_ids import is_step, step_ids
from req2uml.elements.kind import Kind
from req2uml.ml.tallies import grouped
from req2uml.model import Activity, Actor, Analysis, FlowNode, Lane, Model, Transition, UseCase
from req2uml.reconcile.graph import ids
from req2uml.reconcile.graph.nodes import Node, Part, element
from req2uml.reconcile.identity import element_id
from req2uml.requirements import Description

_METACLASSES = {
    "initial_node": "InitialNode",
    "opaque_action": "OpaqueAction",
    "decision_node": "DecisionNode",
    "merge_node": "MergeNode",
    "activity_final_node": "ActivityFinalNode",
}
# No diagram of more could be read, and routing its arrows would take minutes.
_MOST_STEPS = 200
_KINDS = {f"uml:{metaclass}": kind for kind, metaclass in _METACLASSES.items()}


class Activities(Kind):
    reads_new_model = True
    _made: list[Activity]

    def derive(self, model: Model) -> Iterator[Part]:
        self._made = list(model.activities.values() if self.is_part else self._from_descriptions(model))
        for activity in self._made:
            yield activity.use_case_id, _element(activity, model.actors)

    def _from_descriptions(self, model: Model) -> Iterator[Activity]:
        described = [(each, it) for each in model.use_cases.values() if (it := model.description(each)) and _fits(it)]
        former = grouped(dict.fromkeys(filter(is_step, self.last if described else ())), ids.family)
        performers = {
            name: Lane(actor.id, self._name(actor))
            for actor in model.actors.values()
            for name in (*actor.spellings, actor.name)
        }
        for use_case, description in described:
            id_ = element_id("activity", use_case.id)
            saved = self.tree.nodes.get(use_case.id)
            if id_ in self.last or not (saved and saved.all("ownedBehavior")):
                identify = partial(step_ids, id_, former=former[id_], last=self.last)
                yield activity_of(id_, self._name(use_case), use_case.id, description, performers, identify)

    def _name(self, record: Actor | UseCase) -> str:
        """An activity and its partitions follow a renaming in Papyrus."""
        saved = self.tree.nodes.get(record.id)
        return saved.name if saved and not self.last.holds(record.id, "name", saved.name) else record.name

    def read(self, analysis: Analysis, obsolete: Collection[str]) -> Analysis:
        model, nodes = analysis.model, self.tree.nodes
        saved = {
            made.use_case_id: _record(nodes[made.id], made)
            for made in self._made
            if made.id in nodes and made.use_case_id in model.use_cases
        }
        return replace(analysis, model=replace(model, activities=dict(sorted(saved.items()))))


def _fits(description: Description) -> bool:
    steps = len(description.flow) + sum(max(1, len(each.steps)) for each in description.alternatives)
    return bool(description.flow) and steps <= _MOST_STEPS


def _element(activity: Activity, actor_ids: Collection[str]) -> Node:
    lanes = [
        element("ActivityPartition", id_, name=name, represents=actor_id in actor_ids and actor_id)
        for id_, name, actor_id in activity.lanes
    ]
    flows = [
        element(
            "ControlFlow",
            id_,
            source=source_id,
            target=target_id,
            guard=guard and element("LiteralString", f"{id_}g", value=guard),
        )
        for id_, source_id, target_id, guard in activity.flows
    ]
    nodes = [
        element(_METACLASSES.get(kind, "OpaqueAction"), id_, name=name, inPartition=lane_id and [lane_id])
        for id_, kind, name, lane_id in activity.nodes
    ]
    return element("Activity", activity.id, "ownedBehavior", name=activity.name, group=lanes, edge=flows, node=nodes)


def _record(saved: Node, made: Activity) -> Activity:
    """The user's nodes of the kinds that req2uml draws are among them."""
    lanes = {
        each.id: Lane(each.id, each.name, each.attributes.get("represents"))
        for each in saved.all("group")
        if each.type == "uml:ActivityPartition"
    }
    nodes = {
        each.id: FlowNode(
            each.id, kind, each.name, next(filter(lanes.__contains__, each.references("inPartition")), None)
        )
        for each in saved.all("node")
        if (kind := _KINDS.get(each.type))
    }
    flows = [
        Transition(each.id, each.attributes.get("source", ""), each.attributes.get("target", ""), _guard(each))
        for each in saved.all("edge")
        if each.type == "uml:ControlFlow"
    ]
    return replace(
        made,
        name=saved.name,
        lanes=tuple(lanes.values()),
        nodes=tuple(nodes.values()),
        flows=tuple(flow for flow in flows if flow.source_id in nodes and flow.target_id in nodes),
    )


def _guard(edge: Node) -> str:
    texts = (text for value in edge.all("guard") for text in value.texts("body") or value.texts("value"))
    return " ".join(text for text in texts if text != "true")
