"""The files of requirements in a folder."""

import os
from collections.abc import Iterator
from pathlib import Path

from req2uml.errors import Req2UmlError
from req2uml.options import CONFIG_FILE, STATE_FILE
from req2uml.readers.formats import CONVERTIBLE, READERS, is_doorstop_item
from req2uml.readers.formats.other_markup import MARKUP
from req2uml.readers.own_output import is_own_output


def files_in(folder: Path, output: Path | None) -> Iterator[Path]:
    """All files in a fixed order, but for hidden ones, Office's lock files and what req2uml itself keeps or wrote."""
    if _is_model(folder, output):
        raise Req2UmlError(
            f"{folder.as_posix()}: is the folder of a model. Name the files of requirements, or choose another "
            "folder for the model."
        )
    for root, folders, names in os.walk(folder, onerror=_refuse):
        folders[:] = sorted(name for name in folders if _is_shown(name) and not _is_model(Path(root, name), output))
        paths = (Path(root, name) for name in sorted(names) if _is_shown(name) and name != CONFIG_FILE)
        yield from (path for path in paths if path.is_file() and not is_own_output(path))


def is_readable(path: Path) -> bool:
    return path.suffix.lower() in READERS | CONVERTIBLE | MARKUP or is_doorstop_item(path)


def _is_shown(name: str) -> bool:
    return not name.startswith((".", "~")) and name not in ("__MACOSX", "node_modules", "Thumbs.db", "desktop.ini")


def _is_model(folder: Path, output: Path | None) -> bool:
    return (folder / STATE_FILE).exists() or (output is not None and folder.resolve() == output.resolve())


def _refuse(error: OSError) -> None:
    raise Req2UmlError(f"{error.filename}: cannot be read: {error.strerror}. Check its permissions.") from error
