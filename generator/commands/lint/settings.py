"""The table [lint] of `req2uml.toml`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, get_args

from req2uml.commands.lint.findings import Code
from req2uml.errors import Req2UmlError
from req2uml.options import CONFIG_FILE, Options, check_keys, convert, with_underscores

CODES: tuple[Code, ...] = get_args(Code)

_WHERE = f"{CONFIG_FILE}: [lint]"


@dataclass(frozen=True, slots=True)
class Settings:
    """`codes` are those to report. `vague_words` adds to the built-in ones, and `allowed_words` overrules all."""

    codes: frozenset[str]
    vague_words: tuple[str, ...]
    allowed_words: tuple[str, ...]


def read_settings(options: Options | None, ignore: Iterable[str] = (), only: Iterable[str] = ()) -> Settings:
    """`ignore` adds to the table's list. `only` brings back a code that the table switches off."""
    table = with_underscores(options.tables.get("lint", {}) if options else {})
    keys = ("ignore", "vague_words", "allowed_words")
    check_keys(table, keys, _WHERE)
    off, vague, allowed = (convert(table.get(key, []), tuple[str, ...], key, _WHERE) for key in keys)
    usual = set(CODES) - _codes(off, f"{_WHERE} 'ignore'")
    return Settings(frozenset((_codes(only, "'only'") or usual) - _codes(ignore, "'ignore'")), vague, allowed)


def _codes(given: Any, where: str) -> set[str]:
    codes = {code.lower() for code in ([given] if isinstance(given, str) else given)}
    if unknown := sorted(codes.difference(CODES)):
        raise Req2UmlError(f"{where} has the unknown code '{unknown[0]}'. The codes are {', '.join(CODES)}.")
    return codes
