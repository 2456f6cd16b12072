"""Fill the report's template. Nothing on the page depends on the time, the machine or the order of the input."""

import base64
import hashlib
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from importlib.resources import files
from types import SimpleNamespace
from typing import SupportsBytes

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
from req2uml.writers.report.items import as_json, items_of_model
from req2uml.writers.report.matrix import actor_matrices, class_matrices
from req2uml.writers.report.parts import Excerpts
from req2uml.writers.report.references import references_in
from req2uml.writers.report.review import review
from req2uml.writers.report.sections import naturally, sections_of
from req2uml.writers.summary import counted
from req2uml.writers.templating import render_large

Picture = tuple[Diagram, SupportsBytes]
"""A diagram with its SVG."""

# Beyond this, packages start folded, and a browser reads only what is opened: see scripts/items.js.
_MOST_UNFOLDED = 400
_DEFERRED = SimpleNamespace(start=Markup("<noscript>"), end=Markup("</noscript>"))
_SCRIPTS = ("items", "filters", "place", "corrections", "editor", "session", "events")


def render_report(
    analysis: Analysis, pictures: Sequence[Picture], size: Size, corrections: Sequence[Correction]
) -> Iterator[bytes]:
    model = analysis.model
    sections, actors = sections_of(model, size), naturally(model.actors.values())
    references, excerpts = references_in(analysis, corrections), Excerpts(model, size)
    script = "\n".join(_asset(f"scripts/{name}.js") for name in _SCRIPTS)
    unfolded = len(model.entries) <= _MOST_UNFOLDED
    # An activity stands by the requirement that has its text, and a diagram without a chapter in its package.
    flows: dict[str, list[bytes]] = defaultdict(list)
    in_packages: dict[str | None, list[Picture]] = defaultdict(list)
    for diagram, svg in pictures:
        if diagram.use_case_id and (entry := model.describing(model.use_cases[diagram.use_case_id])):
            flows[entry.key].append(bytes(svg))
        elif not diagram.use_case_id and not kind_of(diagram).heading:
            in_packages[diagram.package_id].append((diagram, svg))
    parts = excerpts.parts(references, flows)
    listed = [(each, [model.use_cases[id_] for id_ in parts[key].use_case_ids]) for key, each in sections.items()]
    notable = excerpts.listing(
        excerpts.of([model.entries[key] for each in parts.values() for key in each.notable_keys], ())
    )
    return render_large(
        "report/page.html.j2",
        model=model,
        packages=list(sections.values()),
        parts=parts,
        actors=actors,
        use_case_counts=Counter([id_ for use_case in model.use_cases.values() for id_ in use_case.actor_ids]),
        pictures=in_packages,
        notes=model.notes | {"": model.notes.get(ids.MODEL, ())},
        chapters=[
            (kind, shown)
            for kind in KINDS
            if kind.heading and (shown := [each for each in pictures if each[0].kind == kind.name])
        ],
        review=review(analysis, notable, corrections, references.to_requirement),
        items=as_json(items_of_model(model, references, sections.values(), actors)),
        matrices=actor_matrices(model, listed, actors),
        class_matrices=class_matrices(model, listed, size.access),
        classes=[(each, model.traced(each.requirement_keys)) for each in by_name(model.domain.classes.values())],
        charts=draw_charts(analysis, sections, [key for id_ in sections for key in parts[id_].requirement_keys]),
        timed=[row for row in notable.requirements.values() if row.entry.reading.timing],
        size=size,
        rules=RULE_SETS[size.rules].description,
        caveat=CAVEAT,
        no_package=NO_PACKAGE,
        note_on=note_on,
        unfolded=unfolded,
        deferred=SimpleNamespace(start="", end="") if unfolded else _DEFERRED,
        counted=counted,
        inflated=zlib.decompress,
        bytes=bytes,
        style=_asset("report.css") + _asset("editor.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _asset(name: str) -> str:
    return (files("req2uml.templates") / "report" / name).read_text(encoding="utf-8")
