"""Who does what: gather the goals of all requirements into use cases with their actors."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from req2uml.corrections import Relate, Retype, Unrelate
from req2uml.elements.corrector import Corrector, named, retyped_goal
from req2uml.elements.glossary import Glossary, Term
from req2uml.ml.records import Goal, Interaction, Reading
from req2uml.ml.tallies import commonest
from req2uml.model import Entry, UseCase


@dataclass(eq=False, slots=True)
class Use:
    """One requirement asking for one use case."""

    key: str
    goal: Goal
    actors: dict[Term, None]


@dataclass(slots=True)
class Functions:
    """`entries` have one goal for each of their use cases, and the model's names of actors. They go by key."""

    entries: dict[str, Entry] = field(default_factory=dict)
    uses: dict[Term, list[Use]] = field(default_factory=lambda: defaultdict(list))
    of_key: dict[str, dict[Term, Use]] = field(default_factory=dict)
    interactions: dict[Term, Interaction] = field(default_factory=dict)
    # The actors that a document lists, with use cases or without.
    listed: set[Term] = field(default_factory=set)
    # The described use case that a rule or a quality stands in.
    detailed: dict[str, list[Term]] = field(default_factory=dict)

    def asking_for(self, term: Term) -> list[Entry]:
        return [self.entries[use.key] for use in self.uses[term]]

    @property
    def actors(self) -> set[Term]:
        return self.listed | {actor for uses in self.uses.values() for use in uses for actor in use.actors}


def gather(
    entries: Sequence[Entry], actors: Glossary, use_cases: Glossary, corrector: Corrector, default_actor: str | None
) -> Functions:
    functions = Functions()
    for entry in entries:
        own = functions.of_key[entry.key] = {}
        for goal in entry.reading.goals:
            terms = use_cases.terms_of(goal.name)
            for term in terms:
                if term not in own:
                    is_corrected = term.corrected or len(terms) > 1
                    worded = named(goal, term.name, keep_type=len(terms) == 1) if is_corrected else goal
                    own[term] = Use(entry.key, worded, {})
                    functions.uses[term].append(own[term])
                for name in goal.actors:
                    own[term].actors |= dict.fromkeys(actors.terms_of(name))
        if title := entry.requirement.details:
            functions.detailed[entry.key] = use_cases.terms_of(title)
    _relate(functions, actors, use_cases, corrector)
    if (name := (default_actor or "").strip()) and (actor := actors.find_or_add(name)):
        _give_default_actor(functions, actor)
    _unrelate(functions, actors, use_cases, corrector)
    retyped = _retype(functions, use_cases, corrector)
    for entry in entries:
        reading = replace(entry.reading, interaction=retyped[entry.key]) if entry.key in retyped else entry.reading
        reading = _worded(reading, functions.of_key[entry.key].values(), actors)
        functions.entries[entry.key] = Entry(entry.key, entry.id, entry.requirement, reading, "", as_read=entry.reading)
    return functions


def _relate(functions: Functions, actors: Glossary, use_cases: Glossary, corrector: Corrector) -> None:
    for relate in corrector.all(Relate):
        if relate.type == "association" and (term := corrector.term(relate, use_cases, relate.target)):
            for use in functions.uses.get(term, ()):
                if actor := corrector.actor(relate, actors, relate.source):
                    use.actors[actor] = None


def _give_default_actor(functions: Functions, actor: Term) -> None:
    for uses in functions.uses.values():
        if not any(use.actors for use in uses):
            for use in uses:
                use.actors[actor] = None


def _unrelate(functions: Functions, actors: Glossary, use_cases: Glossary, corrector: Corrector) -> None:
    for unrelate in corrector.all(Unrelate):
        if unrelate.type != "association":
            continue
        actor = corrector.term(unrelate, actors, unrelate.source)
        term = corrector.term(unrelate, use_cases, unrelate.target)
        if actor and term:
            uses = [use for use in functions.uses.get(term, ()) if actor in use.actors]
            for use in uses:
                del use.actors[actor]
            if not uses:
                corrector.unmatched(unrelate, f"association of '{actor.name}' with '{term.name}'")


def _retype(functions: Functions, use_cases: Glossary, corrector: Corrector) -> dict[str, Interaction]:
    """Returns the requirements that get another type with it, by key."""
    retyped: dict[str, Interaction] = {}
    for retype in corrector.all(Retype):
        if not retype.use_case or not (term := corrector.term(retype, use_cases, retype.use_case)):
            continue
        for use in functions.uses.get(term, ()):
            use.goal = retyped_goal(use.goal, retype)
            if retype.interaction:
                functions.interactions[term] = retype.interaction
                # A requirement's type is that of its first function.
                if next(iter(functions.of_key[use.key])) is term:
                    retyped[use.key] = retype.interaction
    return retyped


def _worded(reading: Reading, uses: Iterable[Use], actors: Glossary) -> Reading:
    goals = []
    for use in uses:
        names = tuple([actor.name for actor in use.actors])
        goals.append(use.goal if names == use.goal.actors else replace(use.goal, actors=names))
    mentions = {
        actor.name: mention if mention.name == actor.name else replace(mention, name=actor.name)
        for mention in reversed(reading.actors)
        for actor in reversed(actors.terms_of(mention.name))
    }
    changed = (tuple(goals), tuple(reversed(mentions.values())))
    if changed == (reading.goals, reading.actors):
        return reading
    if reading.goals and not goals:
        # All that it asks for is ignored, and it must not turn into a rule.
        reading = replace(reading, kind="other", interaction=None, confidence=1.0)
    return replace(reading, goals=changed[0], actors=changed[1])


def as_use_case(term: Term, functions: Functions, package_id: str) -> UseCase:
    uses = functions.uses[term]
    goal = next((use.goal for use in uses if use.goal.name == term.name), None) or named(uses[0].goal, term.name)
    return UseCase(
        term.id,
        term.name,
        package_id,
        goal.verb,
        goal.object,
        actor_ids=tuple(sorted({actor.id for use in uses for actor in use.actors})),
        requirement_keys=tuple(sorted([use.key for use in uses])),
        function_type=commonest([use.goal.function_type for use in uses]),
        interaction=functions.interactions.get(term)
        or commonest([functions.entries[use.key].reading.interaction for use in uses]),
    )
