"""A noun means the same throughout an input: mark the mentions that the tagger passed over, and tie them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from req2uml.elements.classes.evidence import Sentence, acting_on, is_role, overlap
from req2uml.elements.classes.passages import LONGEST_NAME, term_key
from req2uml.ml.languages import language_of
from req2uml.ml.languages.actions import CREATING, STORING
from req2uml.ml.languages.protocol import Key
from req2uml.ml.records import Goal, Span, Thing, ThingTie
from req2uml.reconcile.meaning import use_case_meaning

# The confidence of what is only inferred.
INFERRED = 0.5


def completed(sentences: Sequence[Sentence]) -> Iterator[Sentence]:
    # A tagger of the first release finds no classes, and objects alone would be poor ones.
    if not any(sentence.reading.things for sentence in sentences):
        return iter(sentences)
    sentences = [_without_examples(sentence) for sentence in sentences]
    classes = _classes(sentences)
    first_words = {key[0] for key in classes}
    return (_with_ties(_with_mentions(sentence, classes, first_words)) for sentence in sentences)


def _with(sentence: Sentence, things: Sequence[Thing], ties: Sequence[ThingTie]) -> Sentence:
    ordered = tuple(sorted(things, key=lambda thing: thing.span.start))
    return sentence._replace(reading=replace(sentence.reading, things=ordered, ties=tuple(ties)))


def _without_examples(sentence: Sentence) -> Sentence:
    """An example may be a value, but is no class or attribute."""
    reading = sentence.reading
    examples = [Span(*each.span()) for each in language_of(sentence.text).classes.EXAMPLE.finditer(sentence.text)]
    if not examples:
        return sentence
    kept = [each for each in reading.things if each.kind == "value" or not any(overlap(each.span, e) for e in examples)]
    return _with(sentence, kept, [tie for tie in reading.ties if tie.source in kept and tie.target in kept])


def _classes(sentences: Sequence[Sentence]) -> dict[Key, bool]:
    """For each noun, whether it is mostly taken for a class. What a use case stores is a vote too."""
    votes: dict[Key, float] = defaultdict(float)
    for sentence in sentences:
        things = sentence.reading.things
        for thing in things:
            sign = {"class": 1, "attribute": -1, "value": 0}[thing.kind]
            votes[term_key(thing.span.of(sentence.text))] += sign * thing.confidence
        for goal in sentence.reading.goals:
            if (span := goal.object_span) and _verb(goal) in STORING and not any(overlap(t.span, span) for t in things):
                votes[term_key(span.of(sentence.text))] += INFERRED
    return {
        key: round(vote, 3) > 0 and " ".join(key) not in language_of(key[-1]).classes.NO_CLASS
        for key, vote in votes.items()
    }


def _with_mentions(sentence: Sentence, classes: dict[Key, bool], first_words: set[str]) -> Sentence:
    reading = sentence.reading
    taken = [*(thing.span for thing in reading.things), *(goal.verb_span for goal in reading.goals)]
    words, spans = zip(*language_of(sentence.text).classes.nouns_at(sentence.text), ("", Span(0, 0)), strict=True)
    found, at = [], 0
    while at < len(words):
        if words[at] not in first_words:
            at += 1
            continue
        ends = range(min(at + LONGEST_NAME, len(words) - 1), at, -1)
        if (end := next((end for end in ends if words[at:end] in classes), None)) and classes[words[at:end]]:
            span = Span(spans[at].start, spans[end - 1].end)
            # A "harbour master" is no harbour.
            roles = (each.span for each in reading.actors if each.span and each.span.end > span.end)
            if not any(overlap(span, other) for other in (*taken, *roles)):
                found.append(Thing("class", span, INFERRED))
        at = end or at + 1
    return _with(sentence._replace(inferred=frozenset(found)), [*reading.things, *found], reading.ties)


def _with_ties(sentence: Sentence) -> Sentence:
    """Two classes are associated if only a verb or a preposition is between them, or if one creates the other."""
    text, reading, words = sentence.text, sentence.reading, language_of(sentence.text).classes
    placed = {tie.source for tie in reading.ties}
    pairs = [
        (first, second)
        for first, second in pairwise(reading.things)
        if first.kind == second.kind == "class" and second not in placed
        if words.relates(text[first.span.end : second.span.start])
    ]
    classes = [thing for thing in reading.things if thing.kind == "class"]
    made = [each for each in classes if any(_verb(goal) in CREATING for goal in acting_on(each, reading))]
    pairs += [(role, thing) for role in classes if is_role(role, reading) for thing in made]
    tied = {frozenset((tie.source, tie.target)) for tie in reading.ties}
    found = [ThingTie("with", second, first, INFERRED) for first, second in pairs if {first, second} not in tied]
    return _with(sentence, reading.things, [*reading.ties, *found]) if found else sentence


def _verb(goal: Goal) -> str:
    return use_case_meaning(goal.name).verb
