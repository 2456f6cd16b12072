"""`req2uml size`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from req2uml.cli import export
from req2uml.cli.console import print_notes
from req2uml.cli.shared import analysis_of, reads_requirements

if TYPE_CHECKING:
    from req2uml.elements.sizing import Size
    from req2uml.model import Model
    from req2uml.options import Options

_RULES = ["nesma-estimated", "nesma-indicative", "ifpug-average", "ifpug-detailed"]


def _ratings(text: str) -> list[float]:
    try:
        return [float(rating) for rating in re.split(r"[\s,;]+", text.strip(" ,;[]"))]
    except ValueError:
        raise ValueError("Give numbers from 0 to 5, with commas between them.") from None


@click.command()
@reads_requirements
@export.model_folder
@click.option("--rules", type=click.Choice(_RULES), help=f"How to count. [default: {_RULES[0]}]")
@click.option("--characteristics", metavar="N,N,...", type=_ratings, help="The 14 system characteristics, 0 to 5.")
@click.option("--technical", metavar="N,N,...", type=_ratings, help="The 13 technical factors of use-case points.")
@click.option("--environment", metavar="N,N,...", type=_ratings, help="Their 8 environment factors.")
@click.option("--hours-per-function-point", metavar="HOURS", type=float, help="Your own rate.")
@click.option("--hours-per-use-case-point", metavar="HOURS", type=float, help="Your own rate.")
@export.exports(export.SPREADSHEETS)
def size(inputs: tuple[Path, ...], options: "Options", format_: str, target: Path | None, **given: Any) -> None:
    """Estimate function points, use-case points and effort.

    INPUT may also be one .uml file. Ratings and rates can stand under [size] in req2uml.toml.
    """
    from req2uml.commands.diff.sources import read_file
    from req2uml.elements import sizing
    from req2uml.elements.sizing.settings import read_settings
    from req2uml.project.overwrite_guard import refuse_overwrite
    from req2uml.writers.summary import summarize

    refuse_overwrite(target, inputs, options)
    # A wrong rating is reported before the long part.
    read_settings(options, given)
    notes: list[str] = []
    if len(inputs) == 1 and inputs[0].suffix.lower() == ".uml":
        model = read_file(inputs[0])
    else:
        analysis = analysis_of(inputs, options)
        model, notes = analysis.model, summarize(analysis)
    result = sizing.size(model, options, **given)
    export.deliver(_render(result, model, format_), target)
    print_notes([*notes, *result.notices])


def _render(result: "Size", model: "Model", format_: str) -> bytes:
    from req2uml.commands import size as tables
    from req2uml.elements.sizing.records import CAVEAT
    from req2uml.writers.spreadsheet import Table

    if format_ == "json":
        return export.json_bytes(tables.as_json(result, model))
    if format_ == "csv":
        return export.render_tables([tables.as_one_table(result, model)], format_)
    sheets = tables.as_sheets(result, model)
    if format_ == "xlsx":
        return export.render_tables(sheets, format_)
    # On a terminal the totals come last, where the eye is.
    summary, packages, functions, data = sheets
    figures = Table(summary.name, summary.headers, summary.rows[:-1])
    shown = [functions.without("Complexity"), data.without("Complexity"), packages, figures]
    return export.render_tables([table for table in shown if table.rows], format_) + f"\n{CAVEAT}\n".encode()
