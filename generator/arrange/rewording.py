"""Tell a reworded requirement from one deleted and another added."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from req2uml.arrange.meaning import content_words, use_case_meaning
from req2uml.arrange.memory import KnownRequirement

# A rewording needs this score: the cosine of the two texts' weighted words, plus the evidence below.
_REWORDED = 0.55
_SAME_GOAL = 0.35
_CONTRARY_GOAL = -0.4
_SAME_ID = 0.3
_RELIABLY_SAME_ID = 1.0
_RELIABLY_OTHER_ID = -0.5
# Only the few texts that share most of one's rarest words are scored, which keeps the search linear.
_CLUES = 12
_TEXTS_PER_CLUE = 50
_CANDIDATES = 6


def pair_rewordings(
    new: Sequence[KnownRequirement], old: Sequence[KnownRequirement], others: Sequence[str], *, trust_ids: bool
) -> dict[int, int]:
    """The index in `old` for indices in `new`. `others` are unchanged texts, which tell what words are common."""
    sample = others[:: len(others) // 1000 + 1]
    words = {text: content_words(text) for text in (*(row.text for row in (*new, *old)), *sample)}
    frequency = Counter(word for found in words.values() for word in found)
    weight = {word: math.log(1 + len(words) / times) for word, times in frequency.items()}
    length = {text: math.sqrt(math.fsum(map(weight.__getitem__, found))) or 1 for text, found in words.items()}

    def score(a: KnownRequirement, b: KnownRequirement) -> float:
        shared = math.fsum(map(weight.__getitem__, words[a.text] & words[b.text]))
        evidence = _goal_evidence(a.goals, b.goals) + _id_evidence(a.id, b.id, trust_ids)
        return shared / (length[a.text] * length[b.text]) + evidence

    pairs: dict[int, int] = {}
    taken = set()
    for value, i, j in sorted((-score(new[i], old[j]), i, j) for i, j in _candidates(new, old, words)):
        if -value >= _REWORDED and i not in pairs and j not in taken:
            pairs[i] = j
            taken.add(j)
    return pairs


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


def _goal_evidence(new: Sequence[str], old: Sequence[str]) -> float:
    pairs = [(use_case_meaning(a), use_case_meaning(b)) for a in new for b in old]
    if any(a.key == b.key for a, b in pairs):
        return _SAME_GOAL
    return _CONTRARY_GOAL if pairs and all(a.contradicts(b) for a, b in pairs) else 0


def _id_evidence(new: str | None, old: str | None, trusted: bool) -> float:
    if not new or not old:
        return 0
    if trusted:
        return _RELIABLY_SAME_ID if new == old else _RELIABLY_OTHER_ID
    return _SAME_ID if new == old else 0
