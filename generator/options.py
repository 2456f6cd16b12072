"""What a user can choose about reading and arranging requirements, and how values from TOML are checked."""

import difflib
import json
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, get_args, get_origin, get_type_hints

from req2uml.corrections import Correction
from req2uml.errors import Req2UmlError

CONFIG_FILE = "req2uml.toml"
STATE_FILE = "req2uml.state"
DEFAULT_OUTPUT = "model"


@dataclass(frozen=True, slots=True, kw_only=True)
class ReadingOptions:
    """All that the readers know of the options."""

    id_column: str | None = None
    text_column: str | None = None
    type_column: str | None = None
    status_column: str | None = None
    parent_column: str | None = None
    include: tuple[Literal["bug", "task", "subtask", "test", "note", "pull-request", "rejected"], ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Options(ReadingOptions):
    """Each field is also an option of the commands and a key of `req2uml.toml`."""

    # Analysing
    model: Path | None = None
    extractor: Literal["tagger", "heuristics"] = "tagger"
    classifier: Literal["tagger", "forest"] = "tagger"

    # The model's name, and its folder, from which ids and packages continue
    name: str | None = None
    output: Path | None = None

    # Arranging
    default_actor: str | None = None
    summaries: bool | None = None
    packages: int | None = None
    by_meaning: bool = False
    recluster: bool = False
    grouping: Literal["encoder", "word2vec"] | None = None
    word_vectors: Path | None = None
    # Without a choice, a new model has classes and an existing one stays as it is.
    classes: bool | None = None

    # Writing
    per_package: bool = False
    stereotypes: bool = False
    word: Path | None = None
    word_template: Path | None = None

    # The `req2uml.toml` that these were loaded from, which the model then knows as its own
    config: Path | None = field(default=None, compare=False)

    # Only in `req2uml.toml`: the corrections, and the tables of single commands, such as [size], as they stand
    corrections: tuple[Correction, ...] = ()
    tables: dict[str, dict[str, Any]] = field(default_factory=dict, hash=False)

    @property
    def folder(self) -> Path:
        return Path(self.output or DEFAULT_OUTPUT)


_NO_SETTINGS = ("config", "corrections", "tables")
SETTINGS = {key: kind for key, kind in get_type_hints(Options).items() if key not in _NO_SETTINGS}
_TYPE_NAMES = {str: "text in quotes", Path: "a path in quotes", int: "a whole number", bool: "true or false"}


def with_underscores(table: dict[str, Any]) -> dict[str, Any]:
    """Keys may be spelt as on the command line."""
    return {key.replace("-", "_"): value for key, value in table.items()}


def check_keys(table: dict[str, Any], known: Collection[str], where: str) -> None:
    for key in table:
        if key in known:
            continue
        if key in SETTINGS or key in ("inputs", "version"):
            hint = "Settings go above the first table."
        elif similar := difflib.get_close_matches(key, known, 1):
            hint = f"Did you mean '{similar[0]}'?"
        else:
            hint = f"The keys are {', '.join(known)}."
        raise Req2UmlError(f"{where} has the unknown key '{key}'. {hint}")


def convert(value: Any, kind: Any, key: str, where: str) -> Any:
    """One name may stand for a list of one."""
    import msgspec

    for candidate in (value, [value]):
        try:
            return msgspec.convert(candidate, kind, dec_hook=lambda path_type, text: path_type(text))
        except msgspec.ValidationError:
            continue
    raise Req2UmlError(f"{where} '{key}' must be {' or '.join(_expected(kind))}.")


def _expected(kind: Any) -> list[str]:
    if get_origin(kind) is Literal:
        return [toml_value(choice) for choice in get_args(kind)]
    if get_origin(kind) is tuple:
        return ['a list such as ["a", "b"]']
    if get_args(kind):
        return [text for member in get_args(kind) if member is not type(None) for text in _expected(member)]
    return [_TYPE_NAMES.get(kind, "a number")]


def toml_value(value: object) -> str:
    """TOML writes text, numbers, booleans and lists of them as JSON does, but for the delete character."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
