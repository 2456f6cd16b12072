"""HTML pages and web archives, as a browser shows them. Nothing is fetched."""

import email
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from lxml import etree

from req2uml.errors import Req2UmlError
from req2uml.options import ReadingOptions
from req2uml.readers import limits
from req2uml.readers.blocks import Block
from req2uml.readers.documents.document import read_document
from req2uml.readers.files import File, Found
from req2uml.readers.formats import is_web_archive, styled
from req2uml.readers.formats.grids import Cell, table_parts
from req2uml.readers.formats.html_looks import Look, Sheet, classes, is_unshown
from req2uml.readers.formats.safe_xml import Element, entities_error
from req2uml.readers.formats.styled import Paragraph, Part, Run
from req2uml.readers.lines import assemble
from req2uml.readers.tables.columns import header_score
from req2uml.readers.tables.table import read_table
from req2uml.requirements import Source

_BLOCKS = frozenset(
    "address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer form "
    "h1 h2 h3 h4 h5 h6 header hr legend li main menu ol p pre section summary table td th tr ul".split()
)
_INDENTING = ("ul", "ol", "menu", "dd", "blockquote")
_CONTENTS = re.compile(r"toc|toc-macro|msoto[cf]\d?")
_SERIES = {"lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A"}
_SERIES |= {"lower-roman": "i", "upper-roman": "I", "decimal": "1"}
_CODE_PAGE = re.compile(rb"""charset=["']?(windows-125[013-8]|iso-8859-[2-9]\b|koi8-r|big5|shift_jis|euc-kr)""", re.I)
# The parser would end the page at the first two, and may take Word's <o:p> for a paragraph.
_IDLE_TAGS = re.compile(r"</(?:html|body)\s*>|</?o:p>", re.IGNORECASE)


def read(file: File, options: ReadingOptions) -> list[Found]:
    with file.parsing("an HTML page"):
        root = parse(file)
        # Jira puts a table of its own above the issues, and one below.
        issues = root.find(".//table[@id='issuetable']")
        parts = parts_of(root if issues is None else issues, lambda line: Source(file.name, line))
    tables = [part for part in parts if isinstance(part, Block) and part.kind == "table"]
    is_export = issues is not None or file.name.lower().endswith(".xls")
    if tables and (is_export or (len(parts) == 1 and header_score(tables[0].rows[0].cells, options) > 1)):
        return list(read_table(max(tables, key=lambda table: len(table.rows)).rows, options))
    return read_document(assemble(parts), options)


def parse(file: File) -> Element:
    page = _first_page(file) if is_web_archive(file.data) else file
    declared = _CODE_PAGE.search(page.data, 0, 4000)
    text = page.text((declared[1].decode(),)) if declared else page.text()
    if re.search(r"(?i)<!doctype[^<>\[]{0,300}\[\s*<!entity", text):
        raise entities_error(file.name)
    # Without `huge_tree`, the parser stops at a large inline picture.
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(_IDLE_TAGS.sub("", text.replace("\0", "")).encode() + b" ", parser)
    return etree.Element("html") if root is None else root


def _first_page(file: File) -> File:
    """An archive's other pages are frames, headers and footers."""
    parts = email.message_from_bytes(file.data).walk()
    page = next((part for part in parts if part.get_content_type() == "text/html"), None)
    if page is None or not isinstance(data := page.get_payload(decode=True), bytes):
        raise Req2UmlError(f"{file.name}: is a web archive without a page. Save it as HTML or docx.")
    return File(file.name, data)


def parts_of(root: Element, source_at: Callable[[int | None], Source]) -> list[Part]:
    page = _Page(Sheet(root.getroottree().getroot()), source_at)
    page.visit(root, Look(), _Place())
    page.end_paragraph(_Place())
    return page.parts


@dataclass(slots=True)
class _List:
    """`first` is how its first item is counted; empty for bullets."""

    first: str
    count: int
    step: int = 1

    def marker(self, item: Element) -> str:
        self.count = _number(item, "value", self.count + self.step)
        return styled.typed_marker(styled.counter(self.count, self.first) if self.first else "")


class _Place(NamedTuple):
    """What a paragraph takes from the blocks round it. `nesting` counts lists and tables, `depth` all elements."""

    indent: int = 0
    level: int | None = None
    reason: str = ""
    items: _List | None = None
    nesting: int = 0
    depth: int = 0


@dataclass(slots=True)
class _Page:
    sheet: Sheet
    source_at: Callable[[int | None], Source]
    parts: list[Part] = field(default_factory=list)
    runs: list[Run] = field(default_factory=list)
    marker: str = ""
    line: int | None = None

    def visit(self, element: Element, look: Look, outer: _Place) -> None:
        if not isinstance(element.tag, str) or is_unshown(element):
            return
        if outer.nesting > limits.NESTING:
            raise limits.too_deep(self.source_at(element.sourceline))
        if outer.depth > limits.HTML_DEPTH:
            raise Req2UmlError(
                f"{self.source_at(element.sourceline)}: has elements nested more than {limits.HTML_DEPTH} deep. "
                "Close its open tags, or open it in a browser and save the complete page."
            )
        css = self.sheet.css(element)
        look, place = look.inside(element, css), outer._replace(depth=outer.depth + 1)
        if element.tag == "br":
            self.runs.append(Run("\n"))
        elif css.get("mso-list") == "ignore":
            # Word writes a list as paragraphs, each with its bullet or number in such a span.
            shown = "".join(map(str, element.itertext())).strip()
            self.marker = styled.typed_marker("" if shown == "o" or look.font.startswith("wingdings") else shown)
        elif element.tag in _BLOCKS:
            self.end_paragraph(outer)
            self._block(element, look, _within(element, css, place))
        else:
            self._content(element, look, place)

    def end_paragraph(self, place: _Place) -> None:
        if self.line is not None:
            source = self.source_at(self.line or None)
            self.parts += Paragraph(self.runs, source, self.marker, place.indent, place.level, place.reason).parts()
            self.marker = ""
        self.runs, self.line = [], None

    def _block(self, element: Element, look: Look, place: _Place) -> None:
        if element.tag == "li":
            self.marker = place.items.marker(element) if place.items else "- "
        if element.tag == "table" and not _is_layout(element):
            self._table(element, look, place)
        else:
            self._content(element, look, place)
            self.end_paragraph(place)
        if element.tag == "li" or "mso-list" in element.get("style", ""):
            self.marker = ""

    def _content(self, element: Element, look: Look, place: _Place) -> None:
        self._add(element.text, look, element)
        for child in element:
            self.visit(child, look, place)
            self._add(child.tail, look, child)

    def _add(self, text: str | None, look: Look, near: Element) -> None:
        if text:
            self.runs.append(look.run(text))
            if self.line is None and not text.isspace():
                self.line = near.sourceline or 0

    def _table(self, table: Element, look: Look, place: _Place) -> None:
        grid: list[list[Cell]] = []
        self._add(table.text, look, table)
        self._gather(table, look, place, grid)
        self.end_paragraph(place)
        self.parts += table_parts(grid)

    def _gather(self, parent: Element, look: Look, place: _Place, grid: list[list[Cell]]) -> None:
        """The cells into `grid`. As in a browser, whatever else a table holds comes before it."""
        place = place._replace(depth=place.depth + 1)
        for child in parent:
            if child.tag in ("td", "th"):
                grid += [] if grid else [[]]
                grid[-1].append(self._cell(child, look, place))
            elif child.tag in ("thead", "tbody", "tfoot", "tr", "form") and place.depth < limits.HTML_DEPTH:
                grid += [[]] if child.tag == "tr" else []
                if not is_unshown(child):
                    self._gather(child, look.inside(child, self.sheet.css(child)), place, grid)
            else:
                self.visit(child, look, place)
            self._add(child.tail, look, child)

    def _cell(self, cell: Element, look: Look, place: _Place) -> Cell:
        inner = _Page(self.sheet, self.source_at)
        inner.visit(cell, look, place._replace(level=None))
        # A tracker shows a type or a priority as an icon.
        if not inner.parts and (icon := cell.find(".//img[@alt]")) is not None and not is_unshown(cell):
            inner._add(icon.get("alt"), look, icon)
            inner.end_paragraph(place)
        # The bounds are those of the HTML standard, where a height of 0 reaches to the end.
        width, height = _number(cell, "colspan", 1), _number(cell, "rowspan", 1) or 65534
        return Cell(inner.parts, min(max(width, 1), 1000), height)


def _within(element: Element, css: dict[str, str], place: _Place) -> _Place:
    tag, names = str(element.tag), classes(element)
    indent = place.indent + int(styled.points(css.get("margin-left")) // styled.POINTS_PER_SPACE)
    if listed := re.search(r"level(\d)", css.get("mso-list", "")):
        indent += int(listed[1])
    place = place._replace(
        indent=indent + 2 * (tag in _INDENTING), nesting=place.nesting + (tag in ("ul", "ol", "table"))
    )
    if re.fullmatch("h[1-6]", tag) or "msotitle" in names:
        return place._replace(level=0 if "msotitle" in names else int(tag[1]))
    if element.get("id") == "toc" or any(map(_CONTENTS.fullmatch, names)):
        return place._replace(reason=styled.CONTENTS)
    if tag == "pre" and _is_code(element):
        return place._replace(reason=styled.CODE)
    return place._replace(items=_list(element, css)) if tag in ("ul", "ol", "menu") else place


def _list(element: Element, css: dict[str, str]) -> _List:
    if element.tag != "ol":
        return _List("", 0)
    first = _SERIES.get(css.get("list-style-type", "")) or element.get("type") or "1"
    if element.get("reversed") is not None:
        return _List(first, _number(element, "start", len(element.findall("li"))) + 1, -1)
    return _List(first, _number(element, "start", 1) - 1)


def _is_code(preformatted: Element) -> bool:
    """Without a sign of code or highlighting, it is typed text."""
    near = [preformatted, *preformatted.findall("code"), *list(preformatted.iterancestors())[:2]]
    names = " ".join(name for element in near for name in classes(element))
    is_marked = preformatted.find("code") is not None or re.search("code|highlight|mermaid", names)
    return bool(is_marked) and not re.search(r"gherkin|cucumber|-(?:text|plain)\b", names)


def _is_layout(table: Element) -> bool:
    """Old pages put their menu and their text side by side in a table."""
    rows = table.xpath("tr|*/tr")
    return table.get("role") == "presentation" or (len(rows) == 1 and bool(rows[0].xpath(".//h1|.//h2|.//h3")))


def _number(element: Element, name: str, default: int) -> int:
    value = element.get(name, "").strip()
    return int(value) if re.fullmatch(r"\d{1,6}", value) else default
