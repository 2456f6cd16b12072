"""Bring newly generated elements into the user's document: a three-way merge, feature by feature.

A value that differs from the baseline is the user's, and wins. An element that is in the baseline but not in the
document was deleted by the user. One that is in neither the baseline nor the new elements is the user's own.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Set
from itertools import filterfalse

from req2uml.ml.tallies import grouped
from req2uml.reconcile.baseline import Baseline, Features, features
from req2uml.reconcile.bundles import Bundle, Bundles
from req2uml.reconcile.graph import ids, profile
from req2uml.reconcile.graph.metamodel import MIRRORS
from req2uml.reconcile.graph.names import conflict, describe, is_principal, kind_of, listing
from req2uml.reconcile.graph.nodes import ID, OWNER, Node, Part
from req2uml.reconcile.graph.tree import copy_feature, mentioned_ids, needs, set_children
from req2uml.reconcile.reachability import leads
from req2uml.scratch import memo


def _is_container(node: Node) -> bool:
    return "container" in node.metaclass.notes


class Merge:
    """Call `put` with the generated elements, `sweep` to remove those no longer generated, and then `finish`.

    `adopted` are elements of the user's that stand in for generated ones. `held` are ids that other files refer to.
    `removed` describes what went, and `dormant` has the families that are remembered only for the user's deletion.
    """

    def __init__(self, bundles: Bundles, baseline: Baseline, adopted: Set[str], held: Collection[str]) -> None:
        self.tree = tree = bundles.tree
        self._bundles, self._old, self.baseline = bundles, baseline, Baseline()
        self.notices: list[str] = []
        self.new_containers: set[str] = set()
        self.removed: set[str] = set()
        self.dormant: set[str] = set()
        self._adopted, self._held, self._root_id = adopted, held, tree.root_id
        self._generated: set[str] = set()
        self._edits: dict[str, list[str]] = defaultdict(list)
        self._deleted: dict[str, Part] = {}
        self._new_relations: dict[str, Node] = {}
        self._last_put: dict[str, Node] = {}
        self._left_out, self._kept = 0, list[str]()
        # A file is folded only if it holds the whole baseline and nothing else.
        unknown, self._missing = set(() if tree.folded else tree.owners), list[str]()
        for id_ in () if tree.folded else baseline:
            if id_ in tree.nodes:
                unknown.discard(id_)
            else:
                self._missing.append(id_)
        # A set keeps the room of what has left it.
        self._own = unknown.copy()
        self._own_relations = {tree.meaning(tree.nodes[id_], tree.owners[id_].id) for id_ in self._own} - {None}

    def is_ours(self, id_: str) -> bool:
        return id_ in self._generated or (bool(id_) and id_ not in self._own)

    @property
    def is_as_generated(self) -> bool:
        """Whether all that was put stands in the tree as it came, and nothing of the user's does."""
        return not (self._own or self._edits or self._deleted or self._adopted)

    @property
    def leaves_no_edit(self) -> bool:
        """Whether the finished tree has just what was put, and the baseline no more."""
        return self.is_as_generated and not (self._missing or self._kept)

    def put(self, parts: Iterable[Part | Bundle]) -> None:
        for part in parts:
            if isinstance(part, Bundle):
                self._put_bundle(part)
            else:
                self._put_part(*part)
        self._last_put.clear()
        self.tree.settle()

    def _put_part(self, owner_id: str, node: Node) -> tuple[str, str]:
        self._put(node, owner_id := self._root_id if owner_id == ids.MODEL else owner_id)
        return owner_id, node.id

    def _put_bundle(self, bundle: Bundle) -> None:
        name, bundles = memo.digest(bundle.basis), self._bundles
        if settled := bundles.pass_over(name, self._adopted):
            nodes = self.tree.nodes
            self._generated.update(settled.ids if name in bundles.folded else (nodes[id_].id for id_ in settled.ids))
            self._last_put |= bundles.last_put(name, settled)
            self.baseline.extend(settled.lines)
            return
        whole, self.baseline, left_out = self.baseline, Baseline(), self._left_out
        tops = [self._put_part(*part) for part in bundle.build()]
        if left_out == self._left_out:
            bundles.note_built(name, tops, self.baseline)
        whole.extend(self.baseline.lines)
        self.baseline = whole

    def _put(self, new: Node, owner_id: str) -> None:
        id_, nodes, folded = new.attributes[ID], self.tree.nodes, self.tree.folded
        if id_ in folded or owner_id in folded:
            self._bundles.unfold([folded[each] for each in (id_, owner_id) if each in folded])
        current = nodes.get(id_)
        if current is None and self._own_relations and self.tree.meaning(new, owner_id) in self._own_relations:
            self._left_out += 1
            return
        held = new.children and [child for child in new.children if ID in child.attributes]
        if held:
            new.children = [child for child in new.children if ID not in child.attributes]
        if id_ not in self._adopted:
            if owner_id not in nodes and new.tag == "packagedElement" and "ends" in new.metaclass.notes:
                owner_id = self._root_id
            values = features(new, owner_id)
            # The tree's own string, so that each id is in memory once.
            self._generated.add(current.attributes[ID] if current else id_)
            self.baseline.record(id_, values)
            if current:
                self._update(current, new, values, owner_id)
            elif id_ in self._old or not self._has_home(new, owner_id):
                self._deleted[id_] = owner_id, new
            else:
                self._place(new, owner_id)
            if id_ in nodes and self.tree.owners[id_] is nodes.get(owner_id) and id_ != ids.PROFILE_APPLICATION:
                self._last_put[owner_id] = nodes[id_]
        else:
            self._left_out += 1
            if current is None:
                self._deleted[id_] = owner_id, new
        for child in held:
            self._put(child, id_)
        if held and not _is_container(new) and id_ != self._root_id:
            self._last_put.pop(id_, None)

    def _place(self, node: Node, owner_id: str) -> None:
        if node.id not in self.tree.nodes:
            notes = node.metaclass.notes
            if "container" in notes:
                self.new_containers.add(node.id)
            elif "acyclic" in notes:
                self._new_relations[node.id] = node
        owner, after = self.tree.nodes[owner_id], self._last_put.get(owner_id)
        # What the user's element holds stays in front.
        if (owner_id in self._adopted and (not after or after.tag != node.tag)) or not (owner_id or after):
            own = (each for each in reversed(owner.children) if each.id in self._own)
            after = next((each for each in own if each.tag == node.tag or not owner_id), after)
        self.tree.place(node, owner, after)

    def _has_home(self, node: Node, owner_id: str) -> bool:
        """A deleted package comes back for a requirement that has newly joined it, which would otherwise vanish."""
        if not owner_id and node.tag.startswith(profile.PREFIX):
            return ids.PROFILE_APPLICATION in self.tree.nodes
        if owner_id in self._deleted and node.metaclass.notes.keys() & {"container", "principal"}:
            outer_id, owner = self._deleted[owner_id]
            if _is_container(owner) and self._has_home(owner, outer_id):
                del self._deleted[owner_id]
                self._place(owner, outer_id)
                self._last_put[outer_id] = owner
                self.notices.append(f"Conflict: you deleted {describe(owner)}; it is back to hold {describe(node)}.")
        return owner_id in self.tree.nodes

    def _update(self, current: Node, new: Node, values: Features, owner_id: str) -> None:
        if len(new.children) > 1 and current.children and current.children[0].tag != new.children[0].tag:
            # The first release wrote some values in another order than Eclipse saves them.
            set_children(current, current.children)
        id_ = current.attributes[ID]
        found = features(current, self.tree.owners[id_].id)
        if found == values:
            return
        # A reference to the new owner is part of the move, which is one conflict.
        unsaid = owner_id if found[OWNER] != values[OWNER] else ""
        for feature in found | values:
            mine, theirs = found.get(feature), values.get(feature)
            if mine == theirs:
                continue
            if not self._old.holds(id_, feature, mine):
                self._edits[id_].append(mine or "")
                if (not unsaid or theirs != unsaid) and not self._old.holds(id_, feature, theirs):
                    self.notices.append(conflict(self.tree, current, feature, theirs))
            elif feature != OWNER:
                copy_feature(new, current, feature)
            elif self._has_home(new, owner_id) and not self.tree.is_within(owner_id, id_):
                current.tag = new.tag
                self._place(current, owner_id)

    def leave_out_cycles(self) -> list[str]:
        """Take back each new relation that closes a cycle with the user's, and return a notice for it."""
        tree, new, notices = self.tree, self._new_relations, []
        graphs: dict[str, dict[str, list[str]]] = {node.type: defaultdict(list) for node in new.values()}
        for type_, source, *targets in self._bundles.folded_relations(graphs):
            graphs[type_][source] += targets
        staying = [id_ for id_ in tree.owners if id_ in self._generated or id_ in self._own] if new else []
        for id_ in sorted(
            (id_ for id_ in staying if tree.nodes[id_].type in graphs), key=lambda id_: (id_ in new, id_)
        ):
            node = tree.nodes[id_]
            type_, source, *targets = tree.meaning(node, tree.owners[id_].id) or ()
            if id_ not in new or not leads(graphs[type_], targets[0], source):
                graphs[type_][source] += targets
                continue
            ends = " to ".join(f"'{tree.nodes[end].name}'" for end in (source, *targets))
            notices.append(f"Conflict: left out the {kind_of(node)} from {ends}, which makes a cycle with yours.")
            tree.remove(node)
            self._generated.remove(id_)
        if notices:
            tree.settle()
            self.baseline = self.baseline.only(self._generated.__contains__)
        return notices

    def sweep(self, *, spare_implied: bool) -> set[str]:
        """Remove what is no longer generated. Return the ids of what stays for the user's sake."""
        tree = self.tree
        self._bundles.unfold_unwanted(spare_implied=spare_implied)
        gone = set(filterfalse(self._generated.__contains__, tree.owners)) - self._own
        gone -= {id_ for id_ in gone if tree.nodes[id_].tag == profile.OBSOLETE}
        kept = self._needed(gone) if gone else set()
        going = (tree.nodes[id_] for id_ in gone - kept)
        self.removed.update(describe(node) for node in going if is_principal(node))
        for id_ in gone - kept:
            if id_ in tree.nodes and not (spare_implied and ids.is_implied(id_)):
                tree.remove(tree.nodes[id_])
        tree.settle()
        return kept

    def _needed(self, gone: set[str]) -> set[str]:
        tree, families = self.tree, grouped(gone, ids.family)
        wanted, kept = [id_ for id_ in self._users_work(gone) if id_ in gone], set()
        while wanted:
            if (id_ := wanted.pop()) in gone and id_ not in kept:
                kept.add(id_)
                node = tree.nodes[id_]
                wanted += [tree.owners[id_].id, *mentioned_ids(node)]
                if not _is_container(node):
                    wanted += families.get(id_, ())
        return kept

    def _users_work(self, gone: set[str]) -> Iterator[str]:
        """The ids that the user's elements, edits and other files refer to, stand in, or have changed."""
        yield from self._held
        for values in self._edits.values():
            yield from " ".join(values).split()
        for node, owner in self.tree.document.walk():
            id_ = node.attributes.get(ID, "")
            if id_ in self._generated:
                if owner.attributes.get(ID) in gone and node.tag != profile.OBSOLETE:
                    yield owner.id
            elif id_ in gone:
                flag = ids.obsolete_flag(id_)
                is_unflagged = flag not in self.tree.nodes and flag in self._old
                if is_unflagged or not self._old.holds_all(id_, features(node, owner.id)):
                    yield id_
            elif id_ in self._own or not (id_ or self.is_ours(owner.id)):
                yield from (owner.id, *mentioned_ids(node))
                yield from (each for name in MIRRORS for each in node.references(name))

    def repair(self) -> None:
        self.tree.drop_broken(self.is_ours)
        self.tree.mirror(self.is_ours)

    def finish(self) -> None:
        """Flag the elements that stay only for the user's sake, and report those that the user deleted."""
        tree = self.tree
        self._kept = kept = sorted(self.sweep(spare_implied=False))
        for id_ in kept:
            self.baseline.carry_over(id_, self._old)
        self._keep_deletions()
        heads = {id_ for id_ in kept if id_ == ids.family(id_)}
        flagged = [id_ for id_ in kept if self._needs_flag(id_, heads)]
        self._last_put[""] = tree.document.children[-1]
        self.put(("", profile.obsolete(id_)) for id_ in flagged)
        for flag in tree.document.all(profile.OBSOLETE):
            if flag.id not in self._generated and flag.id not in self._own:
                tree.remove(flag)
        tree.settle()
        if kept:
            self.repair()
        profile.declare(tree.document)
        self.notices += [
            f"Kept and flagged «Obsolete»: {describe(tree.nodes[id_], tree)}. No requirement asks for it any more,"
            " but you edited it or your work refers to it."
            for id_ in flagged
            if ids.obsolete_flag(id_) in tree.nodes
        ]
        deleted = [node for owner_id, node in self._deleted.values() if is_principal(node)]
        if deleted:
            self.notices.append(
                f"Left out because you deleted them in Papyrus: {listing([describe(node) for node in deleted])}."
                " `--restore-deleted` brings them back."
            )

    def _keep_deletions(self) -> None:
        """A deletion outlasts its requirement's absence, unless it only cleared away something obsolete."""
        unwanted = [id_ for id_ in dict.fromkeys(self._missing) if id_ not in self._generated]
        cleared = {ids.family(id_) for id_ in unwanted if ids.obsolete_flag(id_) in self._old}
        for id_ in unwanted:
            if ids.family(id_) not in cleared and not ids.is_implied(id_):
                self.baseline.carry_over(id_, self._old)
                self.dormant.add(ids.family(id_))
        self.dormant -= self._generated | self.tree.nodes.keys()

    def _needs_flag(self, id_: str, heads: set[str]) -> bool:
        """One flag covers a family, and the parts of an element."""
        if self.tree.owners[id_] is self.tree.document or needs(self.tree.nodes[id_]):
            return False
        return id_ in heads or ids.family(id_) not in heads
