"""The working record of one requirement, and the recognition of those that the last run knew."""

import hashlib
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from req2uml.arrange.headings import clean_headings
from req2uml.arrange.meaning import content_words, use_case_meaning
from req2uml.arrange.memory import KnownRequirement
from req2uml.identity import element_id
from req2uml.ml.records import Reading
from req2uml.requirements import Requirement

# A rewording needs this score: the share of weighted words that both texts have, plus the evidence below.
_REWORDED = 0.55
_SAME_GOAL = 0.35
_CONTRARY_GOAL = -0.4
_SAME_ID = 0.3
_RELIABLY_SAME_ID = 1.0
_RELIABLY_OTHER_ID = -0.5
# Candidates come from each text's rarest words, which keeps the search linear.
_CLUES = 6
_CANDIDATES_PER_CLUE = 30


@dataclass(eq=False, slots=True)
class Item:
    """`index` is the place in the input, which nothing but the order of listings may depend on."""

    index: int
    requirement: Requirement
    reading: Reading
    headings: tuple[str, ...]
    key: str = ""
    id: str = ""
    before: KnownRequirement | None = None

    @property
    def goal_names(self) -> tuple[str, ...]:
        return tuple(goal.name for goal in self.reading.goals)

    @property
    def actor_names(self) -> tuple[str, ...]:
        reading = self.reading
        names = [mention.name for mention in reading.actors] + [name for g in reading.goals for name in g.actors]
        return tuple(dict.fromkeys(names))

    def remembered(self) -> KnownRequirement:
        own_id = self.requirement.id
        made_id = None if own_id else self.id
        return KnownRequirement(
            self.requirement.text, own_id, made_id, self.headings, None, self.actor_names, self.goal_names
        )


def identify(
    requirements: Sequence[Requirement], readings: Sequence[Reading], known: dict[str, KnownRequirement]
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
    _match_reworded(items, missing)
    _give_keys(items)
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


def _match_reworded(items: list[Item], missing: dict[str, KnownRequirement]) -> None:
    fresh = [item for item in items if not item.before]
    if not fresh or not missing:
        return
    kept_id = [item.before.id == item.requirement.id for item in items if item.before and item.before.id]
    ids_are_reliable = sum(kept_id) > 0.9 * len(kept_id)
    words = {text: content_words(text) for text in _texts(items, missing)}
    frequency = Counter(word for found in words.values() for word in found)
    weight = {word: math.log(1 + len(words) / times) for word, times in frequency.items()}

    def score(item: Item, known: KnownRequirement) -> float:
        new, old = words[item.requirement.text], words[known.text]
        shared, *totals = (math.fsum(weight[word] for word in found) for found in (new & old, new, old))
        return (
            shared / (math.sqrt(math.prod(totals)) or 1)
            + _goal_evidence(item.goal_names, known.goals)
            + _id_evidence(item.requirement.id, known.id, ids_are_reliable)
        )

    by_clue = defaultdict(list)
    for key, known in missing.items():
        for clue in _clues(known.id, known.goals, words[known.text]):
            by_clue[clue].append(key)
    pairs = []
    for rank, item in enumerate(fresh):
        clues = _clues(item.requirement.id, item.goal_names, words[item.requirement.text])
        rarest = sorted((len(by_clue[clue]), clue) for clue in clues if clue in by_clue)[:_CLUES]
        candidates = {key for _, clue in rarest for key in by_clue[clue][:_CANDIDATES_PER_CLUE]}
        pairs += [(-value, rank, key) for key in candidates if (value := score(item, missing[key])) >= _REWORDED]
    for _, rank, key in sorted(pairs):
        if key in missing and not fresh[rank].before:
            fresh[rank].key, fresh[rank].before = key, missing.pop(key)


def _texts(items: list[Item], missing: dict[str, KnownRequirement]) -> Iterator[str]:
    """The texts to compare, and enough of the others to tell which words are common."""
    yield from (known.text for known in missing.values())
    yield from (item.requirement.text for item in items if not item.before)
    yield from (item.requirement.text for item in items[:: len(items) // 1000 + 1])


def _clues(id_: str | None, goals: Iterable[str], words: set[str]) -> set[str]:
    return words | {f"\0{use_case_meaning(goal).key}" for goal in goals} | ({f"\1{id_}"} if id_ else set())


def _goal_evidence(new: Sequence[str], old: Sequence[str]) -> float:
    pairs = [(use_case_meaning(a), use_case_meaning(b)) for a in new for b in old]
    if any(a.key == b.key for a, b in pairs):
        return _SAME_GOAL
    return _CONTRARY_GOAL if pairs and all(a.contradicts(b) for a, b in pairs) else 0


def _id_evidence(new: str | None, old: str | None, reliable: bool) -> float:
    if not new or not old:
        return 0
    if reliable:
        return _RELIABLY_SAME_ID if new == old else _RELIABLY_OTHER_ID
    return _SAME_ID if new == old else 0


def _give_keys(items: list[Item]) -> None:
    taken = {item.key for item in items}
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
