"""The conventions that the manual promises, which hold whatever the classifier thinks."""

import re
from collections.abc import Sequence
from itertools import pairwise

from req2uml.ml.blocks.features import Role
from req2uml.readers import wording
from req2uml.readers.blocks import Block
from req2uml.readers.documents import tree
from req2uml.readers.documents.fields import field_of
from req2uml.readers.documents.lists import is_lead_in, is_subject_of
from req2uml.readers.documents.matter import OUT_OF_SCOPE, matter_of
from req2uml.readers.documents.titles import title_and_id
from req2uml.readers.documents.tree import LABEL, LEAD, Node, is_short
from req2uml.readers.labels import has_usual_prefix, outline_depth, split_field

HEADINGS: tuple[Role, ...] = ("subject", "section", "performer", "topic")

_CAPTION = re.compile(r"(?:Figure|Fig\.|Table) \d[\d.-]*(?:[:.]| -| [A-Z]|$)")
_OF_USE_CASES = wording.InAnyLanguage("documents.OF_USE_CASES")
_SHALL = wording.InAnyLanguage("documents.SHALL")
_SCENARIO_STEP = wording.InAnyLanguage("documents.SCENARIO_STEP")


def allows(node: Node, role: Role) -> bool:
    block = node.block
    text = wording.without_text_label(block.text)
    if wording.is_story(text):
        return role in ("requirement", "excluded", "goal")
    is_demand = _SHALL.search(text) or (block.id and wording.is_binding(text))
    if is_demand and role in (*HEADINGS, "label", "case", "background", "meta", "role"):
        return role in ("background", "meta") and wording.is_attribute(text)
    if is_caption(text):
        return role in ("meta", "case")
    if role == "case" and _is_the_templates(block):
        return False
    if role == "actors" and wording.word_count(text) > 8:
        return bool(node.column or block.kind == "item" or split_field(text)[0])
    if role == "label" and wording.is_statement(text):
        return text.endswith((":", "："))
    if role == "requirement" and block.kind == "heading":
        return wording.is_statement(text) or wording.ends_sentence(text)
    if role in (*HEADINGS, "label", "case"):
        return is_short(block) or (len(text) < 120 and (role == "case" or not wording.ends_sentence(text)))
    return True


def _is_the_templates(block: Block) -> bool:
    """Like "Main flow", "Use case list", and the "M" of a priority."""
    is_field = field_of(block) not in (None, "case")
    is_letter = len(block.text) == 1 and block.text.isalpha()
    return (
        is_field or is_letter or bool(_OF_USE_CASES.search(block.text) and _OF_USE_CASES.search(title_and_id(block)[0]))
    )


def is_caption(text: str) -> bool:
    return bool(_CAPTION.match(text)) and not wording.is_statement(text)


def keep_bare_text(nodes: Sequence[Node]) -> None:
    """Only its place makes a text background. Where nothing is set apart, or nothing else is there, all is meant."""
    for above, node in zip([None, *nodes], nodes, strict=False):
        if node.role in HEADINGS and _is_a_plain_wish(node, above):
            node.role = "requirement"
    for node in nodes:
        above = nodes[node.parent]
        if node.role == "role" and "glossary" in (matter_of(each.block.text) for each in tree.above(node, nodes)):
            node.role = "background"
        is_in_front = node.parent >= 0 and above.role == "section" and (above.rank or 0) < 3
        if is_in_front and node.role == "requirement" and matter_of(above.block.text) and allows(node, "background"):
            node.role = "background"
    # A name or the like, before the first requirement.
    first = next((index for index, node in enumerate(nodes) if wording.is_statement(node.block.text)), 0)
    for node in nodes[: min(first, 5)]:
        block = node.block
        is_name = (
            block.kind == "paragraph" and block.text.istitle() and not (block.id or wording.is_command(block.text))
        )
        is_byline = nodes[0].role == "section" or (nodes[0].role in HEADINGS and first == 2)
        if node.role == "requirement" and is_name and (is_byline or node.odds.get(node.role, 1) < 0.5):
            node.role = "meta"
    is_bare = not any(node.role in (*HEADINGS, "label", "case") or node.column for node in nodes)
    is_empty = not any(node.role in ("requirement", "case") for node in nodes)
    is_formal = any(node.role == "requirement" and wording.is_binding(node.block.text) for node in nodes)
    for node in nodes:
        text = node.block.text
        if node.role not in ("background", "meta", "excluded", "role") or node.column or wording.is_attribute(text):
            continue
        is_sentence = wording.ends_sentence(text) and not (is_formal or split_field(text)[0])
        is_meant = is_sentence or wording.is_statement(text) or wording.is_command(text) or not text.isascii()
        if (is_bare and (is_meant or node.role == "excluded")) or (is_empty and node.role == "background"):
            node.role = "requirement"


def _is_a_plain_wish(node: Node, above: Node | None) -> bool:
    """A line in ordinary type that reads like a ticket, or stands straight under one."""
    block = node.block
    if block.kind == "heading" or block.prominence or block.id or block.number or ":" in block.text:
        return False
    if above and above.role == "requirement" and is_short(above.block) and not block.after_gap:
        return not block.text.isupper()
    return not block.text.istitle() and (wording.is_clause(block.text) or wording.is_command(block.text))


def follow_labels(nodes: Sequence[Node]) -> None:
    for node, below in pairwise(nodes):
        if node.role in ("performer", "subject", "requirement") and is_subject_of(node.block, below.block):
            node.role = below.role = "requirement"
        elif wording.is_remark_label(node.block.text) and not node.block.id:
            node.role = "label"
            is_remark = below.block.kind == "paragraph" and not below.block.id and allows(below, "background")
            below.role = "background" if is_remark and below.role == "requirement" else below.role
        elif (node.role, below.role) == ("criterion", "requirement") and _count_on(node.block, below.block):
            below.role = "criterion"
        elif below.role == "criterion" and node.block.kind == "item" and _is_a_new_paragraph(below):
            below.role = "requirement"
    _follow_stories(nodes)
    _keep_criteria_to_their_place(nodes)
    with_ids = {node.parent for node in nodes if node.block.id or node.role in HEADINGS}
    for index, node in enumerate(nodes):
        if node.role in ("subject", "section") and has_usual_prefix(node.block.id) and index not in with_ids:
            node.role = "topic"
    _follow_parents(nodes)


def _follow_parents(nodes: Sequence[Node]) -> None:
    """All under "Out of scope" is left out, and a list belongs to its lead-in."""
    out_of_scope = set()
    in_story = set()
    for index, node in enumerate(nodes):
        # Only a style tells for sure that a heading stands under another.
        is_nested = node.parent in out_of_scope and (node.role not in HEADINGS or node.block.kind == "heading")
        if is_nested or (node.role in HEADINGS and matter_of(node.block.text) == OUT_OF_SCOPE):
            node.role = "excluded" if is_nested else "section"
            out_of_scope |= {index} if is_nested or (node.rank or 0) < LEAD else set()
        elif node.parent >= 0 and node.block.kind == "item":
            node.role = _role_in_list(node, nodes[node.parent])
            if wording.is_story(nodes[node.parent].block.text) and node.role != "requirement":
                in_story.add(index)
            elif node.parent in in_story and not (node.block.id or wording.is_story(node.block.text)):
                in_story.add(index)
                node.role = "criterion"


def _follow_stories(nodes: Sequence[Node]) -> None:
    """What stands under a label after a story is about that story, unless it demands something itself."""
    after_story = is_labelled = False
    for node in nodes:
        text = wording.without_text_label(node.block.text)
        if node.role == "label" or (after_story and node.rank == LABEL and node.odds.get("label", 0) > 0.15):
            node.role, is_labelled = "label", after_story
        elif node.role in (*HEADINGS, "case") or wording.is_story(text):
            after_story, is_labelled = node.role == "requirement", False
        elif is_labelled and node.role == "requirement" and not (node.block.id or wording.is_statement(text)):
            node.role = "criterion"


def _keep_criteria_to_their_place(nodes: Sequence[Node]) -> None:
    """Criteria follow a story, their label or a scenario's title. Elsewhere they are requirements themselves."""
    is_open = False
    for node in nodes:
        text = wording.without_text_label(node.block.text)
        if wording.is_story(text) or wording.is_test_step(text) or wording.after_criteria_label(text) is not None:
            is_open = True
        elif node.role in ("subject", "case"):
            is_open = False
        elif node.role == "criterion" and not is_open and wording.is_statement(text):
            node.role = "requirement"


def _count_on(above: Block, block: Block) -> bool:
    """Like 4.1 and 4.2."""
    return outline_depth(block.id) > 1 and above.id.rpartition(".")[0] == block.id.rpartition(".")[0]


def _is_a_new_paragraph(node: Node) -> bool:
    block = node.block
    is_step = wording.is_test_step(block.text) or _SCENARIO_STEP.match(block.text)
    return block.kind == "paragraph" and not block.id and not is_step and wording.is_statement(block.text)


def _role_in_list(node: Node, lead: Node) -> Role:
    """Bullets under a story are its criteria, and those under a requirement's lead-in complete it."""
    block, above = node.block, lead.block
    if wording.is_story(block.text) or wording.is_attribute(block.text) or node.role in ("case", "excluded"):
        return node.role
    is_under_story = wording.is_story(wording.without_text_label(above.text)) and not is_lead_in(above.text)
    is_next_list = block.id or (block.number and block.level <= above.level)
    is_criterion = lead.role == "criterion" or wording.after_criteria_label(above.text) is not None
    if node.role == "requirement" and not is_next_list and (is_criterion or is_under_story):
        return "criterion"
    is_part = lead.role == "requirement" and (lead.rank or 0) >= LABEL and is_lead_in(above.text)
    return "requirement" if is_part and not is_under_story else node.role
