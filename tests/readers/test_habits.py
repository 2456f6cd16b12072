"""Files as other trackers, other locales and careful authors make them."""

import io
import json

import pytest
import xlsxwriter
from readers.samples import delimited, ids, paragraph, placed, reasons, table, texts, word, workbook

LABEL = "As a clerk, I want to print a label."
SCAN = "As a driver, I want to scan a parcel."
ASSIGN = "Planners can assign a task"
LOG = "The system shall log refunds."


@pytest.mark.parametrize(
    ("header", "bug", "rejected"),
    [
        (
            "Zusammenfassung;Vorgangsschlüssel;Vorgangs-ID;Vorgangstyp;Status;Übergeordnet;Beschreibung",
            "Fehler",
            "Abgelehnt",
        ),
        ("Résumé;Clé de ticket;ID de ticket;Type de ticket;État;Parent;Description", "Bogue", "Annulé"),
        (
            "Resumen;Clave de incidencia;ID de la incidencia;Tipo de Incidencia;Estado;Principal;Descripción",
            "Error",
            "Cancelado",
        ),
    ],
)
def test_export_in_the_language_of_its_user(read, header, bug, rejected):
    rows = [
        "Shipping;P-1;101;Epic;;;",
        f"{LABEL};P-2;102;Story;;101;",
        f"{SCAN};P-3;103;Story;{rejected};101;",
        f"Blank label;P-4;104;{bug};;101;It should not be blank",
    ]
    intake = read("a.csv", "\n".join([header, *rows]).encode("cp1252"))
    assert placed(intake) == [("P-2", ("Shipping",), LABEL)]
    assert reasons(intake) == {"epic or feature": 1, "bug": 1, "rejected": 1}


@pytest.mark.parametrize("header", [("Card ID", "Card Name", "Card Description"), ("Task ID", "Name", "Notes")])
def test_cards_with_and_without_a_description(read, header):
    intake = read("a.csv", delimited([header, ("1", "Label", LABEL), ("2", "Scan parcel", "")]))
    assert placed(intake) == [("1", (), LABEL), ("2", (), "Scan parcel")]


def test_kind_of_issue_in_its_title(read):
    titles = ["feat(app): scan a parcel", "[BUG] Blank label", "[Feature]: Void a label"]
    intake = read("a.json", json.dumps([{"number": n, "title": t, "labels": []} for n, t in enumerate(titles)]))
    assert (texts(intake), reasons(intake)) == (["scan a parcel", "Void a label"], {"bug": 1})


def test_azure_parent_among_the_relations(read):
    link = {"rel": "System.LinkTypes.Hierarchy-Reverse", "url": "https://example.org/_apis/wit/workItems/1"}
    items = [
        {"id": 1, "fields": {"System.WorkItemType": "Epic", "System.Title": "Shipping"}},
        {"id": 2, "fields": {"System.WorkItemType": "User Story", "System.Title": LABEL}, "relations": [link]},
    ]
    assert placed(read("a.json", json.dumps({"value": items}))) == [("2", ("Shipping",), LABEL)]


@pytest.mark.parametrize(
    ("table_text", "text"),
    [
        ("Role,Want,Benefit\nClerk,print a label,it ships", "As a clerk, I want to print a label, so that it ships."),
        ("Who,What\nAuditor,To see refunds", "As an auditor, I want to see refunds."),
        ("As a,I want,So that I can\nclerk,a list,plan", "As a clerk, I want a list, so that I can plan."),
        ("Actor,Requirement\nClerk,Print a label", LABEL),
        ("Actor,Requirement\nSystem,Print a label", "Print a label"),
        ("Who,Title\nAnn,Print a label", "Print a label"),
        (f"Actor,Function,Description\nClerk,Logging,{LOG}", LOG),
        (f"Goal,Requirement\nCut costs,{LOG}", LOG),
        ("Title,Rationale\nPrint a label,Clerks must not write by hand.", "Print a label"),
        (f'ID,Text\n1,"{LOG}\nRationale: Auditors must see them."', LOG),
    ],
)
def test_which_columns_make_the_text(read, table_text, text):
    assert texts(read("a.csv", table_text)) == [text]


def test_header_of_two_rows(read):
    rows = [("ID", "User story", ""), ("", "As a", "I want to"), ("US1", "clerk", "print a label")]
    assert placed(read("a.xlsx", workbook({"S": rows}))) == [("US1", (), LABEL)]


def test_epic_named_in_its_first_row_only(read):
    rows = [("Epic", "Story"), ("Shipping", LABEL), ("", SCAN), ("Money", LOG), ("", "Clerks can void refunds.")]
    structures = [item.structure for item in read("a.csv", delimited(rows)).requirements]
    assert structures == [("Shipping",)] * 2 + [("Money",)] * 2


def test_wont_have_is_rejected(read):
    intake = read("a.csv", delimited([("Story", "MoSCoW"), (LABEL, "Must"), (SCAN, "Won't have")]))
    assert (texts(intake), reasons(intake)) == ([LABEL], {"rejected": 1})


def sheet_with(fill):
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ("ID", "Text", "Status"))
        fill(sheet, book.add_format)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("number", "code", "shown"),
    [
        (7, '"REQ-"000', "REQ-007"),
        (7, r"\R\-0", "R-7"),
        (7, "0000", "0007"),
        (1.1, "0.00", "1.10"),
        (1.25, "0.0", "1.25"),
    ],
)
def test_id_as_its_number_format_shows_it(read, number, code, shown):
    def fill(sheet, look):
        sheet.write(1, 0, number, look({"num_format": code}))
        sheet.write(1, 1, LABEL)

    assert ids(read("a.xlsx", sheet_with(fill))) == [shown]


def test_struck_rows_words_and_statuses(read):
    def fill(sheet, look):
        struck = look({"font_strikeout": True})
        sheet.write_row(1, 0, ("R-1", SCAN), struck)
        sheet.write_rich_string(2, 1, "The system shall ", struck, "not ", "log refunds.")
        sheet.write(3, 1, LABEL)
        sheet.write(3, 2, "Rejected", struck)

    intake = read("a.xlsx", sheet_with(fill))
    assert (texts(intake), reasons(intake)) == ([LOG, LABEL], {"struck through": 1})
    assert texts(read("a.xlsx", sheet_with(fill), include=("rejected",))) == [SCAN, LOG, LABEL]


def test_sheets_about_the_project_and_features_of_the_same_name(read):
    lines = {"Shipping": LABEL, "Risks": "The vendor may be late.", "Roles": "Admins can assign roles."}
    sheets = {name: [("ID", "Description"), (f"{name}-1", text)] for name, text in lines.items()}
    assert texts(read("a.xlsx", workbook(sheets))) == [LABEL, lines["Roles"]]


@pytest.mark.parametrize(
    ("blocks", "text"),
    [
        ([table(("ID", "FR-1", "Priority", "High"), ("Description", LOG, "Source", "Audit"))], LOG),
        ([table(("FR-1", "Log"), ("Description", LOG), ("Rationale", "Auditors must see them."))], LOG),
        ([paragraph("FR-1 Log", "Heading2"), table(("Description", LOG), ("Priority", "High"))], LOG),
    ],
)
def test_card_of_one_requirement(read, blocks, text):
    assert placed(read("a.docx", word(*blocks))) == [("FR-1", (), text)]


@pytest.mark.parametrize(
    "remark",
    [
        " Rationale: Auditors must see them. They ask yearly.",
        "\n\nNote: Clerks can do so in the old system.",
        "\n\nNOTE 1 Clerks can do so in the old system.",
        "\n\n> [!NOTE]\n> Ask the auditors.",
        "\n\n**Rationale:**\n\nAuditors must see them.",
        "\n\nTODO: ask finance",
    ],
)
def test_remarks_are_neither_requirements_nor_headings(read, remark):
    intake = read("a.md", f"## Money\n\nFR-1: {LOG}{remark}\n\nFR-2: {LABEL}\n")
    assert placed(intake) == [("FR-1", ("Money",), LOG), ("FR-2", ("Money",), LABEL)]
    assert intake.skipped


@pytest.mark.parametrize("line", [f"Note: {LOG}", "Tags: Readers can tag a book.", "Comments: Readers can reply."])
def test_requirement_behind_a_label_is_kept(read, line):
    assert texts(read("a.txt", f"{LABEL}\n\n{line}\n")) == [LABEL, line]


def test_ids_at_the_end_of_lines(read):
    kept = [
        "Data shall be encrypted (AES-256).",
        "Clerks can file a form (W-2).",
        "Clerks can void (FR-9).",
        "Clerks can mail (FR-9).",
    ]
    intake = read("a.txt", "\n".join([f"{LABEL} [US-1]", f"{LOG[:-1]} (REQ-3).", *kept]))
    assert (ids(intake), texts(intake)) == (["US-1", "REQ-3", None, None, None, None], [LABEL, LOG, *kept])


def test_short_sentences_without_full_stops_are_no_headings(read):
    lines = [
        "Customers track parcels",
        "Clerks can print labels",
        "The driver scans parcels",
        "Drivers can report damage",
    ]
    intake = read("a.txt", "{}\n{}\n\n{}\n{}\n".format(*lines))
    assert placed(intake) == [(None, (), line) for line in lines]


def test_nested_bullets(read):
    bullets = (
        "- Managers\n  - can approve refunds\n- As a clerk:\n  - I want to print a label.\n"
        "- Reports\n  - Export refunds\n- Drivers can scan parcels\n"
    )
    assert placed(read("a.md", bullets)) == [
        (None, (), "Managers can approve refunds"),
        (None, (), LABEL),
        (None, ("Reports",), "Export refunds"),
        (None, (), "Drivers can scan parcels"),
    ]


def test_criteria_that_start_with_must(read):
    (story,) = read("a.md", f"{LABEL}\n\nAcceptance criteria:\n- must show the address\n").requirements
    assert story.acceptance_criteria == ("must show the address",)


def test_tables_whose_first_column_looks_like_fields_are_no_cards(read):
    features = table(("Title", "Description"), ("Summary", LOG), ("Status", LABEL))
    dictionary = table(("Field", "Meaning"), ("ID", "the number"), ("Text", "free text"))
    assert texts(read("a.docx", word(features, paragraph(""), dictionary))) == [LOG, LABEL]


def test_card_headed_by_its_statement(read):
    card = table(("FR-1", LOG), ("Rationale", "Auditors must see them."), ("Priority", "High"))
    assert placed(read("a.docx", word(card))) == [("FR-1", (), LOG)]


def test_tasks_and_notes_of_a_story_and_a_feature_called_tasks(read):
    story = f"## Shipping\n### US-1 Label\n{LABEL}\n\n**Technical notes:**\n- Use ZPL\n\n**Tasks**\n- [ ] Write SQL\n"
    assert texts(read("a.md", f"{story}\n## Tasks\n- {ASSIGN}\n")) == [LABEL, ASSIGN]


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        (
            "a.csv",
            f"Podsumowanie;Description\n{LABEL};See it\nScan parcel;\nVoid label;\n",
            [LABEL, "Scan parcel", "Void label"],
        ),
        ("a.csv", f"ID;Story;Points\nUS-1;{LABEL};3\n;Total;3\n", [LABEL]),
        ("a.csv", "Title;Description\nLabel printing;Clerks print labels.\n", ["Clerks print labels."]),
        ("a.txt", f"R-1\t{LABEL}\tHigh\nR-2\t{SCAN}\tLow\n", [LABEL, SCAN]),
        ("a.json", json.dumps({"items": [{"id": "P_1", "title": "Label", "content": {"body": LABEL}}]}), [LABEL]),
    ],
)
def test_text_among_other_cells(read, name, content, expected):
    assert texts(read(name, content)) == expected


def test_table_of_what_people_can_do(read):
    wishes = ["Clerks can print labels", "Drivers can scan parcels"]
    features = table(("Title", "Description"), ("Labels", wishes[0]), ("Scans", wishes[1]))
    assert texts(read("a.docx", word(features))) == wishes
