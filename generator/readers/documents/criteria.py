"""Keep acceptance criteria with their story, so that they become no use cases of their own."""

from collections.abc import Sequence

from req2uml.readers import wording
from req2uml.readers.blocks import Block, aside
from req2uml.readers.documents.lists import depth, end_of_parts

_FURTHER_STEPS = ("when ", "then ", "and ", "but ")


def split_criteria(blocks: Sequence[Block]) -> tuple[list[Block], dict[int, tuple[str, ...]]]:
    """The other blocks, and the criteria by the `id()` of the block that they belong to."""
    body: list[Block] = []
    criteria: dict[int, tuple[str, ...]] = {}
    owner: Block | None = None
    index = 0
    while index < len(blocks):
        block = blocks[index]
        end = end_of_criteria(blocks, index, owner)
        if end == index:
            body.append(block)
            owner = _owner_after(block, owner)
            index += 1
            continue
        if owner and not (block.kind == "heading" and block.number):
            criteria[id(owner)] = criteria.get(id(owner), ()) + criteria_texts(blocks[index:end])
        else:
            body += [aside("acceptance criterion without a story", c.text, c.source) for c in blocks[index:end]]
        index = end
    return body, criteria


def _owner_after(block: Block, owner: Block | None) -> Block | None:
    text = wording.without_text_label(block.text)
    if not text or block.kind == "aside" or wording.is_attribute(text):
        return owner
    if block.kind == "table" or (block.kind == "heading" and not block.id):
        return None
    is_remark = owner and _is_story(owner) and block.kind == "paragraph" and not block.id
    return owner if is_remark and not wording.is_statement(text) and not wording.is_title(text) else block


def end_of_criteria(blocks: Sequence[Block], index: int, owner: Block | None) -> int:
    """Where the criteria that start at `index` end; `index` itself if none start there."""
    first = blocks[index]
    if first.kind in ("table", "aside"):
        return index
    rest = wording.after_criteria_label(first.text)
    follows_story = owner is not None and _is_story(owner)
    if rest is None and not (follows_story and wording.is_test_step(first.text)):
        is_nested = owner and follows_story and first.kind == "item" and depth(first) > depth(owner)
        # Under a story, bullets are its criteria. A list that is merely the next in the file is not.
        if owner and is_nested and (first.level > owner.level or not first.number) and blocks[index - 1] is owner:
            end = end_of_parts(blocks, index - 1)
            return next((i for i in range(index, end) if blocks[i].id or _is_story(blocks[i])), end)
        return index
    end = index + 1
    while end < len(blocks) and _is_further(first, blocks[end - 1], blocks[end], owner):
        end += 1
    return end


def _is_further(first: Block, above: Block, block: Block, owner: Block | None) -> bool:
    if block.kind == "table" or block.id or _is_story(block):
        return False
    if wording.is_test_step(block.text):
        return True
    if block.kind == "heading":
        return False
    if block.text.lower().startswith(_FURTHER_STEPS) and not wording.is_binding(block.text):
        return True
    if block.kind == "item":
        is_next_in_list = owner is not None and owner.kind == "item" and depth(block) <= depth(owner)
        if first.kind == "item":
            return depth(block) > depth(first)
        return not (is_next_in_list and (block.number or above is not first) and depth(above) != depth(block))
    is_open = above is first and wording.after_criteria_label(first.text) == ""
    is_same_run = above.kind == "paragraph" and not block.after_gap
    return not wording.is_attribute(block.text) and (is_open or is_same_run or first.kind == "heading")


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


def _is_story(block: Block) -> bool:
    return wording.is_story(wording.without_text_label(block.text))
