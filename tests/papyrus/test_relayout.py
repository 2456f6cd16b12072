"""`generate --relayout` gives the places of a fresh model, and keeps the user's work."""

import pytest
from papyrus_editor import id_of, shown_by
from projects import SHOP, Project
from support import run

import req2uml
from req2uml.corrections import Add
from req2uml.diagrams.geometry import overlap
from req2uml.diagrams.records import Bounds


def _geometry(model, diagram=None):
    """Of the views that are drawn for elements."""
    within = model.notation if diagram is None else model.diagram(diagram)
    shapes = {
        id_of(v): model.place(v)
        for v in within.iter("children")
        if v.find("layoutConstraint") is not None and shown_by(v)
    }
    return shapes | {id_of(edge): edge.find("bendpoints").get("points") for edge in within.iter("edges")}


def test_holes_close_as_in_a_fresh_model(project, tmp_path):
    project.regenerate({"S-1": None, "S-2": None, "S-7": None})
    fresh = Project(tmp_path / "fresh", project.rows)
    fresh.generate()
    assert _geometry(project.papyrus()) != _geometry(fresh.papyrus())
    uml = project.uml.read_bytes()
    project.regenerate(relayout=True)
    assert _geometry(project.papyrus()) == _geometry(fresh.papyrus())
    assert project.uml.read_bytes() == uml
    assert not project.generate(relayout=True).changed


def test_every_kind_of_diagram_is_put_back(project):
    options = {"corrections": (Add(domain_class="Order", attributes=("total",)), Add(domain_class="Shelf"))}
    project.generate(relayout=True, **options)
    drawn = _geometry(project.papyrus())
    with project.papyrus() as model:
        assert {diagram.get("type") for diagram in model.diagrams()} >= {"UseCase", "PapyrusUMLClassDiagram"}
        for number, view in enumerate(
            each for each in model.notation.iter("children") if model.bounds().get(id_of(each), (0,))[-1]
        ):
            model.drag(view, x=900 + 7 * number, height=333)
        for edge in model.notation.iter("edges"):
            model.bend(edge, 5, 5)
            edge.remove(edge.find("sourceAnchor"))
    project.regenerate(relayout=True, **options)
    assert _geometry(project.papyrus()) == drawn


def test_styles_notes_and_own_diagrams_stay(project):
    with project.papyrus() as model:
        [view] = model.views("Cancel order", "Orders")
        drawn = model.place(view)
        model.drag(view, y=700)
        model.colour(view, 255)
        far, near = (model.note(text, view)[1] for text in ("Far", "Near"))
        model.drag(near, x=300, y=100)
        inner = model.draw(model.comment("Inside", "Orders"), model.views(model.subject("Orders"))[0], 20, 20)
        model.add_diagram("Mine", "Cancel order", "clerk")
        model.hide(*model.views("Print invoice"))
    before = project.papyrus()
    project.regenerate(relayout=True)
    model = project.papyrus()
    [view] = model.views("Cancel order", "Orders")
    assert (model.place(view), view.get("lineColor")) == (drawn, "255")
    assert _geometry(model, "Mine") == _geometry(before, "Mine")
    assert not model.views("Print invoice")
    assert model.bounds()[id_of(far)] == before.bounds()[id_of(far)]
    assert len(model.diagram("Orders").findall("edges[@type='Comment_AnnotatedElementEdge']")) == 2
    outermost = {
        id_of(v): Bounds(x, y, w or 100, h or 60)
        for v in model.diagram("Orders").iterfind("children")
        for x, y, w, h in [model.place(v)]
    }
    for note in (outermost.pop(id_of(each)) for each in (near, inner)):
        assert not any(overlap(note, other, 0) for other in outermost.values())


def test_one_package_leaves_the_others_alone(project):
    drawn = _geometry(project.papyrus(), "Stock")
    with project.papyrus() as model:
        for name, diagram in (("Cancel order", "Orders"), ("Count shelf", "Stock")):
            model.drag(model.views(name, diagram)[0], y=700)
    project.generate()
    orders = _geometry(project.papyrus(), "Orders")
    assert run("generate", "--relayout", "stock").exit_code == 0
    assert (_geometry(project.papyrus(), "Stock"), _geometry(project.papyrus(), "Orders")) == (drawn, orders)
    assert run("generate", "--check").exit_code == 0
    assert run("generate", "--relayout", "--check").exit_code == 1
    with pytest.raises(req2uml.Req2UmlError, match=r"no package 'Stok' to lay out\. Did you mean 'Stock'"):
        project.generate(relayout="Stok")


def test_a_series_of_diagrams_closes_up_and_takes_its_styles_along(project):
    many = {f"M-{n}": ("Stock", f"As a keeper, I want to weigh crate{n}.") for n in range(60)}
    project.write(SHOP | many)
    project.regenerate()
    with project.papyrus() as model:
        pages = [model.diagram(name) for name in ("Stock", "Stock (2)", "Stock (3)")]
        views = [
            next(v for v in page.iter("children") if "crate" in model.find(shown_by(v) or "Stock").get("name"))
            for page in pages
        ]
        names = [model.find(shown_by(view)).get("name") for view in views]
        for view in views:
            model.colour(view, 255)
    project.regenerate(
        {id_: None for id_, (_, text) in many.items() if text.split()[-1][:-1] not in " ".join(names).split()}
    )
    project.regenerate(relayout="Stock")
    model = project.papyrus()
    assert model.diagram("Stock (2)") is None
    assert [view.get("lineColor") for name in names for view in model.views(name, "Stock")] == ["255"] * 3
