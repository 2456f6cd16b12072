"""From the text of a requirement to its reading: actors, goals, relations and timing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from req2uml.ml.records import Progress, Reading, Statement

if TYPE_CHECKING:
    from req2uml.ml.search.vectors import Vectors


class Extractor(Protocol):
    def read(self, statements: Sequence[Statement], progress: Progress | None) -> tuple[list[Reading], "Vectors"]:
        """A reading and a unit vector of meaning for each."""


@dataclass(frozen=True, slots=True)
class Revised:
    """An `Extractor` for a method that finds only a part of a reading, and leaves the rest to another."""

    base: Extractor
    revise: Callable[[Sequence[str], list[Reading]], list[Reading]]

    def read(self, statements: Sequence[Statement], progress: Progress | None) -> tuple[list[Reading], "Vectors"]:
        readings, vectors = self.base.read(statements, progress)
        return self.revise([statement.text for statement in statements], readings), vectors
