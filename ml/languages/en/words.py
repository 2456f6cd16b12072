"""Reduce names to what they mean, so that equal meanings can be found by looking them up."""

import re
import unicodedata
from functools import lru_cache

from req2uml.ml.languages.en.synonyms import (
    DETERMINERS,
    FILLERS,
    NOUNS,
    PREPOSITIONS,
    THE_SYSTEM,
    VERBS,
)
from req2uml.ml.languages.en.word_forms import PARTICLES, base_verb, singular
from req2uml.ml.languages.records import Meaning

# Only spaces and punctuation part words: "C++", "C#" and "C" differ, and so do "1.2" and "12".
_LETTERS = r"""[^\s.,;:!?'"’‘“”`()\[\]{}/\\_*\-‐‑–—]+"""
_WORD = re.compile(rf"{_LETTERS}(?:[.,:/-](?<=\d.)(?=\d){_LETTERS})*")
_POSSESSIVE = re.compile(r"['’]s\b")
INCLUDES = re.compile(r"(?i)\b(?:includes?|performs?|invokes?|calls?|executes?|runs?|use case)\b|<<|«")
_ON_FILE = frozenset("registered added stored recorded enrolled".split())
_BRITISH = re.compile(r"s(?<=\w{3}[iy]s)(?=(?:e|ed|er|ing|ation)$)")


def split_words(text: str) -> list[str]:
    if text.isascii() and text.replace(" ", "").isalpha():
        return text.split()
    return _WORD.findall(_POSSESSIVE.sub("", unicodedata.normalize("NFKC", text)))


@lru_cache(maxsize=65536)
def noun(word: str) -> str:
    """The singular in lower case and one spelling. Short capitals are an acronym: "GPS" is no plural of "GP"."""
    word = singular(word if len(word) <= 4 else word.lower()).casefold()
    return NOUNS.get(word) or _BRITISH.sub("z", word)


def nouns(text: str) -> list[str]:
    return list(map(noun, split_words(text)))


@lru_cache(maxsize=65536)
def _verb(phrase: str) -> str:
    return VERBS.get(phrase) or _BRITISH.sub("z", phrase)


def _verb_length(words: list[str]) -> int:
    """A particle belongs to the verb, unless it is a preposition as in "comment on post"."""
    if len(words) < 2:
        return len(words)
    first, second = words[0].lower(), words[1].lower()
    is_particle = second in PARTICLES and (second not in PREPOSITIONS or len(words) == 2 or first == "check")
    return 2 if is_particle or f"{first} {second}" in VERBS else 1


@lru_cache(maxsize=65536)
def split_name(name: str) -> tuple[str, str, str]:
    words = name.split()
    length = _verb_length(words)
    end = next((i for i in range(length + 1, len(words)) if words[i] in PREPOSITIONS), len(words))
    return " ".join(words[:length]).lower(), " ".join(words[length:end]), " ".join(words[end:])


@lru_cache(maxsize=262144)
def use_case_meaning(name: str) -> Meaning:
    words = split_words(name) or [name]
    length = _verb_length(words)
    verb = _verb(" ".join(words[:length]).casefold())
    # The last word is no article: "Select plan A".
    rest = [noun(word) for word in words[length:-1] if word not in DETERMINERS] + [noun(w) for w in words[length:][-1:]]
    if verb == "add" and rest[:1] == ["new"] and rest[1:]:
        del rest[0]
    if verb == "authenticate" and not rest:
        verb = "log in"
    if verb in ("log in", "log out") and all(word in PREPOSITIONS or word in THE_SYSTEM for word in rest):
        rest = []
    rest = without_of(rest)
    if verb in ("add", "edit", "delete"):
        rest = _record(rest)
    if verb == "view" and rest[1:] and rest[-1] == "list":
        verb, rest = "list", rest[:-1]
    return Meaning(verb, tuple(rest))


def _record(words: list[str]) -> list[str]:
    """To edit "the details of a registered guest" is to edit the guest."""
    words = words[1:] if words[1:] and words[0] in _ON_FILE else words
    return words[:-1] if words[1:] and words[-1] == "detail" and PREPOSITIONS.isdisjoint(words) else words


def without_of(words: list[str]) -> list[str]:
    """ "status of order" is "order status"."""
    if "of" not in words or [word for word in words if word in PREPOSITIONS] != ["of"]:
        return words
    at = words.index("of")
    return words[at + 1 :] + words[:at]


@lru_cache(maxsize=65536)
def as_verb(word: str) -> str:
    """What a word in running text means if it stands for a verb: "removal" gives "delete"."""
    return _verb(base_verb(word))


def content_words(text: str) -> set[str]:
    """What a requirement says apart from its template, in forms that rewording tends to keep."""
    return {as_verb(noun(word)) for word in split_words(text) if word.lower() not in FILLERS}


def use_case_name(title: str) -> str:
    """The authors' words, without articles as every other name."""
    name = re.sub(r"(?<=\S) (?:an?|the|An|The)(?= \S)", "", title)
    return name[:1].upper() + name[1:]
