"""Which reader a file needs. Its first bytes decide before its name, since exports are often misnamed."""

import re
from pathlib import PurePosixPath

from req2uml.errors import Req2UmlError
from req2uml.readers.files import File, NoRequirementsError

# The module of this package that reads each.
READERS = {
    ".txt": "text",
    ".text": "text",
    ".md": "markdown",
    ".markdown": "markdown",
    ".csv": "delimited",
    ".tsv": "delimited",
    ".xlsx": "workbook",
    ".xlsm": "workbook",
    ".json": "tracker_json",
    ".jsonl": "tracker_json",
    ".docx": "word",
    ".pdf": "pdf",
    ".reqif": "reqif",
    ".reqifz": "reqif",
    ".feature": "feature",
}
# What to save these as.
CONVERTIBLE = {
    ".doc": "docx",
    ".rtf": "docx",
    ".odt": "docx",
    ".pages": "docx",
    ".htm": "docx or CSV",
    ".html": "docx or CSV",
    ".xls": "xlsx",
    ".xlsb": "xlsx",
    ".ods": "xlsx",
    ".numbers": "xlsx",
}
_JSON = re.compile(rb'(?:\xef\xbb\xbf)?\s*(?:\[\s*)?(?:\{\s*"[^"\n]*"\s*:|"[^"\n]*"\s*,\s*"[^\0]*\]\s*$)')


def reader_of(file: File) -> str:
    suffix = PurePosixPath(file.name).suffix.lower()
    start = file.data[:2000]
    if start.startswith(b"PK\x03\x04") and suffix not in CONVERTIBLE:
        return _archive_reader(file)
    if start.lstrip().startswith(b"%PDF-"):
        return "pdf"
    if start.startswith(b"\xd0\xcf\x11\xe0") and suffix not in CONVERTIBLE:
        raise Req2UmlError(
            f"{file.name}: has a password, or is in an old Office format. Save it as docx or xlsx, without a password."
        )
    if start.startswith(b"version https://git-lfs"):
        raise Req2UmlError(f"{file.name}: is a Git LFS pointer, not the file itself. Run `git lfs pull`.")
    if suffix in CONVERTIBLE or start.startswith(b"{\\rtf"):
        raise NoRequirementsError(
            f"{file.name}: this format is not read. Open it and save it as {CONVERTIBLE.get(suffix, 'docx')}."
        )
    if re.match(rb"\W{0,5}<(?:\?xml|!doctype|html|(?:\w+:)?REQ-IF)", start, re.IGNORECASE):
        if b"REQ-IF" in start or suffix == ".reqif":
            return "reqif"
        raise NoRequirementsError(f"{file.name}: is HTML or XML, but not ReqIF. Export it as CSV, xlsx or ReqIF.")
    if suffix in READERS:
        return READERS[suffix]
    if _JSON.match(start):
        return "tracker_json"
    return "feature" if re.search(rb"(?m)^Feature:[^\0]*^\s+Scenario", start) else "text"


def _archive_reader(file: File) -> str:
    with file.parsing("a docx, xlsx or ReqIFZ file"):
        names = file.archive().namelist()
    for reader, member in (("word", r"word/.*"), ("workbook", r"xl/workbook\.xml"), ("reqif", r"(?i).*\.reqif")):
        if any(re.fullmatch(member, name) for name in names):
            return reader
    raise NoRequirementsError(f"{file.name}: is an archive, but no docx, xlsx or ReqIFZ file. Unpack it first.")
