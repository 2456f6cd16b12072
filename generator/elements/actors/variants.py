"""The names that a document's prose uses for one role."""

from collections import Counter
from collections.abc import Container, Sequence

from req2uml.ml.languages import language_of
from req2uml.ml.records import Reading
from req2uml.ml.tallies import grouped
from req2uml.reconcile.meaning import role_words


def in_full(names: Sequence[str], readings: Sequence[Reading]) -> dict[str, str]:
    """Prose names a role in full once, and then by its last word: "ferry passengers", "passengers"."""
    ranked = {name for reading in readings for link in reading.links for name in (link.source, link.target)}
    counts = Counter(names)
    by_head = grouped(counts, lambda name: role_words(name)[-1])
    return {
        short: full
        for full, short in (sorted(alike, key=len)[::-1] for alike in by_head.values() if len(alike) == 2)
        if not 2 < counts[full] <= counts[short] and ranked.isdisjoint((full, short))
        if role_words(full)[1:][-len(role_words(short)) :] == role_words(short)
        if role_words(short)[0] not in language_of(short).roles.ANYONE and not language_of(full).has_rank(full)
    }


def without_idle_words(names: Sequence[str], systems: Container[str]) -> dict[str, str]:
    """The "authorised user" and the "KCS software user" are the "user". The commonest name stands for all."""
    counts = Counter(names)
    commonest_first = sorted(counts, key=lambda name: (-counts[name], len(name), name))
    alike = grouped(commonest_first, lambda name: core(name, systems))
    return {name: first for first, *others in alike.values() for name in others}


def core(name: str, systems: Container[str]) -> tuple[str, ...]:
    """The words that tell which role it is."""
    idle, (*modifiers, head) = language_of(name).roles.IDLE, role_words(name)
    return *(word for word in modifiers if word not in idle and word not in systems), head
