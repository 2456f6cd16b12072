import re

from readers.samples import archive, ids, members, paragraph, placed, reasons, run, table, texts, word

DELETED = '<w:rPr><w:del w:id="3" w:author="a"/></w:rPr>'
REQ = [("decimal", "REQ-%1")]


def deleted(text):
    return f'<w:del w:id="2" w:author="a"><w:r><w:delText>{text}</w:delText></w:r></w:del>'


def test_tracked_changes_are_accepted(read):
    inserted = f'<w:ins w:id="1" w:author="a">{run("not ")}</w:ins>'
    data = word(
        paragraph(run("The till shall ") + inserted + deleted("always ") + run("keep card numbers.")),
        paragraph(f"<w:moveFrom>{run('The till shall open.')}</w:moveFrom>"),
        paragraph("The till shall print ", look=DELETED),
        paragraph("receipts."),
        paragraph(f"<w:moveTo>{run('The till shall open.')}</w:moveTo>"),
    )
    assert texts(read("a.docx", data)) == [
        "The till shall not keep card numbers.",
        "The till shall print receipts.",
        "The till shall open.",
    ]


def test_automatic_numbers_are_ids_and_pass_over_deleted_items(read):
    data = word(
        paragraph("The till shall open.", number=(0, 0)),
        paragraph(deleted("The till shall fax."), number=(0, 0), look=DELETED),
        paragraph("cashiers can close the till.", number=(0, 0)),
        lists=[REQ],
    )
    assert ids(read("a.docx", data)) == ["REQ-1", "REQ-2"]


def test_levels_restart_and_lists_of_one_scheme_count_on(read):
    shared = '<w:num w:numId="91"><w:abstractNumId w:val="90"/></w:num>'
    restarted = (
        '<w:num w:numId="92"><w:abstractNumId w:val="90"/>'
        '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride></w:num>'
    )
    numbers = [(0, 0), (0, 1), (0, 1), (1, 0), (1, 1), (2, 0), (2, 0)]
    data = word(
        *(paragraph(f"The till shall take coin {index}.", number=number) for index, number in enumerate(numbers)),
        lists=[[("decimalZero", "[FR-%1]"), ("lowerLetter", "FR-%1%2")]],
        numbering=shared + restarted,
    )
    assert ids(read("a.docx", data)) == ["FR-01", "FR-01a", "FR-01b", "FR-02", "FR-02a", "FR-07", "FR-08"]


def test_numbered_headings_and_clauses(read):
    data = word(
        paragraph("Sales", "Heading1", (0, 0)),
        paragraph("Receipts", "Heading2", (0, 1)),
        paragraph("The till shall:", number=(0, 2)),
        paragraph("print receipts", "ListBullet"),
        paragraph("email receipts", "ListBullet"),
        lists=[[("decimal", "%1"), ("decimal", "%1.%2"), ("decimal", "%1.%2.%3")]],
    )
    assert placed(read("a.docx", data)) == [
        ("1.1.1(1)", ("Sales", "Receipts"), "The till shall print receipts."),
        ("1.1.1(2)", ("Sales", "Receipts"), "The till shall email receipts."),
    ]


def test_a_heading_style_needs_no_outline_level(read):
    parts = members(word(paragraph("Till", "Heading1"), paragraph("Sales", "Heading1"), paragraph("Void a sale")))
    parts["word/styles.xml"] = re.sub(rb"<w:(?:outlineLvl|b|sz)\b[^>]*/>", b"", parts["word/styles.xml"])
    assert placed(read("a.docx", archive(parts))) == [(None, ("Sales",), "Void a sale")]


def test_a_bold_line_is_a_heading(read):
    data = word(paragraph(run("Close the day", "<w:b/>")), paragraph("The till shall count its cash."))
    assert placed(read("a.docx", data)) == [(None, ("Close the day",), "The till shall count its cash.")]


def test_hidden_and_struck_text_and_field_codes_are_not_read(read):
    field = "<w:r><w:instrText>REF x</w:instrText></w:r>"
    link = f"<w:hyperlink>{run('receipts.')}</w:hyperlink>"
    data = word(
        paragraph(run("The till shall ") + run("not ", "<w:vanish/>") + run("print ") + field + link),
        paragraph(run("The till shall fax.", "<w:strike/>")),
    )
    intake = read("a.docx", data)
    assert (texts(intake), reasons(intake)) == (["The till shall print receipts."], {"struck through": 1})


def test_line_breaks_content_controls_frames_and_text_boxes(read):
    data = word(
        paragraph(run("As a cashier, I want a") + "<w:r><w:br/></w:r>" + run("As a buyer, I want b")),
        f"<w:sdt><w:sdtContent>{paragraph('The till shall open.')}</w:sdtContent></w:sdt>",
        table(["The till shall close."]),
        paragraph(f"<w:r><w:pict><w:txbxContent>{paragraph('The till shall ring.')}</w:txbxContent></w:pict></w:r>"),
    )
    assert texts(read("a.docx", data)) == [
        "As a cashier, I want a",
        "As a buyer, I want b",
        *(f"The till shall {verb}." for verb in ("open", "close", "ring")),
    ]


def test_tables_of_requirements_cards_and_others(read):
    number = paragraph("", number=(0, 0))
    data = word(
        table(["ID", "Requirement"], [number, "The till shall open."], [number, "The till shall close."]),
        table(["ID", "UC-9"], ["Description", "Cashiers can void a sale."], ["Priority", "High"]),
        table(["Term", "Meaning"], ["Float", "The cash that a cashier can start with"]),
        lists=[REQ],
    )
    intake = read("a.docx", data)
    assert ids(intake) == ["REQ-1", "REQ-2", "UC-9"]
    assert reasons(intake) == {"row of a table without requirements": 2}
