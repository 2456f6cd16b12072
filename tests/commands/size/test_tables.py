import csv
import io
import zipfile
from pathlib import Path
from unittest import mock

import pytest
from python_calamine import CalamineWorkbook
from sample_models import HOSTILE
from support import labelled, run

import req2uml
from req2uml.commands.analyze import arrange

DOCUMENT = """
input | A [clerk|A] can [add|EI] or [delete|EI] a [booking|O].
output deadline | [Porters|A] [receive|EO] an [alert|O] [within|T] [2.5 seconds|B], and never after [one minute|B].
quality period | A backup is made [regularly|T].
other | Introduction
"""


@pytest.fixture(scope="module")
def analysis():
    return arrange(*labelled(DOCUMENT), req2uml.Options())


def columns(table, *headers):
    rows = [dict(zip(table.headers, row, strict=True)) for row in table.rows]
    return sorted((tuple(row[header] for header in headers) for row in rows), key=str)


def test_every_requirement_is_traced(analysis):
    assert columns(
        req2uml.trace_table(analysis), "Source", "Use case", "Actors", "Function type", "Timing", "Note"
    ) == [
        ("labelled.txt:1", "Add booking", "clerk", "EI", None, None),
        ("labelled.txt:1", "Delete booking", "clerk", "EI", None, None),
        ("labelled.txt:2", "Receive alert", "porter", "EO", "deadline", None),
        ("labelled.txt:3", None, None, None, "period", "quality requirement"),
        ("labelled.txt:4", None, None, None, None, "not a requirement"),
    ]


def test_each_bound_has_a_row(analysis):
    assert columns(req2uml.timing_table(analysis), "Pattern", "Use cases", "Evidence", "Value", "Unit") == [
        ("deadline", "Receive alert", "within", 1, "minute"),
        ("deadline", "Receive alert", "within", 2.5, "second"),
        ("period", "", "regularly", None, None),
    ]


def test_the_command_writes_both_tables(project):
    assert run("analyze", project.backlog, "-o", "trace.csv").exit_code == 0
    with Path("trace.csv").open(encoding="utf-8-sig", newline="") as stream:
        rows = list(csv.DictReader(stream))
    assert list(dict.fromkeys(row["Requirement"] for row in rows)) == list(project.rows)
    assert [row["Use case"] for row in rows if row["Requirement"] == "S-3"] == ["Approve order", "Print invoice"]
    run("analyze", project.backlog, "-o", "tables.xlsx")
    workbook = CalamineWorkbook.from_path("tables.xlsx")
    assert workbook.sheet_names == ["Traceability", "Timing"]
    assert workbook.get_sheet_by_index(0, load_merged_cells=False).to_python()[1:] == [
        list(row.values()) for row in rows
    ]
    assert run("analyze", project.backlog, "--table", "timing").stdout.startswith("Requirement")


def test_an_input_is_never_overwritten(project):
    before = project.backlog.read_bytes()
    result = run("analyze", ".", "-o", project.backlog)
    assert (result.exit_code, project.backlog.read_bytes()) == (2, before)


def test_text_stays_text():
    formulas = ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "{=1}"]
    texts = [*formulas, *HOSTILE, "http://example.org", "007", "_x0041_", "a\x01b", "<r>x</r>"]
    table = req2uml.Table("Texts", ("Text",), [(text,) for text in texts])
    content = req2uml.render_xlsx([table])
    assert content == req2uml.render_xlsx([table])
    assert b"<f" not in zipfile.ZipFile(io.BytesIO(content)).read("xl/worksheets/sheet1.xml")
    assert CalamineWorkbook.from_filelike(io.BytesIO(content)).get_sheet_by_index(
        0, load_merged_cells=False
    ).to_python()[1:] == [[t] for t in texts]
    cells = [row[0] for row in csv.reader(io.StringIO(req2uml.render_csv(table).decode("utf-8-sig")))][1:]
    assert cells[:5] == [f"'{formula}" for formula in formulas[:5]]


def test_a_text_too_long_for_a_cell_is_marked_as_cut():
    content = req2uml.render_xlsx([req2uml.Table("Long", ("Text",), [("😀" * 20_000,)])])
    [cell] = (
        CalamineWorkbook.from_filelike(io.BytesIO(content))
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()[1]
    )
    assert cell == "😀" * 16_383 + "…"


def test_a_count_without_function_types_says_why(project):
    (project.root / "req2uml.toml").write_text(
        "".join(f'[[retype]]\nrequirement = "{id_}"\nfunction_type = "none"\n' for id_ in project.rows)
    )
    assert "No use case has a function point type" in run("size", project.backlog).stderr


def test_a_full_disk_behind_the_output_is_an_error_message(project):
    with mock.patch("click.echo", side_effect=OSError(28, "No space left on device")):
        result = run("size", project.backlog)
    assert result.exit_code == 2 and "No space left" in result.stderr
