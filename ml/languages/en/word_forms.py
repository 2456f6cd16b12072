"""English word forms: the base of a verb, and the singular and plural of a noun phrase.

The forms are LemmInflect's, looked up when the lexicon is built: at run time it would cost 0.4 s, 50 MB and a pickle.
"""

import re
from bisect import bisect
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

PARTICLES = frozenset({"in", "out", "on", "off", "up", "down", "back", "over", "away", "through", "around"})
PREPOSITION = re.compile(r"\s(?:of|for|to|in|on|with|from|by|about|at|into|per|between|across)\s", re.IGNORECASE)

_LAST_WORD = re.compile(r"(?<![^\W\d_])[^\W\d_]+$")
_UNCOUNTED = frozenset(
    "data metadata media news series species staff personnel people police information software hardware equipment "
    "feedback content access security maintenance management billing analytics statistics logistics "
    "travel research work documentation imagery traffic weather evidence advice knowledge mail cash stock help "
    "telemetry memory".split()
)
_RUN_TOGETHER = re.compile(r"(log|sign|set|check|back|look|roll|shut|pick|drop)-?(in|out|on|off|up|down|back)")
# For verbs that the lexicon lacks, the first that fits.
_GUESSED_ENDINGS = [
    (re.compile(f"{ending}$"), replacement)
    for ending, replacement in [
        ("ifi(ed|es|cation|able)", "ify"),
        ("(i[sz])(ation|ed|ing|able)", r"\1e"),
        ("at(ion|ed|ing)", "ate"),
        (r"([bdgmnpt])\1(ed|ing|able)", r"\1"),
        (r"([^aeiou][aeiou][bcdkmsvz]|[^aeiou][cgsv]|[bdgpt]l|ut)(ed|ing|able)", r"\1e"),
        ("(?<=...)(ed|ing|able)", ""),
        ("(?<=..[^su])s", ""),
    ]
]
# WordNet links these to no verb, or to another than requirements mean.
_VERB_OF = {
    "visible": "view",
    "available": "access",
    "accessible": "access",
    "found": "find",
    "bound": "bind",
    "maintenance": "maintain",
    "payment": "pay",
    "programmed": "program",
    "programming": "program",
    "acknowledgement": "acknowledge",
    "entry": "enter",
    "choice": "choose",
    "sale": "sell",
    "history": "view",
    "analysis": "analyse",
}


class Entry(NamedTuple):
    """A line of words.tsv. A singular or a plural is given only where the regular rule fails."""

    verb: str = ""
    singular: str = ""
    plural: str = ""
    # "v" for a verb's base form, and "r" for what is rarely a noun.
    marks: str = ""


@cache
def _lines() -> list[str]:
    return (Path(__file__).parent / "lexicon" / "words.tsv").read_text(encoding="utf-8").splitlines()


@lru_cache(maxsize=65536)
def _entry(word: str) -> Entry:
    found, *fields = _lines()[bisect(_lines(), word + "\t") % len(_lines())].split("\t")
    return Entry(*fields) if found == word else Entry()


def is_verb(word: str) -> bool:
    return "v" in _entry(word).marks


def is_rarely_noun(word: str) -> bool:
    return "r" in _entry(word).marks


@lru_cache(maxsize=65536)
def base_verb(word: str) -> str:
    """The verb behind one word: "cancelled", "cancellation" and "cancellable" give "cancel"; "login" "log in"."""
    word = word.lower()
    if joined := _RUN_TOGETHER.fullmatch(word.removesuffix("s")):
        return f"{joined[1]} {joined[2]}"
    if known := _known_verb(word) or _known_verb(singular(word)):
        return known
    prefixed = re.fullmatch(r"(.+-|re|un|de|pre|auto|co|geo)(.{3,})", word)
    if prefixed and (known := _known_verb(prefixed[2])):
        return prefixed[1] + known
    if _entry(word).singular == word:
        return word
    return next((ending.sub(base, word) for ending, base in _GUESSED_ENDINGS if ending.search(word)), word)


def _known_verb(word: str) -> str:
    """What is "cancellable" can be "cancelled"."""
    known = _VERB_OF.get(word) or _entry(word).verb
    for ending in ("ed", "ated") if word.endswith("ble") else ():
        known = known or _entry(re.sub("(?<=..)e?[ai]ble$", ending, word)).verb
    return known


def regular_plural(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    if word.endswith("sis"):
        return word[:-2] + "es"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")


def regular_singular(word: str) -> str:
    if word.endswith(("ss", "us", "is")) or len(word) < 3:
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes", "zzes")) else word.removesuffix("s")


def _split_at_head(phrase: str) -> tuple[str, str, str]:
    """ "heads of year" gives "", "heads" and " of year"."""
    if phrase.isalpha():
        return "", phrase, ""
    preposition = PREPOSITION.search(phrase)
    head = _LAST_WORD.search(phrase, 0, preposition.start() if preposition else len(phrase))
    return (phrase[: head.start()], head[0], phrase[head.end() :]) if head else (phrase, "", "")


@lru_cache(maxsize=65536)
def singular(phrase: str) -> str:
    """The phrase with its head noun in the singular, in the same letter case."""
    before, head, after = _split_at_head(phrase)
    word = head.lower()
    if word in _UNCOUNTED or head.isupper() or head == "iOS":
        return phrase
    if head[:-1].isupper() and len(head) > 2:
        return before + head.removesuffix("s") + after
    return before + _cased(_entry(word).singular or regular_singular(word), head) + after


def _cased(form: str, word: str) -> str:
    if word == word.lower():
        return form
    shared = next((i for i, (a, b) in enumerate(zip(word.lower(), form, strict=False)) if a != b), len(form))
    return word[:shared] + form[min(shared, len(word)) :]


def plural(phrase: str) -> str:
    """The phrase with its head noun in the plural, unless it has none or is one already."""
    before, head, after = _split_at_head(phrase)
    word = head.lower()
    if (
        not word[-1:].isascii()
        or not word
        or word in _UNCOUNTED
        or re.search("[aeiouy].*ing$", word)
        or singular(head) != head
    ):
        return phrase
    if head.isupper():
        return f"{before}{head}s{after}"
    # A word that only looks plural, such as "ethics", stays.
    entry = _entry(word)
    return before + _cased(entry.plural or entry.singular or regular_plural(word), head) + after
