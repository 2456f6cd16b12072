"""XMI files as light trees, written back as Eclipse writes them, so that a save in Papyrus is no diff."""

import re
from collections.abc import Iterator, Mapping
from xml.parsers import expat

from req2uml.errors import Req2UmlError
from req2uml.reconcile.graph.metamodel import TEXTS
from req2uml.reconcile.graph.nodes import COMMENT, ID, Node, text_value
from req2uml.reconcile.state import CONFLICTED

WRAPPER = "xmi:XMI"
UML = "http://www.eclipse.org/uml2/5.0.0/UML"
DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'

_MAX_DEPTH = 200
_PIECE_LINES, _PIECE_CHILDREN = 2000, 100
_OTHER_ENCODING = re.compile(rb"""<\?xml[^>]*encoding=["'](?!(?i:UTF-?8))([\w-]+)""")
_CONFLICT_MARKER = re.compile(rb"\n<{7} .*?\n={7}\r?\n", re.DOTALL)
_IN_TEXT = {"&": "&amp;", "<": "&lt;", '"': "&quot;", "\r": "&#xD;"}
_TEXT_ESCAPES = str.maketrans(_IN_TEXT)
_ATTRIBUTE_ESCAPES = str.maketrans(_IN_TEXT | {"\n": "&#xA;", "\t": "&#x9;"})
_NEEDS_ESCAPE = re.compile('[&<"\r\n\t]').search

# Papyrus loads an activity's parts by either name and saves the first, while plain EMF knows only the second.
# The graph has the first. A file gets the second until Papyrus has saved it, which its header then notes in memory.
_ACTIVITY = "uml:Activity"
_ECORE_NAMES = {"node": "ownedNode", "group": "ownedGroup"}
_GRAPH_NAMES = {name: tag for tag, saved in _ECORE_NAMES.items() for name in (tag, saved)}
_HAS_PAPYRUS_NAMES = "(Papyrus's names)"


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
        root = _root(content, file)
    except (expat.ExpatError, LookupError, ValueError) as error:
        _check_no_conflict(content, file)
        raise damaged(file, str(error)) from error
    if root.tag == WRAPPER:
        return root
    starts = ("xmlns", "xmi:version", "xsi:schemaLocation", _HAS_PAPYRUS_NAMES)
    header = [name for name in root.attributes if name.startswith(starts)]
    return Node(WRAPPER, {name: root.attributes.pop(name) for name in header}, [root])


def damaged(file: str, cause: str) -> Req2UmlError:
    return Req2UmlError(f"{file}: is not a file that Papyrus can open: {cause}. Restore it from git.")


def _root(content: bytes, file: str) -> Node:
    """Names keep the prefixes that the file gives them."""
    owners, texts = [Node("")], list[str]()
    # Types, names, references and texts repeat, and a large model has no room for each copy.
    shared = dict[str, str]().setdefault

    def start(tag: str, attributes: dict[str, str]) -> None:
        if tag in _GRAPH_NAMES and owners[-1].type == _ACTIVITY:
            if tag in _ECORE_NAMES:
                owners[1].attributes[_HAS_PAPYRUS_NAMES] = ""
            tag = _GRAPH_NAMES[tag]
        node = Node(tag, {name: value if name == ID else shared(value, value) for name, value in attributes.items()})
        owners[-1].children.append(node)
        owners.append(node)
        texts.clear()
        if len(owners) > _MAX_DEPTH:
            raise damaged(file, f"it nests more than {_MAX_DEPTH} elements")

    def end(tag: str) -> None:
        node = owners.pop()
        if not node.children and (texts or not node.attributes):
            text = "".join(texts)
            if tag in TEXTS and not node.attributes and len(owners) > 1:
                owners[-1].children[-1] = text_value(tag, shared(text, text))
            elif text.strip() or not node.attributes:
                node.text = text

    def comment(text: str) -> None:
        if len(owners) > 1:
            owners[-1].children.append(Node(COMMENT, text=text))

    def doctype(*declaration: object) -> None:
        raise damaged(file, "it has a DOCTYPE")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, texts.append
    parser.CommentHandler, parser.StartDoctypeDeclHandler = comment, doctype
    # Expat knows no multi-byte encoding but Unicode's.
    declared = _OTHER_ENCODING.match(content)
    parser.Parse(content.decode(declared[1].decode()) if declared else content, True)
    return owners[0].children.pop()


def escape_attribute(value: str) -> str:
    return value.translate(_ATTRIBUTE_ESCAPES) if _NEEDS_ESCAPE(value) else value


def start_tag(tag: str, attributes: Mapping[str, str]) -> str:
    """Without its closing bracket."""
    if not attributes:
        return f"<{tag}"
    if _NEEDS_ESCAPE("".join(attributes.values())):
        attributes = {name: escape_attribute(value) for name, value in attributes.items()}
    pairs = '" '.join(map('="'.join, attributes.items()))
    return f'<{tag} {pairs}"'


def _children(node: Node, names: Mapping[str, str]) -> list[Node]:
    if node.attributes.get("xmi:type") != _ACTIVITY:
        return node.children
    return [Node(names.get(each.tag, each.tag), each.attributes, each.children, each.text) for each in node.children]


def _write(node: Node, indent: str, lines: list[str], names: Mapping[str, str]) -> None:
    if node.tag == COMMENT:
        lines.append(f"{indent}<!--{node.text}-->\n")
        return
    start = start_tag(node.tag, node.attributes)
    if node.children:
        lines.append(f"{indent}{start}>\n")
        inner = indent + "  "
        for child in _children(node, names):
            _write(child, inner, lines, names)
        lines.append(f"{indent}</{node.tag}>\n")
    elif node.text is None:
        lines.append(f"{indent}{start}/>\n")
    else:
        text = node.text.translate(_TEXT_ESCAPES) if _NEEDS_ESCAPE(node.text) else node.text
        lines.append(f"{indent}{start}>{text.replace(']]>', ']]&gt;')}</{node.tag}>\n")


def serialize_node(node: Node, indent: str = "  ", names: Mapping[str, str] = {}) -> bytes:
    lines: list[str] = []
    _write(node, indent, lines, names)
    return "".join(lines).encode()


def header_in_order(attributes: Mapping[str, str]) -> dict[str, str]:
    """The version, XML's own namespaces, the others by prefix, and then the rest."""
    first = ["xmi:version", "xmlns:xmi", "xmlns:xsi"]
    order = [*first, *sorted(name for name in attributes if name.startswith("xmlns")), *attributes]
    return {name: attributes[name] for name in order if name in attributes}


def serialize(document: Node) -> Iterator[bytes]:
    """The file in pieces, which spares a large model one more copy in memory."""
    header = header_in_order(document.attributes)
    names = _ECORE_NAMES if header.pop(_HAS_PAPYRUS_NAMES, None) is None else {}
    yield DECLARATION.encode()
    if len(document.children) == 1:
        [root] = document.children
        yield serialize_node(Node(root.tag, header | root.attributes, root.children), "", names)
    else:
        yield from _pieces(Node(WRAPPER, header, document.children), "", names)


def _pieces(node: Node, indent: str, names: Mapping[str, str]) -> Iterator[bytes]:
    """A root such as the model comes in many pieces, and small ones together."""
    lines = [f"{indent}{start_tag(node.tag, node.attributes)}>\n"]
    for child in _children(node, names):
        if len(lines) > _PIECE_LINES or len(child.children) > _PIECE_CHILDREN:
            yield "".join(lines).encode()
            lines.clear()
        if len(child.children) > _PIECE_CHILDREN:
            yield from _pieces(child, indent + "  ", names)
        else:
            _write(child, indent + "  ", lines, names)
    yield "".join([*lines, f"{indent}</{node.tag}>\n"]).encode()
