"""The words that tell goals apart, whether a use case is named by a verb or by a noun: "Loan Renewal", "Renew loan"."""

import re
from functools import cache
from pathlib import Path

from req2uml.ml.languages.actions import CONTRARY
from req2uml.ml.languages.en.story import without_benefit
from req2uml.ml.languages.en.synonyms import DETERMINERS, PREPOSITIONS
from req2uml.ml.languages.en.word_forms import base_verb, is_verb
from req2uml.ml.languages.en.words import as_verb, noun, split_name, split_words

# "Make payment" is "Pay", and "Edit contract details" is "Edit contract".
_EMPTY_VERBS = frozenset("do make perform conduct undergo pass".split())
_EMPTY_NOUNS = frozenset("detail data file".split())
_JOINTS = (DETERMINERS | PREPOSITIONS | {"as", "and", "or", "via", "through", "using", "whole", "entire"}) - {"from"}
# Too loose to merge two requirements, but enough where all other words of a name agree too.
_ALIKE = {
    as_verb(noun(word)): row.split()[0]
    for row in (
        "select pick, add generate, rent hire, reply respond, complete finish, money cash, stock inventory, "
        "baggage luggage, car automobile, bicycle bike, film movie, doctor physician, photo picture image, child kid, "
        "medicine medication, cart basket, invoice bill, email mail, error fault"
    ).split(", ")
    for word in row.split()
}
_ADVERB = re.compile(r"(?<=\w\w[^p])ly$")
_ASIDE = re.compile(
    r"(?i)\b(?:without|except|not|no|never|instead|rather|other than|unless|if|when|whenever|while|once|until|after"
    r"|before|because|since|although|so that|in order)\b[^,;]*"
)
_TURNING = re.compile(r"^(?:un|de|re|dis|mis|in|en|im|ex|at|up|down|over|under)?-?")
_CHOICE = re.compile(r",? or |, |(?<=\w) ?/ ?(?=\w)", re.IGNORECASE)


def goals_in(name: str) -> list[str]:
    """ "Lend or renew book" has two. Only a choice of verbs is taken apart."""
    *others, last = _CHOICE.split(name)
    if not others or len(others[0].split()) > 1 or len(last.split()) < 2:
        return [name]
    rest = " ".join(split_name(last)[1:]).strip()
    return [name, *(each if " " in each else f"{each} {rest}" for each in others), last]


def main_clause(text: str) -> str:
    return _ASIDE.sub("", without_benefit(text))


def goal_words(text: str) -> frozenset[str]:
    words = [word for word in split_words(text) if word.lower() not in _JOINTS or word == "A"]
    if words[1:] and words[0].lower() in _EMPTY_VERBS:
        del words[0]
    if words[2:] and noun(words[-1]) in _EMPTY_NOUNS:
        del words[-1]
    # "Login" means "log in".
    parts = {part for word in words for part in _root(noun(_ADVERB.sub("", word))).split()} - _JOINTS
    return frozenset(_spelling(_ALIKE.get(part, part)) for part in parts)


def may_be_synonyms(verb: str, other: str) -> bool:
    words = [each.split()[0] for each in (verb, other)]
    stems, other_stems = ({word, _TURNING.sub("", word)} for word in words)
    is_opposed = stems & other_stems or {verb, other} <= CONTRARY or " ".join(sorted(words)) in _opposites()
    return all(map(is_verb, words)) and not is_opposed


@cache
def _opposites() -> frozenset[str]:
    return frozenset((Path(__file__).parent / "lexicon" / "opposites.txt").read_text("utf-8").splitlines())


def _root(word: str) -> str:
    """ "Renewal" is a form of "renew", but "history" only suggests "view"."""
    return as_verb(word) if base_verb(word)[:1] == word[:1] else word


def _spelling(word: str) -> str:
    """Without the double letters that spellings and slips differ in. "Menus" looks like a singular."""
    return re.sub(r"([a-z])\1", r"\1", re.sub("us$", "u", word)) if len(word) > 3 else word
