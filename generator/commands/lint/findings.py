"""What `lint` finds, and how programs and spreadsheets get it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal

from req2uml.model import Entry
from req2uml.writers.spreadsheet import Table

Code = Literal[
    "no-actor",
    "no-goal",
    "several-goals",
    "near-duplicate",
    "vague-word",
    "no-time-bound",
    "actor-names",
    "never-created",
    "never-read",
]
JSON_VERSION = 1


@dataclass(frozen=True, slots=True)
class Finding:
    """`related` is the requirement that this one repeats, or that has the actor's usual name."""

    code: Code
    entry: Entry
    message: str
    related: Entry | None = None

    def __str__(self) -> str:
        return f"{self.entry.requirement.source}: {self.code} {self.message}"


def as_json(findings: Sequence[Finding]) -> dict[str, Any]:
    return {
        "version": JSON_VERSION,
        "findings": [
            {
                "code": finding.code,
                "message": finding.message,
                **_requirement(finding.entry),
                "related": finding.related and _requirement(finding.related),
            }
            for finding in findings
        ],
    }


def _requirement(entry: Entry) -> dict[str, Any]:
    return {"id": entry.id, "text": entry.requirement.text, "source": asdict(entry.requirement.source)}


def as_table(findings: Sequence[Finding]) -> Table:
    rows = [
        (str(f.entry.requirement.source), f.entry.id, f.code, f.message, f.entry.requirement.text) for f in findings
    ]
    return Table("Lint", ("Source", "Requirement", "Code", "Message", "Text"), rows)
