"""The result of a comparison."""

from dataclasses import dataclass, field
from typing import Literal

from req2uml.elements.sizing.records import Total
from req2uml.elements.sizing.rules import RuleSetName
from req2uml.model import Model

Action = Literal["added", "removed", "renamed", "moved", "relinked", "retyped", "reworded", "renumbered", "changed"]


@dataclass(frozen=True, slots=True)
class Change:
    """`id`, `name` and `package` are the element's in the new model, or for a removed one in the old.

    `kind` is "model", "package", "actor", "use case", "relation", "requirement", or another kind of UML element.
    `old` and `new` are the values that differ. An added element has a description in `new`, a removed one in `old`.
    """

    action: Action
    kind: str
    id: str
    name: str
    package: str | None = None
    old: str | None = None
    new: str | None = None


@dataclass(frozen=True, slots=True)
class Difference:
    """`successors` leads from the id of each package, actor and use case that stayed to its id in `new`."""

    changes: tuple[Change, ...]
    rules: RuleSetName
    old_size: Total
    new_size: Total
    old: Model = field(repr=False)
    new: Model = field(repr=False)
    successors: dict[str, str] = field(repr=False)
    notices: tuple[str, ...] = ()
