"""What the report's scripts know of each item, to search, filter and correct it without reading the page."""

import json
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

import msgspec

from req2uml.elements.corrector import performers
from req2uml.model import Actor, Model
from req2uml.reconcile.corrections.references import plain_reference
from req2uml.writers.report.listing import RequirementRow, UseCaseRow
from req2uml.writers.report.references import Element, References
from req2uml.writers.report.sections import Section

_Targets = dict[str, dict[str, Any]]


class Item(msgspec.Struct, omit_defaults=True, gc=False):
    """`reference` is how a correction names it, if not by its name. `more` is further text to search in."""

    id: str
    kind: str
    name: str
    reference: str = ""
    wordings: list[str] = []
    title: str = ""
    text: str = ""
    more: str = ""
    package: str | None = None
    actors: list[str] = []
    use_cases: Sequence[str] = ()
    requirements: list[str] = []
    tags: list[str] = []
    include: list[str] = []
    extend: list[str] = []
    generalization: list[str] = []
    function_type: str | None = None
    interaction: str | None = None
    summary: str | None = None
    only_gathers: bool = False
    obsolete: bool = False
    moved: bool = False
    read_use_cases: list[str] = []
    read_actors: list[str] = []
    nature: str = ""
    timing: str | None = None


def as_json(items: Iterable[Item]) -> bytes:
    """Each on a line and before a comma, as they may stand in a script element."""
    listed = list(items)
    try:
        lines = msgspec.json.Encoder().encode_lines(listed)
    except UnicodeError:
        # Python's encoder takes a lone surrogate, and writes its code.
        lines = "".join(json.dumps(each) + "\n" for each in msgspec.to_builtins(listed)).encode()
    return lines.replace(b"<", b"\\u003c").replace(b"\n", b",\n")


def items_of_model(
    model: Model, references: References, sections: Iterable[Section], actors: list[Actor]
) -> Iterator[Item]:
    """The packages, actors and classes."""
    element, name_of = partial(_element, _targets(model, model.actors), references), references.to_element
    uses = Counter(plain_reference(name_of("package", package)) for package in model.packages.values())
    for section in sections:
        item = element("package", section.package)
        item.title, item.package = section.title, section.package.parent_id
        if uses[plain_reference(item.reference or item.name)] > 1:
            item.reference = "/".join(name_of("package", each) for each in model.package_path(item.id))
        yield item
    yield from (element("actor", actor) for actor in actors)
    for _, each in sorted(model.domain.classes.items()):
        item = element("domain_class", each)
        item.requirements, item.obsolete = list(each.requirement_keys), each.is_obsolete
        item.more = "\n".join([attribute.name for attribute in each.attributes])
        yield item


def items_of_rows(
    model: Model, references: References, use_cases: list[UseCaseRow], requirements: list[RequirementRow]
) -> Iterator[Item]:
    targets = _targets(model, model.use_cases)
    for row in use_cases:
        use_case = row.use_case
        item = _element(targets, references, "use_case", use_case)
        item.package, item.summary, item.tags = use_case.package_id, use_case.part_of, row.tags
        item.actors = [actor.id for actor in row.actors]
        item.requirements = [entry.key for entry in row.requirements]
        item.function_type, item.interaction = use_case.function_type, use_case.interaction
        item.only_gathers, item.obsolete = use_case.only_gathers, use_case.is_obsolete
        if references.moved:
            names = item.reference or item.name, *references.wordings.get(use_case.id, ())
            item.moved = any(plain_reference(name) in references.moved for name in names)
        yield item
    yield from (_requirement(row, references.to_requirement(row.entry)) for row in requirements)


def _targets(model: Model, sources: Container[str]) -> _Targets:
    targets: _Targets = defaultdict(lambda: defaultdict(list))
    for _, relation in sorted(pair for pair in model.relations.items() if pair[1].source_id in sources):
        targets[relation.source_id][relation.type].append(relation.target_id)
    return targets


def _element(targets: _Targets, references: References, kind: str, element: Element) -> Item:
    wordings, reference = references.wordings.get(element.id, []), references.to_element(kind, element)
    own = "" if reference == element.name else reference, wordings[1:] and wordings
    return Item(element.id, kind, element.name, *own, **targets.get(element.id, {}))


def _requirement(row: RequirementRow, reference: str) -> Item:
    entry = row.entry
    as_read = entry.as_read or entry.reading
    return Item(
        entry.key,
        "requirement",
        entry.id,
        "" if reference == entry.id else reference,
        text=entry.requirement.text,
        more="\n".join(_further_text(row)),
        package=entry.package_id,
        actors=row.actor_ids,
        use_cases=entry.use_case_ids,
        tags=row.tags,
        read_use_cases=[goal.name for goal in as_read.goals],
        read_actors=performers(as_read),
        nature=entry.reading.kind,
        timing=entry.reading.timing.pattern if entry.reading.timing else None,
    )


def _further_text(row: RequirementRow) -> Iterator[str]:
    yield from row.entry.requirement.acceptance_criteria
    if described := row.entry.requirement.description:
        yield from (*described.preconditions, *described.postconditions)
        yield from (each.condition for each in described.alternatives)
        flows = (described.flow, *(each.steps for each in described.alternatives))
        yield from (step.text for flow in flows for step in flow)
