"""PDF: from what is printed on pages to blocks, by geometry and type alone."""

from collections.abc import Sequence
from contextlib import closing

import pypdfium2 as pdfium

from req2uml.errors import Req2UmlError
from req2uml.options import ReadingOptions
from req2uml.readers import limits
from req2uml.readers.blocks import Block, aside
from req2uml.readers.documents.document import read_document
from req2uml.readers.files import File, Found
from req2uml.readers.formats.pdf.drawings import read_drawing
from req2uml.readers.formats.pdf.flow import Bookmarks, flow, title_key
from req2uml.readers.formats.pdf.glyphs import UNKNOWN, read_words, upright
from req2uml.readers.formats.pdf.printed import Page, in_lines
from req2uml.readers.formats.pdf.streams import lightened
from req2uml.requirements import Source
from req2uml.scratch.memo import remembered

_SCANNED = "scanned page"
_OCR = "Run it through OCR (for example ocrmypdf), or use the document that it was made from."


def read(file: File, options: ReadingOptions) -> list[Found]:
    parsed = remembered("blocks", (file.name, file.data), list[Block], lambda: blocks(file))
    found = read_document(parsed, options)
    if scanned := [str(block.source.page) for block in parsed if block.reason == _SCANNED]:
        pages = ", ".join(scanned[:10]) + (", ..." if len(scanned) > 10 else "")
        found.append(f"{file.name}: some pages are pictures, and were not read ({pages}). {_OCR}")
    return found


def blocks(file: File) -> list[Block]:
    """The blocks in reading order, and after them what was left out as asides."""
    with file.parsing("a PDF file"), closing(_opened(file)) as document:
        pages = [_page(document, index, file.name) for index in range(len(document))]
        bookmarks = _bookmarks(document)
    _check_legible(pages, file.name)
    scanned = [aside(_SCANNED, "", page.source) for page in pages if len(page.lines) < 3 and page.drawing.is_picture]
    return flow(pages, bookmarks) + scanned


def _opened(file: File) -> pdfium.PdfDocument:
    try:
        document = pdfium.PdfDocument(lightened(file))
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise Req2UmlError(f"{file.name}: has a password. Save a copy without one.") from error
        raise
    if (count := len(document)) > limits.PDF_PAGES:
        raise Req2UmlError(f"{file.name}: has {count:,} pages, and the limit is {limits.PDF_PAGES:,}. Split it.")
    return document


def _page(document: pdfium.PdfDocument, index: int, name: str) -> Page:
    with closing(document[index]) as page, closing(page.get_textpage()) as text:
        view, width, height = upright(page, text)
        drawing = read_drawing(page, view, width * height)
        words = read_words(text, view, width, height)
    source = Source(name, page=index + 1)
    return Page(source, width, height, in_lines(words, source), drawing)


def _bookmarks(document: pdfium.PdfDocument) -> Bookmarks:
    found = {}
    for bookmark in document.get_toc():
        if (target := bookmark.get_dest()) and (index := target.get_index()) is not None:
            found[index + 1, title_key(bookmark.get_title())] = bookmark.level + 1
    return found


def _check_legible(pages: Sequence[Page], name: str) -> None:
    text = "".join(line.text for page in pages for line in page.lines)
    if not text:
        raise Req2UmlError(f"{name}: has no text, so it is probably a scan. {_OCR}")
    if text.count(UNKNOWN) > len(text) / 20:
        raise Req2UmlError(f"{name}: its fonts do not tell which letters they show. {_OCR}")
