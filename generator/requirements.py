"""Requirements as the readers deliver them."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Source:
    """Where a requirement stands: a line, a sheet's row, a page, or an object of the exporting tool."""

    file: str
    line: int | None = None
    sheet: str | None = None
    page: int | None = None
    object_id: str | None = None

    def __str__(self) -> str:
        file = f"{self.file}[{self.sheet}]" if self.sheet else self.file
        place = f"page {self.page}" if self.page else self.line or self.object_id
        return f"{file}:{place}" if place else file


@dataclass(frozen=True, slots=True)
class Requirement:
    """One requirement in plain text.

    `id` is the input's own, if it gives one. `structure` holds the epics, components or headings above it,
    outermost first. `continues` marks a sentence of prose whose pronouns may refer to the requirement before it.
    """

    text: str
    source: Source
    id: str | None = None
    structure: tuple[str, ...] = ()
    acceptance_criteria: tuple[str, ...] = ()
    continues: bool = False


@dataclass(frozen=True, slots=True)
class Skipped:
    """Something that a reader left out. Equal reasons are counted together in the summary."""

    reason: str
    source: Source
    text: str
    id: str | None = None


@dataclass(frozen=True, slots=True)
class Intake:
    requirements: tuple[Requirement, ...]
    skipped: tuple[Skipped, ...] = ()
    notices: tuple[str, ...] = ()
