"""Keep the text that may be background, and may as well be a requirement.

To lose a requirement costs more than to trace a stray sentence, and to draw a stray costs more too. So what may be a
requirement is kept, with a certainty that tells whether it deserves a use case.
"""

from collections.abc import Sequence
from itertools import islice

from req2uml.ml.languages import language_of
from req2uml.readers import wording
from req2uml.readers.blocks import Block
from req2uml.readers.documents import tree
from req2uml.readers.documents.conventions import HEADINGS, allows
from req2uml.readers.documents.matter import is_about_requirements, matter_of
from req2uml.readers.documents.tree import Node
from req2uml.readers.labels import split_field

# Of a block that is less likely a requirement than this, only the sentences count that are worded as one.
_FAINT = 0.1
_DEMAND_WEIGHT = 3
_SIGNPOST = wording.InAnyLanguage("documents.SIGNPOST")


def keep_statements(nodes: Sequence[Node]) -> None:
    """For a short document, which has little background."""
    for before, node, after in zip(nodes, nodes[1:], nodes[2:], strict=False):
        is_between = before.role == after.role == "requirement" and node.role in ("meta", "background")
        if is_between and all(wording.is_command(each.block.text) for each in (before, node)):
            node.role = "requirement"
    for node in (node for node in nodes if node.role == "background" and node.block.kind == "item"):
        is_likely = node.odds.get("requirement", 0) > _FAINT or _is_among_requirements(node, nodes)
        if is_likely and wording.is_statement(node.block.text) and not matter_of(nodes[node.parent].block.text):
            node.role = "requirement"


def weigh(nodes: Sequence[Node]) -> None:
    for node in nodes:
        block, odds = node.block, node.odds.get("requirement", 0)
        if node.role in ("background", "requirement") and odds < _FAINT and _describes_a_function(node, nodes):
            node.role, odds = "requirement", _FAINT
        elif node.role in ("background", "meta") and _may_be_a_requirement(node, nodes):
            node.role = "requirement"
        if node.role == "requirement" and not wording.is_story(wording.without_text_label(block.text)):
            odds = odds if allows(node, "background") else min(_DEMAND_WEIGHT * odds, 1)
            lead = nodes[node.parent]
            is_part = node.parent >= 0 and lead.role == "requirement" and block.kind == "item"
            block.certainty = round(max(odds, lead.block.certainty if is_part else 0), 2)


def is_background(sentence: str, block: Block) -> bool:
    """For one sentence of a paragraph that is kept."""
    is_faint = block.certainty < _FAINT and not _tells_what_the_system_does(sentence)
    return bool(_SIGNPOST.match(sentence) or is_faint) and not wording.is_statement(sentence)


def _is_among_requirements(node: Node, nodes: Sequence[Node]) -> bool:
    """Whether it stands at most two headings below one such as "Specific requirements"."""
    titles = (each.block.text for each in islice(tree.above(node, nodes), 2))
    return any(map(is_about_requirements, titles)) and nodes[node.parent].role != "label"


def _is_prose_of_the_body(node: Node, nodes: Sequence[Node]) -> bool:
    text = node.block.text
    if node.column or not wording.ends_sentence(text) or wording.is_attribute(text) or split_field(text)[0]:
        return False
    titles = (each.block.text for each in islice(tree.above(node, nodes), 2) if each.rank)
    return not any(wording.is_remark_label(t) or matter_of(t) not in (None, "table of contents") for t in titles)


def _describes_a_function(node: Node, nodes: Sequence[Node]) -> bool:
    """Whether it is prose among the requirements, or under the name of a function or a subject."""
    heading = next((each for each in tree.above(node, nodes) if each.role in (*HEADINGS, "case")), node)
    is_named = heading.role in ("subject", "topic", "performer") and heading.odds.get(heading.role, 0) > 0.5
    return (is_named or _is_among_requirements(node, nodes)) and _is_prose_of_the_body(node, nodes)


def _may_be_a_requirement(node: Node, nodes: Sequence[Node]) -> bool:
    text, odds = node.block.text, node.odds.get("requirement", 0)
    if wording.word_count(text) <= 5 or wording.is_attribute(text):
        return False
    is_placed = odds > 0 or _is_among_requirements(node, nodes)
    if odds > _FAINT or wording.is_binding(text) or (is_placed and wording.is_statement(text)):
        return True
    sentences = (sentence for _, sentence in wording.sentences(text))
    return _is_prose_of_the_body(node, nodes) and any(map(_tells_what_the_system_does, sentences))


def _tells_what_the_system_does(sentence: str) -> bool:
    language = language_of(sentence)
    subject, form, _ = language.documents.clause(sentence)
    return form in ("does", "will") and bool(language.documents.THE_PRODUCT.fullmatch(subject))
