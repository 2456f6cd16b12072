"""Texts that are no requirements but tell of classes: the steps of use cases, and entries of a glossary."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from req2uml.ml.languages import language_of
from req2uml.ml.records import Reading
from req2uml.requirements import Description, Intake

_LONGEST_ENTRY = 600
LONGEST_NAME = 4


@dataclass(frozen=True, slots=True)
class Passage:
    """A step of the requirement at `place` in the input, or else what a document says of a `term`."""

    text: str
    place: int | None = None
    term: str = ""
    continues: bool = False


ReadPassage = tuple[Passage, Reading]


def passages_of(intake: Intake) -> list[Passage]:
    steps = [
        Passage(text, place)
        for place, requirement in enumerate(intake.requirements)
        if requirement.description
        for text in _sentences(requirement.description)
    ]
    return [*steps, *_definitions(intake)]


def _sentences(description: Description) -> Iterator[str]:
    yield from (step.text for step in description.flow)
    yield from (step.text for alternative in description.alternatives for step in alternative.steps)
    yield from description.postconditions


def _definitions(intake: Intake) -> list[Passage]:
    """Only of terms that the requirements use, since most of a long document is background."""
    entries = [
        Passage(each.text[:_LONGEST_ENTRY], term=term)
        for each in intake.skipped
        if each.reason == "background" and (term := language_of(each.text).classes.defined_term(each.text))
    ]
    wanted = {term_key(entry.term) for entry in entries}
    texts = (each.text for each in intake.requirements) if entries else ()
    used = {run for text in texts for run in runs_of(text) if run in wanted}
    return [entry for entry in entries if term_key(entry.term) in used]


@lru_cache(maxsize=65536)
def term_key(term: str) -> tuple[str, ...]:
    classes = language_of(term).classes
    return classes.key(classes.name(term))


def runs_of(text: str) -> Iterator[tuple[str, ...]]:
    """Each run of a few words, in the form of a class's key."""
    words = language_of(text).words.nouns(text)
    for length in range(1, LONGEST_NAME + 1):
        yield from (tuple(words[at : at + length]) for at in range(len(words) - length + 1))
