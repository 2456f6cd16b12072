"""A user's corrections. Each class is a `[[table]]` of `req2uml.toml`, which docs/corrections.md describes.

Actors, use cases, packages and classes are given by name, a requirement by its id or its whole text.
"""

from dataclasses import dataclass, field
from typing import Literal

from req2uml.errors import Req2UmlError
from req2uml.ml.records import FunctionType, Interaction, Kind, Pattern, RelationType


@dataclass(frozen=True, kw_only=True)
class Correction:
    """`place` is the file and line that messages give."""

    place: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        for key, value in vars(self).items():
            names = value if isinstance(value, tuple | list) else [value]
            if key != "place" and any(isinstance(name, str) and not name.strip() for name in names):
                raise Req2UmlError(f"{self.title} has an empty '{key}'. Fill it in.")
        self._check()

    @property
    def title(self) -> str:
        table = f"[[{type(self).__name__.lower()}]]"
        return f"{self.place}: {table}" if self.place else table

    def _check(self) -> None:
        pass

    def _require(self, *keys: str, only_one: bool = True) -> None:
        given = sum(getattr(self, key) is not None for key in keys)
        if not given or (only_one and given > 1):
            raise Req2UmlError(f"{self.title} needs {'exactly' if only_one else 'at least'} one of {', '.join(keys)}.")


@dataclass(frozen=True, kw_only=True)
class Read(Correction):
    """Replace what was read in one requirement."""

    requirement: str
    use_cases: tuple[str, ...] | None = None
    actors: tuple[str, ...] | None = None

    def _check(self) -> None:
        self._require("use_cases", "actors", only_one=False)


@dataclass(frozen=True, kw_only=True)
class Rename(Correction):
    to: str
    use_case: str | None = None
    actor: str | None = None
    package: str | None = None
    domain_class: str | None = None

    def _check(self) -> None:
        self._require("use_case", "actor", "package", "domain_class")


@dataclass(frozen=True, kw_only=True)
class Merge(Correction):
    """The first stays, and takes in the others."""

    use_cases: tuple[str, ...] | None = None
    actors: tuple[str, ...] | None = None
    packages: tuple[str, ...] | None = None
    domain_classes: tuple[str, ...] | None = None

    def _check(self) -> None:
        self._require("use_cases", "actors", "packages", "domain_classes")
        if len(self.use_cases or self.actors or self.packages or self.domain_classes or ()) < 2:
            raise Req2UmlError(f"{self.title} needs at least two names.")


@dataclass(frozen=True, kw_only=True)
class Split(Correction):
    into: tuple[str, ...]
    use_case: str | None = None
    actor: str | None = None

    def _check(self) -> None:
        self._require("use_case", "actor")
        if len(self.into) < 2:
            raise Req2UmlError(f"{self.title} needs at least two names in 'into'.")


@dataclass(frozen=True, kw_only=True)
class Alias(Correction):
    """`names` are other names of `actor`."""

    actor: str
    names: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Ignore(Correction):
    requirement: str | None = None
    use_case: str | None = None
    actor: str | None = None
    domain_class: str | None = None

    def _check(self) -> None:
        self._require("requirement", "use_case", "actor", "domain_class")


@dataclass(frozen=True, kw_only=True)
class Add(Correction):
    """A class that was not found, or further attributes of one that was."""

    domain_class: str
    attributes: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Move(Correction):
    """`to` is the name of a package, or a path of names, outermost first. A missing package is made."""

    to: str | tuple[str, ...]
    use_case: str | None = None
    requirement: str | None = None

    def _check(self) -> None:
        self._require("use_case", "requirement")
        if not self.to:
            raise Req2UmlError(f"{self.title} needs the name of a package in 'to'.")


@dataclass(frozen=True, kw_only=True)
class Relate(Correction):
    """An association leads from an actor to a use case, the others as in `model.Relation`.

    `new_actor` says that an unknown actor is meant, though its name is close to a known one.
    """

    type: RelationType | Literal["association"]
    source: str
    target: str
    condition: str | None = None
    extension_point: str | None = None
    new_actor: bool = False


@dataclass(frozen=True, kw_only=True)
class Unrelate(Correction):
    type: RelationType | Literal["association"]
    source: str
    target: str


@dataclass(frozen=True, kw_only=True)
class Retype(Correction):
    requirement: str | None = None
    use_case: str | None = None
    kind: Kind | None = None
    function_type: FunctionType | Literal["none"] | None = None
    interaction: Interaction | None = None
    timing: Pattern | Literal["none"] | None = None

    def _check(self) -> None:
        self._require("requirement", "use_case")
        self._require("kind", "function_type", "interaction", "timing", only_one=False)
        if self.use_case and (self.kind or self.timing):
            raise Req2UmlError(f"{self.title} gives a use case a kind or timing, which only a requirement has.")


@dataclass(frozen=True, kw_only=True)
class Summary(Correction):
    """Put exactly these use cases under the summary `name`, which is made if need be. With none, it is dissolved."""

    name: str
    use_cases: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Match(Correction):
    """In an adopted model, `to` is the team's element that is meant. `new` says that none of theirs is."""

    use_case: str | None = None
    actor: str | None = None
    package: str | None = None
    domain_class: str | None = None
    to: str | None = None
    new: bool = False

    def _check(self) -> None:
        self._require("use_case", "actor", "package", "domain_class")
        if self.new == (self.to is not None):
            raise Req2UmlError(f"{self.title} needs either the name of the team's element in 'to', or new = true.")


CORRECTIONS: dict[str, type[Correction]] = {
    kind.__name__.lower(): kind
    for kind in (Read, Rename, Merge, Split, Alias, Ignore, Add, Move, Relate, Unrelate, Retype, Summary, Match)
}

LIST_KEYS: dict[str, tuple[str, ...]] = {
    "ignore": ("requirement", "use_case", "actor", "domain_class"),
    "move": ("requirement", "use_case"),
}
"""In these keys of these tables, a list stands for one correction for each of its names."""
