"""Tags and vectors for texts: from the cache where it has them, and else from the model."""

import ctypes
import json
import platform
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from threading import Lock, Thread
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from req2uml.errors import Req2UmlError
from req2uml.ml.extraction import model_files
from req2uml.ml.extraction.compose import compose, in_sequence
from req2uml.ml.extraction.tagging import Tagging
from req2uml.ml.languages import language_of, languages_in
from req2uml.ml.records import Progress, Reading, Statement
from req2uml.ml.search.ranking import TokenEncoder
from req2uml.ml.search.vectors import Vectors
from req2uml.ml.tallies import grouped
from req2uml.project.cache import Cache
from req2uml.scratch.memo import remembered

if TYPE_CHECKING:
    from req2uml.ml.extraction.tagger import Tagger

# Enough texts to fill batches of equal length, and few enough for a moving progress bar and little memory.
_CHUNK = 1500
_TAGGING_CODE = ("extraction/t*", "extraction/crf", "languages/*/story", "languages/*/detection")
_LOADING = Lock()


class TaggerExtractor(NamedTuple):
    """The default `Extractor`. Without a `model`, each text is read by that of its language."""

    model: Path | None

    def read(self, statements: Sequence[Statement], progress: Progress | None) -> tuple[list[Reading], Vectors]:
        texts, stored = [statement.text for statement in statements], dict[str, bytes]()
        read, alone = cache(_reading), {statement.text for statement in statements if not statement.continues}
        for text, value in _stored(texts, self.model, progress):
            stored[text] = value
            # While the other texts are being tagged.
            if text in alone:
                read(text, value, ())
        values = [stored[text] for text in texts]
        return in_sequence(statements, values, read), _vectors(values)


def _reading(text: str, stored: bytes, antecedents: tuple[str, ...]) -> Reading:
    tags = stored.partition(b"\n")[0]

    def composed() -> Reading:
        return compose(text, language_of(text).mended(text, Tagging.from_lists(json.loads(tags))), antecedents)

    return remembered("reading", (text, tags, antecedents), Reading, composed)


def embed(texts: Sequence[str], model: Path | None = None, progress: Progress | None = None) -> Vectors:
    """Only the unit vectors of meaning."""
    if character_model(model):
        from req2uml.ml.extraction.characters.model import wording_vectors

        return wording_vectors(texts)
    stored = dict(_stored(texts, model, progress))
    return _vectors([stored[text] for text in texts])


def token_encoder(texts: Sequence[str], model: Path | None = None) -> TokenEncoder:
    """One that reads all languages of `texts`. Vectors of tokens are too many to cache, so this loads the model."""
    if character_model(model):
        return lambda _: None
    return _tagger(model or languages_in(" ".join(texts))[-1].WEIGHTS).tokens


def load_ahead(model: Path | None) -> None:
    """For a run that will likely meet a new text. Loading leaves the interpreter free, so it can go on importing."""

    def load() -> None:
        # The run says what is wrong with the model when it needs it.
        with suppress(Req2UmlError, OSError):
            _tagger(model or model_files.SHIPPED)

    Thread(target=load).start()


def unload() -> None:
    """The next text that is new loads the model again."""
    _loaded.cache_clear()
    # glibc keeps what was freed, where Python's own objects cannot use it.
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def character_model(model: Path | None) -> Path | None:
    """The folder again, if it holds the papers' character model in place of an encoder."""
    return model if model and model_files.read_settings(model)["architecture"] == "characters" else None


def _vectors(stored: list[bytes]) -> Vectors:
    packed = np.frombuffer(b"".join(value.partition(b"\n")[2] for value in stored), dtype="<f2")
    return packed.reshape(len(stored), -1 if stored else 0).astype(np.float32)


def _stored(texts: Sequence[str], model: Path | None, progress: Progress | None) -> Iterator[tuple[str, bytes]]:
    """Each text with its tags and its vector, as they come."""
    for folder, own in grouped(texts, lambda text: model or language_of(text).WEIGHTS).items():
        kept = Cache(_scope(folder))
        yield from (known := kept.get(own)).items()
        missing = sorted(set(own) - known.keys(), key=lambda text: (len(text), text))
        for first in range(0, len(missing), _CHUNK):
            chunk, fresh = missing[first : first + _CHUNK], {}
            for index, (tagging, vector) in _tagger(folder).as_tagged(chunk):
                tags = json.dumps(tagging.as_lists(), separators=(",", ":")).encode()
                fresh[chunk[index]] = value = b"%b\n%b" % (tags, vector.astype("<f2").tobytes())
                yield chunk[index], value
            kept.put(fresh)
            if progress:
                progress(first + len(chunk), len(missing))


def _scope(folder: Path) -> str:
    rotation = folder / model_files.ROTATION
    turned = str(zlib.crc32(rotation.read_bytes())) if rotation.exists() else ""
    return str(model_files.read_settings(folder)["digest"]) + turned + _tagging_code()


def _tagging_code() -> str:
    """Part of the cache's key, so that no release or edit of this code meets another's results."""
    folder = Path(model_files.__file__).parents[1]
    files = (file for pattern in _TAGGING_CODE for file in sorted(folder.glob(f"{pattern}.py")))
    return "".join(file.read_text(encoding="utf-8") for file in files)


def _tagger(folder: Path) -> "Tagger":
    with _LOADING:
        return _loaded(folder, _scope(folder))


@lru_cache(maxsize=2)
def _loaded(folder: Path, scope: str) -> "Tagger":
    from req2uml.ml.extraction.tagger import Tagger

    return Tagger(folder)
