"""The graph's elements, and how to make one that the metamodel allows."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec

from req2uml.reconcile.graph.metamodel import IMPLIED_TYPES, METACLASSES, UNKNOWN, Feature, Metaclass

ID = "xmi:id"
COMMENT = "!--"
OWNER = "(owner)"
"""Where an element stands, as if that were a feature."""

# A text never gets attributes or children, so all can share these.
_EMPTY: tuple[dict[str, str], list["Node"]] = {}, []
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def xml_safe(text: str) -> str:
    """Replace the characters that XML 1.0 cannot hold, even escaped."""
    return text if text.isprintable() else _NOT_IN_XML.sub("\ufffd", text)


class Node(msgspec.Struct, eq=False, gc=False):
    """An element or value as it is saved, known to the ecore or not. It takes half the memory of one of lxml's."""

    tag: str
    attributes: dict[str, str] = msgspec.field(default_factory=dict)
    children: list["Node"] = msgspec.field(default_factory=list)
    text: str | None = None

    @property
    def id(self) -> str:
        return self.attributes.get(ID, "")

    @property
    def name(self) -> str:
        return self.attributes.get("name", "")

    @property
    def type(self) -> str:
        """The class with its prefix, such as "uml:UseCase"."""
        attributes = self.attributes
        if stated := attributes.get("xmi:type") or attributes.get("xsi:type"):
            return stated
        # EMF may leave out a type that the feature implies.
        return IMPLIED_TYPES.get(self.tag, self.tag)

    @property
    def metaclass(self) -> Metaclass:
        return METACLASSES.get(self.type, UNKNOWN)

    def references(self, feature: str) -> list[str]:
        return self.attributes.get(feature, "").split()

    def all(self, tag: str) -> list["Node"]:
        return [child for child in self.children if child.tag == tag]

    def texts(self, feature: str) -> list[str]:
        """The values of a feature that is saved as child elements or as an attribute."""
        if feature in self.attributes:
            return [self.attributes[feature]]
        return [child.text or "" for child in self.children if child.tag == feature]

    def walk(self) -> Iterator[tuple["Node", "Node"]]:
        """Each node below this one with its owner, an owner before what it holds."""
        owners = [self]
        while owners:
            owner = owners.pop()
            for child in owner.children:
                yield child, owner
                if child.children:
                    owners.append(child)


Part = tuple[str, Node]
"""An element with its contents, after the id of its owner. The owner of a file's roots has the empty id."""


def element(type_: str, id_: str, owned_as: str = "packagedElement", /, **values: Any) -> Node:
    """An element as Eclipse saves it; `type_` is a metaclass such as "Actor", or a stereotype with its prefix.

    A value is text, an id, an owned element, a `link`, or a list of one of these. Empty ones are left out.
    """
    type_, features = _features(type_, tuple(values))
    attributes = {ID: id_} if (is_stereotype := not type_.startswith("uml:")) else {"xmi:type": type_, ID: id_}
    children: list[Node] = []
    for name, feature in features:
        if not (value := values[name]):
            continue
        items = value if feature.many else (value,)
        if isinstance(items[0], Node):
            for item in items:
                if feature.type not in item.metaclass.kinds:
                    raise TypeError(f"{type_}.{name} takes no {item.type}")
                item.tag = name
            children += items
        elif feature.form == "text":
            children += [text_value(name, xml_safe(text)) for text in items]
        else:
            attributes[name] = xml_safe(str(value)) if feature.form == "attribute" else " ".join(items)
    return Node(type_ if is_stereotype else owned_as, attributes, children)


@cache
def _features(type_: str, names: tuple[str, ...]) -> tuple[str, list[tuple[str, Feature]]]:
    """The type with its prefix, and those of its features in the order of saving."""
    metaclass = METACLASSES[type_ := type_ if ":" in type_ else f"uml:{type_}"]
    if metaclass.is_abstract or not metaclass.features.keys() >= set(names):
        raise TypeError(f"{type_} is abstract, or lacks one of {list(names)}")
    return type_, [item for item in metaclass.features.items() if item[0] in names]


def text_value(feature: str, text: str) -> Node:
    return Node(feature, *_EMPTY, text)


def link(metaclass: str, href: str) -> Node:
    """A reference to an element of another file, such as one of UML's primitive types."""
    return Node("", {"xmi:type": f"uml:{metaclass}", "href": href})
