"""The use-case model as plain records. Ids are `xmi:id`s; no order depends on the order of the input."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from req2uml.ml.records import FunctionType, Interaction, Reading, RelationType
from req2uml.requirements import Description, Requirement, Skipped

_NUMBER = re.compile(r"(\d+)")


@dataclass(frozen=True, slots=True)
class Actor:
    """`spellings` are the names that the requirements use for it."""

    id: str
    name: str
    spellings: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Package:
    id: str
    name: str
    parent_id: str | None = None


@dataclass(frozen=True, slots=True)
class UseCase:
    id: str
    name: str
    package_id: str
    verb: str = ""
    object: str = ""
    actor_ids: tuple[str, ...] = ()
    requirement_keys: tuple[str, ...] = ()
    function_type: FunctionType | None = None
    interaction: Interaction | None = None
    # Function points as a `.uml` file states them. Otherwise they follow from the type.
    weight: int | None = None
    # No requirement asks for it any more: it stays because of the user's work in Papyrus.
    is_obsolete: bool = False
    # A summary gathers the use cases that are `part_of` it, which a generalization also says.
    is_summary: bool = False
    part_of: str | None = None
    # Those of `actor_ids` that are joined to its summary, and not to the use case itself.
    inherited_actor_ids: tuple[str, ...] = ()

    @property
    def joined_actor_ids(self) -> tuple[str, ...]:
        return tuple(id_ for id_ in self.actor_ids if id_ not in self.inherited_actor_ids)

    @property
    def only_gathers(self) -> bool:
        """Whether it is a summary that no requirement asks for, and so no function of its own."""
        return self.is_summary and not self.requirement_keys


@dataclass(frozen=True, slots=True)
class Relation:
    """From the including to the included, the extending to the extended, or the specific to the general."""

    id: str
    type: RelationType
    source_id: str
    target_id: str
    extension_point: str | None = None
    condition: str | None = None


class Lane(NamedTuple):
    id: str
    name: str
    actor_id: str | None = None


class FlowNode(NamedTuple):
    """`kind` is its metaclass in snake case."""

    id: str
    kind: str
    name: str
    lane_id: str | None


class Transition(NamedTuple):
    id: str
    source_id: str
    target_id: str
    guard: str = ""


ELSE = "else"
"""UML's guard of the way that is taken when no other is."""


@dataclass(frozen=True, slots=True)
class Activity:
    """The flows of a use case. `undrawn` names the alternatives for which the text gives no branch."""

    id: str
    name: str
    use_case_id: str
    lanes: tuple[Lane, ...]
    nodes: tuple[FlowNode, ...]
    flows: tuple[Transition, ...]
    undrawn: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Entry:
    """A requirement with its place in the model.

    `key` is unique and lasts through rewording; `id` is what users see: the input's own, or one made for it.
    `use_case_ids` runs parallel to `reading.goals`, whose actors carry their names in the model.
    A requirement without goals constrains its package, or the use cases in `constrained_ids`.
    `as_read` has the requirement's own wordings, before merges, renames and edits: what a `[[read]]` would replace.
    """

    key: str
    id: str
    requirement: Requirement
    reading: Reading
    package_id: str
    use_case_ids: tuple[str, ...] = ()
    constrained_ids: tuple[str, ...] = ()
    as_read: Reading | None = field(default=None, compare=False, repr=False)

    def __hash__(self) -> int:
        return hash(self.key)


@dataclass(frozen=True, slots=True)
class Attribute:
    """Also a literal of an enumeration. `type` is a name, such as "Date" or that of the enumeration."""

    id: str
    name: str
    type: str | None = None
    enumeration_id: str | None = None


@dataclass(frozen=True, slots=True)
class DomainClass:
    """`steps` has the key of each described use case whose steps touch it, with some of the letters CRUD."""

    id: str
    name: str
    attributes: tuple[Attribute, ...] = ()
    general_ids: tuple[str, ...] = ()
    requirement_keys: tuple[str, ...] = ()
    spellings: tuple[str, ...] = ()
    steps: tuple[tuple[str, str], ...] = ()
    is_obsolete: bool = False


@dataclass(frozen=True, slots=True)
class Enumeration:
    id: str
    name: str
    literals: tuple[Attribute, ...] = ()


@dataclass(frozen=True, slots=True)
class ClassAssociation:
    """`name` reads from the first of the `ends` to the second. A multiplicity is None unless the text states it."""

    id: str
    ends: tuple[str, str]
    name: str = ""
    multiplicities: tuple[str | None, str | None] = (None, None)
    requirement_keys: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Domain:
    """The class model. `id` is that of its package, which is not among the model's `packages`."""

    id: str = ""
    classes: dict[str, DomainClass] = field(default_factory=dict)
    enumerations: dict[str, Enumeration] = field(default_factory=dict)
    associations: dict[str, ClassAssociation] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Model:
    """Each mapping is by id (`entries` by key), in sorted order."""

    name: str
    actors: dict[str, Actor] = field(default_factory=dict)
    packages: dict[str, Package] = field(default_factory=dict)
    use_cases: dict[str, UseCase] = field(default_factory=dict)
    relations: dict[str, Relation] = field(default_factory=dict)
    entries: dict[str, Entry] = field(default_factory=dict)
    domain: Domain = field(default_factory=Domain)
    # Only in a generated model: activities by their use case, and the user's comments by what they are about.
    activities: dict[str, Activity] = field(default_factory=dict, kw_only=True)
    notes: dict[str, tuple[str, ...]] = field(default_factory=dict, kw_only=True)

    def describing(self, use_case: UseCase) -> Entry | None:
        """Authors sketch a use case first, and give its detail later: this is the fullest."""
        entries = (self.entries[key] for key in use_case.requirement_keys if key in self.entries)
        detail = {
            entry: (bool(each.flow), bool(each.preconditions), len(each.flow))
            for entry in entries
            if (each := entry.requirement.description)
        }
        return max(detail, key=detail.__getitem__, default=None)

    def description(self, use_case: UseCase) -> Description | None:
        """What its authors wrote of a use case, with its actors under their names in this model."""
        entry = self.describing(use_case)
        if not entry or not (described := entry.requirement.description):
            return None
        actors = [self.actors[id_] for id_ in use_case.actor_ids]
        return described.with_names({spelling: actor.name for actor in actors for spelling in actor.spellings})

    def is_part_link(self, relation: Relation) -> bool:
        """Whether it leads from a use case to its summary."""
        part = self.use_cases.get(relation.source_id)
        return relation.type == "generalization" and part is not None and part.part_of == relation.target_id

    def step_ids(self) -> set[str]:
        """What is included, extends or specialises. The actors at the relation's other end perform it."""
        relations = (relation for relation in self.relations.values() if not self.is_part_link(relation))
        return {each.target_id if each.type == "include" else each.source_id for each in relations}

    def traced(self, keys: Iterable[str]) -> list[Entry]:
        """In the order of their ids, without those that were deleted in Papyrus."""
        return sorted((self.entries[key] for key in keys if key in self.entries), key=lambda e: natural_order(e.id))

    def package_path(self, package_id: str) -> tuple[Package, ...]:
        """The package with those around it, outermost first."""
        package = self.packages[package_id]
        return (*self.package_path(package.parent_id), package) if package.parent_id else (package,)


@dataclass(frozen=True, slots=True)
class Analysis:
    """The model, with `entries` in the order of the input and a unit vector of meaning for each of them."""

    model: Model
    entries: tuple[Entry, ...]
    vectors: NDArray[np.float32] = field(repr=False, compare=False)
    skipped: tuple[Skipped, ...] = ()
    notices: tuple[str, ...] = ()
    # The sections of the state file that the next run needs to arrange the same way.
    state: dict[str, dict[str, Any]] = field(default_factory=dict, repr=False)


def natural_order(text: str) -> list[str]:
    """A key that sorts "US-9" before "US-10"."""
    return [part.zfill(20) if part.isdigit() else part for part in _NUMBER.split(text)]


Record = TypeVar("Record", Actor, Package, UseCase, Relation, Activity, DomainClass, Enumeration, ClassAssociation)
NamedRecord = TypeVar("NamedRecord", Actor, Package, UseCase, Activity, DomainClass, Enumeration)


def by_id(records: Iterable[Record]) -> dict[str, Record]:
    return {record.id: record for record in sorted(records, key=lambda record: record.id)}


def by_name(records: Iterable[NamedRecord]) -> list[NamedRecord]:
    return sorted(records, key=lambda record: (record.name.casefold(), record.id))
