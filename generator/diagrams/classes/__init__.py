"""Class diagrams of the domain."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from req2uml.diagrams import text
from req2uml.diagrams.classes.contents import ClassSheet, sheets
from req2uml.diagrams.classes.grid import beside_neighbours, on_grid
from req2uml.diagrams.classes.plantuml import association_names, template_values
from req2uml.diagrams.kind import DiagramKind
from req2uml.diagrams.records import Bounds, Diagram, Edge, Placements, Row, Shape
from req2uml.diagrams.routing import Router
from req2uml.diagrams.stable import keep_places
from req2uml.model import Domain, Model
from req2uml.scratch import memo

_NARROWEST, _WIDEST = 130, 300
_ROW_HEIGHT = text.Line("", "name").height


def _lay_out(model: Model, placements: Placements) -> Iterator[Diagram]:
    return (_draw(sheet, model.domain, placements.get(sheet.id, {})) for sheet in sheets(model.domain, placements))


def _draw(sheet: ClassSheet, domain: Domain, placed: Mapping[str, Bounds]) -> Diagram:
    shapes = {id_: _shape(id_, domain, sheet.guests.get(id_)) for id_ in sorted([*sheet.own, *sheet.guests])}
    boxes = {id_: shape.bounds for id_, shape in shapes.items()}
    placed = {id_: box for id_, box in placed.items() if box.width > 0 and box.height > 0}
    boxes = beside_neighbours(boxes, sheet, placed) if placed.keys() & sheet.own else on_grid(boxes, sheet)
    fresh = [replace(shape, bounds=boxes[id_]) for id_, shape in shapes.items()]
    final = keep_places(fresh, placed if placed.keys() & sheet.own else {})
    basis = final, sheet.links, [domain.associations.get(link.relation_id or "") for link in sheet.links]
    edges = memo.remembered("routes", basis, tuple[Edge, ...], lambda: _edges(final, sheet, domain))
    return Diagram(sheet.id, sheet.name, None, final, edges, "class", domain.id)


def _edges(shapes: Iterable[Shape], sheet: ClassSheet, domain: Domain) -> tuple[Edge, ...]:
    # The room for a name includes its arrowhead.
    links = [replace(link, label=tuple(f"{line} ►" for line in link.label)) for link in sheet.links]
    return tuple(_annotated(edge, domain) for edge in Router({each.element_id: each for each in shapes}).edges(links))


def _shape(id_: str, domain: Domain, home: str | None) -> Shape:
    """A guest shows only its name, and the diagram that is its `home`."""
    if enumeration := domain.enumerations.get(id_):
        kind, name, caption = "enumeration", enumeration.name, "«enumeration»"
        rows = [Row(each.id, "literal", each.name) for each in enumeration.literals]
    else:
        record = domain.classes[id_]
        kind, name, caption = "class", record.name, f"(see {home})" if home else ""
        attributes = () if home else record.attributes
        rows = [Row(each.id, "attribute", each.name + f": {each.type}" * bool(each.type)) for each in attributes]
    widths = [text.text_width(name, "title"), *(text.text_width(row.text, "name") for row in rows)]
    width = min(_WIDEST, max(_NARROWEST, 10 * int(max(widths) / 10) + 30))
    height = text.height_of(text.box_lines(name, caption, width)) + 26 + (_ROW_HEIGHT * len(rows) + 4) * bool(rows)
    return Shape(id_, kind, Bounds(0, 0, width, height), None, name, caption, rows=tuple(rows))


def _annotated(edge: Edge, domain: Domain) -> Edge:
    """With its multiplicities, and the direction in which its name reads."""
    if not (association := domain.associations.get(edge.relation_id or "")):
        return edge
    dx, dy = (end - start for start, end in zip(edge.points[0], edge.points[-1], strict=True))
    form = ("{} ►" if dx > 0 else "◄ {}") if abs(dx) > abs(dy) else "{} ▼" if dy > 0 else "{} ▲"
    first, second = association.multiplicities
    return replace(edge, label=(form.format(association.name),) * len(edge.label), ends=(first or "", second or ""))


CLASSES = DiagramKind(
    "class",
    _lay_out,
    {"class": "box", "enumeration": "box"},
    {"association": "plain", "generalization": "triangle"},
    template_values,
    association_names,
    heading="Domain classes",
)
