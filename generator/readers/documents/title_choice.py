"""Give each main flow one title, and take the role away from what only looks like a title."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from req2uml.ml.blocks.features import Role
from req2uml.readers import wording
from req2uml.readers.documents.conventions import HEADINGS, allows, is_caption
from req2uml.readers.documents.flows import is_inside
from req2uml.readers.documents.titles import says_use_case, title_and_id
from req2uml.readers.documents.tree import LABEL, Node, look, ranked_look

_BEFORE_FLOW = 30
_SURE = 0.75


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
    sure = Counter(look(node) for node in titles if node.odds.get("case", 0) > _SURE)
    for node in titles if sure.total() > 2 else ():
        if not sure[look(node)] and not _is_declared(node):
            node.role = next((role for role in node.odds if role != "case" and allows(node, role)), "meta")


def _doubt_inner_titles(nodes: Sequence[Node]) -> None:
    """A lesser title with no field before its steps, in a use case that has fields, names one of its flows."""
    parts: dict[Node, set[Role]] = {}
    title, firsts = None, set()
    for node in nodes:
        if node.role == "case" and title_and_id(node.block)[0]:
            firsts |= set() if title else {node}
            title, parts[node] = node, set()
        elif title and node.role in ("subject", "performer", "section") and not is_inside(node, title.rank):
            title = None
        elif title and "step" not in parts[title]:
            parts[title].add(node.role)
    outer = None
    for title, held in parts.items():
        if held & {"actors", "pre", "post"} or _is_declared(title) or ("goal" in held and "label" in held):
            outer = title
        elif outer and "step" in held and not title.told and title not in firsts and _is_lesser(title, outer):
            title.role = "branch" if "step" in parts[outer] else "label"
            parts[outer].add("step")
        else:
            outer = None


def _is_declared(title: Node) -> bool:
    return bool(title.told or says_use_case(title.block))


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
    places = [at for at, node in enumerate(nodes) if node.role == "case"]
    repeated = {nodes[at] for at, following in pairwise(places) if following - at < 4}
    looks = Counter(ranked_look(title) for title, full in is_full.items() if full)
    for title in (title for title, full in is_full.items() if not full):
        if looks.total() > 2 and not looks[ranked_look(title)] and title not in repeated:
            title.role = next((role for role in title.odds if role != "case" and allows(title, role)), "meta")
        elif roles[title.parent, title.rank, "subject"] > roles[title.parent, title.rank, "case"] and parts[title] > 1:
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
