"""Which names of roles are one slip from another."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from itertools import permutations

from req2uml.ml.languages.en.roles import actor_meaning, role_words
from req2uml.ml.languages.en.word_forms import is_verb
from req2uml.ml.tallies import collected

_AGENT_ENDING = re.compile(r"(?:er|or|ee|ant|ent|ist|ing|ed)$")
# Words that are one slip from another, and come from no verb.
_LOOKALIKES = frozenset(
    "fireman foreman deckhand dockhand lineman linesman podiatrist farrier furrier courier courtier currier coroner "
    "drover crofter ethologist ethnologist microeconomist macroeconomist trooper patient contactor friend".split()
)
_KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm"
_SHORTEST_TYPO = 6
_LONGEST_TYPO = 30


def typos(counts: Mapping[str, int]) -> dict[str, str]:
    """For each name that is a typo of another role, that role's meaning."""
    uses: dict[tuple[str, ...], int] = defaultdict(int)
    for name, count in counts.items():
        uses[role_words(name)] += count
    # Two words that are one slip apart become equal when each loses at most one letter.
    vocabulary = {word for words in uses for word in words}
    alike = collected((shortened, word) for word in vocabulary for shortened in _one_letter_less(word)).values()
    slips = collected(pair for words in alike if words[1:] for pair in permutations(words, 2) if _is_slip(*pair))

    def standing(words: tuple[str, ...]) -> tuple[int, int, int, tuple[str, ...]]:
        return sum(map(_is_word, words)), uses[words], len("".join(words)), words

    corrected = {}
    for name in counts:
        words = role_words(name)
        others = [(*words[:at], right, *words[at + 1 :]) for at, word in enumerate(words) for right in slips[word]]
        meant = [other for other in others if other in uses and standing(other) > standing(words)]
        if meant:
            corrected[name] = actor_meaning(" ".join(max(meant, key=standing)))
    return corrected


def _one_letter_less(word: str) -> set[str]:
    may_slip = word.isalpha() and word.isascii() and _SHORTEST_TYPO - 1 <= len(word) <= _LONGEST_TYPO
    return {word, *[word[:cut] + word[cut + 1 :] for cut in range(1, len(word) if may_slip else 0)]}


def _is_slip(word: str, right: str) -> bool:
    """A letter lost, added or swapped, or a wrong vowel or key, that leaves no word: "shipper" is no typo."""
    if len(right) < _SHORTEST_TYPO or _is_word(word):
        return False
    if len(word) != len(right):
        # At the end of a short word, a letter makes another word: "legate", "legatee".
        return word[-1] == right[-1] or len(right) > len(word) > _SHORTEST_TYPO + 1
    changed = "".join(a + b for a, b in zip(word, right, strict=True) if a != b)
    if len(changed) > 2:
        return sorted(word) == sorted(right)
    is_next_key = len(word) > _SHORTEST_TYPO + 1 and (changed in _KEYBOARD or changed[::-1] in _KEYBOARD)
    return is_next_key or set(changed) <= set("aeiou")


@lru_cache(maxsize=65536)
def _is_word(word: str) -> bool:
    """A verb, or one who does what a verb says."""
    if word in _LOOKALIKES:
        return True
    stem = _AGENT_ENDING.sub("", word)
    undoubled = stem[:-1] if stem[-1:] == stem[-2:-1] else stem
    return is_verb(word) or (stem != word and any(map(is_verb, (stem, stem + "e", undoubled))))
