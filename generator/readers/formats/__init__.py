"""Which reader a file needs. Its first bytes decide before its name, since exports are often misnamed."""

import re
from pathlib import Path, PurePosixPath

from req2uml.errors import Req2UmlError
from req2uml.readers.files import File, NoRequirementsError
from req2uml.readers.formats.other_markup import refuse_other_markup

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
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".mht": "html",
    ".mhtml": "html",
    ".rst": "rst",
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
    ".xlsb": "xlsx",
    ".numbers": "xlsx",
}
_JSON = re.compile(rb'(?:\xef\xbb\xbf)?\s*(?:\[\s*)?(?:\{\s*"[^"\n]*"\s*:|"[^"\n]*"\s*,\s*"[^\0]*\]\s*$)')
_DOORSTOP_FIELD = re.compile(rb"^(?:active|normative|level|links|text):", re.MULTILINE)
_HTML = re.compile(
    rb"\s*(?:<\?xml[^<>]*>\s*)?(?:<!--(?:(?!-->).)*+-->\s*)*+"
    rb"<(?:!doctype html|(?:html|head|meta|body|style|table|div|h[1-6]|p|ul|ol)(?:>|\s+[\w:-]+=))",
    re.IGNORECASE | re.DOTALL,
)
_WEB_ARCHIVE = re.compile(
    rb"\s*(?=(?:[^\r\n]+\r?\n)*?MIME-Version:)"
    rb"(?:(?:[\w-]+:|[ \t])[^\n]*\n)*?Content-Type:\s*(?:multipart/related|text/html)",
    re.IGNORECASE,
)
_RST_DIRECTIVE = re.compile(rb"^\.\. [\w:-]+::(?:\s|$)", re.MULTILINE)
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
    return _tagged_reader(file, suffix)


def _tagged_reader(file: File, suffix: str) -> str:
    # Without its zero bytes, UTF-16 can be searched like the other encodings.
    start = file.data[:20_000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    # Confluence and Jira name their HTML .doc and .xls, so that Office opens it.
    if is_web_archive(start) or (_HTML.match(start) and READERS.get(suffix) != "markdown"):
        if READERS.get(suffix, "html") not in ("html", "text") and not (suffix == ".xls" and _has_table(file)):
            raise NoRequirementsError(
                f"{file.name}: is an HTML page, perhaps one that asks you to sign in. Export the file again, "
                "or name it .html."
            )
        return "html"
    if suffix in CONVERTIBLE or start.startswith(b"{\\rtf"):
        raise NoRequirementsError(
            f"{file.name}: this format is not read. Open it and save it as {CONVERTIBLE.get(suffix, 'docx')}."
        )
    if READERS.get(suffix, "text") == "text":
        refuse_other_markup(file.name, suffix, start)
    if re.match(rb"\W{0,5}<(?:\?xml|!doctype (?!html)|(?:\w+:)?REQ-IF)", start, re.IGNORECASE):
        if b"REQ-IF" in start or suffix == ".reqif":
            return "reqif"
        if READERS.get(suffix) != "html":
            raise NoRequirementsError(f"{file.name}: is XML, but not ReqIF. Export it as CSV, xlsx, docx or ReqIF.")
    return _text_reader(file, suffix, start)


def is_web_archive(data: bytes) -> bool:
    """Whether this is MHT: a page and its pictures as the parts of a mail."""
    return bool(_WEB_ARCHIVE.match(data[:4000]))


def _has_table(file: File) -> bool:
    return b"<table" in file.data.replace(b"\0", b"").lower()


def _text_reader(file: File, suffix: str, start: bytes) -> str:
    if is_doorstop_item(Path(file.name)) and _DOORSTOP_FIELD.search(file.data):
        return "doorstop"
    if _STRICTDOC.match(start):
        return "strictdoc"
    if READERS.get(suffix, "text") == "text" and _RST_DIRECTIVE.search(start) and b"```" not in start:
        return "rst"
    # Some tools name tab-separated text .xls.
    if suffix == ".xls" and b"\t" in start.partition(b"\n")[0]:
        return "delimited"
    if suffix in READERS:
        return READERS[suffix]
    if _JSON.match(start[:2000]):
        return "tracker_json"
    return "feature" if re.search(rb"(?m)^Feature:[^\0]*^\s+Scenario", start[:2000]) else "text"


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
