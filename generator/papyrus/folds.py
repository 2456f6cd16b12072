"""Write a `.uml` so that the next run, if it finds the file as it is, need parse and write only what changes.

The parts of each bundle stay text, with a placeholder in the graph, until the merge asks for them.
"""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, SupportsBytes

from req2uml.papyrus import xmi
from req2uml.reconcile import bundles
from req2uml.reconcile.bundles import Fold, Foldable, Settled
from req2uml.reconcile.graph.nodes import ID, Node
from req2uml.reconcile.graph.tree import Tree
from req2uml.scratch import memo
from req2uml.scratch.spool import Pieces, Spool

_MEMO = "folds"
# No file can hold this attribute.
_NUMBER = f"fold{os.urandom(8).hex()}"
_PLACEHOLDER = re.compile(rf'(?m)^( *)<\S+ {ID}="" {_NUMBER}="(\d+)"/>\n'.encode())


class Label(NamedTuple):
    """Of siblings in a row that have one bundle and one tag. `digest` is that of all the bundle's parts."""

    bundle: bytes
    digest: bytes
    tag: str
    last_id: str


@dataclass(frozen=True, slots=True)
class _Text:
    label: Label
    stored: SupportsBytes

    def __bytes__(self) -> bytes:
        return bytes(self.stored)

    def nodes(self) -> list[Node]:
        return xmi.parse(b"<xmi:XMI>%b</xmi:XMI>" % bytes(self), "").children


@dataclass
class Folded:
    """A document with its `folds`, and their `bundles` by name. `is_as_generated` says that it holds no edit."""

    document: Node
    is_as_generated: bool = False
    folds: list[Fold] = field(default_factory=list)
    bundles: dict[bytes, Settled] = field(default_factory=dict)
    _contents: list[_Text | tuple[Label, list[Node]]] = field(default_factory=list)

    def serialize(self, tree: Tree, foldable: Iterable[Foldable]) -> Pieces:
        """These bundles are folded first, so this uses up the document."""
        names, ends = dict[Node, tuple[bytes, bytes]](), set[str]()
        for name, digest, tops in foldable:
            names |= dict.fromkeys([tree.nodes[id_] for _, id_ in tops], (name, digest))
            # The merge places new elements after these.
            ends.update(dict(tops).values())
        for owner in dict.fromkeys(tree.owners[node.id] for node in names):
            owner.children = list(self._folding(owner.children, names, ends))
        spool, pieces = Spool(), list[SupportsBytes]()
        for piece in xmi.serialize(self.document):
            between, *rest = _PLACEHOLDER.split(piece) if self._contents else [piece]
            pieces.append(spool.put(between))
            for indent, number, between in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
                pieces += [self._text(int(number), indent, spool), *([spool.put(between)] if between else [])]
        return pieces

    def _folding(
        self, children: Sequence[Node], names: Mapping[Node, tuple[bytes, bytes]], ends: set[str]
    ) -> Iterator[Node]:
        siblings: list[Node] = []
        for child, following in zip(children, [*children[1:], Node("")], strict=True):
            if child not in names:
                yield child
                continue
            siblings.append(child)
            if child.id in ends or names.get(following) != names[child] or following.tag != child.tag:
                yield Node(child.tag, {ID: "", _NUMBER: str(len(self._contents))})
                self._contents.append((Label(*names[child], child.tag, child.id), siblings))
                siblings = []

    def _text(self, number: int, indent: bytes, spool: Spool) -> _Text:
        content = self._contents[number]
        # Its package may have moved to another depth.
        if isinstance(content, _Text) and bytes(content).startswith(indent + b"<"):
            return content
        label, nodes = (content.label, content.nodes()) if isinstance(content, _Text) else content
        return _Text(label, spool.put(b"".join([xmi.serialize_node(node, indent.decode()) for node in nodes])))


def remember(pieces: Pieces, key: object) -> None:
    """`pieces` are those of a whole file that holds no edit. `key` stands for it and its baseline."""
    memo.keep(_MEMO, key, [(len(bytes(each)), each.label if isinstance(each, _Text) else None) for each in pieces])


def recalled(content: bytes, key: object, *, without: Callable[[bytes], bool]) -> Folded | None:
    """If the file was remembered. `without` tells the pieces that are not to be parsed."""
    index = memo.recall(_MEMO, key, list[tuple[int, Label | None]])
    digests = {label.bundle: label.digest for _, label in index or () if label}
    # A later run may have found a bundle's parts in another order.
    settled = {name: each for name in digests if (each := bundles.recalled(name)) and each.digest == digests[name]}
    if not index or len(settled) < len(digests):
        return None
    spool, texts, rest, end = Spool(), list[_Text](), [], 0
    for size, label in index:
        piece = content[end : (end := end + size)]
        if label:
            rest.append(f'<{label.tag} {ID}="" {_NUMBER}="{len(texts)}"/>'.encode())
            texts.append(_Text(label, spool.put(piece)))
        elif not without(piece):
            rest.append(piece)
    document = xmi.parse(b"".join(rest), "")
    found = (
        (texts[int(node.attributes[_NUMBER])], node, owner)
        for node, owner in document.walk()
        if _NUMBER in node.attributes
    )
    folds = [Fold(text.label.bundle, text.label.last_id, owner, node, text.nodes) for text, node, owner in found]
    return Folded(document, True, folds, settled, [*texts])
