import itertools
import random
from dataclasses import replace

import pytest
from arranging import arranged, homes, ids, remark, render_state, story, topic

from req2uml.reconcile.state import parse_state

SUBJECTS = {"invoice": "clerk", "truck": "driver", "recipe": "cook", "lesson": "teacher", "kennel": "keeper"}
VERBS = "Add Edit Delete View Print Approve Export Archive Share Copy".split()


def backlog(*, epics=False):
    return [row for thing, actor in SUBJECTS.items() for row in topic(actor, thing, under=(thing.title(),) * epics)]


def numbered(rows, start=1):
    return [replace(row, id=f"US-{number}") for number, row in enumerate(rows, start)]


def changed_lines(before, after):
    return set(render_state(before.state).splitlines()) ^ set(render_state(after.state).splitlines())


@pytest.mark.parametrize("with_ids", [False, True])
def test_a_reworded_story_keeps_its_ids_and_package(with_ids):
    why = "the auditors can follow each payment"
    rows = [*backlog(), story("clerk", "Reconcile ledger", why=why)]
    changed = [*backlog(), story("clerk", "Balance general ledger", why=why)]
    before = arranged(numbered(rows) if with_ids else rows)
    after = arranged(numbered(changed) if with_ids else changed, after=before)
    assert [(e.key, e.id, e.use_case_ids, e.package_id) for e in after.entries] == [
        (e.key, e.id, e.use_case_ids, e.package_id) for e in before.entries
    ]
    assert "Balance general ledger" in ids(after.model.use_cases)


def test_renumbering_follows_the_text():
    before = arranged(numbered(backlog()))
    after = arranged(numbered([story("cook", "Order flour"), *backlog()[1:]][::-1]), after=before)
    keys = [{entry.requirement.text: entry.key for entry in analysis.entries} for analysis in (before, after)]
    assert len(keys[0].items() & keys[1].items()) == len(backlog()) - 1
    assert ids(after.model.use_cases)["Order flour"] not in before.model.use_cases


@pytest.mark.parametrize("with_ids", [False, True])
def test_the_opposite_function_is_no_rewording(with_ids):
    rows = [[*backlog(), story("clerk", f"{verb} supplier", why="the list is right")] for verb in ("Add", "Delete")]
    before = arranged(numbered(rows[0]) if with_ids else rows[0])
    after = arranged(numbered(rows[1]) if with_ids else rows[1], after=before)
    assert ids(after.model.use_cases)["Delete supplier"] not in before.model.use_cases


def test_a_new_wording_changes_no_name():
    before = arranged([story("administrator", "Create account"), *backlog()])
    more = [story("admin", "Add account", why=why) for why in ("one", "two")]
    after = arranged([story("administrator", "Create account"), *backlog(), *more], after=before)
    assert ids(after.model.use_cases) == ids(before.model.use_cases)
    assert ids(after.model.actors) == ids(before.model.actors)


def test_a_renamed_role_keeps_its_id():
    before = arranged(topic("clerk", "invoice"))
    after = arranged(topic("bookkeeper", "invoice"), after=before)
    assert ids(after.model.actors) == {"bookkeeper": ids(before.model.actors)["clerk"]}


def test_new_stories_join_a_package_or_found_one():
    before = arranged(backlog(epics=True))
    new = [story("cook", "Scale recipe"), *topic("pilot", "flight plan", "File Amend Close Check")]
    after = arranged([*backlog(epics=True), *new], after=before)
    assert homes(before).items() <= homes(after).items()
    assert homes(after)["Scale recipe"] == "Recipe"
    assert {home for name, home in homes(after).items() if "flight" in name}.isdisjoint(homes(before).values())


def test_one_new_story_adds_three_lines_of_state():
    before = arranged(backlog())
    assert len(changed_lines(before, arranged([*backlog(), story("cook", "Scale recipe")], after=before))) == 3


@pytest.mark.parametrize("epic", ["Truck", "Brand new"])
def test_a_story_follows_its_epic(epic):
    rows = backlog(epics=True)
    before = arranged(rows)
    after = arranged([replace(rows[0], under=(epic,)), *rows[1:]], after=before)
    assert homes(after) == homes(before) | {"Add invoice": epic}
    assert ids(after.model.use_cases) == ids(before.model.use_cases)


def test_a_renamed_epic_keeps_its_package():
    rows = backlog(epics=True)
    before = arranged(rows)
    after = arranged([replace(r, under=("2. Billing",)) if r.under == ("Invoice",) else r for r in rows], after=before)
    assert ids(after.model.packages)["Billing"] == ids(before.model.packages)["Invoice"]
    assert after.model.use_cases == before.model.use_cases


def test_regrouping_happens_on_request_only():
    rows = backlog(epics=True)
    two = arranged(rows, packages=2, after=arranged(rows))
    forgotten = arranged(rows, after=two)
    again = arranged(rows, after=forgotten, recluster=True)
    assert [len(analysis.model.packages) for analysis in (two, forgotten, again)] == [2, 2, 5]
    assert forgotten.model == two.model
    assert "--recluster" in forgotten.notices[0]
    assert ids(again.model.use_cases) == ids(two.model.use_cases)


def test_the_state_of_another_project_is_not_followed():
    other = arranged(numbered(topic("pilot", "flight plan", "File Close Check")), packages=1)
    after, fresh = arranged(numbered(backlog()), after=other), arranged(numbered(backlog()))
    assert after.model.packages == fresh.model.packages
    assert (homes(after), ids(after.model.use_cases)) == (homes(fresh), ids(fresh.model.use_cases))


def test_the_lines_of_two_branches_make_one_state():
    base = arranged(backlog())
    ours, theirs = story("cook", "Scale recipe"), story("driver", "Refuel truck")
    branches = [arranged([*backlog(), row], after=base) for row in (ours, theirs)]
    lines = [render_state(branch.state).splitlines(keepends=True) for branch in branches]
    union = replace(base, state=parse_state(b"".join(lines[0][:-1] + lines[1][1:]), "state"))
    merged = arranged([*backlog(), ours, theirs], after=union)
    assert merged.model.use_cases == branches[0].model.use_cases | branches[1].model.use_cases


def random_row(chance, epics):
    thing, actor = chance.choice(list(SUBJECTS.items()))
    under = chance.choice([(), (thing,), (thing,), (thing, chance.choice("xy") + " part"), (f"odd {chance.random()}",)])
    if chance.random() < 0.15:
        return remark(
            f"Each {thing} has note {chance.random()}.", chance.choice(["quality", "other"]), under=under * epics
        )
    names = {
        f"{chance.choice(VERBS)} {thing}{chance.choice(['', ' note', ' tag'])}": 0
        for _ in range(chance.choice([1, 1, 2]))
    }
    return story(actor, *names, under=under * epics, why=chance.choice(["", f"case {chance.random()} is met"]))


@pytest.mark.parametrize("seed", range(24))
def test_weeks_of_changes_move_nothing_that_stays(seed):
    chance, epics = random.Random(seed), seed % 2
    rows = [random_row(chance, epics) for _ in range(chance.choice([3, 12, 40]))]
    before = arranged(rows)
    assert arranged(chance.sample(rows, len(rows))).state == before.state
    for _ in range(4):
        kept = chance.sample(rows, max(1, len(rows) - chance.randrange(3)))
        rows = [*kept, *(random_row(chance, epics) for _ in range(chance.randrange(6)))]
        after = arranged(numbered(rows, chance.randrange(3)) if seed % 3 else rows, after=before)
        assert (
            arranged(
                [replace(r, id=e.requirement.id) for r, e in zip(rows, after.entries, strict=True)][::-1], after=after
            ).state
            == after.state
        )
        for name in {goal.name for row in kept for goal in row.reading.goals}:
            assert ids(after.model.use_cases)[name] == ids(before.model.use_cases)[name]
            assert homes(after)[name] == homes(before)[name]
        before = after


@pytest.mark.parametrize("names", list(itertools.product(["SalesRep", "salesrep", "sales rep"], repeat=2)))
def test_names_that_differ_only_in_case_are_one_term_from_the_first_run(names):
    rows = [story(name, f"Sell {name} kit{number}") for number, name in enumerate(names)]
    first = arranged(rows)
    assert not any(term.get("merged") for term in first.state["actor"].values())
    assert arranged(rows, after=first).state == first.state
