"""The user's ratings and rates: the table [size] of `req2uml.toml`."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, get_type_hints

from req2uml.elements.sizing.rules import DEFAULT_RULES, SCALES, Complexity, DataType, RuleSetName
from req2uml.errors import Req2UmlError
from req2uml.options import CONFIG_FILE, Options, check_keys, convert, with_underscores

_WHERE = f"{CONFIG_FILE}: [size]"
_HIGHEST_RATING = 5


@dataclass(frozen=True, slots=True)
class Settings:
    """`complexity`, `actors` and `data` go by name."""

    rules: RuleSetName = DEFAULT_RULES
    hours_per_function_point: float | None = None
    hours_per_use_case_point: float | None = None
    characteristics: tuple[float, ...] | None = None
    technical: tuple[float, ...] | None = None
    environment: tuple[float, ...] | None = None
    complexity: dict[str, Complexity] = field(default_factory=dict)
    actors: dict[str, Complexity] = field(default_factory=dict)
    data: dict[str, DataType | Literal["none"]] = field(default_factory=dict)

    def factor(self, scale: str) -> float | None:
        ratings = getattr(self, scale)
        return None if ratings is None else SCALES[scale].factor(ratings)


_TYPES = get_type_hints(Settings)
_BY_NAME = {"complexity": Complexity, "actors": Complexity, "data": Literal[DataType, "none"]}


def read_settings(options: Options | None, overrides: Mapping[str, Any]) -> Settings:
    """Check the table, and the settings that replace some of its keys."""
    table = options.tables.get("size", {}) if options else {}
    values: dict[str, Any] = {}
    for where, given in ((_WHERE, with_underscores(dict(table))), ("The setting", dict(overrides))):
        check_keys(given, _TYPES, where)
        values |= {key: _checked(key, value, where) for key, value in given.items() if value is not None}
    return Settings(**values)


def _checked(key: str, value: Any, where: str) -> Any:
    if key in SCALES:
        return _ratings(key, value, where)
    if key in _BY_NAME:
        if not isinstance(value, Mapping):
            raise Req2UmlError(f"{where} '{key}' must be a table of names. Start it with the line [size.{key}].")
        return {name: convert(each, _BY_NAME[key], f"{key}.{name}", where) for name, each in value.items()}
    value = convert(value, _TYPES[key], key, where)
    if isinstance(value, float) and not 0 < value < math.inf:
        raise Req2UmlError(f"{where} '{key}' must be a number above 0.")
    return value


def _ratings(key: str, value: Any, where: str) -> tuple[float, ...]:
    """A rating that is left out would count as 0 and shrink the result unseen, so all are needed."""
    names = list(SCALES[key].weights)
    if isinstance(value, Mapping):
        named = with_underscores(dict(value))
        check_keys(named, names, f"{where} '{key}'")
        if missing := [name for name in names if name not in named]:
            raise Req2UmlError(f"{where} '{key}' needs all {len(names)} ratings. Add {', '.join(missing)}.")
        value = [named[name] for name in names]
    if not isinstance(value, list | tuple) or len(value) != len(names):
        raise Req2UmlError(f"{where} '{key}' needs {len(names)} ratings, in this order: {', '.join(names)}.")
    for name, rating in zip(names, value, strict=True):
        if type(rating) not in (int, float) or not 0 <= rating <= _HIGHEST_RATING:
            raise Req2UmlError(f"{where} '{key}' rates {name} as {rating!r}. Give a number from 0 to 5.")
    return tuple(value)
