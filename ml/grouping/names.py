"""Name each group by the noun phrase that best tells it from its neighbours."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, count

from req2uml.ml.extraction.tokens import unshouted
from req2uml.ml.languages import Language, language_of
from req2uml.ml.languages.records import ROLE, WEAK, Key, Naming
from req2uml.ml.records import Reading
from req2uml.ml.tallies import collected

# A larger group is named by a sample, which costs less and changes little.
_SAMPLE = 150
_CANDIDATES = 25
# "Loan requests" says more than "Requests", and wins if it fits nearly as many.
_LONGER_BONUS = 1.45
# A name that fits fewer than this share of the group gets a second phrase, if one fits enough of the others.
_ENOUGH_COVERED, _SECOND_ADDS = 0.55, 0.25
_MOST_WORDS = 4
_CHANCE = 0.6


class _Group:
    def __init__(self, items: Sequence[tuple[str, Reading]], size: int) -> None:
        self.size, self.sampled = size, len(items)
        self.language = language_of(" ".join(text for text, _ in items))
        self.holders: dict[Key, set[int]] = defaultdict(set)
        self.namings: dict[Key, list[Naming]] = defaultdict(list)
        for position, (text, reading) in enumerate(items):
            keys, namings = phrases(self.language, text, reading)  # type: ignore[arg-type]  # A module is hashable.
            for key in keys:
                self.holders[key].add(position)
            for naming in namings:
                self.namings[naming.key].append(naming)
        self.is_quality = 2 * sum(reading.kind == "quality" for _, reading in items) > len(items)

    def share(self, key: Key) -> float:
        return len(self.holders[key]) / self.sampled

    def fitness(self, key: Key) -> float:
        return max(naming.fitness for naming in self.namings[key])


@lru_cache(maxsize=8192)
def phrases(language: Language, whole: str, reading: Reading) -> tuple[tuple[Key, ...], list[Naming]]:
    """All that a text mentions, and what could be a name. Each level of packages asks again."""
    text = unshouted(reading.demand(whole))
    namings = list(language.namings(text, reading))
    return tuple(language.mentioned(text).union(naming.key for naming in namings)), namings


def name_groups(
    items: Sequence[tuple[str, Reading]], parts: Sequence[Sequence[int]], taken: Iterable[str]
) -> list[str]:
    """Distinct names for groups that stand side by side. The clearest group chooses first."""
    groups = [_Group([items[member] for member in part[:_SAMPLE]], len(part)) for part in parts]
    named = collected(item for group in groups for item in group.namings.items())
    totals: dict[Key, float] = defaultdict(float)
    for group in groups:
        for key in group.holders.keys() & named.keys():
            totals[key] += group.share(key) * group.size
    products = {key for key, by_group in named.items() if _is_product(by_group, len(groups))}
    rankings = [_ranked(group, totals, products) for group in groups]
    used, keys_used = {name.casefold() for name in taken}, set[Key]()
    names = [""] * len(groups)
    for index in sorted(range(len(groups)), key=lambda i: [-score for score, _ in rankings[i][:1]]):
        keys = [key for _, key in rankings[index] if key not in keys_used]
        names[index], chosen = _free_name(groups[index], keys, used)
        used.add(names[index].casefold())
        keys_used.update(chosen)
    return names


def _is_product(by_group: list[list[Naming]], groups: int) -> bool:
    """The product is what "shall" do things, under a proper name or in many groups. A part keeps to its own."""
    namings = list(chain.from_iterable(by_group))
    if not (bound := sum(naming.is_bound for naming in namings)):
        return False
    is_spread = len(by_group) >= max(min(3, groups), 2, groups / 3)
    return _is_brand(namings) or (is_spread and 2 * bound > len(namings) and not any(n.is_counted for n in namings))


def _is_brand(namings: list[Naming]) -> bool:
    return len(namings[0].key) == 1 and all(naming.is_proper for naming in namings)


def _ranked(group: _Group, totals: dict[Key, float], products: set[Key]) -> list[tuple[float, Key]]:
    def score(key: Key) -> float:
        covered = group.share(key)
        exclusive = covered * group.size / totals[key]
        # A word that is mostly a verb or an adjective here is a poor name, though it was a noun once.
        as_name = min(1.0, 2 * len(group.namings[key]) / len(group.holders[key])) ** 0.3
        # A lone acronym or brand is more often the system's own name than a subject.
        is_brand = _is_brand(group.namings[key])
        length = _LONGER_BONUS if len(key) > 1 and len(group.namings[key]) > 1 else 0.4 if is_brand else 1
        # What one requirement alone mentions is no subject, however exclusive.
        shared = 1 - _CHANCE / len(group.holders[key])
        return shared * covered * exclusive**0.75 * group.fitness(key) * as_name * length

    scored = ((score(key), key) for key in group.namings if key not in products)
    return sorted(scored, key=lambda row: (-row[0], row[1]))[:_CANDIDATES]


def _free_name(group: _Group, keys: list[Key], used: set[str]) -> tuple[str, list[Key]]:
    language = group.language
    is_scattered = not keys or group.share(keys[0]) < _ENOUGH_COVERED / 2
    if group.is_quality and is_scattered and language.QUALITY.casefold() not in used:
        return language.QUALITY, []
    for first in keys:
        name = language.package_name([group.namings[key] for key in (first, *_second(group, first, keys))])
        if name.casefold() not in used:
            return name, [first]
    numbered = chain([language.NAMELESS], (f"{language.NAMELESS} {number}" for number in count(2)))
    return next(name for name in numbered if name.casefold() not in used), []


def _second(group: _Group, first: Key, keys: list[Key]) -> list[Key]:
    if group.share(first) >= _ENOUGH_COVERED or group.fitness(first) == ROLE:
        return []
    for key in (key for key in keys[:3] if group.fitness(key) > WEAK and not _is_brand(group.namings[key])):
        added = len(group.holders[key] - group.holders[first])
        if (
            added >= max(2, min(_SECOND_ADDS * group.sampled, len(group.holders[first])))
            and set(key).isdisjoint(first)
            and len(key) + len(first) < _MOST_WORDS
        ):
            return [key]
    return []
