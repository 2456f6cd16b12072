"""Hold the pieces of large files out of memory until they are needed."""

import tempfile
import weakref
from collections.abc import Iterable, Sequence
from threading import Lock
from typing import ClassVar, SupportsBytes

import xxhash

from req2uml.errors import Req2UmlError

Pieces = Sequence[SupportsBytes]

# Room for the largest file of 10,000 requirements.
_IN_MEMORY = 100_000_000
_SMALL = 300


class Spool:
    """When its pieces outgrow their room in memory, all go to a private file that lasts as long as they."""

    def __init__(self, expected: int = 0) -> None:
        """If more bytes are `expected` than fit, or the run has needed a file already, the room is small."""
        is_large = expected > _IN_MEMORY or _File.in_use
        self._room, self._held = _IN_MEMORY // (20 if is_large else 1), list[_Piece]()
        self._file: _File | None = None

    def put(self, content: bytes) -> SupportsBytes:
        if len(content) < _SMALL:
            return content
        self._room -= len(content)
        self._held.append(piece := _Piece(content))
        try:
            while self._room < 0 and self._held:
                self._file = self._file or _File()
                self._held.pop().move_to(self._file)
        except OSError as error:
            raise Req2UmlError(
                f"{tempfile.gettempdir()}: cannot be written: {error.strerror}. Make room there, or name another"
                " folder in TMPDIR. Nothing was changed."
            ) from error
        return piece


class _File:
    in_use: ClassVar[weakref.WeakSet["_File"]] = weakref.WeakSet()

    def __init__(self) -> None:
        self.in_use.add(self)
        self._stream, self._lock = tempfile.TemporaryFile(), Lock()  # noqa: SIM115
        weakref.finalize(self, self._stream.close)

    def append(self, content: bytes) -> int:
        with self._lock:
            start = self._stream.seek(0, 2)
            self._stream.write(content)
            self._stream.flush()
        return start

    def read(self, start: int, size: int) -> bytes:
        with self._lock:
            self._stream.seek(start)
            return self._stream.read(size)


class _Piece:
    __slots__ = ("_content", "_file", "_size", "_start")

    def __init__(self, content: bytes) -> None:
        self._content, self._size = content, len(content)

    def move_to(self, file: _File) -> None:
        self._file, self._start, self._content = file, file.append(self._content), b""

    def __bytes__(self) -> bytes:
        return self._content or self._file.read(self._start, self._size)


def joined(pieces: Pieces) -> bytes:
    return b"".join(map(bytes, pieces))


def checksum(pieces: Iterable[SupportsBytes]) -> str:
    """Tells whether bytes are the same, ten times as fast as SHA-256. It hides nothing, and goes into no model."""
    state = xxhash.xxh3_128()
    for piece in pieces:
        state.update(bytes(piece))
    return state.hexdigest()
