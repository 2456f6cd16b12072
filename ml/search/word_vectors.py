"""word2vec through gensim: vectors from a file, or trained on the spot."""

import re
import zlib
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from req2uml.errors import Req2UmlError, library
from req2uml.ml.search.vectors import Vectors

_HEADER = re.compile(rb"\s*\d+\s+[1-9]\d*\s*")
_TEXT_ROW = re.compile(rb"\S+(\s+[-+.,\w]+){2,}\s*")
_REMEDY = "Name a file in word2vec's text or binary format; gensim writes one with `save_word2vec_format`."


def train(sentences: Sequence[Sequence[str]], **settings: Any) -> Any:
    """One worker and a seed make the vectors the same in every run."""
    return library("gensim.models").Word2Vec(sentences, seed=0, workers=1, **settings).wv


def load(file: Path) -> Any:
    """Never gensim's own format: that is a pickle, which can run code."""
    try:
        # gensim would fetch a name that looks like an address.
        return _load(str(file.absolute()), file.stat().st_mtime_ns)
    except OSError as error:
        raise Req2UmlError(f"{file}: cannot be read: {error.strerror or error}. {_REMEDY}") from error
    except (ValueError, EOFError, MemoryError, zlib.error) as error:
        raise Req2UmlError(f"{file}: these are no word vectors, or they are damaged. {_REMEDY}") from error


@lru_cache(maxsize=1)
def _load(path: str, modified: int) -> Any:
    with library("gensim.utils").open(path, "rb") as stream:
        header, row = stream.readline(100), stream.readline(1 << 20)
    if not _HEADER.fullmatch(header):
        raise ValueError(header)
    is_binary = not _TEXT_ROW.fullmatch(row)
    vectors = library("gensim.models").KeyedVectors.load_word2vec_format(
        path, binary=is_binary, unicode_errors="replace"
    )
    if not np.isfinite(vectors.vectors.sum()):
        raise ValueError(path)
    return vectors


def look_up(vectors: Any, words: Sequence[str]) -> Vectors:
    """An unknown word gets a random vector, as in the paper, seeded by its letters."""

    def vector(word: str) -> Any:
        known = next((form for form in (word, word.capitalize(), word.upper()) if form in vectors), None)
        if known is None:
            return np.random.default_rng(zlib.crc32(word.encode())).uniform(-0.25, 0.25, vectors.vector_size)
        return vectors[known]

    return np.array([vector(word) for word in words], dtype=np.float32)
