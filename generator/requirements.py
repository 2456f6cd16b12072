"""Requirements as the readers deliver them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace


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
class Step:
    """`actor` is None where the system acts, or the text names nobody."""

    text: str
    actor: str | None = None
    number: str = ""


@dataclass(frozen=True, slots=True)
class Alternative:
    """An alternative or exception flow. `number` is the authors', such as "3a"."""

    condition: str
    steps: tuple[Step, ...] = ()
    number: str = ""


@dataclass(frozen=True, slots=True)
class Description:
    """A use case as its authors describe it. `includes` and `extends` are their words, which name other use cases."""

    title: str
    goal: str = ""
    actors: tuple[str, ...] = ()
    preconditions: tuple[str, ...] = ()
    postconditions: tuple[str, ...] = ()
    flow: tuple[Step, ...] = ()
    alternatives: tuple[Alternative, ...] = ()
    includes: tuple[str, ...] = ()
    extends: tuple[str, ...] = ()

    def with_names(self, names: Mapping[str, str]) -> "Description":
        def renamed(steps: tuple[Step, ...]) -> tuple[Step, ...]:
            return tuple(replace(step, actor=names.get(step.actor or "", step.actor)) for step in steps)

        return replace(
            self,
            actors=tuple(names.get(actor, actor) for actor in self.actors),
            flow=renamed(self.flow),
            alternatives=tuple(replace(each, steps=renamed(each.steps)) for each in self.alternatives),
        )


@dataclass(frozen=True, slots=True)
class Requirement:
    """One requirement in plain text.

    `id` is the input's own, if it gives one. `structure` holds the epics, components or headings above it,
    outermost first. `continues` marks a sentence of prose whose pronouns may refer to the requirement before it.
    The rest is for requirements `in_document`, as opposed to a table or tracker. `performer` is a role
    that stands over it. A described use case has a `description`, and a requirement inside
    one has its title in `details`. `certainty` is below 1 for text that might as well be background.
    """

    text: str
    source: Source
    id: str | None = None
    structure: tuple[str, ...] = ()
    acceptance_criteria: tuple[str, ...] = ()
    continues: bool = False
    in_document: bool = False
    performer: str | None = None
    description: Description | None = None
    details: str | None = None
    certainty: float = 1.0


@dataclass(frozen=True, slots=True)
class UserClass:
    """A role that a document introduces, with the other `names` that it gives for it. A list claims to have all."""

    names: tuple[str, ...]
    source: Source
    section: str = ""
    is_in_a_list: bool = True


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
    user_classes: tuple[UserClass, ...] = ()

    @property
    def listed_actors(self) -> list[str]:
        return [user_class.names[0] for user_class in self.user_classes]
