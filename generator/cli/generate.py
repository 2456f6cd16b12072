"""`req2uml generate`."""

from collections.abc import Collection, Sequence
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Any

import click

from req2uml.cli.console import plain, print_notes, progress_bar
from req2uml.cli.shared import reads_requirements

if TYPE_CHECKING:
    from req2uml.options import Options

_NAMED = 100
_WITHOUT_CODE_PAGE = ("pdf", "word", "workbook")


@click.command()
@reads_requirements
@click.option(
    "-o", "--output", metavar="DIR", type=click.Path(path_type=Path), help="The model's folder. [default: model]"
)
@click.option("--name", metavar="NAME", help="The model's name. [default: the last, or model]")
@click.option("--per-package/--no-per-package", help="Also export each package as a Papyrus model of its own.")
@click.option("--stereotypes/--no-stereotypes", help="Show function types and timing in PlantUML.")
@click.option("--word", metavar="FILE", type=click.Path(path_type=Path), help="Also write a specification as .docx.")
@click.option("--word-template", metavar="FILE", type=click.Path(path_type=Path), help="A .docx or .dotx for --word.")
@click.option("--recluster", is_flag=True, help="Group all requirements anew instead of keeping their packages.")
@click.option("--check", is_flag=True, help="Write nothing; list the files that are out of date, and exit 1 if any is.")
@click.option("--resolve", is_flag=True, help="After a git merge, first join both branches' models and edits.")
@click.option("--restore-deleted", is_flag=True, help="Bring back the elements and shapes deleted in Papyrus.")
@click.option("--allow-removal", is_flag=True, help="Go on although an unusual share of the requirements is gone.")
@click.option(
    "--adopt", metavar="FILE", type=click.Path(path_type=Path), help="Work inside the team's own .uml from now on."
)
@click.option(
    "--relayout",
    metavar="[PACKAGE]",
    is_flag=False,
    flag_value="",
    help="Lay out the generated diagrams anew: all, or those of one package.",
)
@click.option(
    "--forget", metavar="OPTION", multiple=True, help="Drop an option of the last run, such as default-actor."
)
def generate(inputs: tuple[Path, ...], options: "Options", check: bool, relayout: str | None, **given: Any) -> None:
    """Write the Papyrus project, PlantUML and the report.

    Edits made in Papyrus are kept, and so are the inputs and options of the last run.
    """
    is_plain = relayout is None and not (given["resolve"] or given["restore_deleted"] or given["adopt"])
    if is_plain and _is_known_to_be_up_to_date(inputs, options, given["forget"], check=check):
        return

    from req2uml.project import cached_tagger

    cached_tagger.load_ahead(options.model)

    from req2uml.readers.formats import READERS

    if not inputs or any(READERS.get(path.suffix.lower()) not in _WITHOUT_CODE_PAGE for path in inputs):
        Thread(target=_unpack_code_pages).start()

    from req2uml.commands import generate as generation
    from req2uml.reconcile.graph.names import listing
    from req2uml.writers.adoption import adoption_lines
    from req2uml.writers.summary import counted, summarize

    with progress_bar() as progress:
        result = generation.generate(
            inputs, options, check=check, relayout=relayout == "" or relayout or False, progress=progress, **given
        )
    print_notes([*_recalled(result.recalled), *summarize(result.analysis)])
    if result.adoption:
        print_notes(adoption_lines(result.adoption))
    if result.dropped:
        print_notes([f"{'To be removed' if check else 'Removed'}: {listing(result.dropped, _NAMED)}."])
    if result.document:
        print_notes([f"Wrote {result.document}."])
    if not result.changed:
        print_notes([f"{result.model_file} is up to date."])
    elif check:
        for path in sorted((*result.written, *result.removed)):
            click.echo(plain(result.folder / path))
        command = "it without --check" if given["adopt"] or relayout is not None else "`req2uml generate`"
        print_notes([f"{result.model_file} is out of date. Run {command} and commit the result."])
        raise SystemExit(1)
    else:
        removed = f", removed {len(result.removed):,}" if result.removed else ""
        folder = result.folder if result.folder.name else "this folder"
        news = f"This is a new model. Import {folder} into Papyrus" if result.is_new else "Reload the model in Papyrus"
        report = result.folder / "report.html"
        print_notes([f"Wrote {counted(len(result.written), 'file')}{removed}. {news}, or open {report}."])


def _unpack_code_pages() -> None:
    """chardet unpacks 23 MB of tables for the first text, which leaves the interpreter free to go on importing."""
    import chardet

    chardet.detect("é".encode(), include_encodings=["utf-8"])


def _recalled(words: Sequence[str]) -> list[str]:
    return [f"As in the last run: {' '.join(words)}"] if words else []


def _is_known_to_be_up_to_date(
    inputs: tuple[Path, ...], options: "Options", forget: Collection[str], *, check: bool
) -> bool:
    """If so, say what the run would."""
    from req2uml.project import up_to_date

    if known := up_to_date.known(inputs, options, forget, check=check):
        run, outcome = known
        print_notes([*_recalled(run.recalled), *outcome.notes])
    return bool(known)
