"""What arranging keeps in the state file.

It is the arrangement before the user's corrections, so deleting a correction undoes it.
"""

from typing import Annotated, Literal

import msgspec

from req2uml.errors import Req2UmlError
from req2uml.ml.records import Reading
from req2uml.reconcile.meaning import clean_headings
from req2uml.reconcile.state import RESTORE, STATE_FILE, State
from req2uml.requirements import Requirement


class _Row(msgspec.Struct, omit_defaults=True, gc=False):
    pass


class KnownRequirement(_Row):
    """`id` is the input's own and `made_id` stands in for it. `actors` and `goals` are worded as they were read.

    An ignored requirement has a hash for its text, and a `sketch` of its words.
    """

    text: str
    id: str | None = None
    made_id: str | None = None
    headings: tuple[str, ...] = ()
    package: str | None = None
    actors: tuple[str, ...] = ()
    goals: tuple[str, ...] = ()
    sketch: Annotated[str, msgspec.Meta(pattern="^([0-9a-f]{2})*$")] | None = None


class KnownTerm(_Row):
    """An actor, use case or class. `called` has the names that corrections use for it; `merged` ones were not shown."""

    name: str
    also: tuple[str, ...] = ()
    called: tuple[str, ...] = ()
    merged: bool = False


class KnownSummary(_Row):
    """`parts` and `home` are ids. With `is_own`, a requirement asks for the summary itself."""

    name: str
    thing: str
    parts: tuple[str, ...]
    home: str = ""
    called: tuple[str, ...] = ()
    is_own: bool = False


class KnownPackage(_Row):
    """`heading` is the epic or heading that the package stands for."""

    name: str
    parent: str | None = None
    heading: str | None = None


class Retired(_Row):
    """A requirement that has left the input, with its rows of the other sections. Of its text only a hash is kept."""

    requirement: KnownRequirement
    actor: dict[str, KnownTerm] = {}
    use_case: dict[str, KnownTerm] = {}
    home: dict[str, str] = {}
    package: dict[str, KnownPackage] = {}


class Sealed(_Row):
    """`locks` has the key to `content`, masked by each secret that opens it."""

    locks: dict[str, str]
    content: str


class Settings(_Row):
    name: str | None = None
    packages: int | None = None
    by_meaning: bool = False
    grouping: Literal["encoder", "word2vec"] | None = None
    classes: bool | None = None
    summaries: bool | None = None


class Memory(msgspec.Struct):
    """Each field is a section of the state file.

    `home` gives each use case's package, and `correction` the requirements that each correction means.
    `sealed` holds the retired requirements, which version 1 had readable in `retired`.
    """

    requirement: dict[str, KnownRequirement] = {}
    actor: dict[str, KnownTerm] = {}
    use_case: dict[str, KnownTerm] = {}
    domain_class: dict[str, KnownTerm] = {}
    summary: dict[str, KnownSummary] = {}
    home: dict[str, str] = {}
    package: dict[str, KnownPackage] = {}
    retired: dict[str, Retired] = {}
    sealed: dict[str, Sealed] = {}
    correction: dict[str, tuple[str, ...]] = {}
    arrangement: dict[str, Settings] = {}

    @property
    def settings(self) -> Settings:
        return self.arrangement.get("settings", Settings())


def as_known(requirement: Requirement, reading: Reading, id_: str | None = None) -> KnownRequirement:
    own_id, headings = requirement.id, clean_headings(requirement.structure)
    made_id = None if own_id else id_
    return KnownRequirement(requirement.text, own_id, made_id, headings, None, reading.actor_names, reading.goal_names)


def recall(state: State) -> Memory:
    try:
        return msgspec.convert(state, Memory)
    except msgspec.ValidationError as error:
        raise Req2UmlError(f"{STATE_FILE}: is damaged: {error}. {RESTORE}") from error


def as_state(memory: Memory) -> State:
    state: State = msgspec.to_builtins(memory)
    return state
