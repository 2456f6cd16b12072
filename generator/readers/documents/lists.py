"""A sentence that leads into a list: "The system shall:" and its bullets."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from req2uml.ml.languages import language_of
from req2uml.readers import limits, wording
from req2uml.readers.blocks import Block, aside
from req2uml.readers.tables import tickets

_ANNOUNCES_LIST = wording.InAnyLanguage("documents.ANNOUNCES_LIST")
_POINTS_AHEAD = wording.InAnyLanguage("documents.POINTS_AHEAD")
_FILLER = wording.InAnyLanguage("documents.FILLER")
_TAKES_NOUNS = wording.InAnyLanguage("documents.TAKES_NOUNS")
_FUNCTIONS = wording.InAnyLanguage("documents.FUNCTIONS")
_LIST_LABEL = wording.InAnyLanguage("documents.LIST_LABEL")
_STORY_ROLE = wording.InAnyLanguage("documents.STORY_ROLE")
_PREDICATE = wording.InAnyLanguage("documents.PREDICATE")


def depth(block: Block) -> tuple[int, int, int]:
    """Sorts a block after those that it can be a part of: "4.2", then "4.2.1", then "1.", then "a.", then a bullet."""
    if block.kind != "item":
        return (0, block.id.count("."), 0)
    return (1, block.level, 0 if block.number.isdigit() or block.id else 1 if block.number else 2)


def end_of_parts(blocks: Sequence[Block], index: int) -> int:
    """Where the list that hangs under `blocks[index]` ends."""
    lead, end = blocks[index], index + 1
    own = depth(lead)
    while end < len(blocks) and (
        (blocks[end].kind == "item" and depth(blocks[end]) > own)
        or (blocks[end].kind == "paragraph" and lead.id and blocks[end].id.startswith(f"{lead.id}."))
    ):
        end += 1
    return end


def is_lead_in(text: str) -> bool:
    """Also one that ends in a full stop: "A receipt shall show the following fields." """
    return tickets.is_lead_in(text) or bool(_POINTS_AHEAD.search(text[-50:]) and wording.is_binding(text))


def is_subject_of(lead: Block, part: Block) -> bool:
    """Like "Managers" over "can approve refunds", and "As a clerk:" over "I want to print a label"."""
    if lead.kind not in ("paragraph", "item") or lead.id or part.kind != "item" or depth(part) <= depth(lead):
        return False
    if _STORY_ROLE.fullmatch(lead.text):
        return wording.speaks_as_role(part.text)
    if not _PREDICATE.match(part.text) or wording.after_criteria_label(lead.text) is not None:
        return False
    is_label = lead.prominence or _FUNCTIONS.search(lead.text) or _LIST_LABEL.search(lead.text)
    return wording.is_title(lead.text) and not (is_label or wording.is_command(lead.text))


def resolve_lists(blocks: Sequence[Block], nesting: int = 0) -> Iterator[Block]:
    """Complete each bullet with its lead-in, or join a list of mere nouns to it."""
    index = 0
    while index < len(blocks):
        lead = blocks[index]
        is_lead = lead.kind in ("paragraph", "item") and is_lead_in(lead.text)
        end = _end_of_list(blocks, index) if is_lead and wording.after_criteria_label(lead.text) is None else index + 1
        if index + 1 < len(blocks) and is_subject_of(lead, blocks[index + 1]):
            limits.check_nesting(nesting, lead.source)
            end = end_of_parts(blocks, index)
            yield from resolve_lists([_with_subject(lead, part) for part in blocks[index + 1 : end]], nesting + 1)
        elif end == index + 1:
            yield lead
        else:
            limits.check_nesting(nesting, lead.source)
            yield from _resolve(lead, list(resolve_lists(blocks[index + 1 : end], nesting + 1)))
        index = end


def _with_subject(lead: Block, part: Block) -> Block:
    if not is_subject_of(lead, part):
        return part
    return replace(part, text=language_of(part.text).documents.with_subject(lead.text, part.text), line_starts=())


def _end_of_list(blocks: Sequence[Block], index: int) -> int:
    """Without bullets, the parts are the lines that are indented or are no sentences."""
    lead, end = blocks[index], end_of_parts(blocks, index)
    if end == index + 1 and wording.is_statement(lead.text):
        while end < len(blocks) and _is_bare_part(lead, blocks[end]):
            end += 1
    return end


def _is_bare_part(lead: Block, block: Block) -> bool:
    if block.kind == "item":
        return lead.kind == "item" and block.level == lead.level and _is_fragment(block) and not block.id
    return block.kind == "paragraph" and not block.id and (block.level > lead.level or _is_fragment(block))


def _is_fragment(block: Block) -> bool:
    return block.text[:1].islower() and not wording.is_statement(block.text)


def _resolve(lead: Block, parts: list[Block]) -> Iterator[Block]:
    start, last = wording.sentences(lead.text)[-1]
    stem = last.rstrip(":：.。 ")
    open_stem = _FILLER.sub("", stem)
    is_open = bool(wording.OPEN_END.search(open_stem[-12:]))
    needs_verb = is_open and not _TAKES_NOUNS.search(open_stem[-12:])
    fragments = _fragments(parts, needs_verb)
    incomplete = set(map(id, fragments))
    if not fragments or not (is_open or wording.is_statement(stem) or lead.id):
        if _ANNOUNCES_LIST.search(stem) or is_open or not wording.is_statement(stem):
            yield from _before(lead, start)
            yield aside("lead-in of a list", last, lead.source)
        else:
            yield lead
        yield from parts
    elif not needs_verb and (wording.is_story(lead.text) and not is_open):
        yield lead
        yield from parts
    elif needs_verb or _are_functions(stem, fragments):
        yield from _before(lead, start)
        stem = open_stem if is_open else stem
        for number, part in enumerate(parts, start=1):
            text = _completed(stem, part.text, is_open) if id(part) in incomplete else part.text
            own_id = part.id or (f"{lead.id}({part.number or number})" if lead.id else "")
            yield replace(part, text=text, id=own_id, level=lead.level, line_starts=())
    else:
        listed = language_of(lead.text).documents.enumerated(lead.text, [part.text for part in fragments])
        yield replace(lead, kind="item", text=listed)
        yield from (part for part in parts if id(part) not in incomplete)


def _before(lead: Block, start: int) -> Iterator[Block]:
    if start:
        yield replace(lead, text=lead.text[:start].strip())


def _fragments(parts: Sequence[Block], after_modal: bool) -> list[Block]:
    """The parts that need their lead-in. Long ones without a modal verb are sentences, unless others are short."""
    fragments = [part for part in parts if part.kind != "aside" and not _is_sentence(part.text, after_modal)]
    are_long = all(part.text[:1].isupper() and wording.word_count(part.text) > 12 for part in fragments)
    return [] if are_long and not after_modal else fragments


def _is_sentence(text: str, after_modal: bool) -> bool:
    """After "shall", "record who can sign" is no sentence of its own."""
    first = wording.sentences(text)[0][1] if text else ""
    if after_modal:
        return wording.is_story(text) or (wording.is_binding(first) and not wording.is_command(first))
    return wording.is_statement(first)


def _are_functions(stem: str, parts: Sequence[Block]) -> bool:
    if _FUNCTIONS.search(stem):
        return True
    actions = sum(wording.is_command(part.text) and wording.word_count(part.text) > 2 for part in parts)
    wordy = sum(wording.word_count(part.text) > 5 for part in parts)
    return 2 * max(actions, wordy) > len(parts)


def _completed(stem: str, part: str, is_open: bool) -> str:
    words = language_of(stem).documents
    text = words.completed(stem, part, is_open=is_open)
    return text if wording.ends_sentence(text) else text + words.FULL_STOP
