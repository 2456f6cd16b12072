"""What was generated last time, as checksums: enough to tell a user's edit from our own values."""

import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache

from req2uml.errors import Req2UmlError
from req2uml.reconcile.graph.metamodel import MIRRORS
from req2uml.reconcile.graph.nodes import COMMENT, ID, OWNER, Node
from req2uml.reconcile.state import RESTORE, STATE_FILE

SECTION = "generated"

Features = dict[str, str]

_NOT_FEATURES = {ID, "xmi:type", "xsi:type", *MIRRORS}
_SUFFIXES = re.compile(" ([^ ]*):").findall


def features(node: Node, owner_id: str) -> Features:
    """An element's own values, and where it stands. The elements that it holds have theirs."""
    values = node.attributes.copy()
    for name in _NOT_FEATURES.intersection(values):
        del values[name]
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


def _checksums(values: Features) -> str:
    return "".join([f"{_label(feature)}{zlib.crc32(value.encode()):08x}" for feature, value in values.items()])


@lru_cache(maxsize=1000)
def _versions_in(line: str) -> dict[str, list[str]]:
    """By suffix. A class or package may have thousands of parts, so its line is not searched for each."""
    versions: dict[str, list[str]] = {}
    for part in line.split():
        suffix, _, version = part.rpartition(":")
        versions.setdefault(suffix, []).append(version)
    return versions


def _key(head: str, line: str) -> str:
    return f"{head}#{zlib.crc32(b' ' + line.encode(errors='replace')) & 0xFFFF:04x}"


class Baseline:
    """One line for each family of elements: " :checksums .suffix:checksums ...".

    A line's key ends in a checksum of the line. So if two branches changed it, git's union of the state files keeps
    both versions, and the values of both count as generated.
    """

    def __init__(self, *sections: Mapping[str, object]) -> None:
        self._joined: dict[str, str] = {}
        self._added: dict[str, list[str]] = defaultdict(list)
        for section in sections:
            for key, line in section.items():
                head = key.rpartition("#")[0]
                if not isinstance(line, str) or key != _key(head, line):
                    raise Req2UmlError(f"{STATE_FILE}: is damaged: the line of {key} was changed. {RESTORE}")
                self._joined[head] = f"{self._joined[head]} {line}" if head in self._joined else line

    @property
    def lines(self) -> dict[str, str]:
        if self._added:
            for head, parts in self._added.items():
                self._joined[head] = " ".join([self._joined[head], *parts] if head in self._joined else parts)
            self._added.clear()
        return self._joined

    def section(self) -> dict[str, str]:
        return {_key(head, line): line for head, line in self.lines.items()}

    def keys_of(self, families: Iterable[str]) -> list[str]:
        return [_key(head, self.lines[head]) for head in families]

    def __contains__(self, id_: str) -> bool:
        return bool(self._versions(id_))

    def __iter__(self) -> Iterator[str]:
        return (head + suffix for head, line in self.lines.items() for suffix in _SUFFIXES(f" {line}"))

    def _versions(self, id_: str) -> Sequence[str]:
        head, dot, suffix = id_.partition(".")
        line = self.lines.get(head)
        return _versions_in(line).get(dot + suffix, ()) if line else ()

    def holds(self, id_: str, feature: str, value: str | None) -> bool:
        """Whether the value, or with None its absence, is as generated."""
        versions = self._versions(id_) or [""]
        if value is None:
            return any(_label(feature) not in version for version in versions)
        return _checksums({feature: value}) in " ".join(versions)

    def holds_all(self, id_: str, values: Features) -> bool:
        return _checksums(values) in self._versions(id_) or all(self.holds(id_, *item) for item in values.items())

    def record(self, id_: str, values: Features) -> None:
        head, dot, suffix = id_.partition(".")
        self._added[head].append(f"{dot}{suffix}:{_checksums(values)}")

    def extend(self, lines: Mapping[str, str]) -> None:
        for head, line in lines.items():
            self._added[head].append(line)

    def carry_over(self, id_: str, earlier: "Baseline") -> None:
        head, dot, suffix = id_.partition(".")
        self._added[head] += [f"{dot}{suffix}:{version}" for version in dict.fromkeys(earlier._versions(id_))]

    def only(self, is_wanted: Callable[[str], bool]) -> "Baseline":
        part = Baseline()
        for id_ in filter(is_wanted, dict.fromkeys(self)):
            part.carry_over(id_, self)
        return part

    def describes(self, parts: Iterable[tuple[Node, Node]]) -> bool:
        """Whether these nodes, each with its owner, are just as they were generated, and none is missing."""
        found = {node.id: _checksums(features(node, owner.id)) for node, owner in parts if node.id}
        known = {head + part for head, line in self.lines.items() for part in line.split()}
        return found.keys() == set(self) and known.issuperset(map(":".join, found.items()))
