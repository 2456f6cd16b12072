"""A document as one tree: its blocks and the cells of its tables, each under the block that its looks put over it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from req2uml.ml.blocks.features import Role
from req2uml.readers import wording
from req2uml.readers.blocks import UNRANKED, Block, labelled_block
from req2uml.readers.documents.lists import depth
from req2uml.readers.labels import ordinal_depth, outline_depth
from req2uml.readers.lines import text_blocks

# Below every heading: a line that names a field, and then a line over a list.
LABEL, LEAD = 2 * UNRANKED, 3 * UNRANKED

_CHAPTER = re.compile(r"(\d{1,2}) (?=[A-Z一-鿿])")
_LONGEST_TITLE = 14


@dataclass(slots=True, eq=False)
class Node:
    """`column` counts from 1 in a `table`. `rank` is None for what can head nothing; a lower one heads a higher.

    `told` is the role that the authors' own words give it, whatever the classifier thinks.
    """

    block: Block
    table: Block | None = None
    column: int = 0
    rank: int | None = None
    parent: int = -1
    told: Role | None = None
    role: Role = "requirement"
    odds: dict[Role, float] = field(default_factory=dict)


def flattened(blocks: Iterable[Block]) -> Iterator[Node]:
    for block in blocks:
        if block.kind != "table":
            yield Node(block)
            continue
        for row in block.rows:
            for column, cell in enumerate(row.cells):
                if column not in row.carried and cell.strip():
                    parts = text_blocks(cell.replace("\r\n", "\n"), row.source, numbered=False)
                    yield from (Node(part, block, column + 1) for part in parts if part.kind != "aside")


def with_their_numbers(nodes: Sequence[Node]) -> Iterator[Node]:
    """A number in a cell of its own, or on a line of its own, is that of the text after it."""
    number = ""
    for at, (node, below) in enumerate(zip(nodes, [*nodes[1:], None], strict=False)):
        block = node.block
        is_number = not block.id and re.fullmatch(r"\d{1,2}(?:\.?[a-z]\d?|\.\d{1,2})?[.)]?", block.text)
        if is_number and below and not number and 0 < node.column < below.column:
            number = block.text.rstrip(".)")
            continue
        if number and _is_before_the_text(nodes[at : at + 4]):
            yield node
            continue
        if number and not (block.number or block.id):
            label = labelled_block(f"{number}. x", block.source)
            block.kind, block.number, block.id = label.kind, label.number, label.id
        elif block.kind in ("paragraph", "heading") and not block.id and (chapter := _CHAPTER.match(block.text)):
            block.number, block.text = chapter[1], block.text[chapter.end() :]
        elif block.kind == "item" and not node.column and ordinal_depth(block.number) and is_short(block):
            block.kind = "paragraph"
        number = ""
        yield node


def _is_before_the_text(cells: Sequence[Node]) -> bool:
    """In a row "3 | Clerk | Signs the form in ink", the number is that of the last cell."""
    in_row = takewhile(lambda pair: pair[0].column < pair[1].column, pairwise(cells))
    has_text = any(wording.ends_sentence(cell.block.text) for _, cell in in_row)
    return has_text and wording.word_count(cells[0].block.text) <= 2


def is_short(block: Block) -> bool:
    """Short enough for a heading, and no sentence unless its type stands out."""
    if block.kind == "heading" or block.prominence:
        return wording.word_count(block.text) <= 2 * _LONGEST_TITLE
    is_open = not wording.ends_sentence(block.text) and not wording.is_statement(block.text)
    return is_open and wording.word_count(block.text) <= (_LONGEST_TITLE if block.id else 8)


def grow(nodes: Sequence[Node]) -> None:
    """Give each node its rank and its parent. What only looks like a chapter becomes an item."""
    forms = sorted({ordinal_depth(node.block.number) for node in nodes if node.block.number} - {0})
    _take_strays_for_items(nodes)
    levels = [_numbered_level(node, forms) for node in nodes]
    numbered = {(node.block.prominence, level) for node, level in zip(nodes, levels, strict=True) if level}
    sizes = sorted({node.block.prominence for node in nodes} | {0}, reverse=True)
    stack: list[int] = []
    for index, node in enumerate(nodes):
        node.rank = _rank(node, levels[index], numbered, sizes)
        while stack and not _heads(nodes[stack[-1]], node):
            stack.pop()
        node.parent = stack[-1] if stack else -1
        if node.rank is not None:
            stack.append(index)


def _take_strays_for_items(nodes: Sequence[Node]) -> None:
    """Between 2.3 and 2.4, a "1" or a "3" opens no chapter, whatever its type."""
    chapter, waiting = 0, []
    for block in (node.block for node in nodes if not node.column):
        if block.number.isdecimal() and block.kind != "heading":
            waiting.append(block)
        elif outline_depth(block.id) > 1 and block.id[0].isdigit():
            following = int(block.id.partition(".")[0])
            for stray in waiting if 0 < chapter <= following else ():
                if not chapter < int(stray.number) <= following:
                    stray.kind, stray.prominence = "item", 0
            chapter, waiting = following, []


def look(node: Node) -> tuple[object, ...]:
    return node.block.kind, node.block.prominence, node.column, bool(node.block.id)


def ranked_look(node: Node) -> tuple[object, ...]:
    return *look(node), node.rank


def above(node: Node, nodes: Sequence[Node]) -> Iterator[Node]:
    """Its parent, and so on outwards."""
    while node.parent >= 0:
        yield (node := nodes[node.parent])


def _numbered_level(node: Node, forms: list[int]) -> int:
    """`forms` are those of the document's Chinese numbers, which all rank above a plain digit."""
    block = node.block
    if node.column or not (block.id or block.number) or not is_short(block):
        return 0
    if forms and (form := ordinal_depth(block.number)):
        return forms.index(form) + 1
    is_chapter = block.number.isdigit() and (block.prominence or block.kind != "item")
    return outline_depth(block.id) or (len(forms) + 1 if is_chapter else 0)


def _rank(node: Node, level: int, numbered: set[tuple[float, int]], sizes: list[float]) -> int | None:
    block = node.block
    if block.kind == "heading" and not node.column:
        return block.level
    if level:
        return level
    if block.prominence and is_short(block) and not node.column and (block.kind != "item" or block.number.isupper()):
        # Large type ranks with the numbered headings of its size, and bold type below them all.
        peers = [level for size, level in numbered if 1 < size <= block.prominence]
        return min(peers, default=UNRANKED + min(sizes.index(block.prominence), UNRANKED - 2))
    if block.kind != "item" and node.column <= 1 and is_short(block):
        return LABEL - (block.text.isupper() or bool(block.id) or wording.names_a_group(block.text))
    return LEAD if block.kind == "item" or block.text.endswith((":", "：")) or wording.is_story(block.text) else None


def _heads(upper: Node, node: Node) -> bool:
    if upper.rank == LEAD:
        return node.block.kind == "item" and (node.rank or LEAD) >= LEAD and depth(node.block) > depth(upper.block)
    if upper.column and upper.table is not node.table:
        return False
    return node.rank is None or (upper.rank or 0) < node.rank
