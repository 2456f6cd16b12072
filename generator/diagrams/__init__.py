"""Lay out a model's diagrams, for Papyrus and SVG alike."""

from collections.abc import Mapping

from req2uml.diagrams.records import Bounds, Diagram, Placements
from req2uml.diagrams.routing import Router
from req2uml.diagrams.sheet import Sheet
from req2uml.diagrams.use_cases.columns import place
from req2uml.diagrams.use_cases.contents import Contents
from req2uml.diagrams.use_cases.new_shapes import grow
from req2uml.model import Model


def lay_out(model: Model, placements: Placements | None = None) -> tuple[Diagram, ...]:
    """The overviews, the actors' hierarchy and each package's diagrams.

    Shapes in `placements` keep their diagram and their place; new ones take free room.
    """
    placements = placements or {}
    return tuple(_draw(sheet, placements.get(sheet.id, {})) for sheet in Contents(model, placements).sheets())


def placements_of(diagrams: tuple[Diagram, ...]) -> Placements:
    return {diagram.id: {shape.element_id: shape.bounds for shape in diagram.shapes} for diagram in diagrams}


def _draw(sheet: Sheet, placed: Mapping[str, Bounds]) -> Diagram:
    placed = {id_: box for id_, box in placed.items() if box.width > 0 and box.height > 0}
    exists = any(node.inner and id_ in placed for id_, node in sheet.nodes.items())
    bounds = grow(sheet, placed) if exists else place(sheet)
    # In the order of ids, so that a new shape shifts no other in a file.
    shapes = {id_: sheet.nodes[id_].shape(bounds[id_], framed=bool(sheet.subject)) for id_ in sorted(sheet.nodes)}
    links = sorted(sheet.links, key=lambda link: (link.relation_id or "", link.source, link.target))
    subject = (sheet.subject.shape(bounds[sheet.subject.id]),) if sheet.subject else ()
    return Diagram(sheet.id, sheet.name, sheet.package_id, (*subject, *shapes.values()), Router(shapes).edges(links))
