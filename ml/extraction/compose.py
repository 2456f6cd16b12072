"""Turn the tagged spans of a requirement into named actors, goals and relations."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import cast

from req2uml.ml.extraction.tagging import FOREIGN, Tag, TaggedVerb, Tagging
from req2uml.ml.extraction.tokens import unshouted
from req2uml.ml.languages.en.bounds import parse_bound
from req2uml.ml.languages.en.frames import cue_frames
from req2uml.ml.languages.en.names import actor_name, goal_name, object_name, tidy, verb_name
from req2uml.ml.languages.en.word_forms import singular
from req2uml.ml.records import FunctionType, Goal, Link, Mention, Reading, RelationType, Span, Timing

_PRONOUNS = frozenset({"they", "he", "she", "them", "him", "her", "he/she", "s/he", "he or she"})
_FIRST_PERSON = frozenset({"i", "we", "me", "us", "you"})
_RELATIONS: dict[str, RelationType] = {"includes": "include", "extends": "extend"}
_PARTICLE_PAIR = re.compile(r"\b(on|off|up|down|in|out)(?: or | and |/)(?!\1)(on|off|up|down|in|out)\b")
_BENEFIT = re.compile(
    r"^in order to (?P<first>.+?),? as an? |\b(?:so that|so(?= (?:i|we|they)\b)|in order (?:to|that)),? (?P<last>.+)",
    re.IGNORECASE,
)


def compose(text: str, tagging: Tagging, antecedents: Sequence[str] = ()) -> Reading:
    """`antecedents` are the actors that a pronoun means if no actor stands before it in this text."""
    benefit = _BENEFIT.search(text)
    text = unshouted(text)
    names = _actor_names(text, tagging.actors, antecedents)
    mentions: dict[str, Mention] = {}
    for tag, meant in names.items():
        for name in meant:
            mentions.setdefault(name, Mention(name, _span(tag), tag.confidence))
    verbs = tagging.verbs
    goals_by_verb = [list(_goals(text, verb, names)) for verb in verbs]
    return Reading(
        kind=tagging.kind,
        actors=tuple(mentions.values()),
        goals=_distinct([goal for goals in goals_by_verb for goal in goals]),
        links=(*_goal_links(text, verbs, goals_by_verb), *_generalizations(names)),
        interaction=tagging.interaction,
        timing=_timing(text, tagging),
        benefit=(benefit["first"] or benefit["last"]).strip(" .") if benefit else None,
        confidence=tagging.kind_confidence,
        is_foreign=tagging.label == FOREIGN,
    )


def subjects(reading: Reading) -> tuple[str, ...]:
    """The actors that a pronoun in the next sentence stands for."""
    verb = min((goal.verb_span.start for goal in reading.goals if goal.verb_span), default=0)
    leading = tuple(actor.name for actor in reading.actors if actor.span and actor.span.end <= verb)
    performing = next((goal.actors for goal in reading.goals if goal.actors), ())
    return leading or performing or tuple(actor.name for actor in reading.actors[:1])


def _span(tag: Tag) -> Span:
    return Span(tag.start, tag.end)


def _actor_names(text: str, tags: list[Tag], antecedents: Sequence[str]) -> dict[Tag, tuple[str, ...]]:
    names: dict[Tag, tuple[str, ...]] = {}
    for tag in tags:
        name = actor_name(tag.of(text))
        if tag.of(text).lower() in _PRONOUNS:
            names[tag] = next((meant for meant in names.values() if meant), tuple(antecedents))
        elif text[: tag.start].lower().endswith("the ") and (
            full := [a for a in antecedents if a.endswith(f" {name}")]
        ):
            # "the warden", after a sentence about the site warden.
            names[tag] = tuple(full)
        else:
            names[tag] = (name,) if name and name.lower() not in _FIRST_PERSON else ()
    return names


def _goals(text: str, verb: TaggedVerb, names: dict[Tag, tuple[str, ...]]) -> Iterator[Goal]:
    def tagged(*roles: str) -> list[Tag]:
        return [tag for tag in verb.arguments if tag.name in roles]

    actors = tuple(dict.fromkeys(name for tag in verb.actors for name in names.get(tag, ())))
    objects = tagged("O", "S", "D")
    targets: Sequence[Tag | None] = objects or (None,)
    for action, target in product(_actions(text, verb, tagged("P")), targets):
        modifier = _modifier(text, target, objects, tagged("M"))
        thing = _object(text, target, objects, action, modifier) if target else ""
        if modifier and not target:
            action, thing, modifier = *_with_preposition(action, modifier), None
        yield Goal(
            name=goal_name(action, thing, modifier),
            verb=action,
            object=thing,
            modifier=modifier,
            actors=actors,
            function_type=None if verb.tag.name == "V" else cast(FunctionType, verb.tag.name),
            verb_span=_span(verb.tag),
            object_span=_span(target) if target else None,
            confidence=min(verb.tag.confidence, target.confidence if target else 1.0),
        )


def _actions(text: str, verb: TaggedVerb, particles: list[Tag]) -> list[str]:
    """ "turn the sound on or off" has two."""
    words = verb.tag.of(text)
    pair = _PARTICLE_PAIR.search(text, verb.tag.start, (particles[0] if particles else verb.tag).end + len(" and down"))
    if pair:
        return [verb_name(words.split()[0], verb.base_form, particle) for particle in pair.groups()]
    return [verb_name(words, verb.base_form, particles[0].of(text) if particles else None)]


def _with_preposition(action: str, modifier: str) -> tuple[str, str]:
    """In "search by colour", the modifier's noun is all the object there is."""
    preposition, _, thing = modifier.partition(" ")
    return action if preposition in ("of", action.split()[-1]) else f"{action} {preposition}", thing


def _modifier(text: str, target: Tag | None, objects: list[Tag], modifiers: list[Tag]) -> str | None:
    """The next modifier after the object; one between two objects belongs to the first alone."""
    following = [tag for tag in modifiers if not target or tag.start >= target.end]
    leading = [tag for tag in modifiers if objects and tag.end <= objects[0].start]
    if not (chosen := next(iter(following or leading), None)):
        return None
    words = tidy(chosen.of(text))
    return words if " " in words else None


def _object(text: str, target: Tag, objects: list[Tag], action: str, modifier: str | None) -> str:
    words = target.of(text)
    if target.name == "D":
        return f"{singular(tidy(words))} details"
    if target.name == "S":
        whole = next((tag.of(text) for tag in objects if tag.name == "O" and tag.start >= target.end), "")
        words = " ".join([words, *whole.split()[1:][-1:]])
    return object_name(words, action, has_modifier=bool(modifier))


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


def _generalizations(names: dict[Tag, tuple[str, ...]]) -> Iterator[Link]:
    specific = dict.fromkeys(name for tag, meant in names.items() if tag.name == "A" for name in meant)
    for tag, meant in names.items():
        if tag.name == "G":
            for general in meant:
                yield from (Link("generalization", n, general, None, tag.confidence) for n in specific if n != general)


def _timing(text: str, tagging: Tagging) -> Timing | None:
    if not tagging.pattern:
        return None
    cues = tuple(_span(tag) for tag in tagging.timing if tag.name == "T")
    return Timing(
        pattern=tagging.pattern,
        cues=cues,
        frames=cue_frames(text, cues),
        bounds=tuple(parse_bound(tag.of(text)) for tag in tagging.timing if tag.name == "B"),
        confidence=tagging.timing_confidence,
    )
