"""Find the lines of the state that a saved file descends from, even if Papyrus opened it several runs ago.

The `.uml` and the `.notation` each list a mark for every line that they were generated with, and the state keeps the
lines that later runs have replaced.
"""

import html
import re
import struct
import zlib
from collections.abc import Container, Iterator, Mapping
from itertools import repeat
from typing import Any

import msgspec

from req2uml.papyrus.notation import file as notation_file
from req2uml.papyrus.notation import shelf
from req2uml.reconcile import baseline, expiry, reuse
from req2uml.reconcile.identity import element_id
from req2uml.reconcile.state import State, read_section
from req2uml.scratch.spool import Pieces

SECTION = "former"
SECTIONS_OF = {".uml": (baseline.SECTION, reuse.SECTION), ".notation": (notation_file.SECTION, shelf.SECTION)}

Line = tuple[str, str, str, Any]
"""A mark, a section, a key and a value."""

_LINES = "lines"
_FEWEST_RUNS, _MOST_RUNS = 3, 50
_FEWEST_LINES = 2000

_to_json = msgspec.json.Encoder(order="sorted").encode


def _marks(section: str, values: Mapping[str, Any]) -> str:
    """In the order of the keys, with spaces between them: a list would take seven times the room."""
    keys = sorted(values)
    lines = zip(repeat(section), keys, map(values.__getitem__, keys))
    return struct.pack(f">{len(keys)}I", *map(zlib.crc32, map(_to_json, lines))).hex(" ", 4)


def marks_of(state: State, suffix: str) -> dict[str, None]:
    return dict.fromkeys(" ".join(_marks(section, state.get(section, {})) for section in SECTIONS_OF[suffix]).split())


def _with_name(line: Line, names: Mapping[str, str] | None) -> Line:
    """A diagram's name may tell of a deleted requirement, so it is hashed. `names` leads back from hashes."""
    match line:
        case mark, notation_file.SECTION, key, [str(name), owner]:
            return (
                mark,
                notation_file.SECTION,
                key,
                [element_id(name) if names is None else names.get(name, name), owner],
            )
    return line


class Lineage:
    """`is_stale` says that a file was not of the last run."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._batches = read_section(state, SECTION, dict[str, list[Line]])
        self._unmarked: dict[str, list[Line]] = {}
        self._marks: dict[str, str] = {}
        self.is_stale = False

    def _current(self, suffix: str) -> Iterator[tuple[str, list[str]]]:
        """Each section with its marks."""
        for section in SECTIONS_OF[suffix]:
            if section not in self._marks:
                self._marks[section] = _marks(section, self._state.get(section, {}))
            yield section, self._marks[section].split()

    def _lines(self, suffix: str, without: Container[str]) -> Iterator[Line]:
        for section, marks in self._current(suffix):
            values = self._state.get(section, {})
            pairs = zip(marks, sorted(values), strict=True)
            yield from ((mark, section, key, values[key]) for mark, key in pairs if mark not in without)

    def sections(self, suffix: str, marks: set[str] | None, content: Pieces = ()) -> tuple[State, bool]:
        """The sections as they were when the file was generated, and whether all their lines are still known."""
        current = [mark for _, each in self._current(suffix) for mark in each]
        if marks is None:
            # A file of version 1 has no marks, and Papyrus may still have it open after the next run.
            first = next((batch[suffix] for _, batch in sorted(self._batches.items()) if suffix in batch), None)
            if first is None:
                first = self._unmarked[suffix] = [(mark, "", "", None) for mark in current]
            marks = {line[0] for line in first}
        # Among the many lines of a large model, some share a mark.
        if marks == set(current):
            return {section: self._state.get(section, {}) for section in SECTIONS_OF[suffix]}, True
        lines = list(self._lines(suffix, without=set(current) - marks))
        self.is_stale = True
        if missing := marks.difference(line[0] for line in lines):
            saved = {name for piece in content for name in re.findall(b' name="([^"]*)"', bytes(piece))}
            names = (html.unescape(name.decode(errors="replace")) for name in saved)
            by_hash = {element_id(name): name for name in names}
            former = (line for _, batch in sorted(self._batches.items()) for line in batch.get(_LINES, ()))
            lines = [*(_with_name(line, by_hash) for line in former if line[0] in missing), *lines]
        found: State = {section: {} for section in SECTIONS_OF[suffix]}
        for _, section, key, value in lines:
            found.get(section, {})[key] = value
        return found, marks <= {line[0] for line in lines}

    def state(self, marks: Mapping[str, Mapping[str, None]]) -> State:
        """`marks` are those of the new files, by suffix."""
        replaced = [
            _with_name(line, None) for suffix, staying in marks.items() for line in self._lines(suffix, without=staying)
        ]
        room = max(_FEWEST_LINES, sum(map(len, marks.values())))
        kept = expiry.newest(self._batches, {_LINES: replaced} | self._unmarked, runs=_FEWEST_RUNS, lines=room)
        return {SECTION: dict(list(kept.items())[:_MOST_RUNS])}
