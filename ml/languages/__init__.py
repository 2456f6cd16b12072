"""All that is known of a natural language, in one folder for each. docs/languages.md says what another one needs."""

import re
from functools import cache, lru_cache

from req2uml.ml.languages import en
from req2uml.ml.languages.protocol import Language

_HAN = re.compile("[\u3400-\u9fff]")
_ENGLISH: tuple[Language, ...] = (en,)


@cache
def _with_chinese() -> tuple[Language, ...]:
    from req2uml.ml.languages import zh

    return (en, zh)


def languages_in(text: str) -> tuple[Language, ...]:
    """English, and those whose script the text has. A language is loaded when its script is first met."""
    return _ENGLISH if text.isascii() or not _HAN.search(text) else _with_chinese()


def language_of(text: str) -> Language:
    """Files mix languages, so each text has its own. In a tie, English."""
    return _ENGLISH[0] if text.isascii() else _commonest_language(text)


@lru_cache(maxsize=65536)
def _commonest_language(text: str) -> Language:
    return max(languages_in(text), key=lambda language: language.word_count(text))


def terms(text: str) -> list[str]:
    return language_of(text).terms(text)


def is_story(text: str) -> bool:
    return language_of(text).is_story(text)


def is_binding(text: str) -> bool:
    """A story, or a sentence with "shall", "must" or "should"."""
    return is_story(text) or bool(language_of(text).lines.BINDING.search(text))


def is_human(words: str) -> bool:
    """Whether they name a role or an organisation."""
    language = language_of(words)
    name = language.actor_name(words.rstrip(":："))
    return bool(name) and language.roles.nature(name) in ("person", "group")
