"""Describe each node to the classifier: its type, its number, its shape, and how these differ from the nodes before."""

import re
from collections.abc import Iterator, Sequence

from req2uml.ml.blocks.features import Sight
from req2uml.readers import wording
from req2uml.readers.blocks import UNRANKED, Block
from req2uml.readers.documents.tree import LABEL, Node

_WIDE_MARKS = str.maketrans({"。": ".", "：": ": ", "；": ";", "，": ",", "？": "?", "）": ")"})
_SIZES = (1, 2, 3, 5, 8, 12, 20, 35, 60)
_WORDINGS = (wording.is_story, wording.is_binding, wording.is_statement, wording.is_command, wording.is_clause)


def sights(nodes: Sequence[Node]) -> list[Sight]:
    headings = sum(node.rank is not None and node.rank < LABEL for node in nodes)
    whole = [f"blocks={_step(len(nodes), (4, 15, 60))}", f"headings={_step(headings, (0, 1, 5))}"]
    counts: dict[str, int] = {}
    found = []
    for index, node in enumerate(nodes):
        looks = [*whole, *_own(node), *_numbering(node.block, counts)]
        looks += _against(nodes[index - 1], node) if index else ["place=first"]
        found.append(Sight(node.block.text, looks, node.parent))
    return found


def _step(value: float, steps: Sequence[int]) -> int:
    return sum(value > step for step in steps)


def _sign(value: float) -> int:
    return (value > 0) - (value < 0)


def _own(node: Node) -> Iterator[str]:
    block, text = node.block, node.block.text.translate(_WIDE_MARKS).rstrip()
    words = text.split()
    yield f"kind={block.kind}"
    yield f"words={_step(wording.word_count(text), _SIZES)}"
    yield f"column={min(node.column, 3)}"
    yield f"stands out={block.kind == 'heading' or block.prominence > 0}"
    yield f"rank={node.rank if node.rank is None or node.rank < 5 else f'{node.rank // UNRANKED}x'}"
    yield f"end={text[-1:] if text[-1:] in '.:;,?)' else ''}"
    capitals = sum(word[0].isupper() for word in words[:8]) / max(len(words[:8]), 1)
    yield f"case={'upper' if text.isupper() else 'title' if capitals > 0.6 else text[:1].isupper()}"
    yield f"field={bool(re.match(r'[^:.]{2,45}: ', text))}"
    yield from (f"wording={test.__name__}" for test in _WORDINGS if test(text))


def _numbering(block: Block, counts: dict[str, int]) -> Iterator[str]:
    """`counts` has the last number of each shape."""
    if not (marker := block.id or block.number):
        return
    shape = re.sub(r"[a-z]+", "a", re.sub(r"[A-Z]+", "A", re.sub(r"[\d一二三四五六七八九十]+", "0", marker)))
    yield f"marker={shape[:7]}"
    yield from (f"series={letters.lower()}" for letters in re.findall(r"[A-Za-z]{2,}", marker)[:2])
    if digits := re.findall(r"\d{1,9}", marker):
        count = int(digits[-1])
        yield f"count={'first' if count <= 1 else 'next' if count == counts.get(shape, 0) + 1 else 'other'}"
        counts[shape] = count


def _against(above: Node, node: Node) -> Iterator[str]:
    if above.block.kind != "heading" != node.block.kind:
        yield f"indent={_sign(node.block.level - above.block.level)}"
    if node.rank is not None and above.rank is not None:
        yield f"deeper={_sign(node.rank - above.rank)}"
    if node.column:
        yield f"next column={_sign(node.column - above.column) if node.table is above.table else 'new'}"
