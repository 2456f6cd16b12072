"""Train and evaluate taggers on files of labelled text."""

import os
import tempfile
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from req2uml import tagged
from req2uml.analyse import analyse, compose_all
from req2uml.errors import Req2UmlError
from req2uml.ml.extraction import model_files
from req2uml.ml.extraction.characters.bio import Sentence, is_bio, parse_bio
from req2uml.ml.extraction.characters.readings import as_reading, is_english
from req2uml.ml.records import Progress
from req2uml.ml.training.markup import Example, parse_document
from req2uml.ml.training.scores import Score, score
from req2uml.options import Options
from req2uml.requirements import Requirement, Source

CORPUS = model_files.CORPUS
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
    """Fine-tune `base` (by default the shipped model) on labelled files; with none, rebuild the shipped model.

    Files with BIO tags train the papers' character model instead, from nothing.
    """
    # A link to an empty folder stays a link.
    target = Path(os.path.realpath(output) if Path(output).is_symlink() else output)
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise Req2UmlError(f"{target}: this already holds something. Name a new or empty folder for the model.")
    if base and not labelled:
        raise Req2UmlError("Name the labelled files to fine-tune the base model on.")
    try:
        recipe = _recipe(labelled, base)
    except ImportError as error:
        raise Req2UmlError(f"Training needs {error.name}. In req2uml's folder, run: pip install '.[train]'") from error
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".training-") as scratch:
            folder = Path(scratch, "model")
            folder.mkdir()
            recipe(folder, epochs=epochs, seed=seed, progress=progress or (lambda done, total: None))
            if target.exists():
                target.rmdir()
            folder.rename(target)
    except OSError as error:
        raise Req2UmlError(f"{error.filename or target}: {error.strerror}. The model was not written.") from error


def _recipe(labelled: Sequence[StrPath], base: StrPath | None) -> Callable[..., None]:
    sentences = read_bio(labelled)
    if base and (sentences or tagged.character_model(Path(base))):
        raise Req2UmlError("A character model is not fine-tuned. Train it on all your BIO files, with no base model.")
    if sentences:
        from req2uml.ml.training import bilstm_crf

        return partial(bilstm_crf.train, sentences)
    examples = read_labelled(labelled)
    from req2uml.ml.training import recipes

    if examples:
        return partial(recipes.fine_tune, Path(base or model_files.SHIPPED), examples, read_labelled([CORPUS]))
    return partial(recipes.train_from_encoder, read_labelled([CORPUS]))


def evaluate(
    labelled: Sequence[StrPath] = (), options: Options | None = None, *, progress: Progress | None = None
) -> list[Score]:
    """Score a model on labelled files, by default on the corpus's systems that the shipped model never saw."""
    if sentences := read_bio(labelled):
        return _evaluate_phrases(sentences, str(labelled[0]), options or Options(), progress)
    examples = read_labelled(labelled or [HELD_OUT])
    requirements = [Requirement(example.text, Source(example.system), continues=True) for example in examples]
    found, _ = analyse(requirements, options or Options(), progress)
    return score(compose_all(requirements, [example.tagging for example in examples]), found)


def _evaluate_phrases(sentences: list[Sentence], file: str, options: Options, progress: Progress | None) -> list[Score]:
    """BIO tags mark actors and use cases, and nothing else."""
    english = is_english(sentences)
    found, _ = analyse([Requirement(sentence.text, Source(file)) for sentence in sentences], options, progress)
    scores = score([as_reading(sentence, english=english) for sentence in sentences], found)
    return [row for row in scores if row.label in ("actor", "use case")]


def read_bio(paths: Iterable[StrPath]) -> list[Sentence]:
    """The sentences of files with BIO tags, and none if the files hold inline markup."""
    contents = {file: _content(file) for path in map(Path, paths) for file in _files(path)}
    marked_up = [file for file, content in contents.items() if not is_bio(content) and file.suffix != ".bio"]
    if len(marked_up) == len(contents):
        return []
    if marked_up:
        raise Req2UmlError(f"{marked_up[0]}: this has no BIO tags, and other files have. Name files of one kind.")
    sentences = [sentence for file, content in contents.items() for sentence in parse_bio(content, str(file))]
    if not any(sentence.spans for sentence in sentences):
        raise Req2UmlError(f"{next(iter(contents))}: no actor or use case is tagged. docs/papers.md shows how.")
    return sentences


def read_labelled(paths: Iterable[StrPath]) -> list[Example]:
    examples = []
    for path in map(Path, paths):
        found = [example for file in _files(path) for example in parse_document(_content(file), str(file))]
        if not found:
            raise Req2UmlError(f"{path}: there are no labelled lines here. docs/training.md shows how to write them.")
        examples += found
    return examples


def _files(path: Path) -> list[Path]:
    """A folder stands for the `.bio` files directly in it, or else for the `.txt` files."""
    return (sorted(path.glob("*.bio")) or sorted(path.glob("*.txt"))) if path.is_dir() else [path]


def _content(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise Req2UmlError(f"{file}: {error.strerror}. Name a file of labelled text.") from error
    except UnicodeError as error:
        raise Req2UmlError(f"{file}: this is not UTF-8 text. Save it as UTF-8.") from error
