"""Apply the profile in metamodels/ as Papyrus does."""

from req2uml.reconcile.graph import ids
from req2uml.reconcile.graph.metamodel import PROFILE_FILE
from req2uml.reconcile.graph.nodes import ID, Node, element

PREFIX = "req2uml:"
FUNCTION, QUALITY, RULE, OBSOLETE = (PREFIX + name for name in ("Function", "Quality", "Rule", "Obsolete"))

_XSI = "http://www.w3.org/2001/XMLSchema-instance"
_NAMESPACE = "http:///schemas/req2uml/1"
_DEFINITION = f"{PROFILE_FILE}#v1"


def application() -> Node:
    definition = Node("references", {"xmi:type": "ecore:EPackage", "href": _DEFINITION})
    annotation = {
        "xmi:type": "ecore:EAnnotation",
        ID: f"{ids.PROFILE_APPLICATION}.definition",
        "source": "http://www.eclipse.org/uml2/2.0.0/UML",
    }
    profile = Node("appliedProfile", {"xmi:type": "uml:Profile", "href": f"{PROFILE_FILE}#profile"})
    return Node(
        "profileApplication",
        {"xmi:type": "uml:ProfileApplication", ID: ids.PROFILE_APPLICATION},
        [Node("eAnnotations", annotation, [definition]), profile],
    )


def declare(document: Node) -> None:
    """Name the profile in the file's header if its stereotypes are used; without this Eclipse cannot load them."""
    header = document.attributes
    if "xmlns:req2uml" not in header and any(root.tag.startswith(PREFIX) for root in document.children):
        locations = [*document.references("xsi:schemaLocation"), _NAMESPACE, _DEFINITION]
        header |= {"xmlns:xsi": _XSI, "xmlns:req2uml": _NAMESPACE, "xsi:schemaLocation": " ".join(locations)}


def obsolete(base_id: str) -> Node:
    return element(OBSOLETE, ids.obsolete_flag(base_id), base_Element=base_id)


def obsolete_ids(document: Node) -> set[str]:
    return {flag.attributes.get("base_Element", "") for flag in document.all(OBSOLETE)}
