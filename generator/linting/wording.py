"""Words that leave a requirement open: vague ones, and timing without a bound."""

import re
from collections.abc import Iterable, Iterator

from req2uml.linting.records import Finding
from req2uml.linting.settings import Settings
from req2uml.model import Entry

# Words such as "simple", "large" or "relevant" are left out: as often as not, they are meant exactly.
_VAGUE = (
    "easy, easily, easier, with ease, user friendly, intuitive, intuitively, seamless, seamlessly, effortless, "
    "effortlessly, smoothly, convenient, conveniently, efficient, efficiently, effectively, robust, appropriately, "
    "adequate, adequately, reasonable, reasonably, properly, nice, nicely, attractive, appealing, better, "
    "state of the art, good looking, high quality, as needed, as necessary, as appropriate, if appropriate, "
    "where appropriate, if possible, where possible, wherever possible, whenever possible, as much as possible, "
    "as far as possible, if practical, etc, and so on, and so forth, and the like, not limited to, somehow, stuff, "
    "tbd, to be determined, to be defined"
).split(", ")
_TIMING = (
    "quickly, fast, faster, rapidly, promptly, swiftly, speedily, timely manner, timely fashion, timely way, quick "
    "response, soon, shortly, as soon as possible, asap, without delay, without undue delay, in good time, real time, "
    "realtime, regularly, periodically, occasionally, from time to time, at regular intervals, on a regular basis, "
    "after a while, after some time, for a while, for some time, for a long time, too long, reasonable time, "
    "reasonable amount of time"
).split(", ")
# Where a word of the lists is meant exactly.
_EXACT = (
    "as soon as(?! possible)|how (?:fast|quickly|soon|easy|easily|efficiently)|fast[- ](?:food|track|forward|lane)"
    "|real[- ]time clock|expir\\w+ soon|coming soon|easy[- ]read|\\d, etc"
)
_PURPOSE = re.compile(r"\b(?:because|so that|so as to)\b[^.]*|(?<=\w), to \w+ly [^.]*", re.IGNORECASE)
_QUOTED = r""""[^"]*"|“[^”]*”|`[^`]*`|(?<!\w)['‘][^'’]*['’](?!\w)"""
_NUMBER = r"\d+|\b(?:an?|one|two|three|four|five|six|ten|fifteen|twenty|thirty|sixty|each|every|per)\b"
_UNIT = "millisecond|second|sec|minute|min|hour|day|night|week|month|year"
_BOUND = re.compile(
    rf"(?:{_NUMBER}) (?:\w+ )?(?:{_UNIT})s?\b|\d[- ]?(?:{_UNIT}|ms|s|h|hz)s?\b|\d:\d\d"
    r"|\b(?:hourly|daily|nightly|weekly|monthly|yearly)\b",
    re.IGNORECASE,
)


def demand(entry: Entry) -> str:
    """The text without its benefit, which is there to motivate and need not be testable."""
    return _PURPOSE.sub("", entry.reading.demand(entry.requirement.text))


def _any_of(phrases: Iterable[str]) -> str:
    longest_first = sorted(filter(str.strip, phrases), key=len, reverse=True)
    spelt = (r"[-\s]+".join(map(re.escape, re.split(r"[-\s]+", phrase.strip()))) for phrase in longest_first)
    return rf"(?<![\w/.-])(?:{'|'.join(spelt) or '(?!)'})(?![\w-])"


class Wording:
    def __init__(self, settings: Settings) -> None:
        self._exempt = re.compile(f"{_QUOTED}|{_EXACT}|{_any_of(settings.allowed_words)}", re.IGNORECASE)
        self._vague = re.compile(_any_of([*_VAGUE, *settings.vague_words]), re.IGNORECASE)
        self._timing = re.compile(_any_of(_TIMING), re.IGNORECASE)

    def findings(self, entry: Entry) -> Iterator[Finding]:
        text = self._exempt.sub("…", demand(entry))
        if words := _found(self._vague, self._timing.sub("…", text)):
            yield Finding("vague-word", entry, f"{words} cannot be tested. Say what is meant, or leave it out.")
        timing = entry.reading.timing
        if (words := _found(self._timing, text)) and not (timing and any(bound.value for bound in timing.bounds)):
            has_bound = any(map(_BOUND.search, (text, *entry.requirement.acceptance_criteria)))
            if not has_bound:
                yield Finding("no-time-bound", entry, f"{words} sets no limit. Give a time or a rate.")


def _found(words: re.Pattern[str], text: str) -> str:
    """A capital in mid-sentence makes a name of the word, as in "the Fast Lane"."""
    matches = (
        m[0] for m in words.finditer(text) if not (m[0].istitle() and re.search(r"\w ?$", text[: m.start()][-2:]))
    )
    return " and ".join(dict.fromkeys(f"'{word}'" for word in matches))
