"""Join two branches' versions of an XMI file, element by element, where git's merge of their lines fails."""

from collections.abc import Callable, Iterable

from req2uml.reconcile.baseline import Baseline, Features, features
from req2uml.reconcile.graph.metamodel import REFERENCE_LISTS
from req2uml.reconcile.graph.nodes import ID, OWNER, Node
from req2uml.reconcile.graph.tree import Tree, copy_feature, mentioned_ids, set_attribute

IsGenerated = Callable[[str, str, str | None], bool]
"""Whether an element's feature has a value that req2uml gave it."""


def _features(tree: Tree, id_: str) -> Features:
    return features(tree.nodes[id_], tree.owners[id_].id) if id_ in tree.nodes else {}


def copy_element(source: Tree, target: Tree, id_: str) -> None:
    """Add an element without those that it holds, and its owners if they are missing."""
    if id_ in target.nodes:
        return
    node, owner = source.nodes[id_], source.owners[id_]
    copy_element(source, target, owner.id)
    holder = target.nodes[owner.id]
    earlier = reversed(owner.children[: owner.children.index(node)])
    after = next((target.nodes[each.id] for each in earlier if target.owners.get(each.id) is holder), None)
    values = [child for child in node.children if ID not in child.attributes]
    target.place(Node(node.tag, dict(node.attributes), values, node.text), holder, after)


def restore(source: Tree, target: Tree, wanted: Iterable[str], unless: Baseline | tuple[()] = ()) -> None:
    """Bring back elements with their contents and all that they refer to, but none of `unless` or inside those."""

    def may_return(id_: str) -> bool:
        return id_ in target.nodes or (id_ not in unless and may_return(source.owners[id_].id))

    missing = [id_ for id_ in wanted if id_ in source.owners and id_ not in target.nodes]
    while missing:
        if (id_ := missing.pop()) in source.owners and id_ not in target.nodes and may_return(id_):
            copy_element(source, target, id_)
            node = source.nodes[id_]
            missing += [*mentioned_ids(node), *(child.id for child in reversed(node.children))]
    target.settle()


def join(base: Tree, ours: Tree, theirs: Tree, is_generated: IsGenerated) -> list[tuple[str, str, str | None]]:
    """Change `ours`. Return the id, feature and their value for each case where both edited it and ours has won."""

    def is_edited(side: Tree, id_: str) -> bool:
        before = _features(base, id_)
        now = _features(side, id_).items()
        return any(before.get(name) != value and not is_generated(id_, name, value) for name, value in now)

    ours.document.attributes = theirs.document.attributes | ours.document.attributes
    locations = [side.document.references("xsi:schemaLocation") for side in (ours, theirs)]
    if pairs := {words[i]: words[i + 1] for words in locations for i in range(0, len(words) - 1, 2)}:
        ours.document.attributes["xsi:schemaLocation"] = " ".join(word for pair in pairs.items() for word in pair)
    conflicts = []
    dropped = [id_ for id_ in ours.owners if id_ in base.nodes and id_ not in theirs.nodes]
    needed = {id_ for id_ in ours.owners if id_ not in theirs.nodes and is_edited(ours, id_)}
    for id_ in theirs.owners:
        if id_ in ours.nodes:
            conflicts += _join_features(base, ours, theirs, id_, is_generated)
        elif is_edited(theirs, id_):
            copy_element(theirs, ours, id_)
            needed.add(id_)
        elif id_ not in base.nodes and theirs.owners[id_].id in ours.nodes:
            copy_element(theirs, ours, id_)
    ours.settle()
    for id_ in list(needed):
        while id_ := ours.owners[id_].id:
            needed.add(id_)
    for id_ in dropped:
        if id_ in ours.nodes and id_ not in needed:
            ours.remove(ours.nodes[id_])
    ours.settle()
    return conflicts


def _join_features(
    base: Tree, ours: Tree, theirs: Tree, id_: str, is_generated: IsGenerated
) -> list[tuple[str, str, str | None]]:
    before, mine, other = (_features(side, id_) for side in (base, ours, theirs))
    node, conflicts = ours.nodes[id_], []
    for name in mine | other:
        old, our, their = before.get(name), mine.get(name), other.get(name)
        if their in (our, old):
            continue
        if our == old or (is_generated(id_, name, our) and not is_generated(id_, name, their)):
            _take(ours, theirs, id_, name)
        elif name in REFERENCE_LISTS:
            removed = set((old or "").split()) - set((our or "").split()).intersection((their or "").split())
            words = dict.fromkeys(f"{our or ''} {their or ''}".split())
            set_attribute(node, name, " ".join(word for word in words if word not in removed) or None)
        elif name in ("width", "height") and f"{our}{their}".isdecimal():
            set_attribute(node, name, max(str(our), str(their), key=int))
        elif not is_generated(id_, name, their):
            conflicts.append((id_, name, their))
    return conflicts


def _take(ours: Tree, theirs: Tree, id_: str, feature: str) -> None:
    node, owner_id = ours.nodes[id_], theirs.owners[id_].id
    if feature != OWNER:
        copy_feature(theirs.nodes[id_], node, feature)
        return
    copy_element(theirs, ours, owner_id)
    if not ours.is_within(owner_id, id_):
        node.tag = theirs.nodes[id_].tag
        ours.place(node, ours.nodes[owner_id], None)
