"""A kind of element and a kind of diagram that the source does not know are merged, compared and drawn."""

import shutil

import pytest
from jinja2 import ChoiceLoader, DictLoader
from lxml import etree
from papyrus_editor import id_of
from projects import Project, fixed_readings
from support import shared
from uml_rules import eclipse_faults

import req2uml
from req2uml import diagrams
from req2uml.diagrams.kind import DiagramKind, diagram_id
from req2uml.diagrams.records import Bounds, Diagram, Row, Shape
from req2uml.diagrams.routing import Router
from req2uml.diagrams.sheet import Link
from req2uml.diagrams.stable import keep_places
from req2uml.elements import registry
from req2uml.elements.kind import Kind
from req2uml.reconcile.graph import ids
from req2uml.reconcile.graph.metamodel import METACLASSES
from req2uml.reconcile.graph.nodes import element, link
from req2uml.reconcile.identity import element_id
from req2uml.writers import templating

STRING = "pathmap://UML_LIBRARIES/UMLPrimitiveTypes.library.uml#String"
ROUTINE = element_id("routine")
TEMPLATES = {
    "papyrus/toy.notation.j2": """{% extends "papyrus/diagram.notation.j2" %}
{% set diagram_type, diagram_kind = "PapyrusUMLClassDiagram", "class" %}
{% block shapes %}
{% for view in shapes recursive %}
    <children xmi:type="notation:Shape" xmi:id="{{ view.id }}" type="{{ view.kind }}">
      <children xmi:type="notation:BasicCompartment" xmi:id="{{ view.id }}.in" type="Compartment">
{{ loop(view.inner) }}
      </children>
      <element {{ view.element }}/>
      <layoutConstraint xmi:type="notation:{{ 'Bounds' if view.bounds else 'Location' }}"
        xmi:id="{{ view.id }}.b"{{ view.bounds }}/>
    </children>
{% endfor %}
{% endblock %}""",
    "plantuml/toy.puml.j2": "{% for shape in diagram.shapes %}class {{ escape(shape.name) }}\n{% endfor %}",
}


def things(model):
    """The verbs of each object."""
    found = {}
    for use_case in sorted(model.use_cases.values(), key=lambda each: (each.object, each.verb)):
        found.setdefault(use_case.object, []).append(use_case.verb)
    return {element_id("thing", name): (name, verbs) for name, verbs in found.items() if name}


class Things(Kind):
    """A class for each object, and one activity that goes through them all."""

    def derive(self, model):
        for id_, (name, verbs) in things(model).items():
            attributes = [
                element("Property", f"{id_}.{verb}", name=verb, type=link("PrimitiveType", STRING)) for verb in verbs
            ]
            yield ids.MODEL, element("Class", id_, name=name, ownedAttribute=attributes)
        lane = element("ActivityPartition", f"{ROUTINE}.lane", name="Staff")
        steps = [
            element("OpaqueAction", f"{ROUTINE}.{name}", name=f"Handle {name}", inPartition=[lane.id])
            for name, _ in things(model).values()
        ]
        start = element("InitialNode", f"{ROUTINE}.start")
        guards = [element("LiteralString", f"{step.id}.guard", value="due") for step in steps]
        flows = [
            element("ControlFlow", f"{step.id}.flow", source=start.id, target=step.id, guard=guard)
            for step, guard in zip(steps, guards, strict=True)
        ]
        yield ids.MODEL, element("Activity", ROUTINE, name="Routine", group=[lane], edge=flows, node=[start, *steps])


def lay_out(model, placements):
    id_, frame = diagram_id(element_id("toy")), Shape(ROUTINE, "activity", Bounds(300, 20, 300, 700), name="Routine")
    shapes = [frame, Shape(f"{ROUTINE}.start", "start", Bounds(320, 60, 20, 20), ROUTINE)]
    links = []
    for place, (thing, (name, verbs)) in enumerate(things(model).items()):
        rows = tuple(Row(f"{thing}.{verb}", "attribute", verb) for verb in verbs)
        shapes.append(
            Shape(thing, "class", Bounds(20, 20 + 110 * place, 200, 45 + 15 * len(rows)), None, name, rows=rows)
        )
        shapes.append(Shape(f"{ROUTINE}.{name}", "action", Bounds(420, 60 + 70 * place, 150, 40), ROUTINE, name))
        links.append(Link("control_flow", f"{ROUTINE}.start", f"{ROUTINE}.{name}"))
    shapes = keep_places(shapes, placements.get(id_, {}))
    edges = Router({shape.element_id: shape for shape in shapes[1:]}).edges(links)
    yield Diagram(id_, "Things", None, shapes, edges, "toy")


@pytest.fixture
def project(tmp_path, monkeypatch):
    figures = {"class": "box", "activity": "frame", "action": "rounded", "start": "dot"}
    toy = DiagramKind("toy", lay_out, figures, {"control_flow": "arrow"}, heading="Toys")
    environment = templating._environment()
    monkeypatch.setattr(environment, "loader", ChoiceLoader([DictLoader(TEMPLATES), environment.loader]))
    registry.KINDS.append(Things)
    diagrams.KINDS.append(toy)
    try:
        with fixed_readings():
            shop = Project(tmp_path)
            shop.generate()
            yield shop
    finally:
        registry.KINDS.remove(Things)
        diagrams.KINDS.remove(toy)


def test_edits_to_new_elements_are_kept_and_compared(project, tmp_path):
    before = shutil.copytree(project.folder, tmp_path / "before")
    with project.papyrus() as papyrus:
        papyrus.rename(papyrus.find("order", "Class"), "Purchase")
        papyrus.rename(papyrus.find("shelf", "Class"), "Rack")
        papyrus.delete(papyrus.find("invoice", "Class"))
    changes = {"S-9": None, "S-10": None, "S-20": ("Orders", "As a clerk, I want to split order and weigh parcel.")}
    notices = project.regenerate(changes)
    assert "Kept and flagged «Obsolete»: class 'Rack'" in notices
    assert "you deleted them in Papyrus: class 'invoice'" in notices
    difference = req2uml.diff(before, project.folder)
    assert {(each.action, each.name) for each in difference.changes if each.kind == "class"} == {
        ("renamed", "Purchase"),
        ("changed", "Purchase"),
        ("renamed", "Rack"),
        ("removed", "invoice"),
        ("removed", "turnover"),
        ("added", "parcel"),
    }
    assert "class 'Purchase': (none) → property 'split'" in req2uml.render_diff_text(difference)


def test_both_directions_of_a_reference_stay_in_step(project):
    project.regenerate({"S-9": None, "S-20": ("Orders", "As a clerk, I want to weigh parcel.")})
    papyrus = project.papyrus()
    [activity], [lane], [start] = (papyrus.all(kind) for kind in ("Activity", "ActivityPartition", "InitialNode"))
    actions, flows = ({id_of(each) for each in papyrus.all(kind)} for kind in ("OpaqueAction", "ControlFlow"))
    assert f"{ROUTINE}.parcel" in actions
    assert f"{ROUTINE}.shelf" not in actions
    assert set(lane.get("node").split()) == actions == set(activity.get("node").split()) - {id_of(start)}
    assert set(start.get("outgoing").split()) == flows
    assert not eclipse_faults(project.folder)


def test_a_new_diagram_keeps_its_places_and_is_shown_everywhere(project):
    with project.papyrus() as papyrus:
        papyrus.drag(*papyrus.views(papyrus.find("order", "Class")), x=700)
        papyrus.drag(*papyrus.views(papyrus.find("Handle order", "OpaqueAction")), x=130)
    before = project.papyrus().bounds()
    project.regenerate({"S-20": ("Orders", "As a clerk, I want to weigh parcel and print account.")})
    papyrus = project.papyrus()
    assert before.keys() < papyrus.bounds().keys()
    for name, kind, x in (("order", "Class", "700"), ("Handle order", "OpaqueAction", "130")):
        [view] = papyrus.views(papyrus.find(name, kind))
        assert view.find("layoutConstraint").get("x") == x
    assert papyrus.views(papyrus.find("print", "Property"))
    assert len(papyrus.diagram("Things").findall("edges")) == len(papyrus.all("ControlFlow"))
    files = project.files()
    assert b"class parcel" in files["plantuml/things.toy.puml"]
    assert b">weigh<" in files["svg/things.toy.svg"]
    assert b"<h2>Toys</h2>" in files["report.html"]


def test_the_metamodel_refuses_what_uml_lacks():
    with pytest.raises(TypeError, match="lacks"):
        element("Actor", "a", ownedAttribute=[element("Property", "b")])
    with pytest.raises(TypeError, match="takes no"):
        element("Class", "a", ownedAttribute=[element("Actor", "b")])


def test_the_ecore_is_a_part_of_the_official_one():
    official = {
        each.get("name"): each for each in etree.parse(shared("eclipse/metamodels/UML.ecore")).iter("eClassifiers")
    }

    def lineage(name):
        parents = [each[3:] for each in official[name].get("eSuperTypes", "").split() if each.startswith("#//")]
        return list(dict.fromkeys([*(each for parent in parents for each in lineage(parent)), name]))

    for type_, metaclass in (item for item in METACLASSES.items() if item[0].startswith("uml:")):
        saved = {
            next(iter(feature.xpath("eAnnotations/details[@key='name']/@value")), feature.get("name")): feature
            for name in lineage(type_[4:])
            for feature in official[name].iter("eStructuralFeatures")
            if feature.get("transient") != "true"
        }
        assert {kind[4:] for kind in metaclass.kinds} <= set(lineage(type_[4:]))
        # Eclipse saves an expression's language before its body, against the official order.
        assert type_ == "uml:OpaqueExpression" or [*metaclass.features] == [n for n in saved if n in metaclass.features]
        for name, feature in metaclass.features.items():
            assert (feature.form == "owned") == (saved[name].get("containment") == "true"), (type_, name)
            assert feature.many == (saved[name].get("upperBound") == "-1"), (type_, name)
            assert feature.lower == int(saved[name].get("lowerBound", 0)) or not feature.type, (type_, name)
