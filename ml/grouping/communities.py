"""Divide a few hundred requirements into groups, by the consensus of several cuts."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from req2uml.ml.grouping import order
from req2uml.ml.search.vectors import Labels, Merge, Vectors, cosines, link_distances, members_by_label

# A pair belongs together if it is this many standard deviations more alike than the document's average pair.
_STRICTNESS = 0.7
# No single setting suits every document, so these vote: the terms' share of the likeness, and the strictness.
_TERM_SHARES = (0.26, 0.39, 0.5, 0.61, 0.72)
_STRICTNESS_FACTORS = (0.6, 1.0, 1.4)
# One loose cut divides a package, so that the packages in it fill a diagram.
_INNER_FACTOR = 0.3
_VOTES_NEEDED = 0.5
_MOVING_ROUNDS = 4
_FEWEST_TO_DIVIDE = 4
# In a larger document, a package of two is litter.
_PAIRS_UP_TO = 40


class Grouping(NamedTuple):
    """Labels from 0, and whether each row stands in a run of the list on one subject."""

    labels: Labels
    in_run: NDArray[np.bool_]


def find(subjects: Vectors, terms: Vectors, places: Labels, count: int | None, *, thorough: bool) -> Grouping:
    """`places` give the author's order. No group has a single member unless `count` leaves no choice."""
    if count == 1 or (count is None and len(subjects) < _FEWEST_TO_DIVIDE):
        return Grouping(np.zeros(len(subjects), np.intp), np.zeros(len(subjects), bool))
    by_meaning, by_terms = cosines(subjects, subjects), cosines(terms, terms)
    likeness = (by_meaning + by_terms) / 2
    listed = np.ix_(places.argsort(), places.argsort())
    gains = np.zeros_like(likeness)
    gains[listed] = order.closeness(likeness[listed])
    in_run = gains.diagonal() > 0
    # Where the author's runs hold most of the list, they make the groups, and the rest joins by meaning.
    founders = np.flatnonzero(in_run if in_run.sum() > max(len(in_run) / 2, 2 * (count or 0)) else np.ones_like(in_run))
    among = np.ix_(founders, founders)
    labels = _by_vote((by_meaning + gains)[among], (by_terms + gains)[among], count, thorough=thorough)
    return Grouping(_joined([founders[members] for members in members_by_label(labels)], likeness), in_run)


def _by_vote(by_meaning: Vectors, by_terms: Vectors, count: int | None, *, thorough: bool) -> Labels:
    likeness = (by_meaning + by_terms) / 2
    if not thorough:
        return next(_cuts(likeness, (_INNER_FACTOR,)))
    cuts = [
        labels
        for share in _TERM_SHARES
        for labels in _cuts((1 - share) * by_meaning + share * by_terms, _STRICTNESS_FACTORS)
    ]
    votes = np.array([labels[:, None] == labels for labels in cuts]).mean(axis=0).astype(np.float32)
    if count:
        # Likeness orders the groups that no vote joins, and the members that no vote parts.
        return _exactly(count, link_distances(2 - votes - likeness), likeness)
    return _without_litter(_settled(votes, link_distances(1 - votes), _VOTES_NEEDED), likeness)


def _cuts(likeness: Vectors, factors: tuple[float, ...]) -> Iterator[Labels]:
    merges = link_distances(1 - likeness)
    pairs = likeness[np.triu_indices(len(likeness), 1)]
    for factor in factors:
        least = float(pairs.mean() + factor * _STRICTNESS * pairs.std())
        yield _without_litter(_settled(likeness, merges, least), likeness)


def _after(merges: list[Merge], steps: int) -> Labels:
    """The clusters that the first merges make."""
    leaves = len(merges) + 1
    top = list(range(leaves + steps))
    for step in reversed(range(steps)):
        top[merges[step].first] = top[merges[step].second] = top[leaves + step]
    return _numbered(np.array(top[:leaves]))


def _numbered(labels: Labels) -> Labels:
    return np.unique(labels, return_inverse=True)[1]


def _settled(likeness: Vectors, merges: list[Merge], least: float) -> Labels:
    """Cut the tree, then move each member to the group where its likeness above `least` sums highest."""
    labels = _after(merges, sum(merge.distance <= 1 - least for merge in merges))
    gains = likeness.astype(np.float64) - least
    np.fill_diagonal(gains, 0)
    groups = int(labels.max()) + 1
    for _ in range(_MOVING_ROUNDS):
        before = labels.copy()
        for member, row in enumerate(gains):
            labels[member] = np.bincount(labels, row, groups).argmax()
        if (labels == before).all():
            break
    return _numbered(labels)


def _without_litter(labels: Labels, likeness: Vectors, smallest: int | None = None) -> Labels:
    smallest = smallest or (2 if len(labels) <= _PAIRS_UP_TO else 3)
    groups = [members for members in members_by_label(labels) if len(members) >= smallest]
    return _joined(groups, likeness) if groups else np.zeros_like(labels)


def _joined(groups: list[Labels], likeness: Vectors) -> Labels:
    """Labels for all, in which those outside the groups join the closest."""
    # The cosine to a group's centre, from the pairs alone.
    closeness = [likeness[g].sum(axis=0) / np.sqrt(max(float(likeness[np.ix_(g, g)].sum()), 1e-6)) for g in groups]
    joined = np.argmax(closeness, axis=0)
    for label, members in enumerate(groups):
        joined[members] = label
    return joined


def _exactly(count: int, merges: list[Merge], likeness: Vectors) -> Labels:
    coarsest = len(likeness) - count
    for steps in range(coarsest, count - 1, -1):
        labels = _after(merges, steps)
        if (np.bincount(labels) > 1).sum() == count:
            return _without_litter(labels, likeness, 2)
    return _after(merges, coarsest)
