"""The check of `-o`, before a command starts its work."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from req2uml.options import Options


def guard(target: Path | None, inputs: Iterable[str | Path | None], options: "Options") -> None:
    if target:
        from req2uml.overwriting import refuse_overwrite

        refuse_overwrite(target, filter(None, inputs), options, click.get_current_context().params["config"])
