"""The choice of a format and a file for a command's result."""

import functools
import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from req2uml.cli.console import format_table, print_notes
from req2uml.errors import Req2UmlError

if TYPE_CHECKING:
    from req2uml.writers.spreadsheet import Table

SPREADSHEETS = {"table": (".txt",), "json": (".json",), "csv": (".csv",), "xlsx": (".xlsx",)}

_PROJECT_FILES = (".uml", ".notation", ".di", ".state", ".toml")

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

model_folder = click.option(
    "--folder", "output", metavar="DIR", type=click.Path(path_type=Path), help="The model's folder. [default: model]"
)


def exports(formats: Mapping[str, tuple[str, ...]]) -> Decorator:
    """Add `--format`, `--json` and `-o`. The command gets the `format_` that they amount to, and the `target`."""

    def decorate(run: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(run)
        def with_format(format_: str | None, as_json: bool, target: Path | None, **given: Any) -> Any:
            return run(format_=_chosen_format(formats, format_, as_json, target), target=target, **given)

        file_help = "Write to this file, in the format of its suffix."
        command = click.option("-o", "--output", "target", metavar="FILE", type=Path, help=file_help)(with_format)
        command = click.option("--json", "as_json", is_flag=True, help="Print JSON.")(command)
        choice = click.Choice(list(formats), case_sensitive=False)
        return click.option("--format", "format_", type=choice, help=f"[default: {next(iter(formats))}]")(command)

    return decorate


def _chosen_format(
    formats: Mapping[str, tuple[str, ...]], format_: str | None, as_json: bool, target: Path | None
) -> str:
    """The one asked for, or else that of the file's suffix, or else the first."""
    if as_json and format_ not in (None, "json"):
        raise click.UsageError(f"--json and --format {format_} contradict each other.")
    format_ = "json" if as_json else format_
    if target is None:
        if format_ == "xlsx":
            raise click.UsageError("A workbook needs a file: add -o FILE.xlsx.")
        return format_ or next(iter(formats))
    if target.is_dir():
        raise click.UsageError(f"{target} is a folder, and -o names the file to write.")
    if target.suffix.lower() in _PROJECT_FILES:
        raise click.UsageError(f"{target} is the name of a model's file, which would be overwritten. Choose another.")
    implied = next((name for name, suffixes in formats.items() if target.suffix.lower() in suffixes), None)
    if implied and format_ and implied != format_ and target.suffix.lower() != ".txt":
        raise click.UsageError(f"{target} is no name for the format {format_}.")
    if not (format_ := format_ or implied):
        suffixes = ", ".join(suffix for each in formats.values() for suffix in each)
        raise click.UsageError(f"{target}: end the name in one of {suffixes}, or give --format.")
    return format_


def json_bytes(document: object) -> bytes:
    return (json.dumps(document, ensure_ascii=False, indent=2) + "\n").encode(errors="backslashreplace")


def render_tables(tables: Sequence["Table"], format_: str, *, widest: int = 60) -> bytes:
    """As a workbook, as CSV (one table only), or for the terminal, where long cells are shortened."""
    from req2uml.writers.spreadsheet import render_csv, render_xlsx

    if format_ == "xlsx":
        return render_xlsx(tables)
    if format_ == "csv":
        [table] = tables
        return render_csv(table)
    parts = [format_table(t.headers, ([_shortened(cell, widest) for cell in row] for row in t.rows)) for t in tables]
    return ("\n\n".join(parts) + "\n").encode(errors="backslashreplace")


def _shortened(cell: object, widest: int) -> object:
    return f"{cell[: widest - 1]}…" if isinstance(cell, str) and len(cell) > widest else cell


def deliver(content: bytes, target: Path | None) -> None:
    """Print the result, or write it to a file."""
    if target is None:
        try:
            click.echo(content.removeprefix("\ufeff".encode()), nl=False)
        except BrokenPipeError:
            raise
        except OSError as error:
            raise Req2UmlError(f"The output cannot be written: {error.strerror}.") from error
        return
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(content)
    except OSError as error:
        hint = " Close it if it is open in another program." if isinstance(error, PermissionError) else ""
        raise Req2UmlError(f"{target}: cannot be written: {error.strerror}.{hint}") from error
    print_notes([f"Wrote {target}."])
