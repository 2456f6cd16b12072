"""What the readers refuse. docs/formats.md states these figures."""

from req2uml.errors import Req2UmlError

MB = 1_000_000
FILE_SIZE = 200 * MB
UNPACKED_SIZE = 300 * MB
TABLE_CELLS = 20_000_000
PDF_PAGES = 2_000
NESTING = 50
# Pages wrap their text in many elements that are no part of its hierarchy.
HTML_DEPTH = 200
REQUIREMENT_LENGTH = 10_000


def check_nesting(depth: int, place: object) -> None:
    if depth > NESTING:
        raise too_deep(place)


def too_deep(place: object) -> Req2UmlError:
    return Req2UmlError(f"{place}: is nested more than {NESTING} levels deep. Flatten its hierarchy.")


def check_cells(count: int, place: object) -> None:
    if count > TABLE_CELLS:
        raise Req2UmlError(
            f"{place}: spans {count:,} cells, and the limit is {TABLE_CELLS:,}. "
            "Delete stray cells far from the table, or the columns that are not needed."
        )


def check_unpacked(size: int, place: object) -> None:
    if size > UNPACKED_SIZE:
        raise Req2UmlError(
            f"{place}: unpacks to more than the limit of {UNPACKED_SIZE // MB} MB. Split it into several files."
        )
