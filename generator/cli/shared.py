"""The arguments and options of every command that reads requirements."""

import functools
from collections.abc import Callable
from dataclasses import fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from req2uml.cli.console import progress_bar

if TYPE_CHECKING:
    from req2uml.model import Analysis
    from req2uml.options import Options


EXTRACTOR = click.option(
    "--extractor",
    type=click.Choice(["tagger", "heuristics"]),
    default="tagger",
    help="Find actors and use cases with the model, or with a paper's rules for stories.",
)
CLASSIFIER = click.option(
    "--classifier",
    type=click.Choice(["tagger", "forest"]),
    default="tagger",
    help="Find interaction types with the model, or with a paper's random forest.",
)
_PARAMETERS = [
    click.argument("inputs", metavar="[INPUT]...", nargs=-1, type=click.Path(path_type=Path, allow_dash=True)),
    click.option("--config", metavar="FILE", type=click.Path(path_type=Path), help="In place of req2uml.toml."),
    click.option("--id-column", metavar="NAME", help="The column of a table that holds the ids."),
    click.option("--text-column", metavar="NAME", help="The column that holds the requirements."),
    click.option("--type-column", metavar="NAME", help="The column that tells stories from bugs and tasks."),
    click.option("--status-column", metavar="NAME", help="The column that marks rejected items."),
    click.option("--parent-column", metavar="NAME", help="The column that names the epic, parent or component."),
    click.option(
        "--include",
        multiple=True,
        type=click.Choice(["bug", "task", "subtask", "test", "note", "pull-request", "rejected"], case_sensitive=False),
        help="Also read these items of a tracker's export.",
    ),
    click.option("--model", metavar="DIR", type=click.Path(path_type=Path), help="A model from `req2uml train`."),
    EXTRACTOR,
    CLASSIFIER,
    click.option("--default-actor", metavar="NAME", help="The actor of use cases that have none."),
    click.option(
        "--summaries/--no-summaries",
        default=None,
        help='Gather the functions on one thing, as under "Manage members". New models have them.',
    ),
    click.option("--packages", metavar="N", type=click.IntRange(min=1), help="The number of top-level packages."),
    click.option("--by-meaning", is_flag=True, help="Group by meaning even if the input has epics or headings."),
    click.option(
        "--grouping",
        type=click.Choice(["encoder", "word2vec"]),
        help="Group with the model's vectors, or with a paper's clustering.",
    ),
    click.option("--word-vectors", metavar="FILE", type=click.Path(path_type=Path), help="For --grouping word2vec."),
    click.option("--classes/--no-classes", default=None, help="Find the domain's classes. [default: in a new model]"),
]


def reads_requirements(command: Callable[..., Any]) -> Callable[..., Any]:
    """Pass the command `inputs` and `options`, and the keywords that are no fields of `Options`.

    A value is as typed, or else as in the model's last run, or else from `req2uml.toml`.
    """

    @functools.wraps(command)
    def configured(inputs: tuple[Path, ...], config: Path | None, **given: Any) -> Any:
        from req2uml.options import CONFIG_FILE
        from req2uml.project.last_run import REMEMBERED, load_project, resume_reading
        from req2uml.project.team_model import uml_file

        adopted = given.get("adopt") and uml_file(given["adopt"]).parent
        project = load_project(config, given.get("output") or adopted, given.get("forget", ()))
        source = click.get_current_context().get_parameter_source
        names = [field.name for field in fields(project.options)]
        typed = {key: given[key] for key in names if key in given and source(key) is not ParameterSource.DEFAULT}
        options = replace(project.options, **typed)
        # To type the setting's own value ends what the last run had in its place.
        forget = [key for key, value in typed.items() if key in REMEMBERED and value == getattr(project.options, key)]
        if "forget" in given:
            given["forget"] = (*given["forget"], *forget)
        else:
            inputs, options = resume_reading(inputs or project.inputs, options, (*forget, "config"))
            if not inputs:
                raise click.UsageError(f"Name a file of requirements, or list it under 'inputs' in {CONFIG_FILE}.")
        return command(inputs=inputs, options=options, **{key: given[key] for key in given.keys() - names})

    decorated: Callable[..., Any] = configured
    for parameter in reversed(_PARAMETERS):
        decorated = parameter(decorated)
    return decorated


def analysis_of(inputs: tuple[Path, ...], options: "Options") -> "Analysis":
    from req2uml.commands.analyze import find_model

    with progress_bar() as progress:
        return find_model(inputs, options, progress=progress)
