"""Find candidate data functions: the things that several functions work on, or that one creates.

Only the functions' names are used, so that a `.uml` file gives the same count as the requirements behind it.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from req2uml.elements.sizing.records import Function
from req2uml.elements.sizing.rules import DataType
from req2uml.ml.languages import language_of
from req2uml.ml.languages.actions import CONTROLLING, STORING
from req2uml.ml.languages.protocol import Thing
from req2uml.reconcile.meaning import use_case_meaning


@dataclass(slots=True)
class Candidate:
    name: str
    used_by: list[Function] = field(default_factory=list)

    @property
    def type(self) -> DataType | None:
        """A single function is evidence only if it plainly stores the thing, or reads it from elsewhere."""
        several = len(self.used_by) > 1
        if verbs := {use_case_meaning(f.name).verb for f in self.used_by if f.type == "EI"} - CONTROLLING:
            return "ILF" if several or verbs & STORING else None
        queries = [function for function in self.used_by if function.type == "EQ"]
        return "EIF" if queries and (several or _object(queries[0].name).has_source) else None


def data_key(name: str) -> str:
    return " ".join(language_of(name).words.nouns(name))


def find_candidates(functions: Sequence[Function], declared: Collection[str]) -> dict[str, Candidate]:
    """By key, the things that functions are about. Those with the keys in `declared` are preferred."""
    objects = [_object(function.name) for function in functions]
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
    return candidates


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
