"""What `lint` reports."""

from dataclasses import dataclass
from typing import Literal

from req2uml.model import Entry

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


@dataclass(frozen=True, slots=True)
class Finding:
    """`related` is the requirement that this one repeats, or that has the actor's usual name."""

    code: Code
    entry: Entry
    message: str
    related: Entry | None = None

    def __str__(self) -> str:
        return f"{self.entry.requirement.source}: {self.code} {self.message}"
