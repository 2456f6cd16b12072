"""The file of a model that a team has made in Papyrus, before and after it is adopted."""

import os
import shlex
from pathlib import Path

from req2uml.errors import Req2UmlError
from req2uml.reconcile.graph import ids
from req2uml.reconcile.state import STATE_FILE, State, peek_state

SECTION = "adopted"

_DEPTH = 3


def is_generated(content: bytes) -> bool:
    """Our root has this id, and that of our profile's application in a team's model starts with it."""
    return f'xmi:id="{ids.MODEL}'.encode() in content


def uml_file(named: str | os.PathLike[str]) -> Path:
    """Papyrus shows a model's three files as one, under the name of its `.di`."""
    file = Path(named)
    if file.suffix not in (".uml", ".di", ".notation") or file.name.endswith(f".profile{file.suffix}"):
        raise Req2UmlError(f"{file}: is no Papyrus model. Name the team's .uml file.")
    if not (file := file.with_suffix(".uml")).is_file():
        raise Req2UmlError(f"{file}: no such file. Name the team's .uml file.")
    return file


def _team_models(folder: Path) -> list[Path]:
    files = (file for file in sorted(folder.glob("*.uml")) if not file.name.endswith(".profile.uml"))
    return [
        file for file in files if os.access(file, os.R_OK) and file.is_file() and not is_generated(file.read_bytes())
    ]


def adopting(file: Path, state: State, last_stem: str | None) -> State:
    """The sections by which the model counts as the folder's own."""
    if last_stem and (last_stem != file.stem or SECTION not in state):
        raise Req2UmlError(
            f"{file.parent}: req2uml keeps {last_stem}.uml here, and a folder has room for one such model. Move that"
            f" model away with its {STATE_FILE}, and adopt {file.name} then."
        )
    return {SECTION: {"model": True}, "output": {"name": file.stem}}


def how_to_adopt(folder: Path) -> str | None:
    files = _team_models(folder)
    if not files:
        return None
    option = f"--adopt {shlex.quote(str(files[0]))}"
    return (
        f"{files[0]}: is a model of yours. To work inside it, add `{option}`, and `--check` to see the matches first."
    )


def adopted_below(top: Path) -> Path | None:
    """The folder of the one adopted model in or a little below `top`."""
    found = []
    for root, folders, names in os.walk(top):
        is_deep = len(Path(root).relative_to(top).parts) >= _DEPTH
        folders[:] = [] if is_deep else [name for name in folders if name[0] != "." and name != "node_modules"]
        if STATE_FILE in names and peek_state(Path(root), [SECTION]):
            found.append(Path(root))
    return found[0] if len(found) == 1 else None
