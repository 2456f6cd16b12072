"""`req2uml search`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from req2uml.cli import export
from req2uml.cli.console import print_notes, progress_bar
from req2uml.cli.shared import reads_requirements, take

if TYPE_CHECKING:
    from req2uml.commands.search.hits import Filter
    from req2uml.options import Options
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
def search(inputs: tuple[Path, ...], format_: str | None, as_json: bool, target: Path | None, **given: Any) -> None:
    """Find requirements by meaning, or list near-duplicates."""
    from req2uml.commands.search.hits import Filter
    from req2uml.options import Options
    from req2uml.project.overwrite_guard import refuse_overwrite

    format_ = export.chosen_format(export.SPREADSHEETS, format_, as_json, target)
    options = take(Options, given)
    only = take(Filter, given)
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
    from req2uml.commands.search.tables import hit_table

    with progress_bar() as progress:
        return hit_table(hits.search(queries, inputs, options, only=only, limit=limit, progress=progress))


def _duplicates(inputs: tuple[Path, ...], options: "Options", only: "Filter") -> "Table":
    from req2uml.commands.analyze import find_model
    from req2uml.commands.search.duplicates import near_duplicates
    from req2uml.commands.search.hits import passing
    from req2uml.commands.search.tables import duplicate_table

    with progress_bar() as progress:
        analysis = find_model(inputs, options, progress=progress)
    kept = {analysis.entries[position].key for position in passing(analysis, only)}
    return duplicate_table(pair for pair in near_duplicates(analysis) if {pair.first.key, pair.second.key} & kept)
