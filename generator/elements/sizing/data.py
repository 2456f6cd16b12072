"""Guess data functions from the objects in the names of functions, for a model without classes."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from req2uml.elements.sizing.records import Function
from req2uml.elements.sizing.rules import DataType
from req2uml.ml.languages import language_of
from req2uml.ml.languages.actions import CONTROLLING, STORING
from req2uml.ml.languages.records import Thing
from req2uml.reconcile.meaning import use_case_meaning


@dataclass(slots=True)
class Candidate:
    """One without a `type` is not counted; if it `is_possible`, it widens the range."""

    name: str
    used_by: list[Function] = field(default_factory=list)
    type: DataType | None = None
    is_doubtful: bool = False
    is_possible: bool = False
    is_declared: bool = False
    class_ids: tuple[str, ...] = ()
    fields: int | None = None


def data_key(name: str) -> str:
    return " ".join(language_of(name).words.nouns(name))


def is_derived(name: str) -> bool:
    language = language_of(name)
    return language.classes.key(name)[-1] in language.things.object_of(name).derived


def comes_from_elsewhere(function: str, data: str) -> bool:
    """Whether the function reads this data from a source that it names."""
    thing = _object(function)
    return thing.has_source and language_of(data).classes.key(data)[-1] in thing.words


def find_candidates(functions: Sequence[Function], declared: Collection[str]) -> dict[str, Candidate]:
    """By key, the things that functions are about. Those with the keys in `declared` are preferred."""
    objects = [_object(function.use_case_name) for function in functions]
    maintained = {
        thing.core[0]
        for function, thing in zip(functions, objects, strict=True)
        if function.type == "EI" and len(thing.core) == 1
    }
    candidates: dict[str, Candidate] = {}
    things: dict[str, list[Thing]] = defaultdict(list)
    for function, thing in zip(functions, objects, strict=True):
        if key := _declared(thing.words, declared) or _stored(thing, maintained):
            candidates.setdefault(key, Candidate(key)).used_by.append(function)
            things[key].append(thing)
    for key, candidate in candidates.items():
        candidate.name = language_of(key).things.as_written(key, things[key])
        if key not in language_of(key).classes.NO_CLASS:
            _judge(candidate)
    return candidates


def _judge(candidate: Candidate) -> None:
    """A name is evidence only if its verb plainly stores the thing, or two change it, or it has a source."""
    used_by = candidate.used_by
    verbs = {use_case_meaning(f.use_case_name).verb for f in used_by if f.type == "EI"} - CONTROLLING
    if verbs & STORING or len(verbs) > 1:
        candidate.type, candidate.is_doubtful = "ILF", len(used_by) == 1
    elif not verbs and any(f.type == "EQ" and _object(f.name).has_source for f in used_by):
        candidate.type, candidate.is_doubtful = "EIF", True
    else:
        candidate.is_possible = len(used_by) > 1


def _declared(words: tuple[str, ...], declared: Collection[str]) -> str | None:
    """The longest run of the words that the user has named."""
    lengths = range(len(words), 0, -1) if declared else ()
    runs = (" ".join(words[at : at + length]) for length in lengths for at in range(len(words) - length + 1))
    return next((run for run in runs if run in declared), None)


def _object(name: str) -> Thing:
    return language_of(name).things.object_of(name)


def _stored(thing: Thing, maintained: set[str]) -> str | None:
    """A "product photo" belongs to the product, if products are kept; a "large refund" is a refund."""
    if not thing.core or thing.core[-1] in thing.derived:
        return None
    return next(
        (word for word in reversed(thing.core) if word in maintained and word not in thing.derived), thing.core[-1]
    )
