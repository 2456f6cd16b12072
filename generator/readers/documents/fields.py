"""The named fields that a document repeats, such as "Actors" and "Main flow", with what stands under each name."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import pairwise, takewhile
from statistics import mean
from typing import cast

from req2uml.ml.blocks.features import Role
from req2uml.readers import wording
from req2uml.readers.blocks import Block
from req2uml.readers.documents.tree import LABEL, Node
from req2uml.readers.labels import split_field

FIELDS: tuple[Role, ...] = (
    "goal", "actors", "pre", "post", "step", "detail", "branch", "branchstep", "includes", "extends",
)  # fmt: skip

_FIELD_NAME = wording.InAnyLanguage("documents.FIELD_NAME")
_NOTHING = wording.InAnyLanguage("documents.NOTHING")
_BEFORE_STOP = re.compile(r"[A-Z][\w -]{3,30}(?=\. \w)")
_BEFORE_COLON = re.compile(r"(?: [^\s:]{1,20}){1,4}:(?= |$)")
_IN_FLOWS: tuple[Role, ...] = ("step", "detail", "branch", "branchstep")
_PROMISES: dict[Role | None, tuple[Role, ...]] = {
    "actors": ("actors",),
    "pre": ("pre",),
    "post": ("post",),
    "step": ("step", "detail"),
    "branch": ("branchstep", "branch", "detail"),
}
_LONGEST_NAME = 60
_SURE = 0.9


@dataclass(slots=True)
class Field:
    """`at` is the place of its name. If the first value follows the name in one block, `values` start with that."""

    at: int
    name: str
    is_inline: bool
    holds: Role | None
    is_usual: bool = False
    values: Sequence[Node] = ()


def one_field_each(nodes: Iterable[Node]) -> Iterator[Node]:
    """Cut "Actor: Clerk Level: user goal" in two. A form has such lines, and a PDF may run two lines into one.

    "Actor. Clerk" gets its colon.
    """
    for node in nodes:
        block = node.block
        if (stop := _BEFORE_STOP.match(block.text)) and holds(stop[0]) in FIELDS:
            block.text = block.text.replace(".", ":", 1)
        name, value = split_field(block.text)
        while value and block.kind == "paragraph" and holds(name) and (cut := _next_field(value)):
            cut += len(block.text) - len(value)
            yield replace(node, block=replace(block, text=block.text[: cut - 1], line_starts=()))
            block = replace(block, text=block.text[cut:], number="", id="", line_starts=())
            node, (name, value) = replace(node, block=block), split_field(block.text)
        yield node


def _next_field(value: str) -> int:
    for words in _BEFORE_COLON.finditer(value):
        starts = (words.start() + space.end() for space in re.finditer(" (?=[A-Z])", words[0]))
        if start := next((start for start in starts if holds(value[start : words.end()])), 0):
            return start
    return 0


def _plain(name: str) -> str:
    return " ".join(re.sub(r"\([^()]*\)|[\W\d_]", " ", name.lower()).split())


@lru_cache(maxsize=4096)
def holds(name: str) -> Role | None:
    """What a field with this name holds, if the name is a usual one."""
    known = _FIELD_NAME.fullmatch(_plain(name))
    return cast(Role, known.lastgroup) if known else None


def field_of(block: Block) -> Role | None:
    """What the field holds whose usual name the block is, or starts with."""
    return holds(split_field(block.text)[0] or block.text[:_LONGEST_NAME])


def repeated_fields(nodes: Sequence[Node]) -> list[Field]:
    """A usual name tells what a field holds. For another, the classifier's answers for all its values do."""
    named = list(_named(nodes))
    looks = [(field.holds or field.name, field.is_inline or _look(nodes[field.at])) for field in named]
    counts = Counter(looks)
    fields = [field for field, look in zip(named, looks, strict=True) if counts[look] > 1]
    unknown = defaultdict(list)
    for field, following in pairwise([*fields, Field(len(nodes), "", False, None)]):
        label = nodes[field.at]
        under = takewhile(partial(_is_under, label), nodes[field.at + 1 : following.at])
        field.values = [label, *under] if field.is_inline else list(under)
        if field.values and not field.holds:
            unknown[field.name].append(field)
    for alike in (alike for alike in unknown.values() if len(alike) > 2):
        for role in ("case", "goal", "actors", "pre", "post"):
            if mean(field.values[0].odds.get(role, 0) for field in alike) > 0.6:
                for field in alike:
                    field.holds = role
    return fields


def _look(label: Node) -> tuple[int, int]:
    """A chapter "Actors" is no field "Actors"."""
    return label.column, min(label.rank or LABEL, LABEL - 1)


def _named(nodes: Sequence[Node]) -> Iterator[Field]:
    for at, node in enumerate(nodes):
        name, value = split_field(node.block.text)
        name = name or node.block.text
        if len(name) > _LONGEST_NAME:
            continue
        is_inline = name != node.block.text and bool(value)
        plain, held = _plain(name), holds(name)
        is_turn = is_inline and held in (None, "actors") and node.role in _IN_FLOWS
        if plain and not is_turn and not _is_column_name(nodes, at) and (held or is_inline or node.role == "label"):
            yield Field(at, plain, is_inline, held, bool(held))


def _is_column_name(nodes: Sequence[Node], at: int) -> bool:
    """It follows another name in its row, and has its values below it."""
    left = nodes[at - 1]
    return at > 0 and 0 < left.column < nodes[at].column and left.role == "label"


def _is_under(label: Node, node: Node) -> bool:
    if node.role == "label" and node.odds.get("label", 0) > _SURE:
        return False
    if split_field(node.block.text)[0] and node.role in FIELDS and node.block.kind != "item":
        return False
    if label.column:
        return node.table is label.table and (node.column > 1 or node.rank != LABEL)
    return node.role != "case" and (node.rank is None or node.rank >= LABEL - 1)


def fill(field: Field, nodes: Sequence[Node]) -> None:
    """Give the values of a use case's field the role that its name promises."""
    if field.holds not in _PROMISES:
        return
    if not field.is_inline:
        settle(nodes[field.at], "label")
    values = [node for node in field.values if node.role != "case" and not _NOTHING.fullmatch(node.block.text)]
    for node in _steps_among(values) if field.holds == "step" else _meant_among(values, is_sure=field.is_usual):
        if node.role not in _PROMISES[field.holds]:
            settle(node, _PROMISES[field.holds][0])


def _steps_among(values: Sequence[Node]) -> list[Node]:
    """The numbered items; without any, the bullets or else the paragraphs, if the classifier sees no step at all."""
    items = [node for node in values if node.block.kind == "item"]
    numbered = [node for node in items if node.block.number.isdigit()]
    if any(node.role == "step" for node in values):
        return [node for node in numbered if _is_in_doubt(node)]
    return numbered or [node for node in items or values if node.role != "meta" and _is_in_doubt(node)]


def _meant_among(values: Sequence[Node], *, is_sure: bool) -> Iterator[Node]:
    """The first value, or the list that it starts. Where the field ends after that is less certain."""
    for node in values:
        is_first = node is values[0] or node.block.kind == values[0].block.kind == "item"
        is_first = is_first and not node.block.text.endswith((":", "："))
        if (is_first and is_sure) or ((is_first or node.role in FIELDS) and _is_in_doubt(node)):
            yield node


def _is_in_doubt(node: Node) -> bool:
    return node.odds.get(node.role, 0) < _SURE


def settle(node: Node, role: Role) -> None:
    node.role, node.odds = role, {role: 1.0}
