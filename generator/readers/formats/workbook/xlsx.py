"""Excel's workbooks. The library gives the values, but no strikethrough, superscripts or formats of ids."""

import io
import re
import zipfile
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from req2uml.readers import limits
from req2uml.readers.files import File
from req2uml.readers.formats import safe_xml
from req2uml.readers.formats.safe_xml import Element
from req2uml.readers.formats.workbook.cells import Cell, Look, Run, Sheet, id_format, look_of_runs
from req2uml.readers.markup import SHIFTS
from req2uml.requirements import Source

# A cell that is not empty: its start, column, row, further attributes, and its value if that is a whole number.
_CELL = re.compile(
    rb"""(<(?:\w+:)?c\s[^<>]*?\br=["'])([A-Za-z]+)(\d+)([^<>]*(?<!/)>)(?!</)(?=(?:<(?:\w+:)?v>(\d+)<)?)"""
)
_UNPLACED = re.compile(rb"<(?:\w+:)?c(?![^<>]*\br=)[\s>]")
# The library gives a formula that no spreadsheet has calculated yet as an empty cell.
_UNCALCULATED = re.compile(
    rb'<c r="([A-Z]+)(\d+)"(?![^<>]*"str")[^<>]*><f[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)
_STYLE = re.compile(rb"""\bs=["'](\d+)""")
_IS_SHARED = re.compile(rb"""\bt=["']s["']""")
_TWO_DECIMALS = "2"
_HAS_LOOKS = re.compile(rb"<(?:\w+:)?(?:strike|vertAlign)\b")
_HAS_RUNS = re.compile(rb"<(?:\w+:)?r>")
# The library takes 32 bytes for each cell of a sheet's rectangle, filled or not.
_CHEAP_CELLS = 1_000_000
_PLAIN, _VALUELESS = Look(), Look(is_error=True)


def sheets(file: File) -> Iterator[Sheet]:
    archive = file.archive()
    members, looks = _members(archive, file.name), _Looks(archive, file.name)
    with _panics_as_errors():
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(file.data))
        for about in (about for about in workbook.sheets_metadata if about.typ == SheetTypeEnum.WorkSheet):
            data, own = archive.read(members[about.name]), workbook
            rows, columns = _filled(data)
            area = (rows[-1] + 1) * (columns[-1] + 1) if rows else 0
            limits.check_cells(area, Source(file.name, sheet=about.name))
            if area > max(_CHEAP_CELLS, 2 * len(rows) * len(columns)) and not _UNPLACED.search(data):
                own = _with_sheet(archive, members[about.name], _closed_up(data, rows, columns))
            else:
                rows = columns = range(limits.TABLE_CELLS)
            sheet = own.get_sheet_by_name(about.name, load_merged_cells=True)
            merged = [(top, bottom, left) for (top, left), (bottom, _) in sheet.merged_cell_ranges or ()]
            values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            cells = _cells(values, rows, columns, looks.by_place(data))
            yield Sheet(about.name, about.visible != SheetVisibleEnum.Visible, cells, merged)


@contextmanager
def _panics_as_errors() -> Iterator[None]:
    """On some damaged files the library panics, and what it then raises is no Exception and cannot be imported."""
    try:
        yield
    except BaseException as error:
        if type(error).__name__ != "PanicException":
            raise
        raise ValueError(error) from error


def _members(archive: zipfile.ZipFile, name: str) -> dict[str, str]:
    """Where in the archive each sheet is."""
    links = safe_xml.parse(archive.read("xl/_rels/workbook.xml.rels"), name)
    targets = {link.get("Id"): "xl/" + link.get("Target", "").lstrip("/").removeprefix("xl/") for link in links}
    sheets = safe_xml.parse(archive.read("xl/workbook.xml"), name).iterfind("{*}sheets/{*}sheet")
    return {sheet.get("name", ""): targets[sheet.xpath("string(@*[local-name()='id'])")] for sheet in sheets}


@cache
def _column(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(letters.upper()[:8]))) - 1


def _filled(data: bytes) -> tuple[Sequence[int], Sequence[int]]:
    """The rows and the columns that hold something."""
    rows, columns = set(), set()
    for cell in _CELL.finditer(data):
        rows.add(cell[3])
        columns.add(cell[2])
    return sorted({int(row) - 1 for row in rows}), sorted(set(map(_column, columns)))


def _closed_up(data: bytes, rows: Sequence[int], columns: Sequence[int]) -> bytes:
    """The sheet with only these rows and columns."""
    from xlsxwriter.utility import xl_rowcol_to_cell

    def moved(cell: re.Match[bytes]) -> bytes:
        place: str = xl_rowcol_to_cell(bisect_left(rows, int(cell[3]) - 1), bisect_left(columns, _column(cell[2])))
        return cell[1] + place.encode() + cell[4]

    return _CELL.sub(moved, data)


def _with_sheet(archive: zipfile.ZipFile, member: str, data: bytes) -> CalamineWorkbook:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            copy.writestr(name, data if name == member else archive.read(name))
    stream.seek(0)
    return CalamineWorkbook.from_filelike(stream)


def _cells(
    values: Sequence[Sequence[object]], rows: Sequence[int], columns: Sequence[int], looks: dict[tuple[int, int], Look]
) -> Iterator[Cell]:
    for row, own in zip(rows, values, strict=False):
        for column, value in zip(columns, own, strict=False):
            if value != "":
                look = looks.pop((row, column), _PLAIN)
                yield row, column, value, _VALUELESS if isinstance(value, CellError) else look
    yield from ((*place, "", look) for place, look in looks.items())


class _Looks:
    def __init__(self, archive: zipfile.ZipFile, name: str) -> None:
        parts = set(archive.namelist())
        styles, strings = (
            archive.read(part) if part in parts else b"" for part in ("xl/styles.xml", "xl/sharedStrings.xml")
        )
        self._styles = dict(_styles(safe_xml.parse(styles, name))) if styles else {}
        self._name = name
        self._strikes_cells = any(look.is_struck for look in self._styles.values())
        texts = safe_xml.parse(strings, name).iterfind("{*}si") if self._has_telling_runs(strings) else ()
        self._texts = {index: runs for index, text in enumerate(texts) if (runs := _runs(text))}

    def by_place(self, sheet: bytes) -> dict[tuple[int, int], Look]:
        inline = safe_xml.parse(sheet, self._name).iter("{*}is") if self._has_telling_runs(sheet) else ()
        own = {text.getparent().get("r", "").encode(): runs for text in inline if (runs := _runs(text))}
        found = {}
        for cell in _CELL.finditer(sheet) if self._styles or self._texts or own else ():
            style = _STYLE.search(cell[0])
            look = self._styles.get(int(style[1]) if style else 0)
            is_shared = cell[5] and _IS_SHARED.search(cell[0])
            if parts := self._texts.get(int(cell[5])) if is_shared else own.get(cell[2] + cell[3]):
                look = look_of_runs(parts, bool(look and look.is_struck))
            if look:
                found[int(cell[3]) - 1, _column(cell[2])] = look
        return found | {(int(line) - 1, _column(letters)): _VALUELESS for letters, line in _UNCALCULATED.findall(sheet)}

    def _has_telling_runs(self, part: bytes) -> bool:
        return bool(_HAS_RUNS.search(part) and (self._strikes_cells or _HAS_LOOKS.search(part)))


def _styles(root: Element) -> Iterator[tuple[int, Look]]:
    struck = {str(index) for index, font in enumerate(root.iterfind("{*}fonts/{*}font")) if _is_struck(font)}
    codes = {code.get("numFmtId"): code.get("formatCode", "") for code in root.iterfind("{*}numFmts/{*}numFmt")}
    codes.setdefault(_TWO_DECIMALS, "0.00")
    for index, style in enumerate(root.iterfind("{*}cellXfs/{*}xf")):
        look = Look(style.get("fontId") in struck, id_format(codes.get(style.get("numFmtId"), "General")))
        if any(look):
            yield index, look


def _runs(text: Element) -> list[Run]:
    runs = []
    for run in text.iterfind("{*}r"):
        font, position = run.find("{*}rPr"), run.find("{*}rPr/{*}vertAlign")
        shifted = str if position is None else SHIFTS.get(position.get("val"), str)
        runs.append((shifted(_unescaped(run.findtext("{*}t") or "")), None if font is None else _is_struck(font)))
    return runs


def _is_struck(font: Element) -> bool:
    return any(strike.get("val") not in ("0", "false") for strike in font.iterfind("{*}strike"))


def _unescaped(text: str) -> str:
    return re.sub(r"_x([\dA-F]{4})_", lambda code: chr(int(code[1], 16)), text)
