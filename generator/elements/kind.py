"""What a kind of element has to say. The merge, the diff and the XMI then work on its elements as on any others."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import ClassVar

from req2uml.model import Analysis, Model
from req2uml.reconcile.baseline import Baseline
from req2uml.reconcile.bundles import Bundle
from req2uml.reconcile.graph.nodes import Part
from req2uml.reconcile.graph.tree import Tree
from req2uml.reconcile.reuse import Named

Weigh = Callable[[Model], Mapping[str, int]]
"""Gives the function points of each use case, by id."""


@dataclass
class Kind:
    """One is made for each merge, and its methods are called in this order.

    `tree` is the user's graph, into which the elements are merged, and `last` what was generated into it before.
    In a file without edits, the elements of bundles may be `tree.folded` and have no node until they change.
    `is_part` says that the model is one package, exported by itself.
    """

    tree: Tree
    last: Baseline
    weigh: Weigh
    is_part: bool = False
    reads_new_model: ClassVar[bool] = False

    def named(self, model: Model) -> Iterable[Named]:
        """The elements for which one that the user has made may stand in, owners first."""
        return ()

    def with_stand_ins(self, model: Model, chosen: Mapping[str, str]) -> Model:
        """The model with the user's ids in place of generated ones."""
        return model

    def derive(self, model: Model) -> Iterable[Part | Bundle]:
        """The elements, owners first. Their ids must last from run to run: see `reconcile.graph.ids`."""
        return ()

    def read(self, analysis: Analysis, obsolete: Collection[str]) -> Analysis:
        """The records as the merged `tree` has them, for the views. An unedited one needs `reads_new_model`."""
        return analysis

    def imply(self, model: Model) -> Iterable[Part | Bundle]:
        """Elements that follow from the merged model, and so from the user's edits too: see `ids.is_implied`."""
        return ()
