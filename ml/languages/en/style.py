"""The wording that leaves a requirement open, or joins several."""

import re

from req2uml.ml.languages.en.story import is_story
from req2uml.ml.languages.en.word_forms import is_verb

# Words such as "simple", "large" or "relevant" are left out: as often as not, they are meant exactly.
VAGUE = (
    "easy, easily, easier, with ease, user friendly, intuitive, intuitively, seamless, seamlessly, effortless, "
    "effortlessly, smoothly, convenient, conveniently, efficient, efficiently, effectively, robust, appropriately, "
    "adequate, adequately, reasonable, reasonably, properly, nice, nicely, attractive, appealing, better, "
    "state of the art, good looking, high quality, as needed, as necessary, as appropriate, if appropriate, "
    "where appropriate, if possible, where possible, wherever possible, whenever possible, as much as possible, "
    "as far as possible, if practical, etc, and so on, and so forth, and the like, not limited to, somehow, stuff, "
    "tbd, to be determined, to be defined"
).split(", ")
UNBOUNDED = (
    "quickly, fast, faster, rapidly, promptly, swiftly, speedily, timely manner, timely fashion, timely way, quick "
    "response, soon, shortly, as soon as possible, asap, without delay, without undue delay, in good time, real time, "
    "realtime, regularly, periodically, occasionally, from time to time, at regular intervals, on a regular basis, "
    "after a while, after some time, for a while, for some time, for a long time, too long, reasonable time, "
    "reasonable amount of time"
).split(", ")
# Where a word of the lists is meant exactly.
EXACT = (
    "as soon as(?! possible)|how (?:fast|quickly|soon|easy|easily|efficiently)|fast[- ](?:food|track|forward|lane)"
    "|real[- ]time clock|expir\\w+ soon|coming soon|easy[- ]read|\\d, etc"
)
PURPOSE = re.compile(r"\b(?:because|so that|so as to)\b[^.]*|(?<=\w), to \w+ly [^.]*", re.IGNORECASE)
_NUMBER = r"\d+|\b(?:an?|one|two|three|four|five|six|ten|fifteen|twenty|thirty|sixty|each|every|per)\b"
_UNIT = "millisecond|second|sec|minute|min|hour|day|night|week|month|year"
BOUND = re.compile(
    rf"(?:{_NUMBER}) (?:\w+ )?(?:{_UNIT})s?\b|\d[- ]?(?:{_UNIT}|ms|s|h|hz)s?\b|\d:\d\d"
    r"|\b(?:hourly|daily|nightly|weekly|monthly|yearly)\b",
    re.IGNORECASE,
)
EMPTY_WISH = re.compile(r"\b(?:want|need|like|able|can|shall|must|should)(?: to)?\W*(?:so that|in order to|$)", re.I)
NEGATION = re.compile(r"\b(?:not|never|no|non|cannot)\b|n['’]t\b", re.IGNORECASE)
_RULE = re.compile(r"n['’]t\b|\b(?:not|no|never|cannot|only|without|at (?:most|least)|is|are)\b", re.IGNORECASE)
_AFTER_MODAL = re.compile(r"\b(?:to|shall|must|should|can|may|will) (?:\w+ly |always |also )?(?=(\w+))", re.IGNORECASE)
COORDINATION = re.compile(
    r"(?:\b(?:and|or|as well as)|[,;&/]) ?(?:(?:also|then|I|want|need|shall|can|be able|to|\w+ly) )*$", re.IGNORECASE
)
SUBORDINATE = re.compile(r"\b(?:that|which|where|what|how|whether)(?: \S+){0,5} $", re.IGNORECASE)
REFERS_BACK = re.compile(r"(?:[^\s,]+ ){1,8}(?:it|them|(?:to|of|on|in|with) (?:this|that|these))\b")
_LONGEST_FRAGMENT = 4


def has_no_verb(text: str) -> bool:
    """A wish for a thing, or a bare title. A rule has no goal by design, and a verb that gave none was misread."""
    if _RULE.search(text) or any(is_verb(word.lower()) for word in _AFTER_MODAL.findall(text)):
        return False
    return is_story(text) or len(text.split()) <= _LONGEST_FRAGMENT
