"""Ids of steps that last through renumbering, moving and rewording."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher

from req2uml.reconcile.baseline import Baseline
from req2uml.reconcile.graph import ids
from req2uml.reconcile.graph.nodes import xml_safe
from req2uml.reconcile.matcher import match

_PREFIX = "x"


def is_step(id_: str) -> bool:
    suffix = id_.partition(".")[2]
    return suffix.startswith(_PREFIX) and len(suffix) == len(_PREFIX + ids.mark(""))


def step_ids(activity_id: str, texts: Sequence[str], former: Sequence[str], last: Baseline) -> list[str]:
    """`former` are the ids of the activity's steps in the last run, in their order."""
    names = [xml_safe(text) for text in texts]
    # The baseline knows the generated name also of a step that the user has renamed or deleted.
    was = {id_: next((name for name in names if last.holds(id_, "name", name)), id_) for id_ in former}
    blocks = SequenceMatcher(None, list(was.values()), names, autojunk=False).get_opcodes()

    def in_blocks(tag: str) -> list[tuple[str, int]]:
        return [
            pair
            for kind, old, old_end, new, new_end in blocks
            if kind == tag and old_end - old == new_end - new
            for pair in zip(former[old:old_end], range(new, new_end), strict=True)
        ]

    def moved(old: Mapping[str, str], new: Mapping[int, str]) -> Iterator[tuple[str, int]]:
        return ((id_, place) for id_ in old for place in new if old[id_] == new[place])

    pairs = match(was, dict(enumerate(names)), lambda *_: in_blocks("equal"), moved, lambda *_: in_blocks("replace"))
    kept = {place: id_ for id_, place in pairs.items()}
    taken, repeats = set(former), Counter[str]()
    for place in sorted(pairs.added):
        while (id_ := f"{activity_id}.{_PREFIX}{ids.mark(f'{repeats[names[place]]} {names[place]}')}") in taken:
            repeats[names[place]] += 1
        kept[place] = id_
        taken.add(id_)
    return [kept[place] for place in range(len(names))]
