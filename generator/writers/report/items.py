"""What the report's scripts know of each item, to search, filter and correct it without reading the page."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import msgspec

from req2uml.corrections import Correction, Move, Rename
from req2uml.elements.corrector import performers
from req2uml.ml.tallies import grouped
from req2uml.model import Actor, Analysis, DomainClass, Entry, Package, UseCase
from req2uml.reconcile.corrections.references import plain_reference
from req2uml.writers.report.listing import Listing, RequirementRow, UseCaseRow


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


def _names_as_read(analysis: Analysis, kind: str) -> dict[str, list[str]]:
    """By id, before corrections and edits."""
    rows = analysis.state.get(kind, {}) | (analysis.state.get("summary", {}) if kind == "use_case" else {})
    return {id_: [row["name"], *row.get("also", ())] for id_, row in rows.items()}


def is_read(analysis: Analysis, kind: str, name: str) -> bool:
    """Whether an element has this name without a rename."""
    names = (each for own in _names_as_read(analysis, kind).values() for each in own)
    return plain_reference(name) in map(plain_reference, names)


class _Names:
    """The name by which a correction finds an element of one kind. An edit in Papyrus may show it under another."""

    def __init__(self, analysis: Analysis, kind: str, shown: Sequence[str], corrections: Sequence[Correction]) -> None:
        self.as_read = _names_as_read(analysis, kind)
        given = [getattr(each, "to", "") for each in corrections if isinstance(each, Rename) and getattr(each, kind)]
        given += [name for each in corrections for name in getattr(each, "into", ())]
        given += [actor for each in corrections if kind == "actor" and (actor := getattr(each, "actor", None))]
        taken = (name for id_ in shown for name in self.as_read.get(id_, ()))
        self._given = set(map(plain_reference, given)).difference(map(plain_reference, taken if given else ()))

    def of(self, element: Actor | DomainClass | Package | UseCase) -> str:
        own = self.as_read.get(element.id, [element.name])
        return element.name if element.name in own or plain_reference(element.name) in self._given else own[0]


class Items:
    def __init__(self, analysis: Analysis, listing: Listing, corrections: Sequence[Correction]) -> None:
        model = self._model = analysis.model
        self._listing = listing
        elements = {
            "use_case": list(model.use_cases),
            "actor": list(model.actors),
            "package": list(model.packages),
            "domain_class": list(model.domain.classes),
        }
        self._names = {kind: _Names(analysis, kind, ids, corrections) for kind, ids in elements.items()}
        sharing = grouped(model.entries.values(), lambda entry: plain_reference(entry.id)).values()
        self._ambiguous = {entry.id for entries in sharing if len(entries) > 1 for entry in entries}
        self._moved = {plain_reference(each.use_case or "") for each in corrections if isinstance(each, Move)}
        self._targets: dict[str, dict[str, Any]] = defaultdict(lambda: defaultdict(list))
        for _, relation in sorted(model.relations.items()):
            self._targets[relation.source_id][relation.type].append(relation.target_id)

    def reference(self, entry: Entry) -> str:
        """How a correction names a requirement."""
        return entry.requirement.text if entry.id in self._ambiguous else entry.id

    def __iter__(self) -> Iterator[str]:
        """Pieces of a JSON list that may stand in a script element."""
        items, comma = self._items(), ""
        while some := list(islice(items, 200)):
            try:
                text = msgspec.json.encode(some).decode()
            except UnicodeError:
                # A lone surrogate, which the page replaces.
                text = json.dumps(msgspec.to_builtins(some), ensure_ascii=False, separators=(",", ":"))
            yield comma + text[1:-1].replace("<", "\\u003c").replace('},{"id":', '}\n,{"id":') + "\n"
            comma = ","

    def _items(self) -> Iterator[Item]:
        yield from self._packages()
        yield from (self._element("actor", actor) for actor in self._listing.actors)
        for _, each in sorted(self._model.domain.classes.items()):
            item = self._element("domain_class", each)
            item.requirements, item.obsolete = list(each.requirement_keys), each.is_obsolete
            item.more = "\n".join([attribute.name for attribute in each.attributes])
            yield item
        yield from map(self._use_case, self._listing.use_cases.values())
        yield from map(self._requirement, self._listing.requirements.values())

    def _element(self, kind: str, element: Actor | DomainClass | Package | UseCase) -> Item:
        names = self._names[kind]
        wordings, reference = names.as_read.get(element.id, []), names.of(element)
        own = "" if reference == element.name else reference, wordings[1:] and wordings
        return Item(element.id, kind, element.name, *own, **self._targets.get(element.id, {}))

    def _packages(self) -> Iterator[Item]:
        names = self._names["package"]
        uses = Counter(plain_reference(names.of(package)) for package in self._model.packages.values())
        for id_, section in self._listing.sections.items():
            item = self._element("package", section.package)
            item.title, item.package = section.title, section.package.parent_id
            if uses[plain_reference(item.reference or item.name)] > 1:
                item.reference = "/".join(map(names.of, self._model.package_path(id_)))
            yield item

    def _use_case(self, row: UseCaseRow) -> Item:
        use_case = row.use_case
        item = self._element("use_case", use_case)
        item.package, item.summary, item.tags = use_case.package_id, use_case.part_of, row.tags
        item.actors = [actor.id for actor in row.actors]
        item.requirements = [entry.key for entry in row.requirements]
        item.function_type, item.interaction = use_case.function_type, use_case.interaction
        item.only_gathers, item.obsolete = use_case.only_gathers, use_case.is_obsolete
        if self._moved:
            names = item.reference or item.name, *self._names["use_case"].as_read.get(use_case.id, ())
            item.moved = not self._moved.isdisjoint(map(plain_reference, names))
        return item

    def _requirement(self, row: RequirementRow) -> Item:
        entry = row.entry
        as_read = entry.as_read or entry.reading
        return Item(
            entry.key,
            "requirement",
            entry.id,
            "" if (reference := self.reference(entry)) == entry.id else reference,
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
