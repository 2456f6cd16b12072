"""The clauses that tell one function from another on the same object, worded to stand in a name."""

import re

from req2uml.ml.languages.en.synonyms import DETERMINERS, PREPOSITIONS
from req2uml.ml.languages.en.word_forms import base_verb, is_rarely_noun, is_verb, singular

LINKS = PREPOSITIONS | frozenset(
    "among onto over under without within near as against via through during after before around using than "
    "prior".split()
)
_RELATIVES = frozenset("that which who whom whose where".split())
_CONDITIONS = frozenset("when whenever if once whether why how what".split())
_COPULAS = frozenset("is are was were".split())
_AUXILIARIES = _COPULAS | frozenset(
    "be been being am has have had do does did can cannot could will would may might must should shall".split()
)
_SUBJECTS = frozenset("i we they he she you it".split())
_LOOSE_ENDS = LINKS | _RELATIVES | _CONDITIONS | _AUXILIARIES | _SUBJECTS | {*"and or not me us them".split()}
# These are said of a thing, and cannot stand before it.
_PREDICATIVE = frozenset("left ahead due away off on in out up down here there back ready done over free".split())
_ADVERBS = re.compile(r"\b(?:currently|already|still|actually|really|exactly|just|also) ")
_QUESTION = re.compile(
    r"\b(which|what|whether|if|when|whenever|why|where|how(?: many| much)?|who)"
    r"(?: of)?(?: (?:an?|the|my|our|their|his|her|its|any|each|some))? $",
    re.IGNORECASE,
)
_END = re.compile(
    r"[,;:!?({]|\.(?:\s|$)|\s[-–—]+\s|\s(?:so|in order|because|since|but|as well as|such as|rather|while|then|and)\b"
    r"|(?<!have)(?<!has)(?<!need)(?<!ed)(?<!able)(?<!about)(?<!due)"
    r"\sto (?:ensure|help|make|be|avoid|allow|keep|get|see)\b",
    re.IGNORECASE,
)
_OPENING_CONDITION = re.compile(r"\W*((?:when|whenever|if|once)\s[^,]+),", re.IGNORECASE)


def question_before(before: str) -> str:
    """The word that opens the clause in which the object stands: "see *whether* my river is clean"."""
    found = _QUESTION.search(before[-30:])
    return found[1].lower() if found else ""


def is_participle(word: str) -> bool:
    return word.endswith(("ed", "ing", "en", "wn", "ght", "ade", "ent")) and base_verb(word) != word and _is_form(word)


def _is_form(word: str) -> bool:
    return is_verb(base_verb(word)) and not word.endswith("ment")


def is_unfinished(modifier: str, after: str) -> bool:
    """ "when the pump" lacks its verb, and "of received" its noun."""
    (first, *_), last, following = modifier.split(), modifier.split()[-1], after[1:].partition(" ")[0]
    if not after.startswith(" "):
        return False
    lacks_noun = modifier == f"of {last}" and _is_verb_form(last) and following not in _LOOSE_ENDS
    return lacks_noun or (first in _CONDITIONS and following in _AUXILIARIES)


def is_purpose(phrase: str) -> bool:
    link, second, *_ = *phrase.split(), "", ""
    return link == "to" and is_verb(second) and (is_rarely_noun(second) or bool(DETERMINERS & set(phrase.split()[2:3])))


def is_phrase(modifier: str) -> bool:
    """Whether it starts with a preposition, unlike a clause."""
    return modifier.partition(" ")[0].lower() in LINKS


def with_clause(thing: str, clause: str, question: str) -> str:
    """The object with what is said of it: "overdue vans", "vans under repair", "vans that need tyres"."""
    words = _ADVERBS.sub("", clause).split()
    if question not in ("", "which", "what", "who"):
        opening = {"if": "whether", "whenever": "when"}.get(question, question)
        return " ".join([opening, thing, *words])
    relative = words.pop(0) if words[0] in ("that", "which", "who") and words[1:] else ""
    if words[0] in _COPULAS and words[1:]:
        del words[0]
    elif words[0] in ("has", "have") and words[1:2] == ["been"] and words[2:]:
        del words[:2]
    elif question == "which" and not relative and words[1:] and singular(thing) == thing:
        return " ".join([question, thing, *words])
    elif relative or (question and words[0] not in _SUBJECTS | LINKS | _RELATIVES):
        needs_relative = words[0].lower() not in _SUBJECTS
        return " ".join([thing, *["who" if relative == "who" else "that"] * needs_relative, *words])
    is_adjective = len(words) == 1 and words[0] not in _PREDICATIVE
    return " ".join([*words, thing] if is_adjective else [thing, *words])


def rest_of_clause(after: str) -> str:
    """The words up to the end of the clause, or to its purpose."""
    end = _END.search(after)
    return after[: end.start() if end else None].strip()


def noun_phrase(after: str) -> str:
    """ " of the hired vans at the depot" gives " of the hired vans"."""
    words = rest_of_clause(after).split(" ")
    ends = (
        at
        for at, word in enumerate(words[2:], 2)
        if word.lower() in _LOOSE_ENDS - {"of"} or (words[at - 1] not in DETERMINERS and _is_verb_form(word))
    )
    return " " + " ".join(words[: next(ends, None)])


def _is_verb_form(word: str) -> bool:
    return word.endswith("ed") and is_participle(word)


def kind_of_tail(tail: str) -> str:
    """How the words after an object go on: as a "restriction", a "condition", with a preposition, or not at all."""
    first, _, rest = tail.partition(" ")
    first = first.lower()
    if not rest:
        return "restriction" if first.endswith("ed") and is_participle(first) else ""
    if first in LINKS or first == "regarding":
        return first
    if first in _CONDITIONS:
        return "condition"
    is_reduced = is_participle(first) or (is_rarely_noun(first) and not is_verb(first) and is_phrase(rest))
    return "restriction" if first in _RELATIVES | _SUBJECTS - {"it"} or is_reduced else ""


def opening_condition(before: str) -> str:
    """ "When a pump stops, the system shall ..." gives "when a pump stops"."""
    found = _OPENING_CONDITION.match(before)
    return found[1][0].lower() + found[1][1:] if found else ""


def shortened(phrase: str, most: int) -> str:
    """At most so many words, ending before a preposition if one leaves enough. "" if nothing telling is left."""
    words = phrase.split()
    if len(words) > most:
        breaks = [at for at in range(2, most + 1) if words[at] in LINKS | _RELATIVES | _CONDITIONS | {"or"}]
        words = words[: breaks[-1] if breaks else max(0, most)]
    while words and words[-1].lower() in _LOOSE_ENDS:
        words.pop()
    if len(words) < len(phrase.split()) and words[1:] and words[-2] in _RELATIVES:
        del words[-2:]
    return " ".join(words)
