"""A `.notation` file as the texts of its roots, which are parsed one at a time and only if need be."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, SupportsBytes

from lxml import etree

from req2uml.papyrus import xmi
from req2uml.papyrus.notation.redraw import Records, is_untouched
from req2uml.papyrus.notation.survey import Survey, survey
from req2uml.reconcile.graph.nodes import COMMENT
from req2uml.reconcile.graph.tree import Tree
from req2uml.scratch import memo
from req2uml.scratch.spool import Pieces, Spool, checksum, joined

HEADER = {
    "xmi:version": "2.0",
    "xmlns:xmi": "http://www.omg.org/XMI",
    "xmlns:notation": "http://www.eclipse.org/gmf/runtime/1.0.2/notation",
    "xmlns:style": "http://www.eclipse.org/papyrus/infra/gmfdiag/style",
    "xmlns:uml": "http://www.eclipse.org/uml2/5.0.0/UML",
}
_FRAME = re.compile(re.escape(xmi.DECLARATION.encode()) + rb"(<xmi:XMI [^>]*[^/]>)\n")
_END = b"</xmi:XMI>\n"
_ROOT_START = re.compile(rb"\n  <\w+:")
_DRAWN_START = re.compile(rb'  <notation:Diagram xmi:id="([\w-]+)"')
_MEMO = "diagram as drawn"
# Surveying a diagram twice takes time, and keeping the surveys of a very large file takes too much room.
_VIEWS_KEPT = 100_000
_UNKNOWN_BASIS = b"?"


@dataclass(slots=True)
class Root:
    """A diagram, table or style sheet as it stands in the file. One that we did not generate has no `found`.

    A diagram that is just as it was drawn has the `basis` of that drawing, and needs no `found` while that holds.
    """

    id: str
    stored: SupportsBytes
    checksum: str
    found: Survey | None = None
    basis: bytes | None = None
    new_views: Mapping[str, str] = field(default_factory=dict)

    @property
    def text(self) -> bytes:
        return bytes(self.stored)


def cut(parts: Iterable[bytes]) -> Pieces:
    """Cut a file before each root and after the last, if it is laid out as usual. Its `parts` are whole lines."""
    spool, pieces, begun = Spool(), list[SupportsBytes](), list[bytes]()
    for part in parts:
        starts = [found.start() for found in _ROOT_START.finditer(b"\n" + part)]
        for start, end in pairwise([0, *starts]):
            pieces.append(spool.put(b"".join([*begun, part[start:end]])))
            begun = []
        begun.append(part[max(starts, default=0) :])
    return [*pieces, *b"".join(begun).rpartition(_END)]


class Roots:
    """`header` has the attributes of the element around them. `file` names the file in errors."""

    def __init__(self, file: str) -> None:
        self.header, self._file, self._spool = dict(HEADER), file, Spool()
        self._views_read = 0

    def new(self, id_: str, text: bytes) -> Root:
        return Root(id_, self._spool.put(text), checksum([text]))

    def rewrite(self, root: Root, text: bytes) -> None:
        root.stored, root.checksum, root.basis = self._spool.put(text), checksum([text]), None

    def read(self, content: Pieces, last: Mapping[str, Records]) -> list[Root]:
        """`content` is as `cut` gives it, and `last` has the records of the diagrams that we generated."""
        try:
            if (roots := self._as_eclipse_writes(content, last)) is None:
                document = xmi.parse(joined(content), self._file)
                self.header = document.attributes
                texts = (xmi.serialize_node(node) for node in document.children if node.tag != COMMENT)
                roots = [self._read(self._spool.put(text), last) for text in texts]
        except ValueError as error:
            raise xmi.damaged(self._file, "a shape's position or size is no whole number") from error
        return roots

    def _as_eclipse_writes(self, content: Pieces, last: Mapping[str, Records]) -> list[Root] | None:
        """Without building one tree of it all, if the cuts were right."""
        first, *texts, end, rest = content
        if not (frame := _FRAME.fullmatch(bytes(first))) or (end, rest) != (_END, b""):
            return None
        self.header = xmi.parse(frame[1] + _END, self._file).attributes
        try:
            return [self._read(text, last) for text in texts]
        except (etree.XMLSyntaxError, ValueError):
            return None

    def _read(self, stored: SupportsBytes, last: Mapping[str, Records]) -> Root:
        start = _DRAWN_START.match(text := bytes(stored))
        root = Root(start[1].decode() if start else "", stored, checksum([text]))
        if root.id in last:
            root.basis = memo.recall(_MEMO, self._key(root, last[root.id]), bytes)
        if not root.basis:
            node = self._element(text)
            root.id = node.get(f"{{{node.nsmap.get('xmi')}}}id", "")
            if root.id in last:
                root.found = survey(node)
                self._views_read += len(root.found.views)
                if self._views_read > _VIEWS_KEPT and is_untouched(root.found, last[root.id]):
                    root.found, root.basis = None, _UNKNOWN_BASIS
        return root

    def _key(self, root: Root, records: Records) -> object:
        return root.checksum, sorted(self.header.items()), sorted(records.items())

    def _framed(self, text: bytes) -> bytes:
        return f"{xmi.start_tag(xmi.WRAPPER, self.header)}>\n".encode() + text + _END

    def _element(self, text: bytes) -> Any:
        [node] = etree.fromstring(self._framed(text), etree.XMLParser(huge_tree=True))
        return node

    def survey(self, root: Root) -> Survey:
        root.found, root.basis = root.found or survey(self._element(root.text)), None
        return root.found

    def tree(self, text: bytes) -> Tree:
        return Tree(xmi.parse(self._framed(text), self._file))

    def serialize(self, roots: Collection[Root], records: Mapping[str, Records], first: bytes) -> Pieces:
        """`first` is the text of one more root, if any."""
        # Eclipse declares just the namespaces that are used.
        if any(b'"ecore:' in text or b"<ecore:" in text for text in _texts(roots)):
            self.header.setdefault("xmlns:ecore", "http://www.eclipse.org/emf/2002/Ecore")
        else:
            self.header.pop("xmlns:ecore", None)
        for root in roots:
            if root.basis:
                memo.keep(_MEMO, self._key(root, records[root.id]), root.basis)
        if len(roots) == 1:
            return list(xmi.serialize(self.tree(first + b"".join(_texts(roots))).document))
        header = xmi.start_tag(xmi.WRAPPER, xmi.header_in_order(self.header))
        return [f"{xmi.DECLARATION}{header}>\n".encode(), first, *(root.stored for root in roots), _END]


def _texts(roots: Collection[Root]) -> Iterator[bytes]:
    return (root.text for root in roots)
