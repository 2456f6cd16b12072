import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from lxml import etree
from markdown_it import MarkdownIt
from sample_models import HOSTILE
from support import run

import req2uml

GREEN, RED, AMBER = "#1A7F37", "#CF222E", "#BF8700"


@pytest.fixture
def changed(project):
    shutil.copytree("model", "before")
    project.regenerate(
        {
            "S-15": ("Orders", "As a courier, I want to view order."),
            "S-2": None,
            "S-3": "As a manager, I want to approve order and print invoice.",
            "S-4": "Check stock includes place order.",
        }
    )
    return req2uml.diff("before", "model")


def test_the_picture_colours_what_changed(changed):
    assert run("diff", "before", "model", "-o", "diff.svg").exit_code == 0
    picture = etree.parse("diff.svg")
    outlines = {
        " ".join(group.itertext()): group.find("{*}ellipse").get("stroke")
        for group in picture.iter("{*}g")
        if group.get("data-id") and group.find("{*}ellipse") is not None
    }
    assert (outlines["+ View order"], outlines["− Cancel order"], outlines["Δ Approve order"]) == (GREEN, RED, AMBER)
    assert outlines["Wrap gift"] not in (GREEN, RED, AMBER)
    assert "Open account" not in outlines
    lines = [group[0].get("stroke") for group in picture.iter("{*}g") if group.get("data-ends")]
    assert (lines.count(GREEN), lines.count(RED)) == (4, 4)


def test_plantuml_has_the_same_colours(changed):
    text = run("diff", "before", "model", "--format", "plantuml").stdout
    assert (text.count(f"[{GREEN}"), text.count(f"[{RED}")) == (4, 4)


def test_a_picture_of_no_changes(project):
    assert "No diagram changed" in "".join(
        etree.fromstring(run("diff", "model", "model", "--format", "svg").stdout).itertext()
    )


def test_names_stay_text_in_markdown(changed):
    names = [*HOSTILE, "two\nlines \x1b[31m", "@team #12 `code` ![x](y)"]
    difference = replace(changed, changes=tuple(req2uml.Change("added", "actor", "", name) for name in names))
    html = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(req2uml.render_diff_markdown(difference))
    cells = [row[2] for row in etree.HTML(html).iterfind(".//tbody/tr")]
    assert not any(len(cell) for cell in cells)
    assert [cell.text.replace("\u2060", "") for cell in cells] == [*HOSTILE, "two lines [31m", names[-1]]
    assert "@team" not in html
    assert "\x1b" not in req2uml.render_diff_text(difference)


def test_markdown_fits_into_a_comment(changed):
    text = req2uml.render_diff_markdown(replace(changed, changes=changed.changes * 1000))
    assert len(text) < 65_536
    assert "more are left out here" in text


def test_the_suffix_chooses_the_format(changed):
    run("diff", "before", "model", "-o", "out/changes.md")
    assert "| added | use case | View order | Orders | courier; EQ; S-15 |" in Path("out/changes.md").read_text()
