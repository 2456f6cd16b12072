"""Summary use cases: how they are found, corrected and kept."""

import pytest
from arranging import arranged, homes, ids, performers, story, topic
from projects import Project, fixed_readings

import req2uml
from req2uml.corrections import Ignore, Move, Rename, Summary
from req2uml.writers.analysis import as_json

KILNS = [*topic("potter", "kiln", "Add Edit Delete", under="Kilns"), story("owner", "Edit kiln", under="Kilns")]
STUDIO = [*KILNS, *topic("potter", "glaze", "Mix Test", under="Glazes")]


def summarised(rows, *corrections, **options):
    return arranged(rows, *corrections, **{"summaries": None} | options)


def gathered(analysis):
    found = {}
    for use_case in as_json(analysis)["use_cases"]:
        if use_case["part_of"]:
            found.setdefault(use_case["part_of"], set()).add(use_case["name"])
    return found


def test_three_functions_on_one_thing_get_a_summary_and_stay_as_they_were():
    flat, model = arranged(STUDIO), summarised(STUDIO)
    assert gathered(model) == {"Manage kilns": {"Add kiln", "Edit kiln", "Delete kiln"}}
    assert performers(model) == performers(flat) | {"Manage kilns": ["potter"]}
    assert ids(flat.model.use_cases).items() < ids(model.model.use_cases).items()
    assert req2uml.size(model.model) == req2uml.size(flat.model)


def test_aspects_and_qualifiers_make_no_other_thing():
    names = ["Add new kiln", "Edit kiln details", "List retired kilns", "See kilns that leak", "Clean kiln shelf"]
    assert gathered(summarised([story("potter", name) for name in names])) == {"Manage kilns": set(names[:4])}


def test_a_thing_that_nobody_keeps_gets_no_summary():
    assert not gathered(summarised(topic("potter", "kiln", "View Sponsor Clean")))


def test_parts_come_together_unless_the_authors_have_parted_them():
    rows = [*topic("potter", "kiln", "Add Edit", under="Kilns"), *topic("owner", "glaze", "Mix Test", under="Money")]
    analysis = summarised([*rows, story("potter", "Sell kiln", under="Money")])
    assert (homes(analysis)["Manage kilns"], homes(analysis)["Sell kiln"]) == ("Kilns", "Money")
    assert {u.name for u in analysis.model.use_cases.values() if u.inherited_actor_ids} == {"Add kiln", "Edit kiln"}
    loose = summarised([*topic("potter", "kiln"), *topic("owner", "glaze")], packages=4)
    assert len(set(homes(loose).values())) == 4


def test_an_existing_model_gains_summaries_on_request_and_keeps_them():
    old = arranged(STUDIO)
    assert not gathered(summarised(STUDIO, after=old))
    asked = summarised(STUDIO, after=old, summaries=True)
    assert gathered(summarised(STUDIO, after=asked)) == gathered(asked) != {}


def test_a_summary_outlasts_one_function_and_another_word():
    rows = [story("potter", f"{verb} kiln", id=verb, why=f"{verb} works") for verb in ("Add", "Edit", "Delete")]
    first = summarised([*rows, *STUDIO[-2:]])
    id_ = ids(first.model.use_cases)["Manage kilns"]
    assert ids(summarised(rows[:2], after=first).model.use_cases)["Manage kilns"] == id_
    ovens = [story("potter", f"{row.id} oven", id=row.id, why=f"{row.id} works") for row in rows] + STUDIO[-2:]
    assert ids(summarised(ovens, after=first).model.use_cases)["Manage ovens"] == id_
    renamed = summarised(ovens, Rename(use_case="Manage kilns", to="Run workshop"), after=first)
    assert ids(renamed.model.use_cases)["Run workshop"] == id_


def test_the_authors_own_summary_is_used_and_gives_nobody_a_function():
    rows = [*KILNS, story("potter", "Maintain kilns"), story("guest", "View kiln")]
    analysis = summarised(rows)
    assert gathered(analysis) == {"Maintain kilns": {"Add kiln", "Edit kiln", "Delete kiln"}}
    assert performers(analysis) == performers(arranged(rows))
    assert req2uml.size(analysis.model).total == req2uml.size(arranged(rows).model).total


def test_corrections_make_rename_move_and_dissolve_a_summary():
    made = Summary(name="Prepare glazes", use_cases=("Mix glaze", "Test glaze"))
    analysis = summarised(
        STUDIO, made, Rename(use_case="Manage kilns", to="Keep kilns"), Move(use_case="Keep kilns", to="Plant")
    )
    assert set(gathered(analysis)) == {"Prepare glazes", "Keep kilns"}
    assert {homes(analysis)[name] for name in ("Keep kilns", "Add kiln")} == {"Plant"}
    assert not analysis.notices
    for dissolving in (Ignore(use_case="Manage kilns"), Summary(name="Manage kilns", use_cases=())):
        dissolved = summarised(STUDIO, dissolving)
        assert not dissolved.notices
        assert performers(dissolved) == performers(arranged(STUDIO))


@pytest.fixture
def shop(tmp_path):
    with fixed_readings():
        project = Project(tmp_path, summaries=None)
        project.change(
            {"S-3": "As a customer, I want to track order.", "S-15": ("Orders", "As a clerk, I want to cancel order.")}
        )
        project.regenerate()
        yield project


def test_actors_are_joined_to_the_summary_where_they_perform_all_its_parts(shop):
    lines = [line for line in shop.plantuml("orders").splitlines() if " -- " in line]
    assert len(lines) == 2
    assert shop.uml.read_text().count("<generalization") == 4


def test_deleting_a_summary_in_papyrus_gives_its_parts_their_actors_back(shop):
    before = performers(shop.generate().analysis)
    with shop.papyrus() as papyrus:
        papyrus.delete("Manage orders")
    shop.regenerate()
    del before["Manage orders"]
    assert performers(shop.generate().analysis) == before
