"""Interaction types as Raymond and Anouncia (2023) find them: a random forest on mean word2vec vectors."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from req2uml.errors import library
from req2uml.ml.languages.en.terms import terms
from req2uml.ml.records import Reading
from req2uml.ml.search import word_vectors
from req2uml.ml.search.vectors import Vectors
from req2uml.ml.training.markup import Example


def train_vectors(corpus: Sequence[Example]) -> Any:
    """The paper's settings. It gives no number of epochs."""
    sentences = [terms(example.text) for example in corpus]
    return word_vectors.train(sentences, vector_size=300, window=2, min_count=20, negative=20, alpha=0.03, epochs=20)


def features(vectors: Any, texts: Sequence[str]) -> Vectors:
    nothing = np.zeros(vectors.vector_size, dtype=np.float32)
    return np.array([vectors.get_mean_vector(words) if (words := terms(text)) else nothing for text in texts])


def random_forest() -> Any:
    """Splits by information gain, as in the paper. Each tree sees half the rows, which halves the wait."""
    return library("sklearn.ensemble").RandomForestClassifier(criterion="entropy", max_samples=0.5, random_state=0)


def classify(texts: Sequence[str], readings: Sequence[Reading], corpus: Sequence[Example]) -> list[Reading]:
    """The readings, with the type that a forest grown on `corpus` gives each functional one."""
    if not readings:
        return []
    forest, vectors = random_forest(), train_vectors(corpus)
    typed = [example for example in corpus if example.tagging.interaction]
    forest.fit(features(vectors, [e.text for e in typed]), [e.tagging.interaction for e in typed])
    types = forest.predict(features(vectors, texts)).tolist()
    return [
        replace(reading, interaction=found) if reading.kind == "functional" else reading
        for reading, found in zip(readings, types, strict=True)
    ]
