"""The three rules of Kochbati et al. (2021) for user stories: an actor, a use case and their association."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from req2uml.errors import Req2UmlError, library
from req2uml.ml.languages.en.names import actor_name
from req2uml.ml.records import Goal, Mention, Reading, Span

PIPELINE = "en_core_web_sm"

_ROLE = re.compile(r"\bas an?\s+(?=\S)", re.IGNORECASE)
_WISH = re.compile(r"\bI(?:['’]m|\s+am)\s+able\s+to\s+|\bI\s+want\s+(?:to\s+(?:be\s+able\s+to\s+)?)?", re.IGNORECASE)
_REASON = re.compile(r"\sso(?:\s|$)", re.IGNORECASE)
# A story's role and goal come first, and spaCy's memory grows with the length of a text.
_LONGEST = 2000


@cache
def english() -> Any:
    try:
        return library("spacy").load(PIPELINE, exclude=["ner"])
    except OSError as error:
        raise Req2UmlError(
            f"The story heuristics need spaCy's English pipeline. Run: python -m spacy download {PIPELINE}"
        ) from error


def reread(texts: Sequence[str], readings: Sequence[Reading]) -> list[Reading]:
    """The readings with the rules' actors and use cases. What the paper does not extract, such as timing, stays."""
    stories = english().pipe((text[:_LONGEST] for text in texts), batch_size=64)
    return [_reread(story, reading) for story, reading in zip(stories, readings, strict=True)]


def _reread(story: Any, reading: Reading) -> Reading:
    actors = _actors(story)
    goal = _goal(story)
    if not goal:
        return replace(reading, actors=actors, goals=(), links=())
    function_type = next((tagged.function_type for tagged in reading.goals), None)
    goal = replace(goal, actors=tuple(actor.name for actor in actors), function_type=function_type)
    return replace(reading, kind="functional", actors=actors, goals=(goal,), links=())


def _actors(story: Any) -> tuple[Mention, ...]:
    """The first noun chunk after "as a"."""
    role = _ROLE.search(story.text)
    chunk = role and next((chunk for chunk in story.noun_chunks if chunk.end_char > role.end()), None)
    if not role or not chunk or chunk.root.pos_ == "PRON":
        return ()
    span = Span(max(chunk.start_char, role.end()), chunk.end_char)
    name = actor_name(span.of(story.text))
    return (Mention(name, span),) if name else ()


def _goal(story: Any) -> Goal | None:
    """All that stands between "I want" or "I'm able to" and "so"."""
    if not (wish := _WISH.search(story.text)):
        return None
    words = _REASON.split(story.text[wish.end() - 1 :])[0].strip().rstrip(" ,.;!")
    if not any(map(str.isalnum, words)):
        return None
    chunk = story.char_span(wish.end(), wish.end() + len(words), alignment_mode="expand")
    verb = next((token for token in chunk if token.pos_ == "VERB"), chunk[0])
    things = (thing for thing in chunk.noun_chunks if thing.start > verb.i and thing.root.pos_ != "PRON")
    thing = next(things, None)
    name = " ".join(words.split())
    return Goal(
        name=name[0].upper() + name[1:],
        verb=verb.lemma_.lower(),
        object=" ".join(token.text for token in thing or () if token.dep_ not in ("det", "poss")),
        verb_span=Span(verb.idx, verb.idx + len(verb)),
        object_span=Span(thing.start_char, thing.end_char) if thing else None,
    )
