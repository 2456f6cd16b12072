"""PDF: take the lines and ruled tables off each page; `pages` makes a document of them."""

import io
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from statistics import median
from typing import Any

import pdfplumber
from pdfminer.pdfdocument import PDFPasswordIncorrect
from pdfplumber.page import Page
from pdfplumber.utils import extract_text
from pdfplumber.utils.exceptions import PdfminerException

from req2uml.errors import Req2UmlError
from req2uml.options import Options
from req2uml.readers import limits
from req2uml.readers.blocks import Row
from req2uml.readers.documents.document import read_document
from req2uml.readers.files import File, Found
from req2uml.readers.formats.pages import Printed, flow
from req2uml.readers.lines import assemble
from req2uml.readers.markup import normalise
from req2uml.requirements import Skipped, Source

# A gap of this share of the type size is a space.
_SPACE = 0.15
_OCR = "Run it through OCR (for example ocrmypdf), or use the document that it was made from."
_UNKNOWN_GLYPH = re.compile(r"\(cid:\d+\)")

Character = dict[str, Any]


def read(file: File, options: Options) -> list[Found]:
    printed: list[Printed] = []
    scanned = []
    with file.parsing("a PDF file"):
        _check_streams(file)
        for page in _pages(file):
            source = Source(file.name, page=page.page_number)
            on_page = _on_page(page, source)
            printed += on_page
            if len(on_page) < 3 and any(
                image["width"] * image["height"] > page.width * page.height / 2 for image in page.images
            ):
                scanned.append(source)
            page.close()
    _check_legible(printed, file.name)
    found = read_document(assemble(flow(printed)), options)
    if scanned:
        pages = ", ".join(str(source.page) for source in scanned[:10]) + (", ..." if len(scanned) > 10 else "")
        found.append(f"{file.name}: some pages are pictures, and were not read ({pages}). {_OCR}")
    return [*found, *(Skipped("scanned page", source, "") for source in scanned)]


def _pages(file: File) -> list[Page]:
    try:
        pages = pdfplumber.open(io.BytesIO(file.data)).pages
    except PdfminerException as error:
        if isinstance(error.args[0], PDFPasswordIncorrect):
            raise Req2UmlError(f"{file.name}: has a password. Save a copy without one.") from error
        raise
    if len(pages) > limits.PDF_PAGES:
        raise Req2UmlError(f"{file.name}: has {len(pages):,} pages, and the limit is {limits.PDF_PAGES:,}. Split it.")
    return pages


def _check_streams(file: File) -> None:
    """The library unpacks a stream whole, whatever its size. It leaves pictures packed."""
    size = 0
    data = memoryview(file.data)
    for start in re.finditer(rb">>\s*stream\r?\n", file.data):
        about = file.data[max(start.start() - 500, 0) : start.start()].rpartition(b" obj")[2]
        unpacker, offset = zlib.decompressobj(), start.end()
        with suppress(zlib.error):
            while not re.search(rb"/Subtype\s*/Image", about) and not unpacker.eof and offset < len(data):
                size += len(unpacker.decompress(data[offset : offset + 4096]))
                offset += 4096
                limits.check_unpacked(size, file.name)


def _check_legible(printed: Sequence[Printed], name: str) -> None:
    if not printed:
        raise Req2UmlError(f"{name}: has no text, so it is probably a scan. {_OCR}")
    text = "".join(line.text for line in printed)
    if text.count("\ufffd") > len(text) / 20:
        raise Req2UmlError(f"{name}: its fonts do not tell which letters they show. {_OCR}")


def _on_page(page: Page, source: Source) -> list[Printed]:
    # Slanted text is a watermark, or a note in the margin.
    level = page.filter(
        lambda item: item["object_type"] != "char" or abs(item["matrix"][1]) <= abs(item["matrix"][0]) / 50
    )
    tables = [table for table in level.find_tables() if len(table.columns) > 1]
    boxes = [table.bbox for table in tables]
    running = level.filter(lambda item: not any(_is_inside(item, box) for box in boxes))
    # The library lists a ligature once for each of its letters.
    lines = [
        list({id(character): character for character in line["chars"]}.values())
        for line in running.extract_text_lines(x_tolerance_ratio=_SPACE)
    ]
    printed = [
        line
        for column, characters in _in_columns(lines, page.width / 2)
        if (line := _printed(characters, column, page, source)).text
    ]
    for table in tables:
        rows = [Row([_legible(cell or "") for cell in row], source) for row in table.extract(x_tolerance_ratio=_SPACE)]
        left, top, right, _ = table.bbox
        if any(any(row.cells) for row in rows):
            printed.append(Printed("", source, top, page.height, left, right, page.width, rows=rows))
    return _in_reading_order(printed)


def _is_inside(item: Character, box: tuple[float, float, float, float]) -> bool:
    left, top, right, bottom = box
    return left <= (item["x0"] + item["x1"]) / 2 <= right and top <= (item["top"] + item["bottom"]) / 2 <= bottom


def _in_columns(lines: Sequence[list[Character]], middle: float) -> Iterator[tuple[int, list[Character]]]:
    """Each line with its column: 1 or 2 on a page of two columns, and 0 for the page's whole width."""
    halves = [([c for c in line if c["x1"] < middle - 4], [c for c in line if c["x0"] > middle + 4]) for line in lines]
    crosses = [len(left) + len(right) < len(line) for line, (left, right) in zip(lines, halves, strict=True)]
    apart = [pair for pair, is_wide in zip(halves, crosses, strict=True) if not is_wide]
    has_columns = min(sum(len(pair[side]) > 20 for pair in apart) for side in (0, 1)) > max(3, sum(crosses) / 2)
    for line, pair, is_wide in zip(lines, halves, crosses, strict=True):
        if has_columns and not is_wide:
            yield from ((column, half) for column, half in enumerate(pair, start=1) if half)
        else:
            yield 0, line


def _in_reading_order(printed: list[Printed]) -> list[Printed]:
    """From top to bottom, but the left column before the right one beside it."""
    ordered: list[Printed] = []
    waiting: list[Printed] = []
    for line in sorted(printed, key=lambda line: line.top):
        if line.column == 0:
            ordered += waiting
            waiting = []
        (waiting if line.column == 2 else ordered).append(line)
    return ordered + waiting


def _printed(characters: list[Character], column: int, page: Page, source: Source) -> Printed:
    text = normalise(_legible(extract_text(characters, x_tolerance_ratio=_SPACE)))
    letters = [character for character in characters if character["text"].isalpha()] or characters
    return Printed(
        text,
        source,
        top=median(letter["top"] for letter in letters),
        page_height=page.height,
        left=min(character["x0"] for character in characters),
        right=max(character["x1"] for character in characters),
        page_width=page.width,
        size=round(median(letter["size"] for letter in letters)),
        is_bold=all(re.search("bold|black|cmbx|-medi", str(letter["fontname"]).lower()) for letter in letters),
        column=column,
    )


def _legible(text: str) -> str:
    """A lone unknown glyph at the start of a line is a bullet."""
    return re.sub("(?m)^\ufffd ", "• ", _UNKNOWN_GLYPH.sub("\ufffd", text))
