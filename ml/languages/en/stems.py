"""The words of a text that say what it is about, each in one form."""

import re
from functools import lru_cache

from req2uml.ml.languages.en.word_forms import base_verb, singular

# Chinese and Japanese put no spaces between words, so each of their characters counts as one.
WORD = re.compile(r"[぀-鿿]|[^\W_぀-鿿]+")

FUNCTION_WORDS = frozenset(
    "a an the my our your his her its their own all any each every some of for to in on with from by about at into "
    "per between as i we it they them me us this that these those and or so order want need would like wish able "
    "ability be is are am have has can could may must shall should will allow let provide not no if when which who "
    "been being was were do does than then also only such other s".split()
)


@lru_cache(maxsize=262144)
def stem(word: str) -> str:
    """ "Cancellations" and "cancelled" are one term."""
    return base_verb(singular(word)) if word.isalpha() else word


def terms(text: str) -> list[str]:
    return [stem(word) for word in WORD.findall(text.lower()) if word not in FUNCTION_WORDS]
