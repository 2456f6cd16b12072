"""Two branches' models become one by git's merge and `generate --resolve`."""

import random

import pytest
from random_work import Work
from support import run

from req2uml import Req2UmlError

DELIVER = {"A-1": ("Orders", "As a courier, I want to deliver order.")}
DELAY = {"B-1": ("Orders", "As a clerk, I want to delay order.")}


def diverge(project, ours, theirs):
    """Each of the two is called on its branch. The merged backlog is returned."""
    project.commit()
    base, sides = project.rows, []
    for command, work in ((["-c", "other"], theirs), (["main"], ours)):
        project.git("switch", *command)
        work()
        project.generate()
        project.commit()
        sides.append(project.rows)
    merged = base | {id_: rows.get(id_) for rows in sides for id_ in base | rows if rows.get(id_) != base.get(id_)}
    return {id_: row for id_, row in merged.items() if row}


def merge(project, ours, theirs, command=("merge", "other")):
    rows = diverge(project, ours, theirs)
    project.git(*command, check=False)
    project.write(rows)
    return project.regenerate(resolve=True)


def working(project, changes, edit=lambda files: None):
    def work():
        with project.papyrus(str(changes)) as files:
            edit(files)
        project.change(changes)

    return work


@pytest.mark.parametrize("command", ["merge other", "rebase other", "cherry-pick other", "merge --squash other"])
def test_both_stories_and_both_sides_edits_arrive(project, command):
    def ours(files):
        files.rename("Cancel order", "Withdraw order")
        files.add("Class", "Order", "Orders")
        files.drag(files.views("Place order")[0], x=11)

    def theirs(files):
        files.rename("Approve order", "Release order")
        files.add("Class", "Invoice", "Orders")
        files.colour(files.views("Place order")[0], 255)
        files.add_diagram("Mine", "clerk")
        files.delete("Open account")

    notices = merge(project, working(project, DELIVER, ours), working(project, DELAY, theirs), command.split())
    files = project.papyrus()
    assert "Conflict" not in notices
    assert {"Deliver order", "Delay order", "Withdraw order", "Release order"} <= set(files.names("UseCase"))
    assert files.names("Class") == ["Invoice", "Order"] and files.find("Open account") is None
    [shape] = files.views("Place order")
    assert (files.place(shape)[0], shape.get("lineColor")) == (11, "255") and files.views("clerk", "Mine")
    (x, y, *_), (other_x, other_y, *_) = (
        files.place(files.views(name)[0]) for name in ("Deliver order", "Delay order")
    )
    assert abs(y - other_y) >= 50 or abs(x - other_x) >= 140
    assert "Deliver order" in project.plantuml("orders") and "Delay order" in project.plantuml("orders")


def test_conflict_markers_are_refused_until_resolved(project):
    rows = diverge(project, working(project, DELIVER), working(project, DELAY))
    project.git("merge", "other", check=False)
    before = project.files()
    result = run("generate", "backlog.csv", "--resolve")
    assert result.exit_code == 2 and "backlog.csv" in result.stderr and "conflict markers" in result.stderr
    project.write(rows)
    with pytest.raises(Req2UmlError, match=r"shop\.notation:\d+: has conflict markers.*--resolve"):
        project.generate()
    assert project.files() == before
    assert run("generate", "backlog.csv", "--resolve").exit_code == 0
    project.commit()
    assert run("generate", "backlog.csv", "--check").exit_code == 0 and project.git("status", "--short") == ""


def test_it_works_without_the_generated_git_attributes(project):
    (project.folder / ".gitattributes").write_text("")
    merge(project, working(project, DELIVER), working(project, DELAY))
    assert {"Deliver order", "Delay order"} <= set(project.papyrus().names("UseCase"))


def test_both_branches_may_found_the_same_package_and_actor(project):
    sides = [
        {f"{verb}-{n}": ("Returns", f"As an agent, I want to {verb} {n}.") for n in ("return", "refund")}
        for verb in ("add", "view")
    ]
    merge(project, *(working(project, side) for side in sides))
    files = project.papyrus()
    assert len(files.subject("Returns")) == 4 and all(files.views(node, "Returns") for node in files.subject("Returns"))


def test_of_two_edits_to_one_name_this_branchs_wins_and_the_other_is_reported(project):
    sides = (working(project, {}, lambda files, n=name: files.rename("Cancel order", n)) for name in ("Void", "Undo"))
    assert "both branches edited the name of use case 'Void'; this branch's is kept, and the other had 'Undo'" in merge(
        project, *sides
    )


def test_an_edit_wins_over_the_other_branchs_rewording_or_deleted_story(project):
    def edit(files):
        files.rename("Count shelf", "Take inventory")
        files.note("Ask legal", files.views("Open account")[0])

    changes = {"S-9": "As a keeper, I want to count pallet.", "S-12": None}
    notices = merge(project, working(project, changes), working(project, {}, edit))
    files = project.papyrus()
    assert "count pallet" in files.find("Take inventory").findtext("ownedComment/body")
    assert "«Obsolete»: use case 'Open account'" in notices and files.views("Open account")


def test_a_deletion_holds_against_the_other_branchs_stories(project):
    stories = {
        "B-1": ("Stock", "As a clerk, I want to count shelf."),
        "B-2": ("Accounts", "As a clerk, I want to merge account."),
    }
    deleting = working(project, {}, lambda files: (files.delete("Count shelf"), files.delete("Accounts")))
    merge(project, deleting, working(project, stories))
    files = project.papyrus()
    assert files.find("Count shelf") is None and [node.get("name") for node in files.subject("Accounts")] == [
        "Merge account"
    ]


def test_an_element_that_one_branch_deleted_stays_for_the_others_work(project):
    deleting = working(project, {}, lambda files: files.delete("Count shelf"))
    commenting = working(project, {}, lambda files: files.comment("Ask the keeper", "Count shelf"))
    assert "one branch deleted use case 'Count shelf'" in merge(project, deleting, commenting)
    assert project.papyrus().find("Count shelf") is not None


def test_taking_one_sides_files_loses_no_story(project):
    rows = diverge(project, working(project, DELIVER), working(project, DELAY))
    project.git("merge", "other", check=False)
    project.git("checkout", "--ours", "model/shop.uml", "model/shop.notation")
    project.write(rows)
    project.regenerate(resolve=True)
    files = project.papyrus()
    assert files.views("Delay order") and files.views("Deliver order")


def test_resolving_needs_a_repository(project):
    with pytest.raises(Req2UmlError, match="not in a git repository"):
        project.generate(resolve=True)


def test_derived_views_stay_out_of_git(project):
    project.commit()
    committed = project.git("ls-files", "model").split()
    assert "model/req2uml.state" in committed and not [path for path in committed if path.endswith((".html", ".svg"))]
    assert not [path for path in committed if str(project.root).encode() in (project.root / path).read_bytes()]


@pytest.mark.parametrize("seed", range(4))
def test_random_work_on_two_branches_loses_nothing(project, seed):
    ours, theirs = (Work(random.Random(f"{user}{seed}"), user) for user in "ab")

    def on_branch(work):
        return lambda: (work.edit(project), work.change_backlog(project))

    merge(project, on_branch(ours), on_branch(theirs))
    theirs.concede(ours)
    ours.concede(theirs)
    assert ours.losses(project) == theirs.losses(project) == [], (ours.log, theirs.log)
