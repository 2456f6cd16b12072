"""`req2uml evaluate`."""

from pathlib import Path
from typing import Any

import click

from req2uml.cli import export
from req2uml.cli.console import progress_bar
from req2uml.cli.shared import CLASSIFIER, EXTRACTOR

_RATES = ("precision", "recall", "f1")


@click.command()
@click.argument("labelled", metavar="[LABELLED]...", nargs=-1, type=click.Path(path_type=Path))
@click.option("--model", metavar="DIR", type=click.Path(path_type=Path), help="A model from `req2uml train`.")
@EXTRACTOR
@CLASSIFIER
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def evaluate(labelled: tuple[Path, ...], as_json: bool, **options: Any) -> None:
    """Print precision, recall and F1 for each label.

    With no LABELLED file, use the systems of the corpus that the shipped model never trained on.
    """
    from req2uml.commands import train
    from req2uml.options import Options
    from req2uml.writers.spreadsheet import Table

    with progress_bar() as progress:
        scores = train.evaluate(labelled, Options(**options), progress=progress)
    if as_json:
        content = export.json_bytes(
            {s.label: {"labelled": s.labelled, **{r: round(getattr(s, r), 4) for r in _RATES}} for s in scores}
        )
    else:
        rows = [(s.label, str(s.labelled), *(f"{getattr(s, rate):.3f}" for rate in _RATES)) for s in scores]
        content = export.render_tables(
            [Table("Scores", ("Label", "Labelled", "Precision", "Recall", "F1"), rows)], "table"
        )
    export.deliver(content, None)
