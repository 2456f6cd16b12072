"""Use cases as UML elements, with their packages and the constraints in those."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from req2uml.elements.kind import Kind
from req2uml.elements.use_cases.documentation import document
from req2uml.elements.use_cases.inheritance import with_deletions
from req2uml.elements.use_cases.outline import Outline, function_type
from req2uml.elements.use_cases.stand_ins import with_stand_ins
from req2uml.elements.use_cases.view import is_constraint, view
from req2uml.ml.tallies import grouped
from req2uml.model import Actor, Analysis, Entry, Model, Package, Relation, UseCase, by_name
from req2uml.reconcile.graph import ids, profile
from req2uml.reconcile.graph.nodes import Node, Part, element
from req2uml.reconcile.reuse import Named


class UseCases(Kind):
    _weights: Mapping[str, int]

    def named(self, model: Model) -> Iterator[Named]:
        yield from (Named(each.id, "uml:UseCase", (each.name,)) for each in model.use_cases.values())
        for each in sorted(model.packages.values(), key=lambda package: len(model.package_path(package.id))):
            yield Named(each.id, "uml:Package", (each.name,), each.parent_id or ids.MODEL)

    def with_stand_ins(self, model: Model, chosen: Mapping[str, str]) -> Model:
        return with_stand_ins(model, chosen)

    def derive(self, model: Model) -> Iterator[Part]:
        # A weight follows the function type that the user has set.
        model = with_deletions(model, lambda id_: id_ in self.last and id_ not in self.tree.nodes)
        use_cases = dict(model.use_cases)
        for id_, use_case in model.use_cases.items():
            if tags := self.tree.nodes.get(ids.stereotype(id_)):
                value = tags.attributes.get("functionType")
                if value != use_case.function_type and not self.last.holds(tags.id, "functionType", value):
                    use_cases[id_] = replace(use_case, function_type=function_type(value))
        self._weights = self.weigh(replace(model, use_cases=use_cases))
        return _Builder(model, self._weights).packages(None)

    def read(self, analysis: Analysis, obsolete: Collection[str]) -> Analysis:
        saved = Outline(self.tree.document, "").model(traces=False)
        for id_ in saved.use_cases.keys() & obsolete:
            saved.use_cases[id_] = replace(saved.use_cases[id_], is_obsolete=True)
        return view(analysis, saved, self.tree, self._weights)

    def imply(self, model: Model) -> Iterator[Part]:
        """An actor depends on each package in or below which it has a use case."""
        direct = {(actor_id, each.package_id) for each in model.use_cases.values() for actor_id in each.actor_ids}
        pairs = {(actor_id, outer.id) for actor_id, id_ in direct for outer in model.package_path(id_)[self.is_part :]}
        for actor_id, id_ in sorted(pairs):
            yield id_, element("Dependency", ids.dependency(id_, actor_id), client=[actor_id], supplier=[id_])


def _constraint(id_: str, text: str, constrained: Sequence[str], name: str | None = None) -> Node:
    expression = element("OpaqueExpression", f"{id_}.t", body=[text], language=["Natural language"])
    return element("Constraint", id_, name=name, constrainedElement=constrained, specification=expression)


def _association(use_case: UseCase, actor: Actor) -> Node:
    id_, name = ids.association(use_case.id, actor.id), actor.name.lower()
    role = f"{name} (actor)" if name == use_case.name.lower() else name
    ends = [
        element("Property", f"{id_}1", name=use_case.name.lower(), type=use_case.id, association=id_),
        element("Property", f"{id_}2", name=role, type=actor.id, association=id_),
    ]
    return element("Association", id_, memberEnd=[end.id for end in ends], ownedEnd=ends)


def _traced(entries: Sequence[Entry]) -> dict[str, list[str]]:
    """The tags that all stereotypes of requirements have."""
    timings = [
        f"{timing.pattern}: {bounds}" if (bounds := ", ".join(each.text for each in timing.bounds)) else timing.pattern
        for timing in filter(None, (entry.reading.timing for entry in entries))
    ]
    return {"requirements": list(dict.fromkeys(entry.id for entry in entries)), "timing": list(dict.fromkeys(timings))}


class _Builder:
    def __init__(self, model: Model, weights: Mapping[str, int]) -> None:
        self._model, self._weights = model, weights
        self._packages = grouped(by_name(model.packages.values()), lambda package: package.parent_id)
        self._use_cases = grouped(by_name(model.use_cases.values()), lambda use_case: use_case.package_id)
        self._constraints = grouped(filter(is_constraint, model.entries.values()), lambda entry: entry.package_id)
        self._relations = grouped(model.relations.values(), lambda relation: relation.source_id)
        self._points: dict[str, set[str]] = defaultdict(set)
        for relation in model.relations.values():
            if relation.type == "extend":
                self._points[relation.target_id].add(self._point_name(relation))

    def _point_name(self, extend: Relation) -> str:
        return extend.extension_point or self._model.use_cases[extend.source_id].name

    def packages(self, parent_id: str | None) -> Iterator[Part]:
        for record in self._packages[parent_id]:
            yield parent_id or ids.MODEL, self._package(record)
            for each in (each for each in self._use_cases[record.id] if not each.only_gathers):
                tags = {
                    "functionType": each.function_type,
                    "interaction": each.interaction,
                    **_traced(self._entries(each)),
                }
                id_, weight = ids.stereotype(each.id), self._weights.get(each.id)
                yield "", element(profile.FUNCTION, id_, base_UseCase=each.id, weight=weight, **tags)
            for entry in self._constraints[record.id]:
                base, kind = ids.constraint(entry.key), entry.reading.kind
                stereotype = profile.QUALITY if kind == "quality" else profile.RULE
                yield "", element(stereotype, ids.stereotype(base) + kind[0], base_Constraint=base, **_traced([entry]))
            yield from self.packages(record.id)

    def _entries(self, use_case: UseCase) -> list[Entry]:
        # In the order of their keys, which renumbering leaves alone.
        return [self._model.entries[key] for key in sorted(use_case.requirement_keys)]

    def _package(self, record: Package) -> Node:
        rules = [
            _constraint(ids.constraint(each.key), each.requirement.text, each.constrained_ids or [record.id], each.id)
            for each in self._constraints[record.id]
        ]
        contents = []
        if members := self._use_cases[record.id]:
            owned, listed = [self._use_case(each) for each in members], [each.id for each in members]
            contents = [
                element("Component", ids.subject(record.id), name=record.name, ownedUseCase=owned, useCase=listed),
                *(_association(each, self._model.actors[id_]) for each in members for id_ in each.joined_actor_ids),
            ]
        return element("Package", record.id, name=record.name, ownedRule=rules, packagedElement=contents)

    def _use_case(self, record: UseCase) -> Node:
        id_ = record.id
        # A relation's type is the name of the feature that holds it.
        owned = defaultdict(list)
        for relation in self._relations.get(id_, ()):
            owned[str(relation.type)].append(self._relation(relation))
        for entry in self._entries(record):
            trace = element("Comment", ids.trace(id_, entry.key), body=document(entry), annotatedElement=[id_])
            owned["ownedComment"].append(trace)
        for name in sorted(self._points.get(id_, ())):
            owned["extensionPoint"].append(element("ExtensionPoint", ids.extension_point(id_, name), name=name))
        subject, is_abstract = ids.subject(record.package_id), "true" if record.only_gathers else None
        return element("UseCase", id_, name=record.name, isAbstract=is_abstract, subject=[subject], **owned)

    def _relation(self, relation: Relation) -> Node:
        id_, target = relation.id, relation.target_id
        if relation.type == "generalization":
            return element("Generalization", id_, general=target)
        if relation.type == "include":
            return element("Include", id_, addition=target)
        point = ids.extension_point(target, self._point_name(relation))
        condition = relation.condition and _constraint(f"{id_}.c", relation.condition, [id_])
        return element("Extend", id_, condition=condition, extendedCase=target, extensionLocation=[point])
