"""The user's work outlasts a requirement's absence, and the corrections that the report suggests."""

import random

import pytest
from lxml import etree
from papyrus_editor import id_of, kind_of
from projects import SHOP
from random_work import Work
from support import run

from req2uml.corrections import Ignore, Merge, Rename
from req2uml.project.config import load_config
from req2uml.writers.report.review import correction_for


def arrange_orders(project):
    with project.papyrus() as files:
        [shape], [line] = files.views("Cancel order"), files.views(files.associations("customer", "Cancel order")[0])
        files.drag(files.views(files.subject("Orders"))[0], height=600)
        files.drag(shape, y=480)
        files.drag(files.views("clerk", "Orders")[0], x=5, y=900)
        files.colour(shape, 255)
        files.bend(line, 33, 44)
        files.diagram("Orders").set("name", "Ordering")
    project.regenerate()


def work(project):
    files = project.papyrus()
    views = *files.views("Cancel order"), *files.views(files.associations("customer", "Cancel order")[0])
    places = {
        id_: place for id_, place in files.bounds().items() if files.diagram("Ordering").xpath(f"*//@*[.='{id_}']")
    }
    return [etree.tostring(view, with_tail=False, method="c14n") for view in views], places


@pytest.mark.parametrize(
    "meanwhile",
    [
        {id_: row for id_, row in SHOP.items() if id_ != "S-2"},
        {id_: row for id_, row in SHOP.items() if row[0] != "Orders"},
        {"X-1": ("Farm", "As a farmer, I want to feed cow.")},
    ],
    ids=["story", "package", "wrong input"],
)
def test_an_arrangement_comes_back_with_its_requirements(project, meanwhile):
    arrange_orders(project)
    before = work(project)
    project.write(meanwhile)
    project.regenerate()
    assert project.papyrus().find("Cancel order") is None
    project.write(SHOP)
    project.regenerate()
    assert work(project) == before
    assert b"\nshelved\t" not in project.files()["req2uml.state"] or "X-1" in meanwhile


@pytest.mark.parametrize("nudge", [0, 3])
@pytest.mark.parametrize("kept", [["X-1"], ["S-1", "S-2", "S-3"], ["S-3", "S-8", "S-13", "X-1"]], ids=" ".join)
def test_the_whole_layout_comes_back(project, kept, nudge):
    def layout():
        files = project.papyrus()
        return files.bounds(), {
            id_of(node): dict(node.attrib) for edge in files.notation.iter("edges") for node in edge
        }

    project.regenerate({"S-20": ("Orders", "As a courier, I want to deliver order.")})
    with project.papyrus() as files:
        for view in files.notation.iter("children"):
            if kind_of(view) == "Shape" and files.place(view)[2]:
                files.drag(view, y=files.place(view)[1] + nudge)
    project.regenerate()
    before, rows = layout(), project.rows
    project.write({id_: rows.get(id_, ("Farm", "As a farmer, I want to feed cow.")) for id_ in kept})
    project.regenerate()
    project.write(rows)
    project.regenerate()
    after = layout()
    assert after[0] == before[0]
    # Papyrus redraws the lines of a dragged shape itself.
    assert nudge or after[1] == before[1]


def test_shapes_that_the_user_let_overlap_come_back_so(project):
    with project.papyrus() as files:
        files.drag(files.views("Cancel order")[0], x=150, y=files.place(files.views("Place order")[0])[1] + 9)
    project.regenerate()
    before = project.papyrus().bounds()
    project.regenerate({"S-2": None})
    project.regenerate(SHOP)
    assert project.papyrus().bounds() == before


def test_a_returning_shape_does_not_cover_one_that_took_its_place(project):
    arrange_orders(project)
    files = project.papyrus()
    x, y, *_ = files.place(files.views("Cancel order")[0])
    project.regenerate({"S-2": None})
    with project.papyrus() as files:
        files.drag(files.views("Print invoice")[0], x=x, y=y)
    project.regenerate({"S-2": SHOP["S-2"]})
    files = project.papyrus()
    [view] = files.views("Cancel order")
    assert files.place(view)[:2] != (x, y) and view.get("lineColor") == "255"


def test_suggested_lines_change_nothing_after_corrections_and_edits(project):
    corrections = (
        Rename(use_case="View turnover", to="Follow sales"),
        Merge(use_cases=("Add product", "Count shelf")),
        Ignore(use_case="Print invoice"),
    )
    with project.papyrus() as files:
        files.rename("Place order", "Check out")
        files.rename("customer", "shopper")
    analysis = project.generate(corrections=corrections).analysis
    before = project.uml.read_bytes()
    (project.root / "req2uml.toml").write_text("".join(map(correction_for, analysis.entries)), encoding="utf-8")
    assert not project.regenerate(corrections=(*corrections, *load_config().options.corrections))
    assert project.uml.read_bytes() == before


def test_a_run_into_another_folder_says_that_the_model_is_new(project):
    assert "This is a new model" in run("generate", project.backlog, "-o", "elsewhere").stderr
    project.change({"S-2": None})
    assert "This is a new model" not in run("generate", project.backlog, "-o", "elsewhere").stderr


def test_a_deletion_outlasts_the_absence_of_its_requirement(project):
    with project.papyrus() as files:
        files.delete("Cancel order")
        files.delete(files.associations("keeper", "Count shelf")[0])
        files.rename("Block account", "Freeze account")
    project.regenerate({"S-2": None, "S-9": None, "S-14": None})
    with project.papyrus() as files:
        files.delete("Freeze account")
    project.regenerate()
    assert "Cancel order" in project.regenerate(SHOP)
    files = project.papyrus()
    assert files.find("Cancel order") is None and not files.associations("keeper", "Count shelf")
    assert files.associations("clerk", "Block account")


@pytest.mark.parametrize("seed", [0, 1, 16])
def test_random_edits_survive_requirements_that_leave_and_return(project, seed):
    work = Work(rng := random.Random(seed))
    for _ in range(3):
        work.edit(project)
        for rows in (dict(rng.sample(sorted(SHOP.items()), rng.randint(1, 12))), SHOP):
            project.write(rows)
            project.regenerate()
            assert work.losses(project) == [], work.log
            work.forget_moves()
