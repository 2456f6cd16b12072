"""English word forms: the base of a verb, and the singular and plural of a noun phrase."""

import json
import re
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

PARTICLES = frozenset({"in", "out", "on", "off", "up", "down", "back", "over", "away", "through", "around"})
PREPOSITION = re.compile(r"\s(?:of|for|to|in|on|with|from|by|about|at|into|per|between|across)\s", re.IGNORECASE)

_LAST_WORD = re.compile(r"[^\W\d_]+$")
_UNCOUNTED = frozenset(
    "data metadata media news series species staff personnel people police information software hardware equipment "
    "feedback content access security maintenance management billing analytics statistics logistics "
    "travel research work documentation imagery traffic weather evidence advice knowledge mail cash stock help "
    "telemetry memory".split()
)
_RUN_TOGETHER = re.compile(r"(log|sign|set|check|back|look|roll|shut|pick|drop)-?(in|out|on|off|up|down|back)")
_VERB_ENDINGS = [
    (re.compile(f"{ending}$"), replacement)
    for ending, replacement in [
        ("ie[sd]", "y"),
        ("s", ""),
        ("es", ""),
        ("(ed|ing|[ai]ble)", "e"),
        ("(ed|ing|[ai]ble)", ""),
        (r"(.)\1(ed|ing|able)", r"\1"),
        ("(iable|ication)", "y"),
        ("(ation|ion)", "e"),
        ("(ation|ion|ment|al)", ""),
        ("able", "ate"),
    ]
]
# Spares most words the patterns above.
_LAST_LETTERS = ("s", "ed", "ing", "ble", "ion", "ment", "al")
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
    "entry": "enter",
    "choice": "choose",
    "sale": "sell",
    "history": "view",
    "analysis": "analyse",
}


@cache
def _lexicon() -> dict[str, dict[str, Any]]:
    return json.loads((files("req2uml.ml.languages.en") / "lexicon" / "words.json").read_bytes())


def is_verb(word: str) -> bool:
    return word in _lexicon()["verbs"]


def is_rarely_noun(word: str) -> bool:
    return word in _lexicon()["rarely_nouns"]


@lru_cache(maxsize=65536)
def base_verb(word: str) -> str:
    """The verb behind one word: "cancelled", "cancellation" and "cancellable" give "cancel"; "login" "log in"."""
    word = word.lower()
    if joined := _RUN_TOGETHER.fullmatch(word.removesuffix("s")):
        return f"{joined[1]} {joined[2]}"
    if known := _known_verb(word) or _known_verb(regular_singular(word)):
        return known
    prefixed = re.fullmatch(r"(.+-|re|un|de|pre|auto|co|geo)(.{3,})", word)
    if prefixed and (known := _known_verb(prefixed[2])):
        return prefixed[1] + known
    return next((ending.sub(base, word) for ending, base in _GUESSED_ENDINGS if ending.search(word)), word)


def _known_verb(word: str) -> str | None:
    uses = _lexicon()["verbs"]
    if verb := _VERB_OF.get(word) or _lexicon()["verb_forms"].get(word):
        return verb
    if word in uses:
        return word
    if not word.endswith(_LAST_LETTERS):
        return None
    candidates = [ending.sub(base, word) for ending, base in _VERB_ENDINGS if ending.search(word)]
    return next((candidate for candidate in candidates if candidate in uses and len(candidate) > 1), None)


def regular_singular(word: str) -> str:
    if word.endswith(("ss", "us", "is")) or len(word) < 3:
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes", "zzes")) else word.removesuffix("s")


def _split_at_head(phrase: str) -> tuple[str, str, str]:
    """ "heads of year" gives "", "heads" and " of year"."""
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
    base = _lexicon()["singulars"].get(word) or regular_singular(word)
    shared = next((i for i, (a, b) in enumerate(zip(word, base, strict=False)) if a != b), len(base))
    return before + head[:shared] + base[shared:] + after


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
    for ending, replacement in [("(?<=[^aeiou])y", "ies"), ("sis", "ses"), ("(s|x|z|ch|sh)", r"\1es")]:
        if re.search(f"{ending}$", head):
            return before + re.sub(f"{ending}$", replacement, head) + after
    return before + head + ("ren" if word == "child" else "s") + after
