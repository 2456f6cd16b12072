"""Lay out a model's diagrams, for Papyrus and SVG alike."""

from req2uml.diagrams.activities import ACTIVITIES
from req2uml.diagrams.classes import CLASSES
from req2uml.diagrams.kind import DiagramKind
from req2uml.diagrams.records import Diagram, Placements
from req2uml.diagrams.use_cases import USE_CASES
from req2uml.model import Model

KINDS = [USE_CASES, CLASSES, ACTIVITIES]


def kind_of(diagram: Diagram) -> DiagramKind:
    return next(kind for kind in KINDS if kind.name == diagram.kind)


def lay_out(model: Model, placements: Placements | None = None) -> tuple[Diagram, ...]:
    """Shapes in `placements` keep their diagram and their place; new ones take free room."""
    return tuple(diagram for kind in KINDS for diagram in kind.lay_out(model, placements or {}))


def placements_of(diagrams: tuple[Diagram, ...]) -> Placements:
    return {diagram.id: {shape.element_id: shape.bounds for shape in diagram.shapes} for diagram in diagrams}
