"""Let a step take a result from the model's last run instead of working it out again.

Each result is filed under a hash of all that it depends on, and masked by that too: only one who has the texts that it
was made from can read it. Outside `using`, nothing is remembered. `project/cache.py` keeps the results between runs.
"""

import hashlib
import os
import sys
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from typing import Any, SupportsBytes, TypeVar, cast

import msgspec

from req2uml.errors import Req2UmlError
from req2uml.scratch.spool import Spool

Result = TypeVar("Result")

Tables = dict[str, dict[bytes, SupportsBytes]]
"""Masked results by their kind and the name of their secret."""

_NAME_BYTES = 16
_SHORT = 500
_active: ContextVar[tuple[Tables, Tables, Spool] | None] = ContextVar("memo", default=None)
_encode = msgspec.msgpack.Encoder().encode


@contextmanager
def using(last: Tables) -> Iterator[Tables]:
    """Gives the results that this run has used or made."""
    used: Tables = defaultdict(dict)
    token = _active.set((last, used, Spool()))
    try:
        yield used
    finally:
        _active.reset(token)


def masked(data: bytes, secret: bytes) -> bytes:
    """Masking twice gives the data back."""
    stream = hashlib.shake_256(secret).digest(len(data))
    # It is many times faster, but not worth its import to a run that has nothing to do.
    if len(data) > _SHORT and "numpy" in sys.modules:
        import numpy as np

        return (np.frombuffer(data, np.uint8) ^ np.frombuffer(stream, np.uint8)).tobytes()
    return (int.from_bytes(data) ^ int.from_bytes(stream)).to_bytes(len(data))


def digest(value: object) -> bytes:
    """Of records, texts, numbers and lists of them."""
    try:
        return hashlib.sha256(_encode(value)).digest()
    except UnicodeError:
        # Text with a lone surrogate cannot be packed, and so equals nothing.
        return os.urandom(2 * _NAME_BYTES)


def _secret(kind: str, depends_on: object) -> tuple[bytes, bytes]:
    both = digest((kind, depends_on))
    return both[:_NAME_BYTES], both[_NAME_BYTES:]


@cache
def _decoder(type_: Hashable) -> Callable[[bytes], Any]:
    return msgspec.msgpack.Decoder(type_).decode


def recall(kind: str, depends_on: object, type_: type[Result]) -> Result | None:
    """`depends_on` is all that the result follows from, but for the code: records, texts, numbers and lists of them."""
    if not (tables := _active.get()):
        return None
    last, used, _ = tables
    name, secret = _secret(kind, depends_on)
    if (stored := last.get(kind, {}).get(name)) is None:
        return None
    used[kind][name] = stored
    result: Result = _decoder(cast(Hashable, type_))(masked(bytes(stored), secret))
    return result


def keep(kind: str, depends_on: object, result: object) -> None:
    if tables := _active.get():
        _, used, spool = tables
        name, secret = _secret(kind, depends_on)
        # A result that cannot be packed, or finds no room, is worked out again.
        with suppress(UnicodeError, Req2UmlError):
            used[kind][name] = spool.put(masked(_encode(result), secret))


def remembered(kind: str, depends_on: object, type_: type[Result], work: Callable[[], Result]) -> Result:
    """The result must come out of `type_` as it went in, so a field of floats may not hold a whole number."""
    if (result := recall(kind, depends_on, type_)) is None:
        keep(kind, depends_on, result := work())
    return result
