"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import Literal

from req2uml.errors import Req2UmlError
from req2uml.options import ReadingOptions
from req2uml.readers import limits, wording
from req2uml.readers.blocks import Row
from req2uml.readers.files import File, Found
from req2uml.readers.tables.columns import HEADER_SEARCH, find_header, header_score
from req2uml.readers.tables.table import read_table
from req2uml.requirements import Source

_SEPARATORS = ",;\t|"
# Splits nothing, but lets the csv module handle the quotes of a single column.
_NO_SEPARATOR = "\x1f"
_PREAMBLE = re.compile(r'\A\s*(?:```\w*\n)?(?:"?sep=(.)"?\n)?')
_SAMPLE = 200_000


def read(file: File, options: ReadingOptions) -> Iterator[Found]:
    text = file.text().replace("\0", "")
    preamble = _PREAMBLE.match(text)
    assert preamble
    text = "\n" * preamble[0].count("\n") + text[preamble.end() :].rstrip().removesuffix("\n```")
    separator = preamble[1] or _separator(text, options)
    rows = [row for row in _rows(text, separator, file.name) if any(map(str.strip, row.cells))]
    header = find_header(rows, options)
    if header is not None:
        rows[header + 1 :] = [_aligned(row, rows[header], separator, options) for row in rows[header + 1 :]]
    return read_table(rows, options)


def has_header(text: str, options: ReadingOptions) -> bool:
    """Whether text that is not named as a table starts with the header of one."""
    start = text[:_SAMPLE].lstrip().split("\n", 1)[0]
    tables = (row for separator in _SEPARATORS[:3] for row in _sample(start, separator))
    return any(header_score(row, options) > 1 and not wording.is_statement(start) for row in tables)


def _sample(text: str, separator: str) -> list[list[str]]:
    csv.field_size_limit(limits.FILE_SIZE)
    rows = csv.reader(io.StringIO(text[:_SAMPLE]), delimiter=separator, skipinitialspace=True)
    return list(islice((row for row in rows if any(map(str.strip, row))), HEADER_SEARCH))


def _separator(text: str, options: ReadingOptions) -> str:
    """The one that gives a known header, or else rows of one length. Commas within sentences are none."""

    def fit(separator: str) -> tuple[int, float]:
        rows = _sample(text, separator)
        header = max((header_score(row, options) for row in rows if len(row) > 1), default=0)
        widths = [len(row) for row in rows if len(row) > 1]
        is_prose = separator == "," and all(wording.is_story(row[0]) for row in rows if len(row) > 1)
        is_prose = is_prose or (len(widths) < len(rows) / 2) or not widths
        return header, 0 if is_prose else max(map(widths.count, widths)) / len(rows)

    best = max("\t;|,", key=fit)
    header, evenness = fit(best)
    first = _sample(text, _NO_SEPARATOR)[:1]
    is_single = first and header_score(first[0], options) and best not in first[0][0] and evenness < 0.5
    return best if header or (evenness >= 0.5 and not is_single and not _starts_bare(text, best)) else _NO_SEPARATOR


def _starts_bare(text: str, separator: str) -> bool:
    """A lone column, whose sentences have commas without quotes."""
    rows = [row for row in _sample(text, separator) if len(row) > 1]
    is_spaced = text.count(f"{separator} ", 0, _SAMPLE) == text.count(separator, 0, _SAMPLE)
    return separator != "\t" and is_spaced and all(" " in row[0].strip() for row in rows)


def _rows(text: str, separator: str, name: str, quoting: bool = True) -> list[Row]:
    # A space after a closing quote would count as a fault.
    text = re.sub(r'(?m)" +$', '"', text)
    quotes: Literal[0, 3] = csv.QUOTE_MINIMAL if quoting else csv.QUOTE_NONE
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True, quoting=quotes)
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append(Row(cells, Source(name, line)))
            line = reader.line_num + 1
    except csv.Error as error:
        # Text that was typed with tabs has quotes only as punctuation.
        if quoting and separator in ("\t", _NO_SEPARATOR):
            return _rows(text, separator, name, quoting=False)
        raise Req2UmlError(
            f"{name}:{line}: a quotation mark in this row is not closed where its field ends. "
            'Put the whole field in quotes, and double each " inside it.'
        ) from error
    return rows


def _aligned(row: Row, header: Row, separator: str, options: ReadingOptions) -> Row:
    """A separator without quotes can only be a part of the text if the text is in the last column."""
    width = len(header.cells)
    if not any(map(str.strip, row.cells[width:])):
        return row
    if header_score(header.cells[-1:], options) and header_score(header.cells[:-1], ReadingOptions()) == 0:
        last = f"{separator} ".join(filter(None, row.cells[width - 1 :]))
        return Row([*row.cells[: width - 1], re.sub(r"(?<=\d), (?=\d{3}\b)", ",", last)], row.source)
    raise Req2UmlError(
        f"{row.source}: has {len(row.cells)} fields, but the header has {width}. "
        f"Put text that contains {separator!r} in double quotes."
    )
