"""Tell whether a text is English, by how much of it the encoder's vocabulary knows."""

import re
from collections.abc import Callable

_WORD = re.compile(r"[^\W\d_]+")
_UNSPACED_OR_NOT_LATIN = re.compile(r"[^\W\d_a-zA-ZÀ-ɏḀ-ỿ]")
# Frequent in English requirements, and no words of the neighbouring languages.
_ENGLISH = frozenset(
    "the shall must should be and with that for from can want able when not are this it or by which its".split()
)
_FEWEST_WORDS = 4


def word_count(text: str) -> int:
    return len(re.findall("[a-zA-Z]+", text))


def is_foreign(text: str, is_known: Callable[[str], bool]) -> bool:
    words = _WORD.findall(text)
    if not _ENGLISH.isdisjoint(word.lower() for word in words):
        return False
    if 2 * len(_UNSPACED_OR_NOT_LATIN.findall(text)) > sum(map(len, words)):
        return True
    # Acronyms and CamelCase are jargon in any language.
    plain = [word for word in words if len(word) > 2 and word[1:].islower()]
    unknown = sum(not is_known(word.lower()) for word in plain)
    return len(plain) >= _FEWEST_WORDS and unknown > 0.5 * len(plain)
