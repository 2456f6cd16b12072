"""Apply the profile in metamodels/ as Papyrus does."""

from collections.abc import Iterable, Sequence

from req2uml.model import Entry, UseCase
from req2uml.papyrus.xmi import ID, XSI, Node
from req2uml.reconcile.graph import ids
from req2uml.writers.templating import xml_safe

FILE = "req2uml.profile.uml"
PREFIX = "req2uml:"
FUNCTION, QUALITY, RULE, OBSOLETE = (PREFIX + name for name in ("Function", "Quality", "Rule", "Obsolete"))
TAG_ORDER = ("requirements", "functionType", "weight", "interaction", "timing")

_NAMESPACE = "http:///schemas/req2uml/1"
_DEFINITION = f"{FILE}#v1"


def application() -> Node:
    definition = Node("references", {"xmi:type": "ecore:EPackage", "href": _DEFINITION})
    annotation = {
        "xmi:type": "ecore:EAnnotation",
        ID: f"{ids.PROFILE_APPLICATION}.definition",
        "source": "http://www.eclipse.org/uml2/2.0.0/UML",
    }
    profile = Node("appliedProfile", {"xmi:type": "uml:Profile", "href": f"{FILE}#profile"})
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
        header |= {"xmlns:xsi": XSI, "xmlns:req2uml": _NAMESPACE, "xsi:schemaLocation": " ".join(locations)}


def function(use_case: UseCase, entries: Sequence[Entry], weight: int | None) -> Node:
    tags = {"functionType": use_case.function_type, "weight": weight, "interaction": use_case.interaction}
    attributes = {ID: ids.stereotype(use_case.id), "base_UseCase": use_case.id}
    # Eclipse leaves out a tag that has its default value.
    return Node(FUNCTION, attributes | {tag: str(value) for tag, value in tags.items() if value}, _lists(entries))


def quality_or_rule(entry: Entry) -> Node:
    base = ids.constraint(entry.key)
    tag = QUALITY if entry.reading.kind == "quality" else RULE
    return Node(tag, {ID: f"{ids.stereotype(base)}{entry.reading.kind[0]}", "base_Constraint": base}, _lists([entry]))


def obsolete(base_id: str) -> Node:
    return Node(OBSOLETE, {ID: ids.obsolete_flag(base_id), "base_Element": base_id})


def _lists(entries: Sequence[Entry]) -> list[Node]:
    timings = [entry.reading.timing for entry in entries if entry.reading.timing]
    bounds = [", ".join(bound.text for bound in timing.bounds) for timing in timings]
    described = [
        f"{timing.pattern}: {text}" if text else timing.pattern for timing, text in zip(timings, bounds, strict=True)
    ]
    return [*_values("requirements", (entry.id for entry in entries)), *_values("timing", described)]


def _values(tag: str, values: Iterable[str]) -> list[Node]:
    return [Node(tag, text=xml_safe(value)) for value in dict.fromkeys(values)]
