"""What `analyze` prints: JSON for programs, and table rows for people."""

import textwrap
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from req2uml.elements.classes.access import access, by_class
from req2uml.ml.records import Goal, Span, Timing
from req2uml.model import Analysis, Entry, Model, Relation
from req2uml.requirements import Description
from req2uml.writers.summary import why_no_use_case

JSON_VERSION = 1
_DESCRIBED = ("goal", "preconditions", "postconditions", "flow", "alternatives")
HEADERS = ("Id", "Package", "Actors", "Use case", "Type", "Timing")


def as_json(analysis: Analysis) -> dict[str, Any]:
    """The document that `analyze --json` prints."""
    model = analysis.model
    return {
        "version": JSON_VERSION,
        "requirements": [_requirement(entry, model) for entry in analysis.entries],
        "relations": [
            _relation(relation, model) for relation in model.relations.values() if not model.is_part_link(relation)
        ],
        "actors": [
            {"id": actor.id, "name": actor.name, "spellings": actor.spellings} for actor in model.actors.values()
        ],
        "use_cases": [
            {
                "id": use_case.id,
                "name": use_case.name,
                "package": model.package_path(use_case.package_id)[0].name,
                "actors": [model.actors[actor_id].name for actor_id in use_case.actor_ids],
                "shared": len(use_case.actor_ids) > 1,
                "part_of": model.use_cases[use_case.part_of].name if use_case.part_of else None,
                "is_summary": use_case.is_summary,
                "requirements": [model.entries[key].id for key in use_case.requirement_keys],
                **_description(model.description(use_case)),
            }
            for use_case in model.use_cases.values()
        ],
        **_domain(model),
        "skipped": [{"id": each.id, "reason": each.reason, "source": asdict(each.source)} for each in analysis.skipped],
    }


def _domain(model: Model) -> dict[str, Any]:
    domain, used_by = model.domain, by_class(access(model))

    def shown(keys: tuple[str, ...]) -> list[str]:
        return [entry.id for entry in model.traced(keys)]

    return {
        "classes": [
            {
                "id": each.id,
                "name": each.name,
                "attributes": [{"name": row.name, "type": row.type} for row in each.attributes],
                "generals": [domain.classes[id_].name for id_ in each.general_ids],
                "requirements": shown(each.requirement_keys),
                "used_by": {model.use_cases[id_].name: letters for id_, letters in used_by[each.id].items()},
            }
            for each in domain.classes.values()
        ],
        "enumerations": [
            {"name": each.name, "literals": [literal.name for literal in each.literals]}
            for each in domain.enumerations.values()
        ],
        "class_associations": [
            {
                "ends": [domain.classes[id_].name for id_ in each.ends],
                "name": each.name or None,
                "multiplicities": each.multiplicities,
                "requirements": shown(each.requirement_keys),
            }
            for each in domain.associations.values()
        ],
    }


def _description(description: Description | None) -> dict[str, Any]:
    fields = asdict(description or Description(""))
    return {name: fields[name] or None if name == "goal" else fields[name] for name in _DESCRIBED}


def _requirement(entry: Entry, model: Model) -> dict[str, Any]:
    requirement, reading = entry.requirement, entry.reading
    path = [package.name for package in model.package_path(entry.package_id)]
    source = requirement.source
    places = {"sheet": source.sheet, "page": source.page, "object_id": source.object_id}
    return {
        "id": entry.id,
        "text": requirement.text,
        "source": {"file": source.file, "line": source.line, **{name: at for name, at in places.items() if at}},
        "package": path[0],
        "package_path": path,
        "kind": reading.kind,
        "confidence": reading.confidence,
        "actors": [actor.name for actor in reading.actors],
        "actor_mentions": [
            {"name": actor.name, "span": _offsets(actor.span), "confidence": actor.confidence}
            for actor in reading.actors
        ],
        "use_cases": [_use_case(goal, key) for goal, key in zip(reading.goals, entry.use_case_ids, strict=True)],
        "function_points": [
            {"trigger": goal.verb, "argument": goal.object, "modifier": goal.modifier, "type": goal.function_type}
            for goal in reading.goals
            if goal.function_type
        ],
        "temporal": reading.timing is not None,
        "timing": _timing(reading.timing, requirement.text) if reading.timing else None,
        "interaction": reading.interaction,
        "benefit": reading.benefit,
        "acceptance_criteria": requirement.acceptance_criteria,
    }


def _use_case(goal: Goal, use_case_id: str) -> dict[str, Any]:
    return {
        "id": use_case_id,
        "name": goal.name,
        "verb": goal.verb,
        "object": goal.object,
        "actors": goal.actors,
        "verb_span": _offsets(goal.verb_span),
        "object_span": _offsets(goal.object_span),
        "confidence": goal.confidence,
    }


def _timing(timing: Timing, text: str) -> dict[str, Any]:
    return {
        "pattern": timing.pattern,
        "cues": [cue.of(text) for cue in timing.cues],
        "frames": timing.frames,
        "bounds": [asdict(bound) for bound in timing.bounds],
        "confidence": timing.confidence,
    }


def _offsets(span: Span | None) -> list[int] | None:
    return [span.start, span.end] if span else None


def _relation(relation: Relation, model: Model) -> dict[str, Any]:
    ends = (relation.source_id, relation.target_id)
    source, target = ((model.actors.get(end) or model.use_cases[end]).name for end in ends)
    found = {"type": relation.type, "source": source, "target": target}
    extension = {"extension_point": relation.extension_point, "condition": relation.condition}
    return found | extension if relation.type == "extend" else found


def as_rows(analysis: Analysis) -> Iterator[tuple[str | None, ...]]:
    """A row for each use case of a requirement, or one that says why it has none."""
    model = analysis.model
    for entry in analysis.entries:
        reading = entry.reading
        lead = (entry.id, model.package_path(entry.package_id)[0].name)
        timing = reading.timing.pattern if reading.timing else None
        for goal in reading.goals:
            yield (*lead, ", ".join(goal.actors), goal.name, goal.function_type, timing)
            lead, timing = ("", ""), None
        if reason := why_no_use_case(entry):
            note = f"({reason.partition(' (')[0]}) {entry.requirement.text}"
            yield (*lead, None, textwrap.shorten(note, 60, placeholder=" ..."), None, timing)
