"""The words of the domain's classes: their names, the types of attributes, and what a sentence says of a relation."""

import re
from functools import lru_cache

from req2uml.ml.languages.en.names import tidy
from req2uml.ml.languages.en.quantities import number
from req2uml.ml.languages.en.synonyms import DETERMINERS, FILLERS, PREPOSITIONS, THE_SYSTEM
from req2uml.ml.languages.en.word_forms import base_verb, is_verb, singular
from req2uml.ml.languages.en.words import noun, nouns, split_words, without_of
from req2uml.ml.languages.protocol import Key, Phrase

SELDOM_CLASS = frozenset("application site menu window feature option process change character".split())
NO_CLASS = (THE_SYSTEM - SELDOM_CLASS) | frozenset(
    "way list detail data thing one it them they software database interface screen button tab dashboard overview "
    "statistic chart graph functionality function ability type kind number other".split()
)
PARTS = frozenset(
    "line item entry detail position row step element part version revision history photo picture image attachment "
    "note comment".split()
)
CODES = frozenset("type kind status state category tag label level priority code language currency country".split())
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
    r"own|selected|unique|corresponding|respective) )+(?=\S)"
)
_ADJECTIVE_ENDING = re.compile(r"(?<=\w{6})(?:al|ic)$")
_SORT_OF = re.compile(r"(?i)^(?:type|kind|sort)s? of (?=\w)")
_USUAL_FORMS = [
    (re.compile(r"^(?:(?:actual|current|initial|desired|agreed|brief|short|textual|relevant|exact) )+(?=\S)"), ""),
    (re.compile(r"(?i)\be-?mail address$"), "email"),
    (re.compile(r"\btelephone\b"), "phone"),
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
        "Real": "price cost amount fee salary balance weight height width percentage temperature latitude longitude",
        "String": "name surname username title description address email e-mail password text comment remark url",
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

_COUNT = r"(?:\d{1,6}|zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty|thirty|fifty)"
_QUANTIFIER = re.compile(
    rf"(?i)\b(?:(?:between|from|at least) (?P<low>{_COUNT}) (?:and|to) (?:at most |up to )?(?P<high>{_COUNT})"
    rf"|(?P<first>{_COUNT})(?: to | or | ?[-–] ?)(?P<last>{_COUNT})"
    rf"|(?P<least>{_COUNT})(?:, one)? (?:or|to) (?:more|many|several|multiple)"
    rf"|(?:at least|a minimum of) (?P<minimum>{_COUNT})"
    rf"|(?:at most|up to|a maximum of|no more than|not more than) (?P<most>{_COUNT})"
    rf"|more than (?P<beyond>{_COUNT})"
    rf"|(?P<exact>{_COUNT})|(?P<single>single)|(?P<optional>optional)"
    r"|(?P<many>many|several|multiple|various|(?:any|a) (?:number|set|list|collection) of))"
    r" (?:(?!(?:of|to|in|on|for|with|by|from|and|or|per|an?|the|each)\b)[a-z-]+(?<![^s]s) )?$"
)
_NEGATED = re.compile(r"(?i)\b(?:not|never|cannot|no)\b(?! more than)|n['’]t\b")
_POSSIBLE = re.compile(r"(?i)\b(?:can|may|might|optionally)\b")
_BE = frozenset("is are be been being was were".split())
_AUXILIARIES = _BE | frozenset("can may might must shall should will have who which that each".split())
_NO_VERB = FILLERS | _AUXILIARIES | frozenset("also only then not up".split())
_AFTER_VERB = PREPOSITIONS | {"as", "up", "through", "under", "within"}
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
_WORD = re.compile(r"(?i)(\b(?:(?:able|want|need|have|has) to|can|may|must|shall|should|will) )?([^\W_]+)")
_NEW_CLAUSE = re.compile(r"(?i)[,;:().]|\b(?:and|or|but|so|if|when|while|whereas|because|as|than|i|we)\b")
_LINKING = re.compile(r" (?:of|for|in|to|at|on|from|by|with|per) ")
_SHARING = re.compile(r"(?i)\b(first|start|minimum|arrival|departure|opening|home|billing) and (?:an? |the )?$")
_DETERMINER = r"(?:an?|the|its|their|his|her|each|every|all|any|this|these|such|one)"
_OWNER_BEFORE = re.compile(
    r",? (?:whose|(?:for|of|about) (?:which|whom)|each with"
    r"|(?:which|who|each) (?:\w+ )?(?:has|have|of which))\b|['’]s? $| ?\("
)
_OWNER_AFTER = re.compile(rf" (?:(?:is |are )?[a-z]+ed )?(?:of|for) (?:{_DETERMINER} )?(?:[a-z-]+ )?")
_OWN = re.compile(r"\b(?:my|our|their|his|her|whose)\b")
_OF_WHICH = re.compile(r" of (?:which|whom)\b")
_LISTED = re.compile(
    rf"(?: ?\([^()]*\))?(?: (?:in|of) [a-z]+s\b)?(?:,|,? (?:and|or|as well as))(?: {_DETERMINER})?(?: [a-z]+)?? "
)
_OTHER_SUBJECT = re.compile(r"(?i)\b(?:so|if|when|where|whether|because|while|i|we|they|by \w+ing)\b|[;.] ")
_INSIDE = re.compile(rf"\w(?<!number)(?<!type)(?<!types)(?<!kinds) (?:of|in|on|for|at) {_DETERMINER} (?:\w+ )?$")
_OTHER_OBJECT = re.compile(r"§ (?:of|for|in|on|to|from|with|by|at) (?:[\w-]+ ){0,3}$")
_RELATIVE = re.compile(r",? (?:which|who|that|each|with|and)\b| \w+(?:ed|ing)\b")
_OWNING = re.compile(r"(['’]s?| of) (?:\w+ )?")
_NEAR = 60


@lru_cache(maxsize=65536)
def name(words: str) -> str:
    """ "new Purchase Orders" gives "purchase order"."""
    return singular(_ASPECT.sub("", _bare(_SORT_OF.sub("", words))))


@lru_cache(maxsize=65536)
def attribute_name(words: str) -> str:
    """ "Account details" are the account, and no attribute."""
    name = _bare(words)
    for long, short in _USUAL_FORMS:
        name = long.sub(short, name)
    return "" if _ASPECT.search(f"its {name}") or name.endswith(" of") else name


def _bare(words: str) -> str:
    return singular(_PASSING.sub("", tidy(_NO_NAME.sub("", words))))


@lru_cache(maxsize=65536)
def key(name: str) -> Key:
    return tuple(without_of(nouns(re.sub("(?<=[a-z]{2})(?=[A-Z][a-z])", " ", name)))) or (name,)


def letters(key: Key) -> str:
    return "".join([*(_ADJECTIVE_ENDING.sub("", word) for word in key[:-1]), key[-1]])


def nouns_at(text: str) -> list[tuple[str, tuple[int, int]]]:
    return [("" if found[1] else noun(found[2]), found.span(2)) for found in _WORD.finditer(text)]


@lru_cache(maxsize=65536)
def relates(between: str) -> bool:
    if len(between) > _NEAR or _NEW_CLAUSE.search(between):
        return False
    return bool(_LINKING.match(between) or relation("", between).verb)


def sharing_noun(name: str, before: str) -> list[str]:
    found = _SHARING.search(before[-_NEAR:])
    return [f"{found[1].lower()} {name.rpartition(' ')[2]}"] if found and " " in name else []


def is_listed(between: str) -> bool:
    return bool(_LISTED.fullmatch(between))


def owner_is_before(between: str, after: str) -> bool:
    return bool(_OWNER_BEFORE.match(between) or _OF_WHICH.match(after))


def owner_is_after(between: str) -> bool:
    return bool(_OWNER_AFTER.fullmatch(between))


def is_own(before: str) -> bool:
    return bool(_OWN.search(before[-_NEAR:]))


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


def is_noun(word: str) -> bool:
    return not (word.endswith("ed") and _is_participle([word]))


def compound(owner: str, attribute: str) -> str:
    return f"{owner} {attribute}"


def attribute_type(name: str, after: str) -> str | None:
    if stated := _STATED_TYPE.match(after):
        return _STATED_TYPES[stated[1].lower()]
    if name.startswith("number of "):
        return "Integer"
    if name.startswith(("whether ", "is ", "has ")):
        return "Boolean"
    return _TYPES.get(re.split(" (?:of|per|for|in) ", name.lower())[0].rpartition(" ")[2])


def relation(before: str, between: str) -> Phrase:
    if owning := _OWNING.fullmatch(between):
        return Phrase("has", is_reversed=owning[1] == " of")
    if _OTHER_SUBJECT.search(between):
        return Phrase("")
    # In "the owner of a boat pays a fee for a berth" the verb is neither the boat's nor the berth's.
    is_inside = _INSIDE.search(before[-_NEAR:]) and not _RELATIVE.match(between)
    verb = "" if is_inside or _OTHER_OBJECT.search(between) else _verb(between)
    first, second = _multiplicity(before[-_NEAR:], ""), _multiplicity(between[-_NEAR:], between)
    # "One boat holds ..." speaks of each boat.
    return Phrase(verb, None if first == "1" else first, second)


@lru_cache(maxsize=65536)
def _ends_quantifier(word: str) -> bool:
    return word.lower() in ("more", "of") or bool(_QUANTIFIER.search(f"{word[-1:] if word[-1:].isdigit() else word} "))


def _multiplicity(before: str, clause: str) -> str | None:
    # Few texts have a word that ends a quantifier, and looking for those is much quicker.
    if not any(map(_ends_quantifier, before.split(" ")[-3:-1])) or not (found := _QUANTIFIER.search(before)):
        return None
    kind, values = found.lastgroup, [value for value in found.groups() if value]
    if kind in ("many", "single", "optional"):
        return None if _NEGATED.search(clause) else {"many": "0..*", "single": "1", "optional": "0..1"}[kind]
    low, high = (int(number(value)) for value in (values[0], values[-1]))
    if _NEGATED.search(clause):
        return f"0..{high}" if kind == "beyond" and high else None
    if kind in ("least", "minimum"):
        return f"{low}..*"
    if kind == "beyond":
        return "0..*" if _POSSIBLE.search(clause) else f"{low + 1}..*"
    if kind == "most" or (kind == "exact" and _POSSIBLE.search(clause)):
        low = 0
    return None if not high or low > high else str(low) if low == high else f"{low}..{high}"


@lru_cache(maxsize=65536)
def _verb(between: str) -> str:
    """That of the last clause, in the third person: " can be attached to a " gives "is attached to"."""
    between = re.sub(r"\w+n['’]t\b", "not", between)
    first, *later = ([word.lower() for word in split_words(part)] for part in re.split(r"[,;:]| and | but ", between))
    clauses = (words for words in reversed(later) if words and (words[0] in _AUXILIARIES or words[0].endswith("s")))
    return next(filter(None, map(_first_verb, [*clauses, first])), "")


def _first_verb(words: list[str]) -> str:
    for at, word in enumerate(words[:6]):
        if word in DETERMINERS and at:
            break
        has = word in ("has", "have", "having") and not _is_participle(words[at + 1 : at + 2])
        if has or word == "with":
            return "has"
        if (
            word in _NO_VERB
            or word in ("has", "further")
            or word.endswith("ly")
            or not is_verb(base := base_verb(word))
        ):
            continue
        # A bare word further on is more likely a noun.
        if word == base and at and words[at - 1] not in _NO_VERB:
            continue
        tail = [each for each in words[at + 1 : at + 4] if each not in ("either", "only", "also")][:2]
        tail = tail if tail == ["up", "of"] else [each for each in tail[:1] if each in _AFTER_VERB - {"up"}]
        if tail == ["at"] and words[at + 2 : at + 3] in (["least"], ["most"]):
            tail = []
        if word == base and not _BE.isdisjoint(words[:at]) and "to" not in words[:at]:
            continue
        is_passive = not _BE.isdisjoint(words[:at]) or (bool(tail) and _is_participle([word]) and not at)
        if base in ("want", "become", "do") or (is_passive and not tail):
            break
        return " ".join([f"is {word}" if is_passive else third_person(base), *tail])
    return ""


def _is_participle(words: list[str]) -> bool:
    return any(word == "been" or (not word.endswith(("s", "ing")) and base_verb(word) != word) for word in words)


def third_person(verb: str) -> str:
    first, space, rest = verb.partition(" ")
    if first == "have":
        return f"has{space}{rest}"
    stem = re.sub("(?<=[^aeiou])y$", "ie", first)
    return f"{stem}{'e' * stem.endswith(('s', 'x', 'z', 'ch', 'sh', 'o'))}s{space}{rest}"


def results_of(name: str) -> list[str]:
    verb = base_verb((split_words(name) or [name])[0])
    stem = verb.removesuffix("e")
    derived = [f"{stem}{ending}" for ending in ("ing", "ion", "ation", "al")]
    return [*derived, verb, f"{verb}ment", *_RESULTS.get(verb, "").split()]


def defined_term(text: str) -> str | None:
    found = _DEFINITION.match(text) or _DESCRIPTION.match(text)
    return found["term"] if found and len(found["term"].split()) <= 4 else None
