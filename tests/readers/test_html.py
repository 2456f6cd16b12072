import base64

import pytest
from readers.samples import blocks_of, cells, outline, placed, reasons, texts

from req2uml.errors import Req2UmlError


@pytest.fixture
def blocks(read, monkeypatch):
    return lambda content, name="a.html": blocks_of(read, monkeypatch, "html", name, content)


def test_a_page_gives_what_a_browser_shows_without_its_navigation(blocks):
    found = blocks(
        "<title>Ferries</title><style>p {color: red}</style><nav><a>Home</a></nav>\n<h1>Booking</h1>\n"
        "<p>Travellers can\n<em>book</em> a cabin<!-- or two --> &amp; a meal.<script>track()</script>\n"
        "<p hidden>Old text<p style='display: none'>Older text</p>\n"
        "<div>Pursers can board cars.<br>Pursers can board bikes.</div><pre><code>x = 1</code></pre>"
        "<footer>Imprint</footer></body></html ><p>Pilots can sign the log.</p>"
    )
    assert outline(found) == [
        ("heading", "", "Booking"),
        ("paragraph", "", "Travellers can book a cabin & a meal."),
        ("paragraph", "", "Pursers can board cars."),
        ("paragraph", "", "Pursers can board bikes."),
        ("code or diagram", "", "x = 1"),
        ("paragraph", "", "Pilots can sign the log."),
    ]
    assert [block.source.line for block in found[:3]] == [2, 3, 6]


def test_lists_keep_their_numbers_and_depth(blocks):
    found = blocks(
        "<ol start=3><li><p>Moor</p><ol type=a><li>Fore<li>Aft</ol><li value=9>Unload<ul><li>Cars</ul><li></ol>"
        "<p>Then<ol reversed style='list-style-type: upper-roman'><li>Two<li>One</ol>"
    )
    assert [(block.number, block.level, block.text) for block in found] == [
        *(("3", 2, "Moor"), ("a", 4, "Fore"), ("b", 4, "Aft"), ("9", 2, "Unload"), ("", 4, "Cars")),
        *(("", 0, "Then"), ("II", 2, "Two"), ("I", 2, "One")),
    ]


def test_looks_come_from_tags_styles_and_classes(blocks):
    found = blocks(
        "<style>.c1{font-weight:700} span.c2, .c9 {text-decoration:line-through}</style>"
        "<p><span class=c1>Deck crew</span>"
        "<p><b>Decks</b> shall bear 10<sup>4</sup> kg of <del>no </del>CO<sub>2</sub>."
        "<p><span class=c2>Decks shall glow.</span><p>Gaps shall be <font face=Symbol>£</font> 5 mm."
    )
    assert [(block.reason, block.prominence, block.text) for block in found] == [
        ("", 1, "Deck crew"),
        ("", 0, "Decks shall bear 10⁴ kg of CO₂."),
        ("struck through", 0, "Decks shall glow."),
        ("", 0, "Gaps shall be ≤ 5 mm."),
    ]


def test_cells_span_rows_and_columns_and_keep_their_paragraphs(blocks):
    caption, grid = blocks(
        "<table><caption>Ramps</caption><thead><tr><th colspan=2>Step<th>Who<tbody>"
        "<tr><td rowspan=2>Load<td><p>First:<ol><li>Lower it<li>Lock it</ol><td rowspan=2><img alt=Mate>"
        "<tr><td>Wave<br>twice</table>"
    )
    assert caption.text == "Ramps"
    assert cells(grid) == [
        ["Step", "", "Who"],
        ["Load", "First:\n\n1. Lower it\n\n2. Lock it", "Mate"],
        ["Load", "Wave\ntwice", "Mate"],
    ]
    assert grid.rows[2].carried == (0, 2)


def test_a_table_that_lays_the_page_out_is_no_table(blocks):
    found = blocks("<table><tr><td><nav>Menu</nav><td><h1>Booking</h1><p>Agents can book.</table>")
    assert outline(found) == [("heading", "", "Booking"), ("paragraph", "", "Agents can book.")]


def test_what_word_saves_as_html(blocks):
    def item(marker, text, level, font="Calibri"):
        return (
            f"<p class=MsoListParagraph style='mso-list:l0 level{level} lfo1'><![if !supportLists]>"
            f"<span style='font-family:\"{font}\"'><span style='mso-list:Ignore'>{marker}<span>&nbsp;&nbsp;</span>"
            f"</span></span><![endif]>{text}<o:p></o:p></p>"
        )

    page = (
        '<html xmlns:o="urn:o"><head><meta content="text/html; charset=windows-1250">'
        "<!--[if gte mso 9]><xml><o:Author>Mate</o:Author></xml><![endif]--></head><body>"
        "<p class=MsoTitle>Ferry<o:p></o:p></p><p class=MsoToc1>Ports 2</p><p><o:p>&nbsp;</o:p></p>"
        + item("FR-1", "Ships shall call at Świnoujście.", 1)
        + item("o", "daily", 2, "Courier New")
        + item("§", "at noon", 3, "Wingdings")
        + "<div style='mso-element:comment-list'><p>Shall they?</p></div>"
    )
    found = blocks(page.encode("cp1250"), "a.htm")
    assert outline(found) == [
        ("heading", "", "Ferry"),
        ("table of contents", "", "Ports 2"),
        ("paragraph", "FR-1", "Ships shall call at Świnoujście."),
        ("item", "", "daily"),
        ("item", "", "at noon"),
    ]
    assert [block.level for block in found[2:]] == [1, 2, 3]


def test_a_confluence_page_as_html_and_as_its_export_to_word(blocks):
    page = (
        "<html><div id='breadcrumb-section'><ol><li>Fleet</ol></div><div class='page-metadata'>Created by Mate</div>"
        "<div class='toc-macro'><ul><li><a href='#b'>Booking</a></ul></div><h2 id=b>Booking</h2>"
        "<p>Agents can book a café table.</p><div id=footer>Generated today</div></html>"
    )
    mail = (
        "Subject: Fleet\r\nMIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n\tboundary=b\r\n\r\n--b\r\n"
        "Content-Type: text/html\r\nContent-Transfer-Encoding: base64\r\n\r\n"
        f"{base64.b64encode(page.encode()).decode()}\r\n--b--\r\n"
    )
    expected = [
        ("table of contents", "", "- Booking"),
        ("heading", "", "Booking"),
        ("paragraph", "", "Agents can book a café table."),
    ]
    assert outline(blocks(page)) == outline(blocks(mail, "a.doc")) == expected


ISSUES = (
    "<tr><th>Key<th>Summary<th>Issue Type<th>Status"
    "<tr><td><a href='x'>FE-1</a><td><p>Book a cabin</p><td>Story<td><span>Open</span>"
    "<tr><td>FE-2<td>Cabins vanish<td><img alt=Bug><td>Open<tr><td>FE-3<td>Book a whale<td>Story<td>Rejected</table>"
)


@pytest.mark.parametrize(
    ("name", "page"),
    [
        ("a.html", f"<table>{ISSUES}"),
        ("a.xls", f"<html><table><tr><td>Fleet<td>Displaying 3 issues</table><table>{ISSUES}<p>Generated today"),
        ("a.html", f"<html><h1>Search</h1><table id=issuetable>{ISSUES}<p>Generated today"),
    ],
    ids=["alone", "xls", "jira"],
)
def test_a_trackers_table_is_read_as_a_table(read, name, page):
    intake = read(name, page)
    assert (placed(intake), reasons(intake)) == ([("FE-1", (), "Book a cabin")], {"bug": 1, "rejected": 1})


@pytest.mark.parametrize("name", ["a.xls", "a.json", "a.docx"])
def test_a_sign_in_page_is_no_export(read, name):
    with pytest.raises(Req2UmlError, match="sign in"):
        read(name, "<!doctype html><p>Users must sign in.</p>")


def test_nothing_is_fetched(read, tmp_path):
    (tmp_path / "more.html").write_text("<p>Spies can read this.</p>")
    page = "<p>Agents can book.</p><iframe src=more.html></iframe><object data=more.html></object>"
    assert texts(read("a.html", page)) == ["Agents can book."]
