"""Put the model together."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from req2uml.elements.affinity import Affinity
from req2uml.elements.corrector import Corrector, correct_readings, correct_terms
from req2uml.elements.glossary import actor_glossary, use_case_glossary
from req2uml.elements.items import Item
from req2uml.elements.packages.corrections import correct_packages
from req2uml.elements.packages.membership import Placement
from req2uml.elements.packages.tree import with_ancestors
from req2uml.elements.relations import Edge, find_relations
from req2uml.elements.use_cases.constraints import ConstraintFinder
from req2uml.elements.use_cases.goals import Functions, as_use_case, gather
from req2uml.errors import Req2UmlError
from req2uml.ml.records import Reading
from req2uml.model import Actor, Analysis, Entry, Model, Package, Relation, UseCase
from req2uml.options import Options
from req2uml.project import cached_tagger
from req2uml.reconcile.history.deleted import retire, revive
from req2uml.reconcile.history.ignored import concealed, recognize
from req2uml.reconcile.history.keys import identify
from req2uml.reconcile.history.reworded import Embed
from req2uml.reconcile.memory import KnownPackage, Memory, Settings, as_state, recall
from req2uml.reconcile.state import State
from req2uml.requirements import Intake, Skipped

Element = TypeVar("Element", Actor, Package, UseCase, Relation)


def arrange(
    intake: Intake,
    readings: Sequence[Reading],
    vectors: NDArray[np.float32],
    options: Options,
    state: State | None = None,
    embed: Embed | None = None,
) -> Analysis:
    """`readings` and `vectors` run parallel to the requirements.

    `state` is that of the last run. `embed` gives vectors like these for its texts, and is the tagger's by default.
    """
    embed = embed or partial(cached_tagger.embed, model=options.model)
    before, memory = recall(state or {}), Memory()
    recognize(before.requirement, intake.requirements)
    revive(before, intake.requirements, readings)
    items = identify(intake.requirements, readings, before.requirement, vectors, embed, before.sealed)
    corrector = Corrector(options.corrections, items, before.correction)
    ignored = correct_readings(corrector)
    memory.requirement = {item.key: item.remembered() for item in items}
    memory.requirement |= {item.key: concealed(item.remembered()) for item in ignored}
    items = [item for item in items if item not in ignored]
    for item in items:
        item.as_read = item.reading

    actors = actor_glossary(items, before.actor, corrector.typed, intake)
    use_cases = use_case_glossary(items, before.use_case, corrector.typed)
    correct_terms(corrector, actors)
    correct_terms(corrector, use_cases)
    functions = gather(items, actors, use_cases, corrector, options.default_actor)
    functions.listed = {actor for name in intake.listed_actors for actor in actors.terms_of(name)}
    edges = find_relations(items, actors, use_cases, functions, corrector)

    is_same_project = any(item.before for item in items)
    settings, regroup = _settings(options, before.settings, is_same_project=is_same_project)
    past, grouped_by = Memory() if regroup else before, replace(options, grouping=settings.grouping)
    placement = Placement(items, functions, Affinity(items, vectors), settings, past, grouped_by)
    _remember_packages(memory, placement)
    correct_packages(placement, functions, use_cases, corrector)
    memory.actor, memory.use_case = actors.remembered(), use_cases.remembered()
    memory.arrangement["settings"] = settings
    memory.correction = corrector.references.meant
    # Their packages mean nothing after the user has asked for new ones.
    memory.sealed = {} if regroup and is_same_project else retire(before, memory)

    model = _model(settings.name or "model", items, functions, edges, placement)
    in_input_order = sorted(items, key=lambda item: item.index)
    return Analysis(
        model,
        tuple(model.entries[item.key] for item in in_input_order),
        vectors[[item.index for item in in_input_order]] if ignored else vectors,
        (*intake.skipped, *_skipped(ignored)),
        (*intake.notices, *_settings_notices(options, settings), *corrector.notices),
        as_state(memory),
    )


def _settings(options: Options, before: Settings, *, is_same_project: bool) -> tuple[Settings, bool]:
    """Asking for another grouping regroups. Leaving an option out does not: a forgotten flag must not reshuffle."""
    if options.packages is not None and options.packages < 1:
        raise Req2UmlError("The number of packages must be 1 or more.")
    name = options.name or before.name
    regroup = (
        options.recluster
        or not is_same_project
        or options.packages not in (None, before.packages)
        or (options.by_meaning and not before.by_meaning)
        or options.grouping not in (None, before.grouping or "encoder")
    )
    source = options if regroup else before
    return Settings(name, source.packages, source.by_meaning, source.grouping), regroup


def _settings_notices(options: Options, settings: Settings) -> list[str]:
    kept = ["--by-meaning"] if settings.by_meaning and not options.by_meaning else []
    kept += [f"--packages {settings.packages}"] if settings.packages and not options.packages else []
    return [f"The packages made with {' '.join(kept)} are kept; `generate --recluster` groups anew."] if kept else []


def _remember_packages(memory: Memory, placement: Placement) -> None:
    for item, folder in placement.folders.items():
        memory.requirement[item.key].package = folder.id
    memory.home = {term.id: folder.id for term, folder in placement.homes.items()}
    memory.package = {
        folder.id: KnownPackage(folder.name, folder.parent_id, folder.heading)
        for folder in with_ancestors([*placement.folders.values(), *placement.homes.values()])
    }


def _skipped(ignored: set[Item]) -> list[Skipped]:
    items = sorted(ignored, key=lambda item: item.index)
    return [
        Skipped("ignored by a correction", item.requirement.source, item.requirement.text, item.id) for item in items
    ]


def _model(name: str, items: list[Item], functions: Functions, edges: list[Edge], placement: Placement) -> Model:
    related = {term for edge in edges if edge.type == "generalization" for term in (edge.source, edge.target)}
    folders = with_ancestors([*placement.folders.values(), *placement.homes.values()])
    constraints = ConstraintFinder(functions.uses)
    entries = {}
    for item in sorted(items, key=lambda item: item.key):
        use_case_ids = tuple(term.id for term in functions.of_item[item])
        is_constraint = not use_case_ids and item.reading.kind != "other"
        around = [term for term in functions.detailed.get(item, ()) if term in functions.uses]
        constrained = around or constraints.constrained_by(item.requirement.text) if is_constraint else []
        entries[item.key] = Entry(
            item.key,
            item.id,
            item.requirement,
            item.reading,
            placement.folders[item].id,
            use_case_ids,
            tuple(sorted(term.id for term in constrained)),
            item.as_read,
        )
    return Model(
        name,
        _by_id(Actor(term.id, term.name, tuple(sorted(set(term.wordings)))) for term in functions.actors | related),
        _by_id(Package(folder.id, folder.name, folder.parent_id) for folder in folders),
        _by_id(as_use_case(term, functions, placement.homes[term].id) for term in functions.uses),
        _by_id(edge.as_relation() for edge in edges),
        entries,
    )


def _by_id(elements: Iterable[Element]) -> dict[str, Element]:
    return {element.id: element for element in sorted(elements, key=lambda element: element.id)}
