"""The number and unit of a time limit."""

import re
from collections.abc import Sequence
from dataclasses import replace

from req2uml.ml.languages.en.frames import cue_frames
from req2uml.ml.records import Bound, Span, Timing

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_NUMBER_WORDS: dict[str, float] = {
    **{word: value for value, word in enumerate([*_SMALL.split(), "seventeen", "eighteen", "nineteen"])},
    **{word: 10 * tens for tens, word in enumerate("twenty thirty forty fifty sixty seventy eighty ninety".split(), 2)},
    "half": 0.5,
    "quarter": 0.25,
    "once": 1,
    "twice": 2,
}
_UNITS = {
    "microsecond": r"microseconds?|[µμu]s(?:ecs?)?",
    "millisecond": r"milli-?seconds?|ms(?:ecs?)?",
    "second": r"seconds?|secs?|s",
    "minute": r"minutes?|mins?",
    "hour": r"hours?|hrs?|h",
    "working day": r"(?:working|business|banking|work) ?days?",
    "day": r"days?|nights?",
    "week": r"weeks?",
    "month": r"months?",
    "year": r"years?|yrs?",
    "Hz": r"hz|hertz",
    "kHz": r"khz",
    "percent": r"%|per ?cent",
}
_UNIT = re.compile("|".join(rf"(?<![a-z])({spellings})(?![a-z])" for spellings in _UNITS.values()))
_TIME_OF_DAY = re.compile(r"\d:\d\d|\d\s*[ap]\.?m\b|noon|midnight|o'clock|\d(?:st|nd|rd|th)\b")
_DIGITS = re.compile(r"\d{1,3}(?:[, ]\d{3})+(?!\d)|\d*[.,]?\d+")


def timing(text: str, tagged: Timing | None, bounds: Sequence[Span]) -> Timing | None:
    if not tagged:
        return None
    return replace(tagged, frames=cue_frames(text, tagged.cues), bounds=tuple(parse_bound(b.of(text)) for b in bounds))


def parse_bound(text: str) -> Bound:
    """Read "5 s", "twenty-four hours" or "200 times a second"; a time of day keeps only its text."""
    lowered = text.lower()
    if _TIME_OF_DAY.search(lowered):
        return Bound(text)
    unit = _UNIT.search(lowered)
    amount = lowered[: unit.start()] if unit else lowered
    value = _number(amount)
    if not unit:
        # A unit of the domain: "3 frames".
        return Bound(text, value, lowered.split()[-1].removesuffix("s") if value and " " in lowered else None)
    name = list(_UNITS)[(unit.lastindex or 1) - 1]
    is_rate = value is not None and re.search(r"(?:\bper|/|\b(?:times|once|twice) (?:an?|each|every))\s*$", amount)
    return Bound(text, 1.0 if value is None else value, f"per {name}" if is_rate else name)


def _number(text: str) -> float | None:
    if digits := _DIGITS.search(text):
        grouped = re.fullmatch(r"\d{1,3}(?:[, ]\d{3})+", digits[0])
        return float(re.sub("[, ]", "", digits[0]) if grouped else digits[0].replace(",", "."))
    total = None
    for word in re.findall("[a-z]+", text):
        if word in _NUMBER_WORDS:
            total = (total or 0.0) + _NUMBER_WORDS[word]
        elif word in ("hundred", "thousand"):
            total = (total or 1.0) * (100 if word == "hundred" else 1000)
    return total
