"""What must be remembered between two runs, in one text file that is committed with the model.

Each line stands alone (section, key and value, with tabs between them), so the lines of two branches can be joined in
any order, as git's `merge=union` does.
"""

import codecs
import json
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from req2uml.errors import Req2UmlError
from req2uml.options import STATE_FILE as STATE_FILE
from req2uml.scratch.spool import Pieces, Spool, joined

State = dict[str, dict[str, Any]]
"""JSON values by section and key. The name of a section is an identifier."""

Value = TypeVar("Value")

VERSION = 2

_HEADER = "req2uml state "
# Without it, a file that was cut off after a whole line would pass for a smaller model.
_FOOTER = "end"
_PIECE_LINES = 5000
_CONFLICT_MARKERS = ("<<<<<<<", "|||||||", "=======", ">>>>>>>")
RESTORE = "Restore it from git, or generate into an empty folder to start afresh."
CONFLICTED = "has conflict markers from a git merge. `req2uml generate --resolve` joins both sides."

_decode_pairs = msgspec.json.Decoder(list[tuple[str, Any]]).decode
_encode = msgspec.json.Encoder(order="sorted").encode
_with_spaces: Callable[[bytes], Any] = partial(msgspec.json.format, indent=0)


def _lines(section: str, values: Mapping[str, Any]) -> Iterator[bytes]:
    def joining(keys: Iterable[bytes], texts: Iterable[bytes]) -> list[bytes]:
        return sorted(map(f"{section}\t%b\t%b\n".encode().__mod__, zip(keys, texts, strict=True)))

    try:
        lines = joining(map(_encode, values), map(_with_spaces, map(_encode, values.values())))
    except UnicodeError:
        lines = joining(map(_escaped, values), map(_escaped, values.values()))
    return (b"".join(lines[first : first + _PIECE_LINES]) for first in range(0, len(lines), _PIECE_LINES))


def _escaped(value: Any) -> bytes:
    """A lone surrogate becomes the JSON escape that stands for it."""
    return json.dumps(value, ensure_ascii=False, sort_keys=True).encode(errors="backslashreplace")


def render_sections(state: State) -> dict[str, Pieces]:
    spool = Spool()
    return {section: [*map(spool.put, _lines(section, values))] for section, values in state.items()}


def state_file(sections: Mapping[str, Pieces]) -> Pieces:
    pieces = (piece for name in sorted(sections) for piece in sections[name])
    return [f"{_HEADER}{VERSION}\n".encode(), *pieces, f"{_FOOTER}\n".encode()]


def read_state(folder: Path) -> State:
    """The state of the model in `folder`, which is empty if there is none yet."""
    path = folder / STATE_FILE
    try:
        return parse_state(path.read_bytes(), str(path))
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise Req2UmlError(f"{path}: cannot be read: {error.strerror}.") from error


def peek_state(folder: Path, sections: Collection[str]) -> State:
    """A few sections, quickly. What is wrong with the file is left for the whole reading to report."""
    try:
        content = (folder / STATE_FILE).read_bytes()
        lines = [line for section in sections for line in _lines_of(section, content)]
        return parse_state(joined(state_file({"": lines})), STATE_FILE)
    except (OSError, Req2UmlError):
        return {}


def _lines_of(section: str, content: bytes) -> Iterator[bytes]:
    end = 0
    while start := content.find(f"\n{section}\t".encode(), end) + 1:
        end = content.find(b"\n", start) % len(content)
        yield content[start : end + 1]


def read_section(state: State, section: str, kind: type[Value]) -> dict[str, Value]:
    try:
        return {key: msgspec.convert(value, kind) for key, value in state.get(section, {}).items()}
    except msgspec.ValidationError as error:
        raise Req2UmlError(f"{STATE_FILE}: is damaged: in the section {section}: {error}. {RESTORE}") from error


def parse_state(content: bytes, file: str) -> State:
    """Of two values that a merge left for one key, the same one is taken whichever branch was merged into which."""
    content = content.removeprefix(codecs.BOM_UTF8)
    lines = (content.replace(b"\r\n", b"\n") if b"\r" in content else content).rstrip().split(b"\n")
    with suppress(ValueError, msgspec.DecodeError, RecursionError):
        if (lines[0], lines[-1]) == (f"{_HEADER}{VERSION}".encode(), _FOOTER.encode()):
            return _at_once(sorted(filter(None, lines[1:-1])))
    try:
        texts = [line.decode() for line in lines]
    except UnicodeDecodeError as error:
        raise Req2UmlError(f"{file}: is damaged: it is not UTF-8 text. {RESTORE}") from error
    _check_frame(texts, file)
    state: State = {}
    for section, key, value in (_entry(line, texts, file) for line in sorted(filter(None, texts[1:-1]))):
        state.setdefault(section, {})[key] = value
    return state


def _at_once(lines: list[bytes]) -> State:
    """Quick, but refuses what is damaged without saying where, and also the escape of a lone surrogate."""
    state, end = {}, 0
    while (start := end) < len(lines):
        section = lines[start].partition(b"\t")[0]
        end = bisect_left(lines, section + b"\n", start)
        pairs = b"\n".join([b"", *lines[start:end]]).replace(b"\n%b\t" % section, b"],[")
        if not section.decode().isidentifier() or b"\n" in pairs or pairs.count(b"\t") != end - start:
            raise ValueError(section)
        found = _decode_pairs(b"[%b]]" % pairs[2:].replace(b"\t", b","))
        if len(found) != end - start:
            raise ValueError(section)
        state[section.decode()] = dict(found)
    return state


def _entry(line: str, lines: list[str], file: str) -> tuple[str, str, Any]:
    try:
        section, key, value = line.split("\t")
        if not section.isidentifier() or not key.startswith('"'):
            raise ValueError(line)
        return section, json.loads(key), json.loads(value)
    except (ValueError, RecursionError) as error:
        raise Req2UmlError(f"{file}:{lines.index(line, 1) + 1}: this line is damaged. {RESTORE}") from error


def _check_frame(lines: list[str], file: str) -> None:
    for number, line in enumerate(lines, 1):
        if line.startswith(_CONFLICT_MARKERS):
            raise Req2UmlError(f"{file}:{number}: {CONFLICTED}")
    version = lines[0].removeprefix(_HEADER)
    if not lines[0].startswith(_HEADER) or not version.isdecimal() or len(version) > 9:
        raise Req2UmlError(f"{file}:1: is damaged: it does not start with '{_HEADER}{VERSION}'. {RESTORE}")
    if int(version) > VERSION:
        raise Req2UmlError(
            f"{file}: has format version {version}, and this req2uml reads up to {VERSION}. Upgrade req2uml."
        )
    if lines[-1] != _FOOTER:
        raise Req2UmlError(f"{file}:{len(lines)}: is damaged: its end is missing. {RESTORE}")
