"""Find the headings that have no heading style, and tell which sections hold no requirements."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from req2uml.readers import wording
from req2uml.readers.blocks import UNRANKED, Block
from req2uml.readers.documents.lists import depth, is_lead_in, is_subject_of
from req2uml.readers.labels import outline_depth


class Matter(NamedTuple):
    """A kind of section, and what is still read in it.

    `cited` keeps stories and statements with an id. `statements` is for titles that could also name a product's
    feature, such as "Schedule", and keeps all that is worded as a requirement.
    """

    reason: str
    keeps: Literal["nothing", "cited", "statements"]


CONTENTS = Matter("table of contents", "cited")
COVER = Matter("title page", "cited")
PAGE_EDGE = "page header or footer"
REMARK = "note or rationale"
WORK_NOTES = Matter("task or note on the work", "statements")
_HISTORY = Matter("document history", "cited")
_MATTER = [
    (re.compile(pattern), matter)
    for pattern, matter in [
        (r"(table of )?contents|(list|table) of (figures|tables)|目录", CONTENTS),
        (r"(revision|change|version|document) (history|log|record|control)|changelog|revisions", _HISTORY),
        (
            r"introduction|preface|foreword|(purpose|about) (of )?th(is|e) document|引言|简介",
            Matter("introduction", "cited"),
        ),
        (
            r"glossary.*|((terms|definitions|acronyms|abbreviations|terminology)(,? and |, | & |/|$))+|术语.*",
            Matter("glossary", "cited"),
        ),
        (
            r"purpose|(project |product )?scope|background|abstract|(executive )?summary|intended audience.*"
            r"|document conventions|(document )?overview",
            Matter("introduction", "statements"),
        ),
        (r"references|bibliography|(related|reference|applicable) documents", Matter("references", "statements")),
        (
            r"(preliminary |project )(schedule|plan|budget|timeline)|(project )?team( project)?( information| members)?"
            r"|schedule|milestones|sign-?off|open (questions|issues|points)|development responsibilit(y|ies)",
            Matter("project planning", "statements"),
        ),
        (r"(technical|implementation|dev(eloper)?) notes|(sub-?|technical |implementation )tasks", WORK_NOTES),
        (r"(project )?risks|assumptions( (and|&) dependencies)?", Matter("risk or assumption", "statements")),
        (
            r"(out of|not in) scope|non-?goals|won't (do|have)|(rejected|withdrawn) (stories|requirements|items)",
            Matter("out of scope", "nothing"),
        ),
    ]
]
_ABOUT_REQUIREMENTS = re.compile(r"\b(?:requirements|stories|features|functions|use cases)$", re.IGNORECASE)
_CONTENTS_ENTRY = re.compile(r"(?:\. ?){4}\W{0,3}(?:\d+|[ivx]+)$")
_CAPTION = re.compile(r"(?:Figure|Fig\.|Table) \d[\d.-]*(?:[:.]| -| [A-Z]|$)")
_GROUP = re.compile(r"(?:epic|theme|feature|module|component|section|chapter)(?: [\w.-]+)?(?: ?:| -) ?\S", re.I)
_CHAPTER = re.compile(r"(\d{1,2}) (?=[A-Z一-鿿])")


def matter_of(title: str) -> Matter | None:
    title = re.sub(r"^(?:\d+|(?:appendix|annex)(?: \w)?)[ :.-]+", "", title.lower()).rstrip(":. ")
    return next((matter for pattern, matter in _MATTER if pattern.fullmatch(title)), None)


def is_about_requirements(title: str) -> bool:
    return bool(_ABOUT_REQUIREMENTS.search(title))


def find_headings(blocks: Sequence[Block]) -> None:
    """Mark, in place, the paragraphs that are headings by their look, and the headings that are requirements."""
    _join_remarks(blocks)
    for block in blocks:
        if block.kind == "heading" and wording.is_binding(block.text) and wording.word_count(block.text) > 4:
            block.kind, block.level = "item", -1
        if block.kind in ("paragraph", "item", "heading") and (reason := _furniture(block.text)):
            block.kind, block.reason = "aside", reason
    content = [block for block in blocks if block.kind != "aside" or block.reason == CONTENTS.reason]
    ranks = sorted({block.prominence for block in content}, reverse=True)
    for index, block in enumerate(content):
        above = content[index - 1] if index else None
        below = content[index + 1] if index + 1 < len(content) else None
        if block.kind in ("paragraph", "item") and below and _is_heading(above, block, below):
            chapter = _CHAPTER.match(block.text)
            number = block.id or (chapter[1] if chapter else block.number)
            rank = ranks.index(block.prominence) if block.prominence else len(ranks)
            is_epic = block.text.lower().startswith(("epic", "theme"))
            block.bullet_level = block.level if block.kind == "item" and not number else None
            block.level = outline_depth(number) or UNRANKED + rank - is_epic + _is_minor(block)
            block.kind, block.is_guess = (
                "heading",
                not (block.prominence or matter_of(block.text) or below.id.startswith(f"{number}.")),
            )
            block.text = block.text[chapter.end() :] if chapter else block.text


def _join_remarks(blocks: Sequence[Block]) -> None:
    """A label such as "Rationale:" covers the paragraph below it, and heads no section."""
    for label, below in pairwise(blocks):
        if label.kind == "paragraph" and not label.id and wording.is_remark_label(label.text):
            label.kind, label.reason = "aside", REMARK
            opening = "Rationale" if label.text.lower().startswith(("rationale", "justification")) else "Note"
            is_plain = below.kind == "paragraph" and not below.id and " shall " not in below.text
            if is_plain and not wording.is_story(below.text) and wording.is_attribute(f"{opening}: {below.text}"):
                below.kind, below.reason = "aside", REMARK


def _furniture(text: str) -> str | None:
    if _CONTENTS_ENTRY.search(text[-30:]):
        return CONTENTS.reason
    if _CAPTION.match(text) and not wording.is_statement(text):
        return "caption"
    return PAGE_EDGE if re.fullmatch(r"(?i)page \d+(?: of \d+)?|- ?\d+ ?-", text) else None


def _is_minor(block: Block) -> bool:
    return not (block.prominence or block.text.isupper() or _GROUP.match(block.text) or matter_of(block.text))


def _is_heading(above: Block | None, block: Block, below: Block) -> bool:
    text = block.text
    if _GROUP.match(text) and wording.is_title(text.rstrip(".")):
        return True
    if not wording.is_title(text) or text[0].islower() or wording.is_attribute(text) or wording.is_test_step(text):
        return False
    if wording.after_criteria_label(text) is not None or wording.without_text_label(text) != text:
        return False
    if is_subject_of(block, below):
        return False
    if above and above.kind != "heading" and is_lead_in(above.text) and depth(block) > depth(above):
        return False
    if block.number.isdigit() or outline_depth(block.id):
        return bool(block.prominence) or _opens_numbered_section(above, block, below)
    if block.kind == "item":
        is_topic = wording.is_command(below.text) and not (wording.is_command(text) or wording.is_clause(text))
        return below.kind == "item" and depth(below) > depth(block) and (is_topic or wording.is_statement(below.text))
    if block.id:
        return not below.id and wording.is_binding(wording.without_text_label(below.text))
    return bool(block.prominence or matter_of(text)) or _stands_over(above, block, below)


def _opens_numbered_section(above: Block | None, block: Block, below: Block) -> bool:
    own = block.id or block.number
    other = below.id if outline_depth(below.id) else below.number if below.number.isdigit() else ""
    if below.kind == "heading":
        return other.startswith(f"{own}.")
    if other:
        is_new_list = below.number == "1" and wording.is_statement(below.text)
        return other.startswith(f"{own.removesuffix('.0')}.") or is_new_list
    is_last_of_list = above is not None and above.kind == block.kind and depth(above) == depth(block)
    return not (is_last_of_list and above and wording.is_title(above.text)) and not _is_criterion(below)


def _stands_over(above: Block | None, block: Block, below: Block) -> bool:
    """A short line is a ticket's title rather than a heading if it reads like one, or stands among others."""
    text = block.text
    if _is_criterion(below) or is_lead_in(text.rstrip(":")):
        return False
    is_label = text.endswith((":", "：")) and (wording.word_count(text) <= 5 or text.istitle())
    if is_label or (text.isupper() and not below.text.isupper()) or is_about_requirements(text):
        return True
    if wording.word_count(text) > 6 or text.endswith(":") or (wording.is_command(text) and not text.istitle()):
        return False
    if wording.is_clause(text):
        return False
    is_set_apart = block.after_gap or above is None or above.kind == "heading"
    has_body = below.kind != "paragraph" or below.id or not wording.is_title(below.text) or _CHAPTER.match(below.text)
    is_in_list = above is not None and above.kind == "paragraph" and wording.is_title(above.text)
    return bool(has_body and (is_set_apart or (not is_in_list and (wording.word_count(text) == 1 or text.istitle()))))


def _is_criterion(block: Block) -> bool:
    return wording.after_criteria_label(block.text) is not None or wording.is_test_step(block.text)
