"""Short, grammatical names from the words that the tagger marked."""

import re
from collections.abc import Sequence

from req2uml.ml.languages.en.word_forms import PARTICLES, base_verb, singular
from req2uml.ml.records import Goal

MAX_NAME_WORDS = 7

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
_OWN_PRONOUNS = frozenset({"it", "them", "this", "these", "me", "us", "myself", "themselves", "one"})
# These act on a collection, and these nouns mean something else in the singular.
_COLLECTION_VERBS = frozenset(
    "list search browse sort filter compare merge count manage group rank combine aggregate organise organize "
    "prioritise prioritize".split()
)
_PLURAL_NOUNS = frozenset(
    "details settings preferences credentials results contents metrics permissions rights options goods savings "
    "earnings funds hours minutes terms conditions directions instructions criteria changes sales totals trends "
    "coordinates privileges properties parameters differences expenses proceedings means supplies".split()
)


def tidy(phrase: str) -> str:
    """Drop articles, quotes and asides, and lower Capitalised Words; acronyms and CamelCase stay."""
    phrase = " ".join(_QUOTES.sub("", _ASIDE.sub("", _PLURAL_MARK.sub("", phrase))).split())
    phrase = _LEADING_DETERMINER.sub("", phrase.strip(_EDGE_PUNCTUATION))
    if phrase.isupper() and " " in phrase and len(phrase) > 9:
        phrase = phrase.lower()
    return _DETERMINERS.sub("", lower_capitalised(phrase))


def lower_capitalised(phrase: str) -> str:
    return _CAPITALISED.sub(lambda word: word[0].lower(), phrase)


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


def goal(verb: str, words: str | None, modifier: str | None, *, whole: str = "", is_record: bool = False) -> Goal:
    modifier = tidied if " " in (tidied := tidy(modifier or "")) else None
    if words is None:
        # In "search by colour", the modifier's noun is all the object there is.
        preposition, _, thing = (modifier or "of").partition(" ")
        verb, modifier = verb if preposition in ("of", *verb.split()[-1:]) else f"{verb} {preposition}", None
    elif is_record:
        thing = f"{singular(tidy(words))} details"
    else:
        thing = _object_name(" ".join([words, *whole.split()[1:][-1:]]), verb, has_modifier=bool(modifier))
    return Goal(_goal_name(verb, thing, modifier), verb, thing, modifier)


def verb_name(words: str, base_form: str | None, particle: str | None) -> str:
    """ "logging into" gives "log into"; a base form from the tagger replaces the first word."""
    parts = words.strip(_EDGE_PUNCTUATION).lower().split() or [words.lower()]
    if base_form:
        parts = [base_form, *(part for part in parts[1:] if part in PARTICLES and part not in base_form.split())]
    else:
        parts[0] = base_verb(parts[0])
    words_of_name = " ".join([*parts, particle.lower()] if particle else parts).split()
    # "login in" would say its particle twice, and "know when" is no verb.
    return " ".join(word for word in dict.fromkeys(words_of_name) if word not in _CLAUSE_WORDS) or parts[0]


def _object_name(words: str, verb: str, *, has_modifier: bool) -> str:
    name = tidy(words)
    if name.lower() in _OWN_PRONOUNS:
        return ""
    keeps_number = has_modifier or verb.split()[0] in _COLLECTION_VERBS or name.split(" ")[-1] in _PLURAL_NOUNS
    return name if keeps_number else singular(name)


def _goal_name(verb: str, thing: str, modifier: str | None) -> str:
    """The modifier goes first when the name would be too long, then the object's leading words."""
    words = [*verb.split(), *thing.split(), *(modifier or "").split()]
    if len(words) > MAX_NAME_WORDS:
        words = [*verb.split(), *thing.split()[-max(1, MAX_NAME_WORDS - len(verb.split())) :]]
    name = " ".join(words)
    return name[:1].upper() + name[1:]
