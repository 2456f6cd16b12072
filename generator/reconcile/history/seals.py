"""Keep data in a committed file so that only one who has its secret, such as a requirement's text, can read it."""

import base64
import hashlib
from collections.abc import Iterable

from req2uml.reconcile.identity import element_id
from req2uml.reconcile.memory import Sealed
from req2uml.scratch.memo import masked


def lock_name(secret: str) -> str:
    return element_id("lock", secret)


def _key_of(data: bytes) -> bytes:
    return hashlib.blake2b(data, digest_size=18).digest()


def seal(data: bytes, secrets: Iterable[str]) -> Sealed:
    """Any one of the secrets opens it. The key follows from the data, so two branches write the same line."""
    key = _key_of(data)
    locks = {lock_name(secret): base64.b64encode(masked(key, secret.encode())).decode() for secret in secrets}
    return Sealed(locks, base64.b64encode(masked(data, key)).decode())


def unseal(sealed: Sealed, secret: str) -> bytes:
    key = masked(base64.b64decode(sealed.locks[lock_name(secret)]), secret.encode())
    data = masked(base64.b64decode(sealed.content), key)
    if _key_of(data) != key:
        raise ValueError("a sealed line was changed")
    return data
