"""The domain's classes as UML elements, in a package of their own."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import partial

from req2uml.elements.classes import notes
from req2uml.elements.classes.outline import edited_domain
from req2uml.elements.kind import Kind
from req2uml.model import Analysis, Attribute, ClassAssociation, Domain, DomainClass, Enumeration, Model
from req2uml.reconcile.bundles import Bundle, bundle
from req2uml.reconcile.graph import ids
from req2uml.reconcile.graph.nodes import Node, Part, element, link
from req2uml.reconcile.identity import element_id
from req2uml.reconcile.meaning import fold
from req2uml.reconcile.reuse import Named

_LIBRARY = "pathmap://UML_LIBRARIES/UMLPrimitiveTypes.library.uml"
_PRIMITIVE = ("String", "Integer", "Real", "Boolean")


class Classes(Kind):
    def named(self, model: Model) -> Iterator[Named]:
        domain = model.domain
        if domain.classes:
            yield Named(domain.id, "uml:Package", (_package_name(model),), ids.MODEL)
        yield from (Named(each.id, "uml:Class", (each.name, *each.spellings)) for each in domain.classes.values())
        yield from (Named(each.id, "uml:Enumeration", (each.name,)) for each in domain.enumerations.values())
        for owner in domain.classes.values():
            yield from (Named(each.id, "uml:Property", (each.name,), owner.id) for each in owner.attributes)
        for values in domain.enumerations.values():
            yield from (Named(each.id, "uml:EnumerationLiteral", (each.name,), values.id) for each in values.literals)

    def with_stand_ins(self, model: Model, chosen: Mapping[str, str]) -> Model:
        def now(id_: str) -> str:
            return chosen.get(id_, id_)

        def rows(old: tuple[Attribute, ...]) -> tuple[Attribute, ...]:
            return tuple(
                replace(row, id=now(row.id), enumeration_id=now(row.enumeration_id or "") or None) for row in old
            )

        domain = model.domain
        classes = {
            now(id_): replace(
                each,
                id=now(id_),
                attributes=rows(each.attributes),
                general_ids=tuple(now(general) for general in each.general_ids if now(general) != now(id_)),
            )
            for id_, each in domain.classes.items()
        }
        enumerations = {
            now(id_): replace(each, id=now(id_), literals=rows(each.literals))
            for id_, each in domain.enumerations.items()
        }
        associations = {
            id_: replace(each, ends=(now(each.ends[0]), now(each.ends[1])))
            for id_, each in domain.associations.items()
            if now(each.ends[0]) != now(each.ends[1])
        }
        return replace(model, domain=Domain(now(domain.id), classes, enumerations, associations))

    def derive(self, model: Model) -> Iterator[Part | Bundle]:
        domain = model.domain
        if not domain.classes:
            return
        yield ids.MODEL, element("Package", domain.id, name=_package_name(model))
        classes = sorted(domain.classes.values(), key=lambda each: (fold(each.name), each.id))
        for each in classes:
            basis = domain.id, each, [model.entries[key].id for key in each.requirement_keys]
            yield Bundle(basis, partial(_class, each, model))
        types = {row.type for each in classes for row in each.attributes if row.type and not row.enumeration_id}
        yield bundle(_types, domain.id, list(domain.enumerations.values()), sorted(types - {*_PRIMITIVE}))
        names = _association_names(domain)
        roles = {end: domain.classes[end].name.lower() for each in domain.associations.values() for end in each.ends}
        named = [(replace(each, requirement_keys=()), names[id_]) for id_, each in domain.associations.items()]
        yield bundle(_associations, domain.id, named, roles)

    def read(self, analysis: Analysis, obsolete: Collection[str]) -> Analysis:
        generated = analysis.model.domain
        # With classes turned off, the user's own are no part of the views.
        if not generated.id:
            return analysis
        domain = edited_domain(self.tree, generated, _association_names(generated), obsolete)
        return replace(analysis, model=replace(analysis.model, domain=domain))


def _package_name(model: Model) -> str:
    taken = {fold(package.name) for package in model.packages.values() if not package.parent_id}
    return "Domain classes" if "domain" in taken else "Domain"


def _type_id(name: str) -> str:
    return element_id("type", name)


def _types(package_id: str, enumerations: list[Enumeration], primitive: list[str]) -> Iterator[Part]:
    for each in sorted(enumerations, key=lambda each: (fold(each.name), each.id)):
        literals = [element("EnumerationLiteral", literal.id, name=literal.name) for literal in each.literals]
        yield package_id, element("Enumeration", each.id, name=each.name, ownedLiteral=literals)
    yield from ((package_id, element("PrimitiveType", _type_id(name), name=name)) for name in primitive)


def _class(record: DomainClass, model: Model) -> Iterator[Part]:
    id_ = record.id
    node = element(
        "Class",
        id_,
        name=record.name,
        ownedComment=list(notes.written(record, model)),
        generalization=[element("Generalization", f"{id_}.g{ids.mark(g)}", general=g) for g in record.general_ids],
        ownedAttribute=[element("Property", row.id, name=row.name, type=_type(row)) for row in record.attributes],
    )
    yield model.domain.id, node


def _type(attribute: Attribute) -> Node | str | None:
    if attribute.enumeration_id or not attribute.type:
        return attribute.enumeration_id
    is_primitive = attribute.type in _PRIMITIVE
    return link("PrimitiveType", f"{_LIBRARY}#{attribute.type}") if is_primitive else _type_id(attribute.type)


def _association_names(domain: Domain) -> dict[str, str]:
    """UML wants the names in a package to differ, so a verb that several share comes with its classes."""
    uses = Counter(each.name for each in domain.associations.values())
    return {
        id_: f"{source} {each.name} {target}" if each.name and uses[each.name] > 1 else each.name
        for id_, each in domain.associations.items()
        for source, target in [[domain.classes[end].name for end in each.ends]]
    }


def _associations(package_id: str, named: list[tuple[ClassAssociation, str]], roles: dict[str, str]) -> list[Part]:
    return [(package_id, _association(record, name, roles)) for record, name in named]


def _association(record: ClassAssociation, name: str, roles: Mapping[str, str]) -> Node:
    ends = []
    # Papyrus wants the end at an edge's target first.
    for class_id, multiplicity in zip(record.ends[::-1], record.multiplicities[::-1], strict=True):
        id_, bounds = f"{record.id}{1 + (class_id == max(record.ends))}", {}
        if multiplicity:
            low, high = multiplicity.partition("..")[0], multiplicity.rpartition("..")[2]
            bounds["lowerValue"] = element("LiteralInteger", f"{id_}l", value=low if low != "0" else None)
            bounds["upperValue"] = element("LiteralUnlimitedNatural", f"{id_}u", value=high)
        ends.append(element("Property", id_, name=roles[class_id], type=class_id, association=record.id, **bounds))
    return element("Association", record.id, name=name, memberEnd=[end.id for end in ends], ownedEnd=ends)
