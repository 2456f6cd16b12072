"""`req2uml.toml`: a project's inputs, options and corrections."""

import os
import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import MISSING, dataclass, field, fields
from os import PathLike
from pathlib import Path
from typing import Any, get_type_hints

from req2uml.corrections import CORRECTIONS, LIST_KEYS, Correction
from req2uml.errors import Req2UmlError
from req2uml.options import (
    CONFIG_FILE,
    DEFAULT_OUTPUT,
    SETTINGS,
    Options,
    check_keys,
    convert,
    toml_value,
    with_underscores,
)

VERSION = 1

_TABLES = ("size", "lint")


@dataclass(frozen=True, slots=True)
class Config:
    """Paths lead from the working directory. Pass both fields to `analyze` or `generate`."""

    inputs: tuple[Path, ...] = ()
    options: Options = field(default_factory=Options)


def load_config(path: str | PathLike[str] | None = None) -> Config:
    """Read `path`, or the `req2uml.toml` in the working directory or above it in the same git repository."""
    file = Path(path) if path is not None else _find()
    if file is None:
        return Config(options=Options(output=Path(DEFAULT_OUTPUT)))
    try:
        text = file.read_text(encoding="utf-8-sig")
        document = with_underscores(tomllib.loads(text))
    except OSError as error:
        raise Req2UmlError(f"{file}: cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise Req2UmlError(f"{file}: is not UTF-8 text. Save it as UTF-8.") from error
    except (ValueError, RecursionError) as error:
        raise Req2UmlError(f"{file}: is not valid TOML: {error}.{_syntax_hint(text)}") from error
    return _config(document, text, file)


def repository_folders(start: Path, least: int = 0) -> list[Path]:
    """`start` and the folders above it in its git repository. Outside one, `least` of those above it."""
    folders = [start, *start.parents]
    root = next((depth for depth, folder in enumerate(folders) if os.path.lexists(folder / ".git")), least)
    return folders[: root + 1]


def _find() -> Path | None:
    candidates = (Path(*[".."] * depth, CONFIG_FILE) for depth in range(len(repository_folders(Path.cwd()))))
    return next((candidate for candidate in candidates if candidate.exists()), None)


def _syntax_hint(text: str) -> str:
    if re.search("^(<{7}|>{7})", text, re.MULTILINE):
        return " It has conflict markers from a git merge: resolve them."
    if re.search('^[^#]*=[^"]*[“”‘’]', text, re.MULTILINE):
        return " Use straight quotes round text."
    return " Write paths with forward slashes." if "\\" in text else ""


def _config(document: dict[str, Any], text: str, file: Path) -> Config:
    version = convert(document.get("version", VERSION), int, "version", f"{file}:")
    if version > VERSION:
        raise Req2UmlError(
            f"{file}: has format version {version}, and this req2uml reads up to {VERSION}. Upgrade req2uml."
        )
    check_keys(document, ["version", "inputs", *SETTINGS, *CORRECTIONS, *_TABLES], f"{file}:")
    settings = {"output": Path(DEFAULT_OUTPUT)} | {
        key: convert(document[key], kind, key, f"{file}:") for key, kind in SETTINGS.items() if key in document
    }
    if document.get("packages", 1) < 1:
        raise Req2UmlError(f"{file}: 'packages' must be 1 or more.")
    for table in _TABLES:
        if not isinstance(document.get(table, {}), dict):
            raise Req2UmlError(f"{file}: '{table}' must be a table. Start it with the line [{table}].")
    options: dict[str, Any] = {
        key: _beside(file, value) if isinstance(value, Path) else value for key, value in settings.items()
    }
    inputs = convert(document.get("inputs", []), tuple[Path, ...], "inputs", f"{file}:")
    return Config(
        tuple(_beside(file, path) for path in inputs),
        Options(
            **options,
            config=file,
            corrections=tuple(corrections_in(document, text, file)),
            tables={table: document[table] for table in _TABLES if table in document},
        ),
    )


def _beside(file: Path, path: Path) -> Path:
    # In "docs\backlog.csv", TOML reads a backspace.
    if re.search(r"[\x00-\x1f]", str(path)):
        raise Req2UmlError(f"{file}: the path {str(path)!r} has a backslash. Write paths with forward slashes.")
    return file.parent / path


def corrections_in(document: dict[str, Any], text: str, file: Path) -> Iterator[Correction]:
    lines = text.split("\n")
    for name, kind in CORRECTIONS.items():
        tables = document.get(name, [])
        if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
            raise Req2UmlError(f"{file}: start each '{name}' with the line [[{name}]], in double brackets.")
        header = re.compile(rf"\s*\[\[\s*{name}\s*\]\]")
        places = (f"{file}:{number}" for number, line in enumerate(lines, 1) if header.match(line))
        types = {key: hint for key, hint in get_type_hints(kind).items() if key != "place"}
        for table in map(with_underscores, tables):
            place = next(places, str(file))
            where = f"{place}: [[{name}]]"
            check_keys(table, types, where)
            if missing := [f.name for f in fields(kind) if f.default is MISSING and f.name not in table]:
                raise Req2UmlError(f"{where} needs the key '{missing[0]}'.")
            for one in _one_by_one(table, LIST_KEYS.get(name, ()), where):
                yield kind(place=place, **{key: convert(value, types[key], key, where) for key, value in one.items()})


def _one_by_one(table: dict[str, Any], list_keys: Iterable[str], where: str) -> list[dict[str, Any]]:
    key = next((key for key in list_keys if isinstance(table.get(key), list)), None)
    if key and not table[key]:
        raise Req2UmlError(f"{where} has an empty '{key}'. Fill it in.")
    return [table | {key: name} for name in table[key]] if key else [table]


def init_config(
    inputs: Iterable[str | PathLike[str]] = (),
    *,
    output: str | PathLike[str] = DEFAULT_OUTPUT,
    name: str | None = None,
    path: str | PathLike[str] = CONFIG_FILE,
) -> Path:
    """Start a `req2uml.toml` with a commented example of each correction. An existing file is left alone."""
    from importlib.resources import files

    file = Path(path)
    sources = [Path(source) for source in inputs]
    if missing := [source for source in sources if not source.exists()]:
        raise Req2UmlError(f"{missing[0]}: no such file or folder.")
    settings = {
        "version": VERSION,
        "inputs": [relative_path(source, file.parent) for source in sources],
        "output": relative_path(Path(output), file.parent),
        **({"name": name} if name else {}),
    }
    lines = "".join(f"{key} = {toml_value(value)}\n" for key, value in settings.items())
    examples = (files("req2uml.templates") / "req2uml.toml.txt").read_text(encoding="utf-8")
    try:
        with file.open("x", encoding="utf-8", errors="replace", newline="\n") as stream:
            stream.write(lines + examples)
    except FileExistsError as error:
        raise Req2UmlError(f"{file}: exists already. Edit it, or delete it to start again.") from error
    except OSError as error:
        raise Req2UmlError(f"{file}: cannot be written: {error.strerror}.") from error
    return file


def relative_path(path: Path, folder: Path) -> str:
    """The file is committed, so it should hold for every checkout. Another drive has no relative path."""
    same_drive = path.absolute().drive.lower() == folder.absolute().drive.lower()
    return Path(os.path.relpath(path, folder) if same_drive else path).as_posix()
