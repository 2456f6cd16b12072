"""What a kind of diagram has to say. The notation's merge, the pictures and the report then take it like any other."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from req2uml.diagrams.highlight import Highlight
from req2uml.diagrams.records import Diagram, Placements
from req2uml.model import Model

Figure = Literal["stick", "ellipse", "folder", "frame", "box", "rounded", "diamond", "dot", "bullseye"]
Stroke = Literal["plain", "arrow", "dashed arrow", "triangle"]

_SERIES_LENGTH = 20


@dataclass(frozen=True, slots=True)
class DiagramKind:
    """Its templates are papyrus/NAME.notation.j2, which has the view types, and plantuml/NAME.puml.j2.

    `figures` and `strokes` say how SVG draws each kind of shape and edge. `plantuml` may give the template values
    besides `model`, `diagram`, `highlight` and `escape`; it is also told whether to show stereotypes.
    `plantuml_basis` gives all that this text takes from the model. Without it, each run makes the text anew.
    With a `heading`, the report shows the diagrams in a section of their own, and else with their packages.
    A layout that `makes_room` for new shapes may push aside even those that the user has placed.
    """

    name: str
    lay_out: Callable[[Model, Placements], Iterable[Diagram]]
    figures: Mapping[str, Figure]
    strokes: Mapping[str, Stroke]
    plantuml: Callable[[Model, Diagram, Highlight | None, bool], Mapping[str, Any]] = lambda *_: {}
    plantuml_basis: Callable[[Model, Diagram, bool], object] | None = None
    heading: str = ""
    makes_room: bool = False


def diagram_id(series: str, number: int = 1) -> str:
    """The diagrams over which one thing is split are a series. Each has its id, with a number for an end."""
    return f"{series[:_SERIES_LENGTH]}{number:03}"


def series_of(id_: str) -> str:
    return id_[:_SERIES_LENGTH]
