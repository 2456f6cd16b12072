"""Class diagrams can be read at any size, and stay as they are when the model grows."""

import random
import shutil
import subprocess
from dataclasses import replace
from itertools import combinations

import pytest
from lxml import etree
from marked_up import MarkedUp
from sample_models import HOSTILE
from support import needs
from uml_rules import eclipse_faults

from req2uml.diagrams import lay_out, placements_of
from req2uml.diagrams.geometry import blockers, obstacle, overlap
from req2uml.model import Attribute, ClassAssociation, Domain, DomainClass, Enumeration, Model
from req2uml.writers.plantuml import render_plantuml
from req2uml.writers.svg import render_svg


def random_domain(count, seed):
    """Each class is tied to earlier ones, so that a larger domain holds the smaller."""
    chance, domain = random.Random(seed), Domain("domain")
    for number in range(count):
        id_, earlier = f"c{number:03}", list(domain.classes)
        rows = tuple(Attribute(f"{id_}.{at}", f"value {at}") for at in range(chance.randrange(6)))
        near = sorted(
            {earlier[int(len(earlier) * chance.random() ** 2)] for _ in range(chance.randrange(3)) if earlier}
        )
        generals = (near.pop(),) if near and chance.random() < 0.2 else ()
        domain.classes[id_] = DomainClass(id_, f"Thing {number}", rows, generals)
        for other in near:
            domain.associations[id_ + other] = ClassAssociation(id_ + other, (id_, other), "has", (None, "1..*"))
    return Model("things", domain=domain)


def class_diagrams(model, placements=None):
    return tuple(diagram for diagram in lay_out(model, placements) if diagram.kind == "class")


def check_readable(model, diagrams):
    homes = [shape.element_id for diagram in diagrams for shape in diagram.shapes if not shape.caption]
    assert sorted(homes) == sorted(model.domain.classes)
    lines = len(model.domain.associations) + sum(len(each.general_ids) for each in model.domain.classes.values())
    assert sum(len(diagram.edges) for diagram in diagrams) == lines
    for diagram in diagrams:
        assert len(diagram.shapes) <= 22
        assert not any(overlap(a.bounds, b.bounds) for a, b in combinations(diagram.shapes, 2))
        for edge in diagram.edges:
            others = [s.bounds for s in diagram.shapes if s.element_id not in (edge.source_id, edge.target_id)]
            assert not blockers(edge.points, list(map(obstacle, others)))


@pytest.mark.parametrize("seed", range(3))
def test_a_large_domain_is_split_and_grows_in_place(seed):
    model, larger = random_domain(45, seed), random_domain(52, seed)
    diagrams = class_diagrams(model)
    check_readable(model, diagrams)
    before = placements_of(diagrams)
    assert class_diagrams(model, before) == diagrams
    grown = class_diagrams(larger, before)
    check_readable(larger, grown)
    assert all(boxes.items() <= placements_of(grown)[id_].items() for id_, boxes in before.items())


def test_names_stay_text(tmp_path):
    needs(shutil.which("plantuml"), "PlantUML")
    domain = Domain("domain")
    for at, name in enumerate(HOSTILE):
        domain.enumerations[f"e{at}"] = Enumeration(f"e{at}", "Kind", (Attribute(f"v{at}", name),))
        domain.classes[f"c{at}"] = DomainClass(f"c{at}", name, (Attribute(f"a{at}", name, "Kind", f"e{at}"),))
        domain.associations[f"x{at}"] = ClassAssociation(f"x{at}", (f"c{at // 2}", f"c{at}"), name, ("1", "0..*"))
    model = replace(Model("hostile"), domain=domain)
    diagrams = class_diagrams(model)
    (tmp_path / "all.puml").write_text(render_plantuml(model, diagrams), "utf-8")
    subprocess.run(["plantuml", "-tsvg", "-charset", "UTF-8", "all.puml"], cwd=tmp_path, check=True)
    pictures = [etree.parse(file) for file in tmp_path.glob("*.svg")]
    shown = "".join("".join(line.text or "" for each in pictures for line in each.iter("{*}text")).split())
    for at, name in enumerate(HOSTILE):
        assert shown.replace("\u200b", "").count("".join(name.split())) >= 3 + bool(at), name
    pictures += [etree.fromstring(render_svg(diagram)) for diagram in diagrams]
    assert not [node for each in pictures for node in each.iter("{*}image", "{*}a", "{*}script")]


def test_papyrus_keeps_places_and_shows_only_stated_multiplicities(tmp_path):
    def labels(papyrus):
        return papyrus.diagram("Domain").xpath(".//@type[contains(., 'Multiplicity')]")

    with MarkedUp(tmp_path).tagger() as marina:
        marina.generate()
        with marina.papyrus() as papyrus:
            papyrus.drag(*papyrus.views(papyrus.find("Berth", "Class")), x=1500)
            assert labels(papyrus) == ["Association_TargetMultiplicityLabel"] * 3
        line = "other | A [berth|K:a] has a [depth|F of:a] and takes at most two [permits|K with:a]."
        marina.regenerate({"M-20": marina.row(line)})
    papyrus = marina.papyrus()
    [berth] = papyrus.views(papyrus.find("Berth", "Class"))
    assert berth.find("layoutConstraint").get("x") == "1500"
    assert papyrus.views(papyrus.find("depth", "Property"))
    assert len(labels(papyrus)) == 4
    assert 'C_permit "0..2" -- "1" C_berth : is issued for >' in marina.plantuml("domain.class")
    assert not eclipse_faults(marina.folder)
    assert b"<td>C</td>" in marina.files()["report.html"]
