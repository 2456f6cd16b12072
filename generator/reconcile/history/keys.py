"""Give each requirement its key and id: those of the last run, if that knew it."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import count

from req2uml.elements.affinity import Vectors
from req2uml.elements.items import Item
from req2uml.ml.records import Reading
from req2uml.reconcile.history.reworded import Embed, match_reworded
from req2uml.reconcile.identity import element_id
from req2uml.reconcile.meaning import clean_headings
from req2uml.reconcile.memory import KnownRequirement
from req2uml.requirements import Requirement


def identify(
    requirements: Sequence[Requirement],
    readings: Sequence[Reading],
    known: dict[str, KnownRequirement],
    vectors: Vectors,
    embed: Embed,
    retired: Iterable[str] = (),
) -> list[Item]:
    """The requirements with their keys and ids, in an order that does not depend on the input's."""
    items = [
        Item(index, requirement, reading, clean_headings(requirement.structure))
        for index, (requirement, reading) in enumerate(zip(requirements, readings, strict=True))
    ]
    items.sort(key=_content)
    missing = dict(sorted(known.items()))
    _match_equal(items, missing, lambda text, id_, headings: (text, id_, headings))
    _match_equal(items, missing, lambda text, id_, headings: (text, id_))
    _match_equal(items, missing, lambda text, id_, headings: (text, headings))
    _match_equal(items, missing, lambda text, id_, headings: text)
    match_reworded(items, missing, vectors, embed)
    _give_keys(items, {*known, *retired})
    _give_ids(items)
    return items


def _content(item: Item) -> tuple[str, str, tuple[str, ...], tuple[str, ...], tuple[str, ...]]:
    requirement = item.requirement
    return requirement.text, requirement.id or "", item.headings, requirement.acceptance_criteria, item.actor_names


def _match_equal(
    items: list[Item],
    missing: dict[str, KnownRequirement],
    aspect: Callable[[str, str | None, tuple[str, ...]], Hashable],
) -> None:
    waiting = defaultdict(list)
    for key, known in reversed(missing.items()):
        waiting[aspect(known.text, known.id, known.headings)].append(key)
    for item in items if missing else ():
        if not item.before and (keys := waiting.get(aspect(item.requirement.text, item.requirement.id, item.headings))):
            item.key = keys.pop()
            item.before = missing.pop(item.key)


def _give_keys(items: list[Item], taken: set[str]) -> None:
    uses = Counter(item.requirement.id for item in items)
    copies: dict[tuple[str, ...], Iterator[int]] = defaultdict(count)
    for item in items:
        id_, text = item.requirement.id, item.requirement.text
        identity = (id_,) if id_ and uses[id_] == 1 else (id_ or "", text)
        while not item.key:
            key = element_id("requirement", *identity, str(next(copies[identity])))
            item.key = "" if key in taken else key
        taken.add(item.key)


def _give_ids(items: list[Item]) -> None:
    """A made id is no running number, which two branches would both use for their next requirement."""
    for item in items:
        item.id = item.requirement.id or (item.before and item.before.made_id) or ""
    taken = {item.id for item in items}
    for item in items:
        if not item.id:
            digits = hashlib.blake2b(item.key.encode()).hexdigest()
            item.id = next(id_ for length in count(6) if (id_ := f"R-{digits[:length]}") not in taken)
            taken.add(item.id)
