"""What was generated last time, as checksums: enough to tell a user's edit from our own values."""

import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache

from req2uml.errors import Req2UmlError
from req2uml.reconcile.graph.ids import family
from req2uml.reconcile.graph.metamodel import MIRRORS
from req2uml.reconcile.graph.nodes import COMMENT, ID, OWNER, Node
from req2uml.reconcile.state import RESTORE, STATE_FILE

SECTION = "generated"

Features = dict[str, str]

_NOT_FEATURES = {ID, "xmi:type", "xsi:type", *MIRRORS}


def features(node: Node, owner_id: str) -> Features:
    """An element's own values, and where it stands. The elements that it holds have theirs."""
    values = {name: value for name, value in node.attributes.items() if name not in _NOT_FEATURES}
    values[OWNER] = f"{owner_id} {node.tag}"
    for child in node.children:
        if ID not in child.attributes and child.tag != COMMENT:
            value = child.text or child.attributes.get("href", "")
            values[child.tag] = f"{values[child.tag]}\0{value}" if child.tag in values else value
    return values


@cache
def _label(feature: str) -> str:
    """Two capitals, which cannot be taken for digits of a checksum."""
    first, second = divmod(zlib.crc32(feature.encode()) % 26**2, 26)
    return chr(ord("A") + first) + chr(ord("A") + second)


def _checksum(feature: str, value: str) -> str:
    return f"{_label(feature)}{zlib.crc32(value.encode()):08x}"


def _key(head: str, line: str) -> str:
    return f"{head}#{zlib.crc32(line.encode(errors='replace')) & 0xFFFF:04x}"


class Baseline:
    """One line for each family of elements: " :checksums .suffix:checksums ...".

    A line's key ends in a checksum of the line. So if two branches changed it, git's union of the state files keeps
    both versions, and the values of both count as generated.
    """

    def __init__(self, *sections: Mapping[str, object]) -> None:
        self._lines: dict[str, str] = {}
        for section in sections:
            for key, line in section.items():
                head = key.rpartition("#")[0]
                if key != _key(head, f" {line}"):
                    raise Req2UmlError(f"{STATE_FILE}: is damaged: the line of {key} was changed. {RESTORE}")
                self._extend(head, f" {line}")

    def _extend(self, head: str, text: str) -> None:
        self._lines[head] = self._lines.get(head, "") + text

    def section(self) -> dict[str, str]:
        return {_key(head, line): line[1:] for head, line in self._lines.items()}

    def keys_of(self, families: Iterable[str]) -> list[str]:
        return [_key(head, self._lines[head]) for head in families]

    def __contains__(self, id_: str) -> bool:
        head = family(id_)
        return f" {id_[len(head) :]}:" in self._lines.get(head, "")

    def __iter__(self) -> Iterator[str]:
        for head, line in self._lines.items():
            yield from (head + part.partition(":")[0] for part in line.split())

    def _versions(self, id_: str) -> list[str]:
        head = family(id_)
        after = self._lines.get(head, "").split(f" {id_[len(head) :]}:")[1:]
        return [text.partition(" ")[0] for text in after]

    def holds(self, id_: str, feature: str, value: str | None) -> bool:
        """Whether the value, or with None its absence, is as generated."""
        versions = self._versions(id_) or [""]
        if value is None:
            return any(_label(feature) not in version for version in versions)
        return any(_checksum(feature, value) in version for version in versions)

    def record(self, id_: str, values: Features) -> None:
        head = family(id_)
        self._extend(head, f" {id_[len(head) :]}:" + "".join([_checksum(*item) for item in values.items()]))

    def carry_over(self, id_: str, earlier: "Baseline") -> None:
        head = family(id_)
        self._extend(
            head, "".join(f" {id_[len(head) :]}:{version}" for version in dict.fromkeys(earlier._versions(id_)))
        )

    def only(self, is_wanted: Callable[[str], bool]) -> "Baseline":
        part = Baseline()
        for id_ in filter(is_wanted, dict.fromkeys(self)):
            part.carry_over(id_, self)
        return part

    def describes(self, document: Node) -> bool:
        """Whether the document is just as it was generated."""
        found = {node.id: features(node, owner.id) for node, owner in document.walk() if node.id}
        return found.keys() == set(self) and all(
            "".join([_checksum(*item) for item in values.items()]) in self._versions(id_)
            for id_, values in found.items()
        )
