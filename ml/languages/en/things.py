"""What a use case acts on, and where running text speaks of doing that."""

import re
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from itertools import takewhile

from req2uml.ml.languages.en.synonyms import DETERMINERS, PREPOSITIONS, THE_SYSTEM, VERBS
from req2uml.ml.languages.en.word_forms import plural, singular
from req2uml.ml.languages.en.words import (
    as_verb,
    content_words,
    noun,
    split_name,
    split_words,
    use_case_meaning,
    without_of,
)
from req2uml.ml.languages.records import Act, Managed, Thing

NEW = "new"
# A part or a view of the thing named before it.
_ASPECTS = frozenset(
    "detail data list history status state record entry item name number id date time total count level type amount "
    "value field description title text content summary overview page screen form view result progress information "
    "version size option set copy change link password username price quantity priority".split()
)
# Results that are derived and not kept, and words that name no particular thing.
_NOT_STORED = frozenset(
    "report chart graph visualization dashboard statistic notification alert reminder email confirmation warning error "
    "map menu button window interface system application app site website platform portal feature tool help "
    "file pdf csv thing it them something one self myself access search filter".split()
)
_NO_THINGS = THE_SYSTEM - {"application", "site"} | frozenset(
    "thing it them something one self myself detail data list status result page screen button window access "
    "way".split()
)
# Whoever works on these of a thing works on the thing.
_FACETS = frozenset("detail data list history status state record entry name summary overview copy".split())
# These pick out some things of a kind, and make no other kind.
_QUALIFIERS = frozenset(
    "new old past current previous future upcoming recent latest single multiple several other specific particular "
    "available active inactive pending unpaid overdue individual".split()
)
_CLAUSE = re.compile(r" (?:I|we|that|who|whose|which)\b|(?<=s) \w{2,}[^e\W]ed\b")
_PARTICIPLE = re.compile(r"\w{2,}[^e]ed")
# Words between a verb and its object, as in "reviews must not be deleted".
_REACH = 5
# Conditions and purposes name other functions than the one that is constrained.
_SIDE_CLAUSE = re.compile(
    r"^(?:if|when|whenever|while|after|before|once|during)\b[^,]*,"
    r"|\s(?:so|in order|if|when|while|after|before|unless|until|because|since)\s[^.;]*",
    re.IGNORECASE,
)
_PASSIVE = frozenset({"be", "is", "are", "been"})
_MODALS = frozenset({"shall", "must", "should", "will", "may"})
# As nouns these still mean the act; "storage" and "applications" do not.
_ACTS = frozenset("search export import upload download checkout registration backup sync".split())


@lru_cache(maxsize=262144)
def object_of(name: str) -> Thing:
    """ "View status of orders" gives "order status"."""
    words = split_words(name)[len(split_words(split_name(name)[0])) :]
    if words and words[0] in PREPOSITIONS:
        del words[0]
    words = [word for word in words if word not in DETERMINERS]
    words = without_of(list(takewhile(lambda word: word == "of" or word not in PREPOSITIONS, words)))
    nouns = tuple(map(noun, words))
    core = tuple(word for word in nouns if word not in _ASPECTS and word != "of" and any(map(str.isalpha, word)))
    return Thing(nouns, tuple(words), core, _NOT_STORED, " from " in name)


def as_written(key: str, things: Sequence[Thing]) -> str:
    """Keys are in lower case and American, which "SKU" and "licence" are not.

    The word before it joins the name if it is always there: "discount code".
    """
    places = [(thing.written, at) for thing in things for at, word in enumerate(thing.words) if word == key]
    name = max({singular(written[at]) for written, at in places}, default=key)
    before = {written[at - 1] if at else "" for written, at in places}
    return f"{before.pop()} {name}" if len(before) == 1 and before.isdisjoint(("", "new")) else name


def managed(name: str) -> Managed | None:
    """ "Edit member details" and "List expired members" both work on members."""
    name = _CLAUSE.split(name)[0]
    thing = object_of(name)
    start, end = 0, len(thing.words)
    while end - start > 1 and (thing.words[start] in _QUALIFIERS or _PARTICIPLE.fullmatch(thing.words[start])):
        start += 1
    while end - start > 1 and thing.words[end - 1] in _FACETS:
        end -= 1
    words, written, (_, first, rest) = thing.words[start:end], thing.written[start:end], split_name(name)
    is_manner = first.startswith(("by ", "with ", "from "))
    is_turned = rest.startswith("of ") and written[-1:] == thing.written[-1:]
    if not words or is_manner or is_turned or "of" in words or words[-1] in _NO_THINGS:
        return None
    return Managed("".join(words), singular(" ".join(written)))


def summary_name(words: str) -> str:
    return f"Manage {plural(words)}"


def acted_on(name: str) -> set[str]:
    words = use_case_meaning(name).words
    return content_words(" ".join(word for word in words if word not in PREPOSITIONS)) - {"new", "detail"}


def head_of(name: str) -> tuple[str, set[str]]:
    words = use_case_meaning(name).words
    thing = words[: next((i for i, word in enumerate(words) if i and word in PREPOSITIONS), len(words))]
    return thing[-1] if thing else "", set(thing) - PREPOSITIONS


def acts(text: str, verbs: Container[str]) -> Iterator[Act]:
    words = [word.lower() for word in split_words(_SIDE_CLAUSE.sub(" ", text)) if word.lower() not in DETERMINERS]
    nouns = list(map(noun, words))
    mentioned = set(nouns)
    for at, word in enumerate(words):
        verb = as_verb(word)
        phrase = " ".join([verb, *words[at + 1 : at + 2]])
        phrase = VERBS.get(phrase, phrase)
        if (verb := phrase if phrase in verbs else verb) in verbs:
            # In "a signed contract" the verb only describes its noun.
            after = [] if word.endswith("ed") else nouns[at + 1 : at + _REACH]
            # An object stands before a passive, or right before a noun as in "invoice export".
            before = nouns[max(0, at - (_REACH if _PASSIVE.intersection(words[max(0, at - 2) : at]) else 1)) : at]
            is_subject = at == 0 and (word.endswith("ing") or nouns[0] in _ACTS) and not _MODALS.isdisjoint(words[1:2])
            yield Act(verb, before + after, mentioned, is_subject)
