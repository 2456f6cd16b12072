"""Formats, folders and standard input."""

import pytest
from readers.samples import EXPECTED, FORMATS, archive, backlog, ids, placed, reasons, texts
from support import run, run_json

from req2uml import readers
from req2uml.errors import Req2UmlError
from req2uml.options import Options
from req2uml.state import STATE_FILE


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
