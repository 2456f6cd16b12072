"""Find candidate data functions: the things that several functions work on, or that one creates.

Only the functions' names are used, so that a `.uml` file gives the same count as the requirements behind it.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import takewhile

from req2uml.elements.sizing.records import Function
from req2uml.elements.sizing.rules import DataType
from req2uml.ml.languages.en.synonyms import DETERMINERS, PREPOSITIONS
from req2uml.ml.languages.en.word_forms import singular
from req2uml.reconcile.meaning import noun, split_name, split_words, use_case_meaning, without_of

# Verbs are in the forms that `use_case_meaning` gives.
_STORING = frozenset(
    "add, register, record, enter, submit, upload, import, define, manage, maintain, save, write, post, place, book, "
    "edit, delete".split(", ")
)
_CONTROLLING = frozenset("log in, log out, start, stop, pause, resume, restart, run, play, use, select".split(", "))
# A part or a view of the thing named before it.
_ASPECTS = frozenset(
    "detail data list history status state record entry item name number id date time total count level type amount "
    "value field description title text content summary overview page screen form view result progress information "
    "version size option set copy change link password username price quantity priority".split()
)
# Results that are derived and not kept, and words that name no particular thing.
_NOT_STORED = frozenset(
    "report chart graph dashboard statistic notification alert reminder email confirmation warning error map menu "
    "button window interface system application app site website platform portal feature tool help file pdf csv "
    "thing it them something one self myself access search filter".split()
)


@dataclass(slots=True)
class Candidate:
    name: str
    used_by: list[Function] = field(default_factory=list)

    @property
    def type(self) -> DataType | None:
        """A single function is evidence only if it plainly stores the thing, or reads it from elsewhere."""
        several = len(self.used_by) > 1
        if verbs := {use_case_meaning(f.name).verb for f in self.used_by if f.type == "EI"} - _CONTROLLING:
            return "ILF" if several or verbs & _STORING else None
        queries = [function for function in self.used_by if function.type == "EQ"]
        return "EIF" if queries and (several or " from " in queries[0].name) else None


def data_key(name: str) -> str:
    return " ".join(map(noun, split_words(name)))


def find_candidates(functions: Sequence[Function], declared: Collection[str]) -> dict[str, Candidate]:
    """By key, the things that functions are about. Those with the keys in `declared` are preferred."""
    objects = [_object(function.name) for function in functions]
    maintained = {
        core[0]
        for function, (whole, _) in zip(functions, objects, strict=True)
        if function.type == "EI" and len(core := _core(whole)) == 1
    }
    candidates: dict[str, Candidate] = {}
    spellings: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for function, (words, written) in zip(functions, objects, strict=True):
        if key := _declared(words, declared) or _thing(words, maintained):
            candidates.setdefault(key, Candidate(key)).used_by.append(function)
            spellings[key] += [
                (written[at - 1] if at else "", written[at]) for at, word in enumerate(words) if word == key
            ]
    for key, candidate in candidates.items():
        candidate.name = _as_written(key, spellings[key])
    return candidates


@lru_cache(maxsize=262144)
def _object(name: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The words of what a use case acts on, reduced and as written: "View status of orders" gives "order status"."""
    words = split_words(name)[len(split_words(split_name(name)[0])) :]
    if words and words[0] in PREPOSITIONS:
        del words[0]
    words = [word for word in words if word not in DETERMINERS]
    words = without_of(list(takewhile(lambda word: word == "of" or word not in PREPOSITIONS, words)))
    return tuple(map(noun, words)), tuple(words)


def _core(words: Iterable[str]) -> list[str]:
    return [word for word in words if word not in _ASPECTS and word != "of" and any(map(str.isalpha, word))]


def _declared(words: tuple[str, ...], declared: Collection[str]) -> str | None:
    """The longest run of the words that the user has named."""
    lengths = range(len(words), 0, -1) if declared else ()
    runs = (" ".join(words[at : at + length]) for length in lengths for at in range(len(words) - length + 1))
    return next((run for run in runs if run in declared), None)


def _thing(words: tuple[str, ...], maintained: set[str]) -> str | None:
    """A "product photo" belongs to the product, if products are kept; a "large refund" is a refund."""
    core = _core(words)
    if not core or core[-1] in _NOT_STORED:
        return None
    return next((word for word in reversed(core) if word in maintained and word not in _NOT_STORED), core[-1])


def _as_written(key: str, spellings: list[tuple[str, str]]) -> str:
    """Keys are in lower case and American, which "SKU" and "licence" are not.

    Each spelling comes after the word before it, which joins the name if it is always there: "discount code".
    """
    name = max({singular(word) for _, word in spellings}, default=key)
    before = {word for word, _ in spellings}
    return f"{before.pop()} {name}" if len(before) == 1 and before.isdisjoint(("", "new")) else name
