"""What `lint` prints for programs and spreadsheets."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from req2uml.commands.lint import Finding
from req2uml.model import Entry
from req2uml.writers.spreadsheet import Table

JSON_VERSION = 1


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
