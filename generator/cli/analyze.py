"""`req2uml analyze`."""

from pathlib import Path
from typing import Any

import click

from req2uml.cli.console import print_json, print_notes, print_table, progress_bar
from req2uml.cli.shared import reads_requirements


@click.command()
@reads_requirements
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def analyze(inputs: tuple[Path, ...], as_json: bool, **options: Any) -> None:
    """Show what is found in the requirements."""
    from req2uml import pipeline
    from req2uml.options import Options
    from req2uml.summary import summarize
    from req2uml.writers import findings

    with progress_bar() as progress:
        analysis = pipeline.analyze(inputs, Options(**options), progress=progress)
    if as_json:
        print_json(findings.as_json(analysis))
    else:
        print_table(findings.HEADERS, findings.as_rows(analysis))
    print_notes(summarize(analysis))
