"""The words of the domain's classes: their names, and the types and states of attributes."""

import re
from functools import lru_cache

from req2uml.ml.languages.en.names import tidy
from req2uml.ml.languages.en.noun_phrases import parse as parse
from req2uml.ml.languages.en.nouns import SYNONYMS as SYNONYMS
from req2uml.ml.languages.en.nouns import VAGUE as VAGUE
from req2uml.ml.languages.en.nouns import VALUES as VALUES
from req2uml.ml.languages.en.synonyms import THE_SYSTEM
from req2uml.ml.languages.en.word_forms import base_verb, singular
from req2uml.ml.languages.en.words import nouns, split_words, without_of
from req2uml.ml.languages.records import Key

SELDOM_CLASS = frozenset("application site menu window feature option process change character".split())
NO_CLASS = (THE_SYSTEM - SELDOM_CLASS) | frozenset(
    "way list detail data thing one it them they software database interface screen button tab dashboard overview "
    "statistic chart graph functionality function ability type kind number other".split()
)
PARTS = frozenset(
    "line item entry detail position row step element part version revision history photo picture image attachment "
    "note comment copy profile property field".split()
)
CODES = frozenset(
    "type kind status state category tag label level priority code language currency country "
    "role permission enum".split()
)
HAS_PARTS = re.compile(r"consists of|comprises|(?:is )?(?:composed|made(?: up)?) of|is divided into|contains")
IS_PART = re.compile(r"(?:is )?part of")
EXAMPLE = re.compile(
    r"(?i)\b(?:(?:e\.g\.?|for example|for instance)[^);]*|such as (?:(?!, (?:an?|the|and|which|is|are) )[^);.])*)"
)
STATUS = "status"
RECORDS = frozenset("record entry entity object instance".split())

_ASPECT = re.compile(r"(?<=\w) (?:information|info|details?|data)$|(?<=\w)(?<!ing) list$")
# A possessive's ending, an alternative after a slash, and a stated type.
_NO_NAME = re.compile(r"['’]s?(?= |$)|(?<=\w{3})/.*|(?:^| of )type (?i:string|int|integer|double|float|boolean|date)$")
_PASSING = re.compile(
    r"^(?:(?:new|existing|other|another|different|several|multiple|specific|particular|certain|given|same|"
    r"own|selected|unique|corresponding|respective|designated|desired|relevant|appropriate|suitable|necessary|available|"
    r"possible|potential|future|actual|separate|following) )+(?=\S)"
)
_ADJECTIVE_ENDING = re.compile(r"(?<=\w{6})(?:al|ic)$")
_SORT_OF = re.compile(r"(?i)^(?:type|kind|sort)s? of (?=\w)")
_USUAL_FORMS = [
    (re.compile(r"^(?:(?:actual|current|initial|desired|agreed|brief|short|textual|relevant|exact) )+(?=\S)"), ""),
    (re.compile(r"(?i)\be-?mail(?: address)?$"), "email"),
    (re.compile(r"\btime stamp$"), "timestamp"),
    (re.compile(r"\b(?:tele)?phone(?: number)?$"), "phone number"),
    (re.compile(r"\bidenti(?:fier|fication number)$"), "ID"),
    (re.compile(r"^(date|time|year) of (?!day$|week$|month$|year$|study$)(\w+)$"), r"\2 \1"),
]
# Once done to a thing, these must be remembered of it.
_STATES = (
    "accepted refused rejected approved declined confirmed cancelled suspended blocked activated deactivated validated "
    "invalidated closed paid published archived expired withdrawn delivered shipped resolved"
).split()
_STATE_VERB = re.compile(rf"\b(?:pay|{'|'.join(state[: max(4, len(state) - 3)] for state in _STATES)})")
_DONE_TO = re.compile(r"\b((?:\w+(?:, | or | and |/))*\w+) (?:(?:an?|the|his|her|their|my|its|each) )?$")
_UNDERGOES = re.compile(
    r" (?:(?:can|may|must|shall|will|should|is|are|be|been|has|have|was|gets?|also|then|not|either|\w+ly|\w+ed as) )+"
    r"[\"“]?((?:\w+(?:ed|id|wn)\b(?:,? or |,? and |, )?)+)"
)
_TYPES = {
    word: type_
    for type_, words in {
        "Date": "date birthday birthdate deadline expiry",
        "Time": "time",
        "DateTime": "timestamp datetime",
        "Integer": "count quantity age year",
        "Real": "price cost amount fee salary balance weight height width percentage temperature latitude longitude "
        "length depth diameter thickness distance speed altitude volume area rate budget wage rent fare deposit",
        "String": "name surname username title description address email e-mail password text comment remark url "
        "code phone plate caption summary nickname postcode",
        "Boolean": "flag",
    }.items()
    for word in words.split()
}
_STATED_TYPES = {
    **dict.fromkeys(("string", "text", "varchar", "char", "alphanumeric"), "String"),
    **dict.fromkeys(("integer", "int"), "Integer"),
    **dict.fromkeys(("decimal", "float", "real", "double"), "Real"),
    **dict.fromkeys(("boolean", "bool", "yes/no", "true/false"), "Boolean"),
    **{"date": "Date", "time": "Time", "datetime": "DateTime", "timestamp": "DateTime"},
}
_STATED_TYPE = re.compile(
    rf"(?i) ?(?:[(:|]|,? (?:which )?is| as| of type) ?(?:an? )?({'|'.join(_STATED_TYPES)})(?= ?(?:[),.;(|]|$))"
)

_DEFINITION = re.compile(
    r"(?P<term>[^\W\d][\w' /-]{1,40}?)(?: \([^()]{1,20}\))?(?: ?[:=|\t]| [-–—]) ?(?P<rest>\S.{10,})"
)
_DESCRIPTION = re.compile(
    r"(?:An?|Each|Every|The) (?P<term>[\w -]{2,40}?)(?: (?:entity|record|table))? "
    r"(?:has|contains|consists of|belongs to|stores|holds|is identified by|is an?) "
)
_RESULTS = {
    "apply": "application",
    "book": "reservation",
    "borrow": "loan",
    "buy": "purchase",
    "enrol": "enrollment",
    "lend": "loan",
    "register": "registration",
    "reserve": "booking",
    "sell": "sale",
    "submit": "submission",
    "subscribe": "subscription",
}
_SHARING = re.compile(
    r"(?i)(first|start|starting|min|minimum|lower|arrival|departure|opening|home|billing) (?:and|or) (?:an? |the )?"
    r"(\w+) (?!of |is |are |and |in |for )(\w+)"
)
_NEAR = 60


@lru_cache(maxsize=65536)
def name(words: str) -> str:
    """ "new Purchase Orders" gives "purchase order"."""
    return singular(_ASPECT.sub("", _bare(_SORT_OF.sub("", words))))


def attribute_names(words: str, after: str) -> list[str]:
    """ "First and last name" are two, and "account details" are the account."""
    if shared := _SHARING.match(words + after[:_NEAR]):
        names = [f"{first} {shared[3]}" for first in shared.groups()[: 1 + (len(words) >= shared.end())]]
        return list(map(_attribute_name, names))
    return [each] if (each := _attribute_name(words)) else []


@lru_cache(maxsize=65536)
def _attribute_name(words: str) -> str:
    name = _bare(words)
    for long, short in _USUAL_FORMS:
        name = long.sub(short, name)
    return "" if _ASPECT.search(f"its {name}") or name.endswith(" of") else name


def _bare(words: str) -> str:
    return singular(_PASSING.sub("", tidy(_NO_NAME.sub("", words))))


@lru_cache(maxsize=65536)
def key(name: str) -> Key:
    words = nouns(re.sub("(?<=[a-z]{2})(?=[A-Z][a-z])", " ", name))
    # An "out-of-hours call" is a call.
    return tuple(words if "-of-" in name else without_of(words)) or (name,)


def letters(key: Key) -> str:
    return "".join([*(_ADJECTIVE_ENDING.sub("", word) for word in key[:-1]), key[-1]])


@lru_cache(maxsize=1)
def _has_state_verb(text: str) -> bool:
    return bool(_STATE_VERB.search(text.lower()))


def states(text: str, start: int, end: int) -> list[str]:
    if not _has_state_verb(text):
        return []
    before, after = text[max(0, start - _NEAR) : start], text[end : end + 2 * _NEAR]
    said = " ".join(found[1] for found in (_DONE_TO.search(before), _UNDERGOES.match(after)) if found)
    verbs = {base_verb(word) for word in split_words(said)}
    return [state for state in _STATES if base_verb(state) in verbs]


def compound(owner: str, attribute: str) -> str:
    return f"{owner} {attribute}"


def attribute_type(name: str, after: str) -> str | None:
    if stated := _STATED_TYPE.match(after):
        return _STATED_TYPES[stated[1].lower()]
    if name.endswith(("phone number", "serial number", "registration number")):
        return "String"
    if name.removeprefix("maximum ").removeprefix("minimum ").startswith("number of "):
        return "Integer"
    if name.startswith(("whether ", "is ", "has ")):
        return "Boolean"
    return _TYPES.get(re.split(" (?:of|per|for|in) ", name.lower())[0].rpartition(" ")[2])


def results_of(name: str) -> list[str]:
    return _results(name.partition(" ")[0])


@lru_cache(maxsize=4096)
def _results(word: str) -> list[str]:
    verb = base_verb((split_words(word) or [word])[0])
    stem = verb.removesuffix("e")
    derived = [f"{stem}{ending}" for ending in ("ing", "ion", "ation", "al")]
    return [*derived, verb, f"{verb}ment", *_RESULTS.get(verb, "").split()]


def defined_term(text: str) -> str | None:
    found = _DEFINITION.match(text) or _DESCRIPTION.match(text)
    return found["term"] if found and len(found["term"].split()) <= 4 else None
