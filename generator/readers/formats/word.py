"""Word documents, read as Word shows them once every tracked change is accepted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from req2uml.errors import Req2UmlError
from req2uml.options import ReadingOptions
from req2uml.readers import limits
from req2uml.readers.documents.document import read_document
from req2uml.readers.files import File, Found
from req2uml.readers.formats import is_web_archive, styled
from req2uml.readers.formats.grids import Cell, table_parts
from req2uml.readers.formats.safe_xml import Element, local_name
from req2uml.readers.formats.styled import CONTENTS, Height, Paragraph, Part, Run, points
from req2uml.readers.formats.word_math import linear
from req2uml.readers.formats.word_numbering import Number, Numbering, Styles
from req2uml.readers.formats.word_package import REMOVED, Package, attribute, is_on, setting
from req2uml.readers.lines import Line, assemble
from req2uml.readers.markup import normalise
from req2uml.readers.symbols import in_font
from req2uml.requirements import Source

_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_ASIDES = {"toc": CONTENTS, "table of figures": CONTENTS, "subtitle": "title page"}
_HEIGHTS: dict[str | None, Height] = {"superscript": "superscript", "subscript": "subscript"}


def read(file: File, options: ReadingOptions) -> list[Found]:
    with file.parsing("a docx file"):
        parts = list(_Body(file, _Progress()).whole(0))
    return read_document(assemble(parts), options)


def _shown(parent: Element, names: tuple[str, ...]) -> Iterator[Element]:
    """The nearest elements of these names, through content controls, links and insertions."""
    for child in parent:
        name = local_name(child)
        if name in names:
            yield child
        elif name not in REMOVED and not name.endswith("Pr"):
            yield from _shown(child, names)


@dataclass
class _Progress:
    """Shared by a document and those embedded in it. A docx has no lines, so a source counts paragraphs."""

    places: Iterator[int] = field(default_factory=lambda: count(1))
    embedded_size: int = 0


class _Body:
    def __init__(self, file: File, progress: _Progress) -> None:
        self._file, self._package, self._progress = file.name, Package(file), progress
        self._styles = Styles(self._package.children("styles"))
        self._numbering = Numbering(self._package.children("numbering"), self._styles)

    def whole(self, depth: int) -> Iterator[Part]:
        if depth:
            self._count_embedded(self._package.size)
        # A content control that nobody filled in shows a prompt. Its cells and paragraphs keep their places.
        for control in list(self._package.document.iter("{*}sdt")):
            if is_on([control], "{*}sdtPr/{*}showingPlcHdr"):
                for text in control.iter("{*}t"):
                    text.text = ""
        return self._parts(self._package.document, depth)

    def _source(self) -> Source:
        return Source(self._file, next(self._progress.places))

    def _parts(self, parent: Element, depth: int) -> Iterator[Part]:
        limits.check_nesting(depth, self._file)
        runs: list[Element] = []
        elements = list(_shown(parent, ("p", "tbl", "altChunk")))
        for element, following in zip(elements, [*map(local_name, elements[1:]), ""], strict=False):
            if local_name(element) == "tbl":
                yield from table_parts(list(self._grid(element, depth + 1)))
                continue
            if local_name(element) == "altChunk":
                yield from self._embedded(element, depth + 1)
                continue
            runs += _shown(element, ("r", "oMath"))
            # Where the paragraph mark is deleted, the text runs on into the next paragraph.
            mark = element.find("{*}pPr/{*}rPr")
            if following != "p" or mark is None or not any(local_name(change) in REMOVED for change in mark):
                yield from self._paragraph(element, runs)
                for box in (box for run in runs for box in _shown(run, ("txbxContent",))):
                    yield from self._parts(box, depth + 1)
                runs = []

    def _paragraph(self, paragraph: Element, elements: list[Element]) -> Iterator[Part]:
        source = self._source()
        styles = self._styles.chain(setting([paragraph], "{*}pPr/{*}pStyle"))
        formats = [paragraph, *styles]
        number = self._numbering.next(formats)
        runs = [run for element in elements if (run := self._run(element, styles))]
        # A table's column of ids often holds nothing but automatic numbers.
        is_empty = not any(run.text.strip() for run in runs)
        if is_empty and number and number.text and local_name(paragraph.getparent()) == "tc":
            yield Line(number.text.strip("[]().: "), source, after_gap=True)
            return
        style = (setting(styles[:1], "{*}name") or "").lower()
        marker = styled.typed_marker(number.text) if number else ""
        reason = _ASIDES.get(style.rstrip("0123456789 "), "")
        yield from Paragraph(runs, source, marker, _indent(formats, number), _level(style, formats), reason).parts()

    def _run(self, run: Element, styles: list[Element]) -> Run | None:
        is_equation = local_name(run) == "oMath"
        own = run.findall(".//{*}r")[:1] if is_equation else [run]
        formats = [*own, *self._styles.chain(setting(own, "{*}rPr/{*}rStyle")), *styles]
        look = [properties for each in formats for properties in each.iterchildren("{*}rPr")]
        font = setting(look, "{*}rFonts", "ascii") or ""
        text = linear(run) if is_equation else "".join(_characters(child, font) for child in run)
        if not text or is_on(look, "{*}vanish"):
            return None
        is_struck = is_on(look, "{*}strike") or is_on(look, "{*}dstrike")
        height = _HEIGHTS.get(setting(look, "{*}vertAlign"), "baseline")
        return Run(text, is_on(look, "{*}b"), is_struck, height, points(setting(look, "{*}sz"), bare=1 / 2))

    def _grid(self, table: Element, depth: int) -> Iterator[list[Cell]]:
        for row in _shown(table, ("tr",)):
            if row.find("{*}trPr/{*}del") is not None:
                continue
            cells = [Cell() for _ in range(_span(row, "{*}trPr/{*}gridBefore", 0))]
            for cell in _shown(row, ("tc",)):
                width = max(_span(cell, "{*}tcPr/{*}gridSpan", 1), 1)
                is_continued = setting([cell], "{*}tcPr/{*}vMerge") in ("1", "continue")
                cells.append(Cell(list(self._parts(cell, depth)), width, is_continued=is_continued))
            yield cells

    def _embedded(self, chunk: Element, depth: int) -> Iterator[Part]:
        """A file that Word merges in when it opens the document (17.17.2.1). Report generators write these."""
        from req2uml.readers.formats import html

        part = self._package.links["#" + chunk.xpath("string(@*[local-name()='id'])")]
        file = File(self._file, self._package.read(part))
        self._count_embedded(len(file.data))
        suffix = part.rpartition(".")[2].lower()
        if file.data.startswith(b"PK\x03\x04"):
            yield from _Body(file, self._progress).whole(depth)
        elif file.data.lstrip().startswith(b"{\\rtf") or suffix == "xml":
            raise Req2UmlError(
                f"{self._source()}: embeds {part}, whose format is not read. Open the document in Word and save it."
            )
        elif suffix != "txt" and (is_web_archive(file.data) or re.search(r"<[a-zA-Z][^<>]*>", file.text())):
            yield from html.parts_of(html.parse(file), lambda _: self._source())
        else:
            lines = filter(None, map(normalise, file.text().split("\n")))
            yield from (Line(line, self._source(), after_gap=True) for line in lines)

    def _count_embedded(self, size: int) -> None:
        """One part may be embedded many times."""
        self._progress.embedded_size += size
        limits.check_unpacked(self._progress.embedded_size, self._file)


def _characters(element: Element, font: str) -> str:
    name = local_name(element)
    if name == "sym":
        return in_font(chr(int(attribute(element, "char") or "20", 16)), attribute(element, "font") or font)
    return in_font(element.text or "", font) if name == "t" else _CHARACTERS.get(name, "")


def _level(style: str, formats: list[Element]) -> int | None:
    if style == "title":
        return 0
    # Google Docs gives its heading styles no outline level.
    named = re.fullmatch(r"heading ([1-9])", style)
    level = int(named[1]) if named else int(setting(formats, "{*}pPr/{*}outlineLvl") or 9) + 1
    return level if level <= 9 else None


def _indent(formats: list[Element], number: Number | None) -> int:
    ranked = [formats[0], number.rule if number else None, *formats[1:]]
    left = setting(ranked, "{*}pPr/{*}ind", "left") or setting(ranked, "{*}pPr/{*}ind", "start")
    return int(points(left, bare=1 / 20) // styled.POINTS_PER_SPACE) + (number.level + 1 if number else 0)


def _span(element: Element, path: str, default: int) -> int:
    """Word's tables have at most 63 columns."""
    return min(int(setting([element], path) or default), 63)
