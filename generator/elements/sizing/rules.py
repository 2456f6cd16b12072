"""The published weights of function points (IFPUG, Nesma) and of use-case points (Karner)."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

Complexity = Literal["low", "average", "high"]
DataType = Literal["ILF", "EIF"]
RuleSetName = Literal["nesma-estimated", "nesma-indicative", "ifpug-average", "ifpug-detailed"]

DEFAULT_RULES: RuleSetName = "nesma-estimated"


def _by_complexity(low: int, average: int, high: int) -> dict[Complexity, int]:
    return {"low": low, "average": average, "high": high}


WEIGHTS = {
    "EI": _by_complexity(3, 4, 6),
    "EO": _by_complexity(4, 5, 7),
    "EQ": _by_complexity(3, 4, 6),
    "ILF": _by_complexity(7, 10, 15),
    "EIF": _by_complexity(5, 7, 10),
}
ACTOR_WEIGHTS = _by_complexity(1, 2, 3)
USE_CASE_WEIGHTS = _by_complexity(5, 10, 15)
# Where IFPUG's second and third bands start: of fields (DETs), and of files or records (FTRs, RETs).
_BANDS = {
    "EI": ((5, 16), (2, 3)),
    **dict.fromkeys(("EO", "EQ"), ((6, 20), (2, 4))),
    **dict.fromkeys(("ILF", "EIF"), ((20, 51), (2, 6))),
}


@dataclass(frozen=True, slots=True)
class RuleSet:
    """It sets flat weights, or says what complexity to assume. If it `is_detailed`, known fields overrule that."""

    description: str
    data_complexity: Complexity = "low"
    flat_weights: Mapping[str, int] | None = None
    is_detailed: bool = False

    def complexity(self, type_: str, fields: int | None, groups: int | None) -> Complexity:
        if not self.is_detailed or fields is None:
            return self.data_complexity if type_ in ("ILF", "EIF") else "average"
        band = bisect(_BANDS[type_][0], fields) + bisect(_BANDS[type_][1], groups or 0)
        return "low" if band < 2 else "average" if band == 2 else "high"


RULE_SETS: dict[RuleSetName, RuleSet] = {
    "nesma-estimated": RuleSet("Nesma: transactions are average and data functions low"),
    "nesma-indicative": RuleSet(
        "Nesma: 35 for each ILF, 15 for each EIF, and nothing else",
        flat_weights={"ILF": 35, "EIF": 15, "EI": 0, "EO": 0, "EQ": 0},
    ),
    "ifpug-average": RuleSet("IFPUG's weights with every function average", "average"),
    "ifpug-detailed": RuleSet("IFPUG's rating by fields and files where classes have attributes", is_detailed=True),
}


@dataclass(frozen=True, slots=True)
class Scale:
    """Things that the user rates from 0 to 5, each with its weight, and the factor that follows."""

    base: float
    step: float
    weights: Mapping[str, float]

    def factor(self, ratings: Sequence[float]) -> float:
        weighted = sum(weight * rating for weight, rating in zip(self.weights.values(), ratings, strict=True))
        return round(self.base + self.step * weighted, 4)


_CHARACTERISTICS = (
    "data_communications distributed_processing performance heavily_used_configuration transaction_rate "
    "online_data_entry end_user_efficiency online_update complex_processing reusability installation_ease "
    "operational_ease multiple_sites facilitate_change"
)
_TECHNICAL = {
    "distributed_system": 2,
    "performance": 1,
    "end_user_efficiency": 1,
    "complex_processing": 1,
    "reusability": 1,
    "installation_ease": 0.5,
    "ease_of_use": 0.5,
    "portability": 2,
    "ease_of_change": 1,
    "concurrency": 1,
    "security": 1,
    "third_party_access": 1,
    "user_training": 1,
}
_ENVIRONMENT = {
    "process_familiarity": 1.5,
    "domain_experience": 0.5,
    "object_oriented_experience": 1,
    "analyst_capability": 0.5,
    "motivation": 1,
    "stable_requirements": 2,
    "part_time_staff": -1,
    "difficult_language": -1,
}
SCALES = {
    "characteristics": Scale(0.65, 0.01, dict.fromkeys(_CHARACTERISTICS.split(), 1)),
    "technical": Scale(0.6, 0.01, _TECHNICAL),
    "environment": Scale(1.4, -0.03, _ENVIRONMENT),
}
