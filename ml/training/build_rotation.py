"""Write a model's rotation.npy: `python -m req2uml.ml.training.build_rotation FOLDER`.

Each encoder has its own vector space, but a multilingual one also reads English. Both models read the same English
lines, and orthogonal Procrustes gives the rotation that brings the model's vectors closest to the English model's.
A rotation keeps every distance within the language.
"""

import sys
from pathlib import Path

import numpy as np

from req2uml.ml.extraction import model_files
from req2uml.ml.extraction.tagger import Tagger
from req2uml.ml.training.markup import parse_document

_EVERY = 4


def main(folder: Path) -> None:
    target = folder / model_files.ROTATION
    target.unlink(missing_ok=True)
    files = sorted(model_files.CORPUS.glob("*.txt"))
    texts = [example.text for file in files for example in parse_document(file.read_text("utf-8"), file.name)]
    own, english = (
        np.array([vector for _, vector in tagger.tag(texts[::_EVERY])], np.float64)
        for tagger in (Tagger(folder), Tagger())
    )
    left, _, right = np.linalg.svd(own.T @ english)
    np.save(target, (left @ right).astype(np.float16))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
