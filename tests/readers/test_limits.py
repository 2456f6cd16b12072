"""Files that are too large, too deep or damaged."""

import random
import re

import pytest
from readers.samples import FORMATS, archive, backlog, members, pdf, reqif, typed, workbook

from req2uml.errors import Req2UmlError
from req2uml.readers import limits

FEATURE = (
    b"@US-1\nFeature: Loans\n  As a clerk I want to lend\n  Rule: One\n  Scenario: a\n    Given b\n    | c | d |\n"
)
SPLINTERS = [b"", b'"', b"<", b">", b"\0", b"\n", b",", b"\xff", b"{", b"]", b"-1", b"9" * 30, b"&x;", b"#", b":", b"|"]
MAIN_PARTS = re.compile(r"word/(document|numbering)|xl/(work|shared)|.*reqif")


def nested(depth):
    tree = []
    for level in range(depth):
        tree = [(f"R{level}", {"ReqIF.Text": "The pump shall start."}, tree)]
    return tree


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", "[" * 60 + "]" * 60),
        ("a.json", "[" * 100_000),
        ("a.md", "".join(f"{'  ' * level}- Print labels\n" for level in range(60))),
        ("a.txt", "".join(f"{' ' * level}- The till shall:\n" for level in range(60))),
        ("a.csv", "id,text,parent\n" + "".join(f"{n + 1},Print labels,{n}\n" for n in range(60))),
        ("a.html", "<ul><li>Print labels" * 60),
        ("a.rst", "".join(f"{'  ' * level}- Print labels\n\n" for level in range(60))),
        ("a.rst", "".join(f"{' ' * level}.. note::\n\n" for level in range(400))),
        ("a.reqif", reqif(nested(60))),
    ],
    ids=lambda value: value[:8],
)
def test_deep_nesting_is_refused(read, name, content):
    with pytest.raises(Req2UmlError, match="nested more than 50"):
        read(name, content)


@pytest.mark.parametrize(
    ("limit", "value", "suffix", "message"),
    [
        ("FILE_SIZE", 100, "txt", "larger than the limit"),
        ("UNPACKED_SIZE", 100, "docx", "unpacks to more"),
        ("UNPACKED_SIZE", 100, "xlsx", "unpacks to more"),
        ("UNPACKED_SIZE", 100, "reqifz", "unpacks to more"),
        ("UNPACKED_SIZE", 100, "pdf", "unpacks to more"),
        ("PDF_PAGES", 1, "pdf", "has 2 pages"),
        ("TABLE_CELLS", 5, "json", "spans 12 cells"),
    ],
)
def test_what_is_beyond_a_limit_is_refused(read, monkeypatch, limit, value, suffix, message):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(Req2UmlError, match=message):
        read(f"a.{suffix}", backlog(suffix))


def test_a_stray_cell_in_the_far_corner_is_refused(read):
    data = workbook({"S": [("Text",), ("Print labels",)]}, lambda sheet: sheet.write("XFD1048576", 1))
    with pytest.raises(Req2UmlError, match="stray cells"):
        read("a.xlsx", data)


def test_a_long_requirement_is_refused_and_never_cut(read):
    longest = "Print " + "x" * (limits.REQUIREMENT_LENGTH - 6)
    assert read("a.csv", f"id,text\n1,{longest}\n").requirements[0].text == longest
    with pytest.raises(Req2UmlError, match=r"a\.csv:2: .* has 10,001 characters"):
        read("a.csv", f"id,text\n1,{longest}x\n")


@pytest.mark.parametrize(("suffix", "member"), [("reqifz", "backlog.reqif"), ("docx", "word/document.xml")])
@pytest.mark.parametrize("value", ['"CONFIDENTIAL"', 'SYSTEM "note.txt"'])
def test_entities_are_never_expanded(read, tmp_path, suffix, member, value):
    (tmp_path / "note.txt").write_text("CONFIDENTIAL")
    parts = members(backlog(suffix))
    declared = parts[member].replace(b"?>", f"?><!DOCTYPE a [<!ENTITY e {value}>]>".encode(), 1)
    parts[member] = declared.replace(b"lend", b"&e;")
    with pytest.raises(Req2UmlError, match="entities, which are never expanded"):
        read(f"a.{suffix}", archive(parts))


def damaged(data, chance):
    start = chance.randrange(len(data))
    end = start + chance.choice([0, 1, 5, 50])
    return chance.choice([data[:start], *(data[:start] + chance.choice(SPLINTERS) + data[end:] for _ in range(4))])


def damaged_inside(data, chance):
    """Damage that a checksum does not catch."""
    parts = members(data)
    name = chance.choice([name for name in parts if MAIN_PARTS.match(name)])
    if chance.random() < 0.5:
        return archive(parts | {name: damaged(parts[name], chance)})
    value = chance.choice(list(re.finditer(rb'(?<==")[^"]*|(?<=<v>)\d+', parts[name])))
    return archive(parts | {name: parts[name][: value.start()] + chance.choice(SPLINTERS) + parts[name][value.end() :]})


@pytest.mark.parametrize("suffix", [*FORMATS, "feature"])
def test_a_damaged_file_is_read_or_gets_a_message(read, capfd, suffix):
    data = FEATURE if suffix == "feature" else backlog(suffix)
    for seed in range(30 if suffix == "docx" else 100):
        chance = random.Random(seed)
        damage = damaged_inside if data.startswith(b"PK") and seed % 3 else damaged
        try:
            intake = read(f"a.{suffix}", damage(data, chance))
        except Req2UmlError as error:
            assert str(error).startswith(f"a.{suffix}"), seed
        else:
            assert all(item.text.strip() and "\0" not in item.text for item in intake.requirements), seed
    assert capfd.readouterr() == ("", "")


def test_damaged_drawing_in_a_pdf_is_read_or_gets_a_message(read):
    page = typed(["R-1: The buoy shall", "flash at night.", "R-2: The buoy shall float."]).encode()
    for seed in range(60):
        try:
            assert read("a.pdf", pdf(damaged(page, random.Random(seed)).decode("latin-1"))).requirements
        except Req2UmlError as error:
            assert str(error).startswith("a.pdf"), seed


def test_a_page_that_declares_entities_is_refused(read):
    with pytest.raises(Req2UmlError, match="entities, which are never expanded"):
        read("a.html", '<!DOCTYPE html [<!ENTITY e "labels">]><p>Clerks can print &e;.</p>')


@pytest.mark.parametrize("tags", ["<div>", "<table><tr><td>"])
def test_a_page_of_open_tags_is_refused(read, tags):
    with pytest.raises(Req2UmlError, match="nested more than 200"):
        read("a.html", tags * 100_000 + "Print labels")


def test_spans_count_as_cells(read, monkeypatch):
    monkeypatch.setattr(limits, "TABLE_CELLS", 5000)
    with pytest.raises(Req2UmlError, match=r"a\.html:1: spans"):
        read("a.html", "<table><tr><td>a<td colspan=999 rowspan=0>b" + "<tr><td>c" * 9)
