import random
import re

import pytest
from readers.printing import (
    INLINE_PICTURE,
    STORED_PICTURE,
    filled,
    line,
    oval,
    pdf,
    picture,
    run,
    stroke,
    table,
    typed,
    wrapped,
)
from readers.samples import placed, reasons

import req2uml
from req2uml.errors import Req2UmlError
from req2uml.readers.files import File
from req2uml.readers.formats.pdf import blocks

LONG = [
    f"The {part} shall send each reading of its wind gauge to the harbour office, and keep a copy of that reading "
    "for as long as the harbour master has asked."
    for part in ("buoy", "lighthouse", "pilot boat", "tide station")
]
PROSE = typed(wrapped(LONG), top=500)
SCAN = picture(0, 0, 612, 792)


def parsed(*pages, **options):
    return blocks(File("a.pdf", pdf(*pages, **options)))


def shown(*pages, **options):
    """Each block's text, or a table's cells."""
    found = [block for block in parsed(*pages, **options) if block.kind != "aside"]
    return [[tuple(row.cells) for row in block.rows] or block.text for block in found]


def left_out(*pages):
    return [(block.reason, block.text) for block in parsed(*pages) if block.kind == "aside"]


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
    cut = parsed(*pages)[1]
    assert [(cut.text[start:].split()[0], source.page) for start, source in cut.line_starts] == [("copy", 2)]


def test_a_header_may_say_shall(read):
    notice = typed(["This document shall not be copied."], top=50)
    pages = [notice + typed([f"R-{number}: The buoy shall flash {number} times."]) for number in range(2, 7)]
    assert [id_ for id_, _, _ in placed(read("a.pdf", pdf(*pages)))] == [f"R-{number}" for number in range(2, 7)]


def test_a_field_that_each_page_repeats_near_its_top_is_no_header():
    titles = ("Moor a boat", "Pay the fee", "Leave")
    assert left_out(*(typed([title, "Actor: Skipper", f"Goal: {title}"], top=83) + PROSE for title in titles)) == []


def test_a_ruled_header_and_a_frame_round_the_page_make_no_table():
    header = table([("Harbour", "Version 2"), ("Specification", "In review")], top=30, edges=(30, 400, 582))
    page = header + "30 30 552 732 re S\n"
    rows = [("R-1", "It shall float."), ("R-2", "It shall flash.")]
    assert shown(page + PROSE, page + table(rows, top=120)) == [*LONG, rows]


def test_a_title_at_the_top_of_each_page_is_no_header():
    pages = [typed([f"Scenario {number}"], top=80, font="bold", size=14) + PROSE for number in (1, 2, 3)]
    assert left_out(*pages) == []


@pytest.mark.parametrize(
    "lines",
    [
        ["The skipper picks a berth", "The clerk names the price", "The skipper pays"],
        ["Actor: Skipper", "Goal: Have a berth for the night", "Trigger:", "The boat arrives"],
        ["Moor a boat ........................................ 4", "pay the fee ................................ 5"],
    ],
)
def test_short_lines_stay_apart(lines):
    assert shown(typed(lines) + PROSE) == [*lines, *LONG]


@pytest.mark.parametrize("mark", ["2.", "2a.", "3a1.", "*a.", "E1:", "(b)", "4.2.1", "•"])
def test_a_step_after_a_full_line_is_a_block_of_its_own(mark):
    full = "1. The skipper picks one of the free berths from the map of the harbour on the first page of the kiosk"
    first, second = shown(typed([full, f"{mark} The clerk agrees"]) + PROSE)[:2]
    assert full.endswith(first) and second.endswith("The clerk agrees")


@pytest.mark.parametrize("step", [13, 19, 26])
def test_wrapped_lines_are_joined_at_any_spacing(step):
    lines = [
        "The buoy shall send each of the readings of its wind gauge and of its compass to the Northern Harbour",
        "Office, and shall keep a copy of every such reading for as long as the harbour master has asked it to",
        "do so.",
    ]
    assert shown(typed(lines, step=step) + PROSE) == [" ".join(lines), *LONG]


def test_a_wrapped_heading_is_one_prominent_block():
    title = ["Mooring, unmooring and moving of boats that are longer", "Than Twelve Metres"]
    page = typed(title, font="bold", size=16, step=19) + typed(["Fees"], top=140, font="bold")
    found = parsed(page + typed(["Paid each night"], top=154) + PROSE)
    assert [block.text for block in found[:3]] == [" ".join(title), "Fees", "Paid each night"]
    assert found[0].prominence > found[1].prominence > found[2].prominence == 0


def test_a_bookmarked_title_is_a_heading():
    first = parsed(typed(["2.1 Berths"]) + PROSE, bookmark="Berths")[0]
    assert (first.kind, first.level, first.id, first.text) == ("heading", 1, "2.1", "Berths")


@pytest.mark.parametrize(
    "bullet",
    [
        typed(["·"], left=100, font="symbol"),
        typed(["§"], left=100, font="wingdings"),
        typed(["o"], left=100, font="courier"),
        oval(106, 94, 4, 4),
    ],
    ids=["symbol", "wingdings", "hollow", "drawn"],
)
def test_bullets(bullet):
    item, after = parsed(bullet + typed(wrapped(LONG[:1], 85), left=118) + PROSE)[:2]
    assert (item.kind, item.text) == ("item", LONG[0])
    assert item.level > after.level


def test_hanging_ids_make_no_table():
    page = typed(["R-1", "", "R-2"]) + typed(wrapped(LONG[:2], 85), left=120)
    assert [(block.id, block.text) for block in parsed(page)] == [("R-1", LONG[0]), ("R-2", LONG[1])]


def test_two_columns_are_read_one_after_the_other():
    page = typed(wrapped(LONG[:2], 42)) + typed(wrapped(LONG[2:], 42), left=320, top=105)
    assert shown(page, typed(wrapped(LONG[:2], 42), top=130)) == [*LONG, *LONG[:2]]


def test_a_page_on_its_side_is_read():
    assert shown("0 1 -1 0 800 0 cm\n" + typed(wrapped(LONG), top=100), page_entries="/Rotate 90") == LONG


def test_hyphenation_is_undone():
    lines = ["The buoy shall send each reser-", "vation to the web-", "based office."]
    assert shown(typed(lines)) == ["The buoy shall send each reservation to the web-based office."]


def test_a_citation_at_the_start_of_a_line_is_no_id():
    lines = [
        "R-1: The buoy shall flash its light in each of the patterns that are listed in the old harbour rule book",
        "[HR 1998] whenever it is dark.",
    ]
    assert [block.id for block in parsed(typed(lines))] == ["R-1"]


@pytest.mark.parametrize(
    ("runs", "text"),
    [
        ([run("Pilots can ¤le reports.")], "Pilots can file reports."),
        ([run("Within 50 "), run("m", "symbol"), run("s")], "Within 50 µs"),
        ([run("Gusts "), run("³ ", "symbol"), run("5 and "), run("£ ±", "symbol"), run("9")], "Gusts ≥ 5 and ≤ ±9"),
        ([run("Keep 10"), run("6", size=7, rise=4), run(" readings")], "Keep 10⁶ readings"),
        ([run("Drift 10"), run("-3", size=7, rise=4), run(" m")], "Drift 10⁻³ m"),
        ([run("The 1"), run("st", size=7, rise=4), run(" at 4"), run("o", size=7, rise=4), run("C")], "The 1st at 4°C"),
        ([run("Measure CO"), run("2", size=7, rise=-2)], "Measure CO₂"),
    ],
)
def test_symbols_keep_their_meaning(runs, text):
    assert shown(line(*runs)) == [text]


def test_a_footnote_leaves_its_paragraph_whole():
    start, rest = wrapped(LONG[:1])
    mark = run("1", size=6, rise=3)
    first = line(run(start), mark, top=600) + line(mark, run(" Gusts count too.", size=8), top=680)
    assert shown(first, typed([rest])) == LONG[:1]
    assert left_out(first, typed([rest])) == [("footnote", "1 Gusts count too.")]


def test_what_is_struck_through_is_left_out():
    page = typed(["It shall flash.", "It shall sink."]) + stroke(72, 111, 132, 111) + stroke(72, 102, 135, 102)
    assert shown(page) == ["It shall flash."]
    assert left_out(page) == [("struck through", "It shall sink.")]


@pytest.mark.parametrize("matrix", ["0.7 0.7 -0.7 0.7", "1 0 0 1"])
def test_a_watermark_is_not_read(matrix):
    page = PROSE + f"BT /plain 60 Tf {matrix} 100 270 Tm (DRAFT) Tj ET\n"
    assert shown(page, page) == LONG * 2


def test_the_labels_of_a_diagram_are_asides():
    diagram = oval(200, 200) + oval(330, 240) + stroke(270, 215, 330, 250)
    page = diagram + typed(["Moor boat"], 210, 218) + typed(["Pay fee"], 345, 258) + PROSE
    assert shown(page) == LONG
    assert left_out(page) == [("text in a figure", "Moor boat"), ("text in a figure", "Pay fee")]


def test_running_text_in_a_round_frame_is_read():
    assert shown(oval(40, 440, 540, 220) + PROSE) == LONG


CARD = [
    ("Name", "Book a berth"),
    ("Primary\nActor", "Skipper\nClerk"),
    ("Trigger", ""),
    (
        "Main flow",
        "1. The skipper picks one of the free berths from the map of the Northern\nHarbour.\nThe clerk agrees",
    ),
]
CARD_CELLS = [
    ("Name", "Book a berth"),
    ("Primary Actor", "Skipper\n\nClerk"),
    ("Trigger", ""),
    (
        "Main flow",
        "1. The skipper picks one of the free berths from the map of the Northern Harbour.\n\nThe clerk agrees",
    ),
]


@pytest.mark.parametrize("rule", [stroke, filled, None])
def test_a_card(rule):
    assert shown(table(CARD, edges=(72, 140, 525), rule=rule, label_font="bold") + PROSE) == [CARD_CELLS, *LONG]


def test_a_table_in_a_form():
    rows = [("R-1", "It shall float."), ("R-2", "It shall flash.")]
    assert shown("1 0 0 1 20 -50 cm /Form Do", form=table(rows)) == [rows]


def test_requirements_in_columns_without_rules():
    page = typed(["ID", "R-1", "", "R-2"]) + typed(["Requirement", *wrapped(LONG[:2], 85)], left=120)
    assert shown(page + PROSE)[0] == [("ID", "Requirement"), ("R-1", LONG[0]), ("R-2", LONG[1])]


def test_headers_and_ids_may_be_centred():
    page = typed(["ID"], 80, font="bold") + typed(["Requirement"], 300, font="bold")
    for number, top in enumerate((120, 156)):
        page += typed([f"R-{number}"], top=top + 7) + typed(wrapped([LONG[number]], 85), 120, top)
    assert shown(page + PROSE)[0] == [("ID", "Requirement"), ("R-0", LONG[0]), ("R-1", LONG[1])]


def test_a_table_over_two_pages():
    header = ("ID", "Requirement")
    first = table([header, ("R-1", "The buoy shall send the\nWind Reports."), ("R-2", "The buoy shall flash")])
    second = table([header, ("", "at night."), ("R-3", "The buoy shall float.")])
    (found,) = parsed(first, second)
    assert [(*row.cells, row.source.page) for row in found.rows] == [
        (*header, 1),
        ("R-1", "The buoy shall send the Wind Reports.", 1),
        ("R-2", "The buoy shall flash at night.", 1),
        ("R-3", "The buoy shall float.", 2),
    ]


def test_a_card_on_each_page_is_a_table_of_its_own():
    cards = [[("Name", name), ("Actor", "Skipper")] for name in ("Book a berth", "Pay the fee")]
    assert shown(*map(table, cards)) == cards


def test_numbers_in_one_cell_part_their_texts():
    rows = [("Flow", "1\n2", "The skipper pays.\nThe clerk agrees.")]
    assert shown(table(rows, edges=(72, 150, 200, 540))) == [
        [("Flow", "1", "The skipper pays."), ("Flow", "2", "The clerk agrees.")]
    ]


def test_a_merged_cell_is_carried():
    rows = [("Flow", "1", "The skipper pays."), (None, "2", "The clerk agrees.")]
    second = parsed(table(rows, edges=(72, 150, 200, 540)))[0].rows[1]
    assert (second.cells, second.carried) == (["Flow", "2", "The clerk agrees."], (0,))


def test_labels_in_the_margin_with_a_table_of_steps_over_two_pages():
    def steps(*rows):
        return table([("Step", "Action"), *rows], top=200, edges=(170, 220, 540))

    first = typed(["Goal", "", "", "", "Basic flow"], font="bold") + typed(wrapped(LONG[:1], 75), left=170)
    first += typed(["It has these steps:"], 170, 156) + steps(("1", "The skipper pays."))
    second = typed(["Basic flow (continued)"], top=180, font="bold") + steps(("2", "The clerk agrees."))
    second += typed(["Actors"], top=300, font="bold") + typed(["Skipper"], 170, 300)
    flow = "It has these steps:\n\n1. The skipper pays.\n\n2. The clerk agrees."
    assert shown(first, second) == [[("Goal", LONG[0]), ("Basic flow", flow), ("Actors", "Skipper")]]


@pytest.mark.parametrize("source", [INLINE_PICTURE, STORED_PICTURE])
def test_a_table_beside_a_figure_of_many_tiny_pictures(source):
    rows = [("R-1", "It shall float."), ("R-2", "It shall flash.")]
    dots = "".join(picture(100 + n % 100, 300 + n // 100, 1, 1, source) for n in range(3000))
    assert shown(dots + table(rows) + dots + PROSE) == [rows, *LONG]


def test_no_word_is_lost_or_doubled_in_any_layout():
    for seed in range(40):
        chance = random.Random(seed)
        words = (f"{chance.choice('wW')}x{number}x" for number in range(10_000))
        pages = [scattered(chance, words) for _ in range(chance.randint(1, 3))]
        found = parsed(*pages)
        cells = [c for b in found for row in b.rows for n, c in enumerate(row.cells) if n not in row.carried]
        text = " ".join([*cells, *(f"{block.id} {block.text}" for block in found)])
        printed = " ".join(bytes.fromhex(code).decode("cp1252") for code in re.findall(r"<(\w+)> Tj", "".join(pages)))
        assert sorted(re.findall(r"x\d+x", text)) == sorted(re.findall(r"x\d+x", printed)), seed


def scattered(chance, words):
    def text():
        start, end = chance.choice(["", "", "• ", "2a. ", "7 ", "("]), chance.choice(["", ".", ":", "-", " the"])
        return start + " ".join(next(words) for _ in range(chance.randint(1, 3))) + end

    page, top = "", 60
    while top < 680:
        look = {"font": chance.choice(["plain", "plain", "bold"]), "size": chance.choice([8, 11, 11, 14])}
        if chance.random() < 0.15:
            rows = [[chance.choice([text(), text(), "", None]) for _ in range(2)] for _ in range(chance.randint(1, 3))]
            page += table(rows, top, (chance.choice([72, 150]), 330, 540), chance.choice([stroke, filled, None]))
            top += 22 * len(rows)
        else:
            page += "".join(typed([text()], left, top, **look) for left in (72, 250, 430) if chance.random() < 0.6)
        page += oval(chance.randint(72, 400), top) * (chance.random() < 0.1)
        top += chance.choice([14, 14, 20, 30])
    return page


def test_a_scan_gets_advice(read):
    with pytest.raises(Req2UmlError, match=r"scan.*OCR"):
        read("a.pdf", pdf(SCAN))


def test_a_scanned_page_among_others_is_reported(read):
    intake = read("a.pdf", pdf(PROSE, SCAN))
    assert reasons(intake) == {"scanned page": 1}
    assert "not read (2)" in intake.notices[0]


def test_a_password_gets_advice(read):
    lock = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'11' * 32}> /U <{'22' * 32}> >> /ID [<33> <33>]"
    with pytest.raises(Req2UmlError, match="has a password"):
        read("a.pdf", pdf(PROSE, trailer=lock))


def test_fonts_that_hide_their_letters_get_advice(read):
    with pytest.raises(Req2UmlError, match="which letters"):
        read("a.pdf", pdf(typed(["7KH\x03EXR\x03".encode("utf-16-be").decode()], font="unmapped")))


def test_a_second_run_parses_only_a_file_that_has_changed(tmp_path, monkeypatch):
    file = tmp_path / "a.pdf"
    file.write_bytes(pdf(PROSE))
    first = req2uml.analyze(file).entries
    with monkeypatch.context() as patched:
        patched.delattr("pypdfium2.PdfDocument")
        assert [each.requirement for each in req2uml.analyze(file).entries] == [each.requirement for each in first]
    file.write_bytes(pdf(typed(wrapped(LONG[:2]), top=500)))
    assert len(req2uml.analyze(file).entries) == 2
