"""Hold the tagger's spans to English grammar, where a sentence can only be built in one way."""

import re
from collections.abc import Iterator
from dataclasses import replace

from req2uml.ml.extraction.tagging import Tag, TaggedVerb, Tagging
from req2uml.ml.languages.en.word_forms import is_verb

OBJECT_TAGS = ("O", "S", "D")

_COORDINATOR = re.compile(r"[,;:/&•.+–]|\s-\s|\b(?:and|or|nor|plus|as well as)\b", re.IGNORECASE)
_SAME_PHRASE = re.compile(r"\s*(?:['’]s?|-|\([^()]*\))?\s*")
_OF = re.compile(r"\s+(?=of(?: (?:the|an?|all|all the|each|any|my|their))?\s+$)")
# In "assign tutors to clubs and trips", the trips are an object only if the tagger is sure of it.
_SURE = 0.95
_INSIDE_PHRASE = re.compile(r" (?:of|to|for|with|about|from|in|on|by) [^.;:]*(?:,|/|\band|\bor) ?")
_SLASHED = re.compile(r"(?<![\w/])([a-z]{3,})\s?/\s?([a-z]{3,})$")
_COMPLETED_CONDITION = re.compile(
    r"\b(?:unless|only if|provided that)\b(?=[^.;]{0,80}?\b(?:already|ha(?:s|ve) (?:first|\w+e[dn]))\b)"
    r"|\bas a (?:prerequisite|precondition)\b",
    re.IGNORECASE,
)
# About this share of such sentences in the corpus is labelled temporal.
_COMPLETED_CONDITION_CONFIDENCE = 0.9
_ADVERBS = frozenset({"also", "either", "then", "bulk"})


def well_formed(text: str, verbs: list[TaggedVerb]) -> list[TaggedVerb]:
    kept = [verb for verb in verbs if not _is_adverb(text, verb)]
    starts = [verb.tag for verb in kept]
    return [replace(verb, arguments=_arguments(text, verb, starts)) for verb in kept]


def with_precedence(text: str, tagging: Tagging) -> Tagging:
    """A condition in the perfect tense orders two events, though it has no word of time for the tagger to see."""
    cue = None if tagging.pattern or tagging.kind == "other" else _COMPLETED_CONDITION.search(text)
    if not cue:
        return tagging
    timing = [Tag("T", *cue.span())]
    return replace(tagging, pattern="precedence", timing=timing, timing_confidence=_COMPLETED_CONDITION_CONFIDENCE)


def _is_adverb(text: str, verb: TaggedVerb) -> bool:
    word = verb.tag.of(text).lower()
    return not verb.base_form and (word in _ADVERBS or (word.endswith("ly") and not is_verb(word)))


def _arguments(text: str, verb: TaggedVerb, verbs: list[Tag]) -> list[Tag]:
    """Several objects need a comma or a conjunction between them, and none is just another verb."""
    others = [tag for tag in verb.arguments if tag.name not in OBJECT_TAGS]
    spans = {(tag.start, tag.end) for tag in verbs if tag != verb.tag}
    objects: list[Tag] = []
    for tag in sorted((tag for tag in verb.arguments if tag.name in OBJECT_TAGS), key=lambda tag: tag.start):
        if (tag.start, tag.end) in spans and not verb.base_form:
            continue
        last = objects[-1] if objects else None
        if last and _INSIDE_PHRASE.fullmatch(text, last.end, tag.start) and tag.confidence < _SURE:
            continue
        if last is None or _COORDINATOR.search(text, last.end, tag.start):
            objects.append(tag)
        elif _SAME_PHRASE.fullmatch(text, last.end, tag.start):
            objects[-1] = Tag(tag.name, last.start, tag.end, min(last.confidence, tag.confidence))
        elif preposition := _OF.match(text[: tag.start], last.end):
            others.append(Tag("M", preposition.end(), tag.end, tag.confidence))
        elif tag.confidence > last.confidence:
            objects[-1] = tag
    parts = [part for tag in objects for part in _alternatives(text, tag)]
    return sorted([*parts, *others], key=lambda tag: tag.start)


def _alternatives(text: str, tag: Tag) -> Iterator[Tag]:
    """ "maps/charts" are two objects."""
    if slashed := _SLASHED.search(text, tag.start, tag.end):
        yield from (tag._replace(end=slashed.end(1)), tag._replace(start=slashed.start(2)))
    else:
        yield tag
