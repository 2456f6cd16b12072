"""Mend the tagger's slips where the grammar of a sentence leaves no doubt."""

import re
from dataclasses import replace
from itertools import pairwise

from req2uml.ml.extraction.tagging import Tag, TaggedVerb, Tagging
from req2uml.ml.languages.en import clauses
from req2uml.ml.languages.en.word_forms import base_verb, singular

_ROLE = re.compile(r"\W*as an? (?!system\b)((?:[\w-]+ ){0,3}?[\w-]+),? I (?:want|need|would)", re.IGNORECASE)
_WISH = re.compile(r"\W*as an? [^.]{1,120}?\b(?=I (?:want|need|would|can|should)\b)", re.IGNORECASE)
_PURPOSE = re.compile(r"\b(?:so that|in order to|to (?:ensure|help))\b", re.IGNORECASE)
_FORBIDDING = frozenset("prevent prohibit forbid disallow".split())
_NEGATED = re.compile(r"(?:\bnot|\bnever|n['’]t|\bcannot)(?: be)?(?: able to| allowed to| permitted to)? $")
_SIGNING = re.compile(r"(?:log|sign)\w*[ -]?(?:in|on|out|off)", re.IGNORECASE)
_SHARED_HEADS = frozenset("information data details records settings history".split())
_ENSURED = re.compile(r" (?:is|are|gets?) (?:\w+ly )?(\w+)")
_PASSIVE_SUBJECT = re.compile(
    r"(?:^|[,.;] |\b(?:but|and) )(?:(?:the|this|these|an?|all|each) )?((?:[\w-]+ ){0,3}?[\w-]+) "
    r"(?:can|may|shall|must|should|will) (?:\w+ly )?be (?:\w+ly )?$",
    re.IGNORECASE,
)


def mended(text: str, tagging: Tagging) -> Tagging:
    verbs = [_mended(text, verb) for verb in _goals_only(text, tagging.verbs)]
    if not tagging.actors and (role := _ROLE.match(text)):
        actors = [Tag("A", *role.span(1), 0.7)]
        return replace(tagging, actors=actors, verbs=[replace(verb, actors=actors) for verb in verbs])
    return replace(tagging, verbs=verbs)


def _goals_only(text: str, verbs: list[TaggedVerb]) -> list[TaggedVerb]:
    """A story's role and purpose hold no goal, if its wish does. Nor is a prohibition one."""
    verbs = [
        verb
        for verb in verbs
        if base_verb(verb.tag.of(text)) not in _FORBIDDING and not _NEGATED.search(text[: verb.tag.start][-30:])
    ]
    if not (role := _WISH.match(text)):
        return verbs
    wished = [verb for verb in verbs if verb.tag.start >= role.end()]
    purpose = _PURPOSE.search(text, wished[0].tag.end) if wished else None
    if purpose and not re.search(r"\bI (?:also )?(?:want|would like)\b", text[purpose.end() :]):
        wished = [verb for verb in wished if verb.tag.start < purpose.start()]
    return wished or verbs


def _mended(text: str, verb: TaggedVerb) -> TaggedVerb:
    tag, arguments = verb.tag, verb.arguments
    if _SIGNING.fullmatch(tag.of(text)) and re.match(",? (?:and|or) ", text[tag.end :]):
        return replace(verb, arguments=[each for each in arguments if each.name not in ("O", "M")])
    objects = [each for each in arguments if each.name in ("O", "S", "D")]
    if not objects and (subject := _PASSIVE_SUBJECT.search(text[: tag.start][-120:])):
        shift = max(0, tag.start - 120)
        found = Tag("O", subject.start(1) + shift, subject.end(1) + shift, 0.6)
        arguments = arguments if any(found.overlaps(actor) for actor in verb.actors) else [found, *arguments]
    done = _ENSURED.match(text, objects[-1].end) if objects and base_verb(tag.of(text)) == "ensure" else None
    if done and clauses.is_participle(done[1]):
        tag = tag._replace(start=done.start(1), end=done.end(1))
        arguments = [each for each in arguments if not each.overlaps(tag)]
    sharing = {first for first, second in pairwise(objects) if _shares_head(text, first, second)}
    arguments = [each._replace(name="S") if each in sharing else _whole(text, each) for each in arguments]
    return replace(verb, tag=tag, arguments=arguments)


def _shares_head(text: str, first: Tag, second: Tag) -> bool:
    """ "payroll and pension records"."""
    word, others = first.of(text), second.of(text).split()
    is_joined = text[first.end : second.start] in (" and ", " or ", "/") and first.name == second.name == "O"
    return is_joined and " " not in word and singular(word) == word and others[1:] != [] and others[-1] in _SHARED_HEADS


def _whole(text: str, tag: Tag) -> Tag:
    """A modifier does not end in the middle of "hired by schools"."""
    if tag.name != "M":
        return tag
    last, rest = tag.of(text).split()[-1], clauses.rest_of_clause(text[tag.end : tag.end + 200])
    is_open = last in clauses.LINKS or (clauses.is_participle(last) and rest.startswith("by "))
    return tag._replace(end=text.index(rest, tag.end) + len(rest)) if is_open and rest else tag
