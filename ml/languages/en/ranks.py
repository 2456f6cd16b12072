"""Generalizations that the names of actors show: a "premium customer" is a "customer"."""

from collections.abc import Iterator

from req2uml.ml.languages.en.roles import role_words
from req2uml.ml.languages.en.synonyms import PREPOSITIONS
from req2uml.ml.languages.en.words import noun

# Such a person is not, or not yet, what the rest of the name says, or may do less.
_LESS_THAN = frozenset(
    map(
        noun,
        "assistant deputy vice acting junior trainee apprentice student candidate former ex past retired potential "
        "prospective future would aspiring non no not sub co pre anonymous guest unregistered unauthenticated "
        "unauthorized unverified unknown public visiting out inactive suspended blocked banned restricted limited "
        "only readonly basic malicious other another and or".split(),
    )
)
# A "fleet manager" and a "manager" hold different posts: before these nouns only a rank or status makes a kind.
_POSTS = frozenset(
    map(
        noun,
        "manager administrator owner officer operator director head lead leader coordinator supervisor representative "
        "member engineer provider agent assistant specialist expert controller designer analyst researcher worker "
        "person team party group holder partner executive contact staff "
        "system service server application app device unit module client gateway tool".split(),
    )
)
_STATUS = frozenset(
    map(
        noun,
        "senior chief principal premium gold platinum vip registered authenticated authorized verified certified "
        "paying paid returning new existing experienced qualified licensed active logged signed in".split(),
    )
)


def generals(name: str) -> Iterator[tuple[str, ...]]:
    """What the name ends in, or starts with before a preposition."""
    words = role_words(name)
    end = next((i for i, word in enumerate(words) if i and word in PREPOSITIONS and word != "in"), len(words))
    for start in range(end == len(words), end):
        if _is_a_kind(words[start:end], {*words[:start], *words[end:]}):
            yield words[start:end]


def has_rank(name: str) -> bool:
    words = role_words(name)[:-1]
    return any(word in _STATUS | _LESS_THAN | {"external", "internal"} or word.endswith("ed") for word in words)


def _is_a_kind(general: tuple[str, ...], modifiers: set[str]) -> bool:
    if modifiers & _LESS_THAN or any(word.isdigit() for word in modifiers):
        return False
    return modifiers <= _STATUS or len(general) > 1 or general[0] not in _POSTS
