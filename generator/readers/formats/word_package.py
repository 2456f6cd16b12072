"""The parts of a docx file, and the values in their XML (ECMA-376 Part 2, and Part 1, 17.17.4)."""

import posixpath
from collections.abc import Iterable
from urllib.parse import unquote

from req2uml.readers.files import File
from req2uml.readers.formats import safe_xml
from req2uml.readers.formats.safe_xml import Element

# What tracked changes take away, and the second copy of a drawing.
REMOVED = ("del", "moveFrom", "Fallback")


class Package:
    """Only the parts that are asked for are opened, so a link that leads nowhere does no harm."""

    def __init__(self, file: File) -> None:
        self._name, self._archive = file.name, file.archive()
        self._members = {name.lower().replace("\\", "/"): name for name in self._archive.namelist()}
        self.size = sum(member.file_size for member in self._archive.infolist())
        main = self._links("").get("officeDocument", "word/document.xml")
        self.document = safe_xml.parse(self.read(main), file.name)
        self.links = self._links(main)

    def read(self, part: str) -> bytes:
        return self._archive.read(self._members.get(part.lower()) or self._members.get(unquote(part).lower(), part))

    def children(self, kind: str) -> list[Element]:
        """The content of the part of this kind, such as "styles", if the document has one."""
        part = self.links.get(kind, "")
        return list(safe_xml.parse(self.read(part), self._name)) if part.lower() in self._members else []

    def _links(self, part: str) -> dict[str, str]:
        """Where a part's relationships lead: by the last word of their type, and by "#" and their id."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        links: dict[str, str] = {}
        for link in safe_xml.parse(self.read(listing), self._name) if listing.lower() in self._members else ():
            if link.get("TargetMode") != "External":
                target = posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")
                links[link.get("Type", "").rpartition("/")[2]] = links[f"#{link.get('Id')}"] = target
        return links


def attribute(element: Element, name: str) -> str | None:
    """In the element's own namespace, which Strict files spell differently."""
    tag = str(element.tag)
    return element.get(tag[: tag.find("}") + 1] + name)


def setting(elements: Iterable[Element | None], path: str, name: str = "val") -> str | None:
    """The value at `path` in the first element that has one. A switch that is merely present gives "1"."""
    for element in elements:
        found = None if element is None else element.find(path)
        if found is None:
            continue
        value = attribute(found, name)
        if value or (value is None and name == "val"):
            return value or "1"
    return None


def is_on(elements: Iterable[Element | None], path: str) -> bool:
    return setting(elements, path) not in (None, "0", "false", "off")
