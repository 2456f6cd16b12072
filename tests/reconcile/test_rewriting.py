"""What belongs to one wording, role or story is not handed to another."""

from dataclasses import replace

import pytest
from arranging import arranged, ids, performers, relations, remark, story, topic

import req2uml
from req2uml.commands.analyze import find_model
from req2uml.corrections import Ignore, Read, Relate, Retype

OTHERS = [replace(row, id=f"F-{number}") for number, row in enumerate(topic("harbour master", "berth"))]
FERRY = """\
F-1: As a passenger, I want to book a crossing.
F-2: As a purser, I want to count the tickets.
F-3: As a captain, I want to report a delay.
"""


def takes_over(tmp_path, old, new, others=FERRY):
    file = tmp_path / "ferry.txt"
    file.write_text(f"{others}F-4: {old}\n")
    before = req2uml.analyze(file)
    file.write_text(f"{others}F-4: {new}\n")
    was, now = before.entries[-1], find_model(file, req2uml.Options(), state=before.state).entries[-1]
    assert (was.use_case_ids == now.use_case_ids) == (was.key == now.key) or not was.use_case_ids
    return was.key == now.key


@pytest.mark.parametrize("others", [FERRY, ""], ids=["among others", "alone"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("As a passenger, I want to order a meal.", "As an engineer, I want to log the engine hours."),
        ("As a passenger, I want to order a meal.", "As a passenger, I want to change my password."),
        ("As a passenger, I want to view the menu.", "As a passenger, I want to view the tide forecast."),
        ("Pages shall load quickly.", "All data must be encrypted."),
    ],
)
def test_an_unrelated_story_under_an_old_id_is_a_new_one(tmp_path, old, new, others):
    assert not takes_over(tmp_path, old, new, others)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("As a passenger, I want to pay an invoice.", "As a passenger, I want to settle my bill."),
        ("As a passenger, I want to buy a ticket.", "As a traveller, I want to purchase a boarding pass."),
        ("As a purser, I want to print the manifest.", "The captain shall print the manifest before each trip."),
        ("Pages shall load quickly.", "The site must respond fast."),
    ],
)
def test_a_story_rewritten_under_its_id_is_the_same_story(tmp_path, old, new):
    assert takes_over(tmp_path, old, new)


def weeks(correction, *rows):
    analysis = None
    for row in rows:
        analysis = arranged([*OTHERS, replace(row, id="F-9")], correction, after=analysis)
        yield analysis


def read_in(analysis):
    return [goal.name for goal in analysis.entries[-1].reading.goals]


@pytest.mark.parametrize(
    ("correction", "corrected"),
    [
        (Read(requirement="F-9", use_cases=("Moor vessel",)), ["Moor vessel"]),
        (Read(requirement="F-9", use_cases=()), []),
        (Retype(requirement="F-9", kind="other"), []),
    ],
)
def test_a_corrected_reading_ends_with_a_rewrite_and_returns_with_the_text(correction, corrected):
    old, new = story("pilot", "Moor ferry"), story("pilot", "Moor ferry", "Sign logbook")
    found = list(weeks(correction, old, new, new, old))
    assert list(map(read_in, found)) == [corrected, *[["Moor ferry", "Sign logbook"]] * 2, corrected]
    assert ["was rewritten" in " ".join(analysis.notices) for analysis in found] == [False, True, True, False]
    assert (found[1].state, found[0].state["correction"]) == (found[2].state, found[3].state["correction"])


def test_a_read_outlasts_a_rewording_of_the_rest():
    read = Read(requirement="F-9", use_cases=("Moor vessel",), actors=("pilot",))
    *_, last = weeks(read, story("pilot", "Moor ferry"), story("pilot", "Moor ferry", why="the cars can leave"))
    assert read_in(last) == ["Moor vessel"] and not last.notices


def test_a_read_keeps_no_actor_or_function_that_the_text_has_lost():
    both = story("pilot", "Moor ferry", "Sign logbook")
    read = Read(requirement="F-9", use_cases=("Moor ferry", "Sign logbook"), actors=("pilot",))
    assert read_in([*weeks(read, both, story("pilot", "Moor ferry"))][-1]) == ["Moor ferry"]
    assert performers([*weeks(read, both, story("mate", "Moor ferry", "Sign logbook"))][-1])["Moor ferry"] == ["mate"]


def test_an_outdated_read_applies_again_under_the_new_text():
    read, new = Read(requirement="F-9", use_cases=("Moor vessel",)), story("pilot", "Moor ferry", "Sign log", id="F-9")
    *_, last = weeks(read, story("pilot", "Moor ferry"), new)
    assert read_in(arranged([*OTHERS, new], replace(read, requirement=new.text), after=last)) == ["Moor vessel"]


def test_a_reworded_story_stays_ignored():
    *_, last = weeks(Ignore(requirement="F-9"), story("pilot", "Moor ferry"), story("pilot", "Tie ferry", "Sign log"))
    assert len(last.entries) == len(OTHERS)


@pytest.mark.parametrize("name", ["harbour mastre", "habour master", "harbourmastr", "harbor mster", "Pilto", "pylot"])
@pytest.mark.parametrize("type_", ["association", "generalization"])
def test_a_typo_in_a_relation_makes_no_actor(name, type_):
    rows = [*OTHERS, story("pilot", "Moor ferry"), story("cook", "Order flour")]
    source, target = (name, "Order flour") if type_ == "association" else ("cook", name)
    relate = Relate(type=type_, source=source, target=target)
    analysis = arranged(rows, relate)
    assert analysis.model == arranged(rows).model and "Did you mean" in analysis.notices[0]
    assert name in ids(arranged(rows, replace(relate, new_actor=True)).model.actors)


def test_a_relation_adds_an_actor_with_a_name_of_its_own():
    analysis = arranged(OTHERS, Relate(type="generalization", source="harbour master", target="port officer"))
    assert relations(analysis) == {("harbour master", "generalization", "port officer")} and not analysis.notices


@pytest.mark.parametrize(
    ("text", "is_explained"),
    [
        ("The Harbour Master (HM) has an office.", True),
        ('All harbour masters (the "HMs") have an office.', True),
        ("The H.M. (harbour master) has an office.", True),
        ("HM stands for the harbour master.", True),
        ("HM: Harbour master, who assigns berths", True),
        ("The HM calls the harbour master.", False),
        ("The hotel manager (HM) calls the harbour master.", False),
        ("HM means harbour master or, ashore, hotel manager (HM).", False),
    ],
)
def test_initials_are_merged_where_the_text_explains_them(text, is_explained):
    rows = [*OTHERS, story("HM", "Close lock"), story("hotel manager", "Let room"), remark(text, "other")]
    assert (performers(arranged(rows))["Close lock"] == ["harbour master"]) == is_explained
