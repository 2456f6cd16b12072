"""`req2uml train` and `req2uml evaluate`."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from req2uml.cli import export
from req2uml.cli.console import print_notes, progress_bar
from req2uml.cli.shared import CLASSIFIER, EXTRACTOR

_PATH = click.Path(path_type=Path)
_RATES = ("precision", "recall", "f1")


@contextmanager
def _logged() -> Iterator[None]:
    """Lines of progress where there is no terminal to show a bar."""
    log = logging.getLogger("req2uml.ml.training")
    handler = logging.NullHandler() if sys.stderr.isatty() else logging.StreamHandler()
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)


@click.command()
@click.argument("labelled", metavar="[LABELLED]...", nargs=-1, type=_PATH)
@click.option("-o", "--output", metavar="DIR", type=_PATH, required=True, help="A new folder for the model.")
@click.option("--base", metavar="DIR", type=_PATH, help="The model to start from. [default: the shipped one]")
@click.option("--language", metavar="CODE", help="The language of a rebuild: en or zh. [default: en]")
@click.option("--encoder", metavar="NAME", help="The pretrained encoder that a rebuild starts from.")
@click.option("--characters", is_flag=True, help="Train a paper's character model, from nothing.")
@click.option("--epochs", metavar="N", type=click.IntRange(min=1), help="Passes over the training text.")
@click.option("--seed", metavar="N", type=click.IntRange(0, 2**32), default=0, help="The seed of all random choices.")
def train(labelled: tuple[Path, ...], output: Path, **choices: Any) -> None:
    """Fine-tune the tagger on your labelled text.

    Files with BIO tags train a character model, in any language.
    With no LABELLED file, rebuild the shipped model from its corpus.
    """
    from req2uml.commands import train as training

    with progress_bar("Training") as progress, _logged():
        training.train(labelled, output, progress=progress, **choices)
    print_notes([f"Wrote the model to {output}. Choose it with `--model {output}`."])


@click.command()
@click.argument("labelled", metavar="[LABELLED]...", nargs=-1, type=_PATH)
@click.option("--model", metavar="DIR", type=_PATH, help="A model from `req2uml train`.")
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
