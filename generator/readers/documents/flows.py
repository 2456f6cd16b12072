"""Make the classifier's roles agree with how a use case is built: one title, and then steps that count up."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from statistics import mean

from req2uml.ml.blocks.features import Role
from req2uml.readers import wording
from req2uml.readers.documents.conventions import HEADINGS, allows, is_caption
from req2uml.readers.documents.fields import FIELDS
from req2uml.readers.documents.lists import is_lead_in
from req2uml.readers.documents.titles import title_and_id
from req2uml.readers.documents.tree import LABEL, Node
from req2uml.readers.labels import outline_depth

_COUNTED = re.compile(r"([A-Z]{0,3}-?|\d+\.)(\d{1,2})")
_SAYS_USE_CASE = wording.InAnyLanguage("documents.SAYS_USE_CASE")
_SHALL = wording.InAnyLanguage("documents.SHALL")
_BEFORE_FLOW = 30
_SURE = 0.75
_ENDS_A_LIST = ("case", "subject", "section", "label", "pre", "post", "actors")


def _even_out_turns(nodes: Sequence[Node]) -> None:
    """No alternative starts without a word, in lines that all look like the steps before them."""
    for above, node in pairwise(nodes):
        is_alike = _look(above) == _look(node) and above.block.level == node.block.level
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


def find_titles(nodes: Sequence[Node]) -> None:
    """Each main flow has one title before it."""
    _doubt_odd_titles(nodes)
    start, has_flow, is_open = 0, False, False
    for index, node in enumerate(nodes):
        if node.role == "case":
            start, has_flow, is_open = index, False, True
        elif node.role in ("subject", "performer") and not node.column:
            start, is_open = index if node.odds.get(node.role, 0) > _SURE else start, False
        elif node.role == "step" and (is_open or not _is_stray(nodes, index)):
            is_first = node.block.number == "1"
            if (not is_open or (has_flow and is_first)) and (title := _title_before(nodes, start, index, is_first)):
                title.role, is_open = "case", True
            start, has_flow = index, is_open
    _doubt_inner_titles(nodes)
    _doubt_bare_titles(nodes)
    for node, below in pairwise(nodes):
        below.role = "goal" if node.role == "case" and wording.is_story(below.block.text) else below.role


def _is_stray(nodes: Sequence[Node], index: int) -> bool:
    """One step is no flow, unless it is a whole one in a paragraph."""
    is_alone = all(node.role != "step" for node in nodes[index + 1 : index + 6])
    is_long = wording.word_count(nodes[index].block.text) > 15
    return is_alone and not (is_long and nodes[index].odds.get("step", 0) > _SURE)


def _doubt_odd_titles(nodes: Sequence[Node]) -> None:
    """The titles of one document look alike. A caption, which may stand below, is one only if there are few others."""
    captions = [node for node in nodes if node.role == "case" and is_caption(node.block.text)]
    if 2 * sum(node.role == "case" for node in nodes) > 3 * len(captions):
        for caption in captions:
            caption.role = "meta"
    titles = [node for node in nodes if node.role == "case"]
    sure = Counter(_look(node) for node in titles if node.odds.get("case", 0) > _SURE)
    for node in titles if sure.total() > 2 else ():
        if not sure[_look(node)] and not _is_declared(node):
            node.role = next((role for role in node.odds if role != "case" and allows(node, role)), "meta")


def _look(node: Node) -> tuple[object, ...]:
    return node.block.kind, node.block.prominence, node.column, bool(node.block.id)


def _doubt_inner_titles(nodes: Sequence[Node]) -> None:
    """A lesser title with no field before its steps, in a use case that has fields, names one of its flows."""
    parts: dict[Node, set[Role]] = {}
    title = None
    for node in nodes:
        if node.role == "case" and title_and_id(node.block)[0]:
            title, parts[node] = node, set()
        elif title and node.role in ("subject", "performer", "section") and not is_inside(node, title.rank):
            title = None
        elif title and "step" not in parts[title]:
            parts[title].add(node.role)
    outer = None
    for title, held in parts.items():
        if held & {"actors", "pre", "post"} or _is_declared(title) or ("goal" in held and "label" in held):
            outer = title
        elif outer and "step" in held and not title.told and _is_lesser(title, outer):
            title.role = "branch" if "step" in parts[outer] else "label"
            parts[outer].add("step")
        else:
            outer = None


def _is_declared(title: Node) -> bool:
    return bool(title.told or _SAYS_USE_CASE.search(f"{title.block.id} {title.block.text}"))


def _is_lesser(title: Node, outer: Node) -> bool:
    rank, outer_rank = title.rank or LABEL, outer.rank or LABEL
    return rank > outer_rank or (rank == outer_rank and _is_declared(outer) and not title.block.id)


def _doubt_bare_titles(nodes: Sequence[Node]) -> None:
    """A title with only a text is a use case's if it says so, or if most others have more. Among subjects it is one."""
    is_full: dict[Node, bool] = {}
    for node in nodes:
        if node.role == "case":
            is_full[node] = _is_declared(node)
        elif is_full and node.role in ("step", "pre", "post", "actors"):
            is_full[next(reversed(is_full))] = True
    # One use case may have three titles: a heading, its id and its name.
    are_few = 3 * sum(is_full.values()) < len(is_full)
    roles = Counter((node.parent, node.rank, node.role) for node in nodes)
    parts = Counter(nodes[node.parent] for node in nodes if node.parent >= 0 and node.role == "label")
    for title in (title for title, full in is_full.items() if not full):
        if roles[title.parent, title.rank, "subject"] > roles[title.parent, title.rank, "case"] and parts[title] > 1:
            title.role = "subject"
        elif are_few:
            title.role = "subject" if parts[title] > 1 else "topic"


def _title_before(nodes: Sequence[Node], start: int, index: int, is_numbered: bool) -> Node | None:
    """The likeliest line; or over numbered steps, the heading of their feature."""
    before = [node for node in nodes[max(start, index - _BEFORE_FLOW) : index] if allows(node, "case")]
    named = (node for node in before if title_and_id(node.block)[0] and not (node.column and node.role == "label"))
    title = max(named, key=lambda node: node.odds.get("case", 0), default=None)
    if title and title.odds.get("case", 0) > 0.1:
        return title
    feature = next((node for node in reversed(before) if node.role in HEADINGS), None)
    return feature if feature and is_numbered and feature.role != "section" else None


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
