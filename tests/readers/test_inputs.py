"""Formats, folders and standard input."""

import shlex
import shutil

import pytest
from readers.samples import EXPECTED, FORMATS, archive, backlog, ids, placed, reasons, texts
from support import run, run_json

from req2uml import readers
from req2uml.errors import Req2UmlError
from req2uml.options import Options
from req2uml.readers.files import File
from req2uml.reconcile.state import STATE_FILE


@pytest.mark.parametrize("suffix", FORMATS)
def test_every_format_gives_the_same_requirements(read, suffix):
    assert placed(read(f"backlog.{suffix}", backlog(suffix))) == EXPECTED


def test_every_format_gives_the_same_model(tmp_path):
    models = set()
    for suffix in FORMATS:
        path = tmp_path / f"backlog.{suffix}"
        path.write_bytes(backlog(suffix))
        found = run_json("analyze", path)["requirements"]
        models.add(repr([(item["id"], item["package"], item["actors"], item["use_cases"]) for item in found]))
    assert len(models) == 1


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_file_without_a_suffix_is_known_by_its_content(read, suffix):
    assert placed(read("export", backlog(suffix))) == EXPECTED


@pytest.mark.parametrize(
    ("suffix", "place"),
    [
        ("txt", "b.txt:5"),
        ("csv", "b.csv:3"),
        ("xlsx", "b.xlsx[Backlog]:3"),
        ("json", "b.json:item 2"),
        ("jsonl", "b.jsonl:2"),
        ("docx", "b.docx:3"),
        ("pdf", "b.pdf:page 1"),
        ("reqif", "b.reqif:_US-2"),
    ],
)
def test_each_requirement_keeps_its_place(read, suffix, place):
    assert str(read(f"b.{suffix}", backlog(suffix)).requirements[1].source) == place


def test_standard_input():
    result = run("analyze", "-", "--json", stdin=backlog("csv"))
    assert result.exit_code == 0
    assert '"US-4"' in result.stdout


def test_a_folder_is_read_in_order_without_what_is_no_input(tmp_path):
    files = {
        "b/two.txt": "Clerks can print labels.",
        "a.md": "Clerks can weigh parcels.",
        "logo.png": "x",
        "empty.txt": "",
        "package.json": '{"name": "depot", "description": "Tools for the depot"}',
        "~$a.docx": "lock",
        ".git/notes.txt": "Clerks can rebase.",
        f"model/{STATE_FILE}": "",
        "model/notes.txt": "Clerks can draw.",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True, parents=True)
        (tmp_path / name).write_text(text)
    intake = readers.read([tmp_path, tmp_path / "a.md"], Options())
    assert texts(intake) == ["Clerks can weigh parcels.", "Clerks can print labels."]
    assert reasons(intake) == {"file without requirements": 2, "file of another format": 1}


def test_repeated_ids_are_reported_and_both_kept(read):
    intake = read("a.csv", "id,text\nR1,Print labels\nR1,Weigh parcels\n")
    assert ids(intake) == ["R1", "R1"]
    assert "R1 is repeated (a.csv:2, a.csv:3)" in intake.notices[0]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", " \n", "is empty"),
        ("a.txt", bytes(range(256)) * 4, "binary"),
        ("a.txt", "Print a clerk’s café list".encode() + b"\nPrint a caf\xe9 list", "mixes encodings"),
        ("a.doc", b"\xd0\xcf\x11\xe0rest", "save it as docx"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0rest", "password"),
        ("a.docx", "version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        ("a.zip", archive({"a.txt": "x"}), "Unpack it"),
        ("a.csv", "<!DOCTYPE html><html>Sign in</html>", "HTML"),
        ("a.txt", "Print labels\n<<<<<<< HEAD\nWeigh parcels\n", "a.txt:2: has conflict markers"),
        ("a.json", '[{"text": "Print labels"},\n]', "a.json:2: is not valid JSON"),
        ("a.feature", "Scenario: no feature\n", "a.feature:1: is not valid Gherkin"),
    ],
)
def test_what_cannot_be_read_gets_its_cause(read, name, content, message):
    with pytest.raises(Req2UmlError, match=message):
        read(name, content)


def test_a_missing_file_ends_the_command_with_its_name(tmp_path):
    result = run("analyze", tmp_path / "lost.csv")
    assert result.exit_code == 2
    assert "lost.csv: no such file" in result.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("suffix", ["txt", "md", "csv"])
def test_encodings_line_ends_and_curly_quotes_change_nothing(read, suffix, encoding, line_end):
    text = backlog(suffix).decode().replace("\r\n", "\n").replace("'", "’").replace("\n", line_end)
    assert placed(read(f"a.{suffix}", text.encode(encoding))) == EXPECTED


@pytest.mark.parametrize("lines_before", [0, 5000])
@pytest.mark.parametrize(
    ("text", "encodings"),
    [
        *((text, ("cp1252",)) for text in ("A naïve search", "Don’t", "Wait 8 µs", "Pay 5 €", "Open—close", "Größe")),
        *((text, ("gbk",)) for text in ("店员可以打印标签。", "Print 标签", "系統應當列印標籤", "Print，then weigh。")),
        ("Print a café’s 标签", ("utf-16", "utf-16-le", "utf-16-be")),
    ],
)
def test_one_odd_character_is_enough_to_tell_the_encoding(text, encodings, lines_before):
    whole = "Clerks can weigh parcels.\n" * lines_before + text
    assert {File("a.txt", whole.encode(encoding)).text() for encoding in ("utf-8", *encodings)} == {whole}


@pytest.mark.parametrize(
    ("suffix", "content", "command"),
    [
        ("tex", "\\section{Depot}\nClerks can print labels.", "pandoc -f latex"),
        ("adoc", "= Depot\n:toc:\n\nClerks can print labels.", "asciidoctor"),
        ("org", "#+TITLE: Depot\n* Clerks can print labels.", "pandoc -f org"),
        ("textile", "|_. Id |_. Text |\n| 1 | Clerks can print labels. |", "pandoc -f textile"),
        ("wiki", "== Depot ==\n* '''Clerks''' can print labels.", "pandoc -f mediawiki"),
        ("dbk", '<?xml version="1.0"?>\n<book xmlns="http://docbook.org/ns/docbook"/>', "pandoc -f docbook"),
        ("typ", '#set page(paper: "a4")\nClerks can print labels.', "pandoc -f typst"),
    ],
)
def test_other_markup_is_refused_by_suffix_and_by_content(read, suffix, content, command):
    for name, text in (
        (f"a.{suffix}", "Clerks can print labels."),
        ("a.txt", content),
        ("a", content.encode("utf-16")),
    ):
        with pytest.raises(Req2UmlError, match=f"is not read.*{command}"):
            read(name, text)


def test_the_converting_command_takes_an_odd_name_as_one_file(read):
    with pytest.raises(Req2UmlError) as refusal:
        read("-it's $a; b.tex", "Clerks can print labels.")
    command = shlex.split(str(refusal.value).partition("result: ")[2])
    assert command == ["pandoc", "-f", "latex", "-o", "./-it's $a; b.docx", "./-it's $a; b.tex"]


@pytest.mark.parametrize(
    "command",
    [
        "analyze",
        "analyze --table trace",
        "analyze --table timing",
        "size",
        "lint",
        "search label",
        "search --duplicates",
    ],
)
def test_what_a_command_wrote_into_a_folder_is_not_read_back(tmp_path, command):
    source = tmp_path / "depot.txt"
    source.write_text("".join(f"R-{n}: The clerk shall quickly print a label within 5 seconds.\n" for n in (1, 2)))
    before = readers.read([tmp_path], Options())
    for suffix in ("csv", "xlsx", "json", "txt"):
        run(*command.split(), source, "-o", tmp_path / f"result.{suffix}")
    assert len(list(tmp_path.glob("result.*"))) == 4
    assert readers.read([tmp_path], Options()) == before


def test_a_copied_report_and_a_diff_are_not_read_back(tmp_path):
    folder = tmp_path / "in"
    folder.mkdir()
    for model, verb in (("old", "print"), ("new", "scan")):
        (folder / "depot.csv").write_text(f"Requirement,Source,Use case\nThe clerk shall {verb} labels.,Ann,Labels\n")
        assert run("generate", folder, "-o", tmp_path / model).exit_code == 0
    before = readers.read([folder], Options())
    shutil.copy(next((tmp_path / "new").rglob("*.html")), folder)
    for suffix in ("md", "txt", "json"):
        run("diff", tmp_path / "old", tmp_path / "new", "-o", folder / f"changes.{suffix}")
    assert len(list(folder.iterdir())) == 5
    assert readers.read([folder], Options()) == before
