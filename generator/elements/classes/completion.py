"""A noun means the same throughout an input: mark the mentions that the tagger passed over, and tie them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, pairwise
from typing import NamedTuple

from req2uml.elements.classes.evidence import Evidence, Facts, Sentence, acting_on, creates, facts_of, is_role
from req2uml.elements.classes.passages import LONGEST_NAME, term_key
from req2uml.memo import remembered
from req2uml.ml.languages import language_of
from req2uml.ml.languages.actions import STORING
from req2uml.ml.languages.protocol import Key
from req2uml.ml.records import Reading, Span, Thing, ThingTie
from req2uml.reconcile.meaning import use_case_meaning

# The confidence of what is only inferred.
INFERRED = 0.5
_VOTES = {"class": 1, "attribute": -1, "value": 0}

Runs = list[tuple[int, int]]


class Noted(NamedTuple):
    """A sentence's votes on which nouns are classes, and its words as in keys, one in each line."""

    votes: list[tuple[Key, float]]
    words: str


def gathered(sentences: Sequence[Sentence]) -> Evidence:
    """A sentence's facts are worked out again only if it changed, or the classes among its words."""
    noted = [remembered("nouns", each, Noted, partial(_noted, each)) for each in sentences]
    # A tagger of the first release finds no classes, and objects alone would be poor ones.
    classes = _classes(noted) if any(sentence.reading.things for sentence in sentences) else {}
    starts = {key[:length] for key in classes for length in range(1, len(key) + 1)}
    evidence, topic = Evidence(), None
    for sentence, (_, words) in zip(sentences, noted, strict=True):
        given = sentence, _runs(words.split("\n")[:-1], classes, starts), topic if sentence.continues else None
        facts = remembered("facts", given, Facts, partial(_facts, *given))
        evidence.add(sentence.key, facts)
        topic = facts.topic
    return evidence


def _without_examples(sentence: Sentence) -> Reading:
    """An example may be a value, but is no class or attribute."""
    reading = sentence.reading
    examples = [Span(*each.span()) for each in language_of(sentence.text).classes.EXAMPLE.finditer(sentence.text)]
    if not examples:
        return reading
    kept = [each for each in reading.things if each.kind == "value" or not any(each.span.overlaps(e) for e in examples)]
    ties = tuple(tie for tie in reading.ties if tie.source in kept and tie.target in kept)
    return replace(reading, things=tuple(kept), ties=ties)


def _noted(sentence: Sentence) -> Noted:
    """What a use case stores is a vote too."""
    text, reading = sentence.text, _without_examples(sentence)
    votes = [(term_key(thing.span.of(text)), _VOTES[thing.kind] * thing.confidence) for thing in reading.things]
    for goal in reading.goals:
        span, is_storing = goal.object_span, use_case_meaning(goal.name).verb in STORING
        if span and is_storing and not any(thing.span.overlaps(span) for thing in reading.things):
            votes.append((term_key(span.of(text)), INFERRED))
    return Noted(votes, "".join([f"{word}\n" for word, _ in language_of(text).classes.nouns_at(text)]))


def _classes(noted: Iterable[Noted]) -> dict[Key, bool]:
    """For each noun, whether it is mostly taken for a class."""
    votes: dict[Key, float] = defaultdict(float)
    for key, vote in chain.from_iterable(each.votes for each in noted):
        votes[key] += vote
    return {
        key: round(vote, 3) > 0 and " ".join(key) not in language_of(key[-1]).classes.NO_CLASS
        for key, vote in votes.items()
    }


def _runs(words: list[str], classes: dict[Key, bool], starts: set[Key]) -> Runs:
    """The first and last word of each class. The longest noun wins; `starts` are the beginnings of all nouns."""
    runs, done = [], 0
    for first, word in enumerate(words):
        if first < done or (word,) not in starts:
            continue
        is_class = False
        for end in range(first + 1, min(first + LONGEST_NAME, len(words)) + 1):
            if (run := tuple(words[first:end])) not in starts:
                break
            if run in classes:
                is_class, done = classes[run], end
        if is_class:
            runs.append((first, done - 1))
    return runs


def _facts(sentence: Sentence, runs: Runs, topic: Key | None) -> Facts:
    reading, words = _without_examples(sentence), language_of(sentence.text).classes.nouns_at(sentence.text)
    taken = [*(thing.span for thing in reading.things), *(goal.verb_span for goal in reading.goals if goal.verb_span)]
    inferred = [
        Thing("class", span, INFERRED)
        for span in (Span(words[first][1][0], words[last][1][1]) for first, last in runs)
        if not any(map(span.overlaps, taken))
        # A "harbour master" is no harbour.
        if not any(each.span and each.span.start < span.end < each.span.end for each in reading.actors)
    ]
    things = tuple(sorted([*reading.things, *inferred], key=lambda thing: thing.span.start))
    reading = replace(reading, things=things, ties=(*reading.ties, *_ties(sentence.text, reading, things)))
    return facts_of(sentence._replace(reading=reading), inferred, topic)


def _ties(text: str, reading: Reading, things: Sequence[Thing]) -> list[ThingTie]:
    """Two classes are associated if only a verb or a preposition is between them, or if one creates the other."""
    words, classes = language_of(text).classes, [thing for thing in things if thing.kind == "class"]
    placed = {tie.source for tie in reading.ties}
    pairs = [
        (first, second)
        for first, second in pairwise(things)
        if first.kind == second.kind == "class" and second not in placed
        if words.relates(text[first.span.end : second.span.start])
    ]
    made = [each for each in classes if creates(acting_on(each, reading))] if creates(reading.goals) else []
    pairs += [(role, thing) for role in classes if made and is_role(role, reading) for thing in made]
    tied = {frozenset((tie.source, tie.target)) for tie in reading.ties if pairs}
    return [ThingTie("with", second, first, INFERRED) for first, second in pairs if {first, second} not in tied]
