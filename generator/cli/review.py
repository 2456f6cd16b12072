"""`req2uml review`."""

from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

import click

from req2uml.cli.console import print_notes, progress_bar
from req2uml.cli.shared import reads_requirements

if TYPE_CHECKING:
    from req2uml.options import Options


@click.command()
@reads_requirements
@click.option(
    "-o", "--output", metavar="DIR", type=click.Path(path_type=Path), help="The model's folder. [default: model]"
)
@click.option("--name", metavar="NAME", help="The model's name. [default: the last, or model]")
@click.option("--port", metavar="N", type=click.IntRange(0, 65535), default=0, help="[default: any free one]")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def review(inputs: tuple[Path, ...], options: "Options", port: int, no_browser: bool) -> None:
    """Correct the model in the browser.

    Each change is written to req2uml.toml, and the model is generated again.
    """
    import webbrowser

    from req2uml.commands.review.server import Server
    from req2uml.commands.review.session import Session
    from req2uml.writers.summary import summarize

    with progress_bar() as progress:
        session = Session(inputs, options, progress)
    server = Server(session, port)
    try:
        with suppress(KeyboardInterrupt):
            print_notes(
                [*summarize(session.last.analysis), f"Corrections go to {session.file}. Ctrl+C ends the review."]
            )
            click.echo(server.address)
            if not no_browser:
                # Some browsers return only when they are closed.
                Thread(target=webbrowser.open, args=[server.ticket], daemon=True).start()
            server.serve()
    finally:
        server.stop()
