"""`generate --word` writes a specification in real styles, and loses nobody's file."""

import io
import shutil
import subprocess
import zipfile

import docx
import pytest
from described import HIRE, Boathouse
from docx.shared import Cm, Pt
from marked_up import MarkedUp
from PIL import Image
from projects import SHOP, Project, fixed_readings
from support import needs, run

import req2uml
from req2uml import Req2UmlError

SMALL = {key: SHOP[key] for key in ("S-1", "S-6")}


@pytest.fixture
def shop(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with fixed_readings():
        yield Project(tmp_path, SMALL)


def styled(document, style):
    return [paragraph.text for paragraph in document.paragraphs if paragraph.style.name == style]


def cells(document):
    return [cell.text for table in document.tables for row in table.rows for cell in row.cells]


def test_it_has_the_whole_model_under_headings(tmp_path):
    with fixed_readings():
        (house := Boathouse(tmp_path)).generate()
        with house.papyrus() as papyrus:
            papyrus.comment("Members only.\nNo dogs.", papyrus.find("Hire boat", "UseCase"))
        result = house.generate(word=tmp_path / "spec.docx")
    document = docx.Document(result.document)
    assert {"Overview", "Actors", "Use cases", "Size", "Traceability"} <= set(styled(document, "Heading 1"))
    assert (styled(document, "Heading 2"), styled(document, "Heading 3")) == (["Boats"], ["Hire boat", "Report damage"])
    flow = "\n".join(f"{number}\t{text}" for number, text in enumerate(HIRE, start=1))
    assert {flow, "Members only.\nNo dogs.", "The dock is open.", "UC-2"} <= set(cells(document))
    assert styled(document, "Caption")[:3] == ["Figure 1: Overview", "Figure 2: Boats", "Figure 3: Hire boat"]
    body = document.element.body
    assert set(body.xpath(".//w:hyperlink/@w:anchor")) == set(body.xpath(".//w:bookmarkStart/@w:name"))
    assert body.xpath('.//w:instrText[contains(., "TOC ")]')
    for relation in body.xpath(".//a:blip/@r:embed"):
        assert Image.open(io.BytesIO(document.part.related_parts[relation].blob)).convert("L").getextrema()[0] < 80


def test_it_has_summaries(shop):
    goals = ["add product", "delete product", "update product", "view product"]
    shop.write({f"S-{n}": ("Stock", f"As a keeper, I want to {goal}.") for n, goal in enumerate(goals)})
    result = shop.generate(word="spec.docx", summaries=True)
    model, document = result.analysis.model, docx.Document("spec.docx")
    [summary] = (each.name for each in model.use_cases.values() if each.is_summary)
    assert sorted(styled(document, "Heading 3")) == sorted(each.name for each in model.use_cases.values())
    assert f"part of {summary}" in cells(document)


def test_it_has_the_classes_with_only_the_users_comments(tmp_path):
    with MarkedUp(tmp_path).tagger() as marina:
        marina.generate()
        with marina.papyrus() as papyrus:
            papyrus.find("Berth", "Class").find("ownedComment/body").text += "\nAt a pontoon."
        marina.change({"M-20": marina.row("input | As a [warden|A], I want to [inspect|EI] a [boat|O K].")})
        result = marina.generate(word=tmp_path / "spec.docx")
    document = docx.Document(result.document)
    assert list(result.analysis.model.notes.values()) == [("At a pontoon.",)]
    assert b"At a pontoon." in marina.files()["report.html"]
    assert "Domain model" in styled(document, "Heading 1")
    assert {"Berth\nAt a pontoon.", "expiry date: Date", "Boat holds Permit [1..*]"} <= set(cells(document))


def test_users_text_stays_text(shop):
    text = 'As a <w:p>, I want to file {{ x }} & "y" ]]> &amp;.'
    shop.write({"S-1": ("</w:t>", text)})
    [entry] = shop.generate(word="spec.docx").analysis.entries
    document, text = docx.Document("spec.docx"), entry.requirement.text
    assert "<w:p>" in text
    assert text in cells(document)
    assert f"S-1 {text}" in cells(document)


def test_the_bytes_are_the_same_and_only_a_change_is_written(shop, tmp_path):
    assert run("generate", "backlog.csv", "--word", "a.docx").stderr.count("Wrote a.docx") == 1
    (tmp_path / "req2uml.toml").write_text('word = "out/b.docx"\n')
    run("generate", "--check")
    assert not (tmp_path / "out").exists()
    assert req2uml.generate().document.read_bytes() == (tmp_path / "a.docx").read_bytes()
    assert {member.date_time[0] for member in zipfile.ZipFile("a.docx").infolist()} == {1980}
    assert req2uml.generate().document is None
    shop.change({"S-2": SHOP["S-2"]})
    assert "Cancel order" in styled(docx.Document(req2uml.generate().document), "Heading 3")
    assert [file.name for file in (tmp_path / "out").iterdir()] == ["b.docx"]


def test_no_file_of_the_users_is_replaced(shop, tmp_path):
    shop.generate(word="edited.docx")
    edited = docx.Document("edited.docx")
    edited.add_paragraph("Signed.")
    edited.save("edited.docx")
    own = docx.Document()
    own.add_paragraph("As a clerk, I want to block account.")
    own.save("own.docx")
    shop.change({"S-2": SHOP["S-2"]})
    before = {file: file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()}
    for arguments, message in [
        (["--word", "edited.docx"], "not as req2uml wrote it"),
        (["--word", "own.docx"], "not as req2uml wrote it"),
        (["own.docx", "--word", "./own.docx"], "is an input"),
        (["--word", "own.docx", "--word-template", "own.docx"], "is an input"),
        (["--word", "backlog.csv"], "End it in .docx"),
        (["--word", "new.docx", "--word-template", "backlog.csv"], "Save it as .docx or .dotx"),
        (["--word", "new.docx", "--word-template", "gone.dotx"], "gone.dotx"),
        (["edited.docx"], "was written by req2uml"),
    ]:
        result = run("generate", "backlog.csv", *arguments)
        assert (result.exit_code, message in result.stderr) == (2, True), result.stderr
    assert {file: file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()} == before


def test_it_is_not_read_back_from_the_inputs_folder(shop, tmp_path):
    options = req2uml.Options(output=shop.folder, word=tmp_path / "spec.docx")
    assert req2uml.generate(tmp_path, options).document
    docx.Document("spec.docx").save("saved.docx")
    again = req2uml.generate(tmp_path, options)
    assert (len(again.analysis.entries), again.changed, again.document) == (len(SMALL), False, None)


def test_a_template_keeps_its_text_and_styles(shop):
    house = docx.Document()
    house.styles["Heading 1"].font.size = Pt(31)
    house.styles["Heading 1"].element.styleId = "berschrift1"
    house.sections[0].page_width = Cm(12)
    house.sections[0].header.paragraphs[0].text = "Confidential"
    for text in ("Cover", "{{req2uml}}", "Signatures"):
        house.add_paragraph(text)
    house.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile("house.dotx", "w") as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(b"ml.document.main", b"ml.template.main"))
    shop.generate(word="spec.docx", word_template="house.dotx")
    document = docx.Document("spec.docx")
    texts, [page] = [paragraph.text for paragraph in document.paragraphs], document.sections
    assert (texts[0], texts[-1], page.header.paragraphs[0].text) == ("Cover", "Signatures", "Confidential")
    assert "{{req2uml}}" not in texts
    assert "Overview" in styled(document, "Heading 1")
    assert document.styles["Heading 1"].font.size == Pt(31)
    assert max(each.width for each in document.inline_shapes) <= page.page_width - page.left_margin - page.right_margin


def test_a_script_without_a_font_is_refused(shop):
    needs(shutil.which("fc-list"), "fontconfig")
    if subprocess.run(["fc-list", ":charset=11a5c"], capture_output=True, check=True).stdout:
        pytest.skip("a font has Soyombo")
    shop.change({"S-1": "As a \U00011a5c, I want to place order."})
    with pytest.raises(Req2UmlError, match="need a font"):
        shop.generate(word="spec.docx")
    assert not shop.folder.exists()


FERRY = """# Use cases

## UC-1: Book a crossing

Primary actor: Passenger

Main flow:

1. The passenger chooses a crossing.
2. The system shall reserve a seat for the passenger.
3. The system shall confirm the booking within 2 seconds.

Alternative flows:

2a. The ferry is full.

2a1. The system must refuse the booking.

Business rules:

BR-1: A booking shall not be made after departure.
"""


def test_a_step_that_is_a_requirement_stands_once_under_its_use_case(tmp_path):
    (file := tmp_path / "ferry.md").write_text(FERRY)
    result = req2uml.generate(file, req2uml.Options(output=tmp_path / "out", word=tmp_path / "spec.docx"))
    tables = [
        "\n".join(cell.text for row in table.rows for cell in row.cells)
        for table in docx.Document(result.document).tables
    ]
    [use_case] = [table for table in tables if "Main flow" in table]
    for words in ("reserve a seat", "within 2 seconds", "refuse the booking", "after departure"):
        assert (use_case.count(words), tables[-1].count(words)) == (1, 1), words


@pytest.mark.parametrize(
    ("given", "name", "title"),
    [("v1.2/ferry.md", None, "ferry"), ("v1.2", None, "v1.2"), ("v1.2", "Fleet", "Fleet"), ("v1.2", "model", "model")],
)
def test_the_title_is_the_models_name_or_else_the_inputs(tmp_path, given, name, title):
    (tmp_path / "v1.2").mkdir()
    (tmp_path / "v1.2/ferry.md").write_text("As a passenger, I want to book a crossing.")
    options = req2uml.Options(output=tmp_path / "out", name=name, word=tmp_path / "spec.docx")
    with fixed_readings():
        document = docx.Document(req2uml.generate(tmp_path / given, options).document)
    assert (styled(document, "Title"), document.core_properties.title) == ([title], title)
