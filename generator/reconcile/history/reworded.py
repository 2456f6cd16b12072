"""Tell a reworded requirement from one deleted and another added."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter

import numpy as np

from req2uml.ml.search.vectors import Vectors, unit
from req2uml.ml.tallies import collected
from req2uml.reconcile.history.kinship import Embed, are_akin, have_same_actors
from req2uml.reconcile.matcher import Pairs, closest, match, same
from req2uml.reconcile.meaning import content_words, use_case_key, use_case_meaning
from req2uml.reconcile.memory import KnownRequirement

# A rewording needs this score: the cosine of the two texts' vectors, plus the evidence below.
_REWORDED = 0.7
_SHARED_WORDS = 0.25
# Times the cosine to the closest unchanged text: one of many siblings is easily mistaken for the next.
_RIVAL = -0.5
_SAME_ACTORS = 0.2
_SAME_GOAL = 0.2
_CONTRARY_GOAL = -0.5
_SAME_ID = 0.25
_OTHER_TRUSTED_ID = -0.4
# Only the few texts that share most of one's rarest words are scored, which keeps the search linear.
_CLUES = 12
_TEXTS_PER_CLUE = 50
_CANDIDATES = 6
_SAMPLE = 1000


def match_reworded(
    pairs: Pairs[str, int],
    old: dict[str, KnownRequirement],
    new: dict[int, KnownRequirement],
    vectors: Vectors,
    embed: Embed,
) -> None:
    """Go on from the `pairs` of equal texts. The state has no vectors: `embed` makes those of former texts."""
    if not pairs.removed or not pairs.added:
        return
    kept_id = [old[key].id == new[place].id for key, place in pairs.items() if old[key].id]
    # After a renumbering, an equal id may be a coincidence.
    trust_ids = sum(kept_id) > 0.9 * len(kept_id)
    unchanged = [place for place in new if place not in pairs.added]
    others = unchanged[:: len(unchanged) // _SAMPLE + 1]
    namesakes = match(pairs.removed, pairs.added, same(attrgetter("id"), only_if_unique=True)).items()
    akin = are_akin([(new[place], old[key]) for key, place in namesakes], embed)
    strangers = {pair for pair, is_akin in zip(namesakes, akin, strict=True) if not is_akin}

    def scores(
        missing: dict[str, KnownRequirement], added: dict[int, KnownRequirement]
    ) -> Iterator[tuple[float, str, int]]:
        keys, then, places, now = list(missing), list(missing.values()), list(added), list(added.values())
        words = {row.text: content_words(row.text) for row in (*now, *(new[place] for place in others), *then)}
        overlap = _weighted_overlap(words)
        rated = sorted({(i, j) for i, j in _candidates(now, then, words) if (keys[j], places[i]) not in strangers})
        cosines = _closeness(rated, vectors[places + others], len(now), then, embed) if rated else []
        for (i, j), cosine in zip(rated, cosines, strict=True):
            score = cosine + _SHARED_WORDS * overlap(now[i].text, then[j].text) + _evidence(now[i], then[j], trust_ids)
            yield score, keys[j], places[i]

    pairs.refine(
        lambda *_: (pair for pair in namesakes if trust_ids and pair not in strangers), closest(scores, _REWORDED)
    )


def _weighted_overlap(words: dict[str, set[str]]) -> Callable[[str, str], float]:
    frequency = Counter(word for found in words.values() for word in found)
    weight = {word: math.log(1 + len(words) / times) for word, times in frequency.items()}.__getitem__
    length = {text: math.sqrt(math.fsum(map(weight, found))) or 1 for text, found in words.items()}
    return lambda a, b: math.fsum(map(weight, words[a] & words[b])) / (length[a] * length[b])


def _closeness(
    pairs: list[tuple[int, int]], present: Vectors, added: int, old: list[KnownRequirement], embed: Embed
) -> list[float]:
    """`present` has the vectors of the `added` texts, and then those of some unchanged ones."""
    wanted = {j: row for row, j in enumerate(sorted({j for _, j in pairs}))}
    # The mean of a few texts is their subject rather than their template, so it counts for less.
    shared = present.sum(axis=0) / np.float32(len(present) + 10)
    ours, rivals = np.split(unit(present - shared), [added])
    theirs = unit(embed([old[j].text for j in wanted]) - shared)
    our_rival, their_rival = ((side @ rivals.T).max(axis=1, initial=0).tolist() for side in (ours, theirs))
    return [float(ours[i] @ theirs[wanted[j]]) + _RIVAL * (our_rival[i] + their_rival[wanted[j]]) / 2 for i, j in pairs]


def _candidates(
    new: Sequence[KnownRequirement], old: Sequence[KnownRequirement], words: dict[str, set[str]]
) -> Iterator[tuple[int, int]]:
    def clues(row: KnownRequirement) -> set[str]:
        return words[row.text] | {use_case_key(goal) for goal in row.goals}

    by_id = {row.id: j for j, row in enumerate(old) if row.id}
    by_clue = collected((clue, j) for j, row in enumerate(old) for clue in clues(row))
    for i, row in enumerate(new):
        rarest = sorted((len(by_clue[clue]), clue) for clue in clues(row) if clue in by_clue)[:_CLUES]
        # The start of a long list would win votes by its place alone.
        telling = [clue for size, clue in rarest if size <= _TEXTS_PER_CLUE] or [clue for _, clue in rarest[:1]]
        votes = Counter(j for clue in telling for j in by_clue[clue][:_TEXTS_PER_CLUE])
        yield from ((i, j) for j, _ in votes.most_common(_CANDIDATES))
        if row.id in by_id:
            yield i, by_id[row.id]


def _evidence(new: KnownRequirement, old: KnownRequirement, trust_ids: bool) -> float:
    score = _SAME_ACTORS * have_same_actors(new, old)
    goals = [(use_case_meaning(a), use_case_meaning(b)) for a in new.goals for b in old.goals]
    if any(a.key == b.key for a, b in goals):
        score += _SAME_GOAL
    elif goals and all(a.contradicts(b) for a, b in goals):
        score += _CONTRARY_GOAL
    if new.id and old.id:
        score += _SAME_ID if new.id == old.id else _OTHER_TRUSTED_ID * trust_ids
    return score
