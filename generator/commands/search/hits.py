"""Find the requirements that answer a query."""

import re
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from req2uml import readers
from req2uml.corrections import Ignore
from req2uml.errors import Req2UmlError, first_few
from req2uml.ml.records import Interaction, Progress
from req2uml.ml.search.ranking import Index
from req2uml.ml.search.vectors import Vectors
from req2uml.options import Options
from req2uml.project import cached_tagger
from req2uml.readers import Inputs
from req2uml.requirements import Requirement

if TYPE_CHECKING:
    from req2uml.model import Analysis, Entry, Model

_NAMED_CHOICES = 12
# What Python makes of the bytes of an argument that it cannot decode.
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True, slots=True, kw_only=True)
class Filter:
    """What a requirement must have. A package takes in those inside it; letter case does not count."""

    actor: str | None = None
    package: str | None = None
    interaction: Interaction | None = None
    temporal: bool | None = None


@dataclass(frozen=True, slots=True)
class Hit:
    """`score` runs from 0 to 1."""

    query: str
    requirement: Requirement
    score: float


def search(
    queries: str | Iterable[str],
    inputs: Inputs,
    options: Options | None = None,
    *,
    only: Filter | None = None,
    limit: int = 10,
    progress: Progress | None = None,
) -> list[Hit]:
    """The best `limit` requirements for each query, query by query. A requirement's id finds it too."""
    options = options or Options()
    asked = [query.strip() for query in ([queries] if isinstance(queries, str) else queries)]
    if not asked or not all(asked):
        raise Req2UmlError("The query is empty. Say in a few words what the requirement is about.")
    if garbled := [query for query in asked if _SURROGATE.search(query)]:
        raise Req2UmlError(f"The query {garbled[0]!a} is not UTF-8 text. Set the terminal to UTF-8, or use --queries.")
    if limit < 1:
        raise Req2UmlError("The limit must be 1 or more.")
    # The model loads for the queries while the inputs are read.
    with ThreadPoolExecutor(1) as pool:
        encoder = pool.submit(cached_tagger.token_encoder, asked, options.model)
        meanings = pool.submit(cached_tagger.embed, asked, options.model)
        requirements, vectors = _candidates(inputs, options, only or Filter(), progress)
        if not requirements:
            return []
        encoder.result()
    texts = [requirement.text for requirement in requirements]
    index = Index(texts, vectors, cached_tagger.token_encoder([*asked, *texts], options.model))
    ids = np.array([(requirement.id or "").casefold() for requirement in requirements], dtype=object)
    hits = []
    for query, vector in zip(asked, meanings.result(), strict=True):
        scores = np.where(ids == query.casefold(), 1, index.scores(query, vector))
        best = np.argsort(-scores, kind="stable")[:limit]
        hits += [Hit(query, requirements[position], round(float(scores[position]), 3)) for position in best]
    return hits


def _candidates(
    inputs: Inputs, options: Options, only: Filter, progress: Progress | None
) -> tuple[Sequence[Requirement], Vectors]:
    # Arranging the model takes longer than the search, so it is left out where it could change nothing.
    if only == Filter() and not any(isinstance(c, Ignore) and c.requirement for c in options.corrections):
        requirements = readers.read(inputs, options, options.output).requirements
        return requirements, cached_tagger.embed(
            [requirement.text for requirement in requirements], options.model, progress
        )
    from req2uml.commands.analyze import find_model

    analysis = find_model(inputs, options, progress=progress)
    kept = passing(analysis, only)
    return [analysis.entries[position].requirement for position in kept], analysis.vectors[kept]


def passing(analysis: "Analysis", only: Filter) -> list[int]:
    """The positions of the entries that pass the filter."""
    model = analysis.model
    actors = _actor_names(model, only.actor) if only.actor else set()
    packages = _package_ids(model, only.package) if only.package else set()

    def passes(entry: "Entry") -> bool:
        reading = entry.reading
        named = {mention.name for mention in reading.actors}.union(*(goal.actors for goal in reading.goals))
        return (
            (not actors or not actors.isdisjoint(named))
            and (not packages or entry.package_id in packages)
            and only.interaction in (None, reading.interaction)
            and only.temporal in (None, reading.timing is not None)
        )

    return [position for position, entry in enumerate(analysis.entries) if passes(entry)]


def _actor_names(model: "Model", wanted: str) -> set[str]:
    from req2uml.reconcile.meaning import actor_meaning

    meaning = actor_meaning(wanted)
    spellings = ({actor.name, *actor.spellings} for actor in model.actors.values())
    found = {name for names in spellings if meaning in map(actor_meaning, names) for name in names}
    if not found:
        raise _unknown("actor", wanted, (actor.name for actor in model.actors.values()))
    return found


def _package_ids(model: "Model", wanted: str) -> set[str]:
    name = wanted.strip().casefold()
    found = {id_ for id_ in model.packages if any(p.name.casefold() == name for p in model.package_path(id_))}
    if not found:
        raise _unknown("package", wanted, (package.name for package in model.packages.values()))
    return found


def _unknown(kind: str, wanted: str, names: Iterable[str]) -> Req2UmlError:
    listed = first_few(sorted(set(names)), _NAMED_CHOICES)
    return Req2UmlError(f"There is no {kind} '{wanted}'. The model has: {listed or 'none'}.")
