"""Pass over the elements that are generated as last time, and stand in the file as they did then."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import NamedTuple, ParamSpec

from req2uml.ml.tallies import grouped
from req2uml.reconcile.baseline import Baseline
from req2uml.reconcile.graph import ids
from req2uml.reconcile.graph.inventory import Inventory, inventory
from req2uml.reconcile.graph.nodes import Node, Part
from req2uml.reconcile.graph.tree import Tree
from req2uml.scratch import memo

Arguments = ParamSpec("Arguments")

_MEMO = "bundle"


class Bundle(NamedTuple):
    """Parts that are built only if need be. `basis` is all that they follow from, in the form that `memo` takes.

    They hold both sides of every mirrored feature, and no activity.
    """

    basis: object
    build: Callable[[], Iterable[Part]]


def bundle(build: Callable[Arguments, Iterable[Part]], *basis: Arguments.args, **named: Arguments.kwargs) -> Bundle:
    """`build` must look at nothing but its arguments."""
    return Bundle((build.__qualname__, basis, named), partial(build, *basis, **named))


def unbundled(parts: Iterable[Part | Bundle]) -> Iterator[Part]:
    for part in parts:
        yield from part.build() if isinstance(part, Bundle) else [part]


class Settled(NamedTuple):
    """A bundle that stood in the tree just as it came. `tops` are the ids of its parts, each after its owner's."""

    tops: list[tuple[str, str]]
    lines: dict[str, str]
    inventory: Inventory
    digest: bytes

    @property
    def ids(self) -> Iterator[str]:
        return chain.from_iterable(self.inventory.ids_by_type.values())


class Foldable(NamedTuple):
    name: bytes
    digest: bytes
    tops: list[tuple[str, str]]


def recalled(name: bytes) -> Settled | None:
    """A bundle's name is the digest of its basis."""
    return memo.recall(_MEMO, name, Settled)


@dataclass(slots=True, eq=False)
class Fold:
    """Siblings of one bundle that are still text. The `placeholder` stands for them among their owner's children."""

    bundle: bytes
    last_id: str
    owner: Node
    placeholder: Node
    parse: Callable[[], list[Node]]


class Bundles:
    """`folds` are in the `tree` already, and `folded` has their bundles by name."""

    def __init__(self, tree: Tree, folds: Sequence[Fold], folded: dict[bytes, Settled]) -> None:
        self.tree, self._folds, self.folded = tree, grouped(folds, lambda fold: fold.bundle), folded
        self._passed: set[bytes] = set()
        self._fresh: list[Foldable] = []
        self._built: dict[bytes, tuple[list[tuple[str, str]], Baseline]] = {}
        for name, settled in self.folded.items():
            tree.folded.update(dict.fromkeys(settled.ids, name))

    def pass_over(self, name: bytes, adopted: Set[str]) -> Settled | None:
        """What putting the bundle would give, if it would leave the tree as it is."""
        settled = self.folded.get(name)
        if not settled:
            settled = recalled(name)
            if not settled or settled.digest != self._digest(settled.tops) or not adopted.isdisjoint(settled.ids):
                return None
        self._passed.add(name)
        return settled

    def last_put(self, name: bytes, settled: Settled) -> dict[str, Node]:
        """By the id of its owner."""
        ends = {fold.last_id: fold.placeholder for fold in self._folds.get(name, ())}
        return {owner: ends.get(id_) or self.tree.nodes[id_] for owner, id_ in dict(settled.tops).items()}

    def note_built(self, name: bytes, tops: list[tuple[str, str]], generated: Baseline) -> None:
        self._built[name] = tops, generated

    def unfold(self, names: Iterable[bytes]) -> None:
        tree = self.tree
        for name in names:
            if settled := self.folded.pop(name, None):
                for id_ in settled.ids:
                    del tree.folded[id_]
                for fold in self._folds.pop(name):
                    if fold.owner.id in tree.nodes:
                        tree.unfold(fold.placeholder, fold.owner, fold.parse())

    def unfold_unwanted(self, *, spare_implied: bool) -> None:
        unwanted = ((name, each.tops[0][1]) for name, each in self.folded.items() if name not in self._passed)
        self.unfold([name for name, id_ in unwanted if not (spare_implied and ids.is_implied(id_))])
        self.tree.settle()

    def folded_relations(self, types: Collection[str]) -> Iterator[tuple[str, ...]]:
        """The meanings of those that stay."""
        staying = (self.folded[name].inventory for name in self.folded.keys() & self._passed if types)
        return (meaning for each in staying for meaning, _ in each.relations if meaning[0] in types)

    def remember(self) -> None:
        """For the next run, once the tree is finished."""
        tree = self.tree
        for name, (tops, generated) in self._built.items():
            if tops and (digest := self._digest(tops)):
                parts = [(tree.nodes[id_], tree.owners[id_]) for _, id_ in tops]
                parts += [each for top, _ in parts for each in top.walk() if each[0].id]
                if generated.describes(parts):
                    listed = inventory(tree, [node.id for node, _ in parts])
                    memo.keep(_MEMO, name, Settled(tops, generated.lines, listed, digest))
                    self._fresh.append(Foldable(name, digest, tops))

    def foldable(self) -> Iterator[Foldable]:
        """Those that are not folded, and stand in the finished tree as they came."""
        yield from self._fresh
        for name in self._passed - self.folded.keys():
            if (settled := recalled(name)) and settled.digest == self._digest(settled.tops):
                yield Foldable(name, settled.digest, settled.tops)

    def _digest(self, tops: Sequence[tuple[str, str]]) -> bytes | None:
        nodes, owners = self.tree.nodes, self.tree.owners
        if all(id_ in owners and owners[id_] is nodes.get(owner_id) for owner_id, id_ in tops):
            return memo.digest([nodes[id_] for _, id_ in tops])
        return None
