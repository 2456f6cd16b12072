"""The document's headings, and what stands under them beyond the report's listing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from req2uml.diagrams import kind_of
from req2uml.diagrams.records import Diagram
from req2uml.elements.sizing import Size
from req2uml.ml.tallies import collected
from req2uml.model import DomainClass, Entry, Enumeration, Model, by_name, natural_order
from req2uml.requirements import Description, Requirement
from req2uml.writers.report.listing import Listing, points_of
from req2uml.writers.report.sections import sections_of

# Beyond this, the table of contents stops at packages.
_MOST_LISTED_USE_CASES = 200


class Heading(NamedTuple):
    level: int
    text: str
    bookmark: str


class Outline:
    """`headings` are by an element's id or a chapter's name. `diagrams` are by the key of their heading."""

    def __init__(self, model: Model, diagrams: Sequence[Diagram], size: Size) -> None:
        self._model, self.listing = model, Listing(model, points_of(size))
        self.sections = sections_of(model, size)
        self.depth = 3 if len(model.use_cases) <= _MOST_LISTED_USE_CASES else 2
        self.timed = [row.entry for row in self.listing.requirements.values() if row.entry.reading.timing]
        self.diagrams: dict[str, list[Diagram]] = defaultdict(list)
        for diagram in (each for each in diagrams if each.shapes):
            key = "Domain model" if kind_of(diagram).heading else diagram.use_case_id or diagram.package_id
            self.diagrams[key or "Overview"].append(diagram)
        # Word hides the bookmarks that start with an underscore.
        self.headings = {
            key: Heading(level, text, f"_Ref9{number:08}") for number, (key, level, text) in enumerate(self._headings())
        }
        rows = self.listing.use_cases.values()
        self.use_cases_of = collected((actor.id, row.use_case) for row in rows for actor in row.actors)
        of_actors = (each for each in model.relations.values() if each.source_id in model.actors)
        self.generals = collected((each.source_id, model.actors[each.target_id].name) for each in of_actors)

    def _headings(self) -> Iterator[tuple[str, int, str]]:
        yield from ((name, 1, name) for name in ("Overview", "Actors", "Use cases"))
        for id_, section in self.sections.items():
            yield id_, 2, section.title
            yield from ((row.use_case.id, 3, row.use_case.name) for row in self.listing.use_cases_in[id_])
        chapters = {
            "Domain model": self._model.domain.classes,
            "Size": True,
            "Timing": self.timed,
            "Traceability": True,
        }
        yield from ((name, 1, name) for name, has_contents in chapters.items() if has_contents)

    @staticmethod
    def beside_flows(entries: list[Entry], description: Description | None) -> list[Entry]:
        """Without those that the flows show in full."""
        if not description:
            return entries
        steps = [*description.flow, *(step for each in description.alternatives for step in each.steps)]

        def is_shown(own: Requirement) -> bool:
            return bool(own.details) and not own.acceptance_criteria and any(own.text in step.text for step in steps)

        return [entry for entry in entries if not is_shown(entry.requirement)]

    def classes(self) -> Iterator[tuple[DomainClass | Enumeration, list[str], list[str], list[str]]]:
        """Each with its attributes or values, its relations in words, and the ids of its requirements."""
        domain, entries, related = self._model.domain, self._model.entries, defaultdict(list)
        for each in domain.associations.values():
            ends = zip((domain.classes[id_].name for id_ in each.ends), each.multiplicities, strict=True)
            counts = [f"{name} [{number}]" if number else name for name, number in ends]
            related[each.ends[0]].append(f" {each.name or '–'} ".join(counts))
        for record in by_name(domain.classes.values()):
            attributes = [f"{each.name}: {each.type}" if each.type else each.name for each in record.attributes]
            generals = [f"is a kind of {domain.classes[id_].name}" for id_ in record.general_ids]
            traced = sorted({entries[key].id for key in record.requirement_keys if key in entries}, key=natural_order)
            yield record, attributes, [*generals, *sorted(related[record.id])], traced
        for values in by_name(domain.enumerations.values()):
            yield values, [f"one of: {', '.join(each.name for each in values.literals)}"], [], []
