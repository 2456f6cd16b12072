"""Which requirement a correction means: the one it first named, even when its id or text has changed since."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

from req2uml.corrections import Correction
from req2uml.model import Entry
from req2uml.reconcile.identity import element_id
from req2uml.reconcile.meaning import fold

_NO_EFFECT = ("place", "requirement")


def plain_reference(text: str) -> str:
    return fold(text).rstrip(".")


def _named(correction: Correction) -> str:
    return plain_reference(getattr(correction, "requirement", None) or "")


def _effect(correction: Correction) -> str:
    values = {key: value for key, value in vars(correction).items() if value is not None}
    return f"{type(correction).__name__} {sorted(pair for pair in values.items() if pair[0] not in _NO_EFFECT)}"


def _mark(correction: Correction) -> str:
    return element_id("correction", _effect(correction), _named(correction))


def _outdated_mark(correction: Correction, entry: Entry) -> str:
    return element_id("outdated", _mark(correction), entry.key)


class References:
    """`meant` has the keys of the requirements that each correction applies to, and goes into the state file."""

    def __init__(
        self, corrections: Sequence[Correction], entries: Sequence[Entry], last: Mapping[str, tuple[str, ...]]
    ) -> None:
        self._entries, self._last = entries, last
        naming = {_mark(correction): correction for correction in corrections if _named(correction)}
        self.meant = {mark: last[mark] for mark in naming if mark in last}
        # When the user updates 4 and 5 to 5 and 6, the 5 looks unchanged. The new 6 shows that it is not.
        holders = {(_effect(naming[mark]), key): mark for mark, keys in self.meant.items() for key in keys}
        updated = [correction for mark, correction in naming.items() if mark not in self.meant]
        while updated and self.meant:
            correction = updated.pop()
            for entry in self.as_written(correction):
                if (mark := holders.get((_effect(correction), entry.key), "")) in self.meant:
                    del self.meant[mark]
                    updated.append(naming[mark])

    @cached_property
    def _by_reference(self) -> dict[str, list[Entry]]:
        found = defaultdict(list)
        for entry in self._entries:
            for reference in {plain_reference(entry.id), plain_reference(entry.requirement.text)}:
                found[reference].append(entry)
        return found

    @cached_property
    def _by_key(self) -> dict[str, Entry]:
        return {entry.key: entry for entry in self._entries}

    def as_written(self, correction: Correction) -> list[Entry]:
        return self._by_reference.get(_named(correction), [])

    def as_before(self, correction: Correction) -> list[Entry] | None:
        """None if the correction is new."""
        keys = self.meant.get(_mark(correction))
        return None if keys is None else [self._by_key[key] for key in keys if key in self._by_key]

    def held_for(self, correction: Correction, entry: Entry) -> str | None:
        """If the correction is outdated, the hash of the last text of `entry` that it applied to."""
        return next(iter(self._last.get(_outdated_mark(correction, entry), ())), None)

    def outdate(self, correction: Correction, entry: Entry, held_for: str) -> None:
        self.meant[_outdated_mark(correction, entry)] = (held_for,)

    def remember(self, correction: Correction, entries: Sequence[Entry]) -> None:
        self.meant[_mark(correction)] = tuple(sorted(entry.key for entry in entries))
