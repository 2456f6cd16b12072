"""`req2uml diff`."""

import gc
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from req2uml.cli import export
from req2uml.cli.console import plain, print_notes
from req2uml.errors import Req2UmlError

if TYPE_CHECKING:
    from req2uml.commands.diff import Difference

_FORMATS = {"text": (".txt",), "markdown": (".md",), "json": (".json",), "svg": (".svg",), "plantuml": (".puml",)}
# In place of an object id, git's mark for the side on which a file does not exist.
_ABSENT = "."


@click.command()
@click.argument("versions", metavar="[OLD] [NEW]", nargs=-1)
@click.option("--config", metavar="FILE", type=click.Path(path_type=Path), help="In place of req2uml.toml.")
@export.model_folder
@click.option("--check", is_flag=True, help="Exit 1 if the models differ.")
@click.option("--git", "as_driver", is_flag=True, help="Take the arguments that git gives a diff driver.")
@export.exports(_FORMATS)
def diff(
    versions: tuple[str, ...],
    config: Path | None,
    output: Path | None,
    check: bool,
    as_driver: bool,
    format_: str,
    target: Path | None,
) -> None:
    """Compare two versions of a model by meaning.

    OLD and NEW are .uml files, folders or git revisions. OLD is HEAD and NEW the model's folder unless given. A range
    such as main...topic stands for both.
    """
    from req2uml.commands import diff as comparing
    from req2uml.project.last_run import load_project
    from req2uml.project.overwrite_guard import refuse_overwrite

    # The run is short, and on large models a tenth of it would go into looking for cycles.
    gc.disable()
    click.get_current_context().call_on_close(gc.enable)
    if as_driver:
        _drive(versions, config, format_)
        return
    if len(versions) > 2:
        raise click.UsageError("Give at most two versions. As git's diff driver, the command is `req2uml diff --git`.")
    options = load_project(config, output).options
    options = replace(options, output=output or options.output)
    refuse_overwrite(target, versions, options)
    difference = comparing.diff(versions[0] if versions else "HEAD", versions[1] if versions[1:] else None, options)
    export.deliver(_render(difference, format_), target)
    print_notes(difference.notices)
    if check and difference.changes:
        raise SystemExit(1)


def _drive(arguments: tuple[str, ...], config: Path | None, format_: str) -> None:
    """Git gives a path alone if it is unmerged, or else each side's file, id and mode, and for a rename two more."""
    from req2uml.commands.diff.compare import compare
    from req2uml.commands.diff.sources import Found, read_bytes
    from req2uml.project.config import load_config

    if len(arguments) not in (1, 7, 9):
        raise click.UsageError("--git is for git to call: git config diff.req2uml.command 'req2uml diff --git --'")
    path, new_path = arguments[0], arguments[7 if len(arguments) == 9 else 0]
    click.echo(plain(f"diff --req2uml a/{path} b/{new_path}"))
    if len(arguments) == 1:
        click.echo("Unmerged. `req2uml generate --resolve` joins both sides.\n")
        return
    try:
        old, new = (
            Found(name, None if id_ == _ABSENT else read_bytes(Path(file)))
            for name, (file, id_) in ((f"a/{path}", arguments[1:3]), (f"b/{new_path}", arguments[4:6]))
        )
        difference = compare(old, new, load_config(config).options)
    except Req2UmlError as error:
        # A driver that fails ends git's whole diff.
        click.echo(plain(f"Not compared: {error} `git diff --no-ext-diff` shows the lines.") + "\n")
        return
    export.deliver(_render(difference, format_), None)
    click.echo("" if difference.changes else "`git diff --no-ext-diff` shows the lines that differ.\n")


def _render(difference: "Difference", format_: str) -> bytes:
    from req2uml.commands.diff import text

    if format_ == "json":
        return export.json_bytes(text.as_json(difference))
    if format_ in ("text", "markdown"):
        render = text.render_diff_text if format_ == "text" else text.render_diff_markdown
    else:
        from req2uml.commands.diff import pictures

        render = pictures.render_diff_svg if format_ == "svg" else pictures.render_diff_plantuml
    return render(difference).encode(errors="backslashreplace")
