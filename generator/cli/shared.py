"""The arguments and options of every command that reads requirements."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

_PARAMETERS = [
    click.argument("inputs", metavar="INPUT...", nargs=-1, type=click.Path(path_type=Path, allow_dash=True)),
    click.option("--id-column", metavar="NAME", help="The column of a table that holds the ids."),
    click.option("--text-column", metavar="NAME", help="The column that holds the requirements."),
    click.option("--type-column", metavar="NAME", help="The column that tells stories from bugs and tasks."),
    click.option("--status-column", metavar="NAME", help="The column that marks rejected items."),
    click.option("--parent-column", metavar="NAME", help="The column that names the epic, parent or component."),
    click.option("--model", metavar="DIR", type=click.Path(path_type=Path), help="A model from `req2uml train`."),
    click.option("--default-actor", metavar="NAME", help="The actor of use cases that have none."),
    click.option("--packages", metavar="N", type=click.IntRange(min=1), help="The number of top-level packages."),
    click.option("--by-meaning", is_flag=True, help="Group by meaning even if the input has epics or headings."),
]


def reads_requirements(command: Command) -> Command:
    """Pass the command `inputs`, and each field of `Options` as a keyword."""
    for parameter in reversed(_PARAMETERS):
        command = parameter(command)
    return command
