import textwrap

import pytest
from readers.samples import ids, pdf, placed, reasons, ruled, texts, typed

from req2uml.errors import Req2UmlError

LONG = [
    f"The {part} shall send each reading of its wind gauge to the harbour office, and keep a copy of that reading "
    "for as long as the harbour master has asked."
    for part in ("buoy", "lighthouse", "pilot boat", "tide station")
]
PICTURE = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 00> EI Q\n"


def wrapped(sentences, width=95):
    return [line for sentence in sentences for line in textwrap.wrap(sentence, width)]


def test_a_requirement_runs_on_over_headers_and_footers(read):
    lines = wrapped(f"R-{number}: {text}" for number, text in enumerate(LONG))
    pages = [
        typed(["Harbour specification"], top=50) + typed(part) + typed([f"Draft 3, sheet {number}"], top=750)
        for number, part in enumerate([lines[:3], lines[3:]], start=1)
    ]
    intake = read("a.pdf", pdf(*pages))
    assert placed(intake) == [(f"R-{number}", (), text) for number, text in enumerate(LONG)]
    assert [requirement.source.page for requirement in intake.requirements] == [1, 1, 2, 2]
    assert reasons(intake) == {"page header or footer": 4}


def test_two_columns_are_read_one_after_the_other(read):
    page = typed(wrapped(LONG[:2], 42)) + typed(wrapped(LONG[2:], 42), left=320)
    assert texts(read("a.pdf", pdf(page))) == LONG


def test_hyphenation_is_undone(read):
    lines = ["The buoy shall send each reser-", "vation to the web-", "based office."]
    assert texts(read("a.pdf", pdf(typed(lines)))) == ["The buoy shall send each reservation to the web-based office."]


def test_a_ligature_is_read_once(read):
    assert texts(read("a.pdf", pdf(typed(["Pilots can ¤le reports."])))) == ["Pilots can file reports."]


def test_a_citation_at_the_start_of_a_line_is_no_id(read):
    lines = [
        "R-1: The buoy shall flash its light in each of the patterns that are listed in the old harbour rule book",
        "[HR 1998] whenever it is dark.",
    ]
    assert ids(read("a.pdf", pdf(typed(lines)))) == ["R-1"]


def test_a_watermark_is_not_read(read):
    stamp = "BT /F1 60 Tf 0.7 0.7 -0.7 0.7 100 620 Tm (DRAFT) Tj ET\n"
    assert texts(read("a.pdf", pdf(typed(wrapped(LONG)) + stamp))) == LONG


def test_a_table_over_two_pages(read):
    header = ("ID", "Requirement")
    first = ruled([header, ("R-1", "The buoy shall send\nWind Reports."), ("R-2", "The buoy shall flash")])
    second = ruled([header, ("", "at night."), ("R-3", "The buoy shall float.")])
    assert placed(read("a.pdf", pdf(first, second))) == [
        ("R-1", (), "The buoy shall send Wind Reports."),
        ("R-2", (), "The buoy shall flash at night."),
        ("R-3", (), "The buoy shall float."),
    ]


def test_a_scan_gets_advice(read):
    with pytest.raises(Req2UmlError, match=r"scan.*OCR"):
        read("a.pdf", pdf(PICTURE))


def test_a_scanned_page_among_others_is_reported(read):
    intake = read("a.pdf", pdf(typed(wrapped(LONG)), PICTURE))
    assert reasons(intake) == {"scanned page": 1}
    assert "not read (2)" in intake.notices[0]
