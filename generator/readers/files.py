"""A file's bytes, text and archive members, within the limits."""

import io
import re
import sys
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from req2uml.errors import Req2UmlError
from req2uml.readers import limits
from req2uml.requirements import Requirement, Skipped, UserClass

STANDARD_INPUT = Path("-")
# What a reader yields; a string is a notice.
Found = Requirement | Skipped | UserClass | str

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Pages of plain English would outweigh the few characters that tell encodings apart.
_ASCII_RUN = re.compile(rb"([\t-~]{8})[\t-~]+([\t-~]{8})")
_MEDIA = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".emf", ".wmf", ".tif", ".tiff", ".ole", ".bin", ".pdf")


class NoRequirementsError(Req2UmlError):
    """The file is sound, but no list of requirements. Inside a folder, that does not stop the run."""


@dataclass(frozen=True, slots=True)
class File:
    name: str
    data: bytes

    def text(self, code_pages: tuple[str, ...] = ("cp1252", "gb18030")) -> str:
        """The content, with every line end as a line feed.

        Left to choose among all code pages, the library takes English with one accent for Greek or Baltic.
        """
        import chardet

        sample = _ASCII_RUN.sub(rb"\1 \2", self.data)
        encoding = chardet.detect(sample, include_encodings=(*_UNICODE, *code_pages))["encoding"] or "utf-8"
        text = self.data.decode(encoding, errors="replace")
        start = text[:4000]
        if sum(character < "\t" or "\x0e" <= character < "\x1b" for character in start) > max(3, len(start) / 50):
            raise Req2UmlError(f"{self.name}: is a binary file, not text. Export it as UTF-8 text, CSV, xlsx or docx.")
        # UTF-8's quotes and dashes, read as Windows text, start with "â€".
        is_mixed = "â€" in text and "utf" not in encoding.lower()
        if is_mixed or text.count("\ufffd") > self.data.count("\ufffd".encode()):
            raise Req2UmlError(f"{self.name}: mixes encodings, or is in an unknown one. Save it as UTF-8.")
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        if "<<<<<<< " in text and (conflict := re.search("^<{7} ", text, re.MULTILINE)):
            line = text.count("\n", 0, conflict.start()) + 1
            raise Req2UmlError(f"{self.name}:{line}: has conflict markers from a git merge. Resolve them.")
        return text

    def archive(self) -> zipfile.ZipFile:
        archive = zipfile.ZipFile(io.BytesIO(self.data))
        # Pictures are never parsed, so they only have to fit in memory.
        size = sum(m.file_size // (3 if m.filename.lower().endswith(_MEDIA) else 1) for m in archive.infolist())
        limits.check_unpacked(size, self.name)
        return archive

    @contextmanager
    def parsing(self, kind: str) -> Iterator[None]:
        """Turn whatever a format's library raises on a damaged file into a message."""
        try:
            yield
        except Req2UmlError:
            raise
        except Exception as error:
            cause = " ".join(str(error).split())[:150] or type(error).__name__
            raise Req2UmlError(
                f"{self.name}: is damaged, or is not {kind} ({cause}). Save or export it again."
            ) from error


def load(path: Path) -> File:
    name = "<stdin>" if path == STANDARD_INPUT else path.as_posix()
    try:
        if path == STANDARD_INPUT:
            data = sys.stdin.buffer.read(limits.FILE_SIZE + 1)
        else:
            with path.open("rb") as stream:
                data = stream.read(limits.FILE_SIZE + 1)
    except FileNotFoundError as error:
        raise Req2UmlError(f"{name}: no such file or folder. Check the name and the working directory.") from error
    except OSError as error:
        raise Req2UmlError(
            f"{name}: cannot be read: {error.strerror}. Check its permissions, and close programs that have it open."
        ) from error
    if len(data) > limits.FILE_SIZE:
        raise Req2UmlError(
            f"{name}: is larger than the limit of {limits.FILE_SIZE // limits.MB} MB. Split it into several files."
        )
    if not data.strip():
        raise NoRequirementsError(f"{name}: is empty. Save or export the requirements again.")
    return File(name, data)
