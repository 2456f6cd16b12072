"""StrictDoc's SDoc, in today's syntax and in the older one with [SECTION], [FREETEXT] and [COMPOSITE_...]."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from req2uml.errors import Req2UmlError
from req2uml.options import ReadingOptions
from req2uml.readers import limits
from req2uml.readers.blocks import Record
from req2uml.readers.files import File, Found
from req2uml.readers.markup import normalise
from req2uml.readers.tables.table import read_records
from req2uml.requirements import Skipped, Source

_TAG = re.compile(r"(\[\[?)(/?)([A-Z]+(?:_[A-Z]+)*)\]\]?")
_FIELD = re.compile(r"([A-Z][\w-]*): *(.*)")
_SETTINGS = ("DOCUMENT", "FRAGMENT", "GRAMMAR", "BIBLIOGRAPHY")
_INCLUDES = ("DOCUMENT_FROM_FILE", "FRAGMENT_FROM_FILE")
_CONTENTS = ("STATEMENT", "DESCRIPTION", "CONTENT")
_MARKUP = [
    (r"\[LINK: ([^\[\],\n]+)(?:, ([^\[\]\n]+))?\]", lambda link: link[2] or link[1]),
    (r"(?m)^\[ANCHOR: .*\]$|^\.\. [\w-]+::.*(?:\n(?: .*|$))*", lambda _: ""),
    (r"``([^`]+)``|`([^`<]*[^`<\s])\s+<[^`<>]+>`__?", lambda span: span[1] or span[2]),
]


class _Node(NamedTuple):
    """`above` has the titles of the sections that are open."""

    tag: str
    fields: dict[str, str]
    source: Source
    above: tuple[str, ...]


def read_parts(files: Sequence[File], options: ReadingOptions) -> list[Found]:
    """Documents include one another, so all are read together."""
    documents = {os.path.realpath(file.name): _nodes(file) for file in files}
    included = {_target(node) for nodes in documents.values() for node in nodes if node.tag in _INCLUDES}
    unread = dict(documents)
    found: list[Found] = []
    records = []

    def place(path: str, outer: tuple[str, ...], depth: int) -> None:
        for node in unread.pop(path, ()):
            limits.check_nesting(depth, node.source)
            if node.tag == "DOCUMENT" and depth:
                outer = (*outer, normalise(node.fields.get("TITLE", "")))
            above = tuple(filter(None, (*outer, *node.above)))
            if node.tag in _INCLUDES:
                if _target(node) not in documents:
                    raise Req2UmlError(
                        f"{node.source}: includes {node.fields.get('FILE', 'a file')}, which is not among the inputs. "
                        "Name that file too, or the folder that holds both."
                    )
                place(_target(node), above, depth + 1)
            elif node.tag in ("TEXT", "FREETEXT"):
                found.append(Skipped("free text", node.source, normalise(_content(node)), node.fields.get("UID")))
            elif node.tag not in (*_SETTINGS, "SECTION"):
                records.append(_record(node, above))

    for path in sorted(documents, key=included.__contains__):
        place(path, (), 0)
    return [*found, *read_records(records, options)]


def _target(node: _Node) -> str:
    name = node.fields.get("FILE", "").replace("\\", "/").replace("\0", "")
    return os.path.realpath(PurePosixPath(node.source.file).parent / name)


def _record(node: _Node, above: tuple[str, ...]) -> Record:
    own = {name: value for name, value in node.fields.items() if name not in _CONTENTS}
    key = node.fields.get("UID") or node.fields.get("MID", "")
    kind = node.tag.removeprefix("COMPOSITE_")
    return Record(own | {"Key": key, "Item type": kind, "Requirement text": _content(node)}, node.source, above)


def _content(node: _Node) -> str:
    text = next(filter(None, map(node.fields.get, _CONTENTS)), "")
    for pattern, replacement in _MARKUP:
        text = re.sub(pattern, replacement, text)
    return text


def _nodes(file: File) -> list[_Node]:
    nodes: list[_Node] = []
    opened: list[_Node] = []
    lines = enumerate(map(str.rstrip, file.text().split("\n")), start=1)
    for number, line in lines:
        source = Source(file.name, number)
        if not (tag := _TAG.fullmatch(line.strip())):
            if (field := _FIELD.fullmatch(line)) and nodes:
                value = _until("<<<", lines, source) if field[2] == ">>>" else field[2]
                nodes[-1].fields.setdefault(field[1], value)
        elif tag[2]:
            if not opened or opened.pop().tag != tag[3]:
                raise Req2UmlError(f"{source}: {tag[0]} closes nothing that is open here. Remove it, or open it above.")
        else:
            fields = {"STATEMENT": _until("[/FREETEXT]", lines, source)} if tag[3] == "FREETEXT" else {}
            above = tuple(normalise(outer.fields.get("TITLE", "")) for outer in opened)
            nodes.append(_Node(tag[3], fields, source, above))
            if tag[1] == "[[" or tag[3] == "SECTION" or tag[3].startswith("COMPOSITE_"):
                opened.append(nodes[-1])
                limits.check_nesting(len(opened), source)
    if opened:
        raise Req2UmlError(f"{opened[-1].source}: this {opened[-1].tag} is never closed. Check that the file is whole.")
    return nodes


def _until(end: str, lines: Iterator[tuple[int, str]], source: Source) -> str:
    text: list[str] = []
    for _, line in lines:
        if line == end:
            return "\n".join(text)
        if end == "<<<" and line.endswith(": >>>") and _FIELD.fullmatch(line):
            break
        text.append(line)
    raise Req2UmlError(f"{source}: the text that starts here does not end. Put {end} on a line of its own below it.")
