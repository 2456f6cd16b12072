"""Interaction types as Raymond and Anouncia (2023) find them: a random forest on mean word2vec vectors."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from req2uml.errors import library
from req2uml.ml.languages import terms
from req2uml.ml.records import Interaction, Reading
from req2uml.ml.search import word_vectors
from req2uml.ml.search.vectors import Vectors

Corpus = Sequence[tuple[str, Interaction | None]]


def train_vectors(texts: Iterable[str]) -> Any:
    """The paper's settings. It gives no number of epochs."""
    sentences = [terms(text) for text in texts]
    return word_vectors.train(sentences, vector_size=300, window=2, min_count=20, negative=20, alpha=0.03, epochs=20)


def features(vectors: Any, texts: Sequence[str]) -> Vectors:
    nothing = np.zeros(vectors.vector_size, dtype=np.float32)
    return np.array([vectors.get_mean_vector(words) if (words := terms(text)) else nothing for text in texts])


def random_forest() -> Any:
    """Splits by information gain, as in the paper. Each tree sees half the rows, which halves the wait."""
    return library("sklearn.ensemble").RandomForestClassifier(criterion="entropy", max_samples=0.5, random_state=0)


def classify(corpus: Corpus, texts: Sequence[str], readings: Sequence[Reading]) -> list[Reading]:
    """The readings, with the type that a forest grown on `corpus` gives each functional one."""
    if not readings:
        return []
    forest, vectors = random_forest(), train_vectors(text for text, _ in corpus)
    typed = [example for example in corpus if example[1]]
    forest.fit(features(vectors, [text for text, _ in typed]), [label for _, label in typed])
    types = forest.predict(features(vectors, texts)).tolist()
    return [
        replace(reading, interaction=found) if reading.kind == "functional" else reading
        for reading, found in zip(readings, types, strict=True)
    ]
