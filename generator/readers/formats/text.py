"""Plain text."""

import re
from collections.abc import Iterable

from req2uml.options import ReadingOptions
from req2uml.readers.documents.document import read_document
from req2uml.readers.files import File, Found
from req2uml.readers.formats import delimited
from req2uml.readers.lines import text_blocks
from req2uml.requirements import Source

_MARKDOWN = re.compile(r"^(?:```|\|? ?:?-{3,}:? ?\|)", re.MULTILINE)
# Rows from a sheet without their header: an id, and at least two more cells.
_PASTED_ROWS = re.compile(r"(?:[A-Z]+-?\d+\t[^\t\n]+\t[^\t\n][^\n]*+(?:\n++|\Z))++")


def read(file: File, options: ReadingOptions) -> Iterable[Found]:
    text = file.text()
    # Excel saves "Unicode Text" as .txt, and standard input has no name to tell its format by.
    if delimited.has_header(text, options) or _PASTED_ROWS.fullmatch(text):
        return delimited.read(file, options)
    if _MARKDOWN.search(text):
        from req2uml.readers.formats import markdown

        return markdown.read(file, options)
    return read_document(text_blocks(text, Source(file.name)), options)
