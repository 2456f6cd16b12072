"""What the PlantUML template of a class diagram needs."""

import re
from typing import Any

from req2uml.diagrams.highlight import Highlight, tint
from req2uml.diagrams.plantuml_text import aliases_of, escape
from req2uml.diagrams.records import Diagram, Edge
from req2uml.model import Model


def association_names(model: Model, diagram: Diagram, stereotypes: bool) -> dict[str | None, str]:
    found = (model.domain.associations.get(edge.relation_id or "") for edge in diagram.edges)
    return {each.id: each.name for each in found if each}


def template_values(model: Model, diagram: Diagram, highlight: Highlight | None, stereotypes: bool) -> dict[str, Any]:
    aliases = aliases_of({shape.element_id: (shape.kind[0].upper(), shape.name) for shape in diagram.shapes})
    labels = association_names(model, diagram, stereotypes)

    def line(edge: Edge) -> str:
        source, target = aliases[edge.source_id], aliases[edge.target_id]
        if (label := labels.get(edge.relation_id)) is None:
            return f"{target} <|-- {source}"
        colour = highlight and highlight.of_edge(edge)
        first, second = (f'"{"..".join(map(_bound, end.split("..")))}"' if end else "" for end in edge.ends)
        name = f": {escape(label)} >" if label else ""
        return " ".join(filter(None, (source, first, f"-[{colour}]-" if colour else "--", second, target, name)))

    shapes = sorted(diagram.shapes, key=lambda shape: aliases[shape.element_id])
    # A character reference at the end of a name would be read as a template's parameter.
    names = {shape.element_id: re.sub(">$", ">\u200b", escape(shape.name)) for shape in shapes}
    marked = highlight.colours if highlight else {}
    fills = {
        s.element_id: tint(c)
        if (c := marked.get(s.element_id))
        else "#FFFFFF"
        if s.kind == "class" and s.caption
        else ""
        for s in shapes
    }
    return {
        "fills": fills,
        "shapes": shapes,
        "names": names,
        "aliases": aliases,
        "lines": sorted(map(line, diagram.edges)),
    }


def _bound(text: str) -> str:
    return text if text == "*" else escape(text)
