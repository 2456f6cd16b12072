"""Name UML elements in messages."""

import re
from collections.abc import Sequence

from req2uml.reconcile.graph import ids
from req2uml.reconcile.graph.metamodel import OWNED
from req2uml.reconcile.graph.nodes import OWNER, Node
from req2uml.reconcile.graph.tree import Tree, needs

_NAMED = 5
_SHOWN_CHARACTERS = 80


def _words(camel_case: str) -> str:
    return re.sub("(?<=[a-z])(?=[A-Z])", " ", camel_case).lower()


def is_principal(node: Node) -> bool:
    return "principal" in node.metaclass.notes and bool(node.name)


def kind_of(node: Node) -> str:
    word = OWNED[node.tag].notes.get("word") if node.tag in OWNED else None
    return word or node.metaclass.notes.get("word") or _words(node.type.rpartition(":")[2])


def describe(node: Node, tree: Tree | None = None) -> str:
    """Such as "use case 'Pay'", or with a `tree`, "a comment of use case 'Pay'" for what has no name."""
    kind = kind_of(node)
    if tree and (not node.name or needs(node)):
        whole = tree.nodes.get(ids.family(node.id), node)
        whole = tree.owners[node.id] if whole is node else whole
        if tree.owners[node.id] is tree.document:
            return describe(whole)
        return f"{'an' if kind[0] in 'aeio' else 'a'} {kind} of {describe(whole, tree)}"
    return f"{kind} '{node.name}'"


def listing(items: Sequence[str], named: int = _NAMED) -> str:
    return ", ".join(items[:named]) + (f" and {len(items) - named:,} more" if len(items) > named else "")


def _difference(tree: Tree, node: Node, feature: str, other: str | None) -> tuple[str, str]:
    """What was edited, and the value that lost."""
    words = (other or "").replace("\0", " ").split()[: 1 if feature == OWNER else None]
    shown = " ".join(tree.nodes[word].name if word in tree.nodes else word for word in words)
    shown = shown if len(shown) <= _SHOWN_CHARACTERS else f"{shown[:_SHOWN_CHARACTERS]}..."
    what = "place" if feature == OWNER else _words(feature)
    return f"the {what} of {describe(node, tree)}", f"'{shown}'" if shown else "none"


def conflict(tree: Tree, node: Node, feature: str, generated: str | None) -> str:
    what, value = _difference(tree, node, feature, generated)
    return f"Conflict: kept your edit to {what}; the requirements now give {value}."


def branch_conflict(tree: Tree, id_: str, feature: str, theirs: str | None) -> str:
    what, value = _difference(tree, tree.nodes[id_], feature, theirs)
    return f"Conflict: both branches edited {what}; this branch's is kept, and the other had {value}."
