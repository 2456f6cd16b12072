"""A change of the backlog shows in git as that change and nothing else."""

import json
import random

from projects import Project
from support import shared

import req2uml


def changed_lines(project):
    project.git("add", "-A")
    rows = (line.split("\t") for line in project.git("diff", "--cached", "--numstat", "model").splitlines())
    return {path.removeprefix("model/"): (int(added), int(removed)) for added, removed, path in rows}


def test_one_story_added_to_a_hundred_is_a_small_diff(tmp_path):
    rows = map(json.loads, shared("data/stories.jsonl").read_text(encoding="utf-8").splitlines())
    stories = [row["text"] for row in rows if row["doc"] == "g25-duraspace"]
    project, backlog = Project(tmp_path, {}), tmp_path / "backlog.txt"

    def generate():
        backlog.write_text("\n".join(stories), encoding="utf-8")
        return req2uml.generate(backlog, req2uml.Options(output=project.folder)).analysis.model

    old = generate()
    project.commit()
    stories.append("As an administrator, I want to rename a bookshelf.")
    random.Random(0).shuffle(stories)
    new, lines = generate(), changed_lines(project)
    assert len(old.entries) == 100 and len(new.use_cases) == len(old.use_cases) + 1
    assert all(new.use_cases[id_] == use_case for id_, use_case in old.use_cases.items())
    assert new.packages == old.packages
    [added] = (use_case for id_, use_case in new.use_cases.items() if id_ not in old.use_cases)
    changed = [path for path in lines if path.endswith(".puml") and path != "plantuml/overview.puml"]
    assert 1 <= len(changed) <= len(new.package_path(added.package_id))
    assert sum(added.name in (project.folder / path).read_text(encoding="utf-8") for path in changed) == 1
    assert sum(lines["model.uml"]) < 40


def test_renumbering_changes_only_the_ids_that_are_shown(project):
    project.commit()
    rows = list(project.rows.values())
    project.write({f"S-{number}": row for number, row in enumerate(reversed(rows), 1)})
    project.regenerate()
    assert changed_lines(project).keys() == {"shop.uml", "req2uml.state"}
    diff = project.git("diff", "--cached", "--unified=0", "model/shop.uml").splitlines()[4:]
    assert all("S-" in line for line in diff if not line.startswith("@@") and "<details " not in line)


def test_a_story_that_is_added_and_deleted_again_leaves_no_trace_in_the_model(project):
    before = project.files()
    project.regenerate({"S-20": ("Orders", "As a courier, I want to deliver order.")})
    project.regenerate({"S-20": None})
    assert [project.files()[path] == before[path] for path in ("shop.uml", "plantuml/orders.puml")] == [True, True]


def test_regrouping_keeps_the_edits(project):
    with project.papyrus() as files:
        files.rename("Cancel order", "Withdraw order")
        files.add("Class", "Order", "Orders")
        files.add_diagram("Mine", "Open account")
    project.regenerate(packages=2, by_meaning=True, recluster=True)
    files = project.papyrus()
    assert files.find("Order", "Class") is not None and files.views("Open account", "Mine")
    assert len(files.all("UseCase")) == 12 and files.views("Withdraw order")


def test_a_save_on_windows_is_no_diff(project):
    project.commit()
    for file in (project.uml, project.uml.with_suffix(".notation")):
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    assert changed_lines(project) == {}


def test_a_fresh_clone_with_windows_line_ends_is_up_to_date(project):
    project.commit()
    project.git("clone", "--config", "core.autocrlf=true", ".", "clone")
    clone = Project(project.root / "clone")
    assert b"\r\n" in clone.uml.read_bytes() and not clone.generate(check=True).changed
