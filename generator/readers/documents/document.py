"""From a document's blocks to its requirements, whatever the format."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile

from req2uml.options import Options
from req2uml.readers import wording
from req2uml.readers.blocks import UNRANKED, Block
from req2uml.readers.documents import outline
from req2uml.readers.documents.criteria import split_criteria
from req2uml.readers.documents.lists import resolve_lists
from req2uml.readers.documents.outline import Matter
from req2uml.readers.files import Found
from req2uml.readers.labels import has_usual_prefix, outline_depth, split_closing_id
from req2uml.readers.tables.cards import as_card
from req2uml.readers.tables.table import read_embedded_table
from req2uml.requirements import Requirement, Skipped

_PRONOUN = re.compile(r"(?:They|He|She|Their|His|Her)\b")
_SIGNPOST = re.compile(
    r"(?:This|The following) (?:(?:sub)?section|chapter|document|specification)s? "
    r"(?:describe|provide|list|contain|define|specif|give|present|outline|cover|detail|set|lay)"
)
_GROUP_ID = re.compile(r"(?:EPIC|EP|E|FEAT|FEATURE|F|THEME)[-_ ]?\d", re.IGNORECASE)


def read_document(blocks: Iterable[Block], options: Options) -> list[Found]:
    body = list(blocks)
    _take_closing_ids(body)
    outline.find_headings(body)
    body, criteria = split_criteria(list(resolve_lists(body)))
    _pass_ids_down(body)
    _cite_clauses(body)
    return _sifted(list(_read_sections(body, criteria, options)))


def _sifted(placed: Sequence[tuple[Found, Matter | None]]) -> list[Found]:
    proper = [item for item, matter in placed if isinstance(item, Requirement) and not matter]
    is_formal = any(wording.is_binding(requirement.text) for requirement in proper)
    return [
        Skipped(matter.reason, item.source, item.text)
        if isinstance(item, Requirement) and matter and not _is_kept(item, matter, bool(proper), is_formal)
        else item
        for item, matter in placed
    ]


def without_matter(found: Sequence[Found]) -> list[Found]:
    """For requirements that come with their headings: leave out those under "Introduction", "Glossary" and the like."""
    return _sifted([(item, _matter_over(item.structure) if isinstance(item, Requirement) else None) for item in found])


@lru_cache(maxsize=1024)
def _matter_over(titles: tuple[str, ...]) -> Matter | None:
    inner = takewhile(lambda title: not outline.is_about_requirements(title), reversed(titles))
    return next(filter(None, map(outline.matter_of, inner)), None)


def _is_kept(requirement: Requirement, matter: Matter, has_others: bool, is_formal: bool) -> bool:
    text = requirement.text
    if matter.keeps == "nothing":
        return False
    # A short description may stand wholly under "Introduction".
    if not has_others and matter.reason == "introduction":
        return True
    if matter.keeps == "statements":
        return wording.is_statement(text) or not is_formal
    is_cited = requirement.id and wording.is_binding(text) and not outline_depth(requirement.id)
    return bool(is_cited) or wording.is_story(text)


def _read_sections(
    blocks: Sequence[Block], criteria: dict[int, tuple[str, ...]], options: Options
) -> Iterator[tuple[Found, Matter | None]]:
    headings: list[tuple[Block, Matter | None]] = []
    structure: tuple[str, ...] = ()
    cover_end = next((i for i, block in enumerate(blocks[:100]) if _is_contents(block)), 0)
    if any(wording.is_binding(block.text) for block in blocks[:cover_end]):
        cover_end = 0
    for index, block in enumerate(blocks):
        if block.kind == "heading":
            while headings and headings[-1][0].level >= block.level:
                headings.pop()
            headings.append((block, _matter(block, headings)))
            structure = _titles(headings)
            if reason := _why_counted(block, blocks[index + 1 : index + 2]):
                yield Skipped(reason, block.source, block.text), None
            continue
        while headings and _is_outside(block, headings[-1][0]):
            headings.pop()
            structure = _titles(headings)
        matter = (headings[-1][1] if headings else None) or (outline.COVER if index < cover_end else None)
        after_prose = index > 0 and blocks[index - 1].kind == "paragraph"
        for item in _read_block(block, criteria.get(id(block), ()), structure, after_prose, options):
            yield item, matter


def _titles(headings: Sequence[tuple[Block, Matter | None]]) -> tuple[str, ...]:
    return tuple(title.text.rstrip(":： ") for title, _ in headings if title.text)


def _is_outside(block: Block, heading: Block) -> bool:
    return heading.bullet_level is not None and block.kind != "aside" and block.level <= heading.bullet_level


def _is_contents(block: Block) -> bool:
    is_title = block.kind == "heading" and outline.matter_of(block.text) == outline.CONTENTS
    return is_title or block.reason == outline.CONTENTS.reason


def _matter(block: Block, above: Sequence[tuple[Block, Matter | None]]) -> Matter | None:
    own = outline.matter_of(block.text)
    if not above or outline.is_about_requirements(block.text):
        return own
    parent, inherited = above[-1]
    # Under the title of one story, these name no feature.
    if parent.id and not parent.text and block.text.lower().rstrip(":") in ("tasks", "notes"):
        return outline.WORK_NOTES
    # Headings without rank or number may well be siblings.
    if inherited and parent.level < UNRANKED - 1 and inherited != outline.CONTENTS:
        return own if own and own.keeps != "statements" else inherited
    return own


def _why_counted(heading: Block, below: Sequence[Block]) -> str | None:
    """A heading is reported if it might have been meant as a requirement."""
    if not below or (below[0].kind == "heading" and below[0].level <= heading.level):
        return "heading with nothing under it"
    return "short line taken as a heading" if heading.is_guess else None


def _read_block(
    block: Block, criteria: tuple[str, ...], structure: tuple[str, ...], after_prose: bool, options: Options
) -> Iterator[Found]:
    text = wording.without_text_label(block.text)
    shift = len(block.text) - len(text)
    if not wording.is_attribute(text):
        text, remarks = wording.split_remarks(text)
        if remarks and block.kind != "aside":
            yield Skipped(outline.REMARK, block.source, remarks)
    if block.kind == "aside":
        yield Skipped(block.reason, block.source, block.text)
    elif block.kind == "table":
        yield from _read_table(block, structure, options)
    elif wording.is_attribute(text):
        yield Skipped("attribute, such as a priority", block.source, text)
    elif not any(map(str.isalpha, text)):
        if text == block.text and (text or block.id):
            yield Skipped("no text", block.source, text or block.id)
    elif block.id or block.kind == "item":
        yield Requirement(text, block.source, block.id or None, structure, criteria)
    else:
        parts = _statements(text)
        for number, (offset, part) in enumerate(parts, start=1):
            line = bisect_right(block.line_starts, offset + shift, key=lambda start: start[0])
            continues = (number > 1 or (after_prose and bool(_PRONOUN.match(part)))) and not wording.is_story(part)
            source = block.line_starts[line - 1][1] if line else block.source
            if _SIGNPOST.match(text) and not wording.is_statement(part):
                yield Skipped("remark about the document", source, part)
                continue
            yield Requirement(part, source, None, structure, criteria if number == len(parts) else (), continues)


def _read_table(block: Block, structure: tuple[str, ...], options: Options) -> Iterator[Found]:
    for item in read_embedded_table(block.rows, options):
        if isinstance(item, Requirement):
            yield replace(item, id=item.id or block.id or None, structure=structure + item.structure)
        else:
            yield item


def _statements(text: str) -> list[tuple[int, str]]:
    """The sentences of prose; those that follow a story belong to it."""
    starts: list[int] = []
    in_story = False
    for offset, sentence in wording.sentences(text):
        opens_story = wording.is_story(sentence) and not (in_story and sentence.startswith("I "))
        if opens_story or not in_story:
            starts.append(offset)
        in_story = in_story or opens_story
    return [(start, text[start:stop].strip()) for start, stop in zip(starts, [*starts[1:], None], strict=True)]


def _take_closing_ids(blocks: Sequence[Block]) -> None:
    """An id at the end of a line is the line's own, unless it is repeated, as a reference is, or a lone code."""
    lines = [block for block in blocks if block.kind in ("paragraph", "item") and not block.id]
    closed = [(block, *split) for block in lines if (split := split_closing_id(block.text))[1]]
    uses = Counter([*(identifier for _, _, identifier in closed), *(block.id for block in blocks)])
    series = Counter(identifier.rstrip("0123456789.") for _, _, identifier in closed)
    for block, text, identifier in closed:
        is_serial = "-" in identifier and 2 * series[identifier.rstrip("0123456789.")] > max(len(lines) / 2, 2)
        if uses[identifier] == 1 and (is_serial or has_usual_prefix(identifier)):
            block.text, block.id = text, identifier


def _pass_ids_down(blocks: Sequence[Block]) -> None:
    """A heading such as "US-12 Reset password" is the title of one requirement, and no section."""
    for index, block in enumerate(blocks):
        if block.kind != "heading" or not block.id or outline_depth(block.id) or _GROUP_ID.match(block.id):
            continue
        end = index + 1
        while end < len(blocks) and not (
            blocks[end].kind == "heading" and (blocks[end].id or _closes(blocks[end], block))
        ):
            end += 1
        texts = [
            part
            for part in blocks[index + 1 : end]
            if part.kind in ("paragraph", "item")
            and not wording.is_attribute(part.text)
            and wording.without_text_label(part.text)
        ]
        stories = [part for part in texts if wording.is_story(wording.without_text_label(part.text))]
        has_sections = end < len(blocks) and blocks[end].level > block.level
        if has_sections or len(stories) > 1 or any(part.id for part in texts):
            continue
        cards = [part for part in blocks[index + 1 : end] if part.kind == "table" and as_card(part.rows)]
        statements = [part for part in texts if wording.is_statement(part.text)]
        if owner := next(iter(stories or statements or cards), None):
            owner.id, block.text, block.is_guess = block.id, "", False
        else:
            # The title itself is the requirement, and the heading before it is its section.
            block.kind = "item"


def _cite_clauses(blocks: Sequence[Block]) -> None:
    """Clause "a." of requirement 4.2 is 4.2(a)."""
    owner = ""
    for block in blocks:
        if block.kind == "item" and block.number.isalpha() and not block.id:
            block.id = f"{owner}({block.number})" if owner else ""
        elif block.kind != "aside":
            owner = block.id if block.kind != "heading" and not block.id.endswith(")") else ""


def _closes(heading: Block, section: Block) -> bool:
    return heading.level <= section.level
