"""Let the colours and fonts that the user gave a shape follow its element to another diagram."""

from req2uml.uml.tree import Tree
from req2uml.uml.xmi import ID, Node

_DRAWN_ATTRIBUTES = ("xmi:type", ID, "type", "source", "target")


def _style_parts(view: Node) -> list[Node]:
    """The parts that we draw have the view's id with a suffix."""
    return [part for part in view.children if part.tag in ("eAnnotations", "styles") and "." not in part.id]


def is_styled(view: Node) -> bool:
    return bool(view.attributes.keys() - _DRAWN_ATTRIBUTES or _style_parts(view))


def style_of(view: Node) -> Node:
    """The view with nothing but its style."""
    attributes = {name: value for name, value in view.attributes.items() if name not in _DRAWN_ATTRIBUTES}
    return Node(view.tag, attributes, _style_parts(view))


def take_style(old: Node, tree: Tree, view_id: str) -> None:
    view = tree.nodes[view_id]
    view.attributes |= style_of(old).attributes
    for part in _style_parts(old):
        tree.graft(part, view, None)
    tree.settle()
