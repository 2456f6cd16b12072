"""Draw a laid-out diagram as SVG."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from html import escape

from req2uml.diagrams import kind_of, text
from req2uml.diagrams.geometry import enclose, footprint, overlap
from req2uml.diagrams.highlight import SHARED_FILL, SHARED_LABEL, Highlight, tint
from req2uml.diagrams.kind import Figure, Stroke
from req2uml.diagrams.records import Bounds, Diagram, Edge, Point, Shape
from req2uml.diagrams.text import FONT_SIZES, Line
from req2uml.reconcile.graph.nodes import xml_safe

FONTS = "Arial, Helvetica, 'Liberation Sans', sans-serif"

_MARGIN = 16
_INK, _SOFT_INK, _LINE = "#1B2733", "#4F5F70", "#61758A"
_USUAL_PAINT = ("#E4EFFB", "#3D6A9E")
_PAINT = {"frame": ("#F8FAFC", "#8A9BAE"), "stick": ("#FFFFFF", "#27415F")}
_SHARED_PAINT = (SHARED_FILL, "#A87A12")
_GUEST_PAINT = ("#FFFFFF", "#8A9BAE")
_STYLES = {
    "name": "",
    "title": ' font-weight="bold"',
    "small": f' fill="{_SOFT_INK}"',
    "heading": f' fill="{_SOFT_INK}" font-style="italic"',
}


def render_svg(diagram: Diagram, highlight: Highlight | None = None) -> str:
    """A complete picture, which can also stand inside HTML."""
    kind = kind_of(diagram)
    figures = {shape.element_id: kind.figures[shape.kind] for shape in diagram.shapes}
    lines = (edge for edge in diagram.edges if edge.kind == "association")
    actors = Counter(edge.target_id for edge in lines if figures[edge.target_id] == "ellipse")
    shared = set() if highlight else {id_ for id_, count in actors.items() if count > 1}
    legend = dict(highlight.legend) if highlight else {SHARED_LABEL: _SHARED_PAINT[1]} if shared else {}
    highlight = highlight or Highlight()
    frames = [shape for shape in diagram.shapes if figures[shape.element_id] == "frame"]

    def drawn(shape: Shape) -> str:
        figure = figures[shape.element_id]
        paint = _SHARED_PAINT if shape.element_id in shared else _PAINT.get(figure, _USUAL_PAINT)
        if colour := highlight.colours.get(shape.element_id):
            paint = paint[0] if figure == "frame" else tint(colour), colour
        elif (figure == "ellipse" and not shape.is_nested) or (shape.kind == "class" and shape.caption):
            paint = _GUEST_PAINT
        return _shape(shape, figure, *paint)

    parts = list(map(drawn, frames))
    parts += [_edge(edge, kind.strokes[edge.kind], highlight.of_edge(edge)) for edge in diagram.edges]
    parts += [label for edge in diagram.edges for label in _end_labels(edge, diagram)]
    parts += [drawn(shape) for shape in diagram.shapes if figures[shape.element_id] != "frame"]
    area = enclose(
        [footprint(shape) for shape in diagram.shapes]
        + [edge.label_bounds for edge in diagram.edges if edge.label_bounds]
        + [Bounds(x, y, 0, 0) for edge in diagram.edges for x, y in edge.points[1:-1]]
    )
    left, bottom = frames[0].bounds.x if frames else area.x, area.bottom
    for label, colour in legend.items():
        parts.append(_legend_row(label, SHARED_FILL if shared else tint(colour), colour, left, bottom + 16))
        bottom += 20
        area = enclose([area, Bounds(left, bottom, 30 + math.ceil(text.text_width(label, "small")), 4)])
    x, y, width, height = area.x - _MARGIN, area.y - _MARGIN, area.width + 2 * _MARGIN, area.height + 2 * _MARGIN
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="{x} {y} {width} {height}"'
        f' role="img" font-family="{FONTS}" font-size="{FONT_SIZES["name"]}"'
        f' fill="{_INK}" text-anchor="middle" stroke-width="1.2" stroke-linejoin="round">\n'
        f"<title>{escape(diagram.name)}</title>\n"
        f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="#FFFFFF"/>'
    )
    return xml_safe("\n".join([head, *parts, "</svg>\n"]))


def size_of(svg: str) -> tuple[int, int]:
    width, height = next(re.finditer(r'width="(\d+)" height="(\d+)"', svg)).groups()
    return int(width), int(height)


def _legend_row(label: str, fill: str, stroke: str, x: int, y: int) -> str:
    return (
        f'<ellipse cx="{x + 11}" cy="{y}" rx="11" ry="6" fill="{fill}" stroke="{stroke}"/>'
        f'<text x="{x + 28}" y="{y + 4}" text-anchor="start" font-size="{FONT_SIZES["small"]}"{_STYLES["small"]}>'
        f"{escape(label)}</text>"
    )


def _lines(lines: Sequence[Line], x: float, top: float, scale: float = 1) -> str:
    parts = []
    for line in lines:
        size = FONT_SIZES[line.style] * scale
        style = _STYLES[line.style] + (f' font-size="{size:.3g}"' if size != FONT_SIZES["name"] else "")
        if line.style == "heading":
            half = line.width * scale * 0.7
            rule = f"M{x - half:.0f} {top + 3 * scale:.0f}h{2 * half:.0f}"
            parts.append(f'<path d="{rule}" stroke="{_LINE}" stroke-width=".6"/>')
        top += line.height * scale
        parts.append(f'<text x="{x:.0f}" y="{top - size / 4:.0f}"{style}>{escape(line.text)}</text>')
    return "".join(parts)


def _fitted(measure: Callable[[float], tuple[Sequence[Line], int]], box: Bounds) -> str:
    """Text in the middle of a shape; in smaller type if a user has made the shape too small for it."""
    scale = 1.0
    while (found := measure(box.width / scale))[1] * scale > box.height and scale > 0.2:
        scale *= 0.92
    lines = found[0]
    return _lines(lines, box.x + box.width / 2, box.y + (box.height - text.height_of(lines) * scale) / 2, scale)


def _shape(shape: Shape, figure: Figure, fill: str, stroke: str) -> str:
    box, (x, y) = shape.bounds, shape.bounds.centre
    paint = f'fill="{fill}" stroke="{stroke}"'

    def in_ellipse(width: float) -> tuple[Sequence[Line], int]:
        lines = text.ellipse_lines(shape.name, shape.caption, shape.extension_points, width)
        return lines, text.ellipse_height(lines, width)

    def in_box(width: float) -> tuple[Sequence[Line], int]:
        lines = text.box_lines(shape.name, shape.caption, width)
        return lines, text.height_of(lines)

    def in_action(width: float) -> tuple[Sequence[Line], int]:
        lines = text.wrap(shape.name, width - 20)
        return lines, text.height_of(lines)

    if figure == "ellipse":
        body = f'<ellipse cx="{x}" cy="{y}" rx="{box.width / 2:g}" ry="{box.height / 2:g}" {paint}/>'
        body += _fitted(in_ellipse, box)
    elif figure == "stick":
        head, hand, hip = box.height * 0.14, box.y + box.height * 2 // 5, box.y + box.height * 2 // 3
        body = (
            f'<path d="M{x} {box.y + 2 * head:g}V{hip}M{box.x} {hand}H{box.right}M{box.x + 2} {box.bottom}L{x} {hip}'
            f'L{box.right - 2} {box.bottom}" fill="none" stroke="{stroke}" stroke-width="1.6"/>'
            f'<circle cx="{x}" cy="{box.y + head:g}" r="{head:g}" {paint} stroke-width="1.6"/>'
        )
        body += _lines(text.actor_lines(shape.name), x, box.bottom + 3)
    elif figure == "folder":
        tab = text.PACKAGE_TAB
        outline = f"M{box.x} {box.y + tab}H{box.right}V{box.bottom}H{box.x}V{box.y}h{box.width // 3}v{tab}"
        body = f'<path d="{outline}" {paint}/>'
        body += _fitted(in_box, Bounds(box.x, box.y + tab, box.width, box.height - tab))
    elif figure == "diamond":
        body = f'<path d="M{x} {box.y}L{box.right} {y}L{x} {box.bottom}L{box.x} {y}Z" {paint}/>'
    elif figure in ("dot", "bullseye"):
        body = f'<circle cx="{x}" cy="{y}" r="{box.width / 2:g}" {paint}/>'
        body += f'<circle cx="{x}" cy="{y}" r="{box.width / (2 if figure == "dot" else 3.5):.3g}" fill="{stroke}"/>'
    else:
        radius = 12 if figure == "rounded" else 3
        body = f'<rect x="{box.x}" y="{box.y}" width="{box.width}" height="{box.height}" rx="{radius}" {paint}/>'
        body += _fitted(in_action, box) if figure == "rounded" else _titled(shape, in_box(box.width)[0], stroke)
    return f'<g data-id="{escape(shape.element_id)}">{body}</g>'


def _titled(shape: Shape, title: Sequence[Line], stroke: str) -> str:
    """The name at the top, and any rows under a rule."""
    box, top = shape.bounds, shape.bounds.y + 18 + text.height_of(title)
    texts, room = [row.text for row in shape.rows], (box.bottom - top - 4) // Line("", "name").height
    texts = texts if len(texts) <= room else [*texts[: room - 1], "…"] if room > 0 else []
    rows = _lines([Line(text.shortened(each, box.width - 14), "name") for each in texts], box.x + 10, top + 4)
    ruled = f'<path d="M{box.x} {top}h{box.width}" stroke="{stroke}"/><g text-anchor="start">{rows}</g>'
    return _lines(title, box.centre[0], box.y + 12) + (ruled if rows else "")


def _edge(edge: Edge, style: Stroke, colour: str | None) -> str:
    stroke = f'stroke="{colour}" stroke-width="2"' if colour else f'stroke="{_LINE}"'
    dashes = ' stroke-dasharray="6 3"' if style == "dashed arrow" else ""
    body = f'<path d="M{"L".join(f"{x} {y}" for x, y in edge.points)}" fill="none" {stroke}{dashes}/>'
    if style != "plain":
        (from_x, from_y), (x, y) = edge.points[-2:]
        head = '"M-13 -7L0 0L-13 7Z" fill="#FFFFFF"' if style == "triangle" else '"M-9 -4L0 0L-9 4" fill="none"'
        angle = math.degrees(math.atan2(y - from_y, x - from_x))
        body += f'<path d={head} {stroke} transform="translate({x} {y}) rotate({angle:.0f})"/>'
    if room := edge.label_bounds:
        label = _lines([Line(line, "small") for line in edge.label], room.centre[0], room.y)
        body += f'<g stroke="{_PAINT["frame"][0]}" stroke-width="3" paint-order="stroke">{label}</g>'
    return f'<g data-ends="{escape(edge.source_id)} {escape(edge.target_id)}">{body}</g>'


def _end_labels(edge: Edge, diagram: Diagram) -> Iterator[str]:
    """Beside the line, as near to its end as shapes and its name allow."""
    for label, (start, further) in zip(edge.ends, (edge.points[:2], edge.points[:-3:-1]), strict=True):
        if label:
            line = Line(label, "small")
            taken = [*(shape.bounds for shape in diagram.shapes), *filter(None, [edge.label_bounds])]
            rooms = list(_beside_end(start, further, math.ceil(line.width), line.height))
            room = next((room for room in rooms if not any(overlap(room, box, 3) for box in taken)), rooms[0])
            yield _lines([line], room.centre[0], room.y - 1)


def _beside_end(start: Point, further: Point, width: int, height: int) -> Iterator[Bounds]:
    dx, dy = ((b - a) / (math.dist(start, further) or 1) for a, b in zip(start, further, strict=True))
    aside = (abs(dy) * width + abs(dx) * height) / 2 + 3
    for along in (14, 22, 32):
        for side in (aside, -aside):
            x, y = start[0] + dx * along - dy * side, start[1] + dy * along + dx * side
            yield Bounds(round(x - width / 2), round(y - height / 2), width, height)
