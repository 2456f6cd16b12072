"""`req2uml generate`."""

from pathlib import Path
from typing import Any

import click

from req2uml.cli.console import plain, print_notes, progress_bar
from req2uml.cli.shared import reads_requirements


@click.command()
@reads_requirements
@click.option(
    "-o", "--output", metavar="DIR", type=click.Path(path_type=Path), help="The model's folder. [default: model]"
)
@click.option("--name", metavar="NAME", help="The model's name. [default: the last, or model]")
@click.option("--per-package/--no-per-package", help="Also export each package as a Papyrus model of its own.")
@click.option("--stereotypes/--no-stereotypes", help="Show function types and timing in PlantUML.")
@click.option("--recluster", is_flag=True, help="Group all requirements anew instead of keeping their packages.")
@click.option("--check", is_flag=True, help="Write nothing; list the files that are out of date, and exit 1 if any is.")
@click.option("--resolve", is_flag=True, help="After a git merge, first join both branches' models and edits.")
@click.option("--restore-deleted", is_flag=True, help="Bring back the elements and shapes deleted in Papyrus.")
def generate(inputs: tuple[Path, ...], check: bool, resolve: bool, restore_deleted: bool, **options: Any) -> None:
    """Write the Papyrus project, PlantUML and the report.

    Edits made in Papyrus are kept.
    """
    from req2uml import generation
    from req2uml.options import Options
    from req2uml.summary import counted, summarize

    with progress_bar() as progress:
        result = generation.generate(
            inputs, Options(**options), check=check, resolve=resolve, restore_deleted=restore_deleted, progress=progress
        )
    print_notes(summarize(result.analysis))
    if not result.changed:
        print_notes([f"{result.model_file} is up to date."])
    elif check:
        for path in sorted((*result.written, *result.removed)):
            click.echo(plain(result.folder / path))
        print_notes([f"{result.model_file} is out of date. Run `req2uml generate` and commit the result."])
        raise SystemExit(1)
    else:
        removed = f", removed {len(result.removed):,}" if result.removed else ""
        folder = result.folder if result.folder.name else "this folder"
        news = f"This is a new model. Import {folder} into Papyrus" if result.is_new else "Reload the model in Papyrus"
        report = result.folder / "report.html"
        print_notes([f"Wrote {counted(len(result.written), 'file')}{removed}. {news}, or open {report}."])
