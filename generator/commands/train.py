"""Train and evaluate taggers on files of labelled text."""

import os
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from req2uml.commands.readings import readings_of
from req2uml.errors import Req2UmlError
from req2uml.ml.extraction import model_files
from req2uml.ml.extraction.characters.bio import Sentence, from_markup
from req2uml.ml.extraction.characters.readings import as_reading, is_english
from req2uml.ml.extraction.compose import compose_all
from req2uml.ml.extraction.model_files import CORPORA, CORPUS, HELD_OUT
from req2uml.ml.records import Progress
from req2uml.ml.training.scores import Score, score
from req2uml.options import Options
from req2uml.project import cached_tagger
from req2uml.readers.labelled import StrPath, read_bio, read_labelled
from req2uml.requirements import Requirement, Source


def train(
    labelled: Sequence[StrPath],
    output: StrPath,
    *,
    base: StrPath | None = None,
    language: str | None = None,
    encoder: str | None = None,
    characters: bool = False,
    epochs: int | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> None:
    """Fine-tune `base` (by default the shipped model) on labelled files; with none, rebuild the shipped model.

    A rebuild is for `language`, and starts from the pretrained `encoder`. A broken-off run resumes at its last epoch.
    With `characters`, or from files with BIO tags, it trains the papers' character model instead, from nothing.
    """
    # A link to an empty folder stays a link.
    target = Path(os.path.realpath(output) if Path(output).is_symlink() else output)
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise Req2UmlError(f"{target}: this already holds something. Name a new or empty folder for the model.")
    if base and not labelled:
        raise Req2UmlError("Name the labelled files to fine-tune the base model on.")
    if labelled and (language or encoder):
        raise Req2UmlError("A language or an encoder is chosen only for a rebuild. To fine-tune, choose a base model.")
    if language and language not in CORPORA:
        raise Req2UmlError(f"There is no corpus for '{language}'. Choose {' or '.join(CORPORA)}.")
    try:
        recipe = _recipe(labelled, base, language or "en", encoder, characters)
        from req2uml.ml.training.recipes import Run
    except ImportError as error:
        raise Req2UmlError(f"Training needs {error.name}. In req2uml's folder, run: pip install '.[train]'") from error
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".training-") as scratch:
            folder = Path(scratch, "model")
            folder.mkdir()
            checkpoint = target.parent / f".{target.name}.checkpoint"
            recipe(folder, Run(epochs, seed, checkpoint, progress or (lambda done, total: None)))
            if target.exists():
                target.rmdir()
            folder.rename(target)
            checkpoint.unlink(missing_ok=True)
    except OSError as error:
        raise Req2UmlError(f"{error.filename or target}: {error.strerror}. The model was not written.") from error


def _recipe(
    labelled: Sequence[StrPath], base: StrPath | None, language: str, encoder: str | None, characters: bool
) -> Callable[..., None]:
    sentences = read_bio(labelled)
    if characters and encoder:
        raise Req2UmlError("A character model has no encoder. Leave one of the two options out.")
    if characters and not sentences:
        sentences = [from_markup(each.text, each.tagging) for each in read_labelled(labelled or [CORPORA[language]])]
    if base and (sentences or cached_tagger.character_model(Path(base))):
        raise Req2UmlError("A character model is not fine-tuned. Train it on all your files, with no base model.")
    if sentences:
        from req2uml.ml.training import bilstm_crf

        return lambda folder, run: bilstm_crf.train(
            sentences, folder, epochs=run.epochs, seed=run.seed, progress=run.progress
        )
    examples = read_labelled(labelled)
    from req2uml.ml.training import recipes

    if examples:
        start = Path(base or model_files.SHIPPED)
        corpus = CORPORA.get(model_files.read_settings(start)["language"], CORPUS)
        return partial(recipes.fine_tune, start, examples, read_labelled([corpus]))
    english = [] if language == "en" else read_labelled([CORPUS])
    return partial(recipes.train_from_encoder, language, encoder, read_labelled([CORPORA[language]]), english)


def evaluate(
    labelled: Sequence[StrPath] = (), options: Options | None = None, *, progress: Progress | None = None
) -> list[Score]:
    """Score a model on labelled files, by default on the corpus's systems that the shipped model never saw."""
    if sentences := read_bio(labelled):
        return _evaluate_phrases(sentences, str(labelled[0]), options or Options(), progress)
    examples = read_labelled(labelled or [HELD_OUT])
    requirements = [Requirement(example.text, Source(example.system), continues=True) for example in examples]
    found, _ = readings_of(requirements, options or Options(), progress)
    found = [
        reading if example.marks_things else replace(reading, things=(), ties=())
        for example, reading in zip(examples, found, strict=True)
    ]
    return score(compose_all(requirements, [example.tagging for example in examples]), found)


def _evaluate_phrases(sentences: list[Sentence], file: str, options: Options, progress: Progress | None) -> list[Score]:
    """BIO tags mark actors and use cases, and nothing else."""
    english = is_english(sentences)
    found, _ = readings_of([Requirement(sentence.text, Source(file)) for sentence in sentences], options, progress)
    scores = score([as_reading(sentence, english=english) for sentence in sentences], found)
    return [row for row in scores if row.label in ("actor", "use case")]
