"""Headings that look alike and stand side by side are of one kind."""

from collections import defaultdict
from collections.abc import Sequence

from req2uml.readers.documents.conventions import HEADINGS, allows
from req2uml.readers.documents.titles import title_and_id
from req2uml.readers.documents.tree import LABEL, Node


def agree(nodes: Sequence[Node]) -> None:
    groups = defaultdict(list)
    for node, below in zip(nodes, [*nodes[1:], None], strict=True):
        if node.rank is None or node.rank > LABEL or not below or (below.rank or LABEL) <= node.rank < LABEL:
            continue
        block = node.block
        groups[node.parent, node.rank, block.prominence, node.column, block.text[-1:] == ":"].append(node)
        title, own_id = title_and_id(block)
        # "Use case 4: Close the till" says what it is, unless it is one of a list.
        if title and own_id.startswith("UC") and not title_and_id(below.block)[1] and allows(node, "case"):
            node.role = "case" if node.rank < LABEL - 1 or below.role not in ("meta", "background") else node.role
    for group in groups.values():
        cases, performers = (sum(node.role == role for node in group) for role in ("case", "performer"))
        for node in (node for node in group if node.role in (*HEADINGS, "label")):
            is_ranked = node.role != "label" and (node.rank or 0) < LABEL - 1
            if cases > 1 and 2 * cases >= len(group) and is_ranked and ("case" in node.odds or node.role == "topic"):
                node.role = "case"
            elif performers and "performer" in node.odds:
                node.role = "performer"
