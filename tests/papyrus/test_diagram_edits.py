"""Edits to the diagrams survive regeneration."""

import random

import pytest
from lxml import etree
from papyrus_editor import id_of
from random_work import Work

NEW_STORY = {"S-20": ("Orders", "As a courier, I want to deliver order.")}


def text_of(view):
    return etree.tostring(view, with_tail=False)


def test_new_shapes_move_no_others(project):
    before = project.papyrus().bounds()
    project.regenerate(NEW_STORY)
    files = project.papyrus()
    moved = [id_ for id_, place in before.items() if files.bounds()[id_] != place]
    assert set(moved) <= {id_of(files.views(files.subject("Orders"))[0])}
    assert files.views("Deliver order", "Orders") and files.views("courier", "Orders")


def test_moved_resized_styled_and_bent_views_stay(project):
    with project.papyrus() as files:
        [shape], [actor] = files.views("Cancel order"), files.views("clerk", "Orders")
        [line] = files.views(files.associations("customer", "Place order")[0])
        files.drag(shape, x=13, y=577, width=211, height=71)
        files.drag(actor, x=5, y=0)
        files.colour(shape, 255)
        files.bend(line, 33, 44)
        files.diagram("Orders").set("name", "Ordering")
    files = project.papyrus()
    before = {
        id_of(view): text_of(view) for view in files.notation.iter() if id_of(view) in map(id_of, (shape, actor, line))
    }
    project.regenerate(NEW_STORY | {"S-2": "As a customer, I want to cancel a whole order before it is packed."})
    after = {id_of(view): text_of(view) for view in project.papyrus().diagram("Ordering").iter()}
    assert len(before) == 3 and before.items() <= after.items()


def test_a_new_shape_avoids_the_users_shapes(project):
    project.regenerate(NEW_STORY)
    files = project.papyrus()
    x, y, *_ = files.place(files.views("Deliver order")[0])
    project.regenerate({"S-20": None})
    with project.papyrus() as files:
        files.draw(files.add_use_case("Own idea", "Orders"), files.views(files.subject("Orders"))[0], x, y)
    project.regenerate(NEW_STORY)
    files = project.papyrus()
    new_x, new_y, *_ = files.place(files.views("Deliver order")[0])
    assert abs(new_y - y) >= 50 or abs(new_x - x) >= 140
    assert len(files.views("Own idea")) == 1


def test_a_colour_follows_its_use_case_to_another_diagram(project):
    with project.papyrus() as files:
        files.colour(files.views("Cancel order")[0], 255)
    project.regenerate({"S-2": ("Accounts", project.rows["S-2"][1])})
    [view] = project.papyrus().views("Cancel order", "Accounts")
    assert view.get("lineColor") == "255" and view[0].get("source") == "PapyrusCSSForceValue"


def test_hidden_views_and_deleted_diagrams_stay_away_until_restored(project):
    with project.papyrus() as files:
        files.hide(*files.views("Cancel order"), files.diagram("Stock"), *files.views(files.subject("Accounts")))
    project.regenerate(NEW_STORY | {"S-21": ("Accounts", "As a clerk, I want to merge account.")})
    files = project.papyrus()
    assert not files.views("Cancel order") and files.diagram("Stock") is None and files.views("Merge account")
    project.regenerate(restore_deleted=True)
    files = project.papyrus()
    assert files.views("Cancel order") and files.diagram("Stock") is not None and files.views("Open account")


def test_the_users_diagram_and_notes_are_untouched(project):
    with project.papyrus() as files:
        files.add_diagram("Mine", "clerk", "Cancel order")
        _, note, link = files.note("Ask finance", files.views("Print invoice")[0])
    before = text_of(project.papyrus().diagram("Mine"))
    project.regenerate(NEW_STORY | {"S-3": ("Stock", project.rows["S-3"][1])})
    files = project.papyrus()
    assert text_of(files.diagram("Mine")) == before
    assert {id_of(note), id_of(link)} <= set(map(id_of, files.diagram("Orders")))


def test_a_diagram_goes_with_its_package_unless_the_user_drew_on_it(project):
    with project.papyrus() as files:
        files.note("Ask finance", files.views("clerk", "Accounts")[0])
    project.regenerate({id_: None for id_, (epic, _) in project.rows.items() if epic != "Orders"} | {"S-4": None})
    files = project.papyrus()
    assert files.diagram("Stock") is None and files.views("clerk", "Accounts")


def test_a_use_case_outlasts_the_subject_that_it_was_drawn_in(project):
    with project.papyrus() as files:
        files.move("Cancel order", "Accounts")
    project.regenerate()
    project.regenerate(dict.fromkeys(["S-12", "S-13", "S-14"]))
    files = project.papyrus()
    assert "Accounts" not in files.names("Component") and files.views("Cancel order", "Accounts")


def test_a_moved_actor_stays_when_all_use_cases_are_new(project):
    with project.papyrus() as files:
        files.drag(files.views("clerk", "Accounts")[0], x=901, y=33)
    new = {f"N-{verb}": ("Accounts", f"As a clerk, I want to {verb} badge.") for verb in ("issue", "scan")}
    project.regenerate(dict.fromkeys(["S-12", "S-13", "S-14"]) | new)
    files = project.papyrus()
    assert files.place(files.views("clerk", "Accounts")[0])[:2] == (901, 33)


def test_deleted_diagram_files_are_drawn_again(project):
    before = project.files()
    project.uml.with_suffix(".notation").unlink()
    project.regenerate()
    assert project.files() == before


@pytest.mark.parametrize("seed", range(4))
def test_random_edits_and_changes_lose_nothing(project, seed):
    work, project.summaries = Work(random.Random(seed)), seed % 2 == 1
    for _ in range(4):
        work.edit(project)
        work.change_backlog(project)
        project.regenerate()
        assert work.losses(project) == [], work.log
        work.forget_moves()
