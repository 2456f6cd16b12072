"""Files that only make sense together."""

import json
from pathlib import Path

import pytest
from readers.samples import placed, reasons

from req2uml import readers
from req2uml.errors import Req2UmlError
from req2uml.options import Options


@pytest.fixture
def read_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read_folder(files):
        for name, text in files.items():
            Path("in", name).parent.mkdir(parents=True, exist_ok=True)
            Path("in", name).write_text(text)
        return readers.read("in", Options())

    return read_folder


def test_the_pages_of_a_reply_in_several_files(read_folder):
    epic = {"key": "AL-1", "fields": {"summary": "Tenancy", "issuetype": {"name": "Epic"}}}
    story = {"key": "AL-2", "fields": {"summary": "Rent a plot", "customfield_7": "AL-1"}}
    first = json.dumps({"names": {"customfield_7": "Epic Link"}, "issues": [epic], "isLast": False})
    with pytest.raises(Req2UmlError, match="last page is missing"):
        read_folder({"1.json": first})
    intake = read_folder({"2.json": json.dumps({"issues": [story], "isLast": True})})
    assert placed(intake) == [("AL-2", ("Tenancy",), "Rent a plot")]
    assert readers.read(["in/1.json", "in/2.json"], Options()) == intake


def test_a_strictdoc_document_stands_where_it_is_included(read_folder):
    files = {
        "main.sdoc": "[DOCUMENT]\nTITLE: Gardens\n\n[[SECTION]]\nTITLE: Supplies\n\n"
        "[DOCUMENT_FROM_FILE]\nFILE: a/water.sdoc\n\n[[/SECTION]]\n",
        "a/water.sdoc": "[DOCUMENT]\nTITLE: Water\n\n[REQUIREMENT]\nUID: AL-1\nSTATEMENT: Taps shall close.\n",
    }
    assert placed(read_folder(files)) == [("AL-1", ("Supplies", "Water"), "Taps shall close.")]


def test_a_doorstop_tree(read_folder):
    files = {
        ".doorstop.yml": "settings: {prefix: AL}",
        "AL001.yml": "level: 1.10\ntext: Gardeners shall pay rent.",
        "AL002.yml": "level: 1.9\ntext: Gardeners shall rent plots.",
        "AL003.yml": "level: 1.0\nnormative: false\ntext: Tenancy",
        "AL004.yml": "level: 1.2\nnormative: false\ntext: Plots must be popular.",
        "AL005.yml": "level: 1.3\nactive: false\ntext: Wardens shall burn weeds.",
        "AL006.yml": "level: 2.0\ntext: Wardens shall mow paths.",
        "old/.doorstop.yml": "settings: {prefix: OLD}",
        "old/.doorstop.skip": "",
        "old/OLD001.yml": "text: Wardens shall keep goats.",
        "tests/.doorstop.yml": "settings: {prefix: TST}",
        "tests/TST001.yml": "text: Rent two plots.",
        "water/.doorstop.yml": "settings: {prefix: WA}",
        "water/WA001.yml": "level: 1.1\ntext: Taps shall close.",
    }
    intake = read_folder(files)
    assert [(key, above) for key, above, _ in placed(intake)] == [
        ("AL002", ("Tenancy",)),
        ("AL001", ("Tenancy",)),
        ("AL006", ()),
        ("WA001", ()),
    ]
    assert reasons(intake) == dict.fromkeys(["heading", "note", "inactive", "test", "item of a skipped document"], 1)
    assert not intake.notices
