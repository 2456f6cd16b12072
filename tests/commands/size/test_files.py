"""The marina of marked_up.py, counted by hand.

Functions: Register boat, Renew permit, Issue permit, Create invoice and Delete invoice line are EIs, and the three
others EQs: 8 x 4 = 32. Files: Boat, Permit with Day permit, and Invoice with its lines: 3 x 7 = 21.
"""

from pathlib import Path

import pytest
from arranging import arranged, story
from lxml import html
from marked_up import MarkedUp
from support import run, run_json

import req2uml
from req2uml.corrections import Merge
from req2uml.elements.sizing.rules import RULE_SETS


@pytest.fixture
def marina(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with MarkedUp(tmp_path).tagger() as project:
        yield project


def files(size):
    return {each["name"]: (each["type"], each["classes"][1:]) for each in size["data_functions"]}


def test_files_are_classes_with_their_kinds_and_parts(marina):
    size = run_json("size", marina.backlog)
    assert files(size) == {
        "Boat": ("ILF", []),
        "Permit": ("ILF", ["Day permit"]),
        "Invoice": ("ILF", ["Invoice line"]),
    }
    assert size["function_points"] == 53
    assert size["possible_data"] == ["Berth"]
    # The detailed rating finds four transactions low. Average files weigh 3 more, and Berth may be one.
    assert size["range"] == [53 - 4, 53 + 3 * 3 + 10]


def test_only_a_named_source_makes_an_external_file(marina):
    lines = [
        "output | As a [skipper|A], I want to [see|EQ] a [surveyor|O K].",
        "output | As a [skipper|A], I want to [view|EQ] [tide tables|O K] [from the weather office|M].",
        "input | As a [warden|A], I want to [add|EI] a [boat category|O K].",
    ]
    marina.change({f"N-{at}": marina.row(line) for at, line in enumerate(lines)})
    size = run_json("size", marina.backlog)
    assert files(size).keys() == {"Boat", "Permit", "Invoice", "Tide table"}
    assert (files(size)["Tide table"][0], size["possible_data"]) == ("EIF", ["Berth", "Surveyor"])


def test_the_detailed_rating_is_the_same_for_the_uml_file(marina):
    fields = ", ".join(f"[reading {letter}|F of:a]" for letter in "bcdefghijklmnopqrs")
    line = f"other | A [permit|K:a] records {fields}."
    marina.regenerate({"M-20": marina.row(line)})
    size = run_json("size", marina.backlog, "--rules", "ifpug-detailed")
    rated = {each["name"]: (each["det"], each["complexity"]) for each in size["functions"] + size["data_functions"]}
    assert rated["Permit"] == (22, "average")
    assert rated["Issue permit for boat"] == (22, "high")
    assert (rated["Renew permit"], rated["Search berths"]) == ((3, "low"), (None, "average"))
    of_file = run_json("size", marina.uml, "--rules", "ifpug-detailed")
    assert all(of_file[key] == size[key] for key in ("total", "packages", "data_functions", "range"))


@pytest.mark.parametrize(
    ("type_", "fields", "groups", "complexity"),
    [
        ("EI", 4, 2, "low"),
        ("EI", 5, 2, "average"),
        ("EO", 20, 1, "average"),
        ("EQ", 6, 4, "high"),
        ("ILF", 19, 5, "low"),
    ],
)
def test_the_edges_of_the_bands(type_, fields, groups, complexity):
    assert RULE_SETS["ifpug-detailed"].complexity(type_, fields, groups) == complexity


def test_rows_add_up_and_the_report_lists_the_files(marina):
    Path("req2uml.toml").write_text('[size.data]\n"audit trail" = "ILF"\n"invoice line" = "ILF"\nberths = "EIF"\n')
    size = run_json("size", marina.backlog)
    assert sum(each["points"] for each in (*size["packages"], size["without_package"])) == size["function_points"] == 72
    run("generate", marina.backlog)
    page = html.fromstring(marina.files()["report.html"])
    *rows, total = (int(row.xpath("td")[-2].text_content()) for row in page.xpath("//table[@class='size']/tbody/tr"))
    assert sum(rows) == total == 72
    assert set(page.xpath("//table[@class='files']/tbody/tr/td[1]/text()")) == files(size).keys()


@pytest.mark.parametrize("spelt_out", [[], ["Add product"], ["Create product", "Edit product", "Remove product"]])
def test_manage_counts_as_what_it_stands_for(spelt_out):
    size = req2uml.size(arranged([story("buyer", name) for name in ("Manage products", *spelt_out)]).model)
    assert (size.points, size.total.counts["EI"], size.total.counts["EQ"]) == (23, 3, 1)


def test_a_managing_use_case_has_its_points_in_the_model(project):
    project.regenerate({"S-20": ("Stock", "As a keeper, I want to manage suppliers.")})
    assert project.papyrus().stereotypes("Manage suppliers")["Function"].get("weight") == "16"
    assert run_json("size", project.uml)["total"] == run_json("size", project.backlog)["total"]


def test_a_merge_of_different_functions_says_what_it_costs():
    rows = [story("buyer", name) for name in ("Add product", "Delete product", "Track parcel", "Follow delivery")]
    merges = Merge(use_cases=("Add product", "Delete product")), Merge(use_cases=("Track parcel", "Follow delivery"))
    size = req2uml.size(arranged(rows, *merges).model, req2uml.Options(corrections=merges))
    assert size.notices == (
        "[[merge]] joins different functions ('Add product', 'Delete product'), which takes 4 points off the size.",
    )


def test_without_classes_an_empty_noun_is_no_file():
    rows = [story("buyer", name) for name in ("Add way", "Edit way", "Wrap gift", "Add supplier")]
    assert [each.name for each in req2uml.size(arranged(rows).model).data_functions] == ["supplier"]


def test_lint_finds_data_that_is_only_read_or_only_created(marina):
    def found():
        result = run("lint", marina.backlog, "--only", "never-created,never-read")
        return [line.partition(": ")[2].partition(",")[0] for line in result.stdout.splitlines()]

    assert found() == [
        "never-created 'View berth' reads 'Berth'",
        "never-read 'Create invoice' creates 'Invoice'",
    ]
    Path("req2uml.toml").write_text('[size.data]\nberth = "EIF"\n')
    assert len(found()) == 1
