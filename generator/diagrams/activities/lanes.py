"""Place an activity's nodes: a row for each, a lane for each performer, and in it a second column for branches.

Shapes that are there keep their places, and move only down or right, together, to make room for a new one.
"""

from collections.abc import Mapping

from msgspec.structs import replace

from req2uml.diagrams import text
from req2uml.diagrams.activities.order import Order
from req2uml.diagrams.geometry import enclose
from req2uml.diagrams.records import Bounds, Shape
from req2uml.diagrams.sheet import MARGIN
from req2uml.model import ELSE, Activity, FlowNode

WIDTH = 210
GUTTER = 36
"""Beside each column, for the arrows that pass it."""
ROW_GAP = 22
GUARD_GAP = 16
"""Between a guard and the node below it, for the arrow that runs under the guard."""

_SIZES = {"initial_node": 20, "activity_final_node": 22, "decision_node": 26, "merge_node": 26}
_LINE = text.Line("", "name").height
_ACTION_PADDING = 19
_LANE_PADDING = 16
_MOST_UNDRAWN = 120


def guard_lines(guard: str) -> tuple[text.Line, ...]:
    return text.wrap(f"[{guard}]", WIDTH - 6, "small") if guard else ()


def undrawn_note(activity: Activity) -> str:
    listed = ", ".join(activity.undrawn)
    listed = listed if len(listed) <= _MOST_UNDRAWN else f"{listed[:_MOST_UNDRAWN]}..."
    return f"Only in the text, which gives no branch to draw: {listed}" if listed else ""


def place(activity: Activity, order: Order, placed: Mapping[str, Bounds]) -> tuple[Shape, ...]:
    sheet = _Sheet(activity, order, placed)
    sheet.place_lanes()
    sheet.place_nodes()
    sheet.fit_frames()
    boxes, id_ = sheet.boxes, activity.id
    return (
        Shape(id_, "activity", boxes[id_], None, activity.name, undrawn_note(activity)),
        *(Shape(lane.id, "activity_partition", boxes[lane.id], id_, lane.name) for lane in activity.lanes),
        *(Shape(node.id, node.kind, boxes[node.id], node.lane_id or id_, node.name) for node in activity.nodes),
    )


def _size(node: FlowNode) -> tuple[int, int]:
    if side := _SIZES.get(node.kind):
        return side, side
    return WIDTH, max(1, len(text.wrap(node.name, WIDTH - 20))) * _LINE + _ACTION_PADDING


class _Sheet:
    def __init__(self, activity: Activity, order: Order, placed: Mapping[str, Bounds]) -> None:
        self._activity, self._order = activity, order
        self._nodes = {node.id: node for node in activity.nodes}
        known = {activity.id, *self._nodes, *(lane.id for lane in activity.lanes)}
        self.boxes = {id_: box for id_, box in placed.items() if id_ in known}
        for node in activity.nodes:
            box, lane = placed.get(node.id), placed.get(node.lane_id or activity.id)
            # Its performer has changed.
            if box and not (lane and lane.x <= box.centre[0] <= lane.right):
                del self.boxes[node.id]
        self._new = known - self.boxes.keys()
        # The main flow passes its branches in the lane of their decision.
        main = (node for node in activity.nodes if node.id not in order.aside)
        self._passed = {node.lane_id for node in main if len(order.outgoing[node.id]) > 1}
        self._frame = self.boxes.setdefault(activity.id, Bounds(MARGIN, MARGIN, 0, 0))

    def _column(self, node: FlowNode) -> int:
        """The left edge of a node's column, from that of its lane."""
        return GUTTER + (WIDTH + GUTTER) * (node.id in self._order.aside and node.lane_id in self._passed)

    def place_lanes(self) -> None:
        activity, boxes = self._activity, self.boxes
        reach = {
            lane.id: [
                self._column(n) + WIDTH + GUTTER for n in activity.nodes if n.lane_id == lane.id and n.id in self._new
            ]
            for lane in activity.lanes
        }
        width = sum(max(each, default=0) for each in reach.values())
        title = text.box_lines(activity.name, undrawn_note(activity), max(width, self._frame.width, WIDTH))
        for lane in sorted(activity.lanes, key=lambda lane: lane.id in self._new):
            if lane.id in self._new:
                others = [boxes[each.id] for each in activity.lanes if each.id in boxes]
                corner = Bounds(self._frame.x + _LANE_PADDING, self._frame.y + text.height_of(title) + 26, 0, 0)
                beside = max(others, key=lambda box: box.right, default=corner)
                boxes[lane.id] = Bounds(beside.right, beside.y, max(reach[lane.id], default=WIDTH), beside.height)
            elif (more := max(reach[lane.id], default=0) - boxes[lane.id].width) > 0:
                own = boxes[lane.id]
                boxes.update({id_: replace(box, x=box.x + more) for id_, box in boxes.items() if box.x >= own.right})
                boxes[lane.id] = replace(own, width=own.width + more)

    def place_nodes(self) -> None:
        boxes, lanes = self.boxes, self._activity.lanes
        titles = (
            text.height_of(text.box_lines(each.name, "", boxes[each.id].width)) + boxes[each.id].y for each in lanes
        )
        bottom = max(titles, default=self._frame.y + 30) + 4
        for id_ in self._order.nodes:
            node, (width, height) = self._nodes[id_], _size(self._nodes[id_])
            if id_ in self._new:
                lane = boxes[node.lane_id or self._activity.id]
                beside = [boxes[each].bottom for each in self._nodes if each in boxes and boxes[each].y < bottom]
                bottom = max([bottom, *beside])
                x = lane.x + self._column(node) + (WIDTH - width) // 2
                self._insert(id_, Bounds(x, bottom + self._room_above(id_), width, height), bottom)
            elif self._is_too_low(boxes[id_], height):
                self._insert(id_, replace(boxes[id_], height=height), boxes[id_].bottom)
            bottom = boxes[id_].bottom

    @staticmethod
    def _is_too_low(box: Bounds, height: int) -> bool:
        """A size that the user has set stays."""
        return box.width == WIDTH and box.height < height and (height - box.height) % _LINE == 0

    def _room_above(self, id_: str) -> int:
        """For a guard over its branch's first node, or over an arrow that skips from or to this row."""
        order = self._order
        skipping = [flow for flow in order.outgoing[id_] if flow.target_id not in order.aside]
        guards = [flow.guard for flow in (*order.incoming[id_], *skipping) if flow.guard not in ("", ELSE)]
        return ROW_GAP + max((text.height_of(guard_lines(guard)) + GUARD_GAP - 6 for guard in guards), default=0)

    def _insert(self, id_: str, box: Bounds, below: int) -> None:
        boxes = self.boxes
        later = [each for each in self._nodes if each != id_ and each in boxes and boxes[each].y >= below]
        shift = max((box.bottom + self._room_above(each) - boxes[each].y for each in later), default=0)
        boxes.update({each: replace(boxes[each], y=boxes[each].y + shift) for each in later if shift > 0})
        boxes[id_] = box

    def fit_frames(self) -> None:
        boxes, activity = self.boxes, self._activity
        lane_ids = [lane.id for lane in activity.lanes]
        bottom = max((boxes[id_].bottom + _LANE_PADDING for id_ in self._nodes), default=0)
        sticks_out = any(boxes[node.id].bottom > boxes[node.lane_id].bottom for node in activity.nodes if node.lane_id)
        for id_ in lane_ids if sticks_out or self._new else ():
            boxes[id_] = replace(boxes[id_], height=max(boxes[id_].height, bottom - boxes[id_].y, WIDTH // 2))
        inside = enclose([self._frame, *(boxes[id_] for id_ in (*lane_ids, *self._nodes))])
        right, low = (
            edge if edge == own else edge + _LANE_PADDING
            for edge, own in ((inside.right, self._frame.right), (inside.bottom, self._frame.bottom))
        )
        frame = self._frame
        boxes[activity.id] = Bounds(frame.x, frame.y, (right - frame.x) or WIDTH, (low - frame.y) or WIDTH)
