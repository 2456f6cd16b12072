"""A use case's flows become an activity with the branches that its text gives, and edits to it last."""

import difflib
import shutil

import pytest
from described import DECLINED, HIRE, Boathouse, alternative
from papyrus_editor import id_of, kind_of
from projects import fixed_readings
from uml_rules import eclipse_faults, faults

import req2uml

PICK, PRICE, CARD, UNLOCK = HIRE


@pytest.fixture
def house(tmp_path):
    with fixed_readings():
        yield Boathouse(tmp_path)


def branches(activity):
    """For each guard but "else": the step before its decision, and what follows until the main flow or an end."""
    names = {node.id: node.name or node.kind for node in activity.nodes}
    before = {flow.target_id: flow.source_id for flow in activity.flows}
    onward = {flow.source_id: flow.target_id for flow in activity.flows if flow.guard in ("", "else")}
    found = {}
    for flow in (flow for flow in activity.flows if flow.guard not in ("", "else")):
        path, id_ = [names[before[flow.source_id]]], flow.target_id
        while id_ and (len(path) == 1 or path[-1] not in HIRE):
            path += [names[id_]] if names[id_] not in ("merge_node", "decision_node") else []
            id_ = onward.get(id_)
        found[flow.guard] = path
    return found


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (DECLINED, [CARD, "The system says so.", CARD]),
        (alternative("2.a.", "No price", "A sign shows."), [PRICE, "A sign shows."]),
        (
            alternative("A1", "At step 2, it rains", "A sign shows and the use case ends."),
            [PRICE, "A sign shows and the use case ends.", "activity_final_node"],
        ),
        (alternative("A1", "Instead of step 3, cash", "Go to step 4."), [PRICE, UNLOCK]),
        (alternative("", "Other way", ("3", "The rower pays cash.")), [PRICE, "The rower pays cash."]),
        (alternative("1a", "It is free: go to step 4."), [PICK, UNLOCK]),
        (alternative("", "2a If it is dark, a lamp goes on."), [PRICE, "a lamp goes on."]),
        (alternative("3a", "Doubt", "If it is stolen, go to step 1."), [CARD, "If it is stolen, go to step 1."]),
        (alternative("3a", "Doubt", "The rower waits.", "Go to step 9."), [CARD, "The rower waits."]),
        (alternative("A1", "The rower is known", "Go to step 4."), None),
        (alternative("3a", "", "Go to step 1."), [PRICE, PICK]),
        (alternative("9a", "No such step", "The rower waits."), None),
        (alternative("3.1", "A section", ("1", "The rower waits.")), None),
        (alternative("*a", "At any time", "The rower leaves."), None),
    ],
)
def test_a_branch_starts_and_ends_only_where_the_text_says(house, given, expected):
    house.alternatives = [given]
    [activity] = house.generate().analysis.model.activities.values()
    assert list(branches(activity).values()) == ([expected] if expected else [])
    assert activity.undrawn == (() if expected else (given.number,))


def test_a_branch_that_only_goes_on_is_named_and_not_drawn(house):
    house.alternatives = [alternative("3a", "A member", "Go to step 4.")]
    house.generate()
    assert "no branch to draw: A member" in house.plantuml("hire-boat.activity")


def test_an_endless_list_is_no_activity(house):
    house.steps = [f"The system checks plank {number}." for number in range(201)]
    assert not house.generate().analysis.model.activities


def test_the_use_case_owns_it_and_each_performer_has_a_partition(house):
    house.regenerate(per_package=True)
    papyrus = house.papyrus()
    [activity] = papyrus.all("Activity")
    assert (kind_of(activity.getparent()), activity.getparent().get("name")) == ("UseCase", "Hire boat")
    rower, system = papyrus.all("ActivityPartition")
    assert rower.get("represents") == id_of(papyrus.find("rower", "Actor"))
    assert papyrus.find(PICK).get("inPartition") == id_of(rower)
    assert papyrus.find(PRICE).get("inPartition") == id_of(system)
    assert not faults(house.folder / "packages" / "boats.uml")
    assert id_of(papyrus.find(PICK)).encode() in house.files()["packages/boats.notation"]
    assert not eclipse_faults(house.folder)


def changed_lines(before, after, file):
    lines = difflib.ndiff(*(files[file].decode().splitlines() for files in (before, after)))
    return [line for line in lines if line.startswith("+ ")]


def test_a_reworded_step_changes_only_its_own_line(house):
    house.generate()
    before, old = house.files(), shutil.copytree(house.folder, house.root / "old")
    house.steps[1] = "The system shows the fee."
    house.regenerate()
    after = house.files()
    # The other is in the comment that traces the requirement.
    assert len([line for line in changed_lines(before, after, "boathouse.uml") if "<details" not in line]) == 2
    assert changed_lines(before, after, "plantuml/hire-boat.activity.puml") == ["+ :The system shows the fee.;"]
    assert after["boathouse.notation"] == before["boathouse.notation"]
    assert f"step '{PRICE}' → step 'The system shows the fee.'" in req2uml.render_diff_text(
        req2uml.diff(old, house.folder)
    )


def test_steps_keep_their_ids_when_others_come_go_or_move(house):
    house.generate()
    before = {text: id_of(house.papyrus().find(text)) for text in HIRE}
    house.steps = ["The rower signs in.", PICK, CARD, PRICE, PICK + " ", UNLOCK, "The rower signs in."]
    house.regenerate()
    assert {text: id_of(house.papyrus().find(text)) for text in HIRE} == before
    house.steps = []
    house.regenerate()
    assert not house.papyrus().all("Activity")
    assert not [name for name in house.files() if "activity" in name]


def test_edits_last_and_show_in_the_views(house):
    house.generate()
    with house.papyrus() as papyrus:
        papyrus.rename(PRICE, "Quote the fee")
        papyrus.rename(papyrus.find("rower", "Actor"), "sculler")
        papyrus.find("The system says so.").set("name", "Apologise")
        papyrus.delete(UNLOCK)
        papyrus.drag(*papyrus.views(CARD), x=9, width=180)
    house.steps.insert(1, "The system checks the tide.")
    house.alternatives = [alternative("4a", "The card is declined.", "The system says so.", "Resume at step 4.")]
    house.regenerate()
    text, papyrus = house.plantuml("hire-boat.activity"), house.papyrus()
    assert all(each in text for each in (":Quote the fee;", ":Apologise;", "|sculler|", "the tide"))
    assert UNLOCK not in text
    assert papyrus.place(*papyrus.views(CARD))[::2] == (9, 180)


@pytest.mark.parametrize("planks", [0, 60])
def test_the_file_keeps_the_names_that_papyrus_has_saved(house, planks):
    house.steps += [f"The system checks plank {number}." for number in range(planks)]
    house.generate()
    assert b"<ownedGroup " in house.files()["boathouse.uml"]
    assert b"<node " not in house.files()["boathouse.uml"]
    old = shutil.copytree(house.folder, house.root / "old")
    house.papyrus().save(".uml")
    assert not house.generate().written
    assert not req2uml.diff(old, house.folder).changes
    house.steps.append("The system locks the dock.")
    assert not house.regenerate()
    assert b"<ownedNode " not in house.files()["boathouse.uml"]
    assert house.papyrus().find("The system locks the dock.") is not None


def test_a_step_moves_to_its_new_performers_lane(house):
    house.generate()
    house.steps[1] = "The rower reads its price."
    house.regenerate()
    papyrus = house.papyrus()
    [view], [beside] = papyrus.views(house.steps[1]), papyrus.views(PICK)
    assert view.getparent() is beside.getparent()


def test_a_step_that_goes_stays_for_the_users_comment(house):
    house.generate()
    with house.papyrus() as papyrus:
        papyrus.comment("Ask the treasurer.", PRICE)
    del house.steps[1]
    assert f"«Obsolete»: step '{PRICE}'" in house.regenerate()


def test_the_report_shows_the_flow_and_what_users_wrote(house):
    house.generate()
    assert b'class="written"' not in house.files()["report.html"]
    with house.papyrus() as papyrus:
        use_case = papyrus.find("Hire boat", "UseCase")
        papyrus.comment("Only <b>members</b> may hire.", use_case)
        papyrus.comment("<p>Owns no boat &amp; no oars.</p>", papyrus.find("rower", "Actor"))
        papyrus.comment("Includes tax.", PRICE)
        use_case.find("ownedComment/body").text += "\n\nAgreed on Monday."
    result = house.generate()
    assert sorted(text for texts in result.analysis.model.notes.values() for text in texts) == [
        "Agreed on Monday.",
        "Only <b>members</b> may hire.",
        "Owns no boat & no oars.",
        f"{PRICE}: Includes tax.",
    ]
    page = house.files()["report.html"].decode()
    assert all(each in page for each in ("Only &lt;b&gt;members", "rower: Owns no boat", "Agreed on", "Includes tax."))
    assert page.index("<dt>Main flow") < page.index('<div class="activity"><svg') < page.index("Report damage</p>")
