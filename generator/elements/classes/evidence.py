"""Gather what single sentences say of classes, by the meaning of each name."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from sys import intern
from zlib import crc32

from req2uml.elements.classes.facts import Facts, Field, Tie, Use, facts_of
from req2uml.elements.classes.mentions import Sentence
from req2uml.ml.languages.records import Key
from req2uml.ml.records import Goal
from req2uml.scratch.memo import remembered

_RUN = 16


class Evidence:
    """Facts are remembered for runs of sentences, which is quicker than for each."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.by_sentence: list[list[Use]] = []
        self.uses: dict[Key, list[Use]] = defaultdict(list)
        self.fields: list[Field] = []
        self.associations: list[Tie] = []
        self.generalizations: list[Tie] = []
        # What the steps of described use cases do to a noun: the requirement's key, and the goal.
        self.steps: dict[Key, list[tuple[str, Goal]]] = defaultdict(list)
        self._nouns: dict[Key, Key] = {}
        topic = None
        # A tagger of the first release finds no classes, and the grammar alone would find poor ones.
        for run in _runs(sentences) if any(each.reading.things for each in sentences) else ():
            given = run, topic if run[0].continues else None
            for facts in remembered("facts", given, list[Facts], partial(_facts, *given)):
                self._add(facts)
                topic = facts.topic

    def _add(self, facts: Facts) -> None:
        self.by_sentence.append(facts.uses)
        # Recalled facts each have their own copy of a word, which would take much of a large run's memory.
        shared = self._nouns.setdefault
        for use in facts.uses:
            use.noun, use.name, use.key = shared(use.noun, use.noun), intern(use.name), use.key and intern(use.key)
            self.uses[use.noun].append(use)
        for tie in facts.associations:
            tie.source, tie.target = shared(tie.source, tie.source), shared(tie.target, tie.target)
            tie.key, tie.verb = tie.key and intern(tie.key), intern(tie.verb)
        self.fields += facts.fields
        self.associations += facts.associations
        self.generalizations += facts.generalizations
        for noun, key, goal in facts.steps:
            self.steps[noun].append((key, goal))


def _runs(sentences: Sequence[Sentence]) -> Iterator[Sequence[Sentence]]:
    """The texts decide where a run ends, so that a new sentence changes only its own."""
    start = 0
    for end, sentence in enumerate(sentences, 1):
        if end == len(sentences) or not crc32(sentence.text.encode(errors="replace")) % _RUN:
            yield sentences[start:end]
            start = end


def _facts(run: Sequence[Sentence], topic: Key | None) -> list[Facts]:
    found = []
    for sentence in run:
        found.append(facts_of(sentence, topic if sentence.continues else None))
        topic = found[-1].topic
    return found
