"""Remember results between runs: the tagger's by text, and the other steps' for each model.

The cache is private, bounded and safe to delete. It holds no text that can be read without having that text already.
A cache that cannot be used is passed over, since it only saves time.
"""

import hashlib
import io
import os
import sqlite3
import sys
import tempfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cache
from importlib.resources import files
from itertools import chain, islice
from pathlib import Path

import msgspec
import platformdirs

from req2uml.errors import Req2UmlError
from req2uml.scratch import memo
from req2uml.scratch.spool import Spool, checksum

# About 250 MB, and room for two inputs of the largest size.
MAX_ENTRIES = 220_000
_QUERY_KEYS = 900
# SQLite quotes a damaged schema in its message, which Python then fails to decode, and believes a damaged length.
_FAILURES = (sqlite3.Error, UnicodeError, MemoryError)
_MEMO_BYTES = 250_000_000
_BATCH = 200
_PARTS = ("req2uml", "req2uml.ml", "req2uml.metamodels", "req2uml.templates")


def _folder() -> Path:
    return Path(os.environ.get("REQ2UML_CACHE_DIR") or platformdirs.user_cache_dir("req2uml", appauthor=False))


@cache
def _installation() -> bytes:
    """A checksum of our code and data, and of the versions of Python and all libraries."""
    libraries = sorted({file.name for path in sys.path for file in Path(path).glob("*.dist-info")})
    contents = (content for part in _PARTS for content in _contents(str(files(part))))
    return checksum(chain([f"{sys.version} {libraries}".encode(errors="replace")], contents)).encode()


def _contents(folder: str) -> Iterator[bytes]:
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        yield os.fsencode(entry.name)
        if entry.is_dir():
            yield from () if entry.name in ("__pycache__", "corpus") else _contents(entry.path)
        # The encoders are large, and their digest stands in the settings beside them.
        elif not entry.name.endswith(".onnx"):
            with io.FileIO(entry) as stream:
                yield stream.readall()


@contextmanager
def remembering(model: Path, topic: str = "steps", *, only_read: bool = False) -> Iterator[None]:
    """Give `memo` the results of the last run on the folder `model`. This run's replace those of the same kinds."""
    file = _folder() / "models" / f"{hashlib.sha256(os.fsencode(os.path.realpath(model))).hexdigest()[:32]}.{topic}"
    last: memo.Tables = {}
    with suppress(OSError, ValueError, Req2UmlError):
        last = _load(file)
    with memo.using(last) as used:
        yield
    if not only_read and any(table != last.get(kind) for kind, table in used.items()):
        with suppress(OSError):
            _save(file, last | used)


def _proof(batch: bytes) -> bytes:
    """That it is whole, and was written by this very code."""
    return checksum([_installation(), batch]).encode()


def _load(file: Path) -> memo.Tables:
    """Each batch of results follows its proof and its size."""
    tables: memo.Tables = {}
    spool = Spool(room := file.stat().st_size)
    with file.open("rb") as stream:
        while proof := stream.read(32):
            batch = stream.read(min(room, int.from_bytes(stream.read(8))))
            if _proof(batch) != proof:
                raise ValueError(file)
            kind, results = msgspec.msgpack.decode(batch)
            tables.setdefault(kind, {}).update({name: spool.put(result) for name, result in results})
    return tables


def _save(file: Path, tables: memo.Tables) -> None:
    """The other models' files make room, the oldest first."""
    for folder in (file.parent.parent, file.parent):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=file.parent, delete=False) as stream:
        for kind, table in tables.items():
            items = iter(table.items())
            while results := [(name, bytes(result)) for name, result in islice(items, _BATCH)]:
                batch = msgspec.msgpack.encode((kind, results))
                stream.writelines([_proof(batch), len(batch).to_bytes(8), batch])
    Path(stream.name).replace(file)
    room = _MEMO_BYTES
    others = (each for each in os.scandir(file.parent) if not each.name.startswith(file.stem))
    for each in sorted(others, key=lambda each: -each.stat().st_mtime_ns):
        if (room := room - each.stat().st_size) < 0:
            Path(each).unlink()


class Cache:
    """Values by text. `scope` names all else that a value depends on."""

    def __init__(self, scope: str) -> None:
        self._scope = hashlib.blake2b(scope.encode(), digest_size=32).digest()
        self._file = _folder() / "tags-1.sqlite"

    def get(self, texts: Sequence[str]) -> dict[str, bytes]:
        text_of = {self._key(text): text for text in texts}
        keys = list(text_of)
        found = {}
        with suppress(OSError, *_FAILURES), self._open() as database:
            for first in range(0, len(keys), _QUERY_KEYS):
                some = keys[first : first + _QUERY_KEYS]
                query = f"SELECT key, value, checksum FROM tags WHERE key IN ({','.join('?' * len(some))})"
                for key, value, crc in database.execute(query, some):
                    if isinstance(value, bytes) and key in text_of and zlib.crc32(key + value) == crc:
                        found[text_of[key]] = value
        return found

    def put(self, values: Mapping[str, bytes]) -> None:
        """The oldest entries make room."""
        rows = [(key, value, zlib.crc32(key + value)) for text, value in values.items() for key in [self._key(text)]]
        with suppress(OSError, *_FAILURES), self._open() as database, database:
            database.executemany("REPLACE INTO tags VALUES (?, ?, ?)", rows)
            database.execute("DELETE FROM tags WHERE rowid <= (SELECT max(rowid) FROM tags) - ?", [MAX_ENTRIES])

    def _key(self, text: str) -> bytes:
        return hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=16, key=self._scope).digest()

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        os.close(os.open(self._file, os.O_CREAT | os.O_RDWR, 0o600))
        try:
            with closing(sqlite3.connect(self._file, timeout=2)) as database:
                database.execute("PRAGMA synchronous = OFF")
                database.execute("CREATE TABLE IF NOT EXISTS tags (key BLOB UNIQUE, value BLOB, checksum INTEGER)")
                yield database
        except _FAILURES as error:
            # Unless another run is using it, the next one starts afresh.
            if not getattr(error, "sqlite_errorname", "").startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
                self._file.unlink()
            raise
