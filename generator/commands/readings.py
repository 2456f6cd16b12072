"""What each requirement says, by the extractor that the options choose."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from req2uml.elements.classes.passages import Passage, ReadPassage
from req2uml.errors import Req2UmlError
from req2uml.ml.extraction import Extractor, Revised, model_files
from req2uml.ml.grouping import Grouper, group
from req2uml.ml.records import Progress, Reading
from req2uml.ml.search.vectors import Vectors
from req2uml.ml.tallies import grouped
from req2uml.options import Options
from req2uml.project.cached_tagger import TaggerExtractor, character_model
from req2uml.requirements import Requirement


def readings_of(
    requirements: Sequence[Requirement], options: Options, progress: Progress | None = None
) -> tuple[list[Reading], Vectors]:
    """A reading and a unit vector of meaning for each requirement."""
    # Fails before the slow steps, and whether or not anything is left to group.
    chosen_grouper(options.grouping, options.word_vectors, len(requirements))
    readings, vectors = chosen_extractor(options).read(requirements, progress)
    _refuse_foreign_files(requirements, readings, options.model)
    return readings, vectors


def read_passages(passages: Sequence[Passage], model: Path | None) -> list[ReadPassage]:
    """The character model finds no classes."""
    if not passages or character_model(model):
        return []
    return list(zip(passages, TaggerExtractor(model).read(passages, None)[0], strict=True))


def chosen_extractor(options: Options) -> Extractor:
    extractor: Extractor = TaggerExtractor(options.model)
    if folder := character_model(options.model):
        from req2uml.ml.extraction.characters.model import CharacterExtractor

        extractor = CharacterExtractor(folder)
    if options.extractor == "heuristics":
        from req2uml.ml.languages.en.story_heuristics import reread

        extractor = Revised(extractor, reread)
    if options.classifier == "forest":
        from req2uml.ml.extraction.forest import classify
        from req2uml.readers.labelled import read_labelled

        corpus = [(example.text, example.tagging.interaction) for example in read_labelled([model_files.CORPUS])]
        extractor = Revised(extractor, partial(classify, corpus))
    return extractor


def chosen_grouper(grouping: str | None, word_vectors: Path | None, expected: int = 0) -> Grouper:
    if grouping == "word2vec":
        from req2uml.ml.grouping import word2vec

        return word2vec.grouper(expected, word_vectors)
    if word_vectors and not grouping:
        raise Req2UmlError(f"{word_vectors}: only the grouping 'word2vec' reads word vectors. Choose it too.")
    return group


def _refuse_foreign_files(requirements: Sequence[Requirement], readings: Sequence[Reading], model: Path | None) -> None:
    for found in grouped(zip(requirements, readings, strict=True), lambda pair: pair[0].source.file).values():
        foreign = [requirement for requirement, reading in found if reading.is_foreign]
        if 2 * len(foreign) > len(found):
            is_english = model and model_files.read_settings(model)["language"] == "en"
            known = "English" if is_english else "English or Chinese"
            raise Req2UmlError(
                f'{foreign[0].source}: the language of this file is not {known} ("{foreign[0].text[:60]}"), and the '
                "model knows no other. Translate it, or train a model for its language and pass it with --model."
            )
