"""The model in the user's `.uml`, brought up to date with the requirements."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import chain

from req2uml.elements.adoption import placing
from req2uml.elements.adoption.choice import Choice
from req2uml.elements.adoption.records import Adoption, Matching
from req2uml.elements.kind import Weigh
from req2uml.elements.registry import KINDS
from req2uml.errors import Req2UmlError
from req2uml.model import Analysis
from req2uml.papyrus import xmi
from req2uml.papyrus.folds import Folded
from req2uml.reconcile import baseline, reuse
from req2uml.reconcile.bundles import Bundles, unbundled
from req2uml.reconcile.graph import ids, profile
from req2uml.reconcile.graph.inventory import Inventory, inventory
from req2uml.reconcile.graph.nodes import ID, Node, xml_safe
from req2uml.reconcile.graph.tree import Tree
from req2uml.reconcile.merge import Merge
from req2uml.reconcile.state import State
from req2uml.scratch.spool import Pieces


class EditedModel:
    """`analysis` shows the user's edits. `held` are the ids that diagrams and other files of the user's refer to.

    With a `matching`, the model is a team's that was adopted.
    """

    def __init__(
        self,
        analysis: Analysis,
        weigh: Weigh,
        saved: Folded,
        file: str,
        last: baseline.Baseline,
        reused: Mapping[str, object],
        held: Collection[str],
        *,
        is_part: bool = False,
        matching: Matching | None = None,
    ) -> None:
        self.tree = tree = Tree(saved.document)
        _check(tree, last, file, is_adopted=bool(matching))
        self._saved, self._bundles = saved, Bundles(tree, saved.folds, saved.bundles)
        self._bundles.unfold([tree.folded[id_] for id_ in held if id_ in tree.folded])
        tree.settle()
        is_new, model = not tree.document.children, analysis.model
        self._kinds = kinds = [kind(tree, last, weigh, is_part) for kind in KINDS]
        self._choice = choice = matching and Choice(model, tree, last, reused, matching)
        model = choice.model if choice else model
        has_edits = not is_new and not saved.is_as_generated
        named = (each for kind in kinds for each in kind.named(model))
        decided = {ids.MODEL: tree.root_id, **choice.decided} if choice else {}
        self._stand_ins = reuse.stand_ins(named, tree, last, reused, decided) if has_edits else {}
        for kind in kinds if self._stand_ins else ():
            model = kind.with_stand_ins(model, self._stand_ins)
        theirs = {id_ for id_ in self._stand_ins.values() if id_ not in last}
        self._merge = Merge(self._bundles, last, theirs, held)
        model = placing.without_empty_packages(placing.without_summaries_of(model, theirs), theirs) if choice else model
        derived = (kind.derive(model) for kind in kinds)
        if choice:
            derived = (placing.without_empty_containers([*unbundled(parts)], model, theirs) for parts in derived)
            analysis = replace(analysis, notices=(*analysis.notices, *choice.notices))
        root = Node("uml:Model", {ID: tree.root_id, "name": xml_safe(model.name)}, [profile.application()])
        self._merge.put(chain([("", root)], chain.from_iterable(derived)))
        self.analysis, self._is_as_generated, self._cycles = analysis, True, []
        if is_new:
            tree.mirror(self._merge.is_ours)
            self._read(())
            return
        self._cycles = self._merge.leave_out_cycles()
        self.analysis = replace(analysis, model=model, notices=(*analysis.notices, *self._cycles))
        kept = self._merge.sweep(spare_implied=True)
        self._is_as_generated = self._merge.is_as_generated and not (kept or choice or self._stand_ins)
        if self._cycles or not self._is_as_generated:
            self._bundles.unfold([*self._bundles.folded])
            tree.settle()
        self._merge.repair()
        self._read({id_ for id_ in kept if ids.obsolete_flag(id_) not in last})

    def _read(self, obsolete: Collection[str]) -> None:
        for kind in self._kinds:
            if kind.reads_new_model or not self._is_as_generated:
                self.analysis = kind.read(self.analysis, obsolete)

    def finish(self) -> None:
        """Make the graph ready to be drawn and saved, and put the merge's reports into `analysis`."""
        implied = (part for kind in self._kinds for part in kind.imply(self.analysis.model))
        self._merge.put(
            (each for each in unbundled(implied) if not self.is_teams(each[0])) if self._choice else implied
        )
        self._merge.finish()
        self.analysis = replace(self.analysis, notices=(*self.analysis.notices, *self._merge.notices))

    @property
    def holds_no_edit(self) -> bool:
        return self._is_as_generated and not self._cycles and self._merge.leaves_no_edit

    def inventories(self) -> list[Inventory]:
        """Together they cover the model."""
        return [*(each.inventory for each in self._bundles.folded.values()), inventory(self.tree, self.tree.nodes)]

    def serialize(self) -> Pieces:
        """This uses up the graph."""
        self._bundles.remember()
        return self._saved.serialize(self.tree, self._bundles.foldable() if self.holds_no_edit else ())

    def is_teams(self, id_: str) -> bool:
        """Whether the model is adopted, and the element was not generated."""
        return bool(self._choice) and not self._merge.is_ours(id_)

    @property
    def adoption(self) -> Adoption | None:
        return self._choice.report() if self._choice else None

    @property
    def new_containers(self) -> set[str]:
        return self._merge.new_containers

    @property
    def removed(self) -> list[str]:
        """Such as "use case 'Pay'"."""
        return sorted(self._merge.removed)

    def dormant_keys(self) -> Collection[str]:
        """The baseline's lines of what the user deleted and no requirement asks for now."""
        return self._merge.baseline.keys_of(self._merge.dormant)

    def state(self) -> State:
        reused = self._stand_ins | (self._choice.section if self._choice else {})
        return {baseline.SECTION: self._merge.baseline.section(), reuse.SECTION: reused}


def _check(tree: Tree, last: baseline.Baseline, file: str, *, is_adopted: bool) -> None:
    if is_adopted:
        if tree.root_id not in tree.owners or not tree.root_id:
            raise Req2UmlError(f"{file}: holds no UML model. Name a .uml file that Papyrus saved, or restore this one.")
        if tree.document.attributes.get("xmlns:uml") != xmi.UML:
            raise Req2UmlError(f"{file}: is not of UML2 5.0. Open it in Papyrus and save it, which upgrades it.")
    elif tree.document.children and ids.MODEL not in tree.nodes:
        raise Req2UmlError(f"{file}: is not the model that req2uml generated here. Move it away or restore ours.")
    # A merge of two branches may have added one of our elements in two places.
    for node, owner in tree.repeated:
        if node.id not in last:
            raise Req2UmlError(f"{file}: two elements have the id {node.id}. Delete one of them.")
        tree.detach(node, owner)
    tree.settle()
    links = (child for node in tree.nodes.values() for child in node.children if "href" in child.attributes)
    for href in (link.attributes["href"] for link in links if link.tag == "packagedElement"):
        if href.rpartition("#")[2] in last:
            raise Req2UmlError(
                f"{file}: a generated package was moved to {href.partition('#')[0]}."
                " Reintegrate that submodel in Papyrus, since req2uml keeps its elements in one file."
            )
