"""Find the team's use case for a name that says a little more or less than theirs, or says it with another verb.

The thing that both work on must be the same word, since the encoder cannot tell "buyer" from "seller".
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache, partial
from itertools import dropwhile, takewhile

from req2uml.elements.adoption.likeness import Wording, have_same_roles, words_of
from req2uml.ml.languages import language_of
from req2uml.ml.languages.actions import CONTRARY, CONTROLLING, CREATING, DERIVING, QUERYING
from req2uml.reconcile.history.kinship import Embed
from req2uml.reconcile.meaning import use_case_meaning

_COMMON_VERBS = sorted(CONTRARY | CONTROLLING | CREATING | DERIVING | QUERYING)
# Of two verbs that mean the same, each has at most so many common verbs nearer than the other.
_NEARER_VERBS = 1
_NEAR_VERBS = 0.65


def reworded_goals(
    ours: Mapping[str, Wording], theirs: Mapping[str, list[Wording]], embed: Embed
) -> Iterator[tuple[str, str]]:
    """For each of ours, the one of theirs that fits, unless it says as much of another, or more of a finer one."""
    by_word = defaultdict(list)
    for id_, goals in theirs.items():
        for goal in goals:
            for word in goal.words:
                by_word[word].append((id_, goal))
    are_synonyms = cache(partial(_are_synonyms, embed))
    for key, mine in ours.items():
        sharing = by_word[min(_head(mine.text), default="")]
        fitting = [(id_, goal) for id_, goal in sharing if _fits(mine, goal, are_synonyms)]
        finer = [(id_, goal) for id_, goal in sharing if any(goal.words > each.words for _, each in fitting)]
        most = max((mine.says(goal) for _, goal in fitting + finer), default=0)
        best = {id_ for id_, goal in fitting if mine.says(goal) == most}
        if len(best) == 1:
            yield key, best.pop()


@lru_cache(maxsize=65536)
def _head(name: str) -> frozenset[str]:
    """The last word of the object: "report" in "Export the sales report as PDF"."""
    words = map(words_of, language_of(name).words.split_name(name)[1].split())
    return [frozenset[str](), *takewhile(bool, dropwhile(lambda each: not each, words))][-1]


def _fits(mine: Wording, goal: Wording, are_synonyms: Callable[[str, str], bool]) -> bool:
    verb, their_verb = (use_case_meaning(each.text).verb for each in (mine, goal))
    unsaid = goal.words - mine.words - mine.said - words_of(verb)
    if _head(mine.text) != _head(goal.text):
        # Theirs is named by a noun, as "Order Cancellation" is.
        return not unsaid and words_of(verb) == _head(goal.text) and their_verb not in CONTRARY
    if not have_same_roles(mine, goal):
        return False
    if words_of(verb) != words_of(their_verb):
        return unsaid <= words_of(their_verb) and are_synonyms(verb, their_verb)
    # What the requirement says in place of the missing words might be another case.
    return not unsaid or (mine.is_all and mine.words <= goal.words)


def _are_synonyms(embed: Embed, verb: str, other: str) -> bool:
    """A verb's nearest neighbours are its synonyms and its opposites, and the language knows the opposites."""
    if not all(language_of(each).may_be_synonyms(verb, other) for each in (verb, other)):
        return False
    vectors = embed([verb, other, *(each for each in _COMMON_VERBS if each not in (verb, other))])
    cosine = vectors[0] @ vectors[1]
    nearer = (vectors[2:] @ vectors[:2].T > cosine).sum(axis=0)
    return bool(cosine >= _NEAR_VERBS and nearer.max() <= _NEARER_VERBS)
