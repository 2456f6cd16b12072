"""Read each requirement in the light of its document: its list of actors, its use cases, and what stands before it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from req2uml.elements.actors.cast import Cast
from req2uml.elements.corrector import named
from req2uml.elements.use_cases import described
from req2uml.elements.use_cases.doubt import calibrated
from req2uml.elements.use_cases.namesakes import told_apart
from req2uml.elements.use_cases.prose import Read, introduced_roles, with_performers, without_purpose
from req2uml.ml.languages import is_binding, is_story, language_of
from req2uml.ml.records import DOUBTFUL, Goal, Interaction, Mention, Reading
from req2uml.reconcile.meaning import fold, use_case_meaning
from req2uml.requirements import Intake, Requirement, Source, UserClass

# With neither, one or both of an actor and a modal verb.
_CERTAINTY_NEEDED = (0.8, 0.6, 0.3)


def in_context(intake: Intake, readings: Sequence[Reading]) -> tuple[Intake, list[Reading]]:
    by_file = defaultdict(list)
    for index, requirement in enumerate(intake.requirements):
        by_file[requirement.source.file].append(index)
    read = list(zip(intake.requirements, readings, strict=True))
    user_classes = []
    for file, indices in by_file.items():
        listed = [each for each in intake.user_classes if each.source.file == file]
        cast = Cast(listed, [read[index][0] for index in indices], [read[index][1] for index in indices])
        whole = _with_details_traced(_told_apart(_with_actors([read[index] for index in indices], cast)))
        roles = cast.listed if cast.listed or cast.is_long else sorted(introduced_roles(whole))
        user_classes += [UserClass((name,), Source(file)) for name in roles]
        for index, each in zip(indices, with_performers(without_purpose(whole)), strict=True):
            read[index] = each
    requirements = tuple(each for each, _ in read)
    intake = replace(intake, requirements=requirements, user_classes=tuple(user_classes))
    return intake, calibrated([each.text for each in requirements], told_apart([reading for _, reading in read]))


def _with_actors(document: Sequence[Read], cast: Cast) -> list[Read]:
    found: list[Read] = []
    for requirement, reading in document:
        reading = _recast(reading, cast)
        # Out of its place a sentence may look like none, but the document has it among its requirements.
        if reading.kind == "other" and not reading.is_foreign and requirement.in_document and _is_demand(requirement):
            reading = replace(reading, kind="quality")
        if requirement.certainty < 1 and not requirement.details:
            reading = _in_doubt(reading, requirement)
        implied = (
            cast.performer(requirement.performer, is_sure=requirement.certainty == 1) if requirement.performer else ()
        )
        if requirement.continues and language_of(requirement.text).roles.SPEAKER.match(requirement.text) and found:
            implied = tuple(mention.name for mention in found[-1][1].actors[:1]) or implied
        if implied and not reading.goals and not requirement.description:
            reading = _as_command(reading, requirement.text)
        if requirement.details:
            requirement = replace(requirement, details=described.use_case_name(requirement.details))
        if requirement.description:
            in_goal = tuple(mention.name for mention in reading.actors)
            description = described.with_actors(requirement.description, implied or in_goal, cast)
            requirement = replace(requirement, description=description)
            reading = described.as_one_use_case(description, reading)
        elif implied and reading.goals and not any(goal.actors for goal in reading.goals):
            goals = tuple(replace(goal, actors=implied) for goal in reading.goals)
            reading = replace(reading, actors=(*map(Mention, implied), *reading.actors), goals=goals)
        found.append((requirement, reading))
    return found


def _as_command(reading: Reading, text: str) -> Reading:
    """Under a role, a few words that start with a verb are its goal, though they might be a title elsewhere."""
    language = language_of(text)
    if reading.confidence > DOUBTFUL or language.word_count(text) > 5 or not language.lines.is_command(text):
        return reading
    goal = named(Goal("", "", "", confidence=DOUBTFUL), described.use_case_name(text.rstrip(".").capitalize()))
    interaction: Interaction = "input" if goal.function_type == "EI" else "output"
    return replace(reading, kind="functional", goals=(goal,), interaction=interaction)


def _is_demand(requirement: Requirement) -> bool:
    is_marked = is_binding(requirement.text) or requirement.id or requirement.details
    is_likely = requirement.certainty >= 0.5 and is_marked
    return bool(is_likely or 0.85 < requirement.certainty < 1) and not is_story(requirement.text)


def _in_doubt(reading: Reading, requirement: Requirement) -> Reading:
    """Text that may be background stays traced, but needs an actor or a modal verb to be drawn as a use case."""
    is_worded = bool(language_of(requirement.text).lines.MODAL.search(requirement.text))
    goals = tuple(
        goal
        for goal in reading.goals
        if requirement.certainty >= _CERTAINTY_NEEDED[is_worded + bool(goal.actors or requirement.performer)]
    )
    if goals == reading.goals:
        return reading
    return replace(reading, goals=goals, links=(), confidence=min(reading.confidence, requirement.certainty))


def _recast(reading: Reading, cast: Cast) -> Reading:
    if all(cast.actors([mention.name]) == (mention.name,) for mention in reading.actors):
        return reading
    mentions = {name: replace(each, name=name) for each in reading.actors for name in cast.actors([each.name])}
    # What a persona or a part of the system is said to do, the sentence's remaining actor does.
    goals = (
        replace(goal, actors=cast.actors(goal.actors) or tuple(mentions)[:1]) if goal.actors else goal
        for goal in reading.goals
    )
    links = [link for link in reading.links if link.type != "generalization"] + [
        replace(link, source=source, target=target)
        for link in reading.links
        if link.type == "generalization"
        for source in cast.actors([link.source])
        for target in cast.actors([link.target])
    ]
    return replace(reading, actors=tuple(mentions.values()), goals=tuple(goals), links=tuple(links))


def _told_apart(document: list[Read]) -> list[Read]:
    """Two flows under one name are two use cases if their actors differ, and else a sketch and its detail."""
    by_meaning = defaultdict(list)
    for index, (requirement, reading) in enumerate(document):
        if requirement.description and requirement.description.flow:
            by_meaning[use_case_meaning(reading.goals[0].name).key].append(index)
    for indices in (indices for indices in by_meaning.values() if len(indices) > 1):
        first = document[indices[0]][1].goals[0]
        for index in indices[1:]:
            requirement, reading = document[index]
            goal = reading.goals[0]
            if goal.actors and first.actors and set(goal.actors).isdisjoint(first.actors):
                goal = replace(goal, name=f"{goal.name} ({goal.actors[0]})")
                document[index] = requirement, replace(reading, goals=(goal,))
    return document


def _with_details_traced(document: Sequence[Read]) -> list[Read]:
    """A requirement that only details a use case asks for that one, and for none of its own."""
    catalogue = described.Catalogue([(each, reading.goals[0]) for each, reading in document if each.description])
    found: list[Read] = []
    served: Goal | None = None
    for requirement, reading in document:
        served = served if requirement.continues else None
        if requirement.description:
            reading = replace(reading, links=tuple(catalogue.links(reading.goals[0], requirement.description)))
        elif (whole := catalogue.by_title.get(fold(requirement.details or ""))) and reading.goals:
            reading = replace(reading, goals=(_as_part(reading.goals[0], whole),), links=())
        elif catalogue.by_title or served:
            goals = {each.name: each for goal in reading.goals for each in _traced(goal, catalogue, served)}
            reading = replace(reading, goals=tuple(goals.values()))
        served = next((goal for goal in reversed(reading.goals) if goal.actors), served)
        found.append((requirement, reading))
    return found


def _traced(goal: Goal, catalogue: described.Catalogue, served: Goal | None) -> list[Goal]:
    """`served` is what somebody has asked for earlier in the paragraph."""
    is_internal = not goal.actors and not goal.function_type
    wholes = catalogue.detailed_by(goal) or ([served] if served and is_internal else [])
    return [_as_part(goal, whole) for whole in wholes] or [goal]


def _as_part(goal: Goal, whole: Goal) -> Goal:
    return replace(whole, verb_span=goal.verb_span, object_span=goal.object_span, confidence=goal.confidence)
