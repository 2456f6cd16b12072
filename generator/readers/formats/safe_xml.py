"""XML that is never completed from elsewhere."""

from typing import TypeAlias

from lxml import etree

from req2uml.errors import Req2UmlError

Element: TypeAlias = etree._Element


def parse(data: bytes, name: str) -> Element:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    root = etree.fromstring(data.lstrip(), parser)
    refuse_entities(root, name)
    return root


def refuse_entities(root: Element, name: str) -> None:
    """Read without its entities, the text would have holes."""
    declarations = root.getroottree().docinfo.internalDTD
    if (declarations is not None and declarations.entities()) or next(root.iter(etree.Entity), None) is not None:
        raise Req2UmlError(f"{name}: uses XML entities, which are never expanded. Export it again without a DOCTYPE.")


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]
