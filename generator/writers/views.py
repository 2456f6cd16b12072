"""The files that show a model without Papyrus: PlantUML, SVG and the report."""

from collections.abc import Sequence

from req2uml.diagrams.records import Diagram
from req2uml.model import Analysis, Model
from req2uml.options import Options
from req2uml.writers.filenames import safe_stems
from req2uml.writers.plantuml import render_plantuml
from req2uml.writers.report import render_report
from req2uml.writers.svg import render_svg

DERIVED = ("/report.html", "/svg/")
"""What is made again on each run and stays out of git, as lines of a .gitignore."""

_OVERVIEW = "overview"


def render_views(
    analysis: Analysis, diagrams: Sequence[Diagram], options: Options | None = None, *, derived: bool = True
) -> dict[str, bytes]:
    """The contents of each file, by its path in the model's folder. Without `derived`, only those for git."""
    model, options = analysis.model, options or Options()
    stems = _stems(model)
    by_package: dict[str | None, list[Diagram]] = {id_: [] for id_ in stems}
    for diagram in diagrams:
        by_package[diagram.package_id].append(diagram)
    files, pictures = {}, []
    for id_, shown in by_package.items():
        drawn = shown or [Diagram("", model.packages[id_].name if id_ else "Overview", id_, (), ())]
        files[f"plantuml/{stems[id_]}.puml"] = render_plantuml(model, drawn, stereotypes=options.stereotypes).encode()
        for number, diagram in enumerate(shown if derived else (), start=1):
            svg = render_svg(diagram)
            files[f"svg/{stems[id_]}{f'.{number}' * (number > 1)}.svg"] = svg.encode()
            pictures.append((diagram, svg))
    if derived:
        files["report.html"] = render_report(analysis, pictures, options)
    return files


def _stems(model: Model) -> dict[str | None, str]:
    names = {id_: package.name for id_, package in model.packages.items()}
    return {None: _OVERVIEW, **safe_stems(names, reserved=[_OVERVIEW])}  # type: ignore[dict-item]
