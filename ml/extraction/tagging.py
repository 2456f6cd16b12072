"""Tagged spans: what the corpus marks and the network predicts, before any name is made of them."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from req2uml.ml.records import Interaction, Kind, Pattern

INTERACTIONS: tuple[Interaction, ...] = ("input", "output", "transformation", "transaction")
LABELS = (*INTERACTIONS, "quality", "other")
PATTERNS: tuple[Pattern, ...] = ("deadline", "period", "duration", "precedence", "response", "until")
# The label of a text in another language than the model's.
FOREIGN = "foreign"
VERB_TYPES = ("EI", "EO", "EQ", "V")
IMPLIED_VERBS = ("view", "use", "receive", "enter", "manage")

# The tags of each CRF; corpus/README.md says what they mean.
TAGS = {
    "verbs": ("verb",),
    "actors": ("A", "G"),
    "timing": ("T", "B"),
    "arguments": ("O", "S", "D", "M", "P", "C", "includes", "extends"),
    "things": ("K", "F", "E"),
}
TIES = ("of", "with", "isa")


class Tag(NamedTuple):
    name: str
    start: int
    end: int
    confidence: float = 1.0

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def overlaps(self, other: "Tag") -> bool:
        return self.start < other.end and other.start < self.end


class Tie(NamedTuple):
    """`source` is an attribute "of", is associated "with", or is a kind of ("isa") `target`. Both index `things`."""

    name: str
    source: int
    target: int
    confidence: float = 1.0


@dataclass
class TaggedVerb:
    """`tag.name` is one of VERB_TYPES; `base_form` is given where the words themselves are not the verb."""

    tag: Tag
    base_form: str | None = None
    actors: list[Tag] = field(default_factory=list)
    arguments: list[Tag] = field(default_factory=list)


@dataclass
class Tagging:
    label: str
    pattern: Pattern | None = None
    verbs: list[TaggedVerb] = field(default_factory=list)
    actors: list[Tag] = field(default_factory=list)
    timing: list[Tag] = field(default_factory=list)
    kind_confidence: float = 1.0
    timing_confidence: float = 1.0
    things: list[Tag] = field(default_factory=list)
    ties: list[Tie] = field(default_factory=list)

    @property
    def kind(self) -> Kind:
        return "functional" if self.interaction else "quality" if self.label == "quality" else "other"

    @property
    def interaction(self) -> Interaction | None:
        return next((interaction for interaction in INTERACTIONS if interaction == self.label), None)

    def as_lists(self) -> list[Any]:
        verbs = [[verb.tag, verb.base_form, verb.actors, verb.arguments] for verb in self.verbs]
        confidences = [self.kind_confidence, self.timing_confidence]
        return [self.label, self.pattern, verbs, self.actors, self.timing, confidences, self.things, self.ties]

    @classmethod
    def from_lists(cls, lists: list[Any]) -> "Tagging":
        def tags(rows: list[Any]) -> list[Tag]:
            return [Tag(*row) for row in rows]

        label, pattern, verb_rows, actors, timing, (of_kind, of_timing), things, tie_rows = lists
        verbs = [TaggedVerb(Tag(*tag), base, tags(who), tags(what)) for tag, base, who, what in verb_rows]
        ties = [Tie(*row) for row in tie_rows]
        return cls(label, pattern, verbs, tags(actors), tags(timing), of_kind, of_timing, tags(things), ties)
