"""The `req2uml` command. Each subcommand imports its work when it runs, so that `--help` is quick."""

import atexit
import gc
import io
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from req2uml.cli.analyze import analyze
from req2uml.cli.console import plain
from req2uml.cli.diff import diff
from req2uml.cli.generate import generate
from req2uml.cli.init import init
from req2uml.cli.lint import lint
from req2uml.cli.review import review
from req2uml.cli.search import search
from req2uml.cli.size import size
from req2uml.cli.train import evaluate, train
from req2uml.errors import Req2UmlError


class _BadInput(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        # Redirected output is UTF-8 on Windows too.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except Req2UmlError as error:
            raise _BadInput(str(error)) from error
        except BrokenPipeError:
            raise
        except OSError as error:
            raise _BadInput(_explained(error)) from error


def _explained(error: OSError) -> str:
    """Any look at a path can fail, as when its name is too long."""
    try:
        Path.cwd()
    except FileNotFoundError:
        return "The working directory no longer exists. Change to another and run the command again."
    place = f"{plain(error.filename)}: " if error.filename else ""
    return f"{place}{error.strerror or error}.{' Check the path, or choose another.' * bool(place)}"


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="req2uml")
def main() -> None:
    """Turn requirements into a UML use-case model for Eclipse Papyrus and PlantUML."""


main.add_command(generate)
main.add_command(review)
main.add_command(analyze)
main.add_command(size)
main.add_command(search)
main.add_command(lint)
main.add_command(diff)
main.add_command(init)
main.add_command(train)
main.add_command(evaluate)


def start() -> None:
    """The program's entry point, which may set up the whole process as a library must not."""
    # The matrices are small, and BLAS's waiting threads would take the cores from the tagger.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A small run ends before its first search for cycles.
    gc.set_threshold(500_000, 100, 1000)
    status: list[int] = []
    atexit.register(_leave, status)
    try:
        main()
    except SystemExit as stop:
        status += [stop.code] if isinstance(stop.code, int) else []
        raise


def _leave(status: list[int]) -> None:
    """The last handler at exit. It spares freeing each object and library, which the system does at once."""
    if status:
        with suppress(OSError, ValueError, AttributeError):
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(status[0])
