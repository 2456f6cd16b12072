"""What the tagger finds in the text of one requirement."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Literal, Protocol

Kind = Literal["functional", "quality", "other"]
Interaction = Literal["input", "output", "transformation", "transaction"]
FunctionType = Literal["EI", "EO", "EQ"]
Pattern = Literal["deadline", "period", "duration", "precedence", "response", "until"]
RelationType = Literal["include", "extend", "generalization"]
ThingKind = Literal["class", "attribute", "value"]
TieType = Literal["of", "with", "isa"]

DOUBTFUL = 0.6
"""The confidence below which a person should check a reading."""

Progress = Callable[[int, int], None]
"""Called with the number of items done and their total."""


class Statement(Protocol):
    """A text to read. If it `continues` the one before, its pronouns may point there."""

    @property
    def text(self) -> str: ...
    @property
    def continues(self) -> bool: ...


@dataclass(frozen=True, slots=True)
class Span:
    """Character offsets into the requirement's text, end exclusive."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


@dataclass(frozen=True, slots=True)
class Mention:
    """An actor, by its singular name without article. One that the text does not name has no span."""

    name: str
    span: Span | None = None
    confidence: float = 1.0


@dataclass(frozen=True, slots=True)
class Goal:
    """One use case as one requirement words it: "Assign driver to route" has the modifier "to route".

    `fuller_names` add the words that could tell it from another function of the same name, the shortest first.
    `is_vague` says that the name does not tell which function it is. `doubts` name what lowered `confidence`.
    """

    name: str
    verb: str
    object: str
    modifier: str | None = None
    actors: tuple[str, ...] = ()
    function_type: FunctionType | None = None
    verb_span: Span | None = None
    object_span: Span | None = None
    confidence: float = 1.0
    fuller_names: tuple[str, ...] = ()
    is_vague: bool = False
    doubts: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Link:
    """A relation between two goals, or for a generalization two actors, of one requirement, by their names."""

    type: RelationType
    source: str
    target: str
    condition: str | None = None
    confidence: float = 1.0

    def with_names(self, names: Mapping[str, str]) -> "Link":
        return replace(self, source=names.get(self.source, self.source), target=names.get(self.target, self.target))


@dataclass(frozen=True, slots=True)
class Bound:
    """A limit such as 5 seconds, which counts from `event`. A time of day has only its text.

    `min` or `max` is None where the bound is open. The value of a range is its lower end.
    """

    text: str
    value: int | float | None = None
    unit: str | None = None
    min: int | float | None = None
    max: int | float | None = None
    event: str | None = None


@dataclass(frozen=True, slots=True)
class Timing:
    """Why a requirement is temporal. `frames` are the FrameNet frames that its cues evoke."""

    pattern: Pattern
    cues: tuple[Span, ...] = ()
    bounds: tuple[Bound, ...] = ()
    frames: tuple[str, ...] = ()
    confidence: float = 1.0


@dataclass(frozen=True, slots=True)
class Thing:
    """A mention of one of the domain's classes, of an attribute, or of an attribute's fixed value."""

    kind: ThingKind
    span: Span
    confidence: float = 1.0


@dataclass(frozen=True, slots=True)
class ThingTie:
    """`source` is an attribute or value "of", is associated "with", or is a kind of ("isa") `target`."""

    type: TieType
    source: Thing
    target: Thing
    confidence: float = 1.0


@dataclass(frozen=True, slots=True)
class Reading:
    """All that was found in one requirement. `confidence` is that of its kind; a foreign text is left unread."""

    kind: Kind
    actors: tuple[Mention, ...] = ()
    goals: tuple[Goal, ...] = ()
    links: tuple[Link, ...] = ()
    interaction: Interaction | None = None
    timing: Timing | None = None
    benefit: str | None = None
    confidence: float = 1.0
    is_foreign: bool = False
    things: tuple[Thing, ...] = ()
    ties: tuple[ThingTie, ...] = ()

    @property
    def goal_names(self) -> tuple[str, ...]:
        return tuple([goal.name for goal in self.goals])

    @property
    def actor_names(self) -> tuple[str, ...]:
        names = [mention.name for mention in self.actors] + [name for goal in self.goals for name in goal.actors]
        return tuple(dict.fromkeys(names))

    def demand(self, text: str) -> str:
        """The requirement's text without its benefit."""
        return text.replace(self.benefit, " ", 1) if self.benefit else text
