"""Part the requirements of one use case where the team has drawn a finer line.

"Pay by card" and "Pay in cash" are one use case here, and a team may have one for each.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from req2uml.elements.adoption import likeness
from req2uml.elements.use_cases.stand_ins import with_stand_ins
from req2uml.model import Entry, Model, UseCase
from req2uml.reconcile.identity import element_id


def wording_of(use_case: UseCase, entry: Entry) -> likeness.Wording | None:
    """The words of another goal in the same sentence, or of a flow, say nothing of this one."""
    is_plain = len(entry.use_case_ids) == 1 and not entry.requirement.description
    return likeness.wording(use_case.name, entry.requirement.text, entry.reading.actor_names) if is_plain else None


def finer_matches(
    model: Model,
    undecided: Collection[tuple[str, str]],
    theirs: Mapping[str, list[likeness.Wording]],
    earlier: Mapping[str, object],
) -> Iterator[tuple[str, str, str, list[str]]]:
    """A use case's id, the key of a requirement that means another than its name does, a new id, and the team's.

    Where several of the team's may be meant, it leaves only a use case whose name would settle on one.
    """
    wordings, places = {}, {}
    for id_, key in undecided:
        if wording := wording_of(model.use_cases[id_], model.entries[key]):
            new_id = element_id("apart", key, *sorted(wording.words | wording.said))
            wordings[new_id], places[new_id] = wording, (id_, key)
            wordings[id_] = wording._replace(said=frozenset())
    found = dict(likeness.same_goals(wordings, theirs))
    for new_id, (id_, key) in places.items():
        if isinstance(before := earlier.get(new_id), str):
            yield id_, key, new_id, [before]
        elif found[new_id] not in ([], found[id_]) and 1 in (len(found[new_id]), len(found[id_])):
            yield id_, key, new_id, found[new_id]


def taken_apart(model: Model, new_ids: Mapping[tuple[str, str], str]) -> Model:
    """`new_ids` go by use case and requirement. A use case that is left with none passes its relations on."""
    use_cases, entries, leaving = dict(model.use_cases), dict(model.entries), defaultdict(set)
    for (id_, key), new_id in sorted(new_ids.items()):
        use_cases[new_id] = replace(_only(model, id_, {key}), id=new_id, is_summary=False, part_of=None)
        entries[key] = replace(entries[key], use_case_ids=(new_id,))
        leaving[id_].add(key)
    heirs = {}
    for id_, keys in leaving.items():
        use_cases[id_] = _only(model, id_, set(use_cases[id_].requirement_keys) - keys)
        if not use_cases[id_].requirement_keys:
            heirs[id_] = new_ids[id_, min(keys)]
    relations = {
        id_: each for id_, each in model.relations.items() if not (each.source_id in heirs and model.is_part_link(each))
    }
    return with_stand_ins(replace(model, use_cases=use_cases, entries=entries, relations=relations), heirs)


def _only(model: Model, id_: str, keys: set[str]) -> UseCase:
    """Without the actors that only its other requirements name."""
    use_case = model.use_cases[id_]
    staying, going = (
        {name for key in part for goal in model.entries[key].reading.goals for name in goal.actors}
        for part in (keys, set(use_case.requirement_keys) - keys)
    )
    actor_ids = tuple(each for each in use_case.actor_ids if model.actors[each].name not in going - staying)
    return replace(use_case, actor_ids=actor_ids, inherited_actor_ids=(), requirement_keys=tuple(sorted(keys)))
