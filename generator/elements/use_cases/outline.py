"""Read the use-case model in a `.uml` file, whether req2uml or Papyrus saved it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any, get_args

from req2uml.elements.use_cases.documentation import read_documentation
from req2uml.elements.use_cases.inheritance import with_parts
from req2uml.errors import Req2UmlError
from req2uml.ml.records import FunctionType, Interaction, Kind, Reading
from req2uml.ml.tallies import collected, grouped
from req2uml.model import Actor, Entry, Model, Package, Relation, UseCase
from req2uml.reconcile.graph import ids, profile
from req2uml.reconcile.graph.nodes import Node
from req2uml.reconcile.graph.tree import PACKAGE_TYPES, root_of
from req2uml.requirements import Requirement, Source

_WEIGHT = re.compile("[0-9]{1,9}")
_FUNCTION_TYPES, _INTERACTIONS = get_args(FunctionType), get_args(Interaction)
_RELATIONS: dict[str, tuple[Any, str]] = {
    "uml:Include": ("include", "addition"),
    "uml:Extend": ("extend", "extendedCase"),
    "uml:Generalization": ("generalization", "general"),
}


class Outline:
    """A document's elements by type, and the package that each stands in. `file` names it in errors."""

    def __init__(self, document: Node, file: str) -> None:
        root = root_of(document)
        if root is None:
            raise Req2UmlError(f"{file}: holds no UML model. Name a .uml file that Papyrus or req2uml saved.")
        self.root, self._file = root, file
        self._by_type: dict[str, list[tuple[Node, Node, Node]]] = defaultdict(list)
        self._stereotypes = {
            base: node
            for node in document.children
            if node.tag in (profile.FUNCTION, profile.QUALITY, profile.RULE)
            for base in (node.attributes.get("base_UseCase") or node.attributes.get("base_Constraint"),)
        }
        self._obsolete = profile.obsolete_ids(document)
        self._collect(root, root)

    def _collect(self, owner: Node, package: Node) -> None:
        for node in owner.children:
            if node.id:
                type_ = node.type
                self._by_type[type_].append((node, owner, package))
                if node.children:
                    self._collect(node, node if type_ in PACKAGE_TYPES else package)

    def associations(self) -> Iterator[tuple[str, str, str]]:
        """The ids of each association between an actor and a use case, of that actor and of that use case."""
        types = {node.id: node.attributes.get("type") for node, _, _ in self._by_type["uml:Property"]}
        actors, use_cases = ({node.id for node, _, _ in self._by_type[each]} for each in ("uml:Actor", "uml:UseCase"))
        for node, _, _ in self._by_type["uml:Association"]:
            ends = [types.get(end) for end in node.references("memberEnd") or [end.id for end in node.children]]
            yield from ((node.id, a, u) for a in ends if a and a in actors for u in ends if u and u in use_cases)

    def model(self, *, traces: bool = True) -> Model:
        """Use cases directly under the root get a package with the root's id and name.

        `entries` hold the id and text of the requirements that req2uml traced, by id; their readings have only a kind.
        """
        actors = {node.id: Actor(node.id, node.name) for node, _, _ in self._by_type["uml:Actor"]}
        traced = self.traces.values() if traces else ()
        entries = dict(_by_shown_id(traced))
        use_cases = self._use_cases(collected((id_, entry.id) for entry in traced for id_ in entry.use_case_ids))
        packages = {
            node.id: Package(node.id, node.name, None if outer is self.root else outer.id)
            for type_ in PACKAGE_TYPES
            for node, _, outer in self._by_type[type_]
        }
        if any(self.root.id == record.package_id for part in (use_cases, entries) for record in part.values()):
            packages[self.root.id] = Package(self.root.id, self.root.name)
        relations = {
            relation.id: relation
            for relation in self._relations()
            if any(relation.source_id in part and relation.target_id in part for part in (actors, use_cases))
        }
        use_cases = with_parts(use_cases, relations.values())
        parts: list[Any] = [dict(sorted(part.items())) for part in (actors, packages, use_cases, relations, entries)]
        return Model(self.root.name, *parts)

    def _use_cases(self, keys: dict[str, list[str]]) -> dict[str, UseCase]:
        actor_ids = defaultdict(set)
        for _, actor_id, use_case_id in self.associations():
            actor_ids[use_case_id].add(actor_id)
        use_cases = {}
        for node, _, package in self._by_type["uml:UseCase"]:
            id_ = node.id
            tags = self._stereotypes[id_].attributes if id_ in self._stereotypes else {}
            use_cases[id_] = UseCase(
                id_,
                node.name,
                package.id,
                actor_ids=tuple(sorted(actor_ids.get(id_, ()))),
                requirement_keys=tuple(sorted(keys.get(id_, ()))),
                function_type=function_type(tags.get("functionType")),
                interaction=_one_of(_INTERACTIONS, tags.get("interaction")),
                weight=int(tags["weight"]) if _WEIGHT.fullmatch(tags.get("weight", "")) else None,
                is_obsolete=id_ in self._obsolete,
                is_summary=node.attributes.get("isAbstract") == "true" and id_ not in self._stereotypes,
            )
        return use_cases

    def _relations(self) -> Iterator[Relation]:
        points = {node.id: node.name for node, _, _ in self._by_type["uml:ExtensionPoint"]}
        for type_, (kind, feature) in _RELATIONS.items():
            for node, source, _ in self._by_type[type_]:
                point = next((points.get(id_) for id_ in node.references("extensionLocation")), None)
                condition = next(map(_specified, node.all("condition")), None)
                yield Relation(node.id, kind, source.id, node.attributes.get(feature, ""), point, condition or None)

    @cached_property
    def traces(self) -> dict[str, Entry]:
        """The requirement in each comment or constraint that req2uml wrote, by the id of that.

        Its key lasts through rewording and renumbering, and is the same in the comments of all its use cases.
        """
        source, readings = Source(self._file), {kind: Reading(kind) for kind in get_args(Kind)}
        traces = {}
        for node, owner, package in self._by_type["uml:Comment"]:
            if ids.is_trace(node.id, owner.id):
                id_, text, _ = read_documentation("".join(node.texts("body")))
                key, requirement = node.id.removeprefix(owner.id), Requirement(text, source, id_)
                traces[node.id] = Entry(key, id_, requirement, readings["functional"], package.id, (owner.id,))
        use_case_ids = {node.id for node, _, _ in self._by_type["uml:UseCase"]}
        for node, _, package in self._by_type["uml:Constraint"]:
            if stereotype := self._stereotypes.get(node.id):
                reading = readings["quality" if stereotype.tag == profile.QUALITY else "functional"]
                constrained = tuple(id_ for id_ in node.references("constrainedElement") if id_ in use_case_ids)
                requirement = Requirement(_specified(node), source, node.name)
                traces[node.id] = Entry(node.id, node.name, requirement, reading, package.id, (), constrained)
        return traces


def _by_shown_id(traces: Iterable[Entry]) -> Iterator[tuple[str, Entry]]:
    for id_, own in grouped(traces, lambda entry: entry.id).items():
        if own[-1].use_case_ids:
            # Further paragraphs are the user's.
            requirement = replace(own[0].requirement, text=own[0].requirement.text.partition("\n\n")[0])
            use_case_ids = tuple(entry.use_case_ids[0] for entry in own)
            yield id_, replace(own[0], key=id_, requirement=requirement, use_case_ids=use_case_ids)
        else:
            yield id_, replace(own[-1], key=id_)


def function_type(tag: str | None) -> Any:
    return _one_of(_FUNCTION_TYPES, tag)


def _one_of(choices: tuple[str, ...], value: str | None) -> Any:
    return value if value in choices else None


def _specified(constraint: Node) -> str:
    """The text of an opaque expression or a literal."""
    values = constraint.all("specification")
    return " ".join(text for value in values for text in value.texts("body") or value.texts("value"))
