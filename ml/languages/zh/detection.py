"""Tell Chinese from English with a Chinese name in it, and from Japanese and Korean, which share its characters."""

import re
from collections.abc import Callable

from req2uml.ml.languages.zh.segments import HAN

_HAN = re.compile(f"[{HAN}]")
_ENGLISH_PROSE = re.compile(r"[A-Z][a-z]+ (?:.{0,200} )?[a-z]{2,}(?![^ .,])")
_KANA_OR_HANGUL = re.compile("[ぁ-ゖァ-ヺｦ-ﾝ가-힣]")


def word_count(text: str) -> int:
    """A word is about two characters. They count double, as embedded English terms do not make a text English."""
    characters = len(_HAN.findall(text))
    return (characters + 1) // 2 if _ENGLISH_PROSE.match(text) else characters


def is_foreign(text: str, is_known: Callable[[str], bool]) -> bool:
    return 5 * len(_KANA_OR_HANGUL.findall(text)) >= len(_HAN.findall(text))
