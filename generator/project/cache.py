"""Remember the tagger's results between runs. The cache is private, bounded and safe to delete.

It holds hashes, offsets and vectors, but no text. A cache that cannot be used is passed over, since it only saves time.
"""

import hashlib
import os
import sqlite3
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import platformdirs

# About 250 MB, and room for two inputs of the largest size.
MAX_ENTRIES = 220_000
_QUERY_KEYS = 900
# SQLite quotes a damaged schema in its message, which Python then fails to decode, and believes a damaged length.
_FAILURES = (sqlite3.Error, UnicodeError, MemoryError)


class Cache:
    """Values by text. `scope` names all else that a value depends on."""

    def __init__(self, scope: str) -> None:
        self._scope = hashlib.blake2b(scope.encode(), digest_size=32).digest()
        folder = os.environ.get("REQ2UML_CACHE_DIR") or platformdirs.user_cache_dir("req2uml", appauthor=False)
        self._file = Path(folder, "tags-1.sqlite")

    def get(self, texts: Sequence[str]) -> dict[str, bytes]:
        text_of = {self._key(text): text for text in texts}
        keys = list(text_of)
        found = {}
        with suppress(OSError, *_FAILURES), self._open() as database:
            for first in range(0, len(keys), _QUERY_KEYS):
                some = keys[first : first + _QUERY_KEYS]
                query = f"SELECT key, value, checksum FROM tags WHERE key IN ({','.join('?' * len(some))})"
                for key, value, checksum in database.execute(query, some):
                    if isinstance(value, bytes) and key in text_of and zlib.crc32(key + value) == checksum:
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
