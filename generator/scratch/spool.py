"""Hold the pieces of large files out of memory until they are needed."""

import tempfile
import weakref
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import IO, SupportsBytes

from req2uml.errors import Req2UmlError

Pieces = Sequence[SupportsBytes]

_IN_MEMORY = 8_000_000
_SMALL = 300


class Spool:
    """The first pieces stay in memory. The others go to a private file without a name, which lasts as long as they."""

    def __init__(self) -> None:
        self._room = _IN_MEMORY

    def put(self, content: bytes) -> SupportsBytes:
        self._room -= len(content)
        if self._room >= 0 or len(content) < _SMALL:
            return content
        try:
            start = self.file.seek(0, 2)
            self.file.write(content)
            self.file.flush()
        except OSError as error:
            raise Req2UmlError(
                f"{tempfile.gettempdir()}: cannot be written: {error.strerror}. Make room there, or name another"
                " folder in TMPDIR. Nothing was changed."
            ) from error
        return _Spooled(self, start, len(content))

    @cached_property
    def file(self) -> IO[bytes]:
        file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, file.close)
        return file


@dataclass(frozen=True, slots=True)
class _Spooled:
    spool: Spool
    start: int
    size: int

    def __bytes__(self) -> bytes:
        self.spool.file.seek(self.start)
        return self.spool.file.read(self.size)


def joined(pieces: Pieces) -> bytes:
    return b"".join(map(bytes, pieces))
