import random
from dataclasses import replace

import pytest
from arranging import arranged, homes, ids, performers, relations, remark, story, topic

from req2uml.corrections import Alias, Ignore, Merge, Move, Read, Relate, Rename, Retype, Split, Unrelate
from req2uml.project.config import load_config
from req2uml.writers.report.review import correction_for

ROWS = [
    replace(row, id=f"US-{number}")
    for number, row in enumerate(
        [
            *topic("clerk", "invoice", "Add Edit Print", under="Billing"),
            story("cashier", "Create invoice", under="Billing"),
            *topic("driver", "truck", "Manage Wash", under="Fleet"),
            story(
                "night driver",
                "Lock truck",
                "Park truck",
                under="Fleet",
                links=[("include", "Park truck", "Lock truck")],
            ),
            remark("Trucks carry the firm's colours.", under=("Fleet",)),
        ],
        1,
    )
]


def corrected(*corrections, **options):
    analysis = arranged(ROWS, *corrections, **options)
    assert not analysis.notices
    return analysis


@pytest.mark.parametrize("with_state", [False, True])
@pytest.mark.parametrize(
    ("key", "elements", "old"),
    [("use_case", "use_cases", "Wash truck"), ("actor", "actors", "clerk"), ("package", "packages", "Fleet")],
)
def test_renaming_and_editing_the_rename_keep_the_id(key, elements, old, with_state):
    analysis = corrected()
    id_ = ids(getattr(analysis.model, elements))[old]
    for name in ("First try", "Second try", None):
        rename = [Rename(to=name, **{key: old.upper()})] if name else []
        analysis = corrected(*rename, after=analysis if with_state else None)
        assert getattr(analysis.model, elements)[id_].name == (name or old)


def test_a_rename_reaches_the_reading_and_keeps_the_type():
    goal = corrected(Rename(use_case="Wash truck", to="View wash log of truck")).entries[5].reading.goals[0]
    assert (goal.verb, goal.object, goal.modifier, goal.function_type) == ("view", "wash log", "of truck", "EI")


def test_renaming_to_a_name_in_use_merges():
    assert performers(corrected(Rename(actor="cashier", to="Clerk")))["Add invoice"] == ["clerk"]
    assert set(homes(corrected(Rename(package="Fleet", to="Billing"))).values()) == {"Billing"}


def test_merge():
    analysis = corrected(Merge(use_cases=("Edit invoice", "Create invoice")), Merge(packages=("Fleet", "Billing")))
    assert performers(analysis)["Edit invoice"] == ["cashier", "clerk"]
    assert "Add invoice" not in homes(analysis)
    assert set(homes(analysis).values()) == {"Fleet"}


def test_split_gives_a_requirement_every_part():
    found = performers(corrected(Split(use_case="Manage truck", into=("Buy truck", "Sell truck"))))
    assert found["Buy truck"] == found["Sell truck"] == ["driver"]
    assert "Manage truck" not in found


def test_split_undoes_a_merge():
    analysis = corrected(Split(use_case="Add invoice", into=("Create invoice", "Add invoice")))
    assert (performers(analysis)["Add invoice"], performers(analysis)["Create invoice"]) == (["clerk"], ["cashier"])
    assert ids(corrected().model.use_cases).items() <= ids(analysis.model.use_cases).items()


def test_alias():
    analysis = corrected(Alias(actor="bookkeeper", names=("clerk", "cashier", "teller")))
    assert performers(analysis)["Add invoice"] == ["bookkeeper"]
    assert analysis.model.actors[ids(analysis.model.actors)["bookkeeper"]].spellings == ("cashier", "clerk")


def test_ignore():
    analysis = corrected(Ignore(requirement="us-2"), Ignore(use_case="Wash truck"), Ignore(actor="cashier"))
    assert {"Edit invoice", "Wash truck"}.isdisjoint(homes(analysis))
    assert performers(analysis)["Add invoice"] == ["clerk"]
    assert [skipped.text for skipped in analysis.skipped] == [ROWS[1].text]
    assert len(analysis.vectors) == len(analysis.entries) == len(ROWS) - 1


def test_move_and_its_undoing():
    moves = Move(use_case="Print invoice", to="Fleet"), Move(requirement=ROWS[6].text, to=("Fleet", "Nights"))
    moved = corrected(*moves, after=corrected())
    expected = {"Print invoice": "Fleet", "Lock truck": "Fleet/Nights", "Park truck": "Fleet/Nights"}
    assert homes(moved) == homes(corrected()) | expected
    assert moved.entries[2].package_id == ids(moved.model.packages)["Fleet"]
    assert corrected(after=moved).model == corrected().model


def test_relate_and_unrelate():
    analysis = corrected(
        Relate(type="extend", source="Print invoice", target="Add invoice", condition="asked for"),
        Relate(type="generalization", source="clerk", target="employee"),
        Relate(type="association", source="print shop", target="Print invoice"),
        Unrelate(type="association", source="clerk", target="Print invoice"),
        Unrelate(type="include", source="Park truck", target="Lock truck"),
        Unrelate(type="generalization", source="night driver", target="driver"),
    )
    assert relations(analysis) == {("Print invoice", "extend", "Add invoice"), ("clerk", "generalization", "employee")}
    assert performers(analysis)["Print invoice"] == ["print shop"]


def test_the_users_relation_wins_but_makes_no_cycle():
    turned = Relate(type="include", source="Lock truck", target="Park truck")
    analysis = arranged(ROWS, turned, replace(turned, source="Wash truck", target="Wash truck"))
    assert ("Lock truck", "include", "Park truck") in relations(analysis)
    assert "cycle" in analysis.notices[0]


def test_retype():
    analysis = corrected(
        Retype(use_case="Print invoice", function_type="EO", interaction="output"),
        Retype(requirement="US-5", kind="quality", timing="period"),
        Retype(requirement="US-6", function_type="none"),
    )
    use_cases = {use_case.name: use_case for use_case in analysis.model.use_cases.values()}
    assert (use_cases["Print invoice"].function_type, use_cases["Print invoice"].interaction) == ("EO", "output")
    assert use_cases["Wash truck"].function_type is None
    assert "Manage truck" not in use_cases
    assert analysis.entries[4].reading.timing.pattern == "period"


def test_read_gives_a_requirement_its_use_cases_and_editing_it_keeps_the_id():
    first = corrected(Read(requirement="US-8", use_cases=("Paint truck",), actors=("painter",)))
    second = corrected(Read(requirement="US-8", use_cases=("Spray truck",), actors=("painter",)), after=first)
    assert performers(first)["Paint truck"] == ["painter"]
    assert first.entries[7].reading.kind == "functional"
    assert first.entries[7].use_case_ids == second.entries[7].use_case_ids


def test_a_correction_may_use_the_name_that_another_gives():
    analysis = corrected(
        Move(use_case="Clean lorry", to="Accounts"),
        Merge(use_cases=("Clean lorry", "Manage truck")),
        Rename(use_case="Wash truck", to="Clean lorry"),
        Rename(package="Billing", to="Accounts"),
    )
    assert homes(analysis)["Clean lorry"] == "Accounts"
    assert "Manage truck" not in homes(analysis)


def test_a_correction_outlasts_a_rewording_and_says_so():
    rename = Rename(use_case="Wash truck", to="Clean lorry")
    analysis = corrected(rename)
    reworded = [*ROWS[:5], story("driver", "Hose truck", id="US-6", under="Fleet"), *ROWS[6:]]
    for _ in range(2):
        analysis = arranged(reworded, rename, after=analysis)
        assert ids(analysis.model.use_cases) == ids(corrected(rename).model.use_cases)
        assert "now reads 'Hose truck'" in analysis.notices[0]


@pytest.mark.parametrize(
    "correction",
    [
        Read(requirement="gone", actors=()),
        Rename(use_case="gone", to="x"),
        Rename(package="gone", to="x"),
        Merge(actors=("clerk", "gone")),
        Split(use_case="gone", into=("a", "b")),
        Alias(actor="clerk", names=("gone",)),
        Ignore(requirement="gone"),
        Move(use_case="gone", to="New"),
        Relate(type="include", source="Add invoice", target="gone"),
        Unrelate(type="include", source="Add invoice", target="Wash truck"),
        Unrelate(type="association", source="clerk", target="Wash truck"),
        Retype(use_case="gone", function_type="EO"),
    ],
)
def test_a_correction_that_matches_nothing_is_reported_and_changes_nothing(correction):
    analysis = arranged(ROWS, replace(correction, place="req2uml.toml:7"))
    (notice,) = analysis.notices
    assert notice.startswith("req2uml.toml:7: [[") and "no longer matches" in notice
    assert analysis.model == corrected().model


def test_suggested_lines_load_and_confirm_the_reading(tmp_path):
    rows = [*ROWS, story('o"dd \\ role\x7f', 'Say "hi" \\ now')]
    before = arranged(rows)
    file = tmp_path / "req2uml.toml"
    file.write_text("".join(correction_for(entry) for entry in before.entries), encoding="utf-8")
    after = arranged(rows, *load_config(file).options.corrections, after=before)
    assert not after.notices
    assert (after.model.use_cases, after.model.actors) == (before.model.use_cases, before.model.actors)


def random_correction(chance):
    goals = [*{goal.name: 0 for row in ROWS for goal in row.reading.goals}, "Fix truck"]
    (a, b, c), (x, y) = (
        chance.sample(goals, 3),
        chance.sample(["clerk", "cashier", "driver", "night driver", "boss"], 2),
    )
    (p, q), requirement = chance.sample(["Billing", "Fleet", "Yard", "Fleet/Yard"], 2), chance.choice(ROWS).id
    return chance.choice(
        [
            *(Rename(use_case=a, to=b), Rename(actor=x, to=y), Rename(package=p, to=q)),
            *(Merge(use_cases=(a, b)), Merge(actors=(x, y)), Merge(packages=(p, q)), Alias(actor=x, names=(y,))),
            *(Split(use_case=a, into=(b, c)), Split(use_case=a, into=(a, b)), Split(actor=x, into=(x, y))),
            *(Ignore(use_case=a), Ignore(actor=x), Ignore(requirement=requirement)),
            *(Move(use_case=a, to=p), Move(requirement=requirement, to=(p, q))),
            *(Relate(type="include", source=a, target=b), Relate(type="generalization", source=x, target=y)),
            *(Relate(type="association", source=x, target=a), Read(requirement=requirement, use_cases=(a, b))),
        ]
    )


@pytest.mark.parametrize("seed", range(8))
def test_any_corrections_give_a_valid_model_that_a_second_run_keeps(seed):
    chance = random.Random(seed)
    for _ in range(25):
        corrections = [random_correction(chance) for _ in range(chance.randrange(1, 8))]
        first = arranged(ROWS, *corrections, after=chance.choice([None, corrected()]), default_actor="boss")
        second = arranged(ROWS, *corrections, after=first, default_actor="boss")
        assert (second.model, second.state) == (first.model, first.state), corrections
