"""`req2uml analyze`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from req2uml.cli import export
from req2uml.cli.console import print_notes
from req2uml.cli.shared import analysis_of, reads_requirements

if TYPE_CHECKING:
    from req2uml.model import Analysis
    from req2uml.options import Options


@click.command()
@reads_requirements
@export.model_folder
@click.option("--table", type=click.Choice(["trace", "timing"]), help="The traceability or the timing table.")
@export.exports(export.SPREADSHEETS)
def analyze(inputs: tuple[Path, ...], options: "Options", table: str | None, format_: str, target: Path | None) -> None:
    """Show what is found in the requirements."""
    from req2uml.project.overwrite_guard import refuse_overwrite
    from req2uml.writers.summary import summarize

    refuse_overwrite(target, inputs, options)
    analysis = analysis_of(inputs, options)
    export.deliver(_render(analysis, table, format_), target)
    print_notes(summarize(analysis))


def _render(analysis: "Analysis", name: str | None, format_: str) -> bytes:
    from req2uml.writers import analysis as findings
    from req2uml.writers import tables
    from req2uml.writers.spreadsheet import Table

    if name is None and format_ == "json":
        return export.json_bytes(findings.as_json(analysis))
    if name is None and format_ == "table":
        return export.render_tables([Table("Findings", findings.HEADERS, list(findings.as_rows(analysis)))], format_)
    if name is None and format_ == "xlsx":
        return export.render_tables([tables.trace_table(analysis), tables.timing_table(analysis)], format_)
    table = tables.timing_table(analysis) if name == "timing" else tables.trace_table(analysis)
    if format_ == "json":
        return export.json_bytes(tables.as_json(table))
    return export.render_tables([table.without("Text", "Kind") if format_ == "table" else table], format_)
