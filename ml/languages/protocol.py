"""What req2uml needs of a language. The package of each language provides these names."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from req2uml.ml.records import Goal, Reading, Span, Timing

Key = tuple[str, ...]
# The fitness of a name that is taken only for want of a better one, and of a role's name.
WEAK, ROLE = 0.45, 0.25


class Naming(NamedTuple):
    """A phrase that could name a package. `is_counted` marks a noun after "a", and `is_final` words shown as given."""

    key: Key
    words: str
    fitness: float
    is_counted: bool = False
    is_final: bool = False


class Language(Protocol):
    # The tagger's folder, and the directions in which common verbs move its vectors.
    WEIGHTS: Path
    VERB_DIRECTIONS: Path
    # The names of packages that no phrase fits.
    NAMELESS: str
    QUALITY: str

    def word_count(self, text: str) -> int:
        """How many of the words are written in this language's script."""

    def is_foreign(self, text: str, is_known: Callable[[str], bool]) -> bool:
        """Whether the text is in another language after all, given the words that the encoder knows."""

    def benefit(self, text: str) -> str | None: ...
    def without_benefit(self, text: str) -> str: ...
    def terms(self, text: str) -> list[str]: ...

    def actor_names(self, words: str, before: str, nearest: Sequence[str], earlier: Sequence[str]) -> tuple[str, ...]:
        """Whom the words mean. A pronoun means `nearest`; `earlier` are the actors of the sentence before."""

    def verbs(self, words: str, base_form: str | None, particle: str | None, stretch: str) -> list[str]:
        """The actions that a tagged verb names. `stretch` runs from the verb to a little past its particle."""

    def goal(self, verb: str, words: str | None, modifier: str | None, *, whole: str, is_record: bool) -> Goal:
        """`whole` is a later object whose noun these words share, and a record is named by a list of its fields."""

    def timing(self, text: str, tagged: Timing | None, bounds: Sequence[Span]) -> Timing | None: ...
    def subject_terms(self, text: str, reading: Reading) -> dict[str, float]: ...
    def mentioned(self, text: str) -> set[Key]: ...
    def namings(self, text: str, reading: Reading) -> Iterator[Naming]: ...
    def package_name(self, phrases: Sequence[list[Naming]]) -> str: ...
