"""Gather what single sentences say of classes, by the meaning of each name."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from req2uml.elements.classes.passages import term_key
from req2uml.ml.languages import language_of
from req2uml.ml.languages.actions import CREATING, STOCK
from req2uml.ml.languages.protocol import Key, Phrase
from req2uml.ml.records import Goal, Reading, Thing
from req2uml.reconcile.meaning import use_case_meaning

_AHEAD = 40


class Sentence(NamedTuple):
    """`key` is its requirement's. A glossary's entry has none, and defines a `term`."""

    text: str
    reading: Reading
    key: str | None
    term: str = ""
    is_step: bool = False
    continues: bool = False


@dataclass(slots=True)
class Noun:
    """The weights add up confidences, once for each sentence. `as_role` is for whoever acts there.

    `as_object` counts the functions that act on it. `as_inferred` is the part of `as_class` that was not tagged.
    """

    wordings: Counter[str] = field(default_factory=Counter)
    as_class: float = 0
    as_role: float = 0
    as_attribute: float = 0
    as_object: int = 0
    as_inferred: float = 0
    is_created: bool = False
    keys: set[str] = field(default_factory=set)
    role_keys: set[str] = field(default_factory=set)
    # What the steps of described use cases do to it: the requirement's key, and the goal.
    steps: list[tuple[str, Goal]] = field(default_factory=list)


class Field(NamedTuple):
    """A mention of an attribute. Without a tie in its sentence, its owner `is_guessed`."""

    owner: Key | None
    name: str
    type: str | None
    values: tuple[str, ...]
    key: str | None
    confidence: float
    is_guessed: bool


class Tie(NamedTuple):
    """`phrase` reads from `source` to `target`. With `is_act`, the source is an actor who does something to it."""

    source: Key
    target: Key
    phrase: Phrase
    key: str | None
    confidence: float
    is_act: bool = False


class Use(NamedTuple):
    """A sentence's first mention of a class that `acts`, or that does not. `steps` say what a step does to it."""

    noun: Key
    name: str
    acts: bool
    confidence: float
    is_inferred: bool
    is_created: bool
    is_object: bool
    steps: list[Goal]


class Facts(NamedTuple):
    """What one sentence says. `topic` is the class that it is about, and `attributes` are nouns used as such."""

    topic: Key | None
    uses: list[Use]
    attributes: list[tuple[Key, float]]
    fields: list[Field]
    associations: list[Tie]
    generalizations: list[Tie]


class Evidence:
    def __init__(self) -> None:
        self.nouns: dict[Key, Noun] = defaultdict(Noun)
        self.fields: list[Field] = []
        self.associations: list[Tie] = []
        self.generalizations: list[Tie] = []
        self.sentences = 0

    def add(self, key: str | None, facts: Facts) -> None:
        """`key` is that of the sentence's requirement."""
        self.sentences += 1
        for use in facts.uses:
            noun = self.nouns[use.noun]
            noun.wordings[use.name] += 1
            noun.is_created |= use.is_created
            noun.as_object += use.is_object
            noun.as_role += use.confidence * use.acts
            noun.as_class += use.confidence * (not use.acts)
            noun.as_inferred += use.confidence * (not use.acts and use.is_inferred)
            if key:
                (noun.role_keys if use.acts else noun.keys).add(key)
                noun.steps += [(key, goal) for goal in use.steps] if use.steps else ()
        for name, confidence in facts.attributes:
            self.nouns[name].as_attribute += confidence
        self.fields += facts.fields
        self.associations += facts.associations
        self.generalizations += facts.generalizations


def facts_of(sentence: Sentence, inferred: Collection[Thing], topic: Key | None) -> Facts:
    """The tagger did not itself mark the `inferred` mentions. `topic` is that of the sentence before."""
    reading, words = sentence.reading, language_of(sentence.text).classes
    keys: dict[Thing, Key] = {}
    uses: dict[tuple[Key, bool], Use] = {}
    for thing in reading.things:
        if thing.kind == "class" and (name := words.name(thing.span.of(sentence.text))):
            keys[thing] = key = words.key(name)
            acts, goals = is_role(thing, reading), acting_on(thing, reading)
            marks = thing in inferred, creates(goals), any(goal.function_type for goal in goals)
            uses.setdefault((key, acts), Use(key, name, acts, thing.confidence, *marks, goals * sentence.is_step))
    topic = term_key(sentence.term) if sentence.term else topic
    facts = Facts(next(iter(keys.values()), topic), list(uses.values()), [], [], [], [])
    _add_fields(facts, sentence, keys, topic)
    for tie in reading.ties:
        if (source := keys.get(tie.source)) and (target := keys.get(tie.target)) and source != target:
            if tie.type == "isa":
                facts.generalizations.append(Tie(source, target, Phrase(""), sentence.key, tie.confidence))
            else:
                first, second = sorted((tie.source, tie.target), key=lambda thing: thing.span.start)
                facts.associations.append(_association(sentence, keys, first, second, tie.confidence))
    return facts


def _add_fields(facts: Facts, sentence: Sentence, keys: dict[Thing, Key], topic: Key | None) -> None:
    text, words = sentence.text, language_of(sentence.text).classes
    acting = {use.noun for use in facts.uses if use.acts} if sentence.reading.goals else set()
    for thing, owner in _with_owners(sentence, keys):
        if not (name := words.attribute_name(thing.span.of(text))):
            continue
        facts.attributes.append((words.key(name), thing.confidence))
        values = (" ".join(tie.source.span.of(text).split()) for tie in sentence.reading.ties if tie.target == thing)
        # Who enters a date does not have one.
        since = max((each.span.end for each in keys if each.span.end <= thing.span.start), default=0)
        passed = () if words.is_own(text[since : thing.span.start]) else acting
        owner = None if owner in passed else owner
        guess = topic if sentence.term else next((key for key in keys.values() if key not in passed), topic)
        type_ = words.attribute_type(name, text[thing.span.end : thing.span.end + _AHEAD])
        is_guessed = not owner and not sentence.term
        found = Field(owner or guess, name, type_, tuple(values), sentence.key, thing.confidence, is_guessed)
        shared = words.sharing_noun(name, text[: thing.span.start])
        facts.fields.extend([found, *(found._replace(name=other, values=()) for other in shared)])
    for thing, key in keys.items():
        if states := tuple(words.states(text, thing.span.start, thing.span.end)):
            facts.fields.append(Field(key, words.STATUS, None, states, sentence.key, thing.confidence, is_guessed=True))


def _with_owners(sentence: Sentence, keys: dict[Thing, Key]) -> Iterator[tuple[Thing, Key | None]]:
    """Each attribute with its class. The wording around a list of them is surer than the tagger's tie."""
    text, words = sentence.text, language_of(sentence.text).classes
    tagged = {tie.source: keys.get(tie.target) for tie in sentence.reading.ties if tie.type == "of"}
    lists: list[list[Thing]] = []
    for thing in (each for each in sentence.reading.things if each.kind == "attribute"):
        if not lists or not words.is_listed(text[lists[-1][-1].span.end : thing.span.start]):
            lists.append([])
        lists[-1].append(thing)
    for listed in lists:
        start, end, owner = listed[0].span.start, listed[-1].span.end, None
        before = next((each for each in reversed(keys) if each.span.end <= start), None)
        after = next((each for each in keys if each.span.start >= end), None)
        if before and words.owner_is_before(text[before.span.end : start], text[end : end + _AHEAD]):
            owner = keys[before]
        elif after and words.owner_is_after(text[end : after.span.start]):
            owner = keys[after]
        yield from ((thing, owner or tagged.get(thing)) for thing in listed)


def is_role(thing: Thing, reading: Reading) -> bool:
    return any(actor.span and actor.span.overlaps(thing.span) for actor in reading.actors)


def acting_on(thing: Thing, reading: Reading) -> list[Goal]:
    return [goal for goal in reading.goals if goal.object_span and goal.object_span.overlaps(thing.span)]


def creates(goals: Iterable[Goal]) -> bool:
    return any(use_case_meaning(goal.name).verb in CREATING for goal in goals)


def _association(sentence: Sentence, keys: dict[Thing, Key], first: Thing, second: Thing, confidence: float) -> Tie:
    text, reading, words = sentence.text, sentence.reading, language_of(sentence.text).classes
    between = list(text[first.span.end : second.span.start])
    # Many nouns could pass for verbs.
    for span in (each.span for each in reading.things if first.span.end <= each.span.start < second.span.start):
        between[span.start - first.span.end : span.end - first.span.end] = "§" * (span.end - span.start)
    phrase = words.relation(text[: first.span.start], "".join(between))
    acts = is_role(first, reading)
    if goals := acting_on(second, reading) if acts else []:
        # How many an actor handles at a time is no multiplicity, unless it is a limit.
        limit = phrase.second if phrase.second not in ("1", "0..1", "0..*", "1..*") else None
        is_telling = use_case_meaning(goals[0].name).verb not in STOCK - CREATING
        phrase = Phrase(words.third_person(goals[0].verb) if is_telling else "", None, limit)
    elif acts and language_of(text).is_story(text):
        phrase = Phrase("")
    if phrase.is_reversed:
        first, second, phrase = second, first, Phrase(phrase.verb, phrase.second, phrase.first)
    return Tie(keys[first], keys[second], phrase, sentence.key, confidence, bool(goals))
