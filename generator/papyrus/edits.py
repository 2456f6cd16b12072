"""The model in the user's `.uml`, brought up to date with the requirements."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from req2uml.diagrams.records import Diagram
from req2uml.elements.sizing import weights
from req2uml.elements.use_cases import build
from req2uml.elements.use_cases.outline import Outline, function_type
from req2uml.elements.use_cases.view import overlay
from req2uml.errors import Req2UmlError
from req2uml.model import Analysis, Model
from req2uml.options import Options
from req2uml.papyrus.xmi import Node
from req2uml.reconcile import baseline, reuse
from req2uml.reconcile.cycles import without_cycles
from req2uml.reconcile.graph import ids
from req2uml.reconcile.graph.tree import Tree
from req2uml.reconcile.merge import Merge
from req2uml.reconcile.state import State


class EditedModel:
    """`analysis` shows the user's edits. `held` are the ids that diagrams and other files of the user's refer to."""

    def __init__(
        self,
        analysis: Analysis,
        options: Options,
        document: Node,
        file: str,
        last: baseline.Baseline,
        reused: dict[str, object],
        held: Collection[str],
    ) -> None:
        self.tree = tree = Tree(document)
        _check(tree, last, file)
        is_new = not document.children
        self._stand_ins = {} if is_new else reuse.stand_ins(analysis.model, tree, last, reused)
        generated, notices = without_cycles(reuse.with_stand_ins(analysis.model, self._stand_ins), tree, last)
        analysis = replace(analysis, notices=(*analysis.notices, *notices))
        self._merge = Merge(tree, last, {id_ for id_ in self._stand_ins.values() if id_ not in last}, held)
        points = weights(self._with_users_types(generated, last), options)
        self._merge.put(build.build(generated, points))
        if is_new:
            self.analysis = analysis
            self._lines = {
                (actor_id, id_): ids.association(id_, actor_id)
                for id_, use_case in generated.use_cases.items()
                for actor_id in use_case.actor_ids
            }
            return
        # Dependencies follow the overview, which can only be laid out once the edits are known.
        kept = self._merge.sweep(spared=["uml:Dependency"])
        self._merge.repair()
        outline = Outline(document, file)
        saved = outline.model(traces=False)
        for id_, use_case in saved.use_cases.items():
            if id_ in kept and ids.obsolete_flag(id_) not in last:
                saved.use_cases[id_] = replace(use_case, is_obsolete=True)
        self.analysis = overlay(analysis, generated, saved, tree, points)
        self._lines = {(actor_id, use_case_id): id_ for id_, actor_id, use_case_id in outline.associations()}

    def _with_users_types(self, model: Model, last: baseline.Baseline) -> Model:
        """So that a weight follows the function type that the user has set."""
        use_cases = dict(model.use_cases)
        for id_, use_case in model.use_cases.items():
            if tags := self.tree.nodes.get(ids.stereotype(id_)):
                value = tags.attributes.get("functionType")
                if value != use_case.function_type and not last.holds(tags.id, "functionType", value):
                    use_cases[id_] = replace(use_case, function_type=function_type(value))
        return replace(model, use_cases=use_cases)

    def finish(self, diagrams: Iterable[Diagram]) -> None:
        """Add the dependencies that the overviews show, and put the merge's reports into `analysis`."""
        edges = (edge for diagram in diagrams for edge in diagram.edges if edge.kind == "dependency")
        pairs = sorted({(edge.source_id, edge.target_id) for edge in edges})
        self._merge.put(build.dependency(*pair) for pair in pairs)
        self._merge.finish()
        for id_, node in self.tree.nodes.items():
            if "supplier" in node.attributes:
                self._lines[node.attributes.get("client", ""), node.attributes["supplier"]] = id_
        self.analysis = replace(self.analysis, notices=(*self.analysis.notices, *self._merge.notices))

    def line_between(self, actor_id: str, target_id: str) -> str | None:
        """The id of the association to a use case, or of the dependency on a package."""
        return self._lines.get((actor_id, target_id))

    @property
    def new_containers(self) -> Collection[str]:
        """The packages and subjects that the file lacked, such as a deleted one that is back for a new requirement."""
        return self._merge.new_containers

    @property
    def removed(self) -> list[str]:
        """Such as "use case 'Pay'"."""
        return sorted(self._merge.removed)

    def dormant_keys(self) -> Collection[str]:
        """The baseline's lines of what the user deleted and no requirement asks for now."""
        return self._merge.baseline.keys_of(self._merge.dormant)

    def state(self) -> State:
        return {baseline.SECTION: self._merge.baseline.section(), reuse.SECTION: self._stand_ins}


def _check(tree: Tree, last: baseline.Baseline, file: str) -> None:
    if tree.document.children and ids.MODEL not in tree.nodes:
        raise Req2UmlError(f"{file}: is not the model that req2uml generated here. Move it away or restore ours.")
    # A merge of two branches may have added one of our elements in two places.
    for node, owner in tree.repeated:
        if node.id not in last:
            raise Req2UmlError(f"{file}: two elements have the id {node.id}. Delete one of them.")
        tree.detach(node, owner)
    tree.settle()
    for node in tree.nodes.values():
        for child in node.children:
            if child.tag == "packagedElement" and (href := child.attributes.get("href", "")).rpartition("#")[2] in last:
                raise Req2UmlError(
                    f"{file}: a generated package was moved to {href.partition('#')[0]}."
                    " Reintegrate that submodel in Papyrus, since req2uml keeps its elements in one file."
                )
