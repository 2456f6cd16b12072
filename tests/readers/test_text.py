"""Plain text, Markdown and Gherkin."""

import textwrap

import pytest
from readers.samples import ids, placed, reasons, texts

STORY = "As a porter, I want to log a move, so that the ward knows where its patient is."


@pytest.mark.parametrize(
    "text",
    [
        "US-12: As a porter, I want to log a move, so that the ward\nknows where its patient is.",
        "- US-12: As a porter, I want to log a move,\n  so that the ward knows where its patient is.",
        "• [US-12] As a porter,\nI want to log a move,\nso that the ward knows where its patient is.",
        f"3. US-12 - {STORY}",
        f"US-12\t{STORY}",
    ],
)
@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_a_wrapped_story_with_a_bullet_and_an_id_is_one_requirement(read, name, text):
    assert placed(read(name, text)) == [("US-12", (), STORY)]


@pytest.mark.parametrize("width", [50, 60, 72, 80])
def test_the_width_of_wrapping_changes_nothing(read, width):
    stories = [STORY.replace("porter", role) for role in ("porter", "ward sister", "night nurse", "Site Manager")]
    assert texts(read("a.txt", "\n".join(textwrap.fill(story, width) for story in stories))) == stories


def test_lines_without_full_stops_stay_apart(read):
    lines = ["Export timesheets", "Approve leave", "Login", "The system shall lock old periods", "as a boss i want x"]
    assert texts(read("a.txt", "\n".join(lines))) == lines


def test_a_product_name_in_lower_case_starts_a_line(read):
    lines = ["The gateway shall speak protocol 2.1", "tideWatch shall log each reading."]
    assert texts(read("a.txt", "\n".join(lines))) == lines


def test_a_wrapped_line_that_looks_like_an_attribute_runs_on(read):
    text = "As a planner, I want to list every job that still has the\nstatus: open, so that none is late."
    assert texts(read("a.txt", text)) == [text.replace("\n", " ")]


def test_sentences_of_prose_continue_each_other(read):
    intake = read("a.txt", "Wardens inspect plots, e.g. in May. They also\nissue warnings.\n\nTenants pay rent.\n")
    assert [(r.text, r.continues, r.source.line) for r in intake.requirements] == [
        ("Wardens inspect plots, e.g. in May.", False, 1),
        ("They also issue warnings.", True, 1),
        ("Tenants pay rent.", False, 4),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_chinese_is_split_at_lines_and_full_stops(read, encoding):
    intake = read("a.txt", "1. 读者可以借书\n系统应记录罚款。系统应发送提醒。\n".encode(encoding))
    assert texts(intake) == ["读者可以借书", "系统应记录罚款。", "系统应发送提醒。"]


def test_each_bullet_after_shall_is_a_requirement(read):
    intake = read("a.txt", "R-4: The till shall:\n- print receipts;\n- Email receipts; and\n- archive receipts.\n")
    assert texts(intake) == [f"The till shall {verb} receipts." for verb in ("print", "email", "archive")]
    assert ids(intake) == ["R-4(1)", "R-4(2)", "R-4(3)"]


def test_a_list_of_nouns_stays_in_its_sentence(read):
    intake = read("a.md", "A receipt shall show:\n\n- date\n- total\n")
    assert texts(intake) == ["A receipt shall show: date, total."]


def test_lettered_clauses_take_the_id_above(read):
    intake = read(
        "a.txt", "4.2 The till shall take cards.\na. The till shall ask for a PIN.\nb. Refunds must be logged."
    )
    assert ids(intake) == ["4.2", "4.2(a)", "4.2(b)"]


def test_criteria_stay_with_their_story(read):
    text = f"{STORY}\nAcceptance criteria:\n- The move must have a time\n- The ward is told\n\nClerks can print labels."
    intake = read("a.txt", text)
    assert texts(intake) == [STORY, "Clerks can print labels."]
    assert intake.requirements[0].acceptance_criteria == ("The move must have a time", "The ward is told")


def test_front_and_back_matter_give_no_requirements(read):
    intake = read(
        "a.md",
        """\
---
owner: ward
---
## Contents
- [Moves](#moves)
## Introduction
Readers should know the hospital.
## Moves
This section describes the moves of patients.
### US-1 Log a move
**As a** porter, **I want** to log a move.

**Priority:** High

#### Acceptance criteria
- The move must have a time
### Storage
~~Porters can fax a move.~~

```sql
select 1
```
| ID | Requirement |
|---|---|
| R-2 | The system shall keep moves. |
## Glossary
Move: a trip that a porter can make.
""",
    )
    assert placed(intake) == [
        ("US-1", ("Moves",), "As a porter, I want to log a move."),
        ("R-2", ("Moves", "Storage"), "The system shall keep moves."),
    ]
    assert {"table of contents", "background", "struck through", "code or diagram"} <= set(reasons(intake))


def test_a_feature_file_gives_its_story(read):
    text = """\
@wip @US-4
Feature: Refunds
  As a clerk
  I want to refund an order

  Scenario: In full
    Given a paid order
    Then the buyer must get it all back
"""
    (story,) = read("a.feature", text).requirements
    assert (story.id, story.text, story.source.line) == ("US-4", "As a clerk I want to refund an order", 2)
    assert story.acceptance_criteria == ("Scenario: In full Given a paid order Then the buyer must get it all back",)


def test_a_feature_without_a_story_gives_its_name(read):
    assert texts(read("a.feature", "Feature: Refund orders\n  Scenario: a\n    Given b\n")) == ["Refund orders"]
