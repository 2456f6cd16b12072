import re

import pytest
from readers.samples import (
    archive,
    blocks_of,
    cells,
    ids,
    members,
    outline,
    paragraph,
    placed,
    reasons,
    run,
    table,
    texts,
    word,
)

from req2uml.errors import Req2UmlError
from req2uml.readers import limits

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
    assert [each.text for each in intake.skipped if "cash" in each.text] == ["The cash that a cashier can start with"]


@pytest.fixture
def blocks(read, monkeypatch):
    return lambda data: blocks_of(read, monkeypatch, "word", "a.docx", data)


def raised(text, height="superscript"):
    return run(text, f'<w:vertAlign w:val="{height}"/>')


def math(name, *terms, **named):
    """An element of an equation. A term is text, or further elements."""

    def term(text):
        return text if text.startswith("<m:") else f"<m:r><m:t>{text}</m:t></m:r>"

    inside = "".join(map(term, terms)) + "".join(math(key, value) for key, value in named.items())
    return f"<m:{name}>{inside}</m:{name}>"


@pytest.mark.parametrize(
    ("content", "shown"),
    [
        (run("9 ") + '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>' + run("m"), "9 µm"),
        ('<w:r><w:sym w:font="Symbol" w:char="00A3"/></w:r>' + run("4"), "≤4"),
        (
            run("\uf0b1", '<w:rFonts w:ascii="Symbol"/>') + run("3 k") + run("W", '<w:rFonts w:ascii="Symbol"/>'),
            "±3 kΩ",
        ),
        (run("A") + '<w:r><w:sym w:font="Wingdings" w:char="F0E0"/></w:r>' + run("B"), "A→B"),
        (run("10") + raised("-") + raised("12"), "10⁻¹²"),
        (run("2") + raised("k") + raised("+1"), "2^(k+1)"),
        (run("3") + raised("rd") + run(" H") + raised("2", "subscript") + run("O"), "3rd H₂O"),
        (math("oMath", math("f", num="3", den="4")), "3/4"),
        (run("2") + math("oMath", math("f", num="3", den="4")), "2 3/4"),
        (math("oMath", math("f", num="a+b", den=math("sSup", e="c", sup="2"))), "(a+b)/c²"),
        (math("oMath", math("rad", deg="", e="n-1")), "√(n-1)"),
        (math("oMath", "2", math("d", e="x+y")), "2(x+y)"),
        (math("oMath", math("nary", '<m:naryPr><m:chr m:val="∑"/></m:naryPr>', sub="1", sup="9", e="x")), "∑₁⁹ x"),
    ],
    ids=lambda value: "" if "<" in value else value,
)
def test_symbols_and_equations_keep_their_meaning(blocks, content, shown):
    [block] = blocks(word(paragraph(run("The scale shall show ") + content + run("."))))
    assert block.text == f"The scale shall show {shown}."


def test_a_placeholder_is_no_text_and_its_cell_keeps_its_place(blocks):
    def control(content, properties="<w:showingPlcHdr/>"):
        return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"

    row = control(f"<w:tc>{paragraph('Pick an id')}</w:tc>") + f"<w:tc>{paragraph('Open the till')}</w:tc>"
    first, grid = blocks(
        word(
            control(paragraph("Type a requirement")),
            paragraph(control(run("The till shall open."), "") + control(run("Choose a priority"))),
            f"<w:tbl><w:tr>{row}</w:tr></w:tbl>",
        )
    )
    assert (first.text, cells(grid)) == ("The till shall open.", [["", "Open the till"]])


def test_a_cell_keeps_its_paragraphs_and_their_numbers(blocks):
    steps = paragraph("Scan an item", number=(0, 0)) + paragraph("Take the money", number=(0, 0))
    ways = paragraph("No money", number=(0, 1)) + paragraph("Void it", "ListBullet")
    levels = [("decimal", "%1."), ("lowerLetter", "%1%2.")]
    [grid] = blocks(word(table(["Flow", steps + ways]), lists=[levels]))
    assert cells(grid) == [["Flow", "1. Scan an item\n\n2. Take the money\n\n2a. No money\n\n- Void it"]]


def linked(data, target, more=None, kind="aFChunk"):
    parts = members(data) | (more or {})
    link = f'<Relationship Id="x" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}" '
    listing = parts["word/_rels/document.xml.rels"]
    parts["word/_rels/document.xml.rels"] = listing.replace(b"</Rel", f'{link}Target="{target}"/></Rel'.encode())
    return archive(parts)


def embedding(name, content, times=1):
    data = word(paragraph("The till shall open."), *['<w:altChunk r:id="x"/>'] * times, paragraph("Tills can close."))
    return linked(data, f"/word/{name}", {f"word/{name}": content})


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("part.htm", "<p>The till shall <s>not </s>ring.</p>"),
        ("part.dat", "The <b>till</b> shall ring."),
        ("part.txt", "The till shall ring.\r\n"),
        (
            "part.mht",
            'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="b"\n\n--b\nContent-Type: text/html\n'
            "Content-Transfer-Encoding: quoted-printable\n\n<p class=3Da>The till sh=\nall ring.</p>\n--b--\n",
        ),
        ("part.docx", None),
    ],
    ids=lambda value: str(value)[:9],
)
def test_an_embedded_file_is_read_in_its_place(blocks, name, content):
    found = blocks(embedding(name, content or word(paragraph("The till shall ring."))))
    assert [block.text for block in found] == ["The till shall open.", "The till shall ring.", "Tills can close."]
    assert [block.source.line for block in found] == [1, 2, 3]


def test_embedded_rtf_is_refused_and_not_lost(read):
    with pytest.raises(Req2UmlError, match=r"embeds word/part\.rtf.*save it"):
        read("a.docx", embedding("part.rtf", r"{\rtf1 The till shall ring.}"))


def test_a_part_counts_each_time_it_is_embedded(read, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_SIZE", 2_000_000)
    with pytest.raises(Req2UmlError, match="unpacks to more"):
        read("a.docx", embedding("part.txt", "Ring." + " " * 500_000, times=5))


@pytest.mark.parametrize(("target", "kind"), [("#_top", "hyperlink"), ("../NULL", "image")])
def test_a_link_that_leads_nowhere_does_no_harm(read, target, kind):
    data = linked(word(paragraph("The till shall open.")), target, kind=kind)
    assert texts(read("a.docx", data)) == ["The till shall open."]


def test_a_strict_file_gives_the_same_blocks(blocks):
    body = (paragraph("Sales", "Heading1"), paragraph("Tills can open.", number=(0, 0), look='<w:ind w:start="720"/>'))
    data = word(*body, lists=[REQ])

    def strict(xml):
        xml = re.sub(
            rb"schemas.openxmlformats.org/(wordprocessingml|officeDocument)/2006", rb"purl.oclc.org/ooxml/\1", xml
        )
        return xml.replace(b'w:start="720"', b'w:start="36pt"')

    found = blocks(archive({name: strict(xml) for name, xml in members(data).items()}))
    assert found == blocks(data)
    assert outline(found) == [("heading", "", "Sales"), ("paragraph", "REQ-1", "Tills can open.")]
