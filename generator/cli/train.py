"""`req2uml train`."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from req2uml.cli.console import print_notes, progress_bar

_PATH = click.Path(path_type=Path)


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
def train(
    labelled: tuple[Path, ...],
    output: Path,
    base: Path | None,
    language: str | None,
    encoder: str | None,
    characters: bool,
    epochs: int | None,
    seed: int,
) -> None:
    """Fine-tune the tagger on your labelled text.

    Files with BIO tags train a character model, in any language.
    With no LABELLED file, rebuild the shipped model from its corpus.
    """
    from req2uml.commands import train as training

    with progress_bar("Training") as progress, _logged():
        training.train(
            labelled,
            output,
            base=base,
            language=language,
            encoder=encoder,
            characters=characters,
            epochs=epochs,
            seed=seed,
            progress=progress,
        )
    print_notes([f"Wrote the model to {output}. Choose it with `--model {output}`."])
