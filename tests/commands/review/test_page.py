"""A review in Chromium, from a click to the regenerated `.uml`."""

import tomllib
from dataclasses import replace

import projects
import pytest
from marked_up import MarkedUp
from papyrus_editor import id_of
from playwright.sync_api import expect
from uml_rules import faults

from req2uml.commands.review.session import Session
from req2uml.options import Options

expect.set_options(timeout=30_000)


class Review:
    def __init__(self, page, project):
        self.page, self.project, self.file = page, project, project.root / "req2uml.toml"

    def open(self, names, fields):
        """The first by its pencil and the others by their ticks."""
        for number, name in enumerate(names):
            label = f"{'Also' if number else 'Correct'} {name}"
            self.page.locator("#packages, #actors, .classes").get_by_label(label, exact=True).click()
        for label, value in fields.items():
            control = self.page.locator(f"#fields label:has(span:text-is('{label}')) > :not(span)")
            (control.select_option if label in ("Kind", "Timing", "Function type") else control.fill)(value)

    def correct(self, names, change):
        self.open(names, {} if isinstance(change, str) else change)
        self.page.click(change if isinstance(change, str) else "#apply")
        return self.saved()

    def undo(self):
        self.page.click("#undo")
        return self.saved()

    def saved(self):
        self.page.wait_for_selector("body:not(.busy)")
        assert self.page.locator("#refusal, #problem, #notice-list").all_text_contents() == ["", "", ""]
        assert not faults(self.project.uml)
        return self.project.papyrus()

    @property
    def tables(self):
        document = tomllib.loads(self.file.read_text("utf-8"))
        return {name: tables for name, tables in document.items() if name not in ("version", "inputs", "output")}


@pytest.fixture
def review(browser, serve):
    context, problems = browser.new_context(reduced_motion="reduce"), []

    def opened(project):
        page = context.new_page()
        page.on("pageerror", problems.append)
        page.on("console", lambda message: problems.append(message.text))
        page.goto(serve(Session([project.backlog], Options(output=project.folder))).ticket)
        return Review(page, project)

    yield opened
    context.close()
    assert problems == []


def home(uml, name):
    return uml.package_of(name).get("name")


def values(uml, name):
    return {
        value
        for stereotype in uml.stereotypes(name).values()
        for value in (*stereotype.values(), *stereotype.itertext())
    }


HOSTILE = 'Say "hi" \\ </script> #1'
# The items, what is typed or pressed, the table that it writes, and what then holds in the model.
CORRECTIONS = [
    (["Count shelf"], {"Name": HOSTILE}, "rename", lambda uml: HOSTILE in uml.names("UseCase")),
    (["keeper"], {"Name": "storeman"}, "rename", lambda uml: uml.associations("storeman", "Add product")),
    (["Stock"], {"Name": "Depot"}, "rename", lambda uml: home(uml, "Add product") == "Depot"),
    (["Block account"], {"Name": "open account"}, "merge", lambda uml: uml.associations("clerk", "Open account")),
    (["customer", "visitor"], "#merge", "merge", lambda uml: uml.associations("customer", "Open account")),
    (["Accounts"], {"Merge into": "Stock"}, "merge", lambda uml: home(uml, "Open account") == "Stock"),
    (
        ["Count shelf"],
        {"Split into": "Scan bin; Tally bin"},
        "split",
        lambda uml: uml.associations("keeper", "Tally bin"),
    ),
    (["keeper"], {"Split into": "picker; packer"}, "split", lambda uml: uml.associations("packer", "Count shelf")),
    (
        ["Count shelf", "Print invoice"],
        {"Package": "Stock / Audits"},
        "move",
        lambda uml: home(uml, "Count shelf") == home(uml, "Print invoice") == "Audits",
    ),
    (["S-2", "S-7"], {"Package": "Accounts"}, "move", lambda uml: home(uml, "Add product") == "Accounts"),
    (
        ["Open account", "Block account"],
        {"Under the summary": "Keep accounts"},
        "summary",
        lambda uml: uml.find("Block account").find("generalization").get("general") == id_of(uml.find("Keep accounts")),
    ),
    (["S-9", "S-13"], "#ignore", "ignore", lambda uml: uml.find("Count shelf") is uml.find("Change password") is None),
    (["Cancel order"], "#ignore", "ignore", lambda uml: uml.find("Cancel order") is None),
    (["visitor"], "#ignore", "ignore", lambda uml: uml.find("visitor") is None),
    (["Count shelf"], {"Function type": "EO"}, "retype", lambda uml: "EO" in values(uml, "Count shelf")),
    (["S-9"], {"Kind": "quality"}, "retype", lambda uml: uml.find("Count shelf") is None),
    (["S-9"], {"Timing": "period"}, "retype", lambda uml: "period" in values(uml, "Count shelf")),
    (
        ["S-6"],
        {"Use cases": "Load page", "Actors": "guest"},
        "read",
        lambda uml: uml.associations("guest", "Load page"),
    ),
    (["Count shelf"], {"Actors": "keeper; auditor"}, "relate", lambda uml: uml.associations("auditor", "Count shelf")),
    (["Count shelf"], {"Actors": ""}, "unrelate", lambda uml: not uml.associations("keeper", "Count shelf")),
    (["Count shelf"], {"Includes": "Check stock"}, "relate", lambda uml: uml.find("Count shelf").findall("include")),
    (["Wrap gift"], {"Extends": ""}, "unrelate", lambda uml: not uml.find("Wrap gift").findall("extend")),
    (["keeper"], {"Is a kind of": "clerk"}, "relate", lambda uml: uml.find("keeper").findall("generalization")),
]


def correct_and_undo(review, corrections):
    """In one page, which saves most of the time and shows that it outlasts every step."""
    original = review.project.uml.read_bytes()
    for names, change, table, holds in corrections:
        assert holds(review.correct(names, change)), (names, change)
        assert [(name, len(tables)) for name, tables in review.tables.items()] == [(table, 1)]
        assert review.project.uml.read_bytes() != original
        review.undo()
        assert (review.tables, review.project.uml.read_bytes()) == ({}, original), (names, change)


def test_each_kind_of_correction_reaches_the_model_and_is_undone(review, project):
    correct_and_undo(review(project), CORRECTIONS)


def test_classes_are_corrected(review, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    corrections = [
        (["Boat"], {"Name": "Vessel"}, "rename", lambda uml: "Vessel" in uml.names("Class")),
        (["Day permit"], {"Merge into": "Permit"}, "merge", lambda uml: "Day permit" not in uml.names("Class")),
        (["Berth"], {"Add attributes": "depth"}, "add", lambda uml: uml.find("depth") in uml.find("Berth", "Class")),
        (["Berth", "Invoice line"], "#ignore", "ignore", lambda uml: "Invoice line" not in uml.names("Class")),
    ]
    with MarkedUp(tmp_path).tagger() as marina:
        marina.generate()
        correct_and_undo(review(marina), corrections)


def test_a_shape_is_renamed_in_three_actions_and_the_page_keeps_its_place(review, project):
    page = (opened := review(project)).page
    page.select_option("#actor", label="keeper")
    page.click("#matrix summary")
    shape = page.locator("#packages svg [data-id]", has_text="Count shelf")
    shape.click()
    top = page.locator(".use-cases:visible").bounding_box()["y"]
    page.keyboard.type("Count bins")
    page.keyboard.press("Enter")
    assert "Count bins" in opened.saved().names("UseCase")
    expect(page.locator("#packages svg [data-id]", has_text="Count bins")).to_be_in_viewport()
    expect(page.locator("#filtered")).to_contain_text("keeper: 3 requirements")
    expect(page.locator(".matrix")).to_be_hidden()
    assert page.locator(".use-cases:visible").bounding_box()["y"] == pytest.approx(top, abs=2)
    assert not project.generate(check=True).changed


def test_doubts_are_settled_by_keyboard(review, project, monkeypatch):
    sure = projects._reading

    def reading(text):
        actors = tuple(replace(actor, confidence=0.4) for actor in sure(text).actors)
        return replace(sure(text), actors=actors) if "keeper" in text else sure(text)

    monkeypatch.setattr(projects, "_reading", reading)
    page = (opened := review(project)).page
    badge = page.locator("nav a[href='#review'] small")
    expect(badge).to_have_text("3")
    for key in "jyi":
        page.keyboard.press(key)
    opened.saved()
    expect(badge).to_have_text("1")
    expect(page.locator("#review li")).to_be_focused()
    page.keyboard.press("e")
    page.keyboard.type("Count bins\n")
    assert "Count bins" in opened.saved().names("UseCase")
    expect(badge).to_have_text("0")
    assert [table["requirement"] for tables in opened.tables.values() for table in tables] == ["S-7", "S-9", "S-8"]
    page.keyboard.press("u")
    expect(badge).to_have_text("1")


def test_changes_from_outside_show_and_stay(review, project):
    page = (opened := review(project)).page
    opened.correct(["keeper"], {"Name": "storeman"})
    with project.papyrus() as papyrus:
        papyrus.rename("Count shelf", "Take inventory")
    expect(page.locator("#packages")).to_contain_text("Take inventory")

    written = opened.file.read_text("utf-8")
    opened.file.write_text(written + "[[ignore\n", "utf-8")
    expect(page.locator("#problem")).to_contain_text("is not valid TOML")
    opened.file.write_text(written + '[[ignore]]\nactor = "visitor"\n', "utf-8")
    expect(page.locator("#actors")).not_to_contain_text("visitor")

    # A correction goes by the name from before the edit.
    assert home(opened.correct(["Take inventory"], {"Package": "Orders"}), "Take inventory") == "Orders"
    opened.undo()
    assert opened.undo().associations("keeper", "Take inventory")
    assert opened.tables == {"ignore": [{"actor": "visitor"}]}


def test_in_a_large_model_only_what_was_opened_stays_open(review, project, monkeypatch):
    monkeypatch.setattr("req2uml.writers.report.page._MOST_UNFOLDED", 0)
    page = (opened := review(project)).page
    page.click("nav >> text=Stock")
    page.click(".package h3:text-is('Accounts')")
    opened.correct(["Count shelf"], {"Package": "Accounts"})
    expect(page.locator(".package[open] h3")).to_have_text(["Accounts", "Stock"])
    expect(page.locator(".package[open] .use-cases").first).to_contain_text("Count shelf")
    page.fill("#search", "shelf")
    expect(page.locator(".package:visible h3")).to_have_text(["Accounts"])
