"""Which reader a file needs. Its first bytes decide before its name, since exports are often misnamed."""

import re
from pathlib import Path, PurePosixPath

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
    ".xls": "workbook",
    ".ods": "workbook",
    ".json": "tracker_json",
    ".jsonl": "tracker_json",
    ".docx": "word",
    ".pdf": "pdf",
    ".reqif": "reqif",
    ".reqifz": "reqif",
    ".feature": "feature",
    ".sdoc": "strictdoc",
}
# What to save these as.
CONVERTIBLE = {
    ".doc": "docx",
    ".rtf": "docx",
    ".odt": "docx",
    ".pages": "docx",
    ".htm": "docx or CSV",
    ".html": "docx or CSV",
    ".xlsb": "xlsx",
    ".numbers": "xlsx",
}
_JSON = re.compile(rb'(?:\xef\xbb\xbf)?\s*(?:\[\s*)?(?:\{\s*"[^"\n]*"\s*:|"[^"\n]*"\s*,\s*"[^\0]*\]\s*$)')
_DOORSTOP_FIELD = re.compile(rb"^(?:active|normative|level|links|text):", re.MULTILINE)
_STRICTDOC = re.compile(rb"\W{0,5}\[DOCUMENT\]\s")
# The name of the stream that holds the sheets of an xls file.
_XLS_STREAM = "Workbook\0".encode("utf-16-le")


def is_doorstop_item(path: Path) -> bool:
    """Whether the name and the place are those of an item, which may lie in a subfolder of its document."""
    is_named = path.suffix.lower() in (".yml", ".yaml", ".md")
    return is_named and any((folder / ".doorstop.yml").is_file() for folder in path.absolute().parents)


def reader_of(file: File) -> str:
    suffix = PurePosixPath(file.name).suffix.lower()
    start = file.data[:2000]
    if start.startswith(b"PK\x03\x04") and suffix not in CONVERTIBLE:
        return _archive_reader(file)
    if start.lstrip().startswith(b"%PDF-"):
        return "pdf"
    if start.startswith(b"\xd0\xcf\x11\xe0") and suffix not in CONVERTIBLE:
        if _XLS_STREAM in file.data and "WordDocument".encode("utf-16-le") not in file.data:
            return "workbook"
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
    return _text_reader(file, suffix, start)


def _text_reader(file: File, suffix: str, start: bytes) -> str:
    if is_doorstop_item(Path(file.name)) and _DOORSTOP_FIELD.search(file.data):
        return "doorstop"
    if _STRICTDOC.match(start):
        return "strictdoc"
    if suffix in READERS:
        return READERS[suffix]
    if _JSON.match(start):
        return "tracker_json"
    return "feature" if re.search(rb"(?m)^Feature:[^\0]*^\s+Scenario", start) else "text"


def _archive_reader(file: File) -> str:
    with file.parsing("a docx, xlsx or ReqIFZ file"):
        archive = file.archive()
        names = archive.namelist()
        if "mimetype" in names and b"opendocument.spreadsheet" in archive.read("mimetype"):
            return "workbook"
    for reader, member in (("word", r"word/.*"), ("workbook", r"xl/workbook\.xml"), ("reqif", r"(?i).*\.reqif")):
        if any(re.fullmatch(member, name) for name in names):
            return reader
    raise NoRequirementsError(f"{file.name}: is an archive, but no docx, xlsx or ReqIFZ file. Unpack it first.")
