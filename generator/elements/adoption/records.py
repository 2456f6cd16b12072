"""What adopting needs, and what it reports."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from req2uml.corrections import Correction
from req2uml.reconcile.history.kinship import Embed


class Matching(NamedTuple):
    """With `in_full`, the report also has what earlier runs decided."""

    corrections: Sequence[Correction]
    embed: Embed
    in_full: bool = False


@dataclass(frozen=True, slots=True)
class Counterpart:
    """`kind` is the key of a `[[match]]`. `name` is from the requirements, and the rest is the team's."""

    kind: str
    name: str
    team_name: str
    team_id: str


@dataclass(frozen=True, slots=True)
class Adoption:
    """What is `unsure` was added as new. `unasked` names the team's use cases that no requirement asks for."""

    matched: tuple[Counterpart, ...] = ()
    unsure: tuple[Counterpart, ...] = ()
    unasked: tuple[str, ...] = ()
