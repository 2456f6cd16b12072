"""`req2uml init`."""

from pathlib import Path

import click

from req2uml.cli.console import print_notes


@click.command()
@click.argument("inputs", metavar="[INPUT]...", nargs=-1, type=click.Path(path_type=Path))
@click.option("-o", "--output", metavar="DIR", type=click.Path(path_type=Path), help="The model's folder.")
@click.option("--name", metavar="NAME", help="The model's name.")
def init(inputs: tuple[Path, ...], output: Path | None, name: str | None) -> None:
    """Start a req2uml.toml for inputs, options and corrections."""
    from req2uml.options import DEFAULT_OUTPUT
    from req2uml.project.config import init_config

    file = init_config(inputs, output=output or DEFAULT_OUTPUT, name=name)
    next_step = "Run" if inputs else "List your requirements under 'inputs', then run"
    print_notes([f"Wrote {file}. {next_step} `req2uml generate`."])
