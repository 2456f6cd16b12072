"""Tell whether a text is English, by how much of it the encoder's vocabulary knows."""

import re

from tokenizers import Tokenizer

_WORD = re.compile(r"[^\W\d_]+")
_UNSPACED_OR_NOT_LATIN = re.compile(r"[^\W\d_a-zA-ZÀ-ɏḀ-ỿ]")
# Frequent in English requirements, and no words of the neighbouring languages.
_ENGLISH = frozenset(
    "the shall must should be and with that for from can want able when not are this it or by which its".split()
)
_FEWEST_WORDS = 4


def is_foreign(tokenizer: Tokenizer, text: str) -> bool:
    words = _WORD.findall(text)
    if not _ENGLISH.isdisjoint(word.lower() for word in words):
        return False
    if 2 * len(_UNSPACED_OR_NOT_LATIN.findall(text)) > sum(map(len, words)):
        return True
    # Acronyms and CamelCase are jargon in any language.
    plain = [word for word in words if len(word) > 2 and word[1:].islower()]
    unknown = sum(tokenizer.token_to_id(word.lower()) is None for word in plain)
    return len(plain) >= _FEWEST_WORDS and unknown > 0.5 * len(plain)
