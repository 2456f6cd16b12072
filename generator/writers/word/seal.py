"""The proof that a document is as req2uml wrote it."""

import hashlib
import io
import zipfile

_SEAL_LENGTH = 64


def sealed(saved: io.BytesIO) -> bytes:
    """Without the times of the archive's members, and with a checksum as its comment, which any editor drops."""
    result = io.BytesIO()
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(result, "w") as target:
        for name in source.namelist():
            member = zipfile.ZipInfo(name)
            member.create_system = 0
            target.writestr(member, source.read(name), zipfile.ZIP_DEFLATED)
        target.comment = bytes(_SEAL_LENGTH)
    content = result.getvalue()[:-_SEAL_LENGTH]
    return content + hashlib.sha256(content).hexdigest().encode()


def is_untouched(content: bytes) -> bool:
    """Whether req2uml wrote this document, and nobody has saved it since."""
    return hashlib.sha256(content[:-_SEAL_LENGTH]).hexdigest().encode() == content[-_SEAL_LENGTH:]
