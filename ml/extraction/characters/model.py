"""Run a character-level BiLSTM-CRF, which finds actors and use cases in the language that it was trained on."""

import zlib
from collections.abc import Mapping, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from req2uml.errors import Req2UmlError
from req2uml.ml.extraction import model_files
from req2uml.ml.extraction.characters.bio import NAMES, Sentence
from req2uml.ml.extraction.characters.readings import as_reading
from req2uml.ml.extraction.crf import Crf
from req2uml.ml.extraction.tagging import Tag
from req2uml.ml.languages import terms
from req2uml.ml.records import Progress, Reading, Statement
from req2uml.ml.search.vectors import Vectors, unit

GRAPH = "characters.onnx"
END, UNKNOWN = 0, 1

_DIMENSIONS = 384


def numbered(alphabet: str) -> dict[str, int]:
    return {character: number for number, character in enumerate(alphabet, start=UNKNOWN + 1)}


def encode(text: str, numbers: Mapping[str, int]) -> list[int]:
    """END also pads a batch in training, so every text has one."""
    return [numbers.get(character, UNKNOWN) for character in text] + [END]


class CharacterExtractor:
    def __init__(self, folder: Path) -> None:
        from req2uml.ml.extraction.tagger import open_session

        settings = model_files.read_settings(folder)
        try:
            self._session, self._numbers = open_session(folder / GRAPH), numbered(settings["alphabet"])
            self._crf, self._english = Crf(NAMES, *map(np.array, settings["crf"])), settings["english"]
        # onnxruntime raises no narrower common class.
        except Exception as error:
            raise Req2UmlError(f"{folder}: the model is damaged ({error}). Train or copy it again.") from error

    def read(self, statements: Sequence[Statement], progress: Progress | None) -> tuple[list[Reading], Vectors]:
        texts, readings = [statement.text for statement in statements], []
        for text in texts:
            (scores,) = self._session.run(None, {"ids": np.array([encode(text, self._numbers)])})
            found = self._crf.spans(scores)[0]
            spans = tuple(Tag(s.name, s.first, min(s.last + 1, len(text)), round(s.confidence, 2)) for s in found)
            readings.append(as_reading(Sentence(text, spans), english=self._english))
            if progress:
                progress(len(readings), len(texts))
        return readings, wording_vectors(texts)


def wording_vectors(texts: Sequence[str]) -> Vectors:
    """The network learns nothing of meaning, so texts are close if they share words and pairs of words."""
    vectors = np.zeros((len(texts), _DIMENSIONS), dtype=np.float32)
    for vector, text in zip(vectors, texts, strict=True):
        words = terms(text) or [""]
        for feature in {*words, *map(" ".join, pairwise(words))}:
            sign, position = divmod(zlib.crc32(feature.encode()) % (2 * _DIMENSIONS), _DIMENSIONS)
            vector[position] += 1 - 2 * sign
    return unit(vectors)
