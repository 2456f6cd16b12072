"""Let the elements that the user made stand in for generated ones of the same name."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import NamedTuple

from req2uml.reconcile.baseline import Baseline
from req2uml.reconcile.graph.tree import Tree
from req2uml.reconcile.matcher import looked_up, match

SECTION = "reused"


class Named(NamedTuple):
    """A generated element, with the names that it goes by. With an `owner_id`, only one in that place is the same."""

    id: str
    type: str
    names: tuple[str, ...]
    owner_id: str = ""


def name_key(name: str) -> str:
    return "".join(name.casefold().replace("_", " ").replace("-", " ").split())


def stand_ins(
    generated: Iterable[Named],
    tree: Tree,
    baseline: Baseline,
    earlier: Mapping[str, object],
    decided: Mapping[str, str | None],
) -> dict[str, str]:
    """The id of the stand-in for each generated id. Once chosen it stays, even if the user renames or deletes it.

    What is `decided` is not chosen here.
    """
    absent = [each for each in generated if each.id not in tree and each.id not in decided]
    types, last = {each.type for each in absent}, {old: new for old, new in earlier.items() if isinstance(new, str)}
    # An element that the user has renamed is as good as one that the user made.
    users = {
        (node.type, owner_id, name_key(node.name)): id_
        for id_, node in sorted(item for item in (tree.nodes.items() if types else ()) if item[1].type in types)
        if not baseline.holds(id_, "name", node.name)
        for owner_id in ("", tree.owners[id_].id)
    }
    chosen = {id_: stand_in for id_, stand_in in decided.items() if stand_in}
    rules = (
        looked_up(lambda each: [last[each.id]] if last.get(each.id) in tree.owners else []),
        looked_up(
            lambda each: [
                users.get((each.type, chosen.get(each.owner_id, each.owner_id), name_key(n))) for n in each.names
            ]
        ),
        looked_up(lambda each: [last.get(each.id)]),
    )
    for _, siblings in groupby(absent, key=lambda each: each.owner_id):
        chosen |= match({each.id: each for each in siblings}, dict[str, None](), *rules, merging=True)
    return dict(sorted(chosen.items()))
