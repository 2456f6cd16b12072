"""Requirements that ask for the same thing in other words."""

import re
from collections.abc import Hashable, Mapping
from dataclasses import dataclass

from req2uml.ml.languages import language_of
from req2uml.ml.search.close_pairs import close_pairs
from req2uml.model import Analysis, Entry
from req2uml.reconcile.meaning import content_words

_LEAST_SIMILARITY = 0.85
_MOST_EACH = 5
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


@dataclass(frozen=True, slots=True)
class Duplicate:
    """`first` stands before `second` in the input. `similarity` is the cosine of their vectors of meaning."""

    first: Entry
    second: Entry
    similarity: float


def near_duplicates(analysis: Analysis) -> list[Duplicate]:
    """The most similar first."""
    entries = analysis.entries
    # In the order of the keys, so that the order of the input decides no tie.
    order = sorted(
        (i for i, entry in enumerate(entries) if entry.reading.kind != "other"), key=lambda i: entries[i].key
    )
    words = {entries[i].key: _words(entries[i]) for i in order}
    pairs = close_pairs(analysis.vectors[order], list(words.values()), _LEAST_SIMILARITY, _MOST_EACH)
    found = [
        Duplicate(entries[min(order[a], order[b])], entries[max(order[a], order[b])], round(min(similarity, 1.0), 2))
        for (a, b), similarity in sorted(pairs.items(), key=lambda pair: (-pair[1], pair[0]))
    ]
    return [duplicate for duplicate in found if _ask_the_same(duplicate.first, duplicate.second, words)]


def _words(entry: Entry) -> set[Hashable]:
    """Vectors hardly tell "add" from "delete", 5 from 50 or "shall" from "shall not".

    The numbers and the negations together count as one word, so that a change in them is one in place of another.
    """
    text = entry.reading.demand(entry.requirement.text)
    marks = *sorted(_NUMBER.findall(text)), len(language_of(text).style.NEGATION.findall(text))
    return {*content_words(text), marks}


def _ask_the_same(one: Entry, other: Entry, words: Mapping[str, set[Hashable]]) -> bool:
    actors, other_actors = ({actor.name for actor in entry.reading.actors} for entry in (one, other))
    if actors and other_actors and actors.isdisjoint(other_actors):
        return False
    # One word in place of another is how a list of different requirements is written; one word more is a rewording.
    return len(words[one.key] ^ words[other.key]) <= (set(one.use_case_ids) == set(other.use_case_ids))
