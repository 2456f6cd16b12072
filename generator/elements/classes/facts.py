"""What one sentence says of its nouns, should they be classes: their attributes, associations and kinds.

Each fact has points for how surely the sentence says it, since the tagger and the grammar each often err alone.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from req2uml.elements.classes.mentions import Mention, Sentence, mentions_of
from req2uml.elements.classes.passages import term_key
from req2uml.ml.languages import language_of
from req2uml.ml.languages.actions import CREATING, STOCK
from req2uml.ml.languages.phrases import TOPIC, Cue
from req2uml.ml.languages.records import Key
from req2uml.ml.records import Goal
from req2uml.reconcile.meaning import use_case_meaning

# Further cues: a noun acts, is a story's "I", stands in a demand and not in prose, or a function acts on or creates it.
ROLE, TELLER, IN_DEMAND, OBJECT, CREATED = (Cue.END << at for at in range(5))
# It has an attribute, is a kind of something, acts on a class, or is listed beside a class or an attribute.
OWNER, KIND, ACTS, BY_CLASS, BY_FIELD = (Cue.END << at for at in range(5, 10))

# Points by the type of link, for being an attribute's owner and for an association. "tagged" is the tagger's tie.
_OWNING = {"of": 1.5, "has": 1.2, "tagged": 1.1, "near": 0.4, "acts": 0.1}
_JOINING = {"tagged": 0.8, "has": 0.5, "of": 0.4, "near": 0.35, "acts": 0.1, "earlier": 0.1}
_LEAST_FIELD = 0.8
_AHEAD, _REACH = 40, 12


class Use(Struct, array_like=True, gc=False):
    """A mention of a noun, with the tagger's confidence. `plain` is its name without adjectives, if it has any."""

    noun: Key
    name: str
    plain: str
    cues: int
    as_class: float
    key: str | None


class Field(NamedTuple):
    """A mention of an attribute. `owners` are the nouns that may have it, the likeliest first, each with its points."""

    owners: list[tuple[Key, float]]
    name: str
    type: str | None
    values: tuple[str, ...]
    key: str | None
    is_implied: bool = False


class Tie(Struct, array_like=True, gc=False):
    """`verb` reads from `source` to `target`, whose `multiplicities` follow. With `is_act`, the source is an actor."""

    source: Key
    target: Key
    points: float
    key: str | None = None
    verb: str = ""
    multiplicities: tuple[str | None, str | None] = (None, None)
    is_act: bool = False


class Facts(NamedTuple):
    """`topic` is the class that it is about, and `steps` are what a step of a use case does to a noun."""

    topic: Key | None
    uses: list[Use]
    fields: list[Field]
    associations: list[Tie]
    generalizations: list[Tie]
    steps: list[tuple[Key, str, Goal]]


def facts_of(sentence: Sentence, topic: Key | None) -> Facts:
    """`topic` is that of the sentence before."""
    return _Reader(sentence, term_key(sentence.term) if sentence.term else topic).facts()


def _creates(goals: list[Goal]) -> bool:
    return any(use_case_meaning(goal.name).verb in CREATING for goal in goals)


class _Reader:
    def __init__(self, sentence: Sentence, topic: Key | None) -> None:
        self._sentence, self._topic, language = sentence, topic, language_of(sentence.text)
        self._words, self._is_story = language.classes, language.is_story(sentence.text)
        self._mentions, links = mentions_of(sentence)
        self._nouns = nouns = {at: each.noun for at, each in self._mentions.items()} | ({TOPIC: topic} if topic else {})
        self._links = [each for each in links if nouns.keys() >= {*each[1:3]} and nouns[each[1]] != nouns[each[2]]]
        self._listed = {link[1:3] for link in self._links if link.type == "and"}
        places = {each.thing: at for at, each in self._mentions.items() if each.thing}
        self._tagged: list[tuple[str, int, int, float]] = [
            (tie.type, places[tie.target], places[tie.source], tie.confidence)
            for tie in sentence.reading.ties
            if tie.source in places and tie.target in places and nouns[places[tie.source]] != nouns[places[tie.target]]
        ]

    def facts(self) -> Facts:
        classes = [each for each in self._mentions.values() if each.as_class]
        topic = min(classes, key=lambda each: not each.has(Cue.FRAME)).noun if classes else self._topic
        key = self._sentence.is_step and self._sentence.key
        steps = [(each.noun, key, goal) for each in self._mentions.values() for goal in each.goals] if key else []
        fields, ties, kinds = [*self._fields(), *self._states()], list(self._associations()), self._generalizations()
        return Facts(topic, list(self._uses()), fields, ties, kinds, steps)

    def _is_teller(self, mention: Mention | None) -> bool:
        return bool(self._is_story and mention and mention.is_role and not mention.goals)

    def _uses(self) -> Iterator[Use]:
        mentions, text, cues = self._mentions, self._sentence.text, defaultdict[int, int](int)
        for type_, head, at, _ in self._links:
            source, target = mentions.get(head), mentions[at]
            if type_ == "and" and source:
                for one, other in ((head, target), (at, source)):
                    cues[one] |= BY_CLASS * bool(other.as_class) | BY_FIELD * bool(other.as_attribute)
            cues[head] |= OWNER * (type_ in ("has", "of") and bool(target.as_attribute))
            cues[head] |= ACTS * (type_ in ("has", "acts") and bool(target.as_class) and not self._is_teller(source))
            cues[at] |= KIND * bool(type_ == "kind" and source and source.as_class)
        for tie, head, at, _ in self._tagged:
            cues[head] |= OWNER * (tie == "of" and bool(mentions[at].as_attribute))
            cues[at] |= KIND * (tie == "isa")
        for at, each in mentions.items():
            is_demand = self._is_story or (bool(each.goals) and not self._sentence.continues)
            name, plain = (self._words.name(span.of(text)) for span in each.phrase[:2])
            marks = cues[at] | each.phrase.cues | IN_DEMAND * is_demand | CREATED * _creates(each.goals)
            marks |= ROLE * (each.is_role and not each.goals) | TELLER * self._is_teller(each)
            marks |= OBJECT * any(goal.function_type for goal in each.goals)
            if name not in self._words.NO_CLASS or each.thing:
                yield Use(each.noun, name, plain * (plain != name), marks, each.as_class, self._sentence.key)

    def _fields(self) -> Iterator[Field]:
        linked: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))
        beside: dict[int, float] = defaultdict(float)
        owned = {link.dependent for link in self._links if link.type == "has"}
        for type_, head, at, _ in self._links:
            if type_ == "and":
                beside[at] = max(beside[at], beside[head] / 2, self._mentions[head].as_attribute)
                beside[head] = max(beside[head], self._mentions[at].as_attribute)
            # "A speed for a tug".
            linked[head][at] = max(linked[head][at], _OWNING["near"] * (type_ == "near"))
            linked[at][head] = max(linked[at][head], _OWNING.get(type_, 0))
        for tie, head, at, confidence in self._tagged:
            linked[at][head] += _OWNING["tagged"] * confidence * (tie != "isa")
        for at, each in self._mentions.items():
            points = (
                1.5 * each.as_attribute
                + beside[at]
                + 0.8 * (each.noun[-1] in self._words.VALUES)
                + 0.6 * each.has(Cue.STORED)
                + 0.5 * (at in owned)
                - 0.4 * bool(each.thing and not each.as_attribute)
                - 0.5 * each.has(Cue.PLURAL)
                - 0.3 * each.has(Cue.CONDITION)
                - (" ".join(each.noun) in self._words.VAGUE)
            )
            if points >= _LEAST_FIELD and not each.has(Cue.PURPOSE) and (owners := self._owners(at, linked[at])):
                yield from self._named(each, [(noun, round(points + more, 2)) for noun, more in owners])

    def _owners(self, at: int, linked: dict[int, float]) -> list[tuple[Key, float]]:
        points: dict[Key, float] = defaultdict(float)
        previous = self._topic
        for other in sorted({*linked, *range(at - _REACH, at + _REACH)}):
            if other != at and (each := self._mentions.get(other)) and not each.as_attribute:
                # Who enters a date does not have one.
                only_acts = each.is_role and linked[other] < _OWNING["has"]
                own = linked[other] + 0.8 * each.has(Cue.FRAME) + 0.2 * each.has(Cue.SUBJECT) - 0.6 * only_acts
                points[each.noun] = max(points[each.noun], own)
                previous = each.noun if other < at and each.as_class and not only_acts else previous
        if self._topic:
            points[self._topic] += max(linked[TOPIC], _OWNING["has"] * bool(self._sentence.term))
        if previous:
            points[previous] += 0.25
        if named := self._mentions[at].noun[:-1]:
            points[named] += 1
        # "Boats and tugs have a name" has two owners.
        for head, other in pairwise(sorted(each for each in linked if linked[each] >= _OWNING["has"])):
            if (head, other) in self._listed:
                pair = self._nouns[head], self._nouns[other]
                points.update(dict.fromkeys(pair, max(points[noun] for noun in pair)))
        return sorted((pair for pair in points.items() if pair[1] > 0), key=lambda pair: -pair[1])[:4]

    def _named(self, mention: Mention, owners: list[tuple[Key, float]]) -> Iterator[Field]:
        text, thing, (span, noun, *_) = self._sentence.text, mention.thing, mention.phrase
        after = text[span.end : span.end + _AHEAD]
        if len(names := self._words.attribute_names(span.of(text), after)) < 2:
            # The tagger knows which adjectives belong to a name.
            start = min(thing.span.start, noun.start) if thing and mention.as_attribute else noun.start
            names = self._words.attribute_names(text[start : span.end], after)
        listed = [tie.source for tie in self._sentence.reading.ties if tie.target == thing]
        values = tuple(" ".join(each.span.of(text).split()) for each in listed if each.kind == "value")
        for name in names:
            yield Field(owners, name, self._words.attribute_type(name, after), values, self._sentence.key)

    def _states(self) -> Iterator[Field]:
        for each in self._mentions.values():
            if states := self._words.states(self._sentence.text, each.phrase.span.start, each.phrase.span.end):
                yield Field([(each.noun, 0.0)], self._words.STATUS, None, tuple(states), self._sentence.key, True)

    def _generalizations(self) -> list[Tie]:
        said = [(at, head, confidence) for type_, head, at, confidence in self._tagged if type_ == "isa"]
        said += [(at, head, 0.5) for type_, head, at, _ in self._links if type_ == "kind"]
        return [Tie(self._nouns[special], self._nouns[general], points) for special, general, points in said]

    def _associations(self) -> Iterator[Tie]:
        points: dict[frozenset[int], float] = defaultdict(float)
        said: dict[frozenset[int], tuple[int, int, str]] = {}
        for type_, head, at, verb in self._links:
            pair, source, target = frozenset((head, at)), self._mentions.get(head), self._mentions[at]
            if self._is_teller(source) and type_ != "has":
                points[pair] += 0.4 if _creates(target.goals) else 0.1 * (type_ == "acts")
            else:
                points[pair] += _JOINING.get(type_, -0.2)
                if type_ in ("has", "acts"):
                    is_rule = not source or source.has(Cue.GENERIC | Cue.PLURAL)
                    points[pair] += 0.3 * is_rule + 0.3 * target.has(Cue.COUNTED)
            if verb:
                said.setdefault(pair, (head, at, verb))
        for tie, head, at, confidence in self._tagged:
            points[frozenset((head, at))] += _JOINING["tagged"] * confidence * (tie != "isa")
        for pair, total in points.items():
            head, at, verb = said.get(pair) or (min(pair), max(pair), "")
            source, target = self._mentions.get(head), self._mentions[at]
            if total > 0.1 and not target.has(Cue.PURPOSE):
                total = round(total / (1 + target.has(Cue.CONDITION)), 2)
                yield Tie(self._nouns[head], target.noun, total, self._sentence.key, *self._said(source, target, verb))

    def _said(
        self, source: Mention | None, target: Mention, verb: str
    ) -> tuple[str, tuple[str | None, str | None], bool]:
        first, second = (
            source.phrase.multiplicity if source and source.has(Cue.SUBJECT) else None,
            target.phrase.multiplicity,
        )
        if source and source.is_role and target.goals:
            # How many an actor handles at a time is no multiplicity, unless it is a limit.
            is_telling = use_case_meaning(target.goals[0].name).verb not in STOCK - CREATING
            return verb * is_telling, (None, None if second in ("1", "0..1", "0..*", "1..*") else second), True
        if not verb or self._is_teller(source):
            return "", (None, None), False
        # "One boat holds ..." speaks of each boat.
        return verb, (None if first in ("1", "0..1") else first, second), False
