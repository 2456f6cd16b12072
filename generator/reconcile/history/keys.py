"""Give each requirement its key and id: those of the last run, if that knew it."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from operator import attrgetter

from req2uml.ml.records import Reading
from req2uml.ml.search.vectors import Vectors
from req2uml.model import Entry
from req2uml.reconcile.history.deleted import revive
from req2uml.reconcile.history.ignored import recognize
from req2uml.reconcile.history.kinship import Embed
from req2uml.reconcile.history.reworded import match_reworded
from req2uml.reconcile.identity import element_id
from req2uml.reconcile.matcher import match, same
from req2uml.reconcile.memory import KnownRequirement, Memory, as_known
from req2uml.requirements import Requirement

_UNCHANGED = (
    ("text", "id", "headings", "goals"),
    ("text", "id", "headings"),
    ("text", "id"),
    ("text", "headings"),
    ("text",),
)


def identify(
    requirements: Sequence[Requirement], readings: Sequence[Reading], vectors: Vectors, before: Memory, embed: Embed
) -> dict[int, Entry]:
    """An entry without a package for each place in the input, in an order that does not depend on the input's.

    Those of the last run have their key in `before.requirement`, to which the deleted ones that are back are added.
    """
    recognize(before.requirement, requirements)
    revive(before, requirements, readings)

    def content(placed: tuple[int, KnownRequirement]) -> tuple[object, ...]:
        place, row = placed
        within = requirements[place].details or ""
        return row.text, row.id or "", row.headings, requirements[place].acceptance_criteria, row.actors, within

    old = dict(sorted(before.requirement.items()))
    new = dict(sorted(enumerate(map(as_known, requirements, readings)), key=content))
    pairs = match(old, new, *(same(attrgetter(*names)) for names in _UNCHANGED))
    match_reworded(pairs, old, new, vectors, embed)
    keys = _keys(new, {place: key for key, place in pairs.items()}, {*old, *before.sealed})
    ids = _ids(new, keys, old)
    return {place: Entry(keys[place], ids[place], requirements[place], readings[place], "") for place in new}


def _keys(new: dict[int, KnownRequirement], keys: dict[int, str], taken: set[str]) -> dict[int, str]:
    uses = Counter(row.id for row in new.values())
    copies: dict[tuple[str, ...], Iterator[int]] = defaultdict(count)
    twins = defaultdict(list)
    for place, row in new.items():
        if place not in keys:
            twins[row.text, row.id, row.headings, row.goals].append(place)
        identity = (row.id,) if row.id and uses[row.id] == 1 else (row.id or "", row.text)
        while place not in keys:
            if (key := element_id("requirement", *identity, str(next(copies[identity])))) not in taken:
                keys[place] = key
                taken.add(key)
    # The next run can tell these apart only by the order of their keys.
    for places in twins.values():
        keys.update(zip(places, sorted(keys[place] for place in places), strict=True))
    return keys


def _ids(new: dict[int, KnownRequirement], keys: dict[int, str], old: dict[str, KnownRequirement]) -> dict[int, str]:
    """A made id is no running number, which two branches would both use for their next requirement."""
    ids = {place: row.id or old.get(keys[place], row).made_id or "" for place, row in new.items()}
    taken = set(ids.values())
    for place in [place for place, id_ in ids.items() if not id_]:
        digits = hashlib.blake2b(keys[place].encode()).hexdigest()
        ids[place] = next(id_ for length in count(6) if (id_ := f"R-{digits[:length]}") not in taken)
        taken.add(ids[place])
    return ids
