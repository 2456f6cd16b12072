"""The result of a count."""

from dataclasses import dataclass

from req2uml.elements.sizing.rules import Complexity, DataType, RuleSetName
from req2uml.ml.records import FunctionType
from req2uml.model import Entry

CAVEAT = (
    "This is an estimate from the wording of the requirements, not a certified count: "
    "complexities are assumed unless rated, and data functions are candidates to confirm."
)


@dataclass(frozen=True, slots=True)
class Request:
    """A requirement, with its own wording of the function that it asks for."""

    entry: Entry
    wording: str


@dataclass(frozen=True, slots=True)
class Function:
    """A use case that moves data across the boundary. It counts once, however many `requests` ask for it.

    A use case that no requirement describes and that has no type in the model `is_guessed` from its verb.
    """

    use_case_id: str
    name: str
    package_id: str
    type: FunctionType
    complexity: Complexity | None
    weight: int
    requests: tuple[Request, ...]
    is_guessed: bool = False

    @property
    def duplicates(self) -> tuple[Request, ...]:
        return self.requests[1:]


@dataclass(frozen=True, slots=True)
class DataFunction:
    """Data that the functions in `used_by` work on. One that the user declares and no function names has no package."""

    name: str
    package_id: str | None
    type: DataType
    complexity: Complexity | None
    weight: int
    used_by: tuple[Function, ...]
    is_declared: bool = False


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
    no more, and have no use-case points either.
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
    notices: tuple[str, ...] = ()
