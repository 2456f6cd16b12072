"""Headings that look alike and stand side by side are of one kind."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise

from req2uml.ml.blocks.features import Role
from req2uml.ml.languages import is_human, language_of
from req2uml.readers import wording
from req2uml.readers.documents.conventions import HEADINGS, allows
from req2uml.readers.documents.fields import FIELDS, holds
from req2uml.readers.documents.titles import is_same_title, title_and_id
from req2uml.readers.documents.tree import LABEL, Node
from req2uml.readers.labels import split_field

_SAYS_USE_CASE = wording.InAnyLanguage("documents.SAYS_USE_CASE")
_ABOUT_USERS = wording.InAnyLanguage("documents.ABOUT_USERS")
_TITLE_LABEL = wording.InAnyLanguage("documents.TITLE_LABEL")
_HEADS_USE_CASES = wording.InAnyLanguage("documents.HEADS_USE_CASES")


def agree(nodes: Sequence[Node]) -> None:
    _complete_lists_of_roles(nodes)
    _name_placeholders(nodes)
    _agree_after_labels(nodes)
    for node in (node for node in nodes if node.parent >= 0 and node.role == "requirement"):
        above = nodes[node.parent]
        is_title = (above.rank or 0) < LABEL - 1 and not (above.block.id or wording.is_statement(above.block.text))
        if above.role == "requirement" and is_title and wording.is_statement(node.block.text):
            above.role = "subject"
    # Each heading with the node after it.
    groups: dict[object, dict[Node, Node]] = defaultdict(dict)
    for node, below in zip(nodes, [*nodes[1:], None], strict=True):
        if node.rank is None or node.rank > LABEL or not below or (below.rank or LABEL) < node.rank < LABEL:
            continue
        block = node.block
        groups[node.parent, node.rank, block.prominence, node.column, block.text[-1:] == ":"][node] = below
        title, own_id = title_and_id(block)
        # "Use case 4: Close the till" says what it is, unless it is one of a list.
        if title and own_id.startswith("UC") and not title_and_id(below.block)[1] and allows(node, "case"):
            node.role = "case" if node.rank < LABEL - 1 or below.role not in ("meta", "background") else node.role
    for group in groups.values():
        _agree_in(list(group))
        _rank_titles_below_their_heading(group)
    _doubt_titles_over_titles(nodes)


def _agree_after_labels(nodes: Sequence[Node]) -> None:
    """A label that mostly has steps after it always has."""
    values = defaultdict(list)
    for node, below in pairwise(nodes):
        if node.role == "label" and below.role != "label":
            values[node.block.text].append(below)
    for alike in (alike for alike in values.values() if 2 * sum(node.role == "step" for node in alike) >= len(alike)):
        for node in (node for node in alike if "step" in node.odds):
            node.role = "step"


def _doubt_titles_over_titles(nodes: Sequence[Node]) -> None:
    """A title straight over one that is labelled as a use case's name is the heading of a subject."""
    upper = None
    for before, node in pairwise([None, *nodes]):
        assert node
        if node.role == "case" and (title := title_and_id(node.block)[0]):
            is_labelled = _TITLE_LABEL.match(node.block.text) or (before and holds(before.block.text) == "case")
            if upper and is_labelled and not is_same_title(title, title_and_id(upper.block)[0]):
                upper.role = "subject"
            upper = node if (node.rank or LABEL) < LABEL - 1 and not _TITLE_LABEL.match(node.block.text) else None
        elif node.role in (*FIELDS, *HEADINGS) and node.role != "goal":
            upper = None


def _agree_in(group: Sequence[Node]) -> None:
    counts = Counter(node.role for node in group)
    is_of_titles = counts["case"] > 1 and 2 * counts["case"] >= len(group) and (group[0].rank or 0) < LABEL - 1
    for node in (node for node in group if node.role in (*HEADINGS, "label") or node.block.text.endswith(":")):
        if name := _HEADS_USE_CASES.fullmatch(node.block.text):
            is_role = is_human(name[1])
            node.role = "performer" if is_role else "subject" if node.role == "label" else node.role
        elif is_of_titles and ("case" in node.odds or node.role == "topic" or _is_a_rare_label(node, counts)):
            node.role = "case" if allows(node, "case") else node.role
        elif node.role == "topic" and counts["subject"] >= counts["topic"] and "subject" in node.odds:
            node.role = "subject"
        elif counts["performer"] and (node.odds.get("performer", 0) > 0.1 or is_human(node.block.text)):
            node.role = "performer"


def _is_a_rare_label(node: Node, counts: Counter[Role]) -> bool:
    """Labels repeat in every use case, and so outnumber the titles if they look the same."""
    return node.role == "label" and 3 * counts["label"] <= counts["case"]


def _name_placeholders(nodes: Sequence[Node]) -> None:
    """Under a heading such as "System feature 3", the next line is the name."""
    for node, below in pairwise(nodes):
        name = below.block.text.rstrip(".")
        is_name = (
            below.role not in ("label", "case") and (below.rank or LABEL) >= LABEL and below.block.kind == "paragraph"
        )
        is_heading = node.role in ("subject", "case") and (node.rank or LABEL) < LABEL - 1
        if is_heading and is_name and wording.is_title(name) and not title_and_id(node.block)[0]:
            node.block.id = title_and_id(node.block)[1] if _SAYS_USE_CASE.search(node.block.text) else node.block.id
            node.block.text, below.role = name, "label"


def _complete_lists_of_roles(nodes: Sequence[Node]) -> None:
    for node, beside in pairwise(nodes):
        if node.role == beside.role == "role" and 0 < node.column < beside.column and not node.block.text.isupper():
            beside.role = "background"
    lists = {(node.parent, node.block.kind) for node in nodes if node.role == "role" and not node.column}
    lists |= {(at, "item") for at, node in enumerate(nodes) if node.rank and _ABOUT_USERS.fullmatch(node.block.text)}
    for node in (node for node in nodes if node.role in ("requirement", "background") and not node.column):
        text = node.block.text
        is_entry = split_field(text)[0] or (node.block.kind == "item" and node.role == "background")
        names = language_of(text).documents.user_class(text) if (node.parent, node.block.kind) in lists else ()
        if is_entry and names and is_human(names[0]) and allows(node, "role"):
            node.role = "role"


def _rank_titles_below_their_heading(group: Mapping[Node, Node]) -> None:
    """A heading straight over a title in the same type heads all such titles."""
    if any(node.role in HEADINGS and under.role == "case" and under in group for node, under in group.items()):
        for node in group:
            if node.role == "case" and node.rank is not None and node.rank < LABEL - 2:
                node.rank += 1
