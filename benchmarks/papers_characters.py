"""The character-level BiLSTM-CRF beside the default model, on held-out systems in Chinese and in English.

python benchmarks/papers_characters.py [--default-only] [zh] [en]
"""

import sys
import tempfile
from pathlib import Path

import req2uml
from req2uml.ml.extraction.model_files import CORPORA

# English has five times the characters; these keep each training to a few minutes.
EPOCHS = {"zh": 18, "en": 10}


def report(language: str, model: Path | None) -> None:
    name = f"{language}, {'characters' if model else 'default model'}"
    for score in req2uml.evaluate([CORPORA[language] / "held-out"], req2uml.Options(model=model)):
        if score.label in ("actor", "use case", "association"):
            rates = f"precision {score.precision:.3f}, recall {score.recall:.3f}, F1 {score.f1:.3f}"
            print(f"{name:20}{score.label:12} {rates}")


def main() -> None:
    for language in [code for code in EPOCHS if code in sys.argv] or EPOCHS:
        if "--default-only" not in sys.argv:
            with tempfile.TemporaryDirectory() as folder:
                req2uml.train([], folder, language=language, characters=True, epochs=EPOCHS[language])
                report(language, Path(folder))
        report(language, None)


if __name__ == "__main__":
    main()
