"""How roles are named, and how a document speaks of the system itself."""

import re
from collections.abc import Collection, Iterator
from functools import cache, lru_cache
from itertools import pairwise, takewhile
from pathlib import Path
from typing import cast

from req2uml.ml.languages.en.synonyms import FILLERS, ROLE_WORDS, THE_SYSTEM
from req2uml.ml.languages.en.word_forms import PREPOSITION, base_verb, is_rarely_noun, is_verb, singular
from req2uml.ml.languages.en.words import noun, split_words, without_of
from req2uml.ml.languages.records import Nature

OFFERS = re.compile(
    r"\W*(?:The )?(\S+(?: \S+){0,3}?) (?:shall|must|should|will) "
    r"(?:(?:allow|enable|permit|let) (?!for\b)|(?:provide|support|offer) the (?:ability|capability)\b)"
)
BUILT = re.compile(
    r"\b(?:develop|build|design|implement|users of)(?:s|ing)? (?:an? |the |our )?(?:new )?"
    r"((?:(?!to |an? |the )[\w-]+ ){1,4}?(?:system|application|platform|app))s?\b(?! (?:administrator|admin|user)s?\b)"
)
WHOLE = THE_SYSTEM | {"software", "product", "database", "module", "subsystem"}
IDLE = WHOLE | {"authorised", "authorized", "valid", "end"}
_INSIDE = frozenset({"gui", "ui", "interface", "screen", "page"})
_PEOPLE = frozenset({"person", "personnel", "people", "staff"})
PERSONA = re.compile(r"As an? [^,.]{2,60}, ([A-Z][a-z]+) (?:\w+ ){0,2}?\w+s\b")
MACHINE = re.compile(
    r"\b(system|service|gateway|api|server|application|app|device|sensor|scheduler|database|bot|script|provider)$",
    re.IGNORECASE,
)
NAMED_SYSTEM = re.compile(" system$", re.IGNORECASE)
SPEAKER = re.compile("I ")
ANYONE: tuple[str, ...] = ("user", "actor")
# Where WordNet lacks a word, or has another meaning first than specifications do.
_NATURES: dict[Nature, str] = {
    "person": "admin superuser lead head chair anyone anybody everyone everybody",
    "group": "bank center centre library desk helpdesk support sales finance accounting marketing security",
    "machine": "computer server browser printer scanner router timer time program module component tool unit",
}
_COMPOUND_ROLE = re.compile(r"...(?:master|man|person|keeper|holder|owner|user|admin)$")
_CAMEL_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")


@cache
def _agents() -> dict[str, Nature]:
    lines = (Path(__file__).parent / "lexicon" / "agents.tsv").read_text(encoding="utf-8").splitlines()
    known = cast(dict[str, Nature], dict(line.split("\t") for line in lines))
    return known | {word: nature for nature, words in _NATURES.items() for word in words.split()}


@lru_cache(maxsize=65536)
def nature(name: str) -> Nature | None:
    """By its head noun. Initials and coined names are taken for a machine's."""
    phrase = PREPOSITION.split(name)[0]
    written = (split_words(phrase) or [name])[-1]
    head = role_words(phrase)[-1]
    if MACHINE.search(phrase):
        return "machine"
    if listed := next((word for word in (singular(written).lower(), head) if word in _agents()), None):
        return _agents()[listed] or None
    if _COMPOUND_ROLE.search(head):
        return "person"
    if doer := re.fullmatch(r"(.{3,})(?:[eo]r|ee|ist)", head):
        return "person" if is_verb(doer[1]) or is_verb(doer[1] + "e") or head.endswith("ist") else None
    return "machine" if any(map(str.isupper, phrase.split()[-1])) else None


@lru_cache(maxsize=65536)
def role_words(name: str) -> tuple[str, ...]:
    words = split_words(_CAMEL_HUMP.sub(" ", name))
    spelt_out = [noun(word) for word in words if word.lower() not in ("the", "an") and word != "a"]
    return tuple(" ".join(ROLE_WORDS.get(word, word) for word in spelt_out).split()) or (name,)


@lru_cache(maxsize=65536)
def actor_meaning(name: str) -> str:
    """Equal for names that differ only in case, number, spacing or a common abbreviation."""
    joined = "".join(without_of(list(role_words(name))))
    joined = re.sub("^sys(?=admin)", "system", re.sub("admin$", "administrator", joined))
    return joined.removesuffix("member") if joined.endswith("staffmember") else joined


def is_part_of_system(name: str, systems: Collection[str]) -> bool:
    words = role_words(name)
    return words[-1] in _INSIDE or (words[-1] in WHOLE and "".join(words[:-1]) in {"", *systems})


def is_short_for(name: str, role: str) -> bool:
    """Its last words, its first and last, its last after the initials of the others, or its initials."""
    words, full = (tuple("person" if word in _PEOPLE else word for word in role_words(each)) for each in (name, role))
    initials = "".join(word[0] for word in full)
    short = full[-len(words) :], (full[0], full[-1]), (initials[:-1], full[-1])
    return words in short or (name == initials.upper() and len(name) > 1)


def split_roles(name: str) -> list[str]:
    """ "Search- guest" has a label in front, and "user / patron" names two."""
    return re.sub(r"^.*- |^(?:another|other|in|of|to) ", "", name).split(" / ")


def opening(step: str) -> list[str]:
    start = re.sub(r"^(?:If|When|Once|After|For|Depending)\b[^,]*, |^[^:]{1,30}(?<!s): (?=\w+ \w)|'s\b.*", "", step)
    return [word for word in role_words(" ".join(start.split()[:6])) if word not in ("then", "another", "other")]


def mentioned(text: str) -> Iterator[list[str]]:
    for phrase in re.split(r"[^\w -]|\s-\s", text.lower()):
        words = phrase.split()
        for at, (word, following) in enumerate(pairwise([*words, ""])):
            head = singular(word)
            if nature(head) == "person" and not (is_rarely_noun(head) or _is_noun(following)):
                before = list(takewhile(lambda word: word not in FILLERS, words[max(at - 2, 0) : at][::-1]))[::-1]
                yield [" ".join([*before[start:], head]) for start in range(len(before) + 1)]


def _is_noun(word: str) -> bool:
    """Then the role before it only describes it: "user manual"."""
    is_small = word in FILLERS or word in ("", "who", "whose", "which")
    return not (is_small or is_verb(base_verb(word)) or word.endswith("ly"))
