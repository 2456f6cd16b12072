"""Write diagrams as PlantUML."""

from collections.abc import Sequence

from req2uml.diagrams import kind_of
from req2uml.diagrams.highlight import Highlight
from req2uml.diagrams.plantuml_text import escape
from req2uml.diagrams.records import Diagram
from req2uml.model import Model
from req2uml.writers.templating import render


def render_plantuml(
    model: Model, diagrams: Sequence[Diagram], *, stereotypes: bool = False, highlight: Highlight | None = None
) -> str:
    """One `@startuml` block for each diagram."""
    common = {"model": model, "highlight": highlight, "escape": escape}
    return "\n".join(
        render(
            f"plantuml/{diagram.kind}.puml.j2",
            **{**common, "diagram": diagram, **kind_of(diagram).plantuml(model, diagram, highlight, stereotypes)},
        )
        for diagram in diagrams
    )
