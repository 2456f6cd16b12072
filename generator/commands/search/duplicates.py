"""Requirements that ask for the same thing in other words."""

import re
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
    pairs = close_pairs(analysis.vectors[order], _LEAST_SIMILARITY, _MOST_EACH)
    found = [
        Duplicate(entries[min(order[a], order[b])], entries[max(order[a], order[b])], round(min(similarity, 1.0), 2))
        for (a, b), similarity in sorted(pairs.items(), key=lambda pair: (-pair[1], pair[0]))
    ]
    return [duplicate for duplicate in found if _ask_the_same(duplicate.first, duplicate.second)]


def _ask_the_same(one: Entry, other: Entry) -> bool:
    """Vectors hardly tell "add" from "delete", 5 from 50 or "shall" from "shall not"."""
    texts = [entry.reading.demand(entry.requirement.text) for entry in (one, other)]
    marks, other_marks = (
        (sorted(_NUMBER.findall(text)), len(language_of(text).style.NEGATION.findall(text))) for text in texts
    )
    actors, other_actors = ({actor.name for actor in entry.reading.actors} for entry in (one, other))
    if marks != other_marks or (actors and other_actors and actors.isdisjoint(other_actors)):
        return False
    words, other_words = map(content_words, texts)
    # One word in place of another is how a list of different requirements is written; one word more is a rewording.
    return len(words ^ other_words) <= (set(one.use_case_ids) == set(other.use_case_ids))
