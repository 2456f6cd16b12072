"""From readings to one model: merge names, resolve relations, choose packages, and apply corrections."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from req2uml.corrections import Correction
from req2uml.elements.classes.domain import find_domain
from req2uml.elements.classes.passages import ReadPassage
from req2uml.elements.corrector import Corrector, correct_readings, correct_terms
from req2uml.elements.glossary import actor_glossary, use_case_glossary
from req2uml.elements.packages.affinity import Affinity
from req2uml.elements.packages.corrections import correct_packages
from req2uml.elements.packages.membership import Placement
from req2uml.elements.relations import Edge, find_relations
from req2uml.elements.use_cases.constraints import ConstraintFinder
from req2uml.elements.use_cases.goals import Functions, as_use_case, gather
from req2uml.elements.use_cases.summaries import Summaries
from req2uml.errors import Req2UmlError
from req2uml.ml.grouping import Grouper
from req2uml.ml.search.vectors import Vectors
from req2uml.model import Actor, Analysis, Entry, Model, Package, by_id
from req2uml.reconcile.history.deleted import retire
from req2uml.reconcile.history.ignored import concealed
from req2uml.reconcile.memory import KnownPackage, Memory, Settings, as_known, as_state
from req2uml.requirements import Intake, Skipped


def derive(
    intake: Intake,
    identified: Mapping[int, Entry],
    vectors: Vectors,
    before: Memory,
    *,
    corrections: Sequence[Correction],
    default_actor: str | None,
    asked: Settings,
    recluster: bool,
    grouper: Callable[[str | None], Grouper],
    read_passages: Callable[[], Sequence[ReadPassage]],
) -> Analysis:
    """`identified` and `vectors` go by the place in the input. `grouper` gives the one that a setting names."""
    memory, places = Memory(), {entry.key: place for place, entry in identified.items()}
    corrector = Corrector(corrections, list(identified.values()), before)
    entries, ignored = correct_readings(corrector, list(identified.values()))
    rows = {entry.key: as_known(entry.requirement, entry.reading, entry.id) for entry in entries}
    hidden = {key: concealed(rows.pop(key)) for key in sorted(ignored)}
    memory.requirement = rows | hidden
    entries = [entry for entry in entries if entry.key not in ignored]

    actors = actor_glossary(rows, before, corrector.typed, intake)
    use_cases = use_case_glossary(rows, before, corrector.typed)
    correct_terms(corrector, actors)
    correct_terms(corrector, use_cases)
    functions = gather(entries, actors, use_cases, corrector, default_actor)
    functions.listed = {actor for name in intake.listed_actors for actor in actors.terms_of(name)}
    edges = find_relations(entries, actors, use_cases, functions, corrector)

    is_same_project = any(entry.key in before.requirement for entry in entries)
    settings, regroup = _settings(asked, before.settings, afresh=recluster or not is_same_project)
    settings.summaries = _is_on(asked.summaries, before.settings.summaries, is_new=not is_same_project)
    past, affinity = Memory() if regroup else before, Affinity(entries, vectors, places)
    placement = Placement(functions, affinity, settings, past, partial(grouper, settings.grouping))
    steps = {edge.target if edge.type == "include" else edge.source for edge in edges}
    summaries = Summaries(functions, use_cases, steps, before.summary if is_same_project else {})
    if settings.summaries:
        summaries.find()
        summaries.draw_together(placement.homes, past.home)
    _remember_packages(memory, placement)
    summaries.correct(corrector)
    correct_packages(placement, functions, use_cases, summaries, corrector)
    memory.actor, memory.use_case = actors.remembered(), use_cases.remembered()
    settings.classes = _is_on(asked.classes, before.settings.classes, is_new=not is_same_project)
    memory.arrangement["settings"] = settings
    memory.correction = corrector.references.meant
    # Their packages mean nothing after the user has asked for new ones.
    memory.sealed = {} if regroup and is_same_project else retire(before, memory)

    model = summaries.added_to(_model(settings.name or "model", functions, edges, placement))
    memory.summary = summaries.remembered()
    if settings.classes:
        by_place = {places[entry.key]: entry for entry in entries}
        model = replace(model, domain=find_domain(by_place, read_passages(), before, memory, corrector))
    in_input_order = sorted(places[entry.key] for entry in entries)
    return Analysis(
        model,
        tuple(model.entries[identified[place].key] for place in in_input_order),
        vectors[in_input_order] if ignored else vectors,
        (*intake.skipped, *(_skipped(identified[place]) for place in sorted(places[key] for key in ignored))),
        (*intake.notices, *_settings_notices(asked, settings), *corrector.notices),
        as_state(memory),
    )


def _settings(asked: Settings, before: Settings, *, afresh: bool) -> tuple[Settings, bool]:
    """Asking for another grouping regroups. Leaving an option out does not: a forgotten flag must not reshuffle."""
    if asked.packages is not None and asked.packages < 1:
        raise Req2UmlError("The number of packages must be 1 or more.")
    name = asked.name or before.name
    regroup = (
        afresh
        or asked.packages not in (None, before.packages)
        or (asked.by_meaning and not before.by_meaning)
        or asked.grouping not in (None, before.grouping or "encoder")
    )
    source = asked if regroup else before
    return Settings(name, source.packages, source.by_meaning, source.grouping), regroup


def _is_on(asked: bool | None, before: bool | None, *, is_new: bool) -> bool | None:
    """A model that began without a feature gains it only on request. The state leaves out what is off."""
    return (is_new or before if asked is None else asked) or None


def _settings_notices(asked: Settings, settings: Settings) -> list[str]:
    kept = ["--by-meaning"] if settings.by_meaning and not asked.by_meaning else []
    kept += [f"--packages {settings.packages}"] if settings.packages and not asked.packages else []
    return [f"The packages made with {' '.join(kept)} are kept; `generate --recluster` groups anew."] if kept else []


def _remember_packages(memory: Memory, placement: Placement) -> None:
    for entry, folder in placement.folders.items():
        memory.requirement[entry.key].package = folder.id
    memory.home = {term.id: folder.id for term, folder in placement.homes.items()}
    memory.package = {
        folder.id: KnownPackage(folder.name, folder.parent_id, folder.heading) for folder in placement.in_use()
    }


def _skipped(entry: Entry) -> Skipped:
    return Skipped("ignored by a correction", entry.requirement.source, entry.requirement.text, entry.id)


def _model(name: str, functions: Functions, edges: list[Edge], placement: Placement) -> Model:
    related = {term for edge in edges if edge.type == "generalization" for term in (edge.source, edge.target)}
    constraints = ConstraintFinder(functions.uses)
    entries = {}
    for key, entry in sorted(functions.entries.items()):
        use_case_ids = tuple([term.id for term in functions.of_key[key]])
        constrained_ids: tuple[str, ...] = ()
        if not use_case_ids and entry.reading.kind != "other":
            around = [term for term in functions.detailed.get(key, ()) if term in functions.uses]
            constrained = around or constraints.constrained_by(entry.requirement.text)
            constrained_ids = tuple(sorted(term.id for term in constrained))
        entries[key] = Entry(
            key,
            entry.id,
            entry.requirement,
            entry.reading,
            placement.folders[entry].id,
            use_case_ids,
            constrained_ids,
            entry.as_read,
        )
    return Model(
        name,
        by_id(Actor(term.id, term.name, tuple(sorted(set(term.wordings)))) for term in functions.actors | related),
        by_id(Package(folder.id, folder.name, folder.parent_id) for folder in placement.in_use()),
        by_id(as_use_case(term, functions, placement.homes[term].id) for term in functions.uses),
        by_id(edge.as_relation() for edge in edges),
        entries,
    )
