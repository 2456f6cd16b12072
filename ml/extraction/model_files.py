"""The files of a trained model's folder."""

import json
from pathlib import Path
from typing import Any

from req2uml.errors import Req2UmlError
from req2uml.ml.languages import en

# Version 2 added `language`, and the heads for classes, which a model has if `crfs` holds "things".
FORMAT_VERSION = 2
SHIPPED = en.WEIGHTS
CORPUS = Path(__file__).parents[1] / "corpus"
HELD_OUT = CORPUS / "held-out"
CORPORA = {"en": CORPUS, "zh": CORPUS / "zh"}

SETTINGS = "model.json"
TOKENIZER = "tokenizer.json"
SENTENCE_GRAPH = "sentences.onnx"
ARGUMENT_GRAPH = "arguments.onnx"
TIE_GRAPH = "ties.onnx"
# Optional: turns the vectors of meaning into the space of the English model's.
ROTATION = "rotation.npy"


def read_settings(folder: Path) -> dict[str, Any]:
    """`architecture` says which code runs the model; `digest` changes whenever its weights do."""
    try:
        settings = json.loads((folder / SETTINGS).read_bytes())
        if settings["version"] > FORMAT_VERSION:
            raise Req2UmlError(f"{folder}: a newer req2uml trained this model. Upgrade req2uml to use it.")
        return {"language": "en", **settings, "architecture": settings["architecture"], "digest": settings["digest"]}
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise Req2UmlError(
            f"{folder}: this is no trained model, as {SETTINGS} is missing or damaged. "
            "Name a folder that `req2uml train` wrote."
        ) from error
