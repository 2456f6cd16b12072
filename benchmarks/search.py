"""How often search finds the requirement that a query paraphrases, beside BM25 alone.

    python benchmarks/search.py QUERIES.tsv

Each line has the id of a requirement in ../shared/data, a tab and the query. No such file ships, since the queries
reword evaluation text.
"""

import sys
from pathlib import Path

import numpy as np

sys.path.append(str(Path(__file__).parent.parent / "tests"))

from shared_scores import documents

from req2uml.ml.search.ranking import Index
from req2uml.project.cached_tagger import embed


def quality(queries: dict[str, str]) -> None:
    ranks: dict[str, list[int]] = {"search": [], "meaning alone": [], "BM25": []}
    for rows in (documents("stories") | documents("groups")).values():
        texts = [row["text"] for row in rows]
        vectors = embed(texts)
        index = Index(texts, vectors)
        for position, row in enumerate(rows):
            if query := queries.get(row["id"]):
                [vector] = embed([query])
                found = index.scores(query, vector), vectors @ vector, index.term_scores(query)
                for method, scores in zip(ranks.values(), found, strict=True):
                    method.append(int((scores >= scores[position]).sum()))
    for name, method in ranks.items():
        first, five = (np.mean(np.array(method) <= places) for places in (1, 5))
        print(f"{name:15}first {first:.2f}, in the first five {five:.2f}, of {len(method)} queries")


if __name__ == "__main__":
    quality(dict(line.split("\t") for line in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()))
