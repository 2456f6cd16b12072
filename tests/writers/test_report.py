import json
import os
import random
import re
import shutil
import subprocess
import sys
import tomllib
from dataclasses import replace

import numpy as np
import pytest
from arranging import arranged, remark, story
from lxml import html
from sample_models import build, large_model, views_of, with_stories
from support import EXAMPLES, ROOT, needs, run

from req2uml.commands.analyze import arrange
from req2uml.corrections import Rename
from req2uml.diagrams import lay_out
from req2uml.elements import sizing
from req2uml.ml.records import Mention, Span, Timing
from req2uml.ml.search.vectors import average_linkage
from req2uml.model import Analysis, DomainClass, Model
from req2uml.options import Options
from req2uml.project.config import load_config
from req2uml.requirements import Skipped, Source
from req2uml.writers import analysis as findings
from req2uml.writers.report.similarity import flatten


def report_of(analysis, options=None):
    shown = (
        {"measure": lambda model: sizing.size(model, options), "corrections": options.corrections} if options else {}
    )
    return views_of(analysis, lay_out(analysis.model), **shown)["report.html"]


def page_of(analysis, options=None):
    return html.fromstring(report_of(analysis, options))


def texts(node, path):
    return [" ".join(found.text_content().split()) for found in node.xpath(path)]


def unsure(row, **changes):
    return replace(row, reading=replace(row.reading, **changes))


def test_generate_writes_a_report_that_needs_nothing_else(tmp_path):
    assert run("generate", EXAMPLES / "backlog.txt", "-o", tmp_path).exit_code == 0
    page = html.fromstring((tmp_path / "report.html").read_bytes())
    sections = ["review", "overview", "packages", "actors", "matrix", "similarity", "size", "timing", "left-out"]
    assert [id_ for id_ in page.xpath("//section/@id") if id_ in sections] == sections
    assert len(page.xpath("//table[contains(@class, 'requirements')]/tbody/tr")) == 68
    assert not page.xpath("//*[@src]")
    ids = page.xpath("//@id")
    assert len(set(ids)) == len(ids)
    assert set(page.xpath("//@href")) <= {"#top", "data:,", *(f"#{id_}" for id_ in ids)}


def test_a_large_report_folds_away_all_but_its_first_class_diagrams():
    model = large_model(401)
    model.domain.classes.update({f"c{number}": DomainClass(f"c{number}", f"Thing {number}") for number in range(70)})
    [section] = page_of(with_stories(model)).xpath("//section[@id='class-diagrams']")
    assert (len(section.xpath(".//figure")), len(section.xpath(".//noscript//figure"))) == (5, 3)


def test_actor_verb_object_and_timing_are_marked_and_the_text_stays_whole(harbour):
    page = page_of(harbour)
    shown = {line.text_content(): line for line in page.xpath("//*[@id='packages']//td/p")}
    assert set(shown) == {entry.requirement.text for entry in harbour.entries}
    first, _, alert = (
        [(mark.get("class"), mark.text) for mark in shown[e.requirement.text]] for e in harbour.entries[:3]
    )
    assert first == [("actor", "shipping agent"), ("verb", "request"), ("verb", "cancel"), ("object", "berth")]
    assert alert == [("actor", "pilot"), ("verb", "alerted"), ("time", "within")]


def test_tracing_goes_both_ways(harbour):
    page = page_of(harbour)
    for entry in harbour.entries:
        targets = {f"#e{id_}" for id_ in (entry.key, *entry.use_case_ids, *entry.constrained_ids)}
        assert set(page.get_element_by_id(f"e{entry.key}").xpath(".//a/@href")) == targets
    for use_case in harbour.model.use_cases.values():
        back = page.get_element_by_id(f"e{use_case.id}").xpath("td[@class='trace']/a/@href")
        assert sorted(back) == sorted(f"#e{key}" for key in use_case.requirement_keys)
    assert "Approve berth plan includes Check tide table" in texts(page, "//td")


@pytest.mark.parametrize(
    "model", [large_model(500), build({"Crowd": {f"Task {n}": [f"role {n}", f"role {n // 2}x"] for n in range(60)}})]
)
def test_the_matrix_has_a_mark_for_each_association_and_stays_narrow(model):
    marks = []
    for table in page_of(with_stories(model)).find_class("matrix"):
        actors = texts(table, "thead//span")
        assert len(actors) <= 20
        for row in table.xpath("tbody/tr[@data-of]"):
            cells = [cell.text for cell in row[1:] for _ in range(int(cell.get("colspan", 1)))]
            marks += [(actor, row[0].text_content()) for actor, cell in zip(actors, cells, strict=True) if cell]
    wanted = [(model.actors[id_].name, u.name) for u in model.use_cases.values() for id_ in u.actor_ids]
    assert sorted(marks) == sorted(wanted)


@pytest.mark.parametrize("rules", ["nesma-estimated", "nesma-indicative"])
def test_sizes_are_those_of_the_size_command(harbour, rules):
    options = Options(tables={"size": {"rules": rules}})
    size = sizing.size(harbour.model, options)
    rows = page_of(harbour, options).xpath("//table[@class='size']/tbody/tr")
    assert {row[0].text_content(): int(row[6].text_content()) for row in rows} == {
        **{harbour.model.packages[id_].name: total.points for id_, total in size.packages.items()},
        "Total": size.total.points,
    }


def test_timing_requirements_are_listed_with_their_bounds(harbour):
    assert texts(page_of(harbour), "//table[@class='timing']/tbody/tr/td[position() > 2]") == [
        "deadline",
        "two minutes",
    ]


def test_the_offered_lines_settle_each_case_and_change_no_use_case(tmp_path):
    edit = story("clerk", "Edit invoice", id="US-2")
    rows = [
        story("clerk", "Add invoice", id="US-1"),
        unsure(edit, goals=(replace(edit.reading.goals[0], confidence=0.2),)),
        unsure(story("pilot", 'Log "tide"', id="twice"), confidence=0.4),
        unsure(story("pilot", "Board ship", id="twice"), timing=Timing("period", (Span(0, 2),), confidence=0.5)),
        remark("Guests must not moor here.", "functional"),
        unsure(remark("The pages shall be blue."), confidence=0.3),
        unsure(story("tug", "Tow ship"), actors=(Mention("tug", confidence=0.55),)),
    ]
    before = arranged(rows)
    page = page_of(before)
    assert texts(page, "//*[@class='doubts']/span") == [
        "Is “Edit invoice” the use case? 20% sure",
        "Is this only a quality requirement? 30% sure",
        "Is this a function? 40% sure",
        "Is this a timing requirement? 50% sure",
        "Is “tug” an actor? 55% sure",
    ]
    assert texts(page, "//nav//*[@class='alert']") == ["6"]
    listed = page.xpath("//*[@id='review']//li/@data-of")
    assert len(listed) == len(set(listed)) == 6

    file = tmp_path / "req2uml.toml"
    file.write_text("\n".join(dict.fromkeys(page.xpath("//pre/text()"))), encoding="utf-8")
    assert tomllib.loads(file.read_text(encoding="utf-8"))["retype"][0]["timing"] == "period"
    options = load_config(file).options
    after = arranged(rows, *options.corrections, after=before)
    assert not after.notices
    assert after.model.use_cases == before.model.use_cases
    page = page_of(after, options)
    assert not page.find_class("alert") and not page.xpath("//*[@id='review']//li")


def test_to_rename_a_doubtful_use_case_settles_it():
    row = story("clerk", "Edit invoice")
    rows = [unsure(row, goals=(replace(row.reading.goals[0], confidence=0.2),))]
    assert page_of(arranged(rows)).find_class("doubts")
    assert not page_of(arranged(rows, Rename(use_case="Edit invoice", to="Amend invoice"))).find_class("doubts")


def test_shuffled_rows_give_the_same_bytes(harbour, harbour_input):
    intake, readings, vectors = harbour_input
    order = random.Random(1).sample(range(len(readings)), len(readings))
    moved = [
        replace(intake.requirements[old], source=new.source)
        for old, new in zip(order, intake.requirements, strict=True)
    ]
    shuffled = replace(intake, requirements=tuple(moved)), [readings[old] for old in order], vectors[order]
    assert report_of(arrange(*shuffled, Options(name="Harbour"))) == report_of(harbour)


def test_hash_seed_and_threads_change_no_byte():
    code = (
        "import hashlib, sample_models as s, req2uml.diagrams as l;"
        "a = s.with_stories(s.large_model(300));"
        "print(hashlib.sha256(repr(s.views_of(a, l.lay_out(a.model))).encode()).hexdigest())"
    )
    digests = {
        subprocess.check_output(
            [sys.executable, "-c", code],
            cwd=ROOT / "tests",
            env=os.environ | {"PYTHONHASHSEED": number, "OMP_NUM_THREADS": number},
        )
        for number in "12"
    }
    assert len(digests) == 1


@pytest.mark.parametrize(("size", "leaves"), [(60, "requirements"), (400, "packages")])
def test_the_dendrogram_shows_packages_on_large_inputs(size, leaves):
    analysis = with_stories(large_model(size))
    page = page_of(analysis)
    assert f"Dendrogram of {leaves}" in texts(page, "//h3")
    wanted = {entry.key if leaves == "requirements" else entry.package_id for entry in analysis.entries}
    assert set(page.xpath("//*[@id='tree']//@data-id")) == wanted
    assert len(page.xpath("//*[@id='map']/circle")) == size


def test_the_tree_is_scipys():
    hierarchy = pytest.importorskip("scipy.cluster.hierarchy")
    vectors = with_stories(large_model(80)).vectors
    wanted = hierarchy.linkage(vectors, "average", "cosine")[:, 2]
    assert [merge.distance for merge in average_linkage(vectors)] == pytest.approx(wanted, abs=0.002)


@pytest.mark.parametrize("size", [120, 600])
def test_neighbours_on_the_map_share_their_topic(size):
    analysis = with_stories(large_model(size))
    points = flatten(analysis.vectors, [entry.key for entry in analysis.entries])
    topics = np.array([entry.package_id for entry in analysis.entries])
    nearest = np.square(points[:, None] - points).sum(axis=2).argsort(axis=1)[:, 1:4]
    assert (topics[nearest] == topics[:, None]).mean() > 0.95


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("count", [1, 2, 3, 4, 250])
def test_few_or_identical_requirements(count):
    page = page_of(arranged([remark("The pages shall be blue.", id=f"Q{number}") for number in range(count)]))
    places = [int(value) for value in page.xpath("//*[@id='map']/circle/@cx")]
    assert len(places) == (count if count > 2 else 0)
    assert all(0 < x < 960 for x in places)


def test_an_empty_model():
    assert "The model is empty." in texts(page_of(Analysis(Model("none"), (), np.zeros((0, 0), np.float32))), "//p")


def test_what_is_left_out_shows_by_id_or_place_and_never_as_text(harbour):
    source = Source("/home/someone/berths.csv", 7)
    skipped = (Skipped("bug", source, "The gate code is swordfish", "B-9"), Skipped("remark", source, "swordfish"))
    analysis = replace(harbour, skipped=skipped)
    report, listed = report_of(analysis).decode(), json.dumps(findings.as_json(analysis))
    assert "<li>B-9</li>" in report and "<li>berths.csv:7</li>" in report and "someone" not in report
    assert "B-9" in listed and "swordfish" not in report + listed


def test_the_manuals_plantuml_command_draws(tmp_path):
    needs(shutil.which("plantuml") and shutil.which("bash"), "PlantUML and bash")
    [command] = re.findall(r"^\$ (plantuml .*)", (ROOT / "docs" / "report.md").read_text("utf-8"), re.MULTILINE)
    (tmp_path / "shop/plantuml").mkdir(parents=True)
    (tmp_path / "shop/plantuml/berths.puml").write_text("@startuml\nactor pilot\n@enduml\n")
    subprocess.run(["bash", "-c", command], cwd=tmp_path, check=True)
    assert "pilot" in (tmp_path / "pictures/berths.svg").read_text("utf-8")
