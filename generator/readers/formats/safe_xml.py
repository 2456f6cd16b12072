"""XML that is never completed from elsewhere."""

from typing import TypeAlias

from lxml import etree

from req2uml.errors import Req2UmlError

Element: TypeAlias = etree._Element


def parse(data: bytes, name: str) -> Element:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    root = etree.fromstring(data.lstrip(), parser)
    declarations = root.getroottree().docinfo.internalDTD
    if (declarations is not None and declarations.entities()) or next(root.iter(etree.Entity), None) is not None:
        raise entities_error(name)
    return root


def entities_error(name: str) -> Req2UmlError:
    """Read without its entities, the text would have holes."""
    return Req2UmlError(f"{name}: uses XML entities, which are never expanded. Export it again without a DOCTYPE.")


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]
