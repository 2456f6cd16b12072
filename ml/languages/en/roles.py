"""How roles are named, and how a document speaks of the system itself."""

import re
from collections.abc import Collection
from functools import lru_cache

from req2uml.ml.languages.en.synonyms import ROLE_WORDS, THE_SYSTEM
from req2uml.ml.languages.en.words import noun, split_words, without_of

OFFERS = re.compile(
    r"\W*(?:The )?(\S+(?: \S+){0,3}?) (?:shall|must|should|will) "
    r"(?:(?:allow|enable|permit|let) (?!for\b)|(?:provide|support|offer) the (?:ability|capability)\b)"
)
BUILT = re.compile(
    r"\b(?:develop|build|design|implement|users of)(?:s|ing)? (?:an? |the |our )?(?:new )?"
    r"((?:(?!to |an? |the )[\w-]+ ){1,4}?(?:system|application|platform|app))s?\b(?! (?:administrator|admin|user)s?\b)"
)
WHOLE = THE_SYSTEM | {"software", "product", "database", "module", "subsystem"}
_INSIDE = frozenset({"gui", "ui", "interface", "screen", "page"})
_PEOPLE = frozenset({"person", "personnel", "people", "staff"})
PERSONA = re.compile(r"As an? [^,.]{2,60}, ([A-Z][a-z]+) (?:\w+ ){0,2}?\w+s\b")
MACHINE = re.compile(
    r"\b(system|service|gateway|api|server|application|app|device|sensor|scheduler|database|bot|script|provider)$",
    re.IGNORECASE,
)
NAMED_SYSTEM = re.compile(" system$", re.IGNORECASE)
ROLE_LIKE = re.compile(
    r"(?i)(?:[eo]r|ist|ian|ant|[^m]ent|ee|man|ive|ary|ic|\b(?:admin|staff|person(?:nel)?|guest|clerk|nurse|team|crew|pilot"
    r"|lead|analyst|architect|expert|host|coach|chair|head|official|principal|individual|citizen|child|pupil|warden"
    r"|faculty|police|bank|agency|authority|company|office|organi[sz]ation|cent(?:er|re)|group|party|laboratory))"
    r"(?: (?:of|in|with) .*)?$"
)
SPEAKER = re.compile("I ")
ANYONE: tuple[str, ...] = ("user", "actor")
_CAMEL_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")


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
    """Its last words, its last word after the initials of the others, or its initials."""
    words, full = (tuple("person" if word in _PEOPLE else word for word in role_words(each)) for each in (name, role))
    initials = "".join(word[0] for word in full)
    return words in (full[-len(words) :], (initials[:-1], full[-1])) or (name == initials.upper() and len(name) > 1)


def split_roles(name: str) -> list[str]:
    """ "Search- guest" has a label in front, and "user / patron" names two."""
    return re.sub(r"^.*- |^(?:another|other|in|of|to) ", "", name).split(" / ")


def opening(step: str) -> list[str]:
    start = re.sub(r"^(?:If|When|Once|After|For|Depending)\b[^,]*, |^[^:]{1,30}(?<!s): (?=\w+ \w)|'s\b.*", "", step)
    return [word for word in role_words(" ".join(start.split()[:6])) if word not in ("then", "another", "other")]
