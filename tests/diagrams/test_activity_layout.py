"""Activity diagrams are clean when new, and stay so while their flows change."""

import random
import shutil
import subprocess
from itertools import combinations

import pytest
from described import Boathouse, alternative
from diagram_faults import covered_labels, lines_through_shapes, overlaps
from lxml import etree
from msgspec import structs
from projects import fixed_readings
from support import needs

from req2uml import diagrams
from req2uml.diagrams.geometry import enclose, overlap
from req2uml.papyrus.notation.survey import survey
from req2uml.writers import views


def assert_clean(diagram):
    boxes = {shape.element_id: shape.bounds for shape in diagram.shapes}
    for shape in diagram.shapes[1:]:
        assert enclose([boxes[shape.parent_id], shape.bounds]) == boxes[shape.parent_id]
    lanes = [shape.bounds for shape in diagram.shapes if shape.kind == "activity_partition"]
    assert not any(overlap(a, b) for a, b in combinations(lanes, 2))
    nodes = structs.replace(diagram, shapes=diagram.shapes[1 + len(lanes) :])
    assert (overlaps(nodes), lines_through_shapes(nodes), covered_labels(nodes)) == ([], [], 0)


def words(rng):
    return " ".join(rng.choices(["checks", "oar", "tide", "number", "a", "waterproof"], k=rng.choice([2, 4, 16])))


def step(rng):
    return f"{rng.choice(['The rower', 'The system'])} {words(rng)}."


def branch(rng, count):
    ending = rng.choice([[], [f"Go to step {rng.randint(1, count)}."], ["The use case ends."]])
    number = f"{rng.randint(1, count)}a"
    return alternative(number, words(rng), *(step(rng) for _ in range(rng.randint(0, 2))), *ending)


@pytest.mark.parametrize("seed", range(6))
def test_nothing_overlaps_and_papyrus_has_the_same_places(tmp_path, monkeypatch, seed):
    rng, drawn = random.Random(seed), []
    monkeypatch.setattr(views, "render_svg", lambda diagram: drawn.append(diagram) or "")
    house = Boathouse(tmp_path, [step(rng) for _ in range(4)], [branch(rng, 4) for _ in range(seed % 4)])
    with fixed_readings():
        for _ in range(4):
            house.regenerate()
            diagram = next(each for each in reversed(drawn) if each.kind == diagrams.ACTIVITIES.name)
            assert_clean(diagram)
            saved = survey(house.papyrus().diagram("Hire boat")).by_element
            assert all(saved[shape.element_id].bounds == shape.bounds for shape in diagram.shapes)
            house.steps.insert(rng.randrange(5), step(rng))
            house.steps[rng.randrange(4)] = step(rng)
            house.alternatives.append(branch(rng, len(house.steps)))


def test_plantuml_shows_the_text_letter_for_letter(tmp_path):
    needs(shutil.which("plantuml"), "PlantUML")
    texts = ["a;b|", "endif", "**c**>", "(d)", "%date()]", "!include/", "划船;"]
    branches = [alternative("2a", "x)(y;", "<b>z}", "Go to step 1."), alternative("2b", "--w--", "The use case ends.")]
    with fixed_readings():
        (house := Boathouse(tmp_path, texts, branches)).generate()
    source = house.plantuml("hire-boat.activity").encode()
    result = subprocess.run(["plantuml", "-tsvg", "-charset", "UTF-8", "-pipe"], input=source, capture_output=True)
    shown = "".join(text.text or "" for text in etree.fromstring(result.stdout).iter("{*}text"))
    assert result.returncode == 0
    assert [text for text in [*texts, "[x)(y;]", "<b>z}", "[--w--]"] if text not in shown] == []
