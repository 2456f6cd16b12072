"""Keep a command from writing over what it reads, or over a project's own files."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from req2uml.errors import Req2UmlError
from req2uml.ml.extraction.model_files import SHIPPED
from req2uml.options import CONFIG_FILE, DEFAULT_OUTPUT, Options
from req2uml.project import last_run
from req2uml.project.config import Config, load_config
from req2uml.reconcile.state import STATE_FILE, peek_state

_MODEL_SUFFIXES = (".uml", ".notation", ".di")


def refuse_overwrite(target: Path | None, inputs: Iterable[str | Path], options: Options) -> None:
    """Beside this run's files, those of the models nearby and of the project in which `target` lies are protected."""
    if target is None or not target.is_file():
        return
    paths = list(map(Path, inputs))
    around = Path(os.path.realpath(target)).parents
    nearby = {options.folder, *paths, *around, *(each / DEFAULT_OUTPUT for each in around)}
    models = [folder for folder in nearby if os.path.isfile(folder / STATE_FILE)]  # noqa: PTH113
    configs = [options.config, *(folder / CONFIG_FILE for folder in around)]
    for folder in models:
        state = peek_state(folder, last_run.SECTIONS)
        paths += last_run.stored_paths(folder, state, "inputs")
        configs += last_run.stored_paths(folder, state, "config")
    if is_among(target, files_read(paths, options, *configs)):
        raise Req2UmlError(f"{target}: is an input, and would be overwritten. Choose another name.")
    if is_among(target, (file for folder in models for file in _model_files(folder))):
        raise Req2UmlError(f"{target}: is a model's file, and would be overwritten. Choose another name.")


def is_among(file: Path, others: Iterable[Path]) -> bool:
    """Whatever link or spelling leads to it. "-" is the file that standard input comes from."""
    identity = file.stat()
    for other in others:
        with suppress(OSError, ValueError):
            if os.path.samestat(identity, os.fstat(0) if str(other) == "-" else other.stat()):
                return True
    return False


def files_read(inputs: Iterable[str | Path], options: Options, *configs: Path | None) -> Iterator[Path]:
    """What a run reads, and what it would read under `configs` or the working directory's `req2uml.toml`."""
    from req2uml.readers.folders import files_in

    projects = [Config(tuple(map(Path, inputs)), options)]
    for config in dict.fromkeys((None, *configs)):
        # A faulty file names no inputs, and is reported by the command that uses it.
        with suppress(Req2UmlError):
            projects.append(load_config(config))
    yield from filter(None, (*configs, *(folder / CONFIG_FILE for folder in (Path.cwd(), *Path.cwd().parents))))
    for project in projects:
        yield from filter(None, [project.options.word_vectors])
        yield from Path(project.options.model or SHIPPED).glob("*")
        for path in project.inputs:
            with suppress(Req2UmlError, OSError):
                yield from files_in(path, project.options.output) if path.is_dir() else [path]


def _model_files(folder: Path) -> Iterator[Path]:
    from req2uml.project import plan

    yield folder / STATE_FILE
    yield from (folder / path for path in peek_state(folder, [plan.SECTION]).get(plan.SECTION, {}))
    for file in (*folder.glob("*"), *folder.glob("svg/*")):
        if file.suffix in _MODEL_SUFFIXES or plan.is_derived(file.relative_to(folder).as_posix()):
            yield file
