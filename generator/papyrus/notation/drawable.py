"""What diagrams need to know of the `.uml`. It takes a tenth of the graph's memory."""

from req2uml.diagrams.records import Diagram
from req2uml.papyrus.edits import EditedModel
from req2uml.reconcile.graph.tree import relation_key


class Drawable:
    """`types` has all elements by id, and `points` the names of each use case's extension points by their ids.

    `teams` are the elements of an adopted model that were not generated. `new_containers` are the packages and
    subjects that the file lacked, such as a deleted one that is back for a new requirement.
    """

    def __init__(self, model: EditedModel) -> None:
        self.root_id, self.new_containers = model.tree.root_id, model.new_containers
        self.types: dict[str, str] = {}
        self.points: dict[str, dict[str, str]] = {}
        self._relations: dict[tuple[str, ...], str] = {}
        for inventory in model.inventories():
            for type_, ids in inventory.ids_by_type.items():
                self.types.update(dict.fromkeys(ids, type_))
            self._relations.update(inventory.relations)
            self.points |= inventory.points
        self.teams = set(filter(model.is_teams, self.types)) if model.is_teams(self.root_id) else set()

    def relation_between(self, metaclass: str, source_id: str, target_id: str) -> str | None:
        return self._relations.get(relation_key(f"uml:{metaclass}", source_id, target_id))

    def owner_of(self, diagram: Diagram) -> str:
        return diagram.owner_id or diagram.package_id or self.root_id
