"""Tell whether a name that a team gave and one found in the requirements mean the same.

Only words can make that sure. The encoder puts "buyer" as close to "seller" as "film" to "movie", so it only proposes.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from req2uml.ml.languages import language_of
from req2uml.ml.languages.actions import CONTRARY, STOCK
from req2uml.reconcile.history.kinship import Embed
from req2uml.reconcile.meaning import actor_meaning, fold, use_case_meaning

_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|_")
# So long a name may have one word that the requirement lacks.
_LONG_NAME = 6
_NEAR = 0.66
_BATCH = 1000


class Wording(NamedTuple):
    """`said` has the words of the requirement behind a generated name."""

    text: str
    words: frozenset[str]
    said: frozenset[str] = frozenset()


def spaced(name: str) -> str:
    """ "PlaceOrder" and "place_order" as words."""
    return " ".join(_HUMP.sub(" ", name).split())


def _words(text: str) -> frozenset[str]:
    return language_of(text).goal_words(text)


def wording(name: str, text: str = "", actors: Iterable[str] = ()) -> Wording:
    """What a "baggage handler" does need not be about baggage."""
    said = _words(spaced(language_of(text).main_clause(text))) if text else frozenset()
    said = said.difference(*(_words(actor.rpartition(" ")[0]) for actor in actors))
    return Wording(spaced(name), _words(spaced(name)), said)


def goals_in(name: str) -> list[Wording]:
    return [wording(goal) for goal in language_of(name).goals_in(spaced(name))]


def role(name: str) -> str:
    return actor_meaning(spaced(name).lower())


def thing(name: str) -> str:
    return "".join(language_of(name).words.nouns(spaced(name)))


def same_goals(ours: Mapping[str, Wording], theirs: Mapping[str, list[Wording]]) -> Iterator[tuple[str, list[str]]]:
    """For each of ours, the best of theirs that say all that it does, and no more than its requirement."""
    by_word, by_meaning = defaultdict(list), defaultdict(list)
    for id_, goals in theirs.items():
        for goal in goals:
            by_meaning[use_case_meaning(goal.text).key].append((id_, goal))
            for word in goal.words:
                by_word[word].append((id_, goal))
    for key, mine in ours.items():
        sharing = min((by_word[word] for word in mine.words), key=len, default=[])
        fitting = [pair for pair in sharing if _fits(mine, pair[1])]
        synonymous = by_meaning[use_case_meaning(mine.text).key]
        ranks = {id_: (len(mine.words), True) for id_, _ in synonymous}
        for id_, goal in fitting:
            ranks[id_] = max(ranks.get(id_, (0, False)), (len(goal.words & (mine.words | mine.said)), False))
        best = max(ranks.values(), default=None)
        yield key, sorted(id_ for id_, rank in ranks.items() if rank == best)


def _fits(mine: Wording, goal: Wording) -> bool:
    unsaid = goal.words - mine.words - mine.said
    if not mine.words <= goal.words or len(unsaid) > len(goal.words) // _LONG_NAME:
        return False
    verb, their_verb = (use_case_meaning(each.text).verb for each in (mine, goal))
    # The same words in other roles: "Schedule update" is not "Update schedule", nor "PDF to Word" "Word to PDF".
    is_verb = their_verb in CONTRARY | STOCK and _words(their_verb) <= goal.words
    is_reversed = fold(mine.text).split() == fold(goal.text).split()[::-1]
    if _words(verb) != _words(their_verb) and (is_verb or is_reversed):
        return False
    ends = [_words(language_of(each.text).words.split_name(each.text)[2]) for each in (mine, goal)]
    return not all(ends) or not ends[0].isdisjoint(ends[1])


def nearest(ours: Mapping[str, str], theirs: Mapping[str, str], embed: Embed) -> Iterator[tuple[float, str, str]]:
    """For each of our names, the closest of theirs, if it is near and no opposite."""
    if not ours or not theirs:
        return
    keys, their_keys = list(ours), list(theirs)
    mine, others = (embed([spaced(name).lower() for name in names.values()]) for names in (ours, theirs))
    for first in range(0, len(keys), _BATCH):
        for key, cosines in zip(keys[first:], mine[first : first + _BATCH] @ others.T, strict=False):
            meaning = use_case_meaning(spaced(ours[key]))
            near = np.flatnonzero(cosines >= _NEAR)
            for at in near[np.argsort(-cosines[near], kind="stable")]:
                if not meaning.contradicts(use_case_meaning(spaced(theirs[their_keys[at]]))):
                    yield float(cosines[at]), key, their_keys[at]
                    break
