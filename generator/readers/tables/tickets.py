"""The requirement in the cells of one row: its title, its description and its acceptance criteria."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from req2uml.readers import wording
from req2uml.readers.blocks import Block
from req2uml.readers.labels import split_label
from req2uml.readers.lines import text_blocks
from req2uml.readers.markup import normalise, without_markup
from req2uml.requirements import Source

# In Jira's markup "# " starts a numbered item; in Markdown, a heading.
_JIRA_LIST = re.compile(r"(?m)^#+ .*\n#+ ")
_KINDS = "bug|defect|chore|task|question|epic|feat|feature|feature request|enhancement|story|user story"
_TAG = re.compile(rf"(?:\[({_KINDS})\]:?|({_KINDS})(?:\([\w -]+\))?:) *(?=\S)", re.IGNORECASE)
_ACTIVITY = wording.InAnyLanguage("lines.ACTIVITY")
_FURTHER_STEPS = ("when ", "then ", "and ", "but ")


class Ticket(NamedTuple):
    text: str
    criteria: tuple[str, ...] = ()
    id: str = ""


def plain(cell: str) -> str:
    return normalise(without_markup(cell))


def split_tag(title: str) -> tuple[str, str]:
    """The kind of issue that a title starts with, as in "[BUG] Blank label" or "feat: scan a parcel", and the rest."""
    tag = _TAG.match(title)
    return ((tag[1] or tag[2]).lower(), title[tag.end() :]) if tag else ("", title)


def whole_cell(cell: str, source: Source) -> Ticket:
    """All of a cell that holds nothing but the requirement, and perhaps its criteria."""
    text = without_markup(cell).strip()
    if "\n" not in text and not wording.INLINE_CRITERIA.search(text):
        return Ticket(wording.split_remarks(normalise(text))[0])
    body, criteria = _parts(cell, source)
    if not body:
        return Ticket(normalise(text))
    stated = [block for block in body if block.kind != "heading"] or body
    if not any(is_lead_in(block.text) for block in stated):
        stated = [block for block in stated if not wording.is_attribute(block.text)] or stated
    return Ticket(wording.split_remarks(_joined(stated))[0], criteria, body[0].id)


def choose(title_cell: str, description: str, source: Source) -> Ticket:
    """A story wherever it stands, or else the more formal of the title and the description."""
    title = split_tag(plain(title_cell))[1]
    label = split_label(title)
    return _choose(label.text or title, description, source)._replace(id=label.id)


def _choose(title: str, description: str, source: Source) -> Ticket:
    body, criteria = _parts(description, source) if description else ([], ())
    if wording.is_story(title):
        benefit = [block.text for block in body[:1] if wording.continues_story(title, block.text)]
        return Ticket(" ".join([title, *benefit]), criteria)
    paragraphs = _with_their_lists(body)
    if stories := [story for text in paragraphs if (story := _story_in(text))]:
        return Ticket(_as_sentences(stories), criteria)
    if wording.is_statement(title) or not paragraphs:
        return Ticket(title, criteria)
    statements = [text for text in paragraphs if wording.is_statement(text) and not wording.TALK.match(text)]
    if binding := [text for text in statements if wording.is_binding(text)]:
        return Ticket(_as_sentences(binding), criteria)
    if title and statements[:1] != paragraphs[:1] and _says_enough(title, paragraphs[0]):
        return Ticket(title, criteria)
    return Ticket(paragraphs[0], criteria)


def _as_sentences(texts: Sequence[str]) -> str:
    closed = [text if wording.ends_sentence(text) or text.endswith((":", ";")) else f"{text}." for text in texts[:-1]]
    return " ".join([*closed, texts[-1]])


def criteria_in(cell: str, source: Source) -> tuple[str, ...]:
    return criteria_texts(_blocks(cell, source))


def is_lead_in(text: str) -> bool:
    return text.endswith((":", "：")) or bool(wording.OPEN_END.search(text[-12:]))


def _says_enough(title: str, description: str) -> bool:
    is_topic = _ACTIVITY.search(title) and wording.word_count(title) == 2 and wording.is_clause(description)
    is_action = wording.is_command(title.replace("-", " ")) and not is_topic
    return is_action or wording.word_count(title) > 5 or bool(wording.TALK.match(description))


def _story_in(text: str) -> str | None:
    start = next((offset for offset, sentence in wording.sentences(text) if wording.is_story(sentence)), None)
    return None if start is None else text[start:].lstrip(".,;: ")


def _blocks(cell: str, source: Source) -> list[Block]:
    text = wording.INLINE_CRITERIA.sub("\n", without_markup(cell.replace("\r\n", "\n")))
    if _JIRA_LIST.search(text) or re.search(r"(?m)^h\d\. ", text):
        text = re.sub(r"(?m)^#+(?= )", lambda marks: "*" * len(marks[0]), text)
    # Some authors set a paragraph off by a long run of spaces.
    return list(text_blocks(re.sub(r"(?<=\S) {8,}(?=[A-Z])", "\n\n", text), source, numbered=False))


def _parts(cell: str, source: Source) -> tuple[list[Block], tuple[str, ...]]:
    """The blocks before the acceptance criteria or after them under a heading, and the criteria."""
    body: list[Block] = []
    criteria: list[Block] = []
    target = body
    for block in _blocks(cell, source):
        if wording.after_criteria_label(block.text) is not None or (body and _opens_scenario(block)):
            target = criteria
        elif block.kind == "heading" or wording.without_text_label(block.text) != block.text:
            target = body
        if target is body:
            block.text = wording.without_text_label(block.text)
        if block.text:
            target.append(block)
    return body, criteria_texts(criteria)


def _opens_scenario(block: Block) -> bool:
    return block.text[:1].isupper() and wording.is_test_step(block.text)


def _with_their_lists(body: Sequence[Block]) -> list[str]:
    groups: list[list[Block]] = []
    for block in body:
        if block.kind == "item" and groups and is_lead_in(groups[-1][0].text) and not wording.is_story(block.text):
            groups[-1].append(block)
        elif block.kind != "heading" or wording.is_story(block.text):
            groups.append([block])
    return [text for group in groups if not wording.is_attribute(text := _joined(group))]


def _joined(blocks: Sequence[Block]) -> str:
    pieces = [blocks[0].text]
    for above, block in pairwise(blocks):
        is_listed = above.kind == block.kind == "item" and above.text[-1].isalnum()
        pieces.append(f"{',' if is_listed else ''} {f'{block.id} ' if block.id else ''}{block.text}")
    return "".join(pieces)


def criteria_texts(blocks: Sequence[Block]) -> tuple[str, ...]:
    """One text for each bullet, line or scenario."""
    texts: list[list[str]] = []
    for block in blocks:
        rest = wording.after_criteria_label(block.text)
        text = block.text if rest is None else rest
        if texts and _is_next_step(texts[-1], text.lower()):
            texts[-1].append(text)
        elif any(map(str.isalnum, text)):
            texts.append([text])
    return tuple(" ".join(parts) for parts in texts)


def _is_next_step(steps: Sequence[str], text: str) -> bool:
    opening = steps[0].lower()
    if text.startswith("given "):
        return len(steps) == 1 and opening.startswith("scenario")
    return text.startswith(_FURTHER_STEPS) and opening.startswith(("scenario", "given "))
