"""Use case diagrams: the overviews, the actors' hierarchy and each package's use cases."""

from collections.abc import Iterator, Mapping

from req2uml.diagrams.kind import DiagramKind
from req2uml.diagrams.records import Bounds, Diagram, Edge, Placements, Point
from req2uml.diagrams.routing import Router
from req2uml.diagrams.sheet import Sheet
from req2uml.diagrams.use_cases.columns import place
from req2uml.diagrams.use_cases.contents import Contents
from req2uml.diagrams.use_cases.new_shapes import grow
from req2uml.diagrams.use_cases.plantuml import marks_of, template_values
from req2uml.model import Model
from req2uml.scratch import memo

_MEMO = "use case lines"
_Line = tuple[tuple[Point, ...], tuple[str, ...], Bounds | None]


def _lay_out(model: Model, placements: Placements) -> Iterator[Diagram]:
    return (_draw(sheet, placements.get(sheet.id, {})) for sheet in Contents(model, placements).sheets())


def _draw(sheet: Sheet, placed: Mapping[str, Bounds]) -> Diagram:
    """Only the lines' courses are remembered, since a recalled shape would bring its own copy of each id and name."""
    subject_id = sheet.subject.id if sheet.subject else None
    ids = [*sheet.nodes, subject_id or ""]
    lines = memo.recall(_MEMO, (sheet, list(map(placed.get, ids))), list[_Line])
    bounds = _placed(sheet, placed) if lines is None else placed
    # In the order of ids, so that a new shape shifts no other in a file.
    shapes = {id_: sheet.nodes[id_].shape(bounds[id_], subject_id) for id_ in sorted(sheet.nodes)}
    links = sorted(sheet.links, key=lambda link: (link.relation_id or "", link.source, link.target))
    if lines is None:
        lines = [(edge.points, edge.label, edge.label_bounds) for edge in Router(shapes).edges(links)]
        # They are filed under the places that the next run will find, unless that run would let a shape grow.
        if grow(sheet, bounds) == bounds:
            memo.keep(_MEMO, (sheet, list(map(bounds.get, ids))), lines)
    edges = [
        Edge(link.kind, link.source, link.target, points, link.relation_id, label, room)
        for link, (points, label, room) in zip(links, lines, strict=True)
    ]
    subject = (sheet.subject.shape(bounds[sheet.subject.id]),) if sheet.subject else ()
    return Diagram(sheet.id, sheet.name, sheet.package_id, (*subject, *shapes.values()), tuple(edges))


def _placed(sheet: Sheet, placed: Mapping[str, Bounds]) -> Mapping[str, Bounds]:
    placed = {id_: box for id_, box in placed.items() if box.width > 0 and box.height > 0}
    exists = any(node.inner and id_ in placed for id_, node in sheet.nodes.items())
    return grow(sheet, placed) if exists else place(sheet)


USE_CASES = DiagramKind(
    "use_case",
    _lay_out,
    {"actor": "stick", "use_case": "ellipse", "package": "folder", "subject": "frame"},
    {
        "association": "plain",
        "generalization": "triangle",
        "include": "dashed arrow",
        "extend": "dashed arrow",
        "dependency": "dashed arrow",
    },
    template_values,
    marks_of,
)
