"""`req2uml lint`."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from req2uml.cli import export
from req2uml.cli.console import plain, print_notes
from req2uml.cli.shared import analysis_of, reads_requirements

if TYPE_CHECKING:
    from req2uml.commands.lint import Finding
    from req2uml.options import Options

CODES = ["no-actor", "no-goal", "several-goals", "near-duplicate", "vague-word", "no-time-bound", "actor-names"]
CODES += ["never-created", "never-read"]

_FORMATS = {"text": (".txt",), "json": (".json",), "csv": (".csv",), "xlsx": (".xlsx",)}


def _codes(ctx: click.Context, parameter: click.Parameter, given: tuple[str, ...]) -> list[str]:
    choice = click.Choice(CODES, case_sensitive=False)
    return [choice.convert(code, parameter, ctx) for each in given for code in each.replace(",", " ").split()]


@click.command(epilog="\b\nCodes: " + ", ".join(CODES))
@reads_requirements
@export.model_folder
@click.option("--ignore", metavar="CODE,...", multiple=True, callback=_codes, help="Switch these codes off.")
@click.option("--only", metavar="CODE,...", multiple=True, callback=_codes, help="Report these codes alone.")
@export.exports(_FORMATS)
def lint(inputs: tuple[Path, ...], options: "Options", format_: str, target: Path | None, **codes: list[str]) -> None:
    """Report what makes requirements hard to model.

    Exits 1 if anything is found. Codes can also be switched off under [lint] in req2uml.toml.
    """
    from req2uml.commands import lint as linting
    from req2uml.commands.lint.settings import read_settings
    from req2uml.project.overwrite_guard import refuse_overwrite
    from req2uml.writers.summary import counted

    refuse_overwrite(target, inputs, options)
    # A wrong setting is reported before the long part.
    read_settings(options)
    analysis = analysis_of(inputs, options)
    findings = linting.lint(analysis, options, **codes)
    export.deliver(_render(findings, format_), target)
    each = ", ".join(f"{number:,} {code}" for code, number in Counter(f.code for f in findings).most_common())
    total = f"{counted(len(findings), 'finding')} in {counted(len(analysis.entries), 'requirement')}"
    unread = sum(entry.reading.is_foreign for entry in analysis.entries)
    notes = [
        f"{total}: {each}." if each else f"{total}.",
        *[f"{unread:,} not in English or Chinese, and not checked."] * bool(unread),
    ]
    print_notes([*analysis.notices, *notes])
    if findings:
        raise SystemExit(1)


def _render(findings: list["Finding"], format_: str) -> bytes:
    from req2uml.commands.lint.findings import as_json, as_table

    if format_ == "text":
        return "".join(f"{plain(finding)}\n" for finding in findings).encode(errors="backslashreplace")
    if format_ == "json":
        return export.json_bytes(as_json(findings))
    return export.render_tables([as_table(findings)], format_)
