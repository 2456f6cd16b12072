"""Amounts of time and rates as English words them: "an hour and a half", "2 to 5 min", "300 parcels a day"."""

import re
import unicodedata
from collections.abc import Iterator

from req2uml.ml.languages.en.word_forms import singular
from req2uml.ml.languages.records import Quantity
from req2uml.ml.records import Span

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_VALUES = {
    **{word: value for value, word in enumerate([*_SMALL.split(), "seventeen", "eighteen", "nineteen"])},
    **{word: 10 * tens for tens, word in enumerate("twenty thirty forty fifty sixty seventy eighty ninety".split(), 2)},
    **{"once": 1, "twice": 2, "thrice": 3},
}
_FACTORS = {"dozen": 12, "hundred": 100, "thousand": 1000, "k": 1000, "million": 10**6, "billion": 10**9}
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10, "hundredth": 100, "thousandth": 1000}
# Spellings, the unit that they count, how many of it, and its seconds where it has a fixed length.
_UNITS = [
    (r"nanoseconds?|ns", "nanosecond", 1, 1e-9),
    (r"microseconds?|[µμu]s(?:ecs?)?", "microsecond", 1, 1e-6),
    (r"milli-?seconds?|ms(?:ecs?)?", "millisecond", 1, 1e-3),
    (r"seconds?|secs?|s", "second", 1, 1),
    (r"minutes?|mins?", "minute", 1, 60),
    (r"hours?|hrs?|h|hourly", "hour", 1, 3600),
    (r"(?:working|business|banking|work) ?days?|weekdays?", "working day", 1, 0),
    (r"days?|nights?|morning|afternoon|evening|daily|nightly", "day", 1, 86400),
    (r"weeks?|weekly|weekend|(?:mon|tues|wednes|thurs|fri|satur|sun)day", "week", 1, 604800),
    (r"fortnights?|fortnightly|bi-?weekly", "week", 2, 604800),
    (r"months?|monthly", "month", 1, 2629800),
    (r"bi-?monthly", "month", 2, 2629800),
    (r"quarters?(?! of an? )|quarterly", "month", 3, 2629800),
    (r"(?:bi|semi)-?annual(?:ly)?|half-yearly", "month", 6, 2629800),
    (r"years?|yrs?|yearly|annum|annual(?:ly)?", "year", 1, 31557600),
    (r"hz|hertz", "Hz", 1, 0),
    (r"khz", "kHz", 1, 0),
    (r"%|per ?cent", "percent", 1, 0),
]
FREQUENCY = r"(?:(?:bi|semi|half)-?)?(?:(?:hour|dai|night|week|fortnight|month|quarter|year|annual)ly|annual)\b"

_DIGITS = r"\d{1,3}(?:[, ]\d{3}){1,4}(?:\.\d+)?(?!\d)|[1-9]/(?:[2-9]|10{1,3})\b|\d{0,9}[.,]?\d{1,12}(?![\d:])|[¼-¾⅓⅔]"
_ATOM = rf"(?:{_DIGITS}|(?:{'|'.join([*_VALUES, *_FACTORS])}|(?:{'|'.join(_PARTS)})s?)\b)"
# Only words and fractions go on with a number: in "form 12 5 days", the days are 5.
_NUMBER = rf"(?:an? )?{_ATOM}(?:(?:[- ]and[- ](?:an?[- ])?| point | a |[- ]|)(?!\d(?!/)|[.,]){_ATOM}){{0,8}}"
_UNIT = rf"(?:{'|'.join(spellings for spellings, *_ in _UNITS)})(?![a-z])"
_NOUN = r"(?!(?:for|of|in|to|at|on|by|and|or|within)\b)[a-z][\w-]*"
_BETWEEN = r"(?:[- ]| (?:of )?an? |)(?:(?:calendar|consecutive|full|whole|further|more) )?"
_TO = r"(?: to | ?[-–] ?(?=\d)| ?(?P<tolerance>±|\+/-) ?|(?(between) and |(?!))| or )"
# "every other day"; a number or a range, with a rate or a unit; or a unit alone, as in "an hour" and "nightly".
_QUANTITY = (
    r"(?<![\w.,:'’])(?<![a-z]-)(?:"
    rf"(?:every|each) (?P<nth>other|second|third) (?P<nth_unit>{_UNIT})"
    rf"|(?:(?P<between>(?<=between ))?(?P<low>{_NUMBER})(?: ?(?P<low_unit>{_UNIT}))?{_TO})?(?P<number>{_NUMBER})(?:"
    rf"(?P<counted>(?: ?{_NOUN})??(?: {_NOUN}){{0,2}}?)"
    rf"(?:(?: per | ?/ ?|(?:(?<=times)|(?<=twice)) every )(?:(?P<span>{_NUMBER}) ?)?|(?<!half)(?<! of) (?:an?|each) "
    rf"|(?:(?<=times)|(?<=[no i]ce)) (?={FREQUENCY}))(?P<per>{_UNIT})"
    rf"|{_BETWEEN}(?!{FREQUENCY})(?P<unit>{_UNIT})"
    rf"(?:(?: and |,? ?)(?P<rest>{_NUMBER}) ?(?P<rest_unit>{_UNIT})(?(between)(?!)))?)"
    rf"|(?:(?:an?|every|each|per) (?:calendar )?|(?={FREQUENCY}))(?P<single>{_UNIT})"
    r")(?P<half> and a half\b)?"
)


def quantities(text: str) -> Iterator[Quantity]:
    for found in re.finditer(_QUANTITY, text, re.IGNORECASE | re.ASCII):
        span, amount = Span(*found.span()), number(found["number"] or "one") + 0.5 * bool(found["half"])
        amount = {"other": 2, "second": 2, "third": 3}.get((found["nth"] or "").lower(), amount)
        unit, size, seconds = _unit(found["nth_unit"] or found["unit"] or found["single"] or found["per"])
        low = number(found["low"]) if found["low"] else None
        if found["per"]:
            unit = _rate_unit(found["counted"], size * number(found["span"] or "one"), unit)
        else:
            amount, low = amount * size, low and low * size
        if found["rest"]:
            other, other_size, other_seconds = _unit(found["rest_unit"])
            if 0 < other_seconds < seconds:
                amount, unit = amount * seconds / other_seconds + number(found["rest"]) * other_size, other
            else:
                span = Span(span.start, found.end("unit"))
        if low is not None and found["low_unit"] and not found["per"]:
            other, other_size, other_seconds = _unit(found["low_unit"])
            if other_seconds and seconds:
                amount, unit, low = amount * _unit(unit)[2] / other_seconds, other, low / size * other_size
        if low is not None and found["tolerance"]:
            low, amount = low - amount, low + amount
        ends = sorted(round(end, 9) for end in (low, amount) if end is not None)
        yield Quantity(span, ends[0], unit, *ends[1:])


def _unit(words: str) -> tuple[str, int, float]:
    return next((name, size, seconds) for row, name, size, seconds in _UNITS if re.fullmatch(row, words, re.I))


def _rate_unit(counted: str, count: float, unit: str) -> str:
    thing = counted.strip()
    thing = _unit(thing)[0] if re.fullmatch(_UNIT, thing, re.I) else "" if thing == "times" else singular(thing)
    return f"{thing} per {unit if count == 1 else f'{count:g} {unit}s'}".strip()


def leading_number(text: str) -> float | None:
    found = re.match(rf"{_NUMBER}(?= [a-z]{{3}})", text, re.IGNORECASE | re.ASCII)
    return number(found[0]) if found else None


def number(text: str) -> float:
    """`done` is what a later factor or fraction no longer applies to: the 2000 of "two thousand one hundred"."""
    whole, _, decimals = text.lower().partition(" point ")
    done = current = 0.0
    for word in re.findall(rf"{_DIGITS}|[a-z]+", whole):
        if word in _FACTORS:
            current = (current or 1) * _FACTORS[word]
            done, current = (done + current, 0) if _FACTORS[word] >= 1000 else (done, current)
        elif word.removesuffix("s") in _PARTS:
            current = (current or 1) / _PARTS[word.removesuffix("s")]
        elif word == "and":
            done, current = done + current, 0
        elif word not in ("a", "an"):
            current += _VALUES[word] if word in _VALUES else _from_digits(word)
    return done + current + float("0." + "".join(str(_VALUES.get(word, 0)) for word in decimals.split()))


def _from_digits(digits: str) -> float:
    above, _, below = digits.partition("/")
    if len(digits) == 1 or below:
        return unicodedata.numeric(above) / int(below or 1)
    is_grouped = re.fullmatch(r"[1-9]\d{0,2}(?:[, ]\d{3})+(?:\.\d+)?", digits)
    return float(re.sub("[, ]", "", digits) if is_grouped else re.sub(" |,(?=.*[.,])", "", digits).replace(",", "."))
