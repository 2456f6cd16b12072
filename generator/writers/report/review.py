"""What needs a human, with the lines of `req2uml.toml` that would correct it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import NamedTuple

from req2uml.corrections import Correction, Read
from req2uml.model import Analysis, UseCase
from req2uml.options import toml_value
from req2uml.reconcile.meaning import fold
from req2uml.requirements import Skipped
from req2uml.writers.report.listing import Listing, RequirementRow
from req2uml.writers.report.suggestions import correction_for

_CONFIRMED = "confirmed in req2uml.toml"


class Case(NamedTuple):
    row: RequirementRow
    correction: str


@dataclass(frozen=True, slots=True)
class Review:
    """`missed` ask for a function but gave no use case; `set_aside` ask for none. `skipped` never reached the tagger.

    These three go by reason.
    """

    doubtful: list[Case]
    missed: dict[str, list[Case]]
    set_aside: dict[str, list[Case]]
    skipped: dict[str, list[str]]
    obsolete: list[UseCase]

    @property
    def count(self) -> int:
        return len(self.doubtful) + sum(map(len, self.missed.values())) + len(self.obsolete)


def review(analysis: Analysis, listing: Listing, corrections: Sequence[Correction]) -> Review:
    model = analysis.model
    uses = Counter(_plain(entry.id) for entry in model.entries.values())
    confirmed = {_plain(each.requirement) for each in corrections if isinstance(each, Read)}
    found = Review([], {}, {}, {}, [row.use_case for row in listing.use_cases.values() if row.use_case.is_obsolete])
    for row in (row for row in listing.requirements.values() if row.doubts or row.reason):
        entry = row.entry
        case = Case(row, _correction(row, has_own_id=uses[_plain(entry.id)] == 1))
        if row.reason and (entry.reading.kind == "functional" or entry.reading.is_foreign):
            # A `[[read]]` that applies makes the reading certain.
            if entry.reading.confidence < 1 or confirmed.isdisjoint(map(_plain, (entry.id, entry.requirement.text))):
                found.missed.setdefault(row.reason, []).append(case)
                continue
            found.set_aside.setdefault(_CONFIRMED, []).append(case)
        elif row.reason:
            found.set_aside.setdefault(row.reason, []).append(case)
        if row.doubts:
            found.doubtful.append(case)
    found.doubtful.sort(key=lambda case: case.row.doubts[0].confidence)
    for skipped in sorted(analysis.skipped, key=lambda skipped: (skipped.reason, skipped.id or "")):
        found.skipped.setdefault(skipped.reason, []).append(_reference(skipped))
    return found


def _reference(skipped: Skipped) -> str:
    """The report is mailed, so neither the text nor the folders of this machine show."""
    return skipped.id or str(replace(skipped.source, file=PurePath(skipped.source.file).name))


def _plain(reference: str) -> str:
    return fold(reference).rstrip(".")


def _correction(row: RequirementRow, *, has_own_id: bool) -> str:
    entry = row.entry if has_own_id else replace(row.entry, id=row.entry.requirement.text)
    tables = []
    if row.reason or not all(doubt.is_about_timing for doubt in row.doubts):
        tables.append(correction_for(entry))
    if entry.reading.timing and any(doubt.is_about_timing for doubt in row.doubts):
        requirement, pattern = toml_value(entry.id), toml_value(entry.reading.timing.pattern)
        tables.append(f'[[retype]]\nrequirement = {requirement}\ntiming = {pattern}  # or "none"\n')
    return "\n".join(tables)
