"""What the readers refuse. docs/inputs.md states these figures."""

from req2uml.errors import Req2UmlError

MB = 1_000_000
FILE_SIZE = 200 * MB
UNPACKED_SIZE = 300 * MB
SHEET_CELLS = 20_000_000
PDF_PAGES = 2_000
NESTING = 50
REQUIREMENT_LENGTH = 10_000


def check_nesting(depth: int, place: object) -> None:
    if depth > NESTING:
        raise Req2UmlError(f"{place}: is nested more than {NESTING} levels deep. Flatten its hierarchy.")
