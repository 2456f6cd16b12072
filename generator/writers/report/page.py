"""Fill the report's template. Nothing on the page depends on the time, the machine or the order of the input."""

import base64
import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from importlib.resources import files
from types import SimpleNamespace

from markupsafe import Markup

from req2uml.corrections import Correction
from req2uml.diagrams import KINDS, kind_of
from req2uml.diagrams.records import Diagram
from req2uml.elements.sizing import Size
from req2uml.elements.sizing.records import CAVEAT, NO_PACKAGE, note_on
from req2uml.elements.sizing.rules import RULE_SETS
from req2uml.model import Analysis, by_name
from req2uml.reconcile.graph import ids
from req2uml.writers.report.charts import draw_charts
from req2uml.writers.report.items import Items
from req2uml.writers.report.listing import Listing
from req2uml.writers.report.matrix import actor_matrices, class_matrices
from req2uml.writers.report.review import review
from req2uml.writers.summary import counted
from req2uml.writers.templating import render_large

Picture = tuple[Diagram, bytes]
"""A diagram with its SVG."""

# Beyond this, packages start folded, and a browser reads only what is opened: see scripts/items.js.
_MOST_UNFOLDED = 400
_DEFERRED = SimpleNamespace(start=Markup("<noscript>"), end=Markup("</noscript>"))
_SCRIPTS = ("items", "filters", "place", "corrections", "editor", "session", "events")


def render_report(
    analysis: Analysis, pictures: Sequence[Picture], size: Size, corrections: Sequence[Correction]
) -> Iterator[bytes]:
    model = analysis.model
    listing = Listing(model, size)
    items = Items(analysis, listing, corrections)
    script = "\n".join(_asset(f"scripts/{name}.js") for name in _SCRIPTS)
    unfolded = len(model.entries) <= _MOST_UNFOLDED
    # An activity stands by the requirement that has its text, and a diagram without a chapter in its package.
    flows: dict[str, list[Picture]] = defaultdict(list)
    in_packages: dict[str | None, list[Picture]] = defaultdict(list)
    for diagram, svg in pictures:
        if diagram.use_case_id and (entry := model.describing(model.use_cases[diagram.use_case_id])):
            flows[entry.key].append((diagram, svg))
        elif not diagram.use_case_id and not kind_of(diagram).heading:
            in_packages[diagram.package_id].append((diagram, svg))
    return render_large(
        "report/page.html.j2",
        model=model,
        listing=listing,
        pictures=in_packages,
        flows=flows,
        notes=model.notes | {"": model.notes.get(ids.MODEL, ())},
        chapters=[
            (kind, shown)
            for kind in KINDS
            if kind.heading and (shown := [each for each in pictures if each[0].kind == kind.name])
        ],
        review=review(analysis, listing, corrections, items.reference),
        items=items,
        matrices=actor_matrices(listing),
        class_matrices=class_matrices(listing),
        classes=[(each, model.traced(each.requirement_keys)) for each in by_name(model.domain.classes.values())],
        charts=draw_charts(analysis, listing),
        timed=[row for row in listing.requirements.values() if row.entry.reading.timing],
        size=size,
        rules=RULE_SETS[size.rules].description,
        caveat=CAVEAT,
        no_package=NO_PACKAGE,
        note_on=note_on,
        unfolded=unfolded,
        deferred=SimpleNamespace(start="", end="") if unfolded else _DEFERRED,
        counted=counted,
        style=_asset("report.css") + _asset("editor.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _asset(name: str) -> str:
    return (files("req2uml.templates") / "report" / name).read_text(encoding="utf-8")
