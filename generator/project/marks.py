"""The list of marks in a `.uml` or `.notation`, in a form that Papyrus hides and saves unchanged.

Each mark has a line of its own, so that git merges the lists of two branches.
"""

import re
from collections.abc import Collection

from req2uml.papyrus import xmi
from req2uml.reconcile.graph.nodes import ID, Node
from req2uml.reconcile.graph.tree import root_of
from req2uml.reconcile.identity import element_id
from req2uml.scratch.spool import Pieces

LIST_ID = element_id("marks")
_NAME = "req2uml"
_STYLE, _VALUE = "notation:StringListValueStyle", "stringListValue"
_STYLE_START = f'<{_STYLE} xmi:id="{LIST_ID}"'.encode()
_STYLE_END = f"</{_STYLE}>".encode()
_EMPTY_LIST = re.compile(f'(?m)^( *)(<eAnnotations [^<>]*"{LIST_ID}"[^<>]*)/>'.encode())


def _root(document: Node) -> Node:
    return root_of(document) or Node("")


def are_in(content: bytes) -> bool:
    return LIST_ID.encode() in content


def take_from_uml(document: Node) -> set[str] | None:
    """Remove the list from the document. None if it has none."""
    root = _root(document)
    lists = [child for child in root.children if child.id == LIST_ID]
    root.children = [child for child in root.children if child.id != LIST_ID]
    return {entry.attributes.get("key", "") for each in lists for entry in each.all("details")} if lists else None


def make_room_in_uml(document: Node) -> None:
    """An empty list, for `filled_in`."""
    annotation = Node("eAnnotations", {"xmi:type": "ecore:EAnnotation", ID: LIST_ID, "source": _NAME})
    _root(document).children.insert(0, annotation)
    document.attributes.setdefault("xmlns:ecore", "http://www.eclipse.org/emf/2002/Ecore")


def filled_in(uml: Pieces, marks: Collection[str]) -> Pieces:
    """The marks are known only when the graph is written and gone."""
    at, empty = next((at, found) for at, piece in enumerate(uml) if (found := _EMPTY_LIST.search(bytes(piece))))
    indent, start = (group.decode() for group in empty.groups())
    entry = f'{indent}  <details xmi:type="ecore:EStringToStringMapEntry"'
    details = "".join([f'{entry} xmi:id="_m{mark}" key="{mark}"/>\n' for mark in marks])
    filled = f"{indent}{start}>\n{details}{indent}</eAnnotations>".encode() if marks else empty[0]
    return [*uml[:at], empty.string[: empty.start()], filled, empty.string[empty.end() :], *uml[at + 1 :]]


def is_list(piece: bytes) -> bool:
    """Of the pieces that `filled_in` gives, all others are whole lines."""
    return piece.endswith(b"</eAnnotations>")


def _span(content: bytes) -> slice | None:
    """A large file is never parsed as a whole."""
    start = content.find(_STYLE_START)
    end = content.find(_STYLE_END, max(start, 0)) + len(_STYLE_END)
    return None if start < 0 or end < start or xmi.conflict_line(content) else slice(start, end)


def listed_in_notation(pieces: Pieces) -> set[str] | None:
    for piece in map(bytes, pieces):
        if span := _span(piece):
            return set(re.findall(rf"<{_VALUE}>(\w+)<", piece[span].decode(errors="replace"), re.ASCII))
    return None


def without_list(content: bytes) -> bytes:
    """Of a `.notation`."""
    return content[: span.start].rstrip() + content[span.stop :] if (span := _span(content)) else content


def for_notation(marks: Collection[str]) -> bytes:
    """The root that comes first, since Papyrus adds diagrams at the end."""
    start, end = f"    <{_VALUE}>", f"</{_VALUE}>\n"
    head = f'  <{_STYLE} xmi:id="{LIST_ID}" name="{_NAME}">\n'
    return f"{head}{start}{(end + start).join(marks)}{end}  </{_STYLE}>\n".encode() if marks else b""
