"""What xlsx, xls and ods show, beyond the values of their cells."""

import io
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest
import xlsxwriter
from readers.samples import archive, placed, reasons, texts, workbook
from support import run

from req2uml.errors import Req2UmlError

# The sheet of `plots_ods`, written with xlwt.
XLS = Path(__file__).parents[1] / "fixtures" / "plots.xls"
SHOWN = [
    ("AL-001", ("Tenancy",), "A gardener can rent a plot."),
    ("AL-002", ("Tenancy",), "A warden can divide a plot of 200 m²."),
    ("AL-004", ("Water",), "A warden can read a meter."),
]
STYLES = (
    '<style:style style:name="gone"><style:text-properties style:text-line-through-style="solid"/></style:style>'
    '<style:style style:name="heir" style:parent-style-name="gone"/>'
    '<style:style style:name="up"><style:text-properties style:text-position="super 58%"/></style:style>'
)


def cell(text, attributes='office:value-type="string"'):
    return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"


def ods(*rows, last=""):
    spaces = (
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text", "style")
    )
    body = "".join(f"<table:table-row>{''.join(row)}</table:table-row>" for row in rows)
    content = (
        f'<office:document-content {" ".join(spaces)} xmlns:calcext="calcext">'
        f"<office:automatic-styles>{STYLES}</office:automatic-styles><office:body><office:spreadsheet>"
        f'<table:table table:name="Plots">{body}{last}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return archive({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def plots_ods():
    def number(value):
        return cell(f"AL-00{value}", f'office:value-type="float" office:value="{value}"')

    def epic(name):
        return cell(name, 'office:value-type="string" table:number-rows-spanned="2"')

    gap, covered = "<table:table-cell/>", "<table:covered-table-cell/>"
    divide = (
        'A warden can <text:span text:style-name="gone">fence </text:span>divide a plot of 200<text:s/>m'
        '<text:span text:style-name="up">2</text:span>.'
    )
    well = cell("A gardener can dig a well.", 'office:value-type="string" table:style-name="heir"')
    return ods(
        [gap],
        [gap, cell("ID"), cell("Epic"), cell("Requirement")],
        [gap, number(1), epic("Tenancy"), cell(SHOWN[0][2])],
        [gap, number(2), covered, cell(divide)],
        [gap, number(3), epic("Water"), well],
        [gap, number(4), covered, cell(SHOWN[2][2])],
        last='<table:table-row table:number-rows-repeated="1048000">'
        '<table:table-cell table:number-columns-repeated="1024"/></table:table-row>',
    )


@pytest.mark.parametrize("name", ["plots.ods", "plots.xls", "misnamed.xlsx"])
def test_other_workbooks_are_read_as_they_are_shown(read, name):
    intake = read(name, plots_ods() if name == "plots.ods" else XLS.read_bytes())
    assert (placed(intake), reasons(intake)) == (SHOWN, {"struck through": 1})
    assert str(intake.requirements[0].source) == f"{name}[Plots]:3"


def test_a_cell_that_is_repeated_without_end_is_refused(read):
    wide = cell("x", 'office:value-type="string" table:number-columns-repeated="16000"')
    with pytest.raises(Req2UmlError, match="the limit is"):
        read("a.ods", ods(last=f'<table:table-row table:number-rows-repeated="1000000">{wide}</table:table-row>'))


def with_stray_cell(kind):
    if kind == "xls":
        return XLS.with_name("stray.xls").read_bytes()
    if kind == "ods":
        gap = '<table:table-row table:number-rows-repeated="60000"><table:table-cell/></table:table-row>'
        far = f'<table:table-row><table:table-cell table:number-columns-repeated="300"/>{cell("1")}</table:table-row>'
        return ods([cell("Text")], [cell(SHOWN[0][2])], last=gap + far)
    return workbook({"Plots": [("Text",), (SHOWN[0][2],)]}, lambda sheet: sheet.write("KO60000", 1))


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_stray_far_cell_takes_no_memory(tmp_path, kind):
    (file := tmp_path / f"stray.{kind}").write_bytes(with_stray_cell(kind))
    program = (
        "import sys; from req2uml import Options, readers;"
        "print(*(each.text for each in readers.read(sys.argv[1], Options()).requirements));"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    text, kilobytes = subprocess.check_output([sys.executable, "-c", program, file], text=True).splitlines()
    assert text == SHOWN[0][2]
    assert int(kilobytes) < 150_000


@pytest.mark.parametrize("name", ["stray.xlsx", "stray.xlsm"])
def test_a_workbook_is_generated_without_the_tables_of_code_pages(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    Path(name).write_bytes(with_stray_cell("xlsx"))
    with mock.patch("req2uml.cli.generate._unpack_code_pages") as unpack:
        assert run("generate", name).exit_code == 0
    assert not unpack.called


def test_cells_far_apart_keep_their_places(read):
    def far(sheet):
        sheet.write_row("ZZ1", ["Text"])
        sheet.write_row("ZZ9000", [SHOWN[0][2]])
        sheet.write("A9000", "AL-1")

    [found] = read("a.xlsx", workbook({"Plots": [("ID",)]}, far)).requirements
    assert (found.id, found.text, found.source.line) == ("AL-1", SHOWN[0][2], 9000)
    broken = workbook({"Plots": [("ID",)]}, lambda sheet: (far(sheet), sheet.write("ZZ5", "=1/0", None, "#DIV/0!")))
    with pytest.raises(Req2UmlError, match="cell ZZ5 has no value"):
        read("a.xlsx", broken)


def test_an_error_in_an_ods_cell_is_no_text(read):
    error = cell("#REF!", 'office:value-type="string" office:string-value="" calcext:value-type="error"')
    with pytest.raises(Req2UmlError, match="cell B2 has no value"):
        read("a.ods", ods([cell("ID"), cell("Text")], [cell("AL-1"), error], [cell("AL-2"), cell(SHOWN[0][2])]))


@pytest.mark.parametrize("is_inline", [True, False])
def test_struck_and_raised_runs(read, is_inline):
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"constant_memory": is_inline}) as book:
        struck, raised = book.add_format({"font_strikeout": True}), book.add_format({"font_script": 1})
        sheet = book.add_worksheet()
        sheet.write(0, 0, "Requirement")
        sheet.write_rich_string(1, 0, "A warden can ", struck, "fence ", "divide a plot of 200 m", raised, "2", ".")
    assert texts(read("a.xlsx", stream.getvalue())) == [SHOWN[1][2]]


@pytest.mark.parametrize("name", ["Features", "Feature", "Use cases"])
def test_a_list_of_features_under_a_header_with_numbered_weeks(read, name):
    rows = [("Gardens",), ("Priority", name, "Days", 1, 2), (1, "Rent a plot", 4), (2, "Order more compost", 3)]
    assert texts(read("a.xlsx", workbook({"Plan": rows}))) == ["Rent a plot", "Order more compost"]


def test_a_damaged_xls_file(read):
    damaged = bytearray(XLS.read_bytes())
    damaged[2403] = 0
    with pytest.raises(Req2UmlError, match="is damaged"):
        read("a.xls", bytes(damaged))
