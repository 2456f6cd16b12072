"""All that is known of a natural language, in one folder for each."""

from req2uml.ml.languages import en
from req2uml.ml.languages.protocol import Language

LANGUAGES: tuple[Language, ...] = (en,)


def language_of(text: str) -> Language:
    """Files mix languages, so each text has its own. In a tie, the first of LANGUAGES."""
    return max(LANGUAGES, key=lambda language: language.word_count(text))


def terms(text: str) -> list[str]:
    return language_of(text).terms(text)
