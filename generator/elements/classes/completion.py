"""A noun means the same throughout an input: mark the mentions that the tagger passed over, and tie them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from req2uml.elements.classes.evidence import Sentence, acting_on, creates, is_role
from req2uml.elements.classes.passages import LONGEST_NAME, term_key
from req2uml.ml.languages import language_of
from req2uml.ml.languages.actions import STORING
from req2uml.ml.languages.protocol import Key
from req2uml.ml.records import Span, Thing, ThingTie
from req2uml.reconcile.meaning import use_case_meaning

# The confidence of what is only inferred.
INFERRED = 0.5
_VOTES = {"class": 1, "attribute": -1, "value": 0}


def completed(sentences: Sequence[Sentence]) -> Iterator[Sentence]:
    # A tagger of the first release finds no classes, and objects alone would be poor ones.
    if not any(sentence.reading.things for sentence in sentences):
        return iter(sentences)
    sentences = [_without_examples(sentence) for sentence in sentences]
    classes = _classes(sentences)
    starts = {key[:length] for key in classes for length in range(1, len(key) + 1)}
    return (_completed(sentence, classes, starts) for sentence in sentences)


def _in_order(things: list[Thing]) -> tuple[Thing, ...]:
    return tuple(sorted(things, key=lambda thing: thing.span.start))


def _without_examples(sentence: Sentence) -> Sentence:
    """An example may be a value, but is no class or attribute."""
    reading = sentence.reading
    examples = [Span(*each.span()) for each in language_of(sentence.text).classes.EXAMPLE.finditer(sentence.text)]
    if not examples:
        return sentence
    kept = [each for each in reading.things if each.kind == "value" or not any(each.span.overlaps(e) for e in examples)]
    ties = tuple(tie for tie in reading.ties if tie.source in kept and tie.target in kept)
    return sentence._replace(reading=replace(reading, things=_in_order(kept), ties=ties))


def _classes(sentences: Sequence[Sentence]) -> dict[Key, bool]:
    """For each noun, whether it is mostly taken for a class. What a use case stores is a vote too."""
    votes: dict[Key, float] = defaultdict(float)
    for sentence in sentences:
        things = sentence.reading.things
        for thing in things:
            votes[term_key(thing.span.of(sentence.text))] += _VOTES[thing.kind] * thing.confidence
        for goal in sentence.reading.goals:
            span = goal.object_span
            if span and use_case_meaning(goal.name).verb in STORING and not any(t.span.overlaps(span) for t in things):
                votes[term_key(span.of(sentence.text))] += INFERRED
    return {
        key: round(vote, 3) > 0 and " ".join(key) not in language_of(key[-1]).classes.NO_CLASS
        for key, vote in votes.items()
    }


def _completed(sentence: Sentence, classes: dict[Key, bool], starts: set[Key]) -> Sentence:
    inferred = list(_mentions(sentence, classes, starts))
    things = _in_order([*sentence.reading.things, *inferred])
    ties = (*sentence.reading.ties, *_ties(sentence, things))
    if (things, ties) == (sentence.reading.things, sentence.reading.ties):
        return sentence
    return sentence._replace(reading=replace(sentence.reading, things=things, ties=ties), inferred=inferred)


def _mentions(sentence: Sentence, classes: dict[Key, bool], starts: set[Key]) -> Iterator[Thing]:
    """The longest noun wins. `starts` are the beginnings of all nouns."""
    reading, words = sentence.reading, language_of(sentence.text).classes.nouns_at(sentence.text)
    taken = [*(thing.span for thing in reading.things), *(goal.verb_span for goal in reading.goals if goal.verb_span)]
    done = 0
    for at, (word, (start, end)) in enumerate(words):
        if at < done or (word,) not in starts:
            continue
        run: Key = ()
        is_class = False
        for word, (_, stop) in words[at : at + LONGEST_NAME]:
            if (run := (*run, word)) not in starts:
                break
            if run in classes:
                is_class, end, done = classes[run], stop, at + len(run)
        is_free = is_class and not any(start < span.end and span.start < end for span in taken)
        # A "harbour master" is no harbour.
        if is_free and not any(each.span and each.span.start < end < each.span.end for each in reading.actors):
            yield Thing("class", Span(start, end), INFERRED)


def _ties(sentence: Sentence, things: Sequence[Thing]) -> list[ThingTie]:
    """Two classes are associated if only a verb or a preposition is between them, or if one creates the other."""
    text, reading, words = sentence.text, sentence.reading, language_of(sentence.text).classes
    classes = [thing for thing in things if thing.kind == "class"]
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
