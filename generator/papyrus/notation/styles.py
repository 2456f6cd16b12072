"""The styles of shapes: the user's follow an element to another diagram, and ours are added where they lack."""

from collections.abc import Iterable

from req2uml.reconcile.graph.nodes import ID, Node
from req2uml.reconcile.graph.tree import Tree

_DRAWN_ATTRIBUTES = ("xmi:type", ID, "type", "source", "target")
_WRAP = "isNameWrap"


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
        if part.name == _WRAP and (ours := tree.nodes.get(f"{view_id}.w")):
            tree.remove(ours)
        tree.graft(part, view, None)
    tree.settle()


def add_display_styles(tree: Tree, drawn: Tree, view_ids: Iterable[str]) -> None:
    """Make Papyrus wrap names and show extension points as in the `drawn` diagram, unless the user has chosen."""
    for id_ in view_ids:
        shape, wrapping = tree.nodes.get(id_), drawn.nodes.get(f"{id_}.w")
        if shape and wrapping and not any(style.name == _WRAP for style in shape.all("styles")):
            tree.graft(wrapping, shape, None)
        compartment, forcing = tree.nodes.get(f"{id_}.in"), drawn.nodes.get(f"{id_}.v")
        if compartment and forcing:
            _force_visible(tree, compartment, forcing)
    tree.settle()


def _force_visible(tree: Tree, compartment: Node, forcing: Node) -> None:
    """Papyrus reads only the first annotation of a source."""
    source = forcing.attributes["source"]
    present = next((each for each in compartment.all("eAnnotations") if each.attributes.get("source") == source), None)
    if not present:
        tree.graft(forcing, compartment, None)
    elif not any(detail.attributes.get("key") == "visible" for detail in present.children):
        tree.graft(forcing.children[0], present, None)
