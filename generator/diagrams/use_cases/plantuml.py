"""What PlantUML shows of a use case diagram. It is listed by name, so that a file changes only with its package."""

from collections import Counter
from collections.abc import Collection
from typing import Any, Literal, NamedTuple

from req2uml.diagrams.highlight import SHARED_FILL, SHARED_LABEL, Highlight, tint
from req2uml.diagrams.plantuml_text import aliases_of, escape
from req2uml.diagrams.records import Diagram, Edge, Shape
from req2uml.diagrams.text import wrap
from req2uml.model import Model

_KEYWORDS = {"actor": "actor", "use_case": "usecase", "package": "folder"}
_PREFIXES = {"actor": "A", "use_case": "UC", "package": "P"}
_ARROWS = {"association": ("-", "", ""), "generalization": ("-", "|>", "<|")} | dict.fromkeys(
    ("include", "extend", "dependency"), (".", ">", "<")
)
_LABELLED = ("include", "extend")
_Direction = Literal["left", "right", "beside"]


class _Element(NamedTuple):
    keyword: str
    label: str
    alias: str
    suffix: str


class Marks(NamedTuple):
    """All that is shown besides the diagram, by id. `shared` are the use cases with several actors."""

    stereotypes: dict[str, str]
    shared: list[str]
    conditions: dict[str | None, str | None]


def marks_of(model: Model, diagram: Diagram, stereotypes: bool) -> Marks:
    relations = (model.relations[edge.relation_id or ""] for edge in diagram.edges if edge.kind in _LABELLED)
    marks = Marks({}, [], {each.id: each.condition for each in relations})
    for use_case in (model.use_cases[shape.element_id] for shape in diagram.shapes if shape.is_nested):
        names: list[str | None] = ["obsolete" * use_case.is_obsolete]
        if stereotypes:
            is_timed = any(entry.reading.timing for entry in model.traced(use_case.requirement_keys))
            names += [use_case.function_type, use_case.interaction, "temporal" * is_timed]
        marks.stereotypes[use_case.id] = "".join([f" <<{name}>>" for name in names if name])
        if use_case.actor_ids[1:]:
            marks.shared.append(use_case.id)
    return marks


def template_values(model: Model, diagram: Diagram, highlight: Highlight | None, stereotypes: bool) -> dict[str, Any]:
    shapes = sorted((s for s in diagram.shapes if s.kind != "subject"), key=lambda s: (s.name.casefold(), s.element_id))
    subject = next((shape for shape in diagram.shapes if shape.kind == "subject"), None)
    aliases = aliases_of({shape.element_id: (_PREFIXES[shape.kind], shape.name) for shape in shapes})
    actors = Counter(edge.target_id for edge in diagram.edges if edge.kind == "association")
    marks = marks_of(model, diagram, stereotypes)
    fills = dict.fromkeys(marks.shared, SHARED_FILL)
    legend = {SHARED_LABEL: SHARED_FILL} if fills else {}
    if highlight:
        fills = {id_: tint(highlight.colours[id_]) for id_ in aliases if id_ in highlight.colours}
        legend = {escape(label): tint(colour) for label, colour in highlight.legend.items()}

    def element(shape: Shape) -> _Element:
        id_, label = shape.element_id, escape(shape.name)
        if shape.kind == "use_case" and not shape.is_nested:
            label += f"\\n<size:11>{escape(shape.caption)}</size>"
        if points := shape.extension_points + shape.hidden_extension_points:
            label += "\\n--\\n<i>extension points</i>\\n" + "\\n".join(map(escape, points))
        suffix = marks.stereotypes.get(id_, "") + (f" {fills[id_]}" if id_ in fills else "")
        return _Element(_KEYWORDS[shape.kind], label, aliases[id_], suffix)

    by_id = {shape.element_id: shape for shape in shapes}
    inner = [shape.bounds.x for shape in shapes if shape.is_nested or shape.kind == "package"]
    colours = highlight or Highlight()

    def line(edge: Edge) -> str:
        source, target = edge.source_id, edge.target_id
        direction = _direction(edge, by_id[source], by_id[target], actors, max(inner, default=None))
        return _line(edge, aliases[source], aliases[target], direction, colours.of_edge(edge)) + _label(edge, marks)

    return {
        "title": escape(diagram.name),
        "subject": escape(subject.name) if subject else None,
        "inside": [element(shape) for shape in shapes if shape.is_nested],
        "outside": [element(shape) for shape in shapes if not shape.is_nested],
        "lines": sorted(map(line, diagram.edges)),
        "legend": legend,
        "has_stacked_actors": subject and any(by_id[edge.target_id].kind == "actor" for edge in diagram.edges),
    }


def _direction(edge: Edge, source: Shape, target: Shape, served: Collection[str], middle: int | None) -> _Direction:
    """Where the target goes. Use cases with actors share one column, and the others stand to its right."""
    if not edge.relation_id:
        return "left" if source.bounds.x > (middle or 0) else "right"
    if source.kind == "actor":
        return "left" if middle is None else "beside"
    if not target.is_nested:
        return "right"
    if edge.source_id in served:
        return "beside" if edge.target_id in served else "right"
    return "left" if edge.target_id in served or edge.kind == "extend" else "right"


def _line(edge: Edge, source: str, target: str, direction: _Direction, colour: str | None) -> str:
    """PlantUML puts the first of two elements to the left, or with an arrow of one sign into the same column."""
    sign, head, tail = _ARROWS[edge.kind]
    shaft = sign + (f"[{colour},thickness=2]" if colour else "") + (sign if direction != "beside" else "")
    return f"{target} {tail}{shaft} {source}" if direction == "left" else f"{source} {shaft}{head} {target}"


def _label(edge: Edge, marks: Marks) -> str:
    if edge.kind not in _LABELLED:
        return ""
    lines = "\\n".join(escape(line.text) for line in wrap(marks.conditions[edge.relation_id] or "", 140))
    return f" : <<{edge.kind}>>" + (f"\\n[{lines}]" if lines else "")
