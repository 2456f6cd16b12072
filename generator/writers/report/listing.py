"""The model in the order in which the report lists it, with the tags that its filters match."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from html import escape
from operator import itemgetter
from pathlib import PureWindowsPath
from typing import TypeVar

from req2uml.elements.sizing import Size
from req2uml.ml.records import Reading
from req2uml.ml.tallies import grouped
from req2uml.model import Actor, Entry, Model, UseCase, natural_order
from req2uml.writers.report.doubts import Doubt, doubts_about
from req2uml.writers.report.sections import naturally
from req2uml.writers.summary import why_no_use_case

Element = TypeVar("Element")

_PART_WORDS = "part of", "gathers"
_RELATION_WORDS = {
    "include": ("includes", "included in"),
    "extend": ("extends", "extended by"),
    "generalization": ("is a kind of", "has the kind"),
}


@dataclass(slots=True)
class RequirementRow:
    """`html` is the marked text, and `reason` says why there is no use case."""

    entry: Entry
    html: str
    file: str
    use_cases: list[UseCase]
    constrained: list[UseCase]
    reason: str | None
    doubts: list[Doubt]
    actor_ids: list[str]
    tags: list[str]


@dataclass(slots=True)
class UseCaseRow:
    use_case: UseCase
    actors: list[Actor]
    points: int | None
    tags: list[str]
    requirements: list[Entry] = field(default_factory=list)
    constraints: list[Entry] = field(default_factory=list)
    relations: list[tuple[str, UseCase]] = field(default_factory=list)

    @property
    def actor_names(self) -> str:
        return ", ".join([actor.name for actor in self.actors])


class Listing:
    """Each mapping is by id or key, in the order of the page. `requirements_in` and `use_cases_in` are by package."""

    def __init__(self, model: Model, points: Mapping[str, int], *, shows_files: bool = False) -> None:
        self.model, self._shows_files = model, shows_files
        self.actors, use_cases = naturally(model.actors.values()), naturally(model.use_cases.values())
        self._ranks = {id_: rank for rank, id_ in enumerate([a.id for a in self.actors] + [u.id for u in use_cases])}
        self._actor_ids = {actor.name: actor.id for actor in self.actors}
        self.use_cases = {each.id: self._use_case(each, points.get(each.id)) for each in use_cases}
        self.requirements = {
            entry.key: self._requirement(entry) for entry in sorted(model.entries.values(), key=self._place)
        }
        self.requirements_in = grouped(self.requirements.values(), lambda row: row.entry.package_id)
        in_order = sorted(self.use_cases.values(), key=self._under_summary)
        self.use_cases_in = grouped(in_order, lambda row: row.use_case.package_id)
        self._link()

    def _by_name(self, ids: Collection[str], elements: Mapping[str, Element]) -> list[Element]:
        return [elements[id_] for id_ in sorted(ids, key=self._ranks.__getitem__)] if ids else []

    def _place(self, entry: Entry) -> tuple[object, ...]:
        """By the input's id. A made id has no meaning, so those go by their use case."""
        names = [self.model.use_cases[id_].name.casefold() for id_ in entry.use_case_ids]
        id_ = entry.requirement.id or ""
        return not id_, natural_order(id_), not names, names, entry.requirement.text, entry.key

    def _use_case(self, use_case: UseCase, points: int | None) -> UseCaseRow:
        actors = self._by_name(use_case.actor_ids, self.model.actors)
        tags: list[str] = [use_case.function_type] if use_case.function_type else []
        if len(actors) > 1 or not (actors or use_case.only_gathers):
            tags.append("shared" if actors else "no-actor")
        return UseCaseRow(use_case, actors, points, tags)

    def _requirement(self, entry: Entry) -> RequirementRow:
        reading, rows = entry.reading, [self.use_cases[id_] for id_ in entry.use_case_ids]
        doubts = doubts_about(entry)
        tags = {reading.kind: True, "doubtful": doubts, "no-use-case": not rows, "timing": reading.timing}
        for row in rows:
            tags |= dict.fromkeys(row.tags, True)
        return RequirementRow(
            entry,
            marked_text(entry),
            # Windows's paths take both kinds of slash.
            PureWindowsPath(entry.requirement.source.file).name if self._shows_files else "",
            [row.use_case for row in rows],
            self._by_name(entry.constrained_ids, self.model.use_cases),
            why_no_use_case(entry),
            doubts,
            [self._actor_ids[name] for name in dict.fromkeys(actor_names(reading)) if name in self._actor_ids],
            [tag for tag, holds in tags.items() if holds],
        )

    def _under_summary(self, row: UseCaseRow) -> tuple[object, ...]:
        summary = self.model.use_cases.get(row.use_case.part_of or "")
        is_beside = summary and summary.package_id == row.use_case.package_id
        return self._ranks[(summary if summary and is_beside else row.use_case).id], bool(is_beside)

    def _link(self) -> None:
        for requirement in self.requirements.values():
            entry = requirement.entry
            for id_ in entry.use_case_ids:
                self.use_cases[id_].requirements.append(entry)
            for id_ in entry.constrained_ids:
                self.use_cases[id_].constraints.append(entry)
        for _, relation in sorted(self.model.relations.items()):
            source, target = self.use_cases.get(relation.source_id), self.use_cases.get(relation.target_id)
            if source and target:
                forward, backward = _PART_WORDS if self.model.is_part_link(relation) else _RELATION_WORDS[relation.type]
                source.relations.append((forward, target.use_case))
                target.relations.append((backward, source.use_case))


def points_of(size: Size) -> dict[str, int]:
    """By use case."""
    points: dict[str, int] = {}
    for function in size.functions:
        points[function.use_case_id] = points.get(function.use_case_id, 0) + function.weight
    return points


def actor_names(reading: Reading) -> list[str]:
    return [name for goal in reading.goals for name in goal.actors] or [each.name for each in reading.actors]


def marked_text(entry: Entry) -> str:
    """Where two findings share words, the one that starts first keeps them; at one place, an actor comes first."""
    text, reading = entry.requirement.text, entry.reading
    spans = [(span.start, span.end, "actor") for mention in reading.actors if (span := mention.span)]
    spans += [(span.start, span.end, "object") for goal in reading.goals if (span := goal.object_span)]
    spans += [(span.start, span.end, "verb") for goal in reading.goals if (span := goal.verb_span)]
    spans += [(span.start, span.end, "time") for span in reading.timing.cues] if reading.timing else ()
    html, done, safe = "", 0, str if escape(text) == text else escape
    for start, end, role in sorted(spans, key=itemgetter(0)):
        if (start := max(start, done)) < end:
            html += f'{safe(text[done:start])}<mark class="{role}">{safe(text[start:end])}</mark>'
            done = end
    return html + safe(text[done:])
