"""Build the UML elements of a model."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

from req2uml.elements.use_cases.documentation import document
from req2uml.model import Actor, Entry, Model, Package, Relation, UseCase
from req2uml.papyrus.xmi import ID, WRAPPER, Node
from req2uml.reconcile.graph import ids, profile
from req2uml.reconcile.graph.metamodel import create, to_node
from req2uml.writers.templating import xml_safe

Part = tuple[str, Node]
"""An element with its contents, after the id of its owner. The owner of a file's roots has the empty id."""

Named = TypeVar("Named", Actor, Package, UseCase)


def empty_document() -> Node:
    header = {
        "xmi:version": "20131001",
        "xmlns:xmi": "http://www.omg.org/spec/XMI/20131001",
        "xmlns:ecore": "http://www.eclipse.org/emf/2002/Ecore",
        "xmlns:uml": "http://www.eclipse.org/uml2/5.0.0/UML",
    }
    return Node(WRAPPER, header)


def build(model: Model, weights: Mapping[str, int]) -> Iterator[Part]:
    """The elements, owners first. `weights` are the use cases' function points, by id.

    Packages are built one by one, since pyecore's objects for a large model would take gigabytes at once.
    """
    yield "", Node("uml:Model", {ID: ids.MODEL, "name": xml_safe(model.name)}, [profile.application()])
    builder = _Builder(model, weights)
    for actor in _by_name(model.actors.values()):
        yield ids.MODEL, to_node(builder.actor(actor), "packagedElement")
    yield from builder.packages(None)


def dependency(actor_id: str, package_id: str) -> Part:
    """What the line from an actor to a package in an overview stands for."""
    ends = {"client": [create("Actor", actor_id)], "supplier": [create("Package", package_id)]}
    return package_id, to_node(create("Dependency", ids.dependency(package_id, actor_id), **ends), "packagedElement")


def is_constraint(entry: Entry) -> bool:
    return not entry.use_case_ids and entry.reading.kind != "other"


def _by_name(records: Iterable[Named]) -> list[Named]:
    return sorted(records, key=lambda record: (record.name.casefold(), record.id))


def _constraint(id_: str, text: str, constrained: list[Any], name: str | None = None) -> Any:
    expression = create("OpaqueExpression", f"{id_}.t", body=[text], language=["Natural language"])
    return create("Constraint", id_, name=name, constrainedElement=constrained, specification=expression)


class _Builder:
    """An element outside the package in hand is referred to through a stand-in with its id."""

    def __init__(self, model: Model, weights: Mapping[str, int]) -> None:
        self._model, self._weights = model, weights
        self._packages: dict[str | None, list[Package]] = defaultdict(list)
        self._use_cases: dict[str, list[UseCase]] = defaultdict(list)
        self._constraints: dict[str, list[Entry]] = defaultdict(list)
        self._relations: dict[str, list[Relation]] = defaultdict(list)
        self._points: dict[str, set[str]] = defaultdict(set)
        self._actors: dict[str, Any] = {}
        for package in _by_name(model.packages.values()):
            self._packages[package.parent_id].append(package)
        for use_case in _by_name(model.use_cases.values()):
            self._use_cases[use_case.package_id].append(use_case)
        for entry in filter(is_constraint, model.entries.values()):
            self._constraints[entry.package_id].append(entry)
        for relation in model.relations.values():
            self._relations[relation.source_id].append(relation)
            if relation.type == "extend":
                self._points[relation.target_id].add(self._point_name(relation))

    def _point_name(self, extend: Relation) -> str:
        return extend.extension_point or self._model.use_cases[extend.source_id].name

    def actor(self, record: Actor) -> Any:
        return self._with_relations(create("Actor", record.id, name=record.name), record.id)

    def packages(self, parent_id: str | None) -> Iterator[Part]:
        for record in self._packages[parent_id]:
            yield parent_id or ids.MODEL, to_node(self._package(record), "packagedElement")
            for use_case in self._use_cases[record.id]:
                yield "", profile.function(use_case, self._entries(use_case), self._weights.get(use_case.id))
            for entry in self._constraints[record.id]:
                yield "", profile.quality_or_rule(entry)
            yield from self.packages(record.id)

    def _entries(self, use_case: UseCase) -> list[Entry]:
        # In the order of their keys, which renumbering leaves alone.
        return [self._model.entries[key] for key in sorted(use_case.requirement_keys)]

    def _package(self, record: Package) -> Any:
        package = create("Package", record.id, name=record.name)
        for entry in self._constraints[record.id]:
            constrained = [create("UseCase", id_) for id_ in entry.constrained_ids] or [package]
            package.ownedRule.append(
                _constraint(ids.constraint(entry.key), entry.requirement.text, constrained, entry.id)
            )
        if not self._use_cases[record.id]:
            return package
        self._actors = {}
        subject = create("Component", ids.subject(record.id), name=record.name)
        package.packagedElement.append(subject)
        for each in self._use_cases[record.id]:
            use_case = self._use_case(each)
            subject.ownedUseCase.append(use_case)
            subject.useCase.append(use_case)
            for actor_id in each.actor_ids:
                package.packagedElement.append(self._association(use_case, each, self._model.actors[actor_id]))
        return package

    def _use_case(self, record: UseCase) -> Any:
        use_case = create("UseCase", record.id, name=record.name)
        for entry in self._entries(record):
            trace = create("Comment", ids.trace(record.id, entry.key), body=document(entry))
            trace.annotatedElement.append(use_case)
            use_case.ownedComment.append(trace)
        for name in sorted(self._points.get(record.id, ())):
            use_case.extensionPoint.append(create("ExtensionPoint", ids.extension_point(record.id, name), name=name))
        return self._with_relations(use_case, record.id)

    def _association(self, use_case: Any, record: UseCase, actor: Actor) -> Any:
        if actor.id not in self._actors:
            self._actors[actor.id] = create("Actor", actor.id)
        id_ = ids.association(record.id, actor.id)
        name = actor.name.lower()
        ends = [
            create("Property", f"{id_}1", name=record.name.lower(), type=use_case),
            create("Property", f"{id_}2", name=f"{name} (actor)" if name == record.name.lower() else name),
        ]
        ends[1].type = self._actors[actor.id]
        return create("Association", id_, memberEnd=ends, ownedEnd=ends)

    def _with_relations(self, source: Any, source_id: str) -> Any:
        for relation in self._relations.get(source_id, ()):
            target = create(source.eClass.name, relation.target_id)
            if relation.type == "generalization":
                source.generalization.append(create("Generalization", relation.id, general=target))
            elif relation.type == "include":
                source.include.append(create("Include", relation.id, addition=target))
            else:
                point = create("ExtensionPoint", ids.extension_point(relation.target_id, self._point_name(relation)))
                extend = create("Extend", relation.id, extendedCase=target, extensionLocation=[point])
                if relation.condition:
                    extend.condition = _constraint(f"{relation.id}.c", relation.condition, [extend])
                source.extend.append(extend)
        return source
