"""Give each word of a sentence its part of speech, as one letter, so that a pattern of letters can match a phrase.

n noun, a adjective, d determiner, q quantity, p possessive pronoun, s "'s", r pronoun, v verb, e participle, g gerund,
b "be", h "have", m modal, t "to", o "of", i preposition, c "and", w "which", z "whose", x conjunction, ! negation.
Punctuation is one of `,:.()`, and adverbs are left out.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path

from req2uml.ml.languages.en.word_forms import base_verb, is_verb, singular
from req2uml.ml.records import Reading

_ADVERB, _OPEN = "-", "?"
_CLOSED = {
    word: tag
    for tag, words in {
        "d": "a|an|the|each|every|any|this|these|those|another|no|such",
        "q": "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty|thirty|fifty|hundred|thousand|zero|"
        "all|some|many|several|multiple|various|few|more|most|fewer|both|exactly|at least|at most|up to|more than|"
        "less than|one of|each of|some of|all of|any of|most of|a maximum of|a minimum of|between",
        "p": "my|our|your|his|her|its|their|his/her|his or her",
        "r": "i|we|you|he|she|it|they|me|us|him|them|he/she|s/he|he or she|him/her|him or her|there|none|others|"
        "someone|something|everyone|everything|everybody|anyone|anything|nobody|nothing",
        "b": "is|are|was|were|be|been|being|am",
        "h": "has|have|had|having",
        "m": "can|could|may|might|must|shall|should|will|would|do|does|did|able to|has to|have to|had to|need to|"
        "needs to|want to|wants to|like to|wish to|wishes to",
        "v": "keep track of|keeps track of",
        "t": "to",
        "o": "of",
        "i": "in|on|at|by|for|from|with|without|into|onto|about|per|among|across|through|via|during|within|inside|"
        "outside|under|over|above|below|against|along|around|behind|near|upon|towards|like|as|than|regarding|"
        "concerning|including|besides|except|such as|according to|based on|depending on|instead of|because of|"
        "in case of|by means of|together with|along with|next to|prior to|as part of|e.g|i.e",
        "c": "and|or|&|/|and/or|nor|as well as|plus",
        "w": "which|who|that|whom",
        "z": "whose",
        "x": "if|when|whenever|while|whereas|where|whether|because|since|unless|until|after|before|once|although|"
        "though|but|so|so that|in order to|as soon as|as long as|in case|how|what|why|then|otherwise",
        "!": "not|never|cannot",
        _ADVERB: "also|only|either|neither|always|just|still|already|again|too|very|often|even|however|therefore|thus|"
        "of course|in addition|as well|in turn|for example|for instance|at any time|at a time|at the same time|"
        "at once|up to date|etc|up|out|down|off|back|now|here|yet|soon|later|together|online|twice|himself|herself|"
        "itself|themselves|myself",
        ",": ",",
        ":": ":|–|—|-",
        ".": ".|;|!|?",
        "(": "(|[|{",
        ")": ")|]|}",
        "s": "'s|’s|'|’",
    }.items()
    for word in words.split("|")
}
_IDIOMS = sorted((word for word in _CLOSED if word[0].isalpha() and not word.isalpha()), reverse=True)
_TOKEN = re.compile(
    # "A list of boats" and "details about boats" speak of boats.
    r"(?P<q>\b(?:(?:an?|any) (?:(?:certain|fixed|large|small|ordered|given|limited) )?"
    r"(?:number|set|series|sequence|collection|pool|variety|range|lot|couple)"
    r"|list|overview|types|kinds|sorts) of\b|\d[\d.,:%]*(?<![.,:])(?:[-–]\d+)?(?![\w-]))"
    r"|(?P<d>\b(?:information|details|data) (?:about|on|of|regarding|concerning)\b)"
    rf"|\b(?:{'|'.join(map(re.escape, _IDIOMS))}|\w+n['’]t)\b"
    r"|\w+(?:-\w+)*(?:\(e?s\))?|['’]s\b|(?<=s)['’]|[,:.;!?()\[\]{}&/–—-]",
    re.IGNORECASE,
)
_BEFORE_NOUN = "dqpaszo"
# These look like nouns or base forms.
_PARTICIPLES = frozenset("sent set put cut read split run left found won shot".split())


@dataclass(slots=True)
class Word:
    text: str
    start: int
    end: int
    tag: str


def tagged(text: str, reading: Reading) -> list[Word]:
    """What the tagger has marked settles doubts, and an attribute such as "date of birth" is one word."""
    words = [*_words(text, reading), Word("", len(text), len(text), ".")]
    verbs = {goal.verb_span.start for goal in reading.goals if goal.verb_span}
    spans = [each.span for each in reading.things] + [each.span for each in reading.actors if each.span]
    names = {at for span in spans for at in range(span.start, span.end)}
    done, has_verb = [Word("", 0, 0, ".")], False
    for word, following in pairwise(words):
        if word.tag == _OPEN and word.start in names and word.start not in verbs:
            word.tag = _in_name(word, done[-1], following, is_last=word.end not in names)
        elif word.tag == _OPEN:
            is_capital = text[word.start].isupper() and done[-1].tag in _BEFORE_NOUN + "ni"
            word.tag = "n" if is_capital else _chosen(word, done, following, has_verb, word.start in verbs)
        elif word.text == "that" and done[-1].tag not in "n,)":
            word.tag = "d" if done[-1].tag in "iot" else "x"
        elif word.text == "between" and following.tag != "q":
            word.tag = "i"
        if word.text in ("up", "out", "off", "down", "back") and done[-1].tag in "veg":
            done[-1].text += f" {word.text}"
        elif word.tag != _ADVERB:
            has_verb = word.tag in "vbhm" or (has_verb and word.tag not in "xwz.,")
            done.append(word)
    return done[1:]


def _words(text: str, reading: Reading) -> Iterator[Word]:
    attributes = {each.span.start: each.span.end for each in reading.things if each.kind == "attribute"}
    done = 0
    for found in _TOKEN.finditer(text):
        word, (start, end) = found[0].lower(), found.span()
        if start < done:
            continue
        if not found.lastgroup and " of " in (whole := text[start : attributes.get(start, 0)]):
            yield Word(whole.lower(), start, done := attributes[start], "n")
        elif word.endswith(("n't", "n’t")):
            yield Word("cannot", start, end, "!")
        else:
            is_initials = len(word) > 1 and found[0].isupper() and not text.isupper() and found[0].isalpha()
            yield Word(word, start, end, found.lastgroup or ("n" if is_initials else _CLOSED.get(word, _OPEN)))


@cache
def _lexicon() -> dict[str, str]:
    fields = (Path(__file__).parent / "lexicon" / "parts-of-speech.tsv").read_text(encoding="utf-8").split()
    return dict(zip(fields[::2], fields[1::2], strict=True))


@lru_cache(maxsize=65536)
def _possible(word: str) -> str:
    """The likeliest first. A word that the lexicon lacks is a noun, unless its ending says otherwise."""
    if "-" in word:
        last = word.rpartition("-")[2]
        return "a" if _possible(last)[0] in "ea-" and last not in _CLOSED else "na"
    listed, base = _lexicon().get(word, ""), base_verb(word)
    if word.endswith("s") and (one := singular(word)) != word:
        return "".join(tag for tag in _lexicon().get(one, "") if tag in "nv") or "n"
    if base != word and is_verb(base) and word.endswith("ing"):
        return "gn" if "n" in listed else "g"
    if (
        base != word
        and is_verb(base)
        and (word.endswith(("ed", "en", "wn")) or "n" not in listed)
        and "ble" not in word
    ):
        return "n" if word.endswith(("ion", "ment", "al", "nce", "ure", "y", "sis", "age", "pt")) else "e"
    return listed or (_ADVERB if word.endswith("ly") and len(word) > 8 else "n")


def _may_be(word: Word, tags: str) -> bool:
    return any(tag in tags for tag in (_possible(word.text) if word.tag == _OPEN else word.tag))


def _in_name(word: Word, before: Word, following: Word, is_last: bool) -> str:
    possible = _possible(word.text)
    if possible == "e":
        return "e" if is_last and (before.tag not in _BEFORE_NOUN or following.tag != _OPEN) else "a"
    is_adjective = "a" in possible if "n" not in possible else possible[0] != "n" and "a" in possible and not is_last
    return "a" if is_adjective else "n"


def _chosen(word: Word, done: list[Word], following: Word, has_verb: bool, is_goal: bool) -> str:
    possible, before = _possible(word.text), "m" if done[-1].tag == "!" and done[-2].tag != "b" else done[-1].tag
    modifies = following.tag == _OPEN and _may_be(following, "nag")
    if possible == "e" or (before in "bh!" and word.text in _PARTICIPLES):
        return "a" if modifies and before in _BEFORE_NOUN + "ivtg." else "v" if before == "r" else "e"
    if possible[0] == "g":
        if before in _BEFORE_NOUN and following.tag not in "dpq":
            return "a" if modifies and possible == "g" else "n"
        return "n" if before in "vhc,." and modifies and not is_goal and possible == "gn" else "g"
    if possible[0] == _ADVERB and before not in "dp":
        return _ADVERB
    if "v" in possible and _is_verb(word, done, before, following, has_verb, is_goal):
        return "v"
    if "a" in possible and ("n" not in possible or (possible[0] != "n" and (modifies or before not in "dpq"))):
        return "a"
    return "n" if "n" in possible or before in _BEFORE_NOUN else "v" if "v" in possible else _ADVERB


def _is_verb(word: Word, done: list[Word], before: str, following: Word, has_verb: bool, is_goal: bool) -> bool:
    possible, has_object = _possible(word.text), following.tag in "dpqr"
    is_base = singular(word.text) == word.text
    if before == "r" or (before == "m" and is_base):
        return True
    if before in _BEFORE_NOUN + "i":
        return has_object and done[-1].text in ("each", "this", "both", "all")
    if is_goal or possible == "v":
        return True
    if following.tag in "bhm":
        return False
    if before == "t":
        return is_base and (has_object or possible[0] == "v" or _may_be(following, "na"))
    if before == "w":
        return has_object or done[-2].tag in "n,"
    is_likely = possible[0] == "v" and not is_base and following.tag in "it"
    if before in "n)" and is_base:
        return singular(done[-1].text) != done[-1].text or (has_object and not has_verb)
    if before in "n)":
        return has_object or is_likely or not has_verb
    if before in "c,":
        is_likely |= possible[0] == "v" and before == "c" and following.tag == "i" and done[-3:][0].tag == "d"
        is_likely |= not is_base and following.tag == _OPEN and _possible(following.text)[0] in "na"
        is_likely |= done[-2].tag == "," and before == "c" and following.text in ("for", "to", "with", "at")
        return has_object or is_likely or next(each.tag for each in reversed(done) if each.tag not in "c,") == "v"
    return before in ".x" and has_object
