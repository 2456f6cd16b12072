"""What must be remembered between two runs, in one text file that is committed with the model.

Each line stands alone (section, key and value, with tabs between them), so the lines of two branches can be joined in
any order, as git's `merge=union` does.
"""

import io
import json
from collections.abc import Collection
from itertools import groupby
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from req2uml.errors import Req2UmlError
from req2uml.options import STATE_FILE as STATE_FILE

State = dict[str, dict[str, Any]]
"""JSON values by section and key. The name of a section is an identifier."""

Value = TypeVar("Value")

VERSION = 2

_HEADER = "req2uml state "
# Without it, a file that was cut off after a whole line would pass for a smaller model.
_FOOTER = "end"
_CONFLICT_MARKERS = ("<<<<<<<", "|||||||", "=======", ">>>>>>>")
RESTORE = "Restore it from git, or generate into an empty folder to start afresh."
CONFLICTED = "has conflict markers from a git merge. `req2uml generate --resolve` joins both sides."

_decode_pairs = msgspec.json.Decoder(list[tuple[str, Any]]).decode
_encode = msgspec.json.Encoder(order="sorted").encode


def _line(section: bytes, key: str, value: Any) -> bytes:
    try:
        return b"%b\t%b\t%b\n" % (section, _encode(key), msgspec.json.format(_encode(value), indent=0))
    except UnicodeError:
        # A lone surrogate becomes the JSON escape that stands for it.
        texts = (json.dumps(each, ensure_ascii=False, sort_keys=True) for each in (key, value))
        return b"%b\t%b\t%b\n" % (section, *(text.encode(errors="backslashreplace") for text in texts))


def render_state(state: State) -> bytes:
    stream = io.BytesIO()
    stream.write(f"{_HEADER}{VERSION}\n".encode())
    for section in sorted(state):
        stream.writelines(sorted([_line(section.encode(), key, value) for key, value in state[section].items()]))
    stream.write(f"{_FOOTER}\n".encode())
    return stream.getvalue()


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
    starts = tuple(f"{section}\t".encode() for section in sections)
    try:
        with (folder / STATE_FILE).open("rb") as stream:
            lines = [line for line in stream if line.startswith(starts)]
        return parse_state(b"".join([f"{_HEADER}{VERSION}\n".encode(), *lines, _FOOTER.encode()]), STATE_FILE)
    except (OSError, Req2UmlError):
        return {}


def read_section(state: State, section: str, kind: type[Value]) -> dict[str, Value]:
    try:
        return {key: msgspec.convert(value, kind) for key, value in state.get(section, {}).items()}
    except msgspec.ValidationError as error:
        raise Req2UmlError(f"{STATE_FILE}: is damaged: in the section {section}: {error}. {RESTORE}") from error


def parse_state(content: bytes, file: str) -> State:
    """Of two values that a merge left for one key, the same one is taken whichever branch was merged into which."""
    try:
        lines = [line.removesuffix("\r") for line in content.decode("utf-8-sig").rstrip().split("\n")]
    except UnicodeDecodeError as error:
        raise Req2UmlError(f"{file}: is damaged: it is not UTF-8 text. {RESTORE}") from error
    _check_frame(lines, file)
    state: State = {}
    for section, group in groupby(sorted(filter(None, lines[1:-1])), lambda line: line.partition("\t")[0]):
        own = list(group)
        try:
            state[section] = _at_once(section, own)
        except (ValueError, msgspec.DecodeError, RecursionError):
            state[section] = dict(_entry(line, lines, file) for line in own)
    return state


def _at_once(section: str, lines: list[str]) -> dict[str, Any]:
    """Quick, but refuses what is damaged without saying where, and also the escape of a lone surrogate."""
    start = len(section) + 1
    pairs = "[[" + "],[".join([line[start:].replace("\t", ",", 1) for line in lines]) + "]]"
    if not section.isidentifier() or "\t" in pairs or len(found := _decode_pairs(pairs)) != len(lines):
        raise ValueError(section)
    return dict(found)


def _entry(line: str, lines: list[str], file: str) -> tuple[str, Any]:
    try:
        section, key, value = line.split("\t")
        if not section.isidentifier() or not key.startswith('"'):
            raise ValueError(line)
        return json.loads(key), json.loads(value)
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
