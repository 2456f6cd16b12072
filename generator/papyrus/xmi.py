"""XMI files as light trees, written back as Eclipse writes them, so that a save in Papyrus is no diff."""

import re
import sys
from collections.abc import Mapping

from lxml import etree

from req2uml.errors import Req2UmlError
from req2uml.reconcile.graph.nodes import COMMENT, Node
from req2uml.reconcile.state import CONFLICTED

WRAPPER = "xmi:XMI"
UML = "http://www.eclipse.org/uml2/5.0.0/UML"
DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'

_MAX_DEPTH = 200
_CONFLICT_MARKER = re.compile(rb"\n<{7} .*?\n={7}\r?\n", re.DOTALL)
_IN_TEXT = {"&": "&amp;", "<": "&lt;", '"': "&quot;", "\r": "&#xD;"}
_TEXT_ESCAPES = str.maketrans(_IN_TEXT)
_ATTRIBUTE_ESCAPES = str.maketrans(_IN_TEXT | {"\n": "&#xA;", "\t": "&#x9;"})
_NEEDS_ESCAPE = re.compile('[&<"\r\n\t]').search


def empty_document() -> Node:
    header = {
        "xmi:version": "20131001",
        "xmlns:xmi": "http://www.omg.org/spec/XMI/20131001",
        "xmlns:ecore": "http://www.eclipse.org/emf/2002/Ecore",
        "xmlns:uml": UML,
    }
    return Node(WRAPPER, header)


def conflict_line(content: bytes) -> int | None:
    start = content.find(b"\n<<<<<<< ")
    return content.count(b"\n", 0, start) + 2 if start >= 0 and _CONFLICT_MARKER.match(content, start) else None


def _check_no_conflict(content: bytes, file: str) -> None:
    if line := conflict_line(content):
        raise Req2UmlError(f"{file}:{line}: {CONFLICTED}")


def parse(content: bytes, file: str) -> Node:
    """The `xmi:XMI` around the file's roots, even if the file has a single root and so none."""
    try:
        root: Node = etree.fromstring(content, etree.XMLParser(target=_Builder(file), huge_tree=True))
    except etree.XMLSyntaxError as error:
        _check_no_conflict(content, file)
        raise damaged(file, error.msg) from error
    if root.tag == WRAPPER:
        return root
    header = [name for name in root.attributes if name.startswith(("xmlns", "xmi:version", "xsi:schemaLocation"))]
    return Node(WRAPPER, {name: root.attributes.pop(name) for name in header}, [root])


def damaged(file: str, cause: str) -> Req2UmlError:
    return Req2UmlError(f"{file}: is not a file that Papyrus can open: {cause}. Restore it from git.")


class _Builder:
    """Receives lxml's parser events."""

    def __init__(self, file: str) -> None:
        self._file = file
        self._open = [Node("")]
        self._text: list[str] = []
        self._prefixes = {"http://www.w3.org/XML/1998/namespace": "xml"}
        self._names: dict[str, str] = {}

    def _prefixed(self, name: str) -> str:
        uri, _, local = name.rpartition("}")
        prefix = self._prefixes.get(uri[1:])
        prefixed = self._names[name] = sys.intern(f"{prefix}:{local}" if prefix else local)
        return prefixed

    def start(self, tag: str, given: Mapping[str, str], namespaces: Mapping[str | None, str]) -> None:
        names, attributes = self._names, {}
        for prefix, uri in namespaces.items():
            self._prefixes[uri] = prefix or ""
            attributes[f"xmlns:{prefix}" if prefix else "xmlns"] = uri
            names.clear()
        for name, value in given.items():
            attributes[names.get(name) or self._prefixed(name)] = sys.intern(value)
        node = Node(names.get(tag) or self._prefixed(tag), attributes, [])
        self._open[-1].children.append(node)
        self._open.append(node)
        self._text.clear()
        if len(self._open) > _MAX_DEPTH:
            raise damaged(self._file, f"it nests more than {_MAX_DEPTH} elements")

    def data(self, text: str) -> None:
        self._text.append(text)

    def end(self, tag: str) -> None:
        node = self._open.pop()
        if not node.children:
            text = "".join(self._text)
            if text.strip() or not node.attributes:
                node.text = text

    def comment(self, text: str) -> None:
        if len(self._open) > 1:
            self._open[-1].children.append(Node(COMMENT, text=text))

    def doctype(self, *declaration: str) -> None:
        raise damaged(self._file, "it has a DOCTYPE")

    def close(self) -> Node | None:
        return next(iter(self._open[0].children), None)


def escape_attribute(value: str) -> str:
    return value.translate(_ATTRIBUTE_ESCAPES) if _NEEDS_ESCAPE(value) else value


def start_tag(tag: str, attributes: Mapping[str, str]) -> str:
    """Without its closing bracket."""
    return f"<{tag}" + "".join([f' {name}="{escape_attribute(value)}"' for name, value in attributes.items()])


def _write(node: Node, indent: str, lines: list[str]) -> None:
    if node.tag == COMMENT:
        lines.append(f"{indent}<!--{node.text}-->\n")
        return
    start = start_tag(node.tag, node.attributes)
    if node.children:
        lines.append(f"{indent}{start}>\n")
        inner = indent + "  "
        for child in node.children:
            _write(child, inner, lines)
        lines.append(f"{indent}</{node.tag}>\n")
    elif node.text is None:
        lines.append(f"{indent}{start}/>\n")
    else:
        text = node.text.translate(_TEXT_ESCAPES) if _NEEDS_ESCAPE(node.text) else node.text
        lines.append(f"{indent}{start}>{text.replace(']]>', ']]&gt;')}</{node.tag}>\n")


def serialize_node(node: Node, indent: str = "  ") -> bytes:
    lines: list[str] = []
    _write(node, indent, lines)
    return "".join(lines).encode()


def header_in_order(attributes: Mapping[str, str]) -> dict[str, str]:
    """The version, XML's own namespaces, the others by prefix, and then the rest."""
    first = ["xmi:version", "xmlns:xmi", "xmlns:xsi"]
    order = [*first, *sorted(name for name in attributes if name.startswith("xmlns")), *attributes]
    return {name: attributes[name] for name in order if name in attributes}


def serialize(document: Node) -> list[bytes]:
    """The file in pieces, which spares a large model one more copy in memory."""
    header = header_in_order(document.attributes)
    if len(document.children) == 1:
        [root] = document.children
        return [DECLARATION.encode(), serialize_node(Node(root.tag, header | root.attributes, root.children), "")]
    pieces = [f"{DECLARATION}{start_tag(WRAPPER, header)}>\n".encode()]
    for root in document.children:
        if len(root.children) < 10:
            pieces.append(serialize_node(root))
        else:
            pieces.append(f"  {start_tag(root.tag, root.attributes)}>\n".encode())
            pieces += [serialize_node(child, "    ") for child in root.children]
            pieces.append(f"  </{root.tag}>\n".encode())
    return [*pieces, f"</{WRAPPER}>\n".encode()]
