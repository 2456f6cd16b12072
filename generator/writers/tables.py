"""The traceability table, the table of timing requirements, and how tables word their cells."""

from collections.abc import Iterable, Iterator

from req2uml.model import Analysis, Entry, Model, UseCase, natural_order
from req2uml.writers.spreadsheet import Cell, Table
from req2uml.writers.summary import why_no_use_case

JSON_VERSION = 1

_TRACE_HEADERS = (
    *("Requirement", "Text", "Source", "Kind", "Use case", "Actors", "Package"),
    *("Function type", "Interaction", "Timing", "Note"),
)
_TIMING_HEADERS = (
    *("Requirement", "Text", "Source", "Kind", "Use cases", "Package"),
    *("Pattern", "Evidence", "Frames", "Bound", "Value", "Unit", "Min", "Max", "Event"),
)


def trace_table(analysis: Analysis) -> Table:
    """A row for each pair of a requirement and a use case, and for each that lacks the other."""
    return Table("Traceability", _TRACE_HEADERS, list(_trace_rows(analysis.model)))


def timing_table(analysis: Analysis) -> Table:
    """A row for each bound of a temporal requirement, or one if it states none."""
    return Table("Timing", _TIMING_HEADERS, list(_timing_rows(analysis.model)))


def as_json(table: Table) -> dict[str, object]:
    keys = [header.lower().replace(" ", "_") for header in table.headers]
    return {"version": JSON_VERSION, "rows": [dict(zip(keys, row, strict=True)) for row in table.rows]}


def _by_id(entries: Iterable[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: (natural_order(entry.id), entry.key))


def _requirement(entry: Entry) -> tuple[Cell, ...]:
    return entry.id, entry.requirement.text, str(entry.requirement.source), entry.reading.kind


def _trace_rows(model: Model) -> Iterator[tuple[Cell, ...]]:
    packages = package_names(model)

    def described(use_case: UseCase, actors: Iterable[str]) -> tuple[Cell, ...]:
        place = packages[use_case.package_id]
        return use_case.name, joined(sorted(actors)), place, use_case.function_type, use_case.interaction

    for entry in _by_id(model.entries.values()):
        lead, timing = _requirement(entry), entry.reading.timing.pattern if entry.reading.timing else None
        for id_, goal in zip(entry.use_case_ids, entry.reading.goals, strict=True):
            yield *lead, *described(model.use_cases[id_], goal.actors), timing, None
        for id_ in entry.constrained_ids:
            yield *lead, *described(model.use_cases[id_], ()), timing, "constrains the use case"
        if not entry.use_case_ids and not entry.constrained_ids:
            yield *lead, None, None, packages[entry.package_id], None, None, timing, why_no_use_case(entry)
    untraced = [
        use_case for use_case in model.use_cases.values() if not use_case.requirement_keys and not use_case.is_summary
    ]
    for use_case in sorted(untraced, key=lambda use_case: (use_case.name, use_case.id)):
        actors = [model.actors[id_].name for id_ in use_case.actor_ids]
        note = "obsolete: its requirement is gone" if use_case.is_obsolete else "no requirement asks for it"
        yield None, None, None, None, *described(use_case, actors), None, note


def _timing_rows(model: Model) -> Iterator[tuple[Cell, ...]]:
    packages = package_names(model)
    for entry in _by_id(entry for entry in model.entries.values() if entry.reading.timing):
        timing = entry.reading.timing
        assert timing
        use_cases = joined(model.use_cases[id_].name for id_ in (*entry.use_case_ids, *entry.constrained_ids))
        evidence = joined(cue.of(entry.requirement.text) for cue in timing.cues)
        lead = (*_requirement(entry), use_cases, packages[entry.package_id], timing.pattern, evidence)
        bounds: list[tuple[Cell, ...]] = [
            (b.text, _plain(b.value), b.unit, _plain(b.min), _plain(b.max), b.event) for b in timing.bounds
        ]
        for bound in bounds or [(None,) * 6]:
            yield *lead, joined(timing.frames), *bound


def _plain(value: float | None) -> float | None:
    """5, not 5.0."""
    return int(value) if value is not None and value % 1 == 0 else value


def joined(texts: Iterable[str]) -> str:
    """Several values in one cell, each once."""
    return "; ".join(dict.fromkeys(texts))


def package_names(model: Model) -> dict[str, str]:
    """By id, each package's name after those of the packages around it."""
    return {id_: " / ".join(package.name for package in model.package_path(id_)) for id_ in model.packages}
