"""The second step: what each requirement says."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from req2uml import tagged
from req2uml.errors import Req2UmlError
from req2uml.ml.extraction.compose import compose, subjects
from req2uml.ml.extraction.tagging import FOREIGN, Tagging
from req2uml.ml.records import Progress, Reading
from req2uml.options import Options
from req2uml.requirements import Requirement


def analyse(
    requirements: Sequence[Requirement], options: Options, progress: Progress | None = None
) -> tuple[list[Reading], NDArray[np.float32]]:
    """A reading and a unit vector of meaning for each requirement."""
    texts = [requirement.text for requirement in requirements]
    _check_grouping(options, len(texts))
    if folder := tagged.character_model(options.model):
        from req2uml.ml.extraction.characters import model as characters

        readings, vectors = characters.read(folder, texts, progress), characters.wording_vectors(texts)
    else:
        taggings, vectors = tagged.tag(texts, options.model, progress)
        _refuse_foreign_files(requirements, taggings)
        readings = compose_all(requirements, taggings)
    return _by_paper_methods(texts, readings, options), vectors


def _check_grouping(options: Options, count: int) -> None:
    """Before the slow steps, and whether or not anything is left to group."""
    if options.grouping == "word2vec":
        from req2uml.ml.grouping import word2vec as clustering

        clustering.check(count, options.word_vectors)
    elif options.word_vectors and not options.grouping:
        raise Req2UmlError(f"{options.word_vectors}: only the grouping 'word2vec' reads word vectors. Choose it too.")


def _by_paper_methods(texts: Sequence[str], readings: list[Reading], options: Options) -> list[Reading]:
    if options.extractor == "heuristics":
        from req2uml.ml.languages.en import story_rules as heuristics

        readings = heuristics.extract(texts, readings)
    if options.classifier == "forest":
        from req2uml.ml.extraction import forest
        from req2uml.training import CORPUS, read_labelled

        readings = forest.classify(texts, readings, read_labelled([CORPUS]))
    return readings


def compose_all(requirements: Sequence[Requirement], taggings: Sequence[Tagging]) -> list[Reading]:
    """In prose, a pronoun means the actors of the last sentence that had any."""
    readings = []
    antecedents: tuple[str, ...] = ()
    for requirement, tagging in zip(requirements, taggings, strict=True):
        antecedents = antecedents if requirement.continues else ()
        readings.append(compose(requirement.text, tagging, antecedents))
        antecedents = subjects(readings[-1]) or antecedents
    return readings


def _refuse_foreign_files(requirements: Sequence[Requirement], taggings: Sequence[Tagging]) -> None:
    by_file: dict[str, list[Requirement | None]] = {}
    for requirement, tagging in zip(requirements, taggings, strict=True):
        by_file.setdefault(requirement.source.file, []).append(requirement if tagging.label == FOREIGN else None)
    for found in by_file.values():
        foreign = [requirement for requirement in found if requirement]
        if 2 * len(foreign) > len(found):
            raise Req2UmlError(
                f'{foreign[0].source}: the language of this file is not English ("{foreign[0].text[:60]}"), and the '
                "model knows only English. Translate it, or train a model for its language and pass it with --model."
            )
