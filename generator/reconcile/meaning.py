"""Reduce names to what they mean, each in its language, so that equal meanings can be found by looking them up."""

import re
import unicodedata
from functools import lru_cache

from req2uml.ml.languages import language_of
from req2uml.ml.languages.records import Meaning

Headings = tuple[str, ...]

# An epic that the export gives by its key alone groups its stories, but cannot name them.
TRACKER_KEY = re.compile(r"[A-Z][A-Z\d]+-\d+")


@lru_cache(maxsize=65536)
def fold(name: str) -> str:
    """Names that fold alike may not stand side by side in a model."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


@lru_cache(maxsize=262144)
def use_case_meaning(name: str) -> Meaning:
    return language_of(name).words.use_case_meaning(name)


@lru_cache(maxsize=262144)
def use_case_key(name: str) -> str:
    """Equal for names of one function."""
    return use_case_meaning(name).key


def content_words(text: str) -> set[str]:
    return language_of(text).words.content_words(text)


def actor_name(words: str) -> str:
    return language_of(words).actor_name(words)


def role_words(name: str) -> tuple[str, ...]:
    return language_of(name).roles.role_words(name)


@lru_cache(maxsize=65536)
def actor_meaning(name: str) -> str:
    return language_of(name).roles.actor_meaning(name)


@lru_cache(maxsize=65536)
def clean_headings(structure: Headings) -> Headings:
    """The headings that may name a subject, without their numbers."""
    names = (language_of(heading).without_number(" ".join(heading.split())) for heading in structure)
    return tuple({fold(name): name for name in names if _names_a_subject(name)}.values())


@lru_cache(maxsize=65536)
def folded(headings: Headings) -> Headings:
    return tuple(map(fold, headings))


def _names_a_subject(heading: str) -> bool:
    if TRACKER_KEY.fullmatch(heading):
        return not heading.startswith(("FR-", "NFR-", "REQ-"))
    return language_of(heading).names_a_subject(heading)
