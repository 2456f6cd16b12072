"""What diagrams need to know of the `.uml`. It takes a tenth of the graph's memory."""

from req2uml.diagrams.records import Diagram
from req2uml.papyrus.edits import EditedModel
from req2uml.reconcile.graph.metamodel import RELATION_TYPES
from req2uml.reconcile.graph.tree import relation_key


class Drawable:
    """`types` has all elements by id, and `points` the names of each use case's extension points by their ids.

    `teams` are the elements of an adopted model that were not generated. `new_containers` are the packages and
    subjects that the file lacked, such as a deleted one that is back for a new requirement.
    """

    def __init__(self, model: EditedModel) -> None:
        tree = model.tree
        self.root_id, self.new_containers = tree.root_id, model.new_containers
        self.types = {id_: node.type for id_, node in tree.nodes.items()}
        self.teams = set(filter(model.is_teams, self.types)) if model.is_teams(self.root_id) else set()
        self.points: dict[str, dict[str, str]] = {}
        self._relations = {}
        for id_, type_ in self.types.items():
            if type_ in RELATION_TYPES:
                self._relations[tree.meaning(tree.nodes[id_], tree.owners[id_].id)] = id_
            elif tree.nodes[id_].tag == "extensionPoint" and (owner := tree.owners[id_]).id not in self.points:
                self.points[owner.id] = {point.id: point.name for point in owner.all("extensionPoint") if point.id}

    def relation_between(self, metaclass: str, source_id: str, target_id: str) -> str | None:
        return self._relations.get(relation_key(f"uml:{metaclass}", source_id, target_id))

    def owner_of(self, diagram: Diagram) -> str:
        return diagram.owner_id or diagram.package_id or self.root_id
