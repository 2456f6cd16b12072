"""Sort things into lists by a key, and find the commonest."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import TypeVar

Key = TypeVar("Key")
Item = TypeVar("Item")
Word = TypeVar("Word", bound=str)


def collected(pairs: Iterable[tuple[Key, Item]]) -> dict[Key, list[Item]]:
    """The items of each key, in their order. Any other key has an empty list."""
    lists = defaultdict(list)
    for key, item in pairs:
        lists[key].append(item)
    return lists


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    return collected((key(item), item) for item in items)


def commonest(words: Iterable[Word | None]) -> Word | None:
    """In a tie, the first in the alphabet, so that their order decides nothing."""
    given = list(filter(None, words))
    # Most use cases have one requirement, and a Counter is slow to make.
    if len(given) < 2:
        return given[0] if given else None
    counts = Counter(given)
    return min(counts, key=lambda word: (-counts[word], word))
