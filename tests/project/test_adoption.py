"""`generate --adopt` on the ferry line of examples/, and on models that other teams saved."""

import re
import shutil

import pytest
from projects import Project, fixed_readings
from support import EXAMPLES, run, shared
from uml_rules import eclipse_faults

import req2uml
from req2uml.corrections import Add, Match, Move, Read
from req2uml.elements.adoption import likeness
from req2uml.elements.adoption.near_names import reworded_goals
from req2uml.project.cached_tagger import embed

ROWS = {
    "F-1": ("Tickets", "As a traveler, I want to buy ticket."),
    "F-2": ("Tickets", "As a traveler, I want to cancel booking."),
    "F-3": ("Tickets", "As a traveler, I want to print ticket."),
    "F-4": ("Deck", "As a deck hand, I want to lower ramp."),
    "F-5": ("Bridge", "As a captain, I want to view forecast."),
    "F-6": ("Bridge", "As a captain, I want to count vehicles twice."),
    "F-7": ("Tickets", "Pages shall load quickly."),
}
_WAYS = (" with my card", " using cash", " online", " without a card")


def _copy(source, folder):
    shutil.copytree(source, folder, copy_function=shutil.copyfile)
    folder.chmod(0o755)


@pytest.fixture
def ferry(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    project = Project(tmp_path, ROWS, name=None)
    project.folder, project.stem = tmp_path / "design", "ferry"
    _copy(EXAMPLES / "ferry", project.folder)
    with fixed_readings():
        yield project


def _lost_lines(before, after):
    """An element that gains its first child, and the head of a file, may differ in no more than that."""

    def lines(content):
        content = re.sub(rb' (xmlns:\w+|xmi:version|xsi:schemaLocation)="[^"]*"', b"", content)
        return [line.strip().rstrip(b"/>") for line in content.splitlines()]

    rest = iter(lines(after))
    return [line for line in lines(before) if line not in rest]


def _traces(project, name):
    return re.findall(r"F-\d+", "".join(project.papyrus().find(name).itertext()))


def _pairs(counterparts):
    return {each.name: each.team_name for each in counterparts}


def test_a_check_lists_the_matches_and_writes_nothing(ferry):
    before = ferry.files()
    adoption = ferry.generate(adopt=ferry.uml, check=True).adoption
    assert _pairs(each for each in adoption.matched if each.kind != "domain_class") == {
        "traveler": "Traveller",
        "deck hand": "DeckHand",
        "Buy ticket": "PurchaseTicket",
        "Cancel booking": "Reservation Cancellation",
        "Lower ramp": "Raise or lower the ramp",
        "Tickets": "Sales",
        "Deck": "Boarding",
    }
    assert _pairs(adoption.unsure) == {"Count vehicles twice": "Count vehicles"}
    assert adoption.unasked == ("Count vehicles", "Pay fare by card", "Pay fare in cash", "Renew season pass")
    assert ferry.files() == before


def test_the_team_keeps_every_line_and_the_rest_is_added(ferry):
    before = ferry.files()
    ferry.regenerate(adopt=ferry.uml)
    after, model = ferry.files(), ferry.papyrus()
    assert [line for name in before for line in _lost_lines(before[name], after[name])] == []
    assert after["ferry.di"] == before["ferry.di"]
    assert ".project" not in after
    assert _traces(ferry, "PurchaseTicket") == ["F-1"]
    assert len(model.associations("Traveller", "PurchaseTicket")) == 1
    assert model.package_of("Print ticket").get("name") == "Sales"
    assert sorted(model.names("Component")) == ["Bridge", "Ticket office"]
    assert model.views("Print ticket")
    assert model.views("View forecast")
    assert not ferry.generate().changed
    assert eclipse_faults(ferry.folder) == []


def test_nothing_is_drawn_where_nothing_is_missing(ferry):
    before = ferry.files()
    ferry.write({"F-1": ROWS["F-1"]})
    ferry.regenerate(adopt=ferry.uml, classes=False)
    assert [diagram.get("name") for diagram in ferry.papyrus().diagrams()] == ["On deck"]
    assert ferry.files()["ferry.uml"].count(b"<packagedElement") == before["ferry.uml"].count(b"<packagedElement")


def test_the_teams_elements_outlast_their_requirements(ferry):
    before = ferry.files()
    ferry.regenerate(adopt=ferry.uml)
    ferry.regenerate(dict.fromkeys(["F-1", "F-2", "F-3", "F-4", "F-7"]))
    assert _lost_lines(before["ferry.uml"], ferry.files()["ferry.uml"]) == []
    assert _traces(ferry, "PurchaseTicket") == []
    assert b"Obsolete" not in ferry.files()["ferry.uml"]
    assert "Print ticket" not in ferry.papyrus().names("UseCase")


def test_a_match_outlasts_renaming_and_later_requirements_are_matched_too(ferry):
    ferry.regenerate(adopt=ferry.uml)
    with ferry.papyrus() as model:
        model.rename("PurchaseTicket", "Get on board")
    ferry.change({"F-8": ("Tickets", "As a traveler, I want to renew season passes.")})
    adoption = ferry.generate().adoption
    assert _pairs(each for each in adoption.matched if each.kind == "use_case") == {
        "Renew season passes": "Renew season pass"
    }
    assert (_traces(ferry, "Get on board"), _traces(ferry, "Renew season pass")) == (["F-1"], ["F-8"])
    analysis = req2uml.analyze(ferry.backlog, req2uml.Options(output=ferry.folder))
    assert analysis.model.use_cases["_buy"].name == "Get on board"


def test_a_correction_overrules_a_match_until_it_is_deleted(ferry):
    ferry.regenerate(adopt=ferry.uml)
    ferry.regenerate(
        corrections=(
            Match(use_case="Count vehicles twice", to="Boarding::Count vehicles"),
            Match(use_case="Buy ticket", new=True),
        )
    )
    assert [_traces(ferry, name) for name in ("Count vehicles", "Buy ticket", "PurchaseTicket")] == [
        ["F-6"],
        ["F-1"],
        [],
    ]
    assert "Count vehicles twice" not in ferry.papyrus().names("UseCase")
    assert "the team has no actor 'Purser'" in ferry.regenerate(corrections=(Match(actor="captain", to="Purser"),))
    assert [_traces(ferry, name) for name in ("Count vehicles twice", "PurchaseTicket")] == [["F-6"], ["F-1"]]
    assert "Buy ticket" not in ferry.papyrus().names("UseCase")


def test_a_class_is_matched_and_gains_what_it_lacks(ferry):
    ferry.regenerate(adopt=ferry.uml, corrections=(Add(domain_class="Tickets", attributes=("seat",)),))
    model = ferry.papyrus()
    assert [name for name in model.names("Class") if name.startswith("Ticket")] == ["Ticket"]
    assert [each.get("name") for each in model.find("Ticket", "Class").iterfind("ownedAttribute")] == ["seat"]


def test_of_two_namesakes_none_is_guessed(ferry):
    with ferry.papyrus() as model:
        model.add("UseCase", "Count vehicles", model.find("Design"))
    ferry.write({"F-1": ("Bridge", "As a captain, I want to count vehicles.")})
    adoption = ferry.generate(adopt=ferry.uml, check=True).adoption
    assert "Count vehicles" in _pairs(adoption.unsure).keys() - _pairs(adoption.matched).keys()
    adoption = ferry.generate(adopt=ferry.uml, corrections=(Move(use_case="Count vehicles", to="Boarding"),)).adoption
    assert "_count" in [each.team_id for each in adoption.matched]


def test_saving_the_copy_from_before_the_adoption_deletes_nothing(ferry):
    model = ferry.papyrus()
    ferry.regenerate(adopt=ferry.uml)
    model.rename("PurchaseTicket", "Get on board")
    model.save(".uml", ".notation")
    assert "deleted" not in ferry.regenerate()
    assert _traces(ferry, "Get on board") == ["F-1"]
    assert ferry.papyrus().views("View forecast")


def test_windows_line_ends_stay(ferry):
    ferry.uml.write_bytes(ferry.uml.read_bytes().replace(b"\n", b"\r\n"))
    ferry.regenerate(adopt=ferry.uml)
    assert ferry.uml.read_bytes().count(b"\n") == ferry.uml.read_bytes().count(b"\r\n")


def test_two_branches_of_an_adopted_model_are_joined(ferry):
    ferry.regenerate(adopt=ferry.uml)
    ferry.commit()
    for branch, story in (("theirs", "sound horn"), ("ours", "drop anchor")):
        ferry.git("checkout", "-b", branch, "main")
        ferry.write(ROWS | {f"F-{len(story)}": ("Bridge", f"As a captain, I want to {story}.")})
        ferry.regenerate()
        ferry.commit()
    ferry.git("merge", "theirs", check=False)
    ferry.write(
        ROWS | {f"F-{len(s)}": ("Bridge", f"As a captain, I want to {s}.") for s in ("sound horn", "drop anchor")}
    )
    ferry.regenerate(resolve=True)
    assert {"Sound horn", "Drop anchor", "PurchaseTicket"} <= set(ferry.papyrus().names("UseCase"))
    assert _traces(ferry, "PurchaseTicket") == ["F-1"]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text.replace("uml2/5.0.0", "uml2/4.0.0"), "Open it in Papyrus and save it"),
        (lambda text: "<notes/>", "holds no UML model"),
        (lambda text: text[:400], "is not a file that Papyrus can open"),
    ],
)
def test_a_file_that_cannot_be_adopted_is_left_alone(ferry, damage, message):
    ferry.uml.write_text(damage(ferry.uml.read_text()))
    before = ferry.files()
    with pytest.raises(req2uml.Req2UmlError, match=message):
        ferry.generate(adopt=ferry.uml)
    assert ferry.files() == before


def test_a_lost_model_is_not_made_anew(ferry):
    ferry.generate(adopt=ferry.uml)
    ferry.uml.unlink()
    with pytest.raises(req2uml.Req2UmlError, match="is gone"):
        ferry.generate()


def test_the_command_says_how_to_adopt_and_remembers_it(ferry):
    refused = run("generate", "backlog.csv", "-o", "design")
    assert (refused.exit_code, "--adopt design/ferry.uml" in refused.stderr) == (2, True)
    checked = run("generate", "backlog.csv", "--adopt", "design/ferry.di", "--check")
    assert checked.exit_code == 1
    assert "use case 'Buy ticket' is 'PurchaseTicket'" in checked.stderr
    assert 'use_case = "Count vehicles twice"\n  to = "Count vehicles"' in checked.stderr
    assert run("generate", "backlog.csv", "--adopt", "design/ferry.uml").exit_code == 0
    assert "ferry.uml is up to date" in run("generate").stderr
    assert not (ferry.root / "model").exists()


def test_a_named_model_may_stand_beside_the_teams(ferry):
    assert "--adopt" in "".join(ferry.generate(name="twin").analysis.notices)
    with pytest.raises(req2uml.Req2UmlError, match=r"keeps twin\.uml here"):
        ferry.generate(adopt=ferry.uml)


def test_requirements_of_one_use_case_go_to_the_teams_finer_ones(ferry):
    ferry.write({f"F-{n}": ("Tickets", f"As a traveler, I want to pay fare{how}.") for n, how in enumerate(_WAYS, 1)})
    corrections = tuple(Read(requirement=f"F-{n}", use_cases=("Pay fare",)) for n in range(1, 5))
    ferry.regenerate(adopt=ferry.uml, corrections=corrections)
    traces = [sorted(_traces(ferry, name)) for name in ("Pay fare by card", "Pay fare in cash", "Pay fare")]
    assert traces == [["F-1"], ["F-2"], ["F-3", "F-4"]]


def _adopt_with(ferry, theirs, ours):
    """`ours` has the name that is read in each wish. Gives the team's use case of each requirement that has one."""
    with ferry.papyrus() as model:
        for name in theirs:
            model.add("UseCase", name)
    ferry.write({f"F-{n}": ("Deck", f"As a purser, I want to {wish}.") for n, wish in enumerate(ours, 1)})
    corrections = tuple(Read(requirement=f"F-{n}", use_cases=(name,)) for n, name in enumerate(ours.values(), 1))
    adoption = ferry.generate(adopt=ferry.uml, corrections=corrections).adoption
    assert not ferry.generate(corrections=corrections).changed
    return {id_: name for name in theirs for id_ in _traces(ferry, name)}, _pairs(adoption.unsure)


def test_a_fuller_or_shorter_name_is_matched_and_no_near_miss(ferry):
    cases = [
        ("Inspect damaged lifeboat", "Inspect lifeboat", True),
        ("Clean vacant cabin", "Cabin Cleaning", True),
        ("Import manifest", "Import manifest from spreadsheet", True),
        ("View tide history", "View tide", False),
        ("Publish winter timetable", "Publish summer timetable", False),
        ("Tow barge from harbour", "Tow barge to harbour", False),
        ("Order fresh food", "Order food", False),
        ("Order frozen food", "Order food", False),
        ("Stow luggage", "Stow luggage", True),
        ("Stow bulky luggage", "Stow luggage", False),
    ]
    traced, _ = _adopt_with(ferry, dict.fromkeys(row[1] for row in cases), {row[0].lower(): row[0] for row in cases})
    assert traced == {f"F-{n}": theirs for n, (_, theirs, is_same) in enumerate(cases, 1) if is_same}


def test_a_near_verb_is_matched_and_no_opposite():
    ours = ["Combine crossings", "Borrow rope", "Unload lorry", "Reschedule drill", "Paint anchor", "Lower flag"]
    theirs = ["Merge crossings", "Lend rope", "Load lorry", "Schedule drill", "Weigh anchor", "Raise flag"]
    wordings = {name: likeness.wording(name) for name in ours}
    found = reworded_goals(wordings, {name: likeness.goals_in(name) for name in theirs}, embed)
    assert dict(found) == {"Combine crossings": "Merge crossings"}


def test_the_rest_of_a_requirement_can_rule_a_match_out(ferry):
    theirs = ["Copy log from chart", "Move car to deck", "Sound horn", "Sound horn in thick fog"]
    ours = {
        "copy the chart from the log": "Copy chart",
        "move a car from the deck": "Move car",
        "sound the horn in dense fog": "Sound horn",
    }
    traced, unsure = _adopt_with(ferry, theirs, ours)
    assert traced == {}
    assert unsure["Sound horn"] == "Sound horn in thick fog"


@pytest.mark.parametrize(
    ("ours", "theirs", "is_same"),
    [
        ("Register member", "Member Registration", True),
        ("Search catalog", "SEARCH_CATALOGUE", True),
        ("Pay", "Make Payment", True),
        ("Log in", "Login", True),
        ("Hire bike", "Rent a bicycle", True),
        ("Delete room", "Add / edit / remove rooms", True),
        ("View order history", "View order", False),
        ("View history", "View order history", False),
        ("Rate seller", "Rate buyer", False),
        ("Check out guest", "Guest check-in", False),
        ("Schedule update", "Update schedule", False),
        ("Request review", "Review request", False),
        ("Convert invoice to quote", "Convert quote to invoice", False),
        ("Transfer money to savings", "Transfer money from savings", False),
        ("Unlock door", "Lock door", False),
    ],
)
def test_only_the_same_goal_is_sure(ours, theirs, is_same):
    found = dict(likeness.same_goals({"ours": likeness.wording(ours)}, {"theirs": likeness.goals_in(theirs)}))
    assert found == {"ours": ["theirs"] * is_same}


def test_models_that_other_teams_saved(tmp_path):
    sources = [*sorted(shared("eclipse/team-models").iterdir()), shared("eclipse/samples/airport")]
    for source in sources:
        _copy(source, tmp_path / "before" / source.name)
        project = Project(tmp_path / "after" / source.name, name=None)
        _copy(source, project.folder)
        project.stem = next(source.glob("*.uml")).stem
        before, names = project.files(), project.papyrus().names("UseCase")[::2]
        stories = (f"As a pilot, I want to {name}." for name in [*names, "sound horn"] if " and " not in name)
        project.write({f"T-{number}": ("Flying", story) for number, story in enumerate(stories)})
        with fixed_readings():
            result = project.generate(adopt=project.uml)
            assert not project.generate().changed
        assert {each.team_name for each in result.adoption.matched if each.kind == "use_case"} == set(names)
        assert [line for name in before for line in _lost_lines(before[name], project.files()[name])] == []
    old, new = (
        {re.sub(r"\S*/|@\w+|\d+", "", fault) for fault in eclipse_faults(tmp_path / side)}
        for side in ("before", "after")
    )
    assert new <= old
