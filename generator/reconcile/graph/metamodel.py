"""UML objects through pyecore, on metamodels/uml.ecore."""

from functools import cache
from importlib.resources import as_file, files
from typing import Any

from pyecore.ecore import EClass, EObject, EStructuralFeature
from pyecore.resources import URI, ResourceSet

from req2uml.papyrus.xmi import ID, Node
from req2uml.writers.templating import xml_safe


@cache
def _classes() -> dict[str, EClass]:
    with as_file(files("req2uml.metamodels") / "uml.ecore") as path:
        package = ResourceSet().get_resource(URI(str(path))).contents[0]
    return {f"uml:{eclass.name}": eclass for eclass in package.eClassifiers}


def _features(eclass: EClass) -> list[EStructuralFeature]:
    """In EMF's order, inherited ones first; pyecore lists them the other way round."""
    inherited = [feature for parent in eclass.eSuperTypes for feature in _features(parent)]
    return list(dict.fromkeys([*inherited, *eclass.eStructuralFeatures]))


@cache
def feature_order(type_: str) -> tuple[str, ...]:
    return tuple(feature.name for feature in _features(_classes()[type_])) if type_ in _classes() else ()


def create(kind: str, id_: str, **values: Any) -> Any:
    """An instance of a metaclass. pyecore checks each value against its feature's type."""
    instance = _classes()[f"uml:{kind}"].python_class()
    instance._internal_id = id_
    for feature, value in values.items():
        if isinstance(value, list):
            getattr(instance, feature).extend(value)
        elif value:
            setattr(instance, feature, value)
    return instance


@cache
def _saved_form(eclass: EClass) -> tuple[str, list[tuple[EStructuralFeature, str, bool, bool, bool]]]:
    """Read once for each class, since pyecore's reflection is slow."""
    return f"uml:{eclass.name}", [
        (feature, feature.name, feature.many, feature.is_attribute, not feature.is_attribute and feature.containment)
        for feature in _features(eclass)
    ]


def to_node(instance: EObject, tag: str) -> Node:
    """The object as Eclipse saves it. pyecore's own XMI differs from that in four lines of ten."""
    type_, features = _saved_form(instance.eClass)
    attributes = {"xmi:type": type_, ID: instance._internal_id}
    children = []
    assigned = instance._isset
    for feature, name, many, is_text, contains in features:
        if feature not in assigned:
            continue
        values = getattr(instance, name) if many else [getattr(instance, name)]
        if contains:
            children += [to_node(child, name) for child in values]
        elif not is_text:
            attributes[name] = " ".join([target._internal_id for target in values])
        elif name == "name":
            attributes[name] = xml_safe(values[0])
        else:
            children += [Node(name, text=xml_safe(text)) for text in values]
    return Node(tag, attributes, children)
