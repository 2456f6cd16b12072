"""Give each node its role: the classifier's, within the manual's conventions and the build of a use case."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby

from req2uml.ml.blocks import classifier
from req2uml.ml.blocks.features import ROLES, Role
from req2uml.readers import wording
from req2uml.readers.documents import catalogues, conventions, doubts, flows, forms, looks, peers, title_choice
from req2uml.readers.documents.conventions import allows
from req2uml.readers.documents.matter import matter_of
from req2uml.readers.documents.tree import Node, is_short

# In fewer blocks there is little background, and a doubt counts for the requirement.
_LONG = 60
_PLAN_COLUMN = wording.InAnyLanguage("documents.PLAN_COLUMN")
_STATEMENT_WEIGHT = 2.5
_LEAST_ODDS = 0.02


def decide(nodes: Sequence[Node]) -> None:
    if all(wording.is_story(node.block.text) for node in nodes):
        return
    odds = classifier.shipped().odds(looks.sights(nodes))
    columns = list(_columns(nodes, odds))
    for _, column in columns:
        odds[column] = (odds[column] + 2 * odds[column].mean(axis=0)) / 3
    weighted = odds.copy()
    weighted[list(map(_is_worded, nodes)), ROLES.index("requirement")] *= _STATEMENT_WEIGHT
    for node, own, ranked in zip(nodes, odds.tolist(), (-weighted).argsort(axis=1).tolist(), strict=True):
        node.odds = {ROLES[role]: own[role] for role in ranked if own[role] > _LEAST_ODDS}
        node.role = next(filter(partial(allows, node), node.odds), "requirement")
        node.role = _plainest(node) if node.role == "requirement" else node.role
    for title, column in columns:
        _doubt_strays([nodes[index] for index in column], title)
    forms.follow_forms(nodes)
    catalogues.follow_catalogues(nodes)
    peers.agree(nodes)
    flows.even_out_steps(nodes)
    title_choice.find_titles(nodes)
    catalogues.keep_told(nodes)
    for node in flows.without_use_case(nodes):
        is_labelled = node.parent >= 0 and nodes[node.parent].role in ("label", "background", "section")
        is_placed = is_labelled and node.role != "goal" and not wording.is_statement(node.block.text)
        node.role = "background" if is_placed and allows(node, "background") else _plainest(node)
    conventions.keep_bare_text(nodes)
    conventions.follow_labels(nodes)
    if len(nodes) >= _LONG:
        doubts.weigh(nodes)
    else:
        doubts.keep_statements(nodes)


def _doubt_strays(column: Sequence[Node], title: str) -> None:
    """A plan or a glossary has rows that sound like functions too. `title` is the first in the table's header."""
    stating = [cell for cell in column if cell.role == "requirement"]
    if (
        matter_of(f"{title}s")
        or _PLAN_COLUMN.fullmatch(title)
        or (2 * len(stating) < len(column) and all(is_short(cell.block) for cell in stating))
    ):
        for cell in (cell for cell in stating if not wording.is_binding(cell.block.text)):
            cell.role = "background"


def _is_worded(node: Node) -> bool:
    """In a table, "can" is as often a glossary's."""
    return (wording.is_binding if node.column else wording.is_statement)(node.block.text)


def _plainest(node: Node) -> Role:
    return "requirement" if allows(node, "requirement") else "topic"


def _columns(nodes: Sequence[Node], odds: classifier.Floats) -> Iterator[tuple[str, list[int]]]:
    """The cells under each name in a table's header hold the same kind of thing."""
    for table, group in groupby(range(len(nodes)), lambda index: nodes[index].table and id(nodes[index].table)):
        cells = list(group) if table else []
        width = next((at for at, index in enumerate(cells) if nodes[index].column != at + 1), 0)
        if width > 1 and odds[cells[:width], ROLES.index("label")].min() > 0.25:
            for column in range(1, width + 1):
                under = [index for index in cells[width:] if nodes[index].column == column]
                yield nodes[cells[0]].block.text, under or cells[:1]
