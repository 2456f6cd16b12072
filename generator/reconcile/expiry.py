"""Bound what the state keeps of the past. It is kept in batches, one for each run that added to it."""

from collections.abc import Collection, Mapping, Sized
from typing import Any, TypeVar

from req2uml.reconcile.identity import element_id
from req2uml.reconcile.state import State, read_section

SECTION = "dormant"

Batch = TypeVar("Batch", bound=Mapping[str, Sized])

_DORMANT_RUNS = 5
_DORMANT_LINES = 5000


def newest(batches: Mapping[str, Batch], new: Batch, *, runs: int, lines: int) -> dict[str, Batch]:
    """The batches of the last few `runs`, and older ones while all together stay within `lines`. Newest first."""
    ordered = sorted(batches.items(), reverse=True)
    if any(new.values()):
        last = ordered[0][0].partition(" ")[0] if ordered else ""
        # Two branches count alike, so the contents tell their batches apart.
        number = int(last) + 1 if last.isdecimal() else 1
        ordered.insert(0, (f"{number:06} {element_id(repr(new))[1:7]}", new))
    kept: dict[str, Batch] = {}
    for key, batch in ordered:
        lines -= sum(map(len, batch.values()))
        if lines < 0 and len(kept) >= runs:
            break
        if any(batch.values()):
            kept[key] = batch
    return kept


def without_oldest(state: State, before: State, dormant: Mapping[str, Collection[str]]) -> State:
    """`dormant` has the keys, by section, of the lines that only wait for a requirement to return."""
    waiting = {section: set(keys) for section, keys in dormant.items()}
    batches = {}
    for name, batch in read_section(before, SECTION, dict[str, list[str]]).items():
        still = {section: sorted(waiting.get(section, set()).intersection(keys)) for section, keys in batch.items()}
        batches[name] = {section: keys for section, keys in still.items() if keys}
        for section, keys in batches[name].items():
            waiting[section].difference_update(keys)
    new = {section: sorted(keys) for section, keys in waiting.items() if keys}
    kept = newest(batches, new, runs=_DORMANT_RUNS, lines=_DORMANT_LINES)
    bounded: dict[str, dict[str, Any]] = {SECTION: kept}
    for section, waiting_keys in dormant.items():
        expired = set(waiting_keys).difference(*(batch.get(section, ()) for batch in kept.values()))
        bounded[section] = {key: value for key, value in state[section].items() if key not in expired}
    return state | bounded
