"""Train and evaluate taggers on files of labelled text."""

import os
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from req2uml.analyse import analyse, compose_all
from req2uml.errors import Req2UmlError
from req2uml.ml import model_files
from req2uml.ml.records import Progress
from req2uml.ml.training.markup import Example, parse_document
from req2uml.ml.training.scores import Score, score
from req2uml.options import Options
from req2uml.requirements import Requirement, Source

CORPUS = model_files.SHIPPED.parent / "corpus"
HELD_OUT = CORPUS / "held-out"

StrPath = str | os.PathLike[str]


def train(
    labelled: Sequence[StrPath],
    output: StrPath,
    *,
    base: StrPath | None = None,
    epochs: int | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> None:
    """Fine-tune `base` (by default the shipped model) on labelled files; with none, rebuild the shipped model."""
    target = Path(output)
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise Req2UmlError(f"{target}: this already holds something. Name a new or empty folder for the model.")
    if base and not labelled:
        raise Req2UmlError("Name the labelled files to fine-tune the base model on.")
    examples = read_labelled(labelled) if labelled else []
    report = progress or (lambda done, total: None)
    try:
        from req2uml.ml.training import recipes
    except ImportError as error:
        raise Req2UmlError(f"Training needs {error.name}. In req2uml's folder, run: pip install '.[train]'") from error
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".training-") as scratch:
            folder = Path(scratch, "model")
            folder.mkdir()
            corpus = read_labelled([CORPUS])
            if examples:
                start = Path(base or model_files.SHIPPED)
                recipes.fine_tune(start, examples, corpus, folder, epochs=epochs, seed=seed, progress=report)
            else:
                recipes.train_from_encoder(corpus, folder, epochs=epochs, seed=seed, progress=report)
            if target.exists():
                target.rmdir()
            folder.rename(target)
    except OSError as error:
        raise Req2UmlError(f"{error.filename or target}: {error.strerror}. The model was not written.") from error


def evaluate(
    labelled: Sequence[StrPath] = (), options: Options | None = None, *, progress: Progress | None = None
) -> list[Score]:
    """Score a model on labelled files, by default on the corpus's systems that the shipped model never saw."""
    examples = read_labelled(labelled or [HELD_OUT])
    requirements = [Requirement(example.text, Source(example.system), continues=True) for example in examples]
    found, _ = analyse(requirements, options or Options(), progress)
    return score(compose_all(requirements, [example.tagging for example in examples]), found)


def read_labelled(paths: Iterable[StrPath]) -> list[Example]:
    """A folder stands for the `.txt` files directly in it."""
    examples = []
    for path in map(Path, paths):
        found = []
        for file in sorted(path.glob("*.txt")) if path.is_dir() else [path]:
            try:
                found += parse_document(file.read_text(encoding="utf-8-sig"), str(file))
            except OSError as error:
                raise Req2UmlError(f"{file}: {error.strerror}. Name a file of labelled text.") from error
            except UnicodeError as error:
                raise Req2UmlError(f"{file}: this is not UTF-8 text. Save it as UTF-8.") from error
        if not found:
            raise Req2UmlError(f"{path}: there are no labelled lines here. docs/training.md shows how to write them.")
        examples += found
    return examples
