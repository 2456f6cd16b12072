"""Keep new relations from making a cycle with those that the user has drawn."""

from collections import defaultdict
from dataclasses import replace

from req2uml.model import Model
from req2uml.reconcile.baseline import Baseline
from req2uml.reconcile.graph.tree import Tree
from req2uml.reconcile.reachability import leads

_TARGETS = {"include": "addition", "generalization": "general"}


def without_cycles(model: Model, tree: Tree, last: Baseline) -> tuple[Model, list[str]]:
    """Also return a notice for each relation that is left out."""
    new = [relation for id_, relation in model.relations.items() if relation.type in _TARGETS and id_ not in last]
    if not new:
        return model, []
    graphs: dict[str, dict[str, list[str]]] = {type_: defaultdict(list) for type_ in _TARGETS}
    for id_, node in tree.nodes.items():
        if node.tag in _TARGETS and (id_ in model.relations or id_ not in last):
            graphs[node.tag][tree.owners[id_].id] += node.references(_TARGETS[node.tag])
    relations, notices = dict(model.relations), []
    for relation in new:
        if not leads(graphs[relation.type], relation.target_id, relation.source_id):
            graphs[relation.type][relation.source_id].append(relation.target_id)
            continue
        del relations[relation.id]
        source, target = (
            (model.actors.get(id_) or model.use_cases[id_]).name for id_ in (relation.source_id, relation.target_id)
        )
        notices.append(
            f"Conflict: left out the {relation.type} from '{source}' to '{target}', which makes a cycle with yours."
        )
    return replace(model, relations=relations), notices
