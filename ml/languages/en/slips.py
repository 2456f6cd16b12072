"""Mend the tagger's slips where the grammar of a sentence leaves no doubt."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from req2uml.ml.extraction.tagging import FOREIGN, Tag, TaggedVerb, Tagging
from req2uml.ml.languages.actions import DERIVING, QUERYING
from req2uml.ml.languages.en import clauses
from req2uml.ml.languages.en.story import without_benefit
from req2uml.ml.languages.en.word_forms import base_verb, is_verb
from req2uml.ml.languages.en.words import use_case_meaning
from req2uml.ml.records import Pattern

_ROLE = re.compile(r"\W*as an? (?!system\b)((?:[\w-]+ ){0,3}?[\w-]+) ?,? +I (?:want|need|would)", re.IGNORECASE)
_WISH = re.compile(r"\W*as an? [^.]{1,120}?\b(?=I (?:want|need|would|can|should)\b)", re.IGNORECASE)
_PURPOSE = re.compile(r"\b(?:so that|in order to|to (?:ensure|help))\b", re.IGNORECASE)
_FORBIDDING = frozenset("prevent prohibit forbid disallow".split())
_NEGATED = re.compile(r"(?:\bnot|\bnever|n['’]t|\bcannot)(?: be)?(?: able to| allowed to| permitted to)? $")
_ADVERB = re.compile(r"\w{3,}[^p\W]ly")
_WISHED = re.compile(
    r"\W*as (?:an?|the) [^.]{1,120}?\bI(?: want| need| would like|['’]d like) to (?:be able to )?"
    rf"(?:{_ADVERB.pattern} )?(?:have (?:\w+ )?(?=access to ))?",
    re.IGNORECASE,
)
_VERB_AND_START = re.compile(
    rf"([\w-]+) (?:{_ADVERB.pattern} )?"
    r"(?:(?:about|with|between|to|for|on|up|out) )?(?:(?:an?|the|my|our|all|some|any) )*"
)
_STATES = frozenset("be have ensure make use get feel stay keep do prevent avoid allow".split())
_ASIDE = re.compile(r"(?<! and)(?<! or)(?<!,)(?<!want)(?<!able)(?<!like) (?:to(?: be)?|for|when|while|by) $")
_WAY = re.compile(
    r"(?:\w+ )?(?:way|avenue|means|mechanism|option) "
    r"(?:to|(?:so(?: that)?|for) [\w ]{1,40}? (?:can|to)) "
)
# Every function happens on request.
_ON_REQUEST = re.compile(r"(?:up)?on (?:request|demand)\b", re.IGNORECASE)
_SURE_CUES: dict[Pattern, re.Pattern[str]] = {
    "precedence": re.compile(r"\b(only (?:if|when|once)) [^,.;]{1,60}? ha(?:s|ve) (?:first |been )?\w+ed\b"),
    "period": re.compile(r"\b(at the (?:start|beginning|end) of (?:each|every)|per (?:second|minute|hour|day))\b"),
}
_GUESSED = 0.6
# The confidence from which the tagger is believed that a wish is for a quality.
_SURE = 0.95


def mended(text: str, tagging: Tagging) -> Tagging:
    tagging = tagging if tagging.verbs else _with_wish(text, tagging)
    actors, verbs = tagging.actors, [_behind_a_way(text, verb) for verb in _goals_only(text, tagging.verbs)]
    role = _ROLE.match(text)
    if role and not any(actor.start < role.end(1) for actor in actors):
        actors = [Tag("A", *role.span(1), _GUESSED), *actors]
    if role:
        verbs = [verb if verb.actors else replace(verb, actors=actors[:1]) for verb in verbs]
    return _with_timing(text, replace(tagging, actors=actors, verbs=verbs))


def _with_timing(text: str, tagging: Tagging) -> Tagging:
    if tagging.pattern:
        is_plain = tagging.timing and all(_ON_REQUEST.match(text, tag.start) for tag in tagging.timing)
        return replace(tagging, pattern=None, timing=[]) if is_plain else tagging
    for pattern, wording in _SURE_CUES.items() if tagging.kind != "other" else ():
        if found := wording.search(without_benefit(text)):
            return replace(tagging, pattern=pattern, timing=[Tag("T", *found.span(1))], timing_confidence=_GUESSED)
    return tagging


def _with_wish(text: str, tagging: Tagging) -> Tagging:
    """ "I want to" and a verb ask for a function, unless the tagger is sure of a quality."""
    wish = _WISHED.match(text)
    is_open = tagging.label != FOREIGN and (tagging.kind != "quality" or tagging.kind_confidence < _SURE)
    if not wish or not is_open or not (verb := _verb_at(text, wish.end())):
        return tagging
    label = tagging.interaction or ("input" if verb.tag.name == "EI" else "output")
    return replace(tagging, label=label, verbs=[verb], kind_confidence=min(tagging.kind_confidence, _GUESSED))


def _behind_a_way(text: str, verb: TaggedVerb) -> TaggedVerb:
    """ "Create a way for drivers to report dents" asks for the second verb."""
    way = next((_WAY.match(text, tag.start) for tag in verb.arguments if tag.name == "O"), None)
    meant = way and _verb_at(text, way.end())
    return replace(meant, actors=verb.actors) if meant else verb


def _verb_at(text: str, start: int) -> TaggedVerb | None:
    """The verb that stands there, with the noun phrase after it."""
    found = _VERB_AND_START.match(text, start)
    if not found or found[1] in _STATES or not is_verb(found[1].lower()):
        return None
    meant = use_case_meaning(found[1]).verb
    type_ = "EQ" if meant in QUERYING | {"know"} else "EO" if meant in DERIVING else "EI"
    thing = clauses.noun_phrase(f" of {text[found.end() : found.end() + 200]}").removeprefix(" of").strip()
    thing = thing.partition(" of ")[0]
    objects = [Tag("O", found.end(), found.end() + len(thing), _GUESSED)] if thing else []
    return TaggedVerb(Tag(type_, *found.span(1), _GUESSED), arguments=objects)


def _goals_only(text: str, verbs: list[TaggedVerb]) -> list[TaggedVerb]:
    """A story's role and purpose hold no goal, if its wish does. Nor is a prohibition one, or a verb's adverb."""
    starts = {verb.tag.start for verb in verbs}
    verbs = [
        verb
        for verb in verbs
        if base_verb(verb.tag.of(text)) not in _FORBIDDING and not _NEGATED.search(text[: verb.tag.start][-30:])
        if not (_ADVERB.fullmatch(verb.tag.of(text)) and verb.tag.end + 1 in starts)
    ]
    is_related = any(tag.name in ("includes", "extends") for verb in verbs for tag in verb.arguments)
    if is_related or not (role := _WISH.match(text)):
        return verbs
    wished = [verb for verb in verbs if verb.tag.start >= role.end()]
    purpose = _PURPOSE.search(text, wished[0].tag.end) if wished else None
    if purpose and not re.search(r"\bI (?:also )?(?:want|would like)\b", text[purpose.end() :]):
        wished = [verb for verb in wished if verb.tag.start < purpose.start()]
    if wished and (wish := _WISHED.match(text)) and wish.end() == wished[0].tag.start:
        wished = [wished[0], *_without_means(text, wished)]
    return wished or verbs


def _without_means(text: str, verbs: list[TaggedVerb]) -> Iterator[TaggedVerb]:
    """Of the verbs after the first, those that say why, how or when are no goals: "open a ticket to report a leak"."""
    is_aside = False
    for before, verb in pairwise(verbs):
        lead = text[before.tag.end : verb.tag.start]
        is_aside = (is_aside or bool(_ASIDE.search(lead))) and "want" not in lead
        if not is_aside:
            yield verb
