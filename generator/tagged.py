"""Tags and vectors for texts: from the cache where it has them, and else from the model."""

import json
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from req2uml.cache import Cache
from req2uml.ml.extraction import model_files
from req2uml.ml.extraction.tagging import Tagging
from req2uml.ml.records import Progress

if TYPE_CHECKING:
    from req2uml.ml.extraction.tagger import Tagger

# Enough texts to fill batches of equal length, and few enough for a moving progress bar and little memory.
_CHUNK = 1500
_TAGGING_MODULES = ("tagger.py", "tagging.py", "tokens.py", "crf.py", "../languages/en/detection.py")
_LOADING = Lock()


def tag(
    texts: Sequence[str], model: Path | None = None, progress: Progress | None = None
) -> tuple[list[Tagging], NDArray[np.float32]]:
    stored = _stored(texts, model, progress)
    return [Tagging.from_lists(json.loads(value.partition(b"\n")[0])) for value in stored], _vectors(stored)


def embed(texts: Sequence[str], model: Path | None = None, progress: Progress | None = None) -> NDArray[np.float32]:
    """Only the unit vectors of meaning."""
    if character_model(model):
        from req2uml.ml.extraction.characters.model import wording_vectors

        return wording_vectors(texts)
    return _vectors(_stored(texts, model, progress))


def character_model(model: Path | None) -> Path | None:
    """The folder again, if it holds the papers' character model in place of an encoder."""
    return model if model and model_files.read_settings(model)["architecture"] == "characters" else None


def _vectors(stored: list[bytes]) -> NDArray[np.float32]:
    packed = np.frombuffer(b"".join(value.partition(b"\n")[2] for value in stored), dtype="<f2")
    return packed.reshape(len(stored), -1 if stored else 0).astype(np.float32)


def _stored(texts: Sequence[str], model: Path | None, progress: Progress | None) -> list[bytes]:
    folder = model or model_files.SHIPPED
    scope = model_files.read_settings(folder)["digest"] + _tagging_code()
    cache = Cache(scope)
    known = cache.get(texts)
    missing = sorted(set(texts) - known.keys(), key=lambda text: (len(text), text))
    for first in range(0, len(missing), _CHUNK):
        chunk = missing[first : first + _CHUNK]
        with _LOADING:
            tagger = _tagger(folder, scope)
        fresh = {
            text: json.dumps(tagging.as_lists(), separators=(",", ":")).encode()
            + b"\n"
            + vector.astype("<f2").tobytes()
            for text, (tagging, vector) in zip(chunk, tagger.tag(chunk), strict=True)
        }
        cache.put(fresh)
        known |= fresh
        if progress:
            progress(first + len(chunk), len(missing))
    return [known[text] for text in texts]


def _tagging_code() -> str:
    """Part of the cache's key, so that no release or edit of this code meets another's results."""
    folder = Path(model_files.__file__).parent
    return "".join((folder / name).read_text(encoding="utf-8") for name in _TAGGING_MODULES)


@lru_cache(maxsize=1)
def _tagger(folder: Path, scope: str) -> "Tagger":
    from req2uml.ml.extraction.tagger import Tagger

    return Tagger(folder)
