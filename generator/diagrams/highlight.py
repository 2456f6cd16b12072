"""Colours that SVG and PlantUML diagrams share."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from req2uml.diagrams.records import Edge

SHARED_FILL = "#FFF1CC"
SHARED_LABEL = "shared by several actors"


@dataclass(frozen=True, slots=True)
class Highlight:
    """Colours as "#RRGGBB" that replace the usual ones, and for the legend what they mean.

    A key is the id of an element or relation, or for an association the ids of its actor and its use case.
    """

    colours: Mapping[str | tuple[str, str], str] = field(default_factory=dict)
    legend: Mapping[str, str] = field(default_factory=dict)

    def of_edge(self, edge: Edge) -> str | None:
        return self.colours.get(edge.relation_id or (edge.source_id, edge.target_id))


def tint(colour: str) -> str:
    """A shade that is light enough to write on."""
    return "#" + "".join(f"{204 + channel // 5:02X}" for channel in bytes.fromhex(colour[1:]))
