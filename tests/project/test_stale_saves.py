"""Papyrus saves a copy that it opened before the last run."""

import pytest
from projects import SHOP
from uml_rules import faults

from req2uml import Req2UmlError
from req2uml.project import lineage
from req2uml.reconcile import expiry

CHANGES = {
    "S-20": ("Orders", "As a courier, I want to deliver order."),
    "S-21": ("Returns", "As a clerk, I want to add return."),
    "S-22": ("Returns", "As a clerk, I want to view return."),
    "S-9": "As a keeper, I want to count shelf, so that nothing is missing.",
    **dict.fromkeys(["S-12", "S-13", "S-14"]),
}


def shown(project):
    files = project.papyrus()
    views = {(diagram.get("name"), name) for diagram in files.diagrams() for name in files.names("UseCase")}
    texts = sorted(body.text for body in files.uml.iter("body"))
    return texts, files.names("Package"), {view for view in views if files.views(view[1], view[0])}


@pytest.mark.parametrize("saved", [[".uml"], [".notation"], [".uml", ".notation"]], ids=" ".join)
def test_the_edits_arrive_and_the_old_contents_do_not(project, saved):
    files = project.papyrus()
    project.regenerate(CHANGES)
    project.regenerate({"S-1": "As a customer, I want to place order, so that it ships."})
    expected = shown(project)
    files.rename("keeper", "storeman")
    files.drag(files.views("Cancel order")[0], x=11)
    files.save(*saved)
    assert project.generate(check=True).changed
    assert project.regenerate() == "" and shown(project) == expected
    files = project.papyrus()
    assert ("storeman" in files.names("Actor")) == (".uml" in saved)
    assert (files.place(files.views("Cancel order")[0])[0] == 11) == (".notation" in saved)


def test_deleting_all_that_is_new_or_typing_an_old_name_is_no_stale_save(project):
    project.regenerate({"S-20": CHANGES["S-20"], "S-9": "As a keeper, I want to count pallet."})
    with project.papyrus() as files:
        files.delete("Deliver order")
        files.rename("Count pallet", "Count shelf")
    project.regenerate()
    assert {"Count shelf", "Deliver order"} & set(project.papyrus().names("UseCase")) == {"Count shelf"}


def test_a_stale_diagram_of_a_removed_element_leaves_no_broken_link(project):
    files = project.papyrus()
    project.regenerate(CHANGES)
    files.add_diagram("Mine", "Open account", "Place order")
    files.save(".notation")
    project.regenerate()
    assert len(project.papyrus().diagram("Mine").findall("children")) == 1


def test_a_copy_from_another_branch_is_refused(project):
    project.commit()
    project.regenerate(CHANGES)
    with project.papyrus():
        project.git("stash", "--include-untracked")
    before = project.files()
    with pytest.raises(Req2UmlError, match=r"shop\.uml: stems from a run that req2uml\.state does not know"):
        project.generate()
    assert project.files() == before


def test_branches_that_change_other_packages_merge_without_a_conflict(project):
    project.commit()
    stories = {"S-2": "As a customer, I want to cancel order, so that I pay nothing.", "S-9": CHANGES["S-9"]}
    for command, id_ in ((["-c", "other"], "S-2"), (["main"], "S-9")):
        project.git("switch", *command)
        project.regenerate({id_: stories[id_]})
        project.commit()
    project.git("merge", "other")
    assert project.regenerate() == "" and faults(project.uml) == []
    assert b"pay nothing" in project.uml.read_bytes() and b"nothing is missing" in project.uml.read_bytes()


def test_the_state_names_no_removed_package(project):
    project.regenerate(CHANGES)
    assert b"account" not in project.files()["req2uml.state"].lower()


def test_the_state_stops_growing(project, monkeypatch):
    monkeypatch.setattr(expiry, "_DORMANT_LINES", 10)
    monkeypatch.setattr(lineage, "_FEWEST_LINES", 10)
    monkeypatch.setattr(lineage, "_MOST_RUNS", 4)
    sizes = []
    for week in range(10, 24):
        stories = {f"W-{week}{n}": ("Orders", f"As a clerk, I want to {n} form{week}.") for n in ("sign", "copy")}
        project.write({id_: SHOP[id_] for id_ in ("S-1", "S-2")} | stories)
        project.generate()
        with project.papyrus() as files:
            files.delete(f"Sign form{week}")
            files.colour(files.views(f"Copy form{week}")[0], 255)
        sizes.append(project.files()["req2uml.state"].count(b"\n"))
    assert sizes[-1] == sizes[-4]
