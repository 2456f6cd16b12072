"""Cut text without spaces into words, with no dictionary of the domain: known words first, and the rest in pairs."""

import re
import unicodedata
from functools import lru_cache

from req2uml.ml.languages.zh.vocabulary import ASPECTS, FUNCTION_WORDS, NOUNS, ROLE_NOUNS, VERBS

HAN = "\u3400-\u9fff"
# As in English, signs belong to their word: "C++" is not "C".
RUN = re.compile(rf"[{HAN}]+|[^\W_{HAN}]+(?:[+#]+|(?:\.\d+)+)?")

_JOINING = frozenset("的和与及或")
_KNOWN = _JOINING.union(word for word in (*VERBS, *ASPECTS, *NOUNS, *ROLE_NOUNS, *FUNCTION_WORDS) if len(word) > 1)
_LONGEST = max(map(len, _KNOWN))
# These make a noun of the word before them: 管理员, 报修单.
_SUFFIXES = frozenset("员人者师长生商户方家工官单表码券卡册费号率量库室点站机器书证图品箱位组部处局性")


def is_han(word: str) -> bool:
    return "\u3400" <= word[:1] <= "\u9fff"


@lru_cache(maxsize=65536)
def split_words(text: str) -> tuple[str, ...]:
    runs = RUN.findall(unicodedata.normalize("NFKC", text))
    return tuple(word for run in runs for word in (_split_run(run) if is_han(run) else [run]))


def _split_run(run: str) -> list[str]:
    words: list[str] = []
    start = at = 0
    while at < len(run):
        if known := known_at(run, at, _KNOWN):
            _add_unknown(words, run[start:at])
            words.append(known)
            start = at + len(known)
        at += len(known) or 1
    _add_unknown(words, run[start:])
    return words


def known_at(text: str, at: int, words: frozenset[str]) -> str:
    """The longest of the words that starts there, or ""."""
    return next((word for size in range(_LONGEST, 0, -1) if (word := text[at : at + size]) in words), "")


def _add_unknown(words: list[str], stretch: str) -> None:
    if len(stretch) % 2 and stretch[0] in _SUFFIXES and words and words[-1] not in FUNCTION_WORDS:
        words[-1] += stretch[0]
        stretch = stretch[1:]
    at = 0
    while at < len(stretch):
        left = len(stretch) - at
        size = 3 if left == 3 or (left % 2 and stretch[at + 2 : at + 3] in _SUFFIXES) else 2
        words.append(stretch[at : at + size])
        at += size
