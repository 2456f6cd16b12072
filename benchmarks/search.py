"""How often search finds the requirement that a query paraphrases, beside its parts alone.

    python benchmarks/search.py [MODEL]

Each line of search-queries.tsv has a held-out document of the corpus, the start of one of its requirements, and a
query that avoids that requirement's words. The queries are model-labelled.
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from req2uml.ml.search.ranking import Index
from req2uml.ml.training.markup import parse_document
from req2uml.project.cached_tagger import embed, token_encoder

HERE = Path(__file__).parent
HELD_OUT = HERE.parent / "ml" / "corpus" / "held-out"


def quality(model: Path | None) -> None:
    queries = defaultdict(list)
    for line in (HERE / "search-queries.tsv").read_text(encoding="utf-8").splitlines():
        document, start, query = line.split("\t")
        queries[document].append((start, query))
    ranks: dict[str, list[int]] = {"search": [], "without tokens": [], "meaning alone": [], "BM25": []}
    for document, own in queries.items():
        examples = parse_document((HELD_OUT / f"{document}.txt").read_text(encoding="utf-8"), document)
        texts = [example.text for example in examples]
        vectors = embed(texts, model)
        index, plain = Index(texts, vectors, token_encoder(texts, model)), Index(texts, vectors, lambda _: None)
        for start, query in own:
            [position] = [position for position, text in enumerate(texts) if text.startswith(start)]
            [vector] = embed([query], model)
            found = index.scores(query, vector), plain.scores(query, vector), vectors @ vector, index.term_scores(query)
            for method, scores in zip(ranks.values(), found, strict=True):
                method.append(int((scores >= scores[position]).sum()))
    for name, method in ranks.items():
        first, five = (np.mean(np.array(method) <= places) for places in (1, 5))
        print(f"{name:16}first {first:.2f}, in the first five {five:.2f}, of {len(method)} queries")


if __name__ == "__main__":
    quality(Path(sys.argv[1]) if sys.argv[1:] else None)
