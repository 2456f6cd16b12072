"""The nouns of one sentence: the grammar's noun phrases, with what the tagger and the use cases say of each."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from req2uml.elements.classes.passages import term_key
from req2uml.ml.languages import language_of
from req2uml.ml.languages.phrases import Link, NounPhrase
from req2uml.ml.languages.records import Key
from req2uml.ml.records import Goal, Reading, Span, Thing


class Sentence(NamedTuple):
    """`key` is its requirement's. A glossary's entry has none, and defines a `term`."""

    text: str
    reading: Reading
    key: str | None
    term: str = ""
    is_step: bool = False
    continues: bool = False


@dataclass(slots=True)
class Mention:
    """`thing` and the confidences are the tagger's. `goals` are the use cases that act on it."""

    phrase: NounPhrase
    noun: Key
    thing: Thing | None
    as_class: float
    as_attribute: float
    goals: list[Goal]
    is_role: bool

    def has(self, cue: int) -> bool:
        return bool(self.phrase.cues & cue)


def mentions_of(sentence: Sentence) -> tuple[dict[int, Mention], list[Link]]:
    """By their places, as the links have them. An example names no class and no attribute."""
    text, reading, words = sentence.text, sentence.reading, language_of(sentence.text).classes
    phrases, links = words.parse(text, reading)
    things, mentions = dict(_placed(text, reading, phrases)), {}
    examples = [Span(*each.span()) for each in words.EXAMPLE.finditer(text)]
    for at, phrase in enumerate(phrases):
        span = phrase.span
        noun = term_key(span.of(text))
        if noun[0] and not any(map(span.overlaps, examples)):
            goals = [goal for goal in reading.goals if goal.object_span and goal.object_span.overlaps(span)]
            is_role = any(actor.span and actor.span.overlaps(span) for actor in reading.actors)
            thing = things.get(at)
            tags = [thing.confidence if thing and thing.kind == kind else 0.0 for kind in ("class", "attribute")]
            mentions[at] = Mention(phrase, noun, thing, tags[0], tags[1], goals, is_role)
    return mentions, links


def _placed(text: str, reading: Reading, phrases: list[NounPhrase]) -> Iterator[tuple[int, Thing]]:
    """A thing is the phrase that ends with it: "harbour master" is no harbour, but "harbour details" are."""
    starts = [phrase.span.start for phrase in phrases]
    for thing in reading.things:
        at = bisect_left(starts, thing.span.end) - 1
        if at < 0 or not (span := phrases[at].span).overlaps(thing.span):
            continue
        if span.end <= thing.span.end or term_key(span.of(text)) == term_key(text[span.start : thing.span.end]):
            yield at, thing
