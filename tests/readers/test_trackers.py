"""What Jira, GitHub, Azure DevOps and Trello export."""

import json

import pytest
from readers.samples import delimited, ids, placed, reasons, texts

from req2uml.errors import Req2UmlError

RENT = "As a gardener, I want to rent a plot."
MOW = "As a warden, I want to mow the paths."


def issue(number, summary=RENT, **fields):
    return {"id": str(900 + number), "key": f"AL-{number}", "fields": {"summary": summary, **fields}}


def node(kind, *content, **attributes):
    children = [{"type": "text", "text": part} if isinstance(part, str) else part for part in content]
    return {"type": kind, "content": children, "attrs": attributes}


def graphql(number, has_next):
    page = {"pageInfo": {"hasNextPage": has_next}, "nodes": [{"number": number, "title": RENT}]}
    return {"data": {"repository": {"issues": page}}}


PAGES = {
    "nextPageToken": [{"issues": [issue(1)], "nextPageToken": "t", "isLast": False}, {"issues": [issue(2)]}],
    "startAt": [{"startAt": n, "total": 2, "issues": [issue(n)]} for n in range(2)],
    "graphql --paginate": [graphql(1, True), graphql(2, False)],
    "api --paginate": [{"total_count": 2, "items": [{"number": n, "title": RENT}]} for n in (1, 2)],
    "nextLink": [
        {"value": [{"id": 1, "title": RENT}], "@odata.nextLink": "next"},
        {"value": [{"id": 2, "title": MOW}]},
    ],
}


@pytest.mark.parametrize("remedy", PAGES)
def test_a_first_page_is_refused_and_all_pages_are_read(read, remedy):
    first, last = map(json.dumps, PAGES[remedy])
    for part in (first, first + first):
        with pytest.raises(Req2UmlError, match=rf"a\.json:1: .*{remedy}"):
            read("a.json", part)
    for whole in (first + last, f"{last}\n{first}", f"[{first},{last}]"):
        assert len(set(ids(read("a.json", whole)))) == 2


def test_pages_are_counted_against_the_total(read):
    def pages(*totals):
        return json.dumps([{"startAt": n, "total": total, "issues": [issue(n)]} for n, total in enumerate(totals)])

    with pytest.raises(Req2UmlError, match="has 3 items, and only 2"):
        read("a.json", pages(3, 3))
    assert len(texts(read("a.json", pages(2, 3, 3)))) == 3


def test_other_totals_and_the_pages_of_comments_do_not_count(read):
    assert texts(read("a.json", json.dumps({"total": 40, "items": [{"id": 1, "text": RENT}]}))) == [RENT]
    commented = issue(1, comment={"startAt": 0, "total": 70, "values": []})
    assert texts(read("a.json", json.dumps({"total": 1, "issues": [commented]}))) == [RENT]


@pytest.mark.parametrize(
    "reply",
    [
        {"errorMessages": ["Come back later"], "errors": {}},
        {"errorMessages": [], "errors": {"jql": "Come back later"}},
        {"message": "Come back later", "documentation_url": "https://example.org"},
        {"data": None, "errors": [{"message": "Come back later"}]},
        {"$id": "1", "message": "Come back later", "typeKey": "BusyException"},
    ],
)
def test_an_error_reply_is_refused_with_its_message(read, reply):
    with pytest.raises(Req2UmlError, match=r"a\.json:2: holds an error .*Come back later"):
        read("a.json", f"{json.dumps({'issues': [issue(1)]})}\n{json.dumps(reply)}")


def test_a_list_as_long_as_a_page_of_github_is_pointed_out(read):
    intake = read("a.json", json.dumps([{"number": n, "title": RENT} for n in range(30)]))
    assert "--paginate" in intake.notices[0]


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        ("I want to -buy or sub-let- rent a plot.", "I want to rent a plot."),
        ("I want to {-}buy{-} rent -3- 2 plots.", "I want to rent 2 plots."),
        ("-I want to keep goats.-\n\nI want to keep bees.", "I want to keep bees."),
        ("bq. +I want to+ rent 90 m{^}2{^}\\\\so that I store CO~2~.", "I want to rent 90 m² so that I store CO₂."),
        ("||As a|gardener|\n||I want|a [shed|https://example.org]|", "As a gardener I want a shed"),
        ("I want to write to [~accountid:12ab].", "I want to write to @user."),
        ("I want pre- and post-frost alerts - by e-mail - from -5 to -1 degrees.", None),
        (r"I want C++ and A+ soil lists in \\shed\lists.", None),
        ("I want {{dig -deep- now}} to work.", "I want dig -deep- now to work."),
    ],
)
def test_jiras_markup(read, markup, shown):
    rows = [("Issue key", "Summary", "Description"), ("AL-1", "Plots", markup)]
    assert texts(read("a.csv", delimited(rows))) == [shown or markup]
    assert texts(read("a.json", json.dumps([issue(1, "Plots", description=markup)]))) == [shown or markup]


def test_dashes_strike_nothing_outside_jiras_descriptions(read):
    text = "The rent -water included- shall be due in May."
    assert texts(read("a.csv", f"ID,Description\n1,{text}")) == [text]
    assert texts(read("a.csv", f"Issue key,Summary\nAL-1,{text}")) == [text]


@pytest.mark.parametrize(
    "html",
    [
        '<span style="text-decoration: line-through"><span>sell</span> or </span>rent 10<sup>3</sup> plots',
        '<strike class="old">sell </strike>rent 10<sup><b>3</b></sup> plots<o:p></o:p>',
    ],
)
def test_struck_and_raised_html(read, html):
    item = {"id": 4, "fields": {"System.Title": "Plots", "System.Description": f"<div>I want to {html}</div>"}}
    assert texts(read("a.json", json.dumps({"count": 1, "value": [item]}))) == ["I want to rent 10³ plots"]


def test_atlassians_document_format(read):
    def row(*cells):
        return node("tableRow", *(node("tableCell", node("paragraph", cell)) for cell in cells))

    squared = {"type": "text", "text": "2", "marks": [{"type": "subsup", "attrs": {"type": "sup"}}]}
    date, card = node("date", timestamp="1777593600000"), node("inlineCard", url="https://example.org/fees")
    documents = [
        [
            node(
                "paragraph",
                "From ",
                date,
                " each m",
                squared,
                " shall cost as in ",
                card,
                node("placeholder", text="?"),
            )
        ],
        [node("decisionList", node("decisionItem", "Gates shall lock"), node("decisionItem", "Taps shall close"))],
        [node("table", row("As a", "warden"), row("I want", "a map"))],
        [node("paragraph", RENT), node("expand", node("paragraph", "A key is issued."), title="Acceptance criteria")],
    ]
    issues = [issue(n, "Plots", description=node("doc", *content)) for n, content in enumerate(documents)]
    intake = read("a.json", json.dumps({"issues": issues}))
    assert texts(intake) == [
        "From 2026-05-01 each m² shall cost as in https://example.org/fees",
        "Gates shall lock. Taps shall close",
        "As a warden I want a map",
        RENT,
    ]
    assert intake.requirements[3].acceptance_criteria == ("A key is issued.",)


def test_jiras_custom_fields_and_types(read):
    names = {"customfield_1": "User Story", "customfield_2": "Epic Link", "customfield_3": "User Story"}
    issues = [
        issue(1, "Tenancy", issuetype={"name": "Campaign", "hierarchyLevel": 1}),
        issue(2, "Renting", issuetype={"name": "Story"}, customfield_1=RENT, customfield_2="AL-1", customfield_3=None),
        issue(3, "Draw the form", issuetype={"name": "Piece", "subtask": True}),
    ]
    intake = read("a.json", json.dumps({"names": names, "issues": issues}))
    assert placed(intake) == [("AL-2", ("Tenancy",), RENT)]
    assert [(item.id, item.reason) for item in intake.skipped] == [("AL-1", "epic or feature"), ("AL-3", "subtask")]


def test_githubs_parent_issues_are_structure(read):
    def item(number, title, parent=None):
        return {"url": f"https://x/a/{number}", "number": number, "title": title, "labels": [], **(parent or {})}

    items = [
        item(1, "Tenancy"),
        item(2, RENT, {"parent_issue_url": "https://x/a/1"}),
        item(3, MOW, {"parent_issue_url": "https://x/other/1"}),
    ]
    assert placed(read("a.json", json.dumps(items))) == [("2", ("Tenancy",), RENT), ("3", (), MOW)]


def test_azures_types_reasons_and_areas(read):
    others = ["Shared Steps", "Code Review Response", "Feedback Request", "Risk", "Issue"]
    rows = [
        ("ID", "Work Item Type", "Title", "Reason", "Area Path"),
        (1, "User Story", RENT, "New", r"Gardens\Office\Tenancy"),
        (2, "User Story", MOW, "New", "Gardens"),
        (3, "User Story", MOW, "Obsolete", "Gardens"),
        *((n, kind, "Check the hose", "New", "Gardens") for n, kind in enumerate(others, start=4)),
    ]
    intake = read("a.csv", delimited(rows))
    assert placed(intake) == [("1", ("Office", "Tenancy"), RENT), ("2", (), MOW)]
    assert reasons(intake) == {"rejected": 1, "test": 1, "task": 3, "note": 1}
    assert texts(read("a.csv", "ID,Work Item Type,Title\n1,Issue,Rent a plot")) == ["Rent a plot"]


def test_trellos_archive_and_checklists(read):
    board = {
        "name": "Gardens",
        "lists": [{"id": "now", "closed": False}, {"id": "old", "closed": True}],
        "cards": [
            {"id": "a", "name": RENT, "idList": "now", "closed": False},
            {"id": "b", "name": MOW, "idList": "now", "closed": True},
            {"id": "c", "name": MOW, "idList": "old", "closed": False},
        ],
        "checklists": [{"idCard": "a", "name": "Acceptance criteria", "checkItems": [{"name": "A key is issued"}]}],
    }
    intake = read("a.json", json.dumps(board))
    assert (ids(intake), reasons(intake)) == (["a"], {"archived": 2})
    assert intake.requirements[0].acceptance_criteria == ("A key is issued",)
    assert ids(read("a.json", json.dumps(board), include=("rejected",))) == ["a", "b", "c"]


def test_a_closed_issue_is_not_archived(read):
    assert texts(read("a.json", json.dumps([{"number": 1, "title": RENT, "closed": True}]))) == [RENT]


def test_a_reply_without_fields_has_no_requirements(read):
    with pytest.raises(Req2UmlError, match="has no requirements"):
        read("a.json", '{"data": {"repository": {}}}')
