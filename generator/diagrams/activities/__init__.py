"""Activity diagrams: one for each use case that has a flow."""

from collections.abc import Iterator

from req2uml.diagrams.activities.arrows import Arrows
from req2uml.diagrams.activities.lanes import place
from req2uml.diagrams.activities.order import Order
from req2uml.diagrams.activities.plantuml import template_values
from req2uml.diagrams.kind import DiagramKind, diagram_id
from req2uml.diagrams.records import Diagram, Edge, Placements
from req2uml.model import Activity, Model, by_name
from req2uml.reconcile.identity import element_id
from req2uml.scratch import memo


def _lay_out(model: Model, placements: Placements) -> Iterator[Diagram]:
    for activity in by_name(model.activities.values()):
        yield _draw(activity, model.use_cases[activity.use_case_id].package_id, placements)


def _draw(activity: Activity, package_id: str, placements: Placements) -> Diagram:
    id_, order = diagram_id(element_id("diagram", activity.id)), Order(activity)
    shapes = place(activity, order, placements.get(id_, {}))
    edges = memo.remembered(
        "arrows", (activity, shapes), tuple[Edge, ...], lambda: Arrows(shapes, order).edges(activity.flows)
    )
    return Diagram(id_, activity.name, package_id, shapes, edges, "activity", activity.id, activity.use_case_id)


ACTIVITIES = DiagramKind(
    "activity",
    _lay_out,
    {
        "activity": "frame",
        "activity_partition": "frame",
        "opaque_action": "rounded",
        "initial_node": "dot",
        "activity_final_node": "bullseye",
        "decision_node": "diamond",
        "merge_node": "diamond",
    },
    {"control_flow": "arrow"},
    template_values,
    makes_room=True,
)
