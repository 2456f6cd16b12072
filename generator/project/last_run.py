"""What a model knows of how it was generated: its `req2uml.toml`, its inputs, and any further options."""

import os
import shlex
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from req2uml.errors import Req2UmlError
from req2uml.options import CONFIG_FILE, DEFAULT_OUTPUT, SETTINGS, Options, convert
from req2uml.project.config import Config, load_config, relative_path, repository_folders
from req2uml.project.team_model import adopted_below
from req2uml.reconcile.state import STATE_FILE, State, peek_state, read_section

SECTIONS = _PATHS, _OPTIONS = "run", "option"
REMEMBERED = tuple(key for key in SETTINGS if key not in ("output", "recluster", "word", "word_template"))

_GROUPING = ("packages", "by_meaning", "grouping", "word_vectors")


@dataclass(frozen=True, slots=True)
class Run:
    """`recalled` has what was taken from the last run, as on the command line. `state` is for the next run."""

    inputs: tuple[Path, ...]
    options: Options
    recalled: tuple[str, ...]
    state: State


def load_project(config: Path | None, output: Path | None, forget: Collection[str] = ()) -> Config:
    """The file that the user names, or else the model's own, or else that of the working directory."""
    found = load_config(config)
    if config:
        return found
    is_in_model = not found.options.config and Path(STATE_FILE).exists() and not Path(DEFAULT_OUTPUT).exists()
    folder = output or (Path() if is_in_model else found.options.folder)
    if not output and folder.name == DEFAULT_OUTPUT and not (folder / STATE_FILE).exists():
        folder = adopted_below(folder.parent) or folder
    own = _own_config(folder, {} if "config" in forget else peek_state(folder, SECTIONS))
    project = load_config(own) if own and not _is_same(own, found.options.config) else found
    return replace(project, options=replace(project.options, output=folder))


def _is_same(first: Path | None, second: Path | None) -> bool:
    return bool(first and second and os.path.realpath(first) == os.path.realpath(second))


def _from_here(folder: Path, stored: str | Path) -> Path:
    return Path(relative_path(Path(os.path.realpath(folder), stored), Path()))


def stored_paths(folder: Path, state: State, key: str) -> tuple[Path, ...]:
    return tuple(_from_here(folder, path) for path in read_section(state, _PATHS, list[str]).get(key, ()))


def _own_config(folder: Path, state: State) -> Path | None:
    """The one that it was generated with, or else one around it that names it as its output."""
    around = (_from_here(each, CONFIG_FILE) for each in repository_folders(Path(os.path.realpath(folder)), least=1))
    naming = (file for file in filter(os.path.isfile, around) if _is_same(load_config(file).options.output, folder))
    return next(filter(os.path.isfile, stored_paths(folder, state, "config")), None) or next(naming, None)


def resume(inputs: Sequence[Path], options: Options, state: State, forget: Collection[str] = ()) -> Run:
    """Add what this run leaves out, but for the options to `forget`."""
    folder, forget = options.folder, {key.lstrip("-").replace("-", "_") for key in forget}
    if unknown := sorted(forget - {*REMEMBERED, "config"}):
        names = ", ".join(_flag(key)[2:] for key in ("config", *REMEMBERED))
        raise Req2UmlError(f"There is no option '{unknown[0]}' to forget. These are remembered: {names}.")
    file = options.config or _own_config(folder, {} if "config" in forget else state)
    if not file and "config" not in forget and (last := stored_paths(folder, state, "config")):
        raise Req2UmlError(
            f"{last[0]}: is gone, and the model was generated with it. Restore it, name another with --config, or"
            " do without its settings and corrections: --forget config."
        )
    project = load_config(file) if file else Config()
    defaults = project.options if options.config else Options()
    given = {key: value for key in REMEMBERED if (value := getattr(options, key)) != getattr(defaults, key)}
    dropped = {*forget, *given, *(_GROUPING if options.recluster else ())}
    recalled = dict(_last_options(folder, state, project.options, dropped))
    if not options.config:
        options = _within(project.options, options)
    options = replace(options, **given, **recalled)
    _refuse_lost_options(folder, state, options, forget)
    last_inputs = () if inputs or project.inputs else stored_paths(folder, state, "inputs")
    inputs = tuple(inputs) or project.inputs or last_inputs
    rows = {
        key: [_stored(folder, value), _stored(folder, getattr(project.options, key))]
        for key, value in (given | recalled).items()
        if value != getattr(project.options, key)
    }
    paths = {"config": [file] if file else [], "inputs": inputs if _can_be_found_again(inputs, folder) else []}
    words = (*(shlex.quote(str(path)) for path in last_inputs), *(_typed(*item) for item in recalled.items()))
    stored = {key: [_stored(folder, path) for path in each] for key, each in paths.items() if each}
    return Run(inputs, options, words, {_PATHS: stored, _OPTIONS: rows})


def resume_reading(
    inputs: tuple[Path, ...], options: Options, forget: Collection[str]
) -> tuple[tuple[Path, ...], Options]:
    """For the commands that write no model: the last run's options hold only for its inputs."""
    folder = options.folder
    state = peek_state(folder, SECTIONS)
    last = stored_paths(folder, state, "inputs")
    if not state or not set(map(os.path.realpath, inputs)) <= set(map(os.path.realpath, last)):
        return inputs, options
    run = resume(inputs, options, state, forget)
    return run.inputs, run.options


def _within(project: Options, options: Options) -> Options:
    corrections = (*project.corrections, *(each for each in options.corrections if each not in project.corrections))
    return replace(
        project,
        output=options.output,
        recluster=options.recluster or project.recluster,
        word=options.word or project.word,
        word_template=options.word_template or project.word_template,
        corrections=corrections,
        tables=project.tables | options.tables,
    )


def _last_options(folder: Path, state: State, project: Options, dropped: Collection[str]) -> Iterator[tuple[str, Any]]:
    """Each row has the value and the setting that it overruled. It holds until that setting is changed."""
    for key, (stored, overruled) in read_section(state, _OPTIONS, tuple[Any, Any]).items():
        if key in REMEMBERED and key not in dropped and overruled == _stored(folder, getattr(project, key)):
            value = convert(stored, SETTINGS[key], key, f"{folder / STATE_FILE}: is damaged:")
            yield key, _from_here(folder, value) if isinstance(value, Path) else value


def _refuse_lost_options(folder: Path, state: State, options: Options, forget: Collection[str]) -> None:
    """Version 1 of the state has the names of the last run's options, but not their values."""
    names = read_section(state, "arrangement", dict[str, Any]).get("settings", {}).get("given", ())
    for key in (key for key in REMEMBERED if isinstance(names, list) and key in names and key not in forget):
        if getattr(options, key) == getattr(Options(), key):
            raise Req2UmlError(
                f"{folder}: was last generated with {_flag(key)}. Give it once more, and it is remembered. To do"
                f" without it: --forget {_flag(key)[2:]}."
            )


def _can_be_found_again(inputs: Sequence[Path], folder: Path) -> bool:
    """The way to a file outside the repository holds for one computer only."""
    top = repository_folders(Path(os.path.realpath(folder)))[-1]
    is_inside = not os.path.lexists(top / ".git") or all(_located(path).is_relative_to(top) for path in inputs)
    # Standard input and pipes are neither.
    return is_inside and {*filter(os.path.isfile, inputs), *filter(os.path.isdir, inputs)} == set(inputs)


def _located(path: Path) -> Path:
    """A link such as latest.csv stays one."""
    absolute = Path(os.path.abspath(path))  # noqa: PTH100
    return Path(os.path.realpath(absolute.parent), absolute.name)


def _stored(folder: Path, value: Any) -> Any:
    if isinstance(value, os.PathLike):
        return relative_path(_located(Path(value)), Path(os.path.realpath(folder)))
    return list(value) if isinstance(value, tuple) else value


def _flag(key: str) -> str:
    return f"--{key.replace('_', '-')}"


def _typed(key: str, value: Any) -> str:
    if isinstance(value, bool):
        return _flag(key if value else f"no_{key}")
    return " ".join(
        f"{_flag(key)} {shlex.quote(str(each))}" for each in (value if isinstance(value, tuple) else [value])
    )
