"""The closing summary: what was read, what became a use case, and what did not and why."""

from collections import Counter

from req2uml.errors import first_few
from req2uml.ml.tallies import collected
from req2uml.model import Analysis, Entry

_MANY_WITHOUT_ACTOR = 0.3

_NO_FUNCTION = "no function found (a rule, a prohibition or an unclear wording)"
_FOREIGN = "not in English or Chinese"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def why_no_use_case(entry: Entry) -> str | None:
    if entry.use_case_ids:
        return None
    if entry.reading.is_foreign:
        return _FOREIGN
    return {"functional": _NO_FUNCTION, "quality": "quality requirement", "other": "not a requirement"}[
        entry.reading.kind
    ]


def summarize(analysis: Analysis) -> list[str]:
    model = analysis.model
    without = collected((reason, entry) for entry in analysis.entries if (reason := why_no_use_case(entry)))
    giving = len(analysis.entries) - sum(map(len, without.values()))
    functions = [use_case for use_case in model.use_cases.values() if not use_case.only_gathers]
    lines = [
        *analysis.notices,
        f"Read {counted(len(analysis.entries), 'requirement')}: {giving:,} gave"
        f" {counted(len(functions), 'use case')} for {counted(len(model.actors), 'actor')}"
        f" in {counted(len(model.packages), 'package')}.",
    ]
    if parts := [use_case.part_of for use_case in functions if use_case.part_of]:
        lines.append(f"  {len(parts):,} of the use cases stand under {counted(len(set(parts)), 'summary use case')}.")
    if classes := len(model.domain.classes):
        lines.append(f"  The domain has {classes:,} class{'es' * (classes > 1)}.")
    for reason, entries in sorted(without.items()):
        places = first_few([str(entry.requirement.source) for entry in entries])
        lines.append(f"  {len(entries):,} gave no use case: {reason}; see {places}")
    for reason, count in sorted(Counter(skipped.reason for skipped in analysis.skipped).items()):
        lines.append(f"  {count:,} more left out: {reason}")
    reached = model.step_ids()
    lonely = sum(not use_case.actor_ids and use_case.id not in reached for use_case in functions)
    if lonely > _MANY_WITHOUT_ACTOR * len(functions):
        lines.append(f"No actor is named for {counted(lonely, 'use case')}. `--default-actor NAME` gives them one.")
    return lines
