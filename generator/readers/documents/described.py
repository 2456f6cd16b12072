"""Gather the blocks of a use case that its authors describe."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from req2uml.ml.blocks.features import Role
from req2uml.ml.languages import language_of
from req2uml.readers import wording
from req2uml.readers.blocks import Block
from req2uml.readers.documents.fields import holds
from req2uml.readers.documents.titles import CONTINUED, is_same_title, title_and_id
from req2uml.readers.documents.tree import Node
from req2uml.readers.labels import outline_depth, split_field
from req2uml.requirements import Alternative, Description, Requirement, Step

_ANNOUNCES_FLOW = wording.InAnyLanguage("documents.ANNOUNCES_FLOW")
_FLOW_LABEL = wording.InAnyLanguage("documents.FLOW_LABEL")
_NOTHING = wording.InAnyLanguage("documents.NOTHING")


@dataclass
class Case:
    """`rank` is that of its title, if that is a heading. It `has_text` once a requirement or prose stands in it."""

    first: Block
    rank: int | None
    structure: tuple[str, ...]
    performer: str | None
    title: str = ""
    id: str = ""
    parts: list[Node] = field(default_factory=list)
    has_text: bool = False

    def takes(self, block: Block) -> bool:
        """Whether a further title block is this use case's: its id, its name again, or "continued" on a new page."""
        title, own_id = title_and_id(block)
        if title and is_same_title(title, self.title):
            is_same = not own_id or outline_depth(own_id) or outline_depth(self.id) or own_id == (self.id or own_id)
            if is_same and (not self._has("step") or CONTINUED.search(block.text)):
                self._name(title, own_id)
                return True
        has_content = self._has("goal", "actors", "step", "pre", "post")
        depth, own_depth = outline_depth(block.id), outline_depth(self.first.id)
        is_labelled_alike = _label(block) and _label(block) == _label(self.first)
        is_peer = is_labelled_alike or (depth and (depth <= own_depth or not own_depth))
        is_another = title and self.title and (block.kind != "paragraph" or has_content or self.has_text or is_peer)
        if self._has("step", "pre", "post") or is_another or (not title and has_content and not outline_depth(self.id)):
            return False
        self._name(title, own_id)
        return True

    def is_introduced_by(self, node: Node) -> bool:
        """Prose between the title and the first field says what the use case is for."""
        is_early = all(part.role in ("label", "goal") for part in self.parts) and len(self._texts("goal")) < 3
        is_early = is_early and not (node.column and self._has("goal"))
        return is_early and wording.word_count(node.block.text) > 5 and not node.block.text.endswith((":", "："))

    def _name(self, title: str, own_id: str) -> None:
        self.title = self.title or title
        # The number of its section stands in only for an id that the authors do not give.
        self.id = own_id if own_id and (not self.id or outline_depth(self.id) or self.id.isdigit()) else self.id

    def _has(self, *roles: Role) -> bool:
        return any(part.role in roles for part in self.parts)

    def _texts(self, role: Role) -> tuple[str, ...]:
        values = (_value(part.block) for part in self.parts if part.role == role)
        return tuple(value for value in values if not _NOTHING.fullmatch(value))

    def as_requirement(self) -> Requirement:
        goal = " ".join(self._texts("goal"))
        opening = (text for part in self._texts("goal") for _, text in wording.sentences(part))
        title = self.title or next(opening, self.id).rstrip(".。") or next(iter(self._texts("step")), self.first.text)
        flow, alternatives = _flows(self.parts)
        actors = (name for text in self._texts("actors") for name in _names(text))
        description = Description(
            title,
            goal,
            tuple(dict.fromkeys(actors)),
            self._texts("pre"),
            self._texts("post"),
            flow,
            alternatives,
            self._texts("includes"),
            self._texts("extends"),
        )
        text = f"{title}: {goal}" if goal and self.title else goal or title
        return Requirement(
            text,
            self.first.source,
            f"UC-{self.id}" if self.id.isdigit() else self.id or None,
            self.structure,
            in_document=True,
            performer=self.performer,
            description=description if self.has_text or self._has("goal", "actors", "pre", "post", "step") else None,
        )


def _label(title: Block) -> str:
    return re.sub(r"\d", "", split_field(title.text)[0])


def _value(block: Block) -> str:
    """Without the name of its field."""
    name, value = split_field(block.text)
    value = value if name and (block.kind != "item" or holds(name)) else block.text
    return f"{block.id} {value}".strip() if block.id and not outline_depth(block.id) else value


def _names(text: str) -> list[str]:
    return [name for name in language_of(text).documents.actors_in(text) if not _NOTHING.fullmatch(name)]


def _step(block: Block) -> Step:
    name, value = split_field(block.text)
    is_labelled = block.kind != "item" and (_FLOW_LABEL.search(name) or re.match(r"\(?1[.)] ", value))
    return Step(value if is_labelled else block.text, None, block.number or block.id)


def _in_flows(parts: Sequence[Node]) -> Iterator[Node]:
    """Without the sentences that announce a flow, and without strays that another field parts from it."""
    has_begun = is_parted = False
    data = None
    # In a dialogue, labels such as "Response:" take turns.
    labels = Counter(part.block.text for part in parts if part.role == "label")
    for part, below in pairwise([*parts, None]):
        assert part
        block = part.block
        if part.role not in ("step", "detail", "branch", "branchstep"):
            is_turn = labels[block.text] > 1 or (part.column and below and below.role == "step" and not is_parted)
            is_parted = has_begun and not is_turn
            continue
        is_counted = bool(block.number or block.id)
        is_lead_in = _ANNOUNCES_FLOW.search(block.text) and wording.word_count(block.text) > 6
        is_stray = is_parted and part.role in ("step", "detail")
        # The rows of a table of data after the flow are numbered too.
        data = part.table if is_stray and block.number == "1" else data
        is_data = part.table and part.table is data and part.role in ("step", "detail")
        if not (_NOTHING.fullmatch(block.text) or is_data) and (is_counted or not (is_lead_in or is_stray)):
            has_begun, is_parted = True, False
            yield part


def _flows(parts: Sequence[Node]) -> tuple[tuple[Step, ...], tuple[Alternative, ...]]:
    flow: list[Step] = []
    alternatives: list[tuple[Step, list[Step]]] = []
    first_column = 0
    for part in _in_flows(parts):
        step = _step(part.block)
        role = _role_in_flow(part.role, step.number, flow, has_branched=bool(alternatives))
        # "B1" after "A2" opens another flow.
        if alternatives and re.fullmatch("[A-Z]1", step.number) and alternatives[-1][1] and role == "branchstep":
            role = "branch" if alternatives[-1][0].number[:1] != step.number[0] else role
        # A list that counts from 1 again is a flow of its own. Beside the actor's column, it is the system's.
        if role == "step" and step.number == "1" and flow[1:] and flow[-1].number and part.column == first_column:
            role = "branchstep"
            alternatives.append((Step(""), []))
        first_column = first_column if flow else part.column
        latest = alternatives[-1][1] if alternatives else flow
        if role == "step":
            flow.append(step)
        elif role == "detail" and latest:
            latest[-1] = replace(latest[-1], text=f"{latest[-1].text} {step.text}")
        elif role == "branch" or (role == "branchstep" and not alternatives):
            alternatives.append((step, []) if role == "branch" else (Step("", None, step.number), [step]))
        elif alternatives:
            latest.append(step)
    numbers = [step.number for step in flow]
    # The actor's column of a table comes whole before the system's.
    if set(numbers) == {str(number + 1) for number in range(len(flow))}:
        flow.sort(key=lambda step: int(step.number))
    if len(flow) == 1 and not flow[0].number:
        flow = [Step(sentence) for sentence in _run_in_steps(flow[0].text)]
    return tuple(flow), tuple(Alternative(head.text, tuple(steps), head.number) for head, steps in alternatives)


def _role_in_flow(role: Role, number: str, flow: Sequence[Step], *, has_branched: bool) -> Role:
    """Where steps are numbered, the numbers know better than the classifier which belong to the main flow."""
    if not flow:
        return "step" if role == "detail" and number == "1" else role
    last = re.fullmatch(r"(.*?)(\d+)", flow[-1].number)
    if not last:
        return role
    if number == f"{last[1]}{int(last[2]) + 1:0{len(last[2])}}":
        return "step" if role == "step" or not has_branched else role
    if role != "step":
        return role
    # Authors skip and repeat numbers, and count the system's column on its own.
    return "branchstep" if has_branched else "step" if re.fullmatch(rf"{re.escape(last[1])}\d+", number) else "detail"


def _run_in_steps(text: str) -> list[str]:
    """A flow in one paragraph."""
    numbered = [step.strip() for step in language_of(text).documents.STEP_NUMBER.split(text) if step.strip()]
    return numbered if len(numbered) > 1 else [sentence for _, sentence in wording.sentences(text)]
