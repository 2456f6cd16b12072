"""The order in which to read an activity: along the main flow, with each branch right after its decision."""

from req2uml.model import ELSE, Activity, Transition


class Order:
    """`nodes` are all the ids, and `aside` those off the main flow. A node's first `outgoing` flow goes straight on."""

    def __init__(self, activity: Activity) -> None:
        self.outgoing: dict[str, list[Transition]] = {node.id: [] for node in activity.nodes}
        self.incoming: dict[str, list[Transition]] = {node.id: [] for node in activity.nodes}
        for flow in sorted(activity.flows, key=lambda flow: flow.guard not in ("", ELSE)):
            self.outgoing[flow.source_id].append(flow)
            self.incoming[flow.target_id].append(flow)
        self.nodes: list[str] = []
        self.aside: set[str] = set()
        self._seen: set[str] = set()
        # Edits may cut an activity into pieces.
        for node in sorted(
            activity.nodes, key=lambda node: (node.kind != "initial_node", bool(self.incoming[node.id]))
        ):
            main = self._run_from(node.id)
            waiting = main[::-1]
            while waiting:
                self.nodes.append(id_ := waiting.pop())
                branches = [each for flow in self.outgoing[id_][1:] for each in self._run_from(flow.target_id)]
                self.aside.update(branches)
                waiting += branches[::-1]

    def _run_from(self, id_: str | None) -> list[str]:
        run = []
        while id_ and id_ not in self._seen:
            self._seen.add(id_)
            run.append(id_)
            id_ = next((flow.target_id for flow in self.outgoing[id_]), None)
        return run
