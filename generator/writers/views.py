"""The files that show a model without Papyrus: PlantUML, SVG and the report."""

from collections.abc import Sequence

from req2uml.diagrams import Diagram
from req2uml.model import Analysis, Model
from req2uml.writers.filenames import safe_stems
from req2uml.writers.plantuml import render_plantuml
from req2uml.writers.svg import render_svg

DERIVED = ("/report.html", "/svg/")
"""What is made again on each run and stays out of git, as lines of a .gitignore."""

_OVERVIEW = "overview"


def render_views(analysis: Analysis, diagrams: Sequence[Diagram], *, stereotypes: bool = False) -> dict[str, bytes]:
    """The contents of each file, by its path in the model's folder."""
    model = analysis.model
    stems = _stems(model)
    by_package: dict[str | None, list[Diagram]] = {id_: [] for id_ in stems}
    for diagram in diagrams:
        by_package[diagram.package_id].append(diagram)
    files = {}
    for id_, shown in by_package.items():
        empty = Diagram("", model.packages[id_].name if id_ else "Overview", id_, (), ())
        files[f"plantuml/{stems[id_]}.puml"] = render_plantuml(model, shown or [empty], stereotypes=stereotypes)
        for number, diagram in enumerate(shown, start=1):
            files[f"svg/{stems[id_]}{f'.{number}' * (number > 1)}.svg"] = render_svg(diagram)
    return {path: text.encode() for path, text in files.items()}


def _stems(model: Model) -> dict[str | None, str]:
    names = {id_: package.name for id_, package in model.packages.items()}
    return {None: _OVERVIEW, **safe_stems(names, reserved=[_OVERVIEW])}  # type: ignore[dict-item]
