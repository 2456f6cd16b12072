"""Word documents, read as Word shows them once every tracked change is accepted."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import count

import docx
from docx.opc.constants import RELATIONSHIP_TYPE

from req2uml.options import Options
from req2uml.readers import limits, wording
from req2uml.readers.blocks import Block, Row, aside, heading
from req2uml.readers.documents import outline
from req2uml.readers.documents.document import read_document
from req2uml.readers.files import File, Found
from req2uml.readers.formats.safe_xml import Element, local_name, refuse_entities
from req2uml.readers.formats.word_numbering import Number, Numbering, Styles, is_on, setting
from req2uml.readers.labels import is_id, split_label
from req2uml.readers.lines import Line, assemble
from req2uml.readers.markup import normalise
from req2uml.requirements import Source

_REMOVED = ("del", "moveFrom", "Fallback")
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_ASIDES = {
    "toc": outline.CONTENTS.reason,
    "table of figures": outline.CONTENTS.reason,
    "subtitle": outline.COVER.reason,
}
_TWIPS_PER_SPACE = 120
# In half-points; body text is 10 to 12 points.
_LARGE_TYPE = 26


def read(file: File, options: Options) -> list[Found]:
    with file.parsing("a docx file"):
        file.archive()
        document = docx.Document(io.BytesIO(file.data))
        refuse_entities(document.element, file.name)
        links = document.part.rels.values()
        lists = next((link.target_part.element for link in links if link.reltype == RELATIONSHIP_TYPE.NUMBERING), None)
        styles = Styles(document.styles.element)
        parts = list(_Body(file.name, styles, Numbering(lists, styles)).parts(document.element.body, 0))
    return read_document(assemble(parts), options)


def _shown(parent: Element, names: tuple[str, ...]) -> Iterator[Element]:
    """The nearest elements of these names, through content controls, links and insertions."""
    for child in parent:
        name = local_name(child)
        if name in names:
            yield child
        elif name not in _REMOVED and not name.endswith("Pr"):
            yield from _shown(child, names)


class _Body:
    """A docx has no lines or pages, so a source's line counts its paragraphs."""

    def __init__(self, file: str, styles: Styles, numbering: Numbering) -> None:
        self._file, self._styles, self._numbering = file, styles, numbering
        self._places = count(1)

    def parts(self, parent: Element, depth: int) -> Iterator[Line | Block]:
        limits.check_nesting(depth, self._file)
        runs: list[Element] = []
        for element in _shown(parent, ("p", "tbl")):
            if local_name(element) == "tbl":
                yield from self._table(element, depth + 1)
                continue
            runs += _shown(element, ("r",))
            # Where the paragraph mark is deleted, the text runs on into the next paragraph.
            mark = element.find("{*}pPr/{*}rPr")
            is_joined = mark is not None and any(local_name(change) in _REMOVED for change in mark)
            if not is_joined or element.getnext() is None or local_name(element.getnext()) in ("tbl", "sectPr"):
                yield from self._paragraph(element, runs)
                for box in (box for run in runs for box in _shown(run, ("txbxContent",))):
                    yield from self.parts(box, depth + 1)
                runs = []

    def _paragraph(self, paragraph: Element, runs: list[Element]) -> Iterator[Line | Block]:
        source = Source(self._file, next(self._places))
        styles = self._styles.chain(setting([paragraph], "{*}pPr/{*}pStyle"))
        formats = [paragraph, *styles]
        number = self._numbering.next(formats)
        looks = [(text, self._look(run, styles)) for run in runs if (text := _text(run))]
        visible = [(text, look) for text, look in looks if not is_on(look, "{*}rPr/{*}vanish")]
        kept = [(text, look) for text, look in visible if not _is_struck(look)]
        lines = list(filter(None, map(normalise, "".join(text for text, _ in kept).split("\n"))))
        if len(kept) < len(visible) and not any(map(str.isalpha, split_label(" ".join(lines)).text)):
            yield aside("struck through", normalise("".join(text for text, _ in visible)), source)
            return
        if not lines:
            # A table's column of ids often holds nothing but automatic numbers.
            if number and number.text and local_name(paragraph.getparent()) == "tc":
                yield Line(number.text.strip("[]().: "), source, after_gap=True)
            return
        lines[0] = _marker(number) + lines[0]
        style = (setting(styles[:1], "{*}name") or "").lower()
        # Google Docs gives its heading styles no outline level.
        named = re.fullmatch(r"heading ([1-9])", style)
        level = int(named[1]) if named else int(setting(formats, "{*}pPr/{*}outlineLvl") or 9) + 1
        if reason := _ASIDES.get(style.rstrip("0123456789 ")):
            yield aside(reason, " ".join(lines), source)
        elif style == "title" or level <= 9:
            yield heading(" ".join(lines), source, 0 if style == "title" else level)
        else:
            indent = _indent(formats, number)
            for index, line in enumerate(lines):
                is_title = len(lines) == 1 and wording.is_title(split_label(line).text)
                prominence = _prominence(look for text, look in kept if text.strip()) if is_title else 0
                yield Line(line, source, indent + bool(index and number), index == 0, prominence=prominence)

    def _look(self, run: Element, styles: list[Element]) -> list[Element]:
        return [run, *self._styles.chain(setting([run], "{*}rPr/{*}rStyle")), *styles]

    def _table(self, table: Element, depth: int) -> Iterator[Line | Block]:
        lines = [line for line in _shown(table, ("tr",)) if line.find("{*}trPr/{*}del") is None]
        grid = [list(_shown(line, ("tc",))) for line in lines]
        # One column is a frame round ordinary text.
        if all(len(cells) == 1 for cells in grid):
            yield from (part for cells in grid for part in self.parts(cells[0], depth))
            return
        rows: list[Row] = []
        for line, cells in zip(lines, grid, strict=True):
            texts, carried = [""] * _span(line, "{*}trPr/{*}gridBefore", 0), []
            source = None
            for cell in cells:
                parts = list(self.parts(cell, depth))
                source = source or next((part.source for part in parts), None)
                text = "\n".join(map(_as_text, parts))
                if (
                    rows
                    and len(texts) < len(rows[-1].cells)
                    and setting([cell], "{*}tcPr/{*}vMerge") in ("1", "continue")
                ):
                    carried.append(len(texts))
                    text = rows[-1].cells[len(texts)]
                texts += [text, *[""] * (_span(cell, "{*}tcPr/{*}gridSpan", 1) - 1)]
            if source:
                rows.append(Row(texts, source, carried=tuple(carried)))
        if rows:
            yield Block("table", "", rows[0].source, rows=rows)


def _text(run: Element) -> str:
    return "".join(
        child.text or "" if (name := local_name(child)) == "t" else _CHARACTERS.get(name, "") for child in run
    )


def _is_struck(look: list[Element]) -> bool:
    return is_on(look, "{*}rPr/{*}strike") or is_on(look, "{*}rPr/{*}dstrike")


def _marker(number: Number | None) -> str:
    """The automatic number as it would be typed."""
    if number is None:
        return ""
    label = normalise(number.text).strip("[]().:- ")
    if re.fullmatch(r"\d+|[a-zA-Z]|[ivx]{2,5}|[IVX]{2,4}", label):
        return f"{label}. "
    return f"{label}: " if is_id(label) else "- "


def _indent(formats: list[Element], number: Number | None) -> int:
    ranked = [formats[0], number.rule if number else None, *formats[1:]]
    left = setting(ranked, "{*}pPr/{*}ind", "w:left") or setting(ranked, "{*}pPr/{*}ind", "w:start") or ""
    return (int(left) // _TWIPS_PER_SPACE if left.isdigit() else 0) + (number.level + 1 if number else 0)


def _prominence(looks: Iterable[list[Element]]) -> float:
    def of(look: list[Element]) -> float:
        size = setting(look, "{*}rPr/{*}sz") or ""
        return max(int(size) - _LARGE_TYPE + 1 if size.isdigit() else 0, 0) + is_on(look, "{*}rPr/{*}b")

    return min(map(of, looks), default=0)


def _span(element: Element, path: str, default: int) -> int:
    """Word's tables have at most 63 columns."""
    return min(int(setting([element], path) or default), 63)


def _as_text(part: Line | Block) -> str:
    if isinstance(part, Line):
        return part.text
    return "" if part.kind == "aside" else part.text or "\n".join(" ".join(row.cells) for row in part.rows)
