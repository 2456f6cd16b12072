"""Look into a file's packed streams before pdfium does, which unpacks and parses each whole, whatever it holds."""

import re
import zlib
from contextlib import suppress

from req2uml.readers import limits
from req2uml.readers.files import File

_STREAM = re.compile(rb"stream(?<!endstream)\r?\n")
_PICTURE = re.compile(rb"/Subtype\s*/Image")
# A picture within a page's drawing. Its end is taken as one only where plain operators follow.
_INLINE_PICTURE = re.compile(rb"(BI(?<=\sBI)\s*/[^()]{10,400}?ID\s.{1,4000}?EI(?=\s+Q[\s!-~]{0,6}(?:\s|$)))", re.DOTALL)
_MANY_PICTURES = 1000
_KEPT = 200


def lightened(file: File) -> bytes:
    """The file, with only a sample of the pictures of figures that are made of thousands. Refuses a huge one."""
    size = 0
    data = file.data
    pieces, copied = [], 0
    for stream in _STREAM.finditer(data):
        about = data[max(stream.start() - 500, 0) : stream.start()].rpartition(b" obj")[2]
        if _PICTURE.search(about) or stream.end() < copied:
            continue
        content, end = _unpacked(file, stream.end(), size)
        size += len(content)
        if end and (lighter := _with_few_pictures(content)) and len(lighter) <= end - stream.end():
            # Every object must stay at its offset.
            pieces += [data[copied : stream.end()], lighter.ljust(end - stream.end())]
            copied = end
    return b"".join([*pieces, data[copied:]])


def _unpacked(file: File, offset: int, size: int) -> tuple[bytearray, int]:
    """A stream's content and where it ends, or 0 if it is not packed so. `size` was unpacked before."""
    content, unpacker = bytearray(), zlib.decompressobj()
    with suppress(zlib.error):
        while not unpacker.eof and (chunk := file.data[offset : offset + 4096]):
            content += unpacker.decompress(chunk)
            offset += len(chunk)
            limits.check_unpacked(size + len(content), file.name)
    return content, offset - len(unpacker.unused_data) if unpacker.eof else 0


def _with_few_pictures(content: bytearray) -> bytes:
    """The content packed again, or nothing if it has few anyway."""
    if content.count(b"EI") < _MANY_PICTURES or len(parts := _INLINE_PICTURE.split(content)) < 2 * _MANY_PICTURES:
        return b""
    step = 2 * (len(parts) // (2 * _KEPT))
    sample = parts[1::step]
    parts[1::2] = [b""] * (len(parts) // 2)
    parts[1::step] = sample
    return zlib.compress(b"".join(parts))
