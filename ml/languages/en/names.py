"""Actors and verbs, in their plain forms, from the words that the tagger marked."""

import re
from collections.abc import Sequence
from functools import lru_cache

from req2uml.ml.languages.en.word_forms import PARTICLES, base_verb, singular

_DETERMINERS = re.compile(
    r"(?:(?<=\s)|^)(?:an?|the|my|our|your|his|her|its|their|this|these|those|each|every|any|all|some|own)\s+(?=\S)"
)
_LEADING_DETERMINER = re.compile(r"^(?:an?|the|my|our|their|its|each|every|any|all|some|only)\s+(?=\S)", re.IGNORECASE)
_EDGE_PUNCTUATION = " ,.;:!?-–—/•*'‘’"
_QUOTES = re.compile(r"[\"“”`]|(?<!\w)['‘]|['’](?!\w)(?<!s['’])")
_PLURAL_MARK = re.compile(r"\(e?s\)?")
_ASIDE = re.compile(r"\s+\([^()]*(?:\)|$)")
_CAPITALISED = re.compile(r"(?<![\w.])[A-Z][a-z]+(?!\w)")
_CLAUSE_WORDS = frozenset("when where whether that if how who what which why".split())
_PRONOUNS = frozenset({"they", "he", "she", "them", "him", "her", "he/she", "s/he", "he or she"})
_FIRST_PERSON = frozenset({"i", "we", "me", "us", "you"})
_PARTICLE_PAIR = re.compile(r"\b(on|off|up|down|in|out)(?: or | and |/)(?!\1)(on|off|up|down|in|out)\b")


@lru_cache(maxsize=65536)
def tidy(phrase: str) -> str:
    """Drop articles, quotes and asides, and lower Capitalised Words; acronyms and CamelCase stay."""
    if phrase.isalpha() and phrase.islower():
        return phrase
    phrase = " ".join(_QUOTES.sub("", _ASIDE.sub("", _PLURAL_MARK.sub("", phrase))).split())
    phrase = _LEADING_DETERMINER.sub("", phrase.strip(_EDGE_PUNCTUATION))
    if phrase.isupper() and " " in phrase and len(phrase) > 9:
        phrase = phrase.lower()
    return _DETERMINERS.sub("", lower_capitalised(phrase))


def lower_capitalised(phrase: str) -> str:
    return _CAPITALISED.sub(lambda word: word[0].lower(), phrase)


@lru_cache(maxsize=65536)
def actor_name(words: str) -> str:
    return singular(re.sub(r"['’]s?$", "", tidy(words)))


def actor_names(words: str, before: str, nearest: Sequence[str], earlier: Sequence[str]) -> tuple[str, ...]:
    name = actor_name(words)
    if words.lower() in _PRONOUNS:
        return tuple(nearest)
    # "the warden", after a sentence about the site warden.
    if before.lower().endswith("the ") and (full := [actor for actor in earlier if actor.endswith(f" {name}")]):
        return tuple(full)
    return (name,) if name and name.lower() not in _FIRST_PERSON else ()


def verbs(words: str, base_form: str | None, particle: str | None, stretch: str) -> list[str]:
    """ "turn the sound on or off" has two."""
    if pair := _PARTICLE_PAIR.search(stretch):
        return [verb_name(words.split()[0], base_form, each) for each in pair.groups()]
    return [verb_name(words, base_form, particle)]


def verb_name(words: str, base_form: str | None, particle: str | None) -> str:
    """ "logging into" gives "log into"; a base form from the tagger replaces the first word."""
    parts = words.strip(_EDGE_PUNCTUATION).lower().split() or [words.lower()]
    parts = parts[:1] + [part for part in parts[1:] if not part.endswith("ly")]
    if base_form:
        parts = [base_form, *(part for part in parts[1:] if part in PARTICLES and part not in base_form.split())]
    else:
        parts[0] = base_verb(parts[0])
    words_of_name = " ".join([*parts, particle.lower()] if particle else parts).split()
    # "login in" would say its particle twice, and "know when" is no verb.
    return " ".join(word for word in dict.fromkeys(words_of_name) if word not in _CLAUSE_WORDS) or parts[0]
