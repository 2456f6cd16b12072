"""The second step: what each requirement says."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from req2uml import tagged
from req2uml.errors import Req2UmlError
from req2uml.ml.compose import compose, subjects
from req2uml.ml.records import Progress, Reading
from req2uml.ml.tagging import FOREIGN, Tagging
from req2uml.options import Options
from req2uml.requirements import Requirement


def analyse(
    requirements: Sequence[Requirement], options: Options, progress: Progress | None = None
) -> tuple[list[Reading], NDArray[np.float32]]:
    """A reading and a unit vector of meaning for each requirement."""
    taggings, vectors = tagged.tag([requirement.text for requirement in requirements], options.model, progress)
    _refuse_foreign_files(requirements, taggings)
    return compose_all(requirements, taggings), vectors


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
