"""Progress, tables and JSON on the terminal."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from req2uml.ml.records import Progress

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


@contextmanager
def progress_bar(label: str = "Reading requirements") -> Iterator["Progress"]:
    """Show a bar on a terminal once the work has taken a second."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from tqdm import tqdm

    with tqdm(desc=label, delay=1, leave=False) as bar:

        def advance(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield advance


def plain(text: object) -> str:
    """Keep users' text from moving the cursor or colouring the terminal."""
    return _CONTROL_CHARACTERS.sub(" ", str(text))


def format_table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    from tabulate import tabulate

    cells = [["" if cell is None else plain(cell) for cell in row] for row in rows]
    return tabulate(cells, headers, disable_numparse=True)


def print_notes(lines: Iterable[str]) -> None:
    for line in lines:
        click.echo(plain(line), err=True)
