"""Describe each node to the classifier: its type, its number, its shape, and how these differ from the nodes before."""

import re
from collections import Counter, deque
from collections.abc import Iterator, Sequence

from req2uml.ml.blocks.features import Sight
from req2uml.ml.languages import language_of
from req2uml.readers import wording
from req2uml.readers.blocks import UNRANKED, Block
from req2uml.readers.documents.fields import field_of
from req2uml.readers.documents.tree import LABEL, Node

_WIDE_MARKS = str.maketrans({"。": ".", "：": ": ", "；": ";", "，": ",", "？": "?", "）": ")"})
_SIZES = (1, 2, 3, 5, 8, 12, 20, 35, 60)
_TEMPLATE_REACH = 15
_WORDINGS = (wording.is_story, wording.is_binding, wording.is_statement, wording.is_command, wording.is_clause)


def sights(nodes: Sequence[Node]) -> list[Sight]:
    headings = sum(node.rank is not None and node.rank < LABEL for node in nodes)
    whole = [f"blocks={_step(len(nodes), (4, 15, 60))}", f"headings={_step(headings, (0, 1, 5))}"]
    counts: dict[str, int] = {}
    names = [_field_name(node.block.text) for node in nodes]
    repeats = Counter(filter(None, names))
    fields = [name if repeats[name] > 1 else "" for name in names]
    order = range(len(nodes))
    twins = zip(_twins(nodes, fields, order), _twins(nodes, fields, order[::-1])[::-1], _alike(nodes), strict=True)
    subjects: deque[str] = deque(maxlen=6)
    latest: tuple[int, str] | None = None
    found = []
    for index, (node, groups) in enumerate(zip(nodes, twins, strict=True)):
        looks = [*whole, *_own(node), *_numbering(node.block, counts), *_grammar(node.block.text, subjects)]
        looks += _against(nodes[index - 1], node) if index else ["place=first"]
        if held := field_of(node.block):
            latest = index, held
        if latest and index - latest[0] < _TEMPLATE_REACH:
            looks.append(f"field={latest[1]}+{min(index - latest[0], 2)}")
        looks.append(f"repeats={_step(repeats[names[index]], (0, 1, 2))}")
        looks.append(f"fields ahead={_step(len(set(fields[index + 1 : index + 13]) - {''}), (0, 1, 3))}")
        found.append(Sight(node.block.text, looks, node.parent, groups))
    return found


def _field_name(text: str) -> str:
    """What stands before a colon, or a short text whole."""
    name = text[:60].translate(_WIDE_MARKS).partition(": ")[0]
    return re.sub(r"[\W\d]", "", name.lower()) if wording.word_count(name) <= 5 and len(name) < 50 else ""


def _twins(nodes: Sequence[Node], fields: Sequence[str], order: range) -> list[int]:
    """For each node, the first that looks the same and lies as far past the same repeated field."""
    first: dict[object, int] = {}
    found, field, distance = [], "", 0
    for index in order:
        node = nodes[index]
        field, distance = (fields[index], 0) if fields[index] else (field, distance + 1)
        place = field, min(distance, 2), node.rank, node.column, node.block.kind, node.block.prominence
        found.append(first.setdefault(place, index) if field and distance < _TEMPLATE_REACH else index)
    return found


def _alike(nodes: Sequence[Node]) -> Iterator[int]:
    """For each node, the first that looks the same under its heading, or in its column."""
    first: dict[object, int] = {}
    for index, node in enumerate(nodes):
        block = node.block
        look = node.rank, block.kind, block.prominence, _shape(block.id or block.number)
        yield first.setdefault((id(node.table), node.column) if node.column else (node.parent, look), index)


def _grammar(text: str, subjects: deque[str]) -> Iterator[str]:
    """In a flow, a few subjects take turns. `subjects` has the latest."""
    subject, form, verb = language_of(text).documents.clause(text)
    if form:
        subject = subject.lower()
        turn = "none" if not subject else "new" if subject not in subjects else str(subject == subjects[-1])
        yield from (f"form={form}", f"verb={verb}", f"turn={turn}")
        subjects.append(subject)


def _shape(marker: str) -> str:
    return re.sub(r"[a-z]+", "a", re.sub(r"[A-Z]+", "A", re.sub(r"[\d一二三四五六七八九十]+", "0", marker)))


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
    shape = _shape(marker)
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
