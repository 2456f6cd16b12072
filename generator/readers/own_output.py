"""What req2uml's commands write. Saved beside the requirements, it must not be read back as more of them."""

import re
import zipfile
import zlib
from pathlib import Path

# How each table's header starts, in a file and as it is printed. Long enough to be no user's own.
_HEADERS = (
    "Requirement|Text|Source|Kind|Use case|Actors",
    "Requirement|Text|Source|Kind|Use cases|Package",
    "Requirement|Source|Use case|Actors|Package|Function type",
    "Requirement|Source|Use cases|Package|Pattern",
    "Id|Package|Actors|Use case|Type|Timing",
    "Row|Package|Name|Type|Complexity|Points",
    "Package|Function|Type|Points|Requirements",
    "Figure|Value|Note",
    "Source|Requirement|Code|Message",
    "Query|Score|Id|Source|Text",
    "Score|Id|Source|Text",
    "Similarity|Id|Source|Text",
)
_SIGNS = (
    *(r"\A\W*" + header.replace("|", r'["\s,;]+') for header in _HEADERS),
    r'\A\{\s+"version": \d+,\s+"(?:caveat|findings|changes)":',
    r'\A\{\s+"version": \d+,\s+"(?:rows|requirements)":.*"(?:package_path|function_type|frames|query|similarity)":',
    r'<meta name="generator" content="req2uml">',
    r"\A[^\n]+: (?:no-actor|no-goal|several-goals|near-duplicate|vague-word|no-time-bound|actor-names) ",
    r"\A(?:[a-z]+ed {2,}[a-z ]+ '|(?:### Use-case model\n\n)?No changes in the model|### Use-case model\n\n[\d,]+ ch)",
)
_START = 8000


def is_own_output(path: Path) -> bool:
    suffix = path.suffix.lower()
    if suffix not in (".csv", ".xlsx", ".txt", ".md", ".json", ".html"):
        return False
    try:
        start = _first_cells(path) if suffix == ".xlsx" else _first_text(path)
    except (OSError, KeyError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error):
        # Its reader will say what is wrong with it.
        return False
    return any(re.search(sign, start, re.DOTALL) for sign in _SIGNS)


def _first_text(path: Path) -> str:
    with path.open(encoding="utf-8-sig", errors="replace") as stream:
        return stream.read(_START)


def _first_cells(path: Path) -> str:
    """A workbook lists its texts in the order in which they were written."""
    with zipfile.ZipFile(path) as archive, archive.open("xl/sharedStrings.xml") as stream:
        return re.sub(r"<[^<>]*>", " ", stream.read(_START).decode(errors="replace"))
