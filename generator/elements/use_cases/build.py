"""Use cases as UML elements, with their packages and the constraints in those."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from req2uml.elements.kind import Kind
from req2uml.elements.use_cases.documentation import document
from req2uml.elements.use_cases.inheritance import with_deletions
from req2uml.elements.use_cases.outline import Outline, function_type
from req2uml.elements.use_cases.stand_ins import with_stand_ins
from req2uml.elements.use_cases.view import is_constraint, view
from req2uml.ml.tallies import grouped
from req2uml.model import Analysis, Entry, Model, Relation, UseCase, by_name
from req2uml.reconcile.bundles import Bundle, bundle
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

    def derive(self, model: Model) -> Iterator[Part | Bundle]:
        # A weight follows the function type that the user has set.
        model = with_deletions(model, lambda id_: id_ not in self.tree and id_ in self.last)
        use_cases = dict(model.use_cases)
        for id_, use_case in model.use_cases.items():
            if tags := self.tree.nodes.get(ids.stereotype(id_)):
                value = tags.attributes.get("functionType")
                if value != use_case.function_type and not self.last.holds(tags.id, "functionType", value):
                    use_cases[id_] = replace(use_case, function_type=function_type(value))
        self._weights = self.weigh(replace(model, use_cases=use_cases))
        return _Contents(model, self._weights).packages(None)

    def read(self, analysis: Analysis, obsolete: Collection[str]) -> Analysis:
        saved = Outline(self.tree.document, "").model(traces=False)
        for id_ in saved.use_cases.keys() & obsolete:
            saved.use_cases[id_] = replace(saved.use_cases[id_], is_obsolete=True)
        return view(analysis, saved, self.tree, self._weights)

    def imply(self, model: Model) -> Iterator[Bundle]:
        """An actor depends on each package in or below which it has a use case."""
        direct, actor_ids = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
        for each in model.use_cases.values():
            direct[each.package_id].update(each.actor_ids)
        for id_, own in direct.items():
            for outer in model.package_path(id_)[self.is_part :] if own else ():
                actor_ids[outer.id] |= own
        return (bundle(_dependencies, id_, sorted(own)) for id_, own in sorted(actor_ids.items()))


class _Trace(NamedTuple):
    key: str
    id: str
    text: str
    timing: str


class _Function(NamedTuple):
    """`relations` come with the names of their extension points, and `actors` are ids and names."""

    use_case: UseCase
    weight: int | None
    traces: list[_Trace]
    relations: list[tuple[Relation, str]]
    points: list[str]
    actors: list[tuple[str, str]]


class _Rule(NamedTuple):
    trace: _Trace
    kind: str
    constrained_ids: Sequence[str]


class _Contents:
    """Gathers just what the elements of each package say, so that a change elsewhere leaves its bundle alone."""

    def __init__(self, model: Model, weights: Mapping[str, int]) -> None:
        self._model, self._weights = model, weights
        self._packages = grouped(by_name(model.packages.values()), lambda package: package.parent_id)
        self._use_cases = grouped(by_name(model.use_cases.values()), lambda use_case: use_case.package_id)
        self._constraints = grouped(filter(is_constraint, model.entries.values()), lambda entry: entry.package_id)
        self._relations: dict[str, list[tuple[Relation, str]]] = defaultdict(list)
        self._points: dict[str, set[str]] = defaultdict(set)
        for relation in model.relations.values():
            point = ""
            if relation.type == "extend":
                point = relation.extension_point or model.use_cases[relation.source_id].name
                self._points[relation.target_id].add(point)
            self._relations[relation.source_id].append((relation, point))

    def packages(self, parent_id: str | None) -> Iterator[Part | Bundle]:
        for record in self._packages[parent_id]:
            yield parent_id or ids.MODEL, element("Package", record.id, name=record.name)
            rules = [
                _Rule(_trace(each, each.requirement.text), each.reading.kind, each.constrained_ids or [record.id])
                for each in self._constraints[record.id]
            ]
            yield bundle(_held, record.id, record.name, [*map(self._function, self._use_cases[record.id])], rules)
            yield from self.packages(record.id)

    def _function(self, use_case: UseCase) -> _Function:
        id_, model = use_case.id, self._model
        # In the order of their keys, which renumbering leaves alone.
        traces = [_trace(model.entries[key], document(model.entries[key])) for key in sorted(use_case.requirement_keys)]
        actors = [(each, model.actors[each].name) for each in use_case.joined_actor_ids]
        relations, points = self._relations.get(id_, []), sorted(self._points.get(id_, ()))
        return _Function(use_case, self._weights.get(id_), traces, relations, points, actors)


def _trace(entry: Entry, text: str) -> _Trace:
    if not (timing := entry.reading.timing):
        return _Trace(entry.key, entry.id, text, "")
    bounds = ", ".join(each.text for each in timing.bounds)
    return _Trace(entry.key, entry.id, text, f"{timing.pattern}: {bounds}" if bounds else timing.pattern)


def _held(package_id: str, name: str, functions: list[_Function], rules: list[_Rule]) -> Iterator[Part]:
    """What a package holds but for other packages, and its stereotypes."""
    for trace, _, constrained_ids in rules:
        yield package_id, _constraint(ids.constraint(trace.key), trace.text, constrained_ids, trace.id)
    if functions:
        owned, listed = [*map(_use_case, functions)], [each.use_case.id for each in functions]
        yield package_id, element("Component", ids.subject(package_id), name=name, ownedUseCase=owned, useCase=listed)
    yield from ((package_id, _association(each.use_case, *actor)) for each in functions for actor in each.actors)
    for use_case, weight, traces, *_ in (each for each in functions if not each.use_case.only_gathers):
        tags = {"functionType": use_case.function_type, "interaction": use_case.interaction, **_traced(traces)}
        yield (
            "",
            element(profile.FUNCTION, ids.stereotype(use_case.id), base_UseCase=use_case.id, weight=weight, **tags),
        )
    for trace, kind, _ in rules:
        base, stereotype = ids.constraint(trace.key), profile.QUALITY if kind == "quality" else profile.RULE
        yield "", element(stereotype, ids.stereotype(base) + kind[0], base_Constraint=base, **_traced([trace]))


def _traced(traces: Sequence[_Trace]) -> dict[str, list[str]]:
    """The tags that all stereotypes of requirements have."""
    timings = dict.fromkeys(each.timing for each in traces if each.timing)
    return {"requirements": list(dict.fromkeys(each.id for each in traces)), "timing": list(timings)}


def _constraint(id_: str, text: str, constrained: Sequence[str], name: str | None = None) -> Node:
    expression = element("OpaqueExpression", f"{id_}.t", body=[text], language=["Natural language"])
    return element("Constraint", id_, "ownedRule", name=name, constrainedElement=constrained, specification=expression)


def _association(use_case: UseCase, actor_id: str, actor_name: str) -> Node:
    id_, name = ids.association(use_case.id, actor_id), actor_name.lower()
    role = f"{name} (actor)" if name == use_case.name.lower() else name
    ends = [
        element("Property", f"{id_}1", name=use_case.name.lower(), type=use_case.id, association=id_),
        element("Property", f"{id_}2", name=role, type=actor_id, association=id_),
    ]
    return element("Association", id_, memberEnd=[end.id for end in ends], ownedEnd=ends)


def _use_case(function: _Function) -> Node:
    record, id_ = function.use_case, function.use_case.id
    # A relation's type is the name of the feature that holds it.
    owned = defaultdict(list)
    for relation, point in function.relations:
        owned[str(relation.type)].append(_relation(relation, point))
    for trace in function.traces:
        comment = element("Comment", ids.trace(id_, trace.key), body=trace.text, annotatedElement=[id_])
        owned["ownedComment"].append(comment)
    for name in function.points:
        owned["extensionPoint"].append(element("ExtensionPoint", ids.extension_point(id_, name), name=name))
    subject, is_abstract = ids.subject(record.package_id), "true" if record.only_gathers else None
    return element("UseCase", id_, name=record.name, isAbstract=is_abstract, subject=[subject], **owned)


def _relation(relation: Relation, point: str) -> Node:
    id_, target = relation.id, relation.target_id
    if relation.type == "generalization":
        return element("Generalization", id_, general=target)
    if relation.type == "include":
        return element("Include", id_, addition=target)
    condition = relation.condition and _constraint(f"{id_}.c", relation.condition, [id_])
    location = [ids.extension_point(target, point)]
    return element("Extend", id_, condition=condition, extendedCase=target, extensionLocation=location)


def _dependencies(package_id: str, actor_ids: list[str]) -> Iterator[Part]:
    for id_ in actor_ids:
        yield package_id, element("Dependency", ids.dependency(package_id, id_), client=[id_], supplier=[package_id])
