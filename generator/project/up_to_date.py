"""Know that a run would change nothing, and what it would say, without doing it.

A run notes the checksums of the model's files under a key of all else that it was given. This module imports little, so
that the answer comes quickly.
"""

import hashlib
import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from req2uml.errors import Req2UmlError
from req2uml.options import Options
from req2uml.project.cache import remembering
from req2uml.project.folder import STAGING, Folder
from req2uml.project.last_run import SECTIONS, Run, resume
from req2uml.reconcile.state import peek_state
from req2uml.scratch import memo

_TOPIC = "outcome"
_LARGEST_INPUT = 200_000_000
_DOORSTOP_FILES = (".doorstop.yml", ".doorstop.skip")


class Outcome(NamedTuple):
    """`notes` are what a run says. `checksums` cover the files that it reads, and all that match the `patterns`."""

    notes: Sequence[str]
    checksums: Mapping[str, str | None]
    patterns: Sequence[str] = ()


def key_of(run: Run) -> str | None:
    """None if the run has inputs that cannot be read twice, or is one that the cache must not answer for."""
    options = run.options
    with suppress(Req2UmlError, OSError, ValueError):
        if not options.recluster:
            titles = [correction.title for correction in options.corrections]
            return ascii((run.inputs, options, titles, run.state, list(_contents(run))))
    return None


def _contents(run: Run) -> Iterator[object]:
    options, files = run.options, []
    for path in run.inputs:
        for file, is_read in _files_in(path, options.output) if path.is_dir() else [(path, True)]:
            files.append(file)
            yield str(file), os.path.realpath(file), is_read and _digest(file)
    for folder in sorted({above for file in files for above in file.absolute().parents}):
        yield [(folder / name).exists() for name in _DOORSTOP_FILES]
    trained = sorted(filter(Path.is_file, Path(options.model).iterdir())) if options.model else []
    yield [(str(file), _digest(Path(file))) for file in filter(None, [*trained, options.word_vectors])]


def _files_in(folder: Path, output: Path | None) -> Iterator[tuple[Path, bool]]:
    from req2uml.readers.folders import files_in, is_readable

    return ((file, is_readable(file)) for file in files_in(folder, output))


def _digest(file: Path) -> str:
    if str(file) == "-" or not file.is_file() or file.stat().st_size > _LARGEST_INPUT:
        raise ValueError(file)
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def note(folder: Folder, key: str, *, checked: Outcome, written: Outcome | None) -> None:
    """What a check, and a run that writes, would find from now on."""
    with remembering(folder.path, _TOPIC):
        memo.keep("check", key, checked)
        if written:
            memo.keep("write", key, written)


def known(
    inputs: Sequence[Path], options: Options, forget: Collection[str], *, check: bool
) -> tuple[Run, Outcome] | None:
    """If all is as it was when a run left the folder up to date. What is wrong is left for the whole run to report."""
    with suppress(Req2UmlError, OSError):
        folder = Folder(options.folder)
        run = resume(inputs, options, peek_state(folder.path, (*SECTIONS, "arrangement")), forget)
        with remembering(folder.path, _TOPIC):
            outcome = memo.recall("check" if check else "write", key_of(run), Outcome)
        if outcome and not (folder.path / STAGING).exists() and _describes(outcome, folder):
            return run, outcome
    return None


def _describes(outcome: Outcome, folder: Folder) -> bool:
    matching = (file for pattern in outcome.patterns for file in folder.path.glob(pattern) if file.is_file())
    present = {*folder.papyrus_files(), *(file.relative_to(folder.path).as_posix() for file in matching)}
    noted = outcome.checksums
    return present <= noted.keys() and all(folder.checksum(name) == checksum for name, checksum in noted.items())
