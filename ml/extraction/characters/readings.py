"""Actors and use cases from the phrases that the character model marks."""

import re
from collections.abc import Sequence
from dataclasses import replace

from req2uml.ml.extraction.characters.bio import Sentence
from req2uml.ml.extraction.tagging import Tag
from req2uml.ml.languages import en, language_of
from req2uml.ml.languages.en.goal_names import goal
from req2uml.ml.languages.en.names import actor_name, verb_name
from req2uml.ml.languages.en.word_forms import PARTICLES
from req2uml.ml.languages.records import Around
from req2uml.ml.records import Goal, Mention, Reading, Span

_ENGLISH_WORD = re.compile(r"\b(?:the|shall|must|should|can|want|and|with)\b", re.IGNORECASE)
_VERB = re.compile(rf"\S+(?: (?:{'|'.join(sorted(PARTICLES))})\b)?")


def is_english(sentences: Sequence[Sentence]) -> bool:
    return 2 * sum(bool(_ENGLISH_WORD.search(sentence.text)) for sentence in sentences) > len(sentences)


def as_reading(sentence: Sentence, *, english: bool) -> Reading:
    """The tags do not say who does what, so each actor gets each use case. Only English names are put in base form."""
    text = sentence.text
    spans = [span for span in sentence.spans if any(map(str.isalpha, span.of(text)))]
    actors: dict[str, Mention] = {}
    for span in spans:
        if span.name == "ACTOR":
            name = actor_name(span.of(text)) if english else " ".join(span.of(text).split())
            actors.setdefault(name, Mention(name, Span(span.start, span.end), span.confidence))
    goals = [_goal(text, span, tuple(actors), english) for span in spans if span.name == "CASE"]
    return Reading("functional", tuple(actors.values()), tuple({each.name: each for each in goals}.values()))


def _goal(text: str, span: Tag, actors: tuple[str, ...], english: bool) -> Goal:
    phrase = " ".join(span.of(text).split())
    if (language := language_of(phrase)) is en:
        verb = _VERB.findall(phrase)[0]
        thing = phrase.removeprefix(verb).strip()
    else:
        verb, thing, _ = language.words.split_name(phrase)
    if english:
        named = goal(verb_name(verb, None, None), thing, None, whole="", is_record=False, around=Around())
    else:
        named = Goal(phrase[0].upper() + phrase[1:], verb, thing)
    return replace(named, actors=actors, verb_span=Span(span.start, span.end), confidence=span.confidence)
