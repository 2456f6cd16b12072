"""One version of a `.uml` file: its use-case model, and enough of all else in it to notice a change."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from req2uml.elements.classes.notes import is_note
from req2uml.elements.classes.outline import saved_domain
from req2uml.elements.use_cases.outline import Outline
from req2uml.model import Entry, Model
from req2uml.reconcile.graph import ids, profile
from req2uml.reconcile.graph.metamodel import MIRRORS
from req2uml.reconcile.graph.names import describe, is_principal, kind_of
from req2uml.reconcile.graph.nodes import ID, Node

# Papyrus adds these by itself.
_BOOKKEEPING = ("eAnnotations", "packageImport", "profileApplication")


class Extra(NamedTuple):
    """An element outside the use-case model, such as a class or a comment.

    `content` has its values and its parts', and `parts` names those that have a name.
    """

    kind: str
    name: str
    owner_id: str
    content: tuple[str, ...]
    parts: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Snapshot:
    """Without a `root_id`, there is no model at all.

    `traces` and their `comments` go by a mark that lasts through rewording and renumbering. The model's entries go by
    the ids that users see, which two inputs may share.
    """

    model: Model = field(default_factory=lambda: Model(""))
    root_id: str = ""
    traces: dict[str, Entry] = field(default_factory=dict)
    comments: dict[str, str] = field(default_factory=dict)
    extras: dict[str, Extra] = field(default_factory=dict)


def take_snapshot(document: Node, file: str) -> Snapshot:
    outline = Outline(document, file)
    snapshot = Snapshot(replace(outline.model(), domain=saved_domain(document)), outline.root.id)
    survey = _Survey(snapshot, outline)
    survey.visit(outline.root, outline.root.id)
    for root in document.children:
        if root is not outline.root and root.id and not root.tag.startswith(profile.PREFIX):
            survey.add_root(root)
    return snapshot


class _Survey:
    def __init__(self, snapshot: Snapshot, outline: Outline) -> None:
        model = snapshot.model
        self._snapshot = snapshot
        self._elements = model.packages.keys() | model.actors.keys() | model.use_cases.keys()
        self._links = {id_: (actor_id, use_case_id) for id_, actor_id, use_case_id in outline.associations()}
        self._links |= {id_: (relation.source_id, relation.target_id) for id_, relation in model.relations.items()}
        self._traces = outline.traces

    def visit(self, owner: Node, owner_id: str) -> None:
        """`owner_id` is that of the nearest package, actor or use case."""
        for node in owner.children:
            id_ = node.id
            if not id_ or id_ in self._links or node.tag in _BOOKKEEPING:
                continue
            if id_ in self._elements:
                self.visit(node, id_)
            elif id_ in self._traces:
                self._trace(node, self._traces[id_], owner_id)
            else:
                self._add(node, owner_id)

    def _trace(self, node: Node, entry: Entry, owner_id: str) -> None:
        traces = self._snapshot.traces
        if not entry.use_case_ids:
            traces[entry.key] = replace(entry, package_id=owner_id)
        elif first := traces.get(entry.key):
            traces[entry.key] = replace(first, use_case_ids=first.use_case_ids + entry.use_case_ids)
        else:
            traces[entry.key], self._snapshot.comments[entry.key] = entry, "".join(node.texts("body"))

    def _add(self, node: Node, owner_id: str) -> None:
        # Subjects, extension points and an overview's lines that req2uml made follow from the model.
        if ids.family(node.id) != owner_id or is_principal(node):
            name = self._associated(node.id) or node.name or " ".join(node.texts("body"))
            parts = tuple(describe(part) for part in node.children if part.name and part.id not in self._elements)
            self._snapshot.extras[node.id] = Extra(kind_of(node), name, owner_id, tuple(self._content(node)), parts)
        if any(child.id in self._elements for child in node.children):
            self.visit(node, owner_id)

    def _associated(self, id_: str) -> str | None:
        domain = self._snapshot.model.domain
        if not (association := domain.associations.get(id_)):
            return None
        return f" {association.name or 'and'} ".join(domain.classes[end].name for end in association.ends)

    def add_root(self, node: Node) -> None:
        base = next((value for name, value in node.attributes.items() if name.startswith("base_")), None)
        kind, name = ("stereotype", node.tag.rpartition(":")[2]) if base else (kind_of(node), node.name)
        self._snapshot.extras[node.id] = Extra(kind, name, base or self._snapshot.root_id, tuple(self._content(node)))

    def _content(self, node: Node, *, is_part: bool = False) -> Iterator[str]:
        left_out = {ID, "xmi:type", *MIRRORS} | (set() if is_part else {"name"})
        for name, value in sorted(node.attributes.items()):
            if name not in left_out:
                # A line is known by its ends, as its id does not last.
                yield from (name, *(end for word in value.split() for end in self._links.get(word, [word])))
        yield from (node.text or "").split()
        if not any(child.id in self._elements for child in node.children):
            for child in node.children:
                if child.tag not in _BOOKKEEPING and not is_note(child.id, node.id):
                    yield from (child.tag, *self._content(child, is_part=True))
