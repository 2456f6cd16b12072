"""Tell a reworded requirement from one deleted and another added."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from req2uml.elements.items import Item
from req2uml.ml.search.vectors import Vectors, unit
from req2uml.reconcile.history.kinship import Embed as Embed
from req2uml.reconcile.history.kinship import are_akin, have_same_actors
from req2uml.reconcile.meaning import content_words, use_case_meaning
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


def match_reworded(items: list[Item], missing: dict[str, KnownRequirement], vectors: Vectors, embed: Embed) -> None:
    """Give items that have no past yet that of a missing requirement. The state has no vectors: `embed` makes them."""
    unchanged = [item for item in items if item.before]
    kept_id = [item.before.id == item.requirement.id for item in unchanged if item.before and item.before.id]
    # After a renumbering, an equal id may be a coincidence.
    trust_ids = sum(kept_id) > 0.9 * len(kept_id)
    namesakes = _by_id(items, missing)
    akin = are_akin([(item.remembered(), missing[key]) for item, key in namesakes], embed)
    strangers = {pair for pair, is_akin in zip(namesakes, akin, strict=True) if not is_akin}
    for item, key in namesakes if trust_ids else ():
        if (item, key) not in strangers:
            item.key, item.before = key, missing.pop(key)
    new, keys, old = [item for item in items if not item.before], list(missing), list(missing.values())
    if not new or not old:
        return
    others = unchanged[:: len(unchanged) // _SAMPLE + 1]
    texts = [*(item.requirement.text for item in (*new, *others)), *(row.text for row in old)]
    words = {text: content_words(text) for text in texts}
    overlap = _weighted_overlap(words)
    rows = [item.remembered() for item in new]
    pairs = sorted({(i, j) for i, j in _candidates(rows, old, words) if (new[i], keys[j]) not in strangers})
    closeness = _closeness(pairs, new, old, others, vectors, embed) if pairs else []
    scores = (
        cosine + _SHARED_WORDS * overlap(rows[i].text, old[j].text) + _evidence(rows[i], old[j], trust_ids)
        for (i, j), cosine in zip(pairs, closeness, strict=True)
    )
    for score, (i, j) in sorted(zip(scores, pairs, strict=True), key=lambda scored: -scored[0]):
        if score >= _REWORDED and not new[i].before and keys[j] in missing:
            new[i].key, new[i].before = keys[j], missing.pop(keys[j])


def _by_id(items: list[Item], missing: dict[str, KnownRequirement]) -> list[tuple[Item, str]]:
    """The items with no past, each with the key of the one missing requirement that had its id."""
    uses = Counter([*(row.id for row in missing.values()), *(item.requirement.id for item in items if not item.before)])
    keys = {row.id: key for key, row in missing.items() if row.id and uses[row.id] == 2}
    return [(item, keys[item.requirement.id]) for item in items if not item.before and item.requirement.id in keys]


def _weighted_overlap(words: dict[str, set[str]]) -> Callable[[str, str], float]:
    frequency = Counter(word for found in words.values() for word in found)
    weight = {word: math.log(1 + len(words) / times) for word, times in frequency.items()}.__getitem__
    length = {text: math.sqrt(math.fsum(map(weight, found))) or 1 for text, found in words.items()}
    return lambda a, b: math.fsum(map(weight, words[a] & words[b])) / (length[a] * length[b])


def _closeness(
    pairs: list[tuple[int, int]],
    new: list[Item],
    old: list[KnownRequirement],
    others: list[Item],
    vectors: Vectors,
    embed: Embed,
) -> list[float]:
    wanted = {j: row for row, j in enumerate(sorted({j for _, j in pairs}))}
    present = vectors[[item.index for item in (*new, *others)]]
    # The mean of a few texts is their subject rather than their template, so it counts for less.
    shared = present.sum(axis=0) / np.float32(len(present) + 10)
    ours, rivals = np.split(unit(present - shared), [len(new)])
    theirs = unit(embed([old[j].text for j in wanted]) - shared)
    our_rival, their_rival = ((side @ rivals.T).max(axis=1, initial=0).tolist() for side in (ours, theirs))
    return [float(ours[i] @ theirs[wanted[j]]) + _RIVAL * (our_rival[i] + their_rival[wanted[j]]) / 2 for i, j in pairs]


def _candidates(
    new: Sequence[KnownRequirement], old: Sequence[KnownRequirement], words: dict[str, set[str]]
) -> Iterator[tuple[int, int]]:
    def clues(row: KnownRequirement) -> set[str]:
        return words[row.text] | {use_case_meaning(goal).key for goal in row.goals}

    by_id = {row.id: j for j, row in enumerate(old) if row.id}
    by_clue = defaultdict(list)
    for j, row in enumerate(old):
        for clue in clues(row):
            by_clue[clue].append(j)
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
