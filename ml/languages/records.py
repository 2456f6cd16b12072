"""The values that a language's package and its callers hand each other."""

from typing import Literal, NamedTuple

from req2uml.ml.languages.actions import CONTRARY
from req2uml.ml.records import Span

Key = tuple[str, ...]
Nature = Literal["person", "group", "machine"]
# The fitness of a name that is taken only for want of a better one, and of a role's name.
WEAK, ROLE = 0.45, 0.25


class Naming(NamedTuple):
    """A phrase that could name a package. `is_counted` marks a noun after "a", and `is_final` words shown as given."""

    key: Key
    words: str
    fitness: float
    is_counted: bool = False
    is_final: bool = False
    # It is what "shall" do something, as the product and its parts are.
    is_bound: bool = False
    is_proper: bool = False


class Meaning(NamedTuple):
    """A use case's verb, by its name in `actions` if it has one there, and the words after it."""

    verb: str
    words: tuple[str, ...]

    @property
    def key(self) -> str:
        """Without spaces, since "time sheet" is "timesheet"."""
        return f"{self.verb} {''.join(self.words)}"

    def contradicts(self, other: "Meaning") -> bool:
        return self.verb != other.verb and {self.verb, other.verb} <= CONTRARY


class Thing(NamedTuple):
    """A use case's object: its `words` as `nouns` gives them and as `written`, and those that are more than an aspect.

    `derived` has the language's nouns for what is not stored. With `has_source` it is fetched from somewhere.
    """

    words: Key
    written: Key
    core: Key
    derived: frozenset[str]
    has_source: bool


class Around(NamedTuple):
    """The text `before` a goal's object or lone verb, `after` its tagged words, and `between` verb and object."""

    before: str = ""
    after: str = ""
    between: str = ""
    is_object_first: bool = False


class Managed(NamedTuple):
    """The kind of thing that a use case works on: a `key` that all its wordings share, and its `words` as written."""

    key: str
    words: str


class Act(NamedTuple):
    """A verb in running text, with the nouns `near` it and all `nouns` of its clause."""

    verb: str
    near: list[str]
    nouns: set[str]
    is_subject: bool


class Quantity(NamedTuple):
    """`high` is the upper end of a range that begins at `value`."""

    span: Span
    value: float
    unit: str
    high: float | None = None
