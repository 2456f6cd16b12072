"""Make the classifier's roles agree with how a use case is built: steps that count up, and parts under a title."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from statistics import mean

from req2uml.readers import wording
from req2uml.readers.documents.fields import FIELDS
from req2uml.readers.documents.lists import is_lead_in
from req2uml.readers.documents.tree import LABEL, Node, look
from req2uml.readers.labels import outline_depth

_COUNTED = re.compile(r"([A-Z]{0,3}-?|\d+\.)(\d{1,2})")
_SHALL = wording.InAnyLanguage("documents.SHALL")
_ENDS_A_LIST = ("case", "subject", "section", "label", "pre", "post", "actors")


def _even_out_turns(nodes: Sequence[Node]) -> None:
    """No alternative starts without a word, in lines that all look like the steps before them."""
    for above, node in pairwise(nodes):
        is_alike = look(above) == look(node) and above.block.level == node.block.level
        is_bare = not (node.block.number or node.block.id or above.block.number or above.block.id)
        if (above.role, node.role) == ("step", "branchstep") and is_alike and is_bare:
            node.role = "step"


def even_out_steps(nodes: Sequence[Node]) -> None:
    """The items of one numbered list are all steps or none, and what stands between steps belongs to them."""
    _even_out_turns(nodes)
    for items in _numbered_lists(nodes):
        if not items or _completes_a_demand(nodes, items[0]):
            for index in items:
                nodes[index].role = "requirement"
        elif mean(nodes[index].odds.get("step", 0) for index in items) > (0.35 if len(items) > 1 else 0.6):
            # What looks like a step just before the first is its trigger, or leads into the list.
            for node in takewhile(lambda node: node.role != "case", reversed(nodes[max(items[0] - 4, 0) : items[0]])):
                if node.role in ("step", "detail") and not (node.block.number or node.block.id):
                    node.role = "pre" if "pre" in node.odds else "label"
            for node in nodes[items[0] : items[-1]]:
                is_branch = node.role in ("branch", "branchstep") and (node.block.number[:1] or node.block.id).isdigit()
                node.role = node.role if is_branch or node.role == "meta" else "detail"
            for index in items:
                nodes[index].role = "step"


def _completes_a_demand(nodes: Sequence[Node], first: int) -> bool:
    lead = nodes[first - 1]
    is_demand = lead.role == "requirement" and _SHALL.search(lead.block.text)
    return first > 0 and bool(is_demand) and is_lead_in(lead.block.text)


def _numbered_lists(nodes: Sequence[Node]) -> Iterator[list[int]]:
    """The indices of each list's items. Authors skip and repeat numbers, but only a new list starts at 1."""
    items: list[int] = []
    series, last, is_parted = "", 0, False
    for index, node in enumerate(nodes):
        is_heading = node.role in ("case", "subject", "section", "label") and outline_depth(node.block.id)
        counted = None if is_heading else _COUNTED.fullmatch(node.block.number or node.block.id)
        is_nested = bool(items) and node.block.level > nodes[items[-1]].block.level + 1
        if counted and int(counted[2]) == 1 and not is_nested and (not items or counted[1] == series):
            yield items
            items, series, last, is_parted = [index], counted[1], 1, False
        elif counted and items and counted[1] == series and not is_nested and node.role not in _ENDS_A_LIST:
            if not is_parted or (int(counted[2]) == last + 1 and node.role in ("step", "detail", "requirement")):
                items.append(index)
                last, is_parted = int(counted[2]), False
        elif node.odds.get(node.role, 0) > 0.6 and (node.role in _ENDS_A_LIST or _opens_branches(node)):
            # A step may have a label of its own inside.
            is_parted = True
            if node.role != "label":
                yield items
                items = []
    yield items


def _opens_branches(node: Node) -> bool:
    return node.role == "branch" and len(node.block.text) > len("and/or") and not node.block.number[:1].isdigit()


def without_use_case(nodes: Sequence[Node]) -> Iterator[Node]:
    """What looks like a part of a use case, but stands in none."""
    title: Node | None = None
    for node in nodes:
        # In the type of a use case's title, a line is no label inside it.
        if title and node.role == "label" and node.block.prominence >= title.block.prominence > 1:
            node.role = next((role for role in node.odds if role in ("subject", "performer", "section")), "label")
        if node.role == "case":
            title = node
        elif title and node.role in ("subject", "performer", "section") and not is_inside(node, title.rank):
            title = None
        elif node.role in FIELDS and not title:
            yield node


def is_inside(heading: Node, rank: int | None) -> bool:
    """Whether a heading opens a part of the use case whose title has this rank, and so does not end it."""
    if heading.rank is None or heading.rank >= LABEL:
        is_clear = heading.role == "subject" and not heading.column and heading.odds.get("subject", 0) > 0.6
        return heading.role == "topic" or (rank is not None and rank < LABEL and not is_clear)
    return rank is not None and rank < heading.rank and (heading.role != "subject" or "label" in heading.odds)
