"""The result of a count."""

from dataclasses import dataclass, field

from req2uml.elements.classes.access import Matrix
from req2uml.elements.sizing.rules import Complexity, DataType, RuleSetName
from req2uml.ml.records import FunctionType
from req2uml.model import Entry, Model

CAVEAT = (
    "This is an estimate from the wording of the requirements, not a certified count: "
    "complexities are assumed unless rated or derived, and data functions are candidates to confirm."
)
NO_PACKAGE = "(no package)"


@dataclass(frozen=True, slots=True)
class Request:
    """A requirement, with its own wording of the function that it asks for."""

    entry: Entry
    wording: str
    confidence: float = 1.0


@dataclass(frozen=True, slots=True)
class Function:
    """A use case that moves data across the boundary. It counts once, however many `requests` ask for it.

    A use case that no requirement describes and that has no type in the model `is_guessed` from its verb.
    One that manages something is several functions, each with an `action`. `fields` and `files` are DETs and FTRs.
    """

    use_case_id: str
    name: str
    package_id: str
    type: FunctionType
    complexity: Complexity | None
    weight: int
    requests: tuple[Request, ...]
    is_guessed: bool = False
    action: str | None = None
    fields: int | None = None
    files: int | None = None
    is_doubtful: bool = False

    @property
    def use_case_name(self) -> str:
        return self.name.removesuffix(f": {self.action}") if self.action else self.name

    @property
    def duplicates(self) -> tuple[Request, ...]:
        return self.requests[1:]


@dataclass(frozen=True, slots=True)
class DataFunction:
    """Data that the functions in `used_by` work on. Without any, it has no package.

    `class_ids` are its class and those folded into it, which are its RETs. `fields` are its DETs.
    """

    name: str
    package_id: str | None
    type: DataType
    complexity: Complexity | None
    weight: int
    used_by: tuple[Function, ...]
    is_declared: bool = False
    class_ids: tuple[str, ...] = ()
    fields: int | None = None
    is_doubtful: bool = False


@dataclass(frozen=True, slots=True)
class Total:
    """The number of functions of each of the five types, and their unadjusted points."""

    counts: dict[str, int]
    points: int


@dataclass(frozen=True, slots=True)
class UseCasePoints:
    """A factor that the user has not rated is None, and changes nothing."""

    actor_weight: int
    use_case_weight: int
    technical_factor: float | None
    environment_factor: float | None
    points: float
    hours: float | None


@dataclass(frozen=True, slots=True)
class Size:
    """`packages` holds each package's total by id, those inside it included. `points` are adjusted, if rated.

    `uncounted_ids` are the use cases that move no data, such as navigation. Those in `obsolete_ids` are asked for
    no more, and have no use-case points either. Those in `spelt_out_ids` manage something whose functions are all
    counted elsewhere. The top-level packages and `unpackaged` add up to `total`. `range` has the least and the most
    `points` that the doubts and the rule sets allow; `possible_data` are the further files in the most. `access` has
    the letters CRUD that the count rests on, by use case and class.
    """

    rules: RuleSetName
    functions: tuple[Function, ...]
    data_functions: tuple[DataFunction, ...]
    uncounted_ids: tuple[str, ...]
    obsolete_ids: tuple[str, ...]
    packages: dict[str, Total]
    total: Total
    adjustment_factor: float | None
    points: float
    hours: float | None
    use_case_points: UseCasePoints
    notices: tuple[str, ...]
    spelt_out_ids: tuple[str, ...]
    unpackaged: Total
    range: tuple[float, float]
    possible_data: tuple[DataFunction, ...]
    access: Matrix = field(default_factory=dict, repr=False)


def class_names(data: DataFunction, model: Model) -> list[str]:
    return [model.domain.classes[id_].name for id_ in data.class_ids]


def note_on(data: DataFunction, model: Model) -> str:
    notes = ["declared" if data.is_declared else "doubtful" if data.is_doubtful else "candidate"]
    notes += [f"with {', '.join(names)}"] if (names := class_names(data, model)[1:]) else []
    notes += [f"{data.fields} DET, {len(data.class_ids)} RET"] if data.fields else []
    return "; ".join(notes)
