"""The clustering of Kochbati et al. (2021): word2vec, Mihalcea's formula, agglomeration and the Dunn index."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from req2uml.errors import Req2UmlError, library
from req2uml.ml.grouping import Grouper, Packages
from req2uml.ml.grouping.keywords import keywords
from req2uml.ml.languages import terms
from req2uml.ml.records import Reading
from req2uml.ml.search import word_vectors
from req2uml.ml.search.vectors import Labels, Vectors, cosines, members_by_label, unit

# Every requirement is compared with every other.
MAX_REQUIREMENTS = 2000

# The paper tries six numbers of clusters, and labels a cluster with three keywords.
_COUNTS = range(2, 8)
_KEYWORDS = 3


def grouper(expected: int, vector_file: Path | None) -> Grouper:
    """What cannot work is refused here, before the slow steps."""
    _check(expected, vector_file)

    def group(items: Sequence[tuple[str, Reading]], vectors: Vectors, count: int | None) -> list[Packages]:
        return [(name,) for name in cluster([text for text, _ in items], count, vector_file)]

    return group


def _check(count: int, vector_file: Path | None) -> None:
    if count > MAX_REQUIREMENTS:
        raise Req2UmlError(
            f"The word2vec grouping compares all pairs, and takes at most {MAX_REQUIREMENTS:,} requirements; "
            f"there are {count:,}. Use the default grouping."
        )
    library("gensim")
    if vector_file:
        word_vectors.load(vector_file)


def cluster(texts: Sequence[str], count: int | None = None, vector_file: Path | None = None) -> list[str]:
    """The name of each text's cluster. Without a `count`, the Dunn index chooses it."""
    _check(len(texts), vector_file)
    distinct = sorted(set(texts))
    sentences = [terms(text) for text in distinct]
    labels = np.zeros(len(distinct), dtype=np.intp)
    if count != 1 and len(distinct) > 1 and any(sentences):
        labels = _cut(1 - similarities(sentences, _word_vectors(sentences, vector_file)), count)
    names: dict[str, str] = {}
    for members in members_by_label(labels) if texts else ():
        own = [distinct[index] for index in members]
        names |= dict.fromkeys(own, _name(keywords(own), taken=set(names.values())))
    return [names[text] for text in texts]


def _word_vectors(sentences: Sequence[Sequence[str]], file: Path | None) -> dict[str, Vectors]:
    words = sorted({word for sentence in sentences for word in sentence})
    if file:
        rows = word_vectors.look_up(word_vectors.load(file), words)
    else:
        rows = word_vectors.train(sentences, vector_size=100, sg=1, min_count=1, sample=0, epochs=20)[words]
        # Trained on so little text, all vectors point the same way.
        rows -= rows.mean(axis=0)
    return dict(zip(words, unit(rows), strict=True))


def similarities(sentences: Sequence[Sequence[str]], vectors: dict[str, Vectors]) -> Vectors:
    """Mihalcea's formula: each word's best cosine in the other sentence, weighted by idf, averaged both ways."""
    positions = {word: position for position, word in enumerate(vectors)}
    rows = np.stack(list(vectors.values()))
    holds = np.zeros((len(sentences), len(rows)))
    best = np.zeros_like(holds)
    for index, sentence in enumerate(sentences):
        if own := [positions[word] for word in sentence]:
            holds[index, own] = 1
            best[index] = cosines(rows[own], rows).max(axis=0).clip(0, 1)
    weights = holds * np.log(len(sentences) / holds.sum(axis=0).clip(1))
    one_way = weights / weights.sum(axis=1, keepdims=True).clip(1e-9) @ best.T
    return ((one_way + one_way.T) / 2).round(6).astype(np.float32)


def _cut(distances: Vectors, count: int | None) -> Labels:
    """The paper names no linkage. Ward's does not peel off one requirement at a time."""
    hierarchy = library("scipy.cluster.hierarchy")
    tree = hierarchy.ward(distances[np.triu_indices(len(distances), 1)].clip(0))
    counts = [count] if count else [k for k in _COUNTS if k < len(distances)] or [1]
    cuts = [hierarchy.fcluster(tree, k, "maxclust") for k in counts]
    best: Labels = max(cuts, key=lambda labels: dunn_index(distances, labels))
    return best


def dunn_index(distances: Vectors, labels: Labels) -> float:
    """The least distance between two clusters, over the greatest within one."""
    together = labels[:, None] == labels
    if together.all():
        return 0.0
    widest = distances[together & ~np.eye(len(labels), dtype=bool)].max(initial=1e-6)
    return float(distances[~together].min() / widest)


def _name(ranked: list[str], taken: set[str]) -> str:
    longer = (", ".join(ranked[:length]) for length in range(min(_KEYWORDS, len(ranked)), len(ranked) + 1))
    return next((name for name in longer if name and name not in taken), f"Cluster {len(taken) + 1}")
