"""Tell whether a name that a team gave and one found in the requirements mean the same.

Only words make that sure. The encoder puts "buyer" as close to "seller" as "film" to "movie", so here it only proposes.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from req2uml.ml.languages import language_of
from req2uml.ml.languages.actions import CONTRARY, STOCK
from req2uml.reconcile.history.kinship import Embed
from req2uml.reconcile.meaning import actor_meaning, content_words, fold, use_case_key, use_case_meaning

_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|_")
# So long a name may have one word that the requirement lacks.
_LONG_NAME = 6
# The one preposition that counts as a word: "from the quay" is not "to the quay".
_SOURCE = "from"
_NEAR = 0.66
_BATCH = 1000


class Wording(NamedTuple):
    """`said` has the words of the requirement behind a generated name. With `is_all` it says no more than the name."""

    text: str
    words: frozenset[str]
    said: frozenset[str] = frozenset()
    is_all: bool = False

    def says(self, goal: "Wording") -> int:
        """How many of its words."""
        return len(goal.words & (self.words | self.said))


def spaced(name: str) -> str:
    """ "PlaceOrder" and "place_order" as words."""
    return " ".join(_HUMP.sub(" ", name).split())


def words_of(text: str) -> frozenset[str]:
    return language_of(text).goal_words(text)


def wording(name: str, text: str = "", actors: Sequence[str] = ()) -> Wording:
    """What a "baggage handler" does need not be about baggage."""
    clause = spaced(language_of(text).main_clause(text))
    said = words_of(clause)
    said = said.difference(*(words_of(actor.rpartition(" ")[0]) for actor in actors))
    is_all = bool(text) and content_words(clause) <= content_words(spaced(" ".join([name, *actors])))
    return Wording(spaced(name), words_of(spaced(name)), said, is_all)


def goals_in(name: str) -> list[Wording]:
    return [wording(goal) for goal in language_of(name).goals_in(spaced(name))]


def role(name: str) -> str:
    return actor_meaning(spaced(name).lower())


def thing(name: str) -> str:
    return "".join(language_of(name).words.nouns(spaced(name)))


def same_goals(ours: Mapping[str, Wording], theirs: Mapping[str, list[Wording]]) -> Iterator[tuple[str, list[str]]]:
    """For each of ours, the best of theirs that say all that it does, and no more than its requirement.

    Before them come the finer ones whose other words the requirement says only in part, which leaves a doubt.
    """
    by_word, by_meaning = defaultdict(list), defaultdict(list)
    for id_, goals in theirs.items():
        for goal in goals:
            by_meaning[use_case_key(goal.text)].append((id_, goal))
            for word in goal.words:
                by_word[word].append((id_, goal))
    for key, mine in ours.items():
        sharing = min((by_word[word] for word in mine.words), key=len, default=[])
        fitting = [pair for pair in sharing if _fits(mine, pair[1])]
        synonymous = by_meaning[use_case_key(mine.text)]
        ranks = {id_: (len(mine.words), True) for id_, _ in synonymous}
        for id_, goal in fitting:
            ranks[id_] = max(ranks.get(id_, (0, False)), (mine.says(goal), False))
        best = max(ranks.values(), default=None)
        finer = {id_ for id_, goal in sharing if best and mine.words <= goal.words and mine.says(goal) > best[0]}
        yield key, sorted(finer) + sorted(id_ for id_, rank in ranks.items() if rank == best and id_ not in finer)


def _fits(mine: Wording, goal: Wording) -> bool:
    unsaid = goal.words - mine.words - mine.said
    if not mine.words <= goal.words or len(unsaid) > len(goal.words) // _LONG_NAME:
        return False
    verb, their_verb = (use_case_meaning(each.text).verb for each in (mine, goal))
    # The same words in other roles: "Schedule update" is not "Update schedule", nor "PDF to Word" "Word to PDF".
    is_verb = their_verb in CONTRARY | STOCK and words_of(their_verb) <= goal.words
    is_reversed = fold(mine.text).split() == fold(goal.text).split()[::-1]
    if words_of(verb) != words_of(their_verb) and (is_verb or is_reversed):
        return False
    return have_same_roles(mine, goal)


def have_same_roles(mine: Wording, goal: Wording) -> bool:
    (thing, end), (their_thing, their_end) = _roles(mine.text), _roles(goal.text)
    if their_end and _SOURCE in (end or mine.said) - their_end:
        return False
    if end and their_end:
        return not end.isdisjoint(their_end)
    return not (thing & their_end and thing.isdisjoint(their_thing))


def _roles(name: str) -> list[frozenset[str]]:
    """The words of the object, and those after its preposition. "Status of order" is all object."""
    verb, rest = use_case_meaning(name)
    return [words_of(part) for part in language_of(name).words.split_name(" ".join([verb, *rest]))[1:]]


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
