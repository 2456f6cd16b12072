"""What needs a human, with the lines of `req2uml.toml` that would settle it, and what is not in the model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import NamedTuple

from req2uml.corrections import Correction, Read
from req2uml.elements.corrector import performers
from req2uml.ml.records import Timing
from req2uml.model import Analysis, Entry, UseCase
from req2uml.options import toml_value
from req2uml.reconcile.corrections.references import plain_reference
from req2uml.requirements import Skipped
from req2uml.writers.report.listing import Listing, RequirementRow
from req2uml.writers.report.sections import naturally

_CONFIRMED = "confirmed in req2uml.toml"


class Case(NamedTuple):
    row: RequirementRow
    correction: str


@dataclass(frozen=True, slots=True)
class Review:
    """`missed` ask for a function but gave no use case; `set_aside` ask for none. `skipped` never reached the tagger.

    These three go by reason. No requirement is in two lists.
    """

    doubtful: list[Case]
    missed: dict[str, list[Case]]
    set_aside: dict[str, list[RequirementRow]]
    skipped: dict[str, list[str]]
    obsolete: list[UseCase]

    @property
    def count(self) -> int:
        return len(self.doubtful) + sum(map(len, self.missed.values())) + len(self.obsolete)


def review(
    analysis: Analysis, listing: Listing, corrections: Sequence[Correction], reference: Callable[[Entry], str]
) -> Review:
    """`listing` has at least the requirements that are doubtful or gave no use case."""
    confirmed = {plain_reference(each.requirement) for each in corrections if isinstance(each, Read)}
    found = Review([], {}, {}, {}, naturally(each for each in analysis.model.use_cases.values() if each.is_obsolete))
    for row in (row for row in listing.requirements.values() if row.doubts or row.reason):
        entry, reading = row.entry, row.entry.reading
        asks_for_function = reading.kind == "functional" or reading.is_foreign
        # A `[[read]]` that applies makes the reading certain.
        is_named = confirmed and not confirmed.isdisjoint(map(plain_reference, (entry.id, entry.requirement.text)))
        if row.reason and asks_for_function and not (is_named and reading.confidence == 1):
            found.missed.setdefault(row.reason, []).append(_case(row, reference(entry), is_missed=True))
        elif row.doubts:
            found.doubtful.append(_case(row, reference(entry), is_missed=False))
        elif row.reason:
            found.set_aside.setdefault(_CONFIRMED if asks_for_function else row.reason, []).append(row)
    found.doubtful.sort(key=lambda case: case.row.doubts[0].confidence)
    for skipped in sorted(analysis.skipped, key=lambda skipped: (skipped.reason, skipped.id or "")):
        found.skipped.setdefault(skipped.reason, []).append(_place(skipped))
    return found


def _place(skipped: Skipped) -> str:
    """The report is mailed, so neither the text nor the folders of this machine show."""
    return skipped.id or str(replace(skipped.source, file=PurePath(skipped.source.file).name))


def _case(row: RequirementRow, reference: str, *, is_missed: bool) -> Case:
    entry, tables = replace(row.entry, id=reference), []
    if is_missed or not all(doubt.is_about_timing for doubt in row.doubts):
        tables.append(correction_for(entry))
    if entry.reading.timing and any(doubt.is_about_timing for doubt in row.doubts):
        tables.append(confirmation_of_timing(entry.id, entry.reading.timing))
    return Case(row, "\n".join(tables))


def correction_for(entry: Entry) -> str:
    """Lines to paste and edit. As they stand they confirm the reading, so that it is no longer doubtful."""
    requirement = f"requirement = {toml_value(entry.id)}"
    reading = entry.as_read or entry.reading
    use_cases = [goal.name for goal in reading.goals]
    actors = performers(reading)
    lines = ["[[read]]", requirement, f"use_cases = {toml_value(use_cases)}", f"actors = {toml_value(actors)}"]
    if not use_cases:
        lines[2] += '  # such as ["Cancel order"]'
    first, second = (toml_value(kind) for kind in ("quality", "other", "functional") if kind != reading.kind)
    lines += [
        "",
        "# Or, if it is of another kind:",
        "# [[retype]]",
        f"# {requirement}",
        f"# kind = {first}  # or {second}",
    ]
    return "\n".join(lines) + "\n"


def confirmation_of_timing(reference: str, timing: Timing) -> str:
    return f'[[retype]]\nrequirement = {toml_value(reference)}\ntiming = {toml_value(timing.pattern)}  # or "none"\n'
