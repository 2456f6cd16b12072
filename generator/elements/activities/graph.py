"""A description's flows as nodes and arrows. Nothing is joined that the text does not join."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from req2uml.elements.activities.branches import Branch, branch_of, plain_number
from req2uml.model import ELSE, Activity, FlowNode, Lane, Transition
from req2uml.reconcile.graph import ids
from req2uml.requirements import Description, Step

SYSTEM = "System"


@dataclass(eq=False)
class _Action:
    """A step with the branches that leave it. It `is_rejoined` if one leads to it."""

    step: Step
    id: str = ""
    before: list["_Path"] = field(default_factory=list)
    after: list["_Path"] = field(default_factory=list)
    is_rejoined: bool = False


@dataclass
class _Path:
    branch: Branch
    actions: list[_Action]
    target: _Action | None = None


def activity_of(
    id_: str,
    name: str,
    use_case_id: str,
    description: Description,
    performers: Mapping[str, Lane],
    identify: Callable[[Sequence[str]], Sequence[str]],
) -> Activity:
    """`performers` has the model's actors by their names in the description. `identify` gives the ids of steps."""
    main = [_Action(step) for step in description.flow]
    paths, undrawn = _branch_off(main, description)
    actions = [*main, *(action for path in paths for action in path.actions)]
    for action, step_id in zip(actions, identify([action.step.text for action in actions]), strict=True):
        action.id = step_id
    graph = _Graph(id_, performers)
    start = graph.node(f"{id_}.start", "initial_node", main[0])
    graph.chain(start, "", main, graph.node(f"{id_}.end", "activity_final_node", main[-1]))
    for path, decision, home in graph.waiting:
        graph.branch(path, decision, home)
    undrawn += graph.same_as_main
    lanes = sorted(graph.lanes.values(), key=lambda lane: lane.name == SYSTEM)
    nodes, flows = tuple(graph.nodes.values()), tuple(graph.flows.values())
    return Activity(id_, name, use_case_id, tuple(lanes), nodes, flows, tuple(undrawn))


def _branch_off(main: list[_Action], description: Description) -> tuple[list[_Path], list[str]]:
    """Hang the alternatives on their steps, and name those for which the text gives no place."""
    has_numbers = any(action.step.number for action in main)
    numbers = [plain_number(each.step.number) if has_numbers else str(n) for n, each in enumerate(main, start=1)]
    by_number = {number: each for number, each in zip(numbers, main, strict=True) if numbers.count(number) == 1}
    paths, undrawn = [], []
    for alternative in description.alternatives:
        branch = branch_of(alternative, description.actors)
        path = _Path(branch, [_Action(step) for step in branch.steps])
        home = by_number.get(branch.fork.number) if branch.fork else None
        if branch.fork and home and (path.actions or branch.ends or branch.rejoins in by_number):
            (home.before if branch.fork.is_before else home.after).append(path)
            paths.append(path)
            own = {plain_number(action.step.number): action for action in path.actions}
            by_number = {number: each for number, each in own.items() if not number.isdigit()} | by_number
            undrawn += [step.number or step.text for step in branch.rest]
        elif alternative.number or alternative.steps:
            undrawn.append(alternative.number or branch.guard or alternative.steps[0].text)
    for path in paths:
        if path.branch.rejoins and (target := by_number.get(path.branch.rejoins)):
            path.target, target.is_rejoined = target, True
    return paths, undrawn


class _Graph:
    def __init__(self, id_: str, performers: Mapping[str, Lane]) -> None:
        self._id, self._performers = id_, performers
        self.lanes: dict[str, Lane] = {}
        self.nodes: dict[str, FlowNode] = {}
        self.flows: dict[str, Transition] = {}
        self.same_as_main: list[str] = []
        self.waiting: list[tuple[_Path, str, _Action]] = []

    def node(self, id_: str, kind: str, beside: _Action, name: str = "") -> str:
        performer = beside.step.actor or ""
        actor = self._performers.get(performer)
        key = actor.id if actor else performer
        lane = Lane(f"{self._id}.l{ids.mark(key)}", actor.name if actor else performer or SYSTEM, actor and actor.id)
        self.nodes[id_] = FlowNode(id_, kind, name, self.lanes.setdefault(key, lane).id)
        return id_

    def chain(self, start: str, guard: str, actions: Sequence[_Action], end: str | None) -> None:
        """UML waits for all arrows into an action, so those that come back meet in a merge node."""
        stops = [start]
        for action in actions:
            stops += [self.node(f"{action.id}m", "merge_node", action)] if action.is_rejoined else []
            stops += self._decision(f"{action.id}b", action, action.before)
            stops.append(self.node(action.id, "opaque_action", action, action.step.text))
            stops += self._decision(f"{action.id}c", action, action.after)
        for source, target in pairwise([*stops, end] if end else stops):
            is_decision = self.nodes[source].kind == "decision_node"
            self._join(source, target, guard if source == start else ELSE if is_decision else "")

    def _decision(self, id_: str, action: _Action, paths: Sequence[_Path]) -> list[str]:
        self.waiting += [(path, id_, action) for path in paths]
        return [self.node(id_, "decision_node", action)] if paths else []

    def branch(self, path: _Path, decision: str, home: _Action) -> None:
        end = f"{path.target.id}m" if path.target else None
        if path.branch.ends:
            id_ = f"{path.actions[-1].id if path.actions else decision}z"
            end = self.node(id_, "activity_final_node", (path.actions or [home])[-1])
        self.chain(decision, path.branch.guard, path.actions, end)

    def _join(self, source: str, target: str, guard: str) -> None:
        id_ = f"{self._id}.e{ids.mark(f'{source} {target}')}"
        if twin := self.flows.get(id_):
            self.same_as_main += [guard] * (twin.guard == ELSE)
            guard = twin.guard if twin.guard in (ELSE, guard) else f"{twin.guard}; {guard}"
        self.flows[id_] = Transition(id_, source, target, guard)
