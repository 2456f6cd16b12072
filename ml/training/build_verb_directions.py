"""Write English's verb-directions.json: `python -m req2uml.ml.training.build_verb_directions FILE`.

A ridge regression of the corpus's sentence vectors on the common verbs gives the directions that grouping leaves out.
"""

import json
import sys
from itertools import groupby
from pathlib import Path

import numpy as np

from req2uml.ml.extraction import model_files
from req2uml.ml.extraction.tagger import Tagger
from req2uml.ml.grouping.subjects import centred
from req2uml.ml.languages.en.stems import terms
from req2uml.ml.languages.en.subjects import COMMON_VERBS
from req2uml.ml.training.markup import parse_document

_RIDGE = 5


def main(target: Path) -> None:
    files = sorted(model_files.CORPUS.glob("*.txt"))
    examples = [example for file in files for example in parse_document(file.read_text(encoding="utf-8"), file.name)]
    documents = [[example.text for example in lines] for _, lines in groupby(examples, lambda e: e.system)]
    tagger = Tagger()
    vectors = np.vstack([centred(np.array([v for _, v in tagger.tag(texts)], np.float32)) for texts in documents])
    present = np.array([[verb in own for verb in COMMON_VERBS] for own in (terms(e.text) for e in examples)], float)
    shifts = np.linalg.solve(present.T @ present + _RIDGE * np.eye(len(COMMON_VERBS)), present.T @ vectors)
    directions = np.rint(1000 * np.linalg.svd(shifts, full_matrices=False)[2]).astype(int)
    rows = ",\n".join(json.dumps(row, separators=(",", ":")) for row in directions.tolist())
    target.write_text(f"[\n{rows}\n]\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
