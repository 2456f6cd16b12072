"""The files that show a model without Papyrus: PlantUML, SVG and the report."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from req2uml.corrections import Correction
from req2uml.diagrams import kind_of
from req2uml.diagrams.records import Diagram
from req2uml.diagrams.use_cases import USE_CASES
from req2uml.elements.sizing import Size, size
from req2uml.model import Analysis, Model
from req2uml.scratch import memo
from req2uml.scratch.spool import Spool
from req2uml.writers.filenames import safe_stems
from req2uml.writers.plantuml import render_plantuml
from req2uml.writers.report import render_report
from req2uml.writers.svg import render_svg

DERIVED = ("/report.html", "/svg/")
"""What is made again on each run and stays out of git, as lines of a .gitignore."""

_OVERVIEW = "overview"


def render_views(
    analysis: Analysis,
    diagrams: Sequence[Diagram],
    *,
    measure: Callable[[Model], Size] = size,
    corrections: Sequence[Correction] = (),
    stereotypes: bool = False,
    derived: bool = True,
) -> dict[str, Iterator[bytes]]:
    """The contents of each file, by its path in the model's folder. Without `derived`, only those for git.

    Each comes piece by piece as it is read, since together they are too large to hold.
    """
    files: dict[str, Iterator[bytes]] = {}
    model, pictures, spool = analysis.model, [], Spool()
    for stem, shown in _by_file(model, diagrams).items():
        text = b"\n".join(_plantuml(model, each, stereotypes) for each in shown)
        files[f"plantuml/{stem}.puml"] = map(bytes, [spool.put(text)])
        for number, diagram in enumerate(shown if derived and shown[0].shapes else (), start=1):
            svg = spool.put(_remembered("svg", diagram.digest, partial(render_svg, diagram)))
            files[f"svg/{stem}{f'.{number}' * (number > 1)}.svg"] = map(bytes, [svg])
            pictures.append((diagram, svg))
    if derived:
        files["report.html"] = render_report(analysis, pictures, measure(model), corrections)
    return files


def _plantuml(model: Model, diagram: Diagram, stereotypes: bool) -> bytes:
    render = partial(render_plantuml, model, [diagram], stereotypes=stereotypes)
    if basis := kind_of(diagram).plantuml_basis:
        return _remembered("plantuml", (diagram.digest, basis(model, diagram, stereotypes)), render)
    return render().encode()


def _remembered(kind: str, depends_on: object, render: Callable[[], str]) -> bytes:
    """Deflated, since it is quicker to inflate a text than to load, unmask and save all of it."""
    if known := memo.recall(kind, depends_on, bytes):
        return zlib.decompress(known)
    text = render().encode()
    memo.keep(kind, depends_on, zlib.compress(text, 1))
    return text


def _by_file(model: Model, diagrams: Sequence[Diagram]) -> dict[str, list[Diagram]]:
    """Each package has a file of use cases, even without any. A diagram of another kind has one by its own name."""
    names = {id_: package.name for id_, package in model.packages.items()}
    stems = {"": _OVERVIEW, **safe_stems(names, reserved=[_OVERVIEW])}
    files: dict[str, list[Diagram]] = {stem: [] for stem in stems.values()}
    others = safe_stems({diagram.id: diagram.name for diagram in diagrams if diagram.kind != USE_CASES.name})
    for diagram in diagrams:
        stem = f"{others[diagram.id]}.{diagram.kind}" if diagram.id in others else stems[diagram.package_id or ""]
        files.setdefault(stem, []).append(diagram)
    for id_, stem in stems.items():
        files[stem] = files[stem] or [Diagram("", names.get(id_, "Overview"), id_ or None, (), ())]
    return files
