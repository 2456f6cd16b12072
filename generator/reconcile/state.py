"""What must be remembered between two runs, in one text file that is committed with the model.

Each line stands alone (section, key and value, with tabs between them), so the lines of two branches can be joined in
any order, as git's `merge=union` does.
"""

import io
import json
from collections.abc import Collection
from pathlib import Path
from typing import Any, TypeVar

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

_to_json = json.JSONEncoder(ensure_ascii=False, sort_keys=True).encode


def render_state(state: State) -> bytes:
    stream = io.BytesIO()
    stream.write(f"{_HEADER}{VERSION}\n".encode())
    for section in sorted(state):
        lines = (f"{section}\t{_to_json(key)}\t{_to_json(value)}\n" for key, value in state[section].items())
        # A lone surrogate becomes the JSON escape that stands for it.
        stream.writelines(sorted(line.encode(errors="backslashreplace") for line in lines))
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
    import msgspec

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
    for line, number in sorted((line, number) for number, line in enumerate(lines[1:-1], 2) if line):
        try:
            section, key, value = line.split("\t")
            if not section.isidentifier() or not key.startswith('"'):
                raise ValueError(line)
            state.setdefault(section, {})[json.loads(key)] = json.loads(value)
        except (ValueError, RecursionError) as error:
            raise Req2UmlError(f"{file}:{number}: this line is damaged. {RESTORE}") from error
    return state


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
