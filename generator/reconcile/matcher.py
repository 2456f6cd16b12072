"""Tell what each old thing has become: a requirement, a name, or an element of a model.

Regeneration, `diff` and reusing the user's elements differ only in their rules.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import Any, Generic, TypeVar

from req2uml.ml.tallies import collected

Old = TypeVar("Old", bound=Hashable)
New = TypeVar("New", bound=Hashable)

Rule = Callable[[Mapping[Any, Any], Mapping[Any, Any]], Iterable[tuple[Any, Any]]]
"""Given the old and the new that are still free, proposes pairs of their keys, the best first."""


class Pairs(dict[Old, New], Generic[Old, New]):
    """From old key to new key. `removed` and `added` hold the things that have no partner."""

    def __init__(self, old: Mapping[Old, Any], new: Mapping[New, Any]) -> None:
        super().__init__()
        self.removed, self.added = dict(old), dict(new)

    def refine(self, *rules: Rule, merging: bool = False) -> "Pairs[Old, New]":
        """Go on matching what is left."""
        for rule in rules:
            for old, new in list(rule(self.removed, self.added)) if self.removed and (self.added or merging) else ():
                if old in self.removed and (new in self.added or merging):
                    self[old] = new
                    del self.removed[old]
                    self.added.pop(new, None)
        return self


def match(old: Mapping[Old, Any], new: Mapping[New, Any], *rules: Rule, merging: bool = False) -> Pairs[Old, New]:
    """Apply the rules in turn, the surest first. With `merging`, several old things may become one."""
    return Pairs(old, new).refine(*rules, merging=merging)


def same_id(fits: Callable[[Any, Any], bool] = lambda old, new: True) -> Rule:
    return lambda old, new: ((id_, id_) for id_, each in old.items() if id_ in new and fits(each, new[id_]))


def same(
    aspect: Callable[[Any], Hashable],
    new_aspect: Callable[[Any], Hashable] | None = None,
    *,
    only_if_unique: bool = False,
    fits: Callable[[Any, Any], bool] = lambda old, new: True,
) -> Rule:
    """Things with an equal aspect that is not empty, in their order."""

    def rule(old: Mapping[Any, Any], new: Mapping[Any, Any]) -> Iterator[tuple[Any, Any]]:
        candidates = _grouped(new, new_aspect or aspect)
        for value, keys in _grouped(old, aspect).items():
            if not only_if_unique or len(keys) == len(candidates[value]) == 1:
                yield from ((a, b) for a, b in zip(keys, candidates[value], strict=False) if fits(old[a], new[b]))

    return rule


def looked_up(find: Callable[[Any], Iterable[Hashable | None]]) -> Rule:
    """`find` gives the keys that an old thing may have now, the likeliest first, and None where it knows none."""
    return lambda old, new: ((key, found) for key, each in old.items() for found in find(each) if found is not None)


def closest(scores: Callable[[Any, Any], Iterable[tuple[float, Any, Any]]], least: float) -> Rule:
    """`scores` rates some pairs of keys, as by shared words or the cosine of their meanings. In a tie, the earlier."""

    def rule(old: Mapping[Any, Any], new: Mapping[Any, Any]) -> Iterator[tuple[Any, Any]]:
        return ((a, b) for score, a, b in sorted(scores(old, new), key=lambda row: -row[0]) if score >= least)

    return rule


def _grouped(things: Mapping[Any, Any], aspect: Callable[[Any], Hashable]) -> dict[Hashable, list[Any]]:
    return collected((value, key) for key, thing in things.items() if (value := aspect(thing)))
