"""An activity in PlantUML's syntax, which is one of nested blocks. An arrow that leaves its block is a connector."""

import re
from collections.abc import Iterator
from typing import Any

from req2uml.diagrams.activities.lanes import undrawn_note
from req2uml.diagrams.activities.order import Order
from req2uml.diagrams.highlight import Highlight
from req2uml.diagrams.plantuml_text import escape
from req2uml.diagrams.records import Diagram
from req2uml.model import Activity, Model, Transition

_KEYWORDS = {"initial_node": "start", "activity_final_node": "stop"}


def template_values(model: Model, diagram: Diagram, highlight: Highlight | None, stereotypes: bool) -> dict[str, Any]:
    activity = model.activities[diagram.use_case_id or ""]
    lanes = {lane.id: _literal(lane.name) for lane in activity.lanes}
    # PlantUML tells lanes apart by their names.
    lanes = {
        id_: name + "<U+200B>" * [*lanes.values()][:place].count(name)
        for place, (id_, name) in enumerate(lanes.items())
    }
    return {"lanes": lanes.values(), "lines": _Blocks(activity, lanes).lines(), "note": undrawn_note(activity)}


def _literal(text: str) -> str:
    """Here brackets and semicolons end a text too."""
    return re.sub(r"[();]", lambda sign: f"<U+{ord(sign[0]):04X}>", escape(text)).strip() or "<U+200B>"


class _Blocks:
    def __init__(self, activity: Activity, lanes: dict[str, str]) -> None:
        self._order, self._lanes = Order(activity), lanes
        self._nodes = {node.id: node for node in activity.nodes}
        meeting = [id_ for id_ in self._order.nodes if len(self._order.incoming[id_]) > 1]
        self._letters = {id_: chr(ord("A") + place % 26) for place, id_ in enumerate(meeting)}
        self._left = dict.fromkeys(self._order.nodes)
        self._lane: str | None = next(iter(reversed(lanes)), None)

    def lines(self) -> Iterator[str]:
        while self._left:
            waiting: list[str | Transition] = [Transition("", "", next(iter(self._left)))]
            while waiting:
                item = waiting.pop()
                if isinstance(item, str):
                    yield item
                else:
                    waiting += list(self._follow(item))[::-1]

    def _follow(self, flow: Transition) -> Iterator[str | Transition]:
        """A node is written when it is next in the order."""
        id_ = flow.target_id
        if id_ != next(iter(self._left), None):
            yield from (f"({self._letters.setdefault(id_, '?')})", "detach")
            return
        del self._left[id_]
        node, outgoing = self._nodes[id_], self._order.outgoing[id_]
        if node.lane_id and node.lane_id != self._lane:
            self._lane = node.lane_id
            yield f"|{self._lanes[node.lane_id]}|"
        if id_ in self._letters:
            yield f"({self._letters[id_]})"
        if node.kind == "opaque_action":
            yield f":{_literal(node.name)};"
        elif node.kind in _KEYWORDS:
            yield _KEYWORDS[node.kind]
        for branch in outgoing[1:]:
            yield from (f"if () then ({_guard(branch)})", branch, f"else ({_guard(outgoing[0])})", "endif")
        if len(outgoing) == 1 and outgoing[0].guard:
            yield f"-> {_guard(outgoing[0])};"
        if outgoing:
            yield outgoing[0]
        elif node.kind != "activity_final_node":
            yield "detach"


def _guard(flow: Transition) -> str:
    return _literal(f"[{flow.guard}]" if flow.guard else "")
