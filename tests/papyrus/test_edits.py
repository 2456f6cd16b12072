"""Edits to the `.uml` survive regeneration, and show wherever the model shows."""

import pytest
from papyrus_editor import id_of, kind_of
from support import run_json, shared

import req2uml
from req2uml.papyrus import xmi

NEW_STORY = {"S-20": ("Orders", "As a courier, I want to deliver order.")}


def test_a_save_without_edits_is_no_change(project):
    before = project.uml.read_bytes()
    with project.papyrus() as files:
        files.open(files.diagram("Orders"))
    assert project.uml.read_bytes() == before
    assert not project.generate().changed


@pytest.mark.parametrize(
    ("old", "stem"), [("Cancel order", "orders"), ("keeper", "stock"), ("Accounts", "overview"), ("shop", None)]
)
def test_a_rename_stays_and_shows_in_plantuml(project, old, stem):
    with project.papyrus() as files:
        files.rename(id_ := id_of(files.find(old)), "Renamed")
    assert project.regenerate(NEW_STORY) == ""
    assert project.papyrus().find(id_).get("name") == "Renamed"
    assert not stem or ("Renamed" in project.plantuml(stem) and old not in project.plantuml(stem))


def test_a_rewording_renames_what_the_user_left_alone(project):
    id_ = id_of(project.papyrus().find("Count shelf"))
    project.regenerate({"S-9": "As a keeper, I want to count pallet."})
    assert project.papyrus().find(id_).get("name") == "Count pallet"


def test_in_a_conflict_the_edit_wins_and_is_reported(project):
    with project.papyrus() as files:
        files.rename("Count shelf", "Take inventory")
    notices = project.regenerate({"S-9": "As a keeper, I want to count pallet."})
    assert "kept your edit to the name of use case 'Take inventory'" in notices
    assert "'Count pallet'" in notices
    assert "count pallet" in project.papyrus().find("Take inventory").findtext("ownedComment/body")


def test_a_moved_use_case_stays_and_changes_diagram(project):
    with project.papyrus() as files:
        files.move("Print invoice", files.subject("Accounts"))
    project.regenerate(NEW_STORY)
    files = project.papyrus()
    assert files.package_of("Print invoice").get("name") == "Accounts"
    assert files.views("Print invoice", "Accounts") and not files.views("Print invoice", "Orders")
    assert "Print invoice" in project.plantuml("accounts") and "Print invoice" not in project.plantuml("orders")


def test_a_move_wins_over_a_new_epic_and_is_reported_once(project):
    with project.papyrus() as files:
        files.move("Cancel order", files.subject("Accounts"))
    [notice] = project.regenerate({"S-2": ("Stock", project.rows["S-2"][1])}).splitlines()
    assert (
        notice == "Conflict: kept your edit to the place of use case 'Cancel order'; the requirements now give 'Stock'."
    )
    assert project.papyrus().package_of("Cancel order").get("name") == "Accounts"


def test_a_package_moved_into_another_stays_there(project):
    with project.papyrus() as files:
        files.move("Stock", files.add("Package", "Back office"))
    project.regenerate({"S-20": ("Stock", "As a keeper, I want to label box.")})
    files = project.papyrus()
    assert files.package_of(files.package_of("Label box")).get("name") == "Back office"
    assert "Back office" in project.plantuml("overview")


@pytest.mark.parametrize("name", ["Place order", "clerk", "Accounts", "S-6"])
def test_a_deleted_element_stays_away_until_it_is_restored(project, name):
    before = {id_of(node) for node in project.papyrus().all()}
    with project.papyrus() as files:
        gone = files.delete(name)
    assert f"'{name}'" in project.regenerate(NEW_STORY)
    assert gone.isdisjoint(map(id_of, project.papyrus().all()))
    assert not any(name.encode() in text for path, text in project.files().items() if path.endswith(".puml"))
    assert project.regenerate(restore_deleted=True) == ""
    assert before <= {id_of(node) for node in project.papyrus().all()}
    assert name == "S-6" or project.papyrus().views(name)


def test_a_deleted_relation_stays_away(project):
    with project.papyrus() as files:
        for relation in (*files.associations("customer", "Cancel order"), *files.all("Include", "Generalization")):
            files.delete(relation)
    project.regenerate(NEW_STORY)
    files = project.papyrus()
    assert not files.associations("customer", "Cancel order") and not files.all("Include", "Generalization")
    assert "include" not in project.plantuml("orders")


def test_a_deleted_package_returns_for_a_new_story(project):
    with project.papyrus() as files:
        files.delete("Accounts")
    notices = project.regenerate({"S-20": ("Accounts", "As a clerk, I want to merge account.")})
    files = project.papyrus()
    assert "you deleted package 'Accounts'; it is back" in notices
    assert [node.get("name") for node in files.subject("Accounts")] == ["Merge account"]
    assert files.views("Merge account")


def test_added_elements_of_any_kind_are_untouched(project):
    with project.papyrus() as files:
        order = files.add("Class", "Order", "Orders")
        files.add("Property", "total", order, "ownedAttribute")
        files.add("Activity", "Steps", "Place order", "ownedBehavior")
        files.add("Realization", "realises", "Orders", client=order, supplier="Place order")
        files.comment('Ask <legal> & "finance"\nfirst', "Cancel order")
        files.apply_standard_stereotype("Subsystem", "Component", files.subject("Stock"))
    project.generate()
    before = project.uml.read_text(encoding="utf-8").splitlines()
    project.regenerate(NEW_STORY)
    [changed] = {line for line in before if "<details " not in line} - set(
        project.uml.read_text(encoding="utf-8").splitlines()
    )
    assert 'uml:Component" ' in changed and 'name="Orders"' in changed
    files = project.papyrus()
    assert files.find("Steps") is not None and "Subsystem" in files.stereotypes(files.subject("Stock"))


def test_the_users_actor_use_case_and_association_are_reused(project):
    with project.papyrus() as files:
        own = [files.add("Actor", "Courier"), files.add_use_case("Deliver Order", "Stock")]
        own.append(files.associate(*own))
    project.regenerate(NEW_STORY)
    files = project.papyrus()
    assert "courier" not in files.names("Actor") and "Deliver order" not in files.names("UseCase")
    assert list(map(id_of, files.associations("Courier", "Deliver Order"))) == [id_of(own[2])]
    assert files.stereotypes("Deliver Order")["Function"].findtext("requirements") == "S-20"
    project.regenerate({"S-20": None})
    files = project.papyrus()
    assert all(files.find(id_of(node)) is not None for node in own) and not files.stereotypes("Deliver Order")


def test_the_users_package_takes_a_new_epic_of_its_name(project):
    with project.papyrus() as files:
        own = id_of(files.add("Package", "Returns"))
    project.regenerate({f"R-{verb}": ("Returns", f"As a clerk, I want to {verb} return.") for verb in ("add", "view")})
    files = project.papyrus()
    assert files.names("Package").count("Returns") == 1 and id_of(files.package_of("Add return")) == own


def test_a_new_relation_makes_no_cycle_with_the_users(project):
    with project.papyrus() as files:
        files.add("Generalization", None, "clerk", "generalization", general="keeper")
    notices = project.regenerate({"S-20": ("Stock", "A keeper is a manager.")})
    assert "left out the generalization from 'keeper' to 'manager'" in notices


def test_a_new_first_actor_stands_with_the_others(project):
    project.regenerate({"S-20": ("Stock", "As an auditor, I want to view ledger.")})
    assert project.papyrus().model.find("packagedElement").get("name") == "auditor"


def test_an_element_goes_with_its_requirement(project):
    with project.papyrus() as files:
        files.drag(files.views("Open account")[0], x=77)
        files.open(files.diagram("Accounts"))
    assert project.regenerate({"S-12": None}) == ""
    assert project.papyrus().find("Open account") is None and project.papyrus().find("visitor") is None


@pytest.mark.parametrize(
    "work",
    [
        lambda files: files.comment("Needs a review", "Open account"),
        lambda files: files.add("Activity", "Steps", "Open account", "ownedBehavior"),
        lambda files: files.add("Include", None, "Place order", "include", addition="Open account"),
        lambda files: files.add_diagram("Mine", "Open account"),
        lambda files: files.stereotypes("Open account")["Function"].set("functionType", "EO"),
    ],
)
def test_an_element_that_the_users_work_needs_is_kept_and_flagged(project, work):
    story = project.rows["S-12"]
    with project.papyrus() as files:
        work(files)
    assert "«Obsolete»: use case 'Open account'" in project.regenerate({"S-12": None})
    assert "Obsolete" in project.papyrus().stereotypes("Open account")
    assert [u.name for u in project.generate().analysis.model.use_cases.values() if u.is_obsolete] == ["Open account"]
    assert project.regenerate({"S-12": story}) == ""
    assert list(project.papyrus().stereotypes("Open account")) == ["Function"]


def test_a_flagged_element_goes_with_the_work_that_needed_it(project):
    with project.papyrus() as files:
        comment = id_of(files.comment("Needs a review", "Open account"))
    project.regenerate({"S-12": None})
    with project.papyrus() as files:
        files.delete(comment)
    project.regenerate()
    assert project.papyrus().find("Open account") is None and not project.papyrus().all("Obsolete")


def test_without_its_flag_an_obsolete_element_stays_for_good(project):
    with project.papyrus() as files:
        comment = id_of(files.comment("Needs a review", "Open account"))
    project.regenerate({"S-12": None})
    with project.papyrus() as files:
        files.delete(comment)
        files.delete(files.stereotypes("Open account")["Obsolete"])
    assert "'Open account'" not in project.regenerate()
    [use_case] = (each for each in project.generate().analysis.model.use_cases.values() if each.name == "Open account")
    assert not use_case.is_obsolete


def test_an_element_that_another_model_links_to_is_kept(project):
    link = f'<supplier href="shop.uml#{id_of(project.papyrus().find("Open account"))}"/>'
    (project.folder / "design.uml").write_text(link)
    assert "«Obsolete»" in project.regenerate({"S-12": None})


def test_the_model_works_on_without_the_profile(project):
    with project.papyrus() as files:
        for node in files.all("ProfileApplication", "Function", "Quality"):
            files.delete(node)
    project.regenerate(NEW_STORY)
    files = project.papyrus()
    assert not files.all("ProfileApplication", "Function") and kind_of(files.find("Deliver order")) == "UseCase"


def test_edits_show_in_analyze_size_and_the_report(project):
    before = run_json("size", "backlog.csv")
    with project.papyrus() as files:
        files.rename("Cancel order", "Withdraw order")
        files.rename("keeper", "storeman")
        files.move("Block account", files.subject("Stock"))
        files.delete("Open account")
        files.stereotypes("Add product")["Function"].set("functionType", "EO")
        files.stereotypes("Count shelf")["Function"].set("weight", "6")
    found = {row["id"]: row for row in run_json("analyze", "backlog.csv")["requirements"]}
    assert found["S-2"]["use_cases"][0]["name"] == "Withdraw order"
    assert found["S-7"]["actors"] == ["storeman"] and found["S-7"]["function_points"][0]["type"] == "EO"
    assert found["S-14"]["package"] == "Stock" and "S-12" not in found
    assert run_json("size", "backlog.csv") != before

    analysis = req2uml.analyze(project.backlog, req2uml.Options(output=project.folder))
    weights = {function.name: function.weight for function in req2uml.size(analysis.model).functions}
    assert (weights["Add product"], weights["Count shelf"], weights["Withdraw order"]) == (5, 6, 4)
    assert project.generate().analysis.model == analysis.model
    assert project.papyrus().stereotypes("Add product")["Function"].get("weight") == "5"
    assert b"Withdraw order" in project.files()["report.html"]


def test_edits_reach_neither_what_was_read_nor_the_next_arrangement(project):
    before = project.generate().analysis
    with project.papyrus() as files:
        files.rename("Cancel order", "Withdraw order")
        files.rename("keeper", "storeman")
        files.move("Block account", files.subject("Stock"))
    project.generate()
    after = project.generate().analysis
    assert after.entries != before.entries
    assert [entry.as_read for entry in after.entries] == [entry.as_read for entry in before.entries]
    assert after.state == before.state


def test_other_requirements_are_analysed_without_these_edits(project):
    with project.papyrus() as files:
        files.add_use_case("Own idea", "Stock")
    project.write({"L-1": ("Loans", "As a reader, I want to borrow book.")})
    model = req2uml.analyze(project.backlog, req2uml.Options(output=project.folder)).model
    assert [use_case.name for use_case in model.use_cases.values()] == ["Borrow book"]


def test_a_new_name_takes_the_edits_along(project):
    with project.papyrus() as files:
        files.add_diagram("Mine", "Open account")
    project.name = "web shop"
    project.regenerate()
    assert not [path for path in project.files() if path.startswith("shop.")]
    assert project.papyrus().views("Open account", "Mine")


def test_files_that_were_renamed_in_papyrus_are_followed(project):
    with project.papyrus() as files:
        files.rename("Cancel order", "Withdraw order")
    for suffix in (".uml", ".notation", ".di"):
        old = project.uml.with_suffix(suffix)
        old.with_stem("store").write_bytes(old.read_bytes().replace(b"shop.uml#", b"store.uml#"))
        old.unlink()
    project.name = "store"
    project.regenerate(NEW_STORY)
    assert {"Withdraw order", "Deliver order"} <= set(project.papyrus().names("UseCase"))


@pytest.mark.parametrize(
    "sample",
    ["airport", "association-ends", "class-factory", "cooperate", "cooperate-notes", "drafter", "subject-drop"],
)
def test_models_that_papyrus_saved_stay_whole_inside_ours(project, sample):
    [source] = shared(f"eclipse/samples/{sample}").glob("*.uml")
    own = xmi.parse(source.read_bytes(), sample).children[0]
    own.tag, own.attributes = "packagedElement", {"xmi:type": "uml:Model"} | own.attributes
    views = source.with_suffix(".notation").read_bytes().replace(f"{source.name}#".encode(), b"shop.uml#")
    diagrams = xmi.parse(views, sample)
    uml, notation = (xmi.parse(project.files()[f"shop.{suffix}"], sample) for suffix in ("uml", "notation"))
    uml.children[0].children.insert(-1, own)
    notation.children += diagrams.children
    notation.attributes |= diagrams.attributes
    project.uml.write_bytes(b"".join(xmi.serialize(uml)))
    project.uml.with_suffix(".notation").write_bytes(b"".join(xmi.serialize(notation)))

    project.change(NEW_STORY)
    model = project.generate(per_package=True).analysis.model
    assert not project.generate(per_package=True).changed
    assert {node.id for node, _ in own.walk() if node.type == "uml:UseCase"} <= model.use_cases.keys()
    lines = iter(project.uml.read_bytes().splitlines())
    assert all(line in lines for line in xmi.serialize_node(own, "    ").splitlines())
    assert all(xmi.serialize_node(diagram) in project.files()["shop.notation"] for diagram in diagrams.children)
