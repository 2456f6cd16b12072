"""Turn the tagged spans of a requirement into named actors, goals and relations."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import TypeVar, cast

from req2uml.ml.extraction.tagging import FOREIGN, Tag, TaggedVerb, Tagging
from req2uml.ml.extraction.tokens import unshouted
from req2uml.ml.languages import Language, language_of
from req2uml.ml.languages.records import Around
from req2uml.ml.records import (
    FunctionType,
    Goal,
    Link,
    Mention,
    Reading,
    RelationType,
    Span,
    Statement,
    Thing,
    ThingKind,
    ThingTie,
    TieType,
    Timing,
)

Tags = TypeVar("Tags")
Names = dict[Tag, tuple[str, ...]]

# Room for the second particle of "on or off".
_PAST_PARTICLE = 9
_REACH = 200
_RELATIONS: dict[str, RelationType] = {"includes": "include", "extends": "extend"}
_THINGS: dict[str, ThingKind] = {"K": "class", "F": "attribute", "E": "value"}


def compose_all(statements: Sequence[Statement], taggings: Sequence[Tagging]) -> list[Reading]:
    return in_sequence(statements, taggings, compose)


def in_sequence(
    statements: Sequence[Statement], tags: Sequence[Tags], read: Callable[[str, Tags, tuple[str, ...]], Reading]
) -> list[Reading]:
    """In prose, a pronoun means the actors of the last sentence that had any."""
    readings: list[Reading] = []
    antecedents: tuple[str, ...] = ()
    for statement, own in zip(statements, tags, strict=True):
        antecedents = (_subjects(readings[-1]) or antecedents) if statement.continues and readings else ()
        readings.append(read(statement.text, own, antecedents))
    return readings


def compose(text: str, tagging: Tagging, antecedents: Sequence[str] = ()) -> Reading:
    """`antecedents` are the actors that a pronoun means if no actor stands before it in this text."""
    language = language_of(text)
    benefit, text = language.benefit(text), unshouted(text)
    names = _actor_names(language, text, tagging.actors, antecedents)
    mentions: dict[str, Mention] = {}
    for tag, meant in names.items():
        for name in meant:
            mentions.setdefault(name, Mention(name, _span(tag), tag.confidence))
    goals_by_verb = [list(_goals(language, text, verb, names)) for verb in tagging.verbs]
    things = tuple(Thing(_THINGS[tag.name], _span(tag), tag.confidence) for tag in tagging.things)
    return Reading(
        kind=tagging.kind,
        actors=tuple(mentions.values()),
        goals=_distinct([goal for goals in goals_by_verb for goal in goals]),
        links=(*_goal_links(text, tagging.verbs, goals_by_verb), *_generalizations(names)),
        interaction=tagging.interaction,
        timing=_timing(language, text, tagging),
        benefit=benefit,
        confidence=tagging.kind_confidence,
        is_foreign=tagging.label == FOREIGN,
        things=things,
        ties=tuple(
            ThingTie(cast(TieType, t.name), things[t.source], things[t.target], t.confidence) for t in tagging.ties
        ),
    )


def _subjects(reading: Reading) -> tuple[str, ...]:
    """The actors that a pronoun in the next sentence stands for."""
    verb = min((goal.verb_span.start for goal in reading.goals if goal.verb_span), default=0)
    leading = tuple(actor.name for actor in reading.actors if actor.span and actor.span.end <= verb)
    performing = next((goal.actors for goal in reading.goals if goal.actors), ())
    return leading or performing or tuple(actor.name for actor in reading.actors[:1])


def _span(tag: Tag) -> Span:
    return Span(tag.start, tag.end)


def _actor_names(language: Language, text: str, tags: list[Tag], antecedents: Sequence[str]) -> Names:
    names: Names = {}
    for tag in tags:
        nearest = next((meant for meant in names.values() if meant), antecedents)
        names[tag] = language.actor_names(tag.of(text), text[: tag.start], nearest, antecedents)
    return names


def _goals(language: Language, text: str, verb: TaggedVerb, names: Names) -> Iterator[Goal]:
    def tagged(*roles: str) -> list[Tag]:
        return [tag for tag in verb.arguments if tag.name in roles]

    actors = tuple(dict.fromkeys(name for tag in verb.actors for name in names.get(tag, ())))
    objects, particle = tagged("O", "S", "D"), next(iter(tagged("P")), None)
    stretch = text[verb.tag.start : (particle or verb.tag).end + _PAST_PARTICLE]
    actions = language.verbs(verb.tag.of(text), verb.base_form, particle.of(text) if particle else None, stretch)
    targets: Sequence[Tag | None] = objects or (None,)
    for action, target in product(actions, targets):
        modifier = _modifier(target, objects, tagged("M"))
        wholes = (tag.of(text) for tag in tagged("O") if target and target.name == "S" and tag.start >= target.end)
        words, modifying = (tag.of(text) if tag else None for tag in (target, modifier))
        around = _around(text, verb.tag, target, [particle, modifier])
        yield replace(
            language.goal(
                action, words, modifying, whole=next(wholes, ""), is_record=target in tagged("D"), around=around
            ),
            actors=actors,
            function_type=None if verb.tag.name == "V" else cast(FunctionType, verb.tag.name),
            verb_span=_span(verb.tag),
            object_span=_span(target) if target else None,
            confidence=min(tag.confidence for tag in (verb.tag, target, modifier) if tag),
        )


def _around(text: str, verb: Tag, target: Tag | None, others: list[Tag | None]) -> Around:
    end = max(tag.end for tag in (verb, target, *others) if tag)
    start, between = (target or verb).start, text[verb.end : target.start] if target else ""
    return Around(text[:start], text[end : end + _REACH], between, start < verb.start)


def _modifier(target: Tag | None, objects: list[Tag], modifiers: list[Tag]) -> Tag | None:
    """The next modifier after the object; one between two objects belongs to the first alone."""
    following = [tag for tag in modifiers if not target or tag.start >= target.end]
    leading = [tag for tag in modifiers if objects and tag.end <= objects[0].start]
    return next(iter(following or leading), None)


def _distinct(goals: list[Goal]) -> tuple[Goal, ...]:
    by_name: dict[str, Goal] = {}
    for goal in goals:
        first = by_name.setdefault(goal.name, goal)
        if first.actors != goal.actors:
            by_name[goal.name] = replace(first, actors=tuple(dict.fromkeys(first.actors + goal.actors)))
    return tuple(by_name.values())


def _goal_links(text: str, verbs: list[TaggedVerb], goals_by_verb: list[list[Goal]]) -> Iterator[Link]:
    for verb, sources in zip(verbs, goals_by_verb, strict=True):
        condition = next((tag.of(text) for tag in verb.arguments if tag.name == "C"), None)
        for tag in verb.arguments:
            if relation := _RELATIONS.get(tag.name):
                targets = next((g for v, g in zip(verbs, goals_by_verb, strict=True) if v.tag.overlaps(tag)), [])
                yield from (
                    Link(
                        relation, source.name, target.name, condition if relation == "extend" else None, tag.confidence
                    )
                    for source in sources
                    for target in targets
                    if source.name != target.name
                )


def _generalizations(names: Names) -> Iterator[Link]:
    specific = dict.fromkeys(name for tag, meant in names.items() if tag.name == "A" for name in meant)
    for tag, meant in names.items():
        if tag.name == "G":
            for general in meant:
                yield from (Link("generalization", n, general, None, tag.confidence) for n in specific if n != general)


def _timing(language: Language, text: str, tagging: Tagging) -> Timing | None:
    cues, bounds = (tuple(_span(tag) for tag in tagging.timing if tag.name == name) for name in "TB")
    tagged = Timing(tagging.pattern, cues, confidence=tagging.timing_confidence) if tagging.pattern else None
    return language.timing(text, tagged, bounds)
