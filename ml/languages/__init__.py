"""All that is known of a natural language, in one folder for each."""

from req2uml.ml.languages import en
from req2uml.ml.languages.protocol import Language

LANGUAGES: tuple[Language, ...] = (en,)


def language_of(text: str) -> Language:
    """Files mix languages, so each text has its own. In a tie, the first of LANGUAGES."""
    if text.isascii():
        return LANGUAGES[0]
    return max(LANGUAGES, key=lambda language: language.word_count(text))


def terms(text: str) -> list[str]:
    return language_of(text).terms(text)


def is_story(text: str) -> bool:
    return language_of(text).is_story(text) or text.startswith("作为")


def is_binding(text: str) -> bool:
    """A story, or a sentence with "shall", "must" or "should"."""
    return is_story(text) or bool(language_of(text).lines.BINDING.search(text))
