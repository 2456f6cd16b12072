import json
import random
import shutil
from pathlib import Path

import pytest
from papyrus_editor import Papyrus
from projects import SHOP, Project
from support import run, run_json, shared

import req2uml


@pytest.fixture
def before(project):
    return Path(shutil.copytree(project.folder, project.root / "before"))


def changes(old, new):
    return {(c.action, c.kind, c.name, c.old, c.new) for c in req2uml.diff(old, new).changes}


def brief(old, new):
    return {change[:3] for change in changes(old, new)}


def test_a_model_equals_itself(project, before):
    result = run("diff", before, project.uml, "--check")
    assert (result.exit_code, result.stdout) == (0, "No changes in the model.\n")


def test_a_week_of_changes_and_nothing_else(project, before):
    project.change(
        {
            "S-15": ("Orders", "As a customer, I want to view order."),
            "S-9": None,
            "S-2": "As a customer, I want to cancel open order.",
            "S-14": "As a manager, I want to block account.",
            "S-10": ("Accounts", SHOP["S-10"][1]),
        }
    )
    project.write(dict(reversed(project.rows.items())))
    project.generate()
    result = run("diff", before, project.folder, "--check")
    assert result.exit_code == 1
    assert result.stdout.splitlines() == [
        "added     use case 'View order' in Orders: customer; EQ; S-15",
        "removed   use case 'Count shelf' in Stock: keeper; EI; S-9",
        "renamed   use case 'Cancel open order' in Orders: was 'Cancel order'",
        "moved     use case 'View turnover': Stock → Accounts",
        "relinked  use case 'Block account' in Accounts: clerk → manager",
        "added     requirement 'S-15' in Orders: As a customer, I want to view order.",
        "removed   requirement 'S-9' in Stock: As a keeper, I want to count shelf.",
        f"reworded  requirement 'S-2' in Orders: {SHOP['S-2'][1]} → As a customer, I want to cancel open order.",
        f"reworded  requirement 'S-14' in Accounts: {SHOP['S-14'][1]} → As a manager, I want to block account.",
        "",
        "9 changes: 2 added, 1 moved, 1 relinked, 2 removed, 1 renamed, 2 reworded.",
        "Function points (an estimate, nesma-estimated): 69 → 69 (+0 points, -1 EI, +1 EQ).",
    ]


def test_the_points_are_those_of_size(project, before):
    project.regenerate({"S-15": ("Stock", "As a keeper, I want to add supplier.")})
    points = run_json("diff", before, project.folder)["function_points"]
    assert points["change"] == 4 + 7
    assert points["new"] == run_json("size", project.backlog)["total"]
    (project.root / "req2uml.toml").write_text('[size]\nrules = "nesma-indicative"\n')
    assert run_json("diff", before, project.folder)["function_points"]["change"] == 35


def test_renumbering_is_no_rewording(project, before):
    project.write({f"S-{number}": row for number, row in enumerate(SHOP.values(), start=2)})
    project.generate()
    found = changes(before, project.folder)
    assert {change[0] for change in found} == {"renumbered"}
    assert ("renumbered", "requirement", "S-2", "S-1", "S-2") in found


def test_two_requirements_with_one_id(project):
    texts = ["As a clerk, I want to add bin.", "As a clerk, I want to weigh parcel.", "Pages load.", "Data is safe."]
    for reworded in range(len(texts)):
        for folder, changed in ((f"old{reworded}", None), (f"new{reworded}", reworded)):
            rows = [f'1,"{text.replace(".", " today.") if at == changed else text}"' for at, text in enumerate(texts)]
            project.backlog.write_text("\n".join(["id,text", *rows]))
            req2uml.generate(project.backlog, req2uml.Options(output=project.root / folder))
        found = req2uml.diff(f"old{reworded}", f"new{reworded}").changes
        assert [change.old for change in found if change.action == "reworded"] == [texts[reworded]]


def test_relations(project, before):
    project.regenerate(
        {
            "S-4": "Cancel order includes check stock.",
            "S-5": "Wrap gift extends place order if it is a birthday.",
        }
    )
    assert {change for change in changes(before, project.folder) if change[1] == "relation"} == {
        ("added", "relation", "Cancel order includes Check stock", None, None),
        ("removed", "relation", "Place order includes Check stock", None, None),
        ("changed", "relation", "Wrap gift extends Place order", "it is a present", "it is a birthday"),
    }


def test_a_renaming_in_papyrus_is_one_change(project, before):
    with project.papyrus() as papyrus:
        papyrus.rename(papyrus.find("Orders", "Package"), "Sales")
        papyrus.rename(papyrus.find("clerk", "Actor"), "officer")
        papyrus.rename(papyrus.find("Wrap gift", "UseCase"), "Wrap present")
    assert changes(before, project.folder) == {
        ("renamed", "package", "Sales", "Orders", "Sales"),
        ("renamed", "actor", "officer", "clerk", "officer"),
        ("renamed", "use case", "Wrap present", "Wrap gift", "Wrap present"),
    }


def test_other_elements_are_not_hidden(project, before):
    with project.papyrus() as papyrus:
        ledger = papyrus.add("Class", "Ledger")
        papyrus.comment("Ask the auditor", papyrus.find("Place order", "UseCase"))
    assert {(action, kind) for action, kind, _ in brief(before, project.folder)} == {
        ("added", "class"),
        ("added", "comment"),
    }
    shutil.copy(project.uml, before)
    with project.papyrus("second") as papyrus:
        papyrus.add("Property", "total", papyrus.find(ledger.get("name"), "Class"), "ownedAttribute")
    assert brief(before, project.folder) == {("changed", "class", "Ledger")}


def test_types_and_weights(project, before):
    project.uml.write_text(project.uml.read_text().replace('"EQ" weight="4"', '"EO" weight="7"'))
    [change] = req2uml.diff(before, project.folder).changes
    assert (change.action, change.old, change.new) == ("retyped", "EQ, 4 points, input", "EO, 7 points, input")


def test_an_obsolete_use_case_loses_its_points(project, before):
    with project.papyrus() as papyrus:
        papyrus.comment("Keep this", papyrus.find("Count shelf", "UseCase"))
    project.regenerate({"S-9": None})
    assert ("changed", "use case", "Count shelf", "current", "obsolete") in changes(before, project.folder)
    assert run_json("diff", before, project.folder)["function_points"]["change"] == -4


def test_acceptance_criteria(project, before):
    story = SHOP["S-1"][1]
    project.uml.write_text(project.uml.read_text().replace(story, f"{story}\n\nAcceptance criteria:\n- a\n- b"))
    assert changes(before, project.folder) == {("changed", "requirement", "S-1", None, "criteria: a; b")}


def test_models_that_were_generated_apart(project):
    rows = {id_: (epic.replace("Stock", "Warehouse"), text) for id_, (epic, text) in SHOP.items()}
    other = Project(project.root / "other", rows | {"S-2": ("Orders", "As a customer, I want to cancel open order.")})
    other.generate()
    assert brief(project.folder, other.folder) == {
        ("renamed", "package", "Warehouse"),
        ("renamed", "use case", "Cancel open order"),
        ("reworded", "requirement", "S-2"),
    }


@pytest.mark.parametrize("seed", range(4))
def test_the_way_back_mirrors_the_way_there(project, before, seed):
    rng = random.Random(seed)
    stories = [f"As a {who}, I want to {what}." for who in ("clerk", "buyer") for what in ("add bin", "view bin")]
    rows = {id_: rng.choice([None, (rng.choice(["Stock", "Bins"]), rng.choice(stories))]) for id_ in SHOP}
    project.regenerate({id_: rows[id_] for id_ in rng.sample(sorted(SHOP), 6)})
    mirrored = {"added": "removed", "removed": "added"}
    there, back = req2uml.diff(before, project.folder), req2uml.diff(project.folder, before)
    assert there.changes
    assert {(mirrored.get(c.action, c.action), c.id, c.new, c.old) for c in there.changes} == {
        (c.action, c.id, c.old, c.new) for c in back.changes
    }
    assert "<ellipse" in req2uml.render_diff_svg(there)


def test_every_model_that_papyrus_saved(tmp_path):
    samples = sorted(shared("eclipse/samples").glob("*/*.uml"))
    for sample, following in zip(samples, samples[1:] + samples[:1], strict=True):
        assert not req2uml.diff(sample, sample).changes
        difference = req2uml.diff(sample, following)
        assert difference.changes
        assert req2uml.render_diff_svg(difference).startswith("<svg")
        assert req2uml.render_diff_plantuml(difference).startswith("@startuml")


@pytest.mark.parametrize("sample", ["airport", "cooperate", "drafter"])
def test_a_model_drawn_again_has_other_ids_and_no_changes(tmp_path, sample):
    [original] = shared(f"eclipse/samples/{sample}").glob("*.uml")
    text = original.read_text(encoding="utf-8")
    for number, piece in enumerate(text.split('xmi:id="')[1:]):
        text = text.replace(piece.partition('"')[0], f"_again{number}_")
    (tmp_path / "again.uml").write_text(text, encoding="utf-8")
    assert not changes(original, tmp_path)


def test_edits_to_a_model_that_papyrus_saved(tmp_path):
    original = shared("eclipse/samples/airport")
    [copy] = shutil.copytree(original, tmp_path / "copy", copy_function=shutil.copyfile).glob("*.uml")
    with Papyrus(copy) as papyrus:
        papyrus.rename(papyrus.find("Kiosk Check-In", "UseCase"), "Self check-in")
        papyrus.associate(papyrus.find("Tour Guide", "Actor"), papyrus.find("Security Screening", "UseCase"))
    found = json.loads(run("diff", original, copy, "--format", "json").stdout)["changes"]
    assert [(change["action"], change["old"], change["new"]) for change in found] == [
        ("renamed", "Kiosk Check-In", "Self check-in"),
        ("relinked", "Passenger", "Passenger, Tour Guide"),
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere", "model"], "nowhere: no such file, folder or git revision"),
        (["backlog.csv", "model"], "backlog.csv: is no .uml file"),
        (["model/plantuml", "model"], "holds no .uml file"),
        (["model/shop.notation", "model"], "is no .uml file"),
        (["cut.uml", "model"], "cut.uml: is not a file that Papyrus can open"),
        (["model", "model", "model"], "at most two"),
        (["model", "model", "-o", "model/shop.uml", "--format", "text"], "would be overwritten"),
        (["model", "--folder", "gone"], "gone: no such file or folder"),
        (["x" * 5000, "model"], "no such file, folder or git revision"),
    ],
)
def test_bad_input(project, arguments, message):
    content = project.uml.read_bytes()
    Path("cut.uml").write_bytes(content[:900])
    result = run("diff", *arguments)
    assert result.exit_code == 2
    assert message in result.stderr
    assert project.uml.read_bytes() == content


def test_of_several_models_in_a_folder_the_generated_one_is_meant(project, before):
    shutil.copy(shared("eclipse/samples/airport/UseCase_AirportCheckIn.uml"), project.folder / "a.uml")
    assert not changes(before, project.folder)
    (project.folder / "req2uml.state").unlink()
    assert "holds several models: a.uml, shop.uml" in run("diff", before, project.folder).stderr
