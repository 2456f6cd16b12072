"""`req2uml search`."""

from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from req2uml.cli import export
from req2uml.cli.console import print_notes, progress_bar
from req2uml.cli.shared import analysis_of, reads_requirements

if TYPE_CHECKING:
    from req2uml.commands.search.hits import Filter
    from req2uml.options import Options
    from req2uml.requirements import Requirement
    from req2uml.writers.spreadsheet import Table

_INTERACTIONS = ["input", "output", "transformation", "transaction"]


class _Search(click.Command):
    """With --queries or --duplicates there is no QUERY, and the first argument is an input."""

    def invoke(self, ctx: click.Context) -> Any:
        given = ctx.params
        if given["queries"] and given["duplicates"]:
            raise click.UsageError("Give either --queries or --duplicates.", ctx)
        if given["queries"] or given["duplicates"]:
            given["inputs"] = (*([Path(given["query"])] if given["query"] else []), *given["inputs"])
        elif given["query"] is None:
            raise click.UsageError("Give a QUERY, --queries FILE or --duplicates.", ctx)
        return super().invoke(ctx)


@click.command(cls=_Search)
@click.argument("query", required=False)
@reads_requirements
@export.model_folder
@click.option("--queries", metavar="FILE", type=click.Path(path_type=Path), help="One query a line, in place of QUERY.")
@click.option("--duplicates", is_flag=True, help="List near-duplicates, in place of QUERY.")
@click.option("--actor", metavar="NAME", help="Only requirements with this actor.")
@click.option("--package", metavar="NAME", help="Only requirements in this package.")
@click.option("--interaction", type=click.Choice(_INTERACTIONS, case_sensitive=False), help="Only this type.")
@click.option("--temporal/--no-temporal", default=None, help="Only requirements with timing, or only those without.")
@click.option("--limit", metavar="N", type=click.IntRange(min=1), default=10, help="Hits for each query. [default: 10]")
@export.exports(export.SPREADSHEETS)
def search(inputs: tuple[Path, ...], options: "Options", format_: str, target: Path | None, **given: Any) -> None:
    """Find requirements by meaning, or list near-duplicates."""
    from req2uml.commands.search.hits import Filter
    from req2uml.project.overwrite_guard import refuse_overwrite

    only = Filter(**{field.name: given[field.name] for field in fields(Filter)})
    refuse_overwrite(target, [*inputs, *filter(None, [given["queries"]])], options)
    if given["duplicates"]:
        table = _duplicates(inputs, options, only)
    else:
        table = _hits(_read_queries(given["queries"]) or [given["query"]], inputs, options, only, given["limit"])
    if format_ == "json":
        from req2uml.writers import tables

        content = export.json_bytes(tables.as_json(table))
    else:
        shown = table.without("Query") if format_ == "table" and not given["queries"] else table
        content = export.render_tables([shown], format_, widest=60 if given["duplicates"] else 200)
    export.deliver(content, target)
    if not table.rows:
        print_notes(["Nothing was found."])


def _read_queries(path: Path | None) -> list[str]:
    from req2uml.readers.files import load

    return [line for line in load(path).text().splitlines() if line.strip()] if path else []


def _hits(queries: list[str], inputs: tuple[Path, ...], options: "Options", only: "Filter", limit: int) -> "Table":
    from req2uml.commands.search import hits
    from req2uml.writers.spreadsheet import Table

    with progress_bar() as progress:
        found = hits.search(queries, inputs, options, only=only, limit=limit, progress=progress)
    rows = [(hit.query, hit.score, *_cells(hit.requirement)) for hit in found]
    return Table("Hits", ("Query", "Score", "Id", "Source", "Text"), rows)


def _duplicates(inputs: tuple[Path, ...], options: "Options", only: "Filter") -> "Table":
    from req2uml.commands.search.duplicates import near_duplicates
    from req2uml.commands.search.hits import passing
    from req2uml.writers.spreadsheet import Table

    analysis = analysis_of(inputs, options)
    kept = {analysis.entries[position].key for position in passing(analysis, only)}
    pairs = (pair for pair in near_duplicates(analysis) if {pair.first.key, pair.second.key} & kept)
    rows = [(pair.similarity, *_cells(pair.first.requirement), *_cells(pair.second.requirement)) for pair in pairs]
    headers = ("Similarity", "Id", "Source", "Text", "Other id", "Other source", "Other text")
    return Table("Near-duplicates", headers, rows)


def _cells(requirement: "Requirement") -> tuple[str | None, ...]:
    return requirement.id, str(requirement.source), requirement.text
