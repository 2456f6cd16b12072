"""Corrections, ids and packages hold when requirements are renumbered, or leave and return."""

import re
from dataclasses import replace

import pytest
from arranging import arranged, homes, ids, relations, story, topic

from req2uml.corrections import Ignore, Move, Read, Relate, Rename, Retype, Unrelate

STORIES = [*topic("clerk", "invoice"), *topic("driver", "truck")]


def numbered(rows, first=1):
    return [replace(row, id=f"US-{number}") for number, row in enumerate(rows, first)]


def test_a_correction_follows_its_requirement_through_a_renumbering():
    corrections = Ignore(requirement="US-2"), Read(requirement="US-7", use_cases=("Service truck",))
    last = first = arranged(numbered(STORIES), *corrections)
    for _ in range(2):
        last = arranged(numbered(STORIES, 2), *corrections, after=last)
        assert last.model.use_cases == first.model.use_cases
        assert "[[ignore]] names 'US-2', which is now 'US-3'. It still applies: update it." in last.notices


def test_updating_ids_that_overlap_with_the_old_ones_is_understood():
    first = arranged(numbered(STORIES), *(Ignore(requirement=f"US-{n}") for n in (2, 3, 4)))
    updated = arranged(numbered(STORIES, 2), *(Ignore(requirement=f"US-{n}") for n in (3, 4, 5)), after=first)
    assert updated.model.use_cases == first.model.use_cases and not updated.notices


def test_a_correction_does_not_pass_to_the_heir_of_a_deleted_requirements_id():
    last = arranged(numbered(STORIES), ignore := Ignore(requirement="US-2"))
    for _ in range(2):
        last = arranged(numbered([STORIES[0], *STORIES[2:]]), ignore, after=last)
        assert "Delete invoice" in homes(last) and "is now another requirement" in last.notices[0]


def test_a_use_case_that_a_read_renames_keeps_its_relations():
    row = story("clerk", "Send bill", "Check address", id="US-1", links=[("include", "Send bill", "Check address")])
    analysis = arranged([row], Read(requirement="US-1", use_cases=("Post letter", "Check address")))
    assert relations(analysis) == {("Post letter", "include", "Check address")}


LINK = {"type": "include", "source": "Add truck", "target": "View truck"}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (Rename(use_case="Add truck", to="Buy truck"), Rename(use_case="add truck", to="Rent truck")),
        (Move(requirement="US-1", to="Here"), Move(requirement="US-1", to="There")),
        (Retype(use_case="Add truck", function_type="EO"), Retype(use_case="Add truck", function_type="EQ")),
        (Relate(**LINK), Unrelate(**LINK)),
    ],
)
def test_contradicting_corrections_are_reported(first, second):
    notices = arranged(numbered(STORIES), replace(first, place="f:1"), replace(second, place="f:9")).notices
    assert any(notice.startswith("f:9: ") and "contradicts f:1: " in notice for notice in notices)
    assert not arranged(numbered(STORIES), first, first).notices


@pytest.mark.parametrize("prepare", [numbered, list])
def test_a_requirement_that_returns_gets_its_ids_and_package_back(prepare):
    first = arranged(prepare([*STORIES, story("clerk", "Wash invoice", why="it is a truck")]))
    rows = prepare([*STORIES, story("clerk", "Wash truck", why="it is a truck")])
    reworded = arranged(rows, after=first)
    assert ids(reworded.model.use_cases)["Wash truck"] == ids(first.model.use_cases)["Wash invoice"]
    without = arranged(rows[5:-1], after=arranged(rows[5:-1], after=reworded))
    assert "Wash truck" not in homes(without) and rows[-1].text not in str(without.state)
    back = arranged(rows, after=without)
    assert (back.model, back.state) == (reworded.model, reworded.state)


def test_the_state_has_no_word_of_a_deleted_or_ignored_requirement():
    secrets = [story("spy", "Bug embassy", under=("Covert",)), story("forger", "Fake passport", under=("Covert",))]
    rows, ignore = numbered([*STORIES, *secrets]), Ignore(requirement="US-12")
    first = arranged(rows)
    assert all(word in str(first.state) for word in ("spy", "embassy", "forger", "passport", "Covert"))
    for last in (second := arranged([*rows[:10], rows[11]], ignore, after=first), arranged(rows[:10], after=second)):
        assert not re.search("spy|embassy|forger|passport|covert", str(last.state), re.IGNORECASE)


@pytest.mark.parametrize("prepare", [numbered, list])
def test_an_ignored_requirement_stays_ignored_when_it_is_reworded(prepare):
    rows = prepare([*STORIES, story("forger", "Fake passport", why="borders open")])
    ignore = Ignore(requirement=arranged(rows).entries[-1].id)
    others = [story("baker", "Knead dough")]
    reworded = prepare([*STORIES, story("forger", "Fake passport", why="all borders stay open"), *others])
    last = arranged(reworded, ignore, after=arranged(rows, ignore))
    assert "Fake passport" not in homes(last) and "Knead dough" in homes(last)
