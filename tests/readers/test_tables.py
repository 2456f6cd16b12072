"""CSV, Excel and the JSON of trackers."""

import json

import pytest
from readers.samples import EXPECTED, ROWS, archive, delimited, ids, members, placed, reasons, texts, workbook

from req2uml.errors import Req2UmlError

JIRA = [
    ("Summary", "Issue key", "Issue id", "Issue Type", "Status", "Parent"),
    ("Moves", "W-1", "101", "Epic", "Open", ""),
    ("Log a move", "W-2", "102", "Story", "Done", "101"),
    ("Moves vanish", "W-3", "103", "Bug", "Open", "101"),
    ("Add an index", "W-4", "104", "Task", "Open", ""),
    ("Draw the form", "W-5", "105", "Sub-task", "Open", "102"),
    ("Fax a move", "W-6", "106", "Story", "Won't Do", "101"),
]


def test_a_row_of_id_and_text_is_always_one_requirement(read):
    cells = [
        "Overview",
        "text",
        "Story",
        "Priority: high",
        "Given a till, when it fails, then call us",
        "Wardens inspect plots. They issue warnings.",
        "The till shall:",
        "Acceptance criteria: it works",
        "A-380 seats shall cost a*b*c <price> & x_y_z.",
        "=1+1",
        "42",
    ]
    rows = [(key, text) for key, text in zip(["1.0", "1.10", "007", "abc", *"3456789"], cells, strict=True)]
    assert placed(read("a.csv", delimited([("id", "text"), *rows]))) == [(key, (), text) for key, text in rows]


@pytest.mark.parametrize(
    "text",
    [
        delimited(ROWS, delimiter=";"),
        delimited(ROWS, delimiter="|", quoting=1),
        "sep=;\n" + delimited(ROWS, delimiter=";"),
        delimited([("Requirements", "", ""), ("Exported on Monday",), (), *ROWS]),
        delimited([(" id ", "EPIC", "tExt"), ("", "", ""), *ROWS[1:3], (), ROWS[0], *ROWS[3:]]),
        delimited([ROWS[0], ("-", "-", "-"), *ROWS[1:]]),
        delimited([("", *reversed(row), "") for row in ROWS]),
    ],
)
def test_ways_of_saving_a_table_change_nothing(read, text):
    assert placed(read("a.csv", text)) == EXPECTED


def test_epics_are_structure_and_other_work_is_counted(read):
    intake = read("jira.csv", delimited(JIRA))
    assert placed(intake) == [("W-2", ("Moves",), "Log a move")]
    assert reasons(intake) == {"epic or feature": 1, "bug": 1, "task": 1, "subtask": 1, "rejected": 1}


def test_include_reads_what_is_left_out(read):
    assert ids(read("jira.csv", delimited(JIRA), include=("bug", "rejected"))) == ["W-2", "W-3", "W-6"]


def test_every_value_of_a_repeated_column_is_read(read):
    text = '"Summary","Labels","Labels","Description"\n"Log a move","ward","",""\n"Moves vanish","ward","bug",""\n'
    intake = read("jira.csv", text)
    assert (texts(intake), reasons(intake)) == (["Log a move"], {"bug": 1})


@pytest.mark.parametrize(
    "description",
    [
        "h2. Story\n*As a* porter, *I want* to log a move\n\nh2. Acceptance criteria\n* It must save\n* It shows",
        "## Story\n**As a** porter, I want to log a move\n## Acceptance Criteria\n- [ ] It must save\n- It shows",
        "<div>As a&nbsp;<b>por</b>ter, I want to log a move</div><div><b>Acceptance criteria:</b></div>"
        "<ul><li>It must save</li><li>It shows</li></ul>",
    ],
)
def test_a_story_is_found_in_a_description_with_markup(read, description):
    (story,) = read("a.csv", delimited([("Key", "Summary", "Description"), ("W-1", "Moves", description)])).requirements
    assert story.text == "As a porter, I want to log a move"
    assert story.acceptance_criteria == ("It must save", "It shows")


def test_a_summary_may_start_with_a_number_of_its_own(read):
    rows = [("Key", "Summary", "Description"), ("W-1", "US-3: As a porter, I want a map.", "Staff should agree.")]
    assert placed(read("a.csv", delimited(rows))) == [("W-1", (), "As a porter, I want a map.")]


def test_the_tree_of_azure_devops(read):
    text = "ID,Work Item Type,Title 1,Title 2,Title 3\n1,Epic,Wards,,\n2,Feature,,Moves,\n3,User Story,,,Log a move\n"
    assert placed(read("a.csv", text)) == [("3", ("Wards", "Moves"), "Log a move")]


def test_a_story_in_three_columns(read):
    intake = read("a.csv", "As a,I want to,So that\nPorter,Log a move,the ward knows\n")
    assert texts(intake) == ["As a porter, I want to log a move, so that the ward knows."]


def test_columns_can_be_named(read):
    text = (
        "Nr,Kz,Wish,Why,Art,Stand,Topf\n1,K-1,Log a move,Save time,Story,neu,Moves\n2,K-2,Mend it,It broke,Bug,neu,\n"
    )
    names = {"id": "Kz", "text": "wish", "type": "Art", "status": "Stand", "parent": "Topf"}
    intake = read("a.csv", text, **{f"{role}_column": name for role, name in names.items()})
    assert placed(intake) == [("K-1", ("Moves",), "Log a move")]


def test_the_type_story_is_not_taken_for_a_header(read):
    text = "ID,Type,Wish\nW-1,Story,Log a move between wards\nW-2,Story,Print a map of the site\n"
    assert texts(read("a.csv", text)) == ["Log a move between wards", "Print a map of the site"]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("ID,Type,Status\nW-1,Story,Open\nW-2,Story,Done\n", {}, "no column holds requirements"),
        ("A,B\nClerks can add fines.,Clerks can add notes.\n", {}, "could both hold"),
        ('id,text\n1,"Log a move\n2,Print a map\n', {}, "a.csv:2: a quotation mark"),
        ("id,text,status\n1,Add, edit moves,Open\n", {}, "a.csv:2: has 4 fields"),
        ("id,text\n1,Log a move\n", {"text_column": "Wish"}, "no column 'Wish'"),
        ("id,type,text\n1,Bug,Moves vanish\n", {}, "--include bug"),
    ],
)
def test_an_ambiguous_table_names_the_cause(read, text, options, message):
    with pytest.raises(Req2UmlError, match=message):
        read("a.csv", text, **options)


def test_a_sheet_with_a_title_an_empty_cell_and_a_formula(read):
    rows = [("Ward backlog",), (), ("ID", "Owner", "Requirement"), ("", "", "Log a move"), (8, "Ward", "Print a map")]
    data = workbook({"Sheet1": rows}, lambda sheet: sheet.write_formula("A4", '="R-"&ROW()', None, "R-4"))
    assert placed(read("a.xlsx", data)) == [("R-4", (), "Log a move"), ("8", (), "Print a map")]


@pytest.mark.parametrize("cell", [b'"><f>ROW()</f><v/></c>', b'" t="e"><f>A0</f><v>#REF!</v></c>'])
def test_an_id_whose_formula_has_no_value_is_refused(read, cell):
    parts = members(workbook({"S": [("ID", "Text"), (7, "Log a move")]}))
    parts["xl/worksheets/sheet1.xml"] = parts["xl/worksheets/sheet1.xml"].replace(b'"><v>7</v></c>', cell)
    with pytest.raises(Req2UmlError, match="cell A2 has no value"):
        read("a.xlsx", archive(parts))


def test_a_windows_line_break_in_a_cell(read):
    data = workbook({"S": [("ID", "Text"), (1, "As a porter,\r\nI want a map.")]})
    assert texts(read("a.xlsx", data)) == ["As a porter, I want a map."]


def test_merged_cells_hold_for_all_their_rows(read):
    def merge(sheet):
        for cells, text in [("A2:A4", "Moves"), ("B2:B3", "Log a move")]:
            sheet.merge_range(cells, text)

    rows = [("Epic", "Story", "Acceptance criteria"), ("", "", "It is saved"), ("", "", "It shows"), ("", "Undo it")]
    intake = read("a.xlsx", workbook({"S": rows}, merge))
    assert placed(intake) == [(None, ("Moves",), "Log a move"), (None, ("Moves",), "Undo it")]
    assert intake.requirements[0].acceptance_criteria == ("It is saved", "It shows")


def test_only_the_shown_sheets_with_requirements_are_read(read):
    def hide(sheet):
        sheet.hide()
        sheet.worksheet_meta.activesheet = 1

    sheets = {
        "Old": [("ID", "Text"), ("R-0", "Fax a move")],
        "Cover": [("Ward software",), ("Version 2",)],
        "Moves": [("ID", "Text"), ("R-1", "Log a move")],
        "Maps": [("ID", "Text"), ("R-2", "Print a map")],
        "Team": [("Name", "Description"), ("Porters", "Move the patients")],
    }
    intake = read("a.xlsx", workbook(sheets, hide))
    assert placed(intake) == [("R-1", ("Moves",), "Log a move"), ("R-2", ("Maps",), "Print a map")]
    assert reasons(intake) == {"hidden sheet": 1, "sheet without requirements": 2}


def test_github_issues_in_pages(read):
    first = [
        {"id": 90, "number": 3, "title": "Moves", "body": "As a porter, I want to log a move.", "labels": []},
        {"id": 91, "number": 4, "title": "Tidy up", "pull_request": {"url": "x"}},
        {"id": 92, "number": 5, "title": "Moves vanish", "labels": [{"name": "ward"}, {"name": "type: bug"}]},
    ]
    second = [{"id": 93, "number": 6, "title": "Fax a move", "body": None, "state_reason": "not_planned"}]
    intake = read("a.json", json.dumps(first) + json.dumps(second))
    assert placed(intake) == [("3", (), "As a porter, I want to log a move.")]
    assert reasons(intake) == {"pull-request": 1, "bug": 1, "rejected": 1}


def test_jira_json_with_rich_text(read):
    def node(kind, *content):
        return {"type": kind, "content": [{"type": "text", "text": c} if isinstance(c, str) else c for c in content]}

    description = node(
        "doc",
        node("paragraph", "As a por", "ter, I want to log a move."),
        node("heading", "Acceptance criteria"),
        node("bulletList", node("listItem", node("paragraph", "It must save"))),
    )
    fields = {"summary": "Log", "description": description, "parent": {"key": "W-1", "fields": {"summary": "Moves"}}}
    intake = read("a.json", json.dumps({"total": 1, "issues": [{"id": "102", "key": "W-2", "fields": fields}]}))
    assert placed(intake) == [("W-2", ("Moves",), "As a porter, I want to log a move.")]
    assert intake.requirements[0].acceptance_criteria == ("It must save",)


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (["Log a move"], (None, ())),
        ({"R1": "Log a move"}, ("R1", ())),
        ({"Moves": ["Log a move"]}, (None, ("Moves",))),
        (
            {"name": "Ward", "epics": [{"name": "Moves", "stories": [{"id": 1, "story": "Log a move"}]}]},
            ("1", ("Moves",)),
        ),
        ({"count": 1, "value": [{"id": 7, "fields": {"System.Title": "Log a move"}}]}, ("7", ())),
    ],
)
def test_shapes_of_json(read, value, expected):
    assert placed(read("a.json", json.dumps(value))) == [(*expected, "Log a move")]


def test_totals_and_criteria_are_known_by_the_language_of_their_cell(read):
    intake = read("a.csv", "需求描述,点数\n店员可以打印标签。验收标准：标签含条码,3\n合计,3\nTotal,3\n")
    assert [(each.text, each.acceptance_criteria) for each in intake.requirements] == [
        ("店员可以打印标签。", ("标签含条码",))
    ]
    assert [each.reason for each in intake.skipped] == ["row of totals"] * 2
