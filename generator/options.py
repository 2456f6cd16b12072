"""What a user can choose about reading and arranging requirements."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from req2uml.corrections import Correction


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    """Each field is also an option of the commands and a key of `req2uml.toml`."""

    # Reading
    id_column: str | None = None
    text_column: str | None = None
    type_column: str | None = None
    status_column: str | None = None
    parent_column: str | None = None
    include: tuple[Literal["bug", "task", "subtask", "test", "note", "pull-request", "rejected"], ...] = ()

    # Analysing
    model: Path | None = None
    extractor: Literal["tagger", "heuristics"] = "tagger"
    classifier: Literal["tagger", "forest"] = "tagger"

    # The model's name, and its folder, from which ids and packages continue
    name: str | None = None
    output: Path | None = None

    # Arranging
    default_actor: str | None = None
    packages: int | None = None
    by_meaning: bool = False
    recluster: bool = False
    grouping: Literal["encoder", "word2vec"] | None = None
    word_vectors: Path | None = None

    # Writing
    per_package: bool = False
    stereotypes: bool = False

    # The `req2uml.toml` that these were loaded from, which the model then knows as its own
    config: Path | None = field(default=None, compare=False)

    # Only in `req2uml.toml`: the corrections, and the tables of single commands, such as [size], as they stand
    corrections: tuple[Correction, ...] = ()
    tables: dict[str, dict[str, Any]] = field(default_factory=dict, hash=False)
