"""The limits of a timing requirement: how much, whether least or most, and from which event."""

import re
from collections.abc import Sequence
from dataclasses import replace

from req2uml.ml.languages.en.frames import cue_frames
from req2uml.ml.languages.en.quantities import FREQUENCY, leading_number, quantities
from req2uml.ml.languages.en.story import without_benefit
from req2uml.ml.languages.en.word_forms import singular
from req2uml.ml.languages.records import Quantity
from req2uml.ml.records import Bound, Pattern, Span, Timing

_LEAST = r"at (?:the )?least|minimum|min\b|(?:more|longer|greater|later|slower) than|over|above|exceed\w*|beyond|>=?|≥"
_MOST = (
    r"at (?:the )?most|maximum|max\b|(?:less|fewer|shorter|sooner|earlier|faster) than|within|inside|under|below"
    r"|up to|by|before|limited to|<=?|≤"
)
_QUALIFIER = re.compile(
    rf"(?<!\w)(?:(?P<least>{_LEAST}|more (?:often|frequently) than)|{_MOST}|less (?:often|frequently) than)"
    r"(?:(?<=imum)(?: [a-z]+){1,5}?|\.| of)?(?P<every> (?:once )?every)?(?: the (?:first|next|last))? ?$"
)
_AFTERWORD = re.compile(
    r",? (?:(?P<least>or (?:more|longer|later)|at least|minimum)|or (?:less|fewer|sooner)|at most|max)"
)
_CLAUSE = re.compile(r"[,;:.] |\b(?:if|when|unless|and|but|that|which|who|while|so)\b")
_NEGATION = re.compile(r"\b(?:no|not|never|cannot)\b|n['’]t\b")
_EVENT = re.compile(
    r" ((?:(?P<ahead>before|ahead of|prior to|in advance of)|after|of(?! the time)|from|following|since) "
    r"(?:(?! (?:and|but|or|so|if|unless|when|shall|must|should|will)\b|[,;.](?!\d)).){2,120})",
    re.IGNORECASE,
)
_OPENING_EVENT = re.compile(r"(?:when|whenever|once|after|upon|on|if) [^,]{3,120}(?=, )", re.IGNORECASE)
# A frequency is a period where something is delivered that often, and only data in "view the monthly statement".
_DELIVERY = re.compile(
    rf"\b(?:send|e?-?mail|provide|deliver|issue|give|publish|receive)s? (?:(?:the )?\w+s )?(?:an? )?({FREQUENCY})",
    re.IGNORECASE,
)
_NEAR = 120


def timing(text: str, tagged: Timing | None, marked: Sequence[Span]) -> Timing | None:
    """The tagger says where the bounds are. Their words are read whole, though it may have marked only a part."""
    if not tagged:
        if not (delivery := _DELIVERY.search(without_benefit(text))):
            return None
        tagged = Timing("period", (Span(*delivery.span(1)),), confidence=0.5)
    places = [*marked, *(Span(cue.start, cue.end + 2) for cue in tagged.cues)]
    found = [each for each in quantities(text) if any(each.span.overlaps(place) for place in places)]
    found += [_unread(text, span) for span in marked if not any(span.overlaps(each.span) for each in found)]
    found.sort(key=lambda quantity: quantity.span.start)
    bounds = tuple(_bound(text, quantity, tagged.pattern) for quantity in found)
    # "No sooner than" puts off, and sets no deadline.
    puts_off = bounds and all(_puts_off(text, quantity) for quantity in found)
    pattern = "precedence" if tagged.pattern == "deadline" and puts_off else tagged.pattern
    return replace(tagged, pattern=pattern, bounds=bounds, frames=cue_frames(text, tagged.cues))


def _unread(text: str, span: Span) -> Quantity:
    """A unit of the domain, as in "3 frames"; or a time of day, which has no unit."""
    words = span.of(text)
    value = None if re.search("o'clock|noon|night", words) else leading_number(words)
    return Quantity(span, value or 0, singular(words.split()[-1]) if value else "")


def _bound(text: str, quantity: Quantity, pattern: Pattern) -> Bound:
    span, value, unit, high = quantity
    if not unit:
        return Bound(span.of(text))
    following = _EVENT.match(text, span.end) if unit != "percent" else None
    opening = _OPENING_EVENT.match(text, 0, span.start) if pattern == "deadline" else None
    event = following[1] if following else opening[0] if opening else None
    if high is not None:
        return Bound(span.of(text), value, unit, value, high, event)
    is_least = _is_least(text, span)
    if is_least is None and (unit == "percent" or " per " in unit):
        # An availability or a throughput is a floor.
        is_least = True
    elif is_least is None and pattern == "deadline" and not re.search("every|each|per|ly$", span.of(text)):
        is_least = None if re.search(r"\b(?:for|every|after) $", text[: span.start]) else _is_ahead(text, span)
    return Bound(span.of(text), value, unit, None if is_least is False else value, None if is_least else value, event)


def _is_ahead(text: str, span: Span) -> bool:
    event = _EVENT.match(text, span.end)
    return bool(event and event["ahead"])


def _puts_off(text: str, quantity: Quantity) -> bool:
    is_time = "per" not in quantity.unit and quantity.high is None
    return is_time and bool(_is_least(text, quantity.span)) and not _is_ahead(text, quantity.span)


def _is_least(text: str, span: Span) -> bool | None:
    """None if the wording says neither least nor most."""
    before, words = text[max(0, span.start - _NEAR) : span.start].lower(), span.of(text).lower()
    if not (qualifier := _QUALIFIER.search(before)):
        afterword = _AFTERWORD.match(text, span.end)
        return bool(afterword["least"]) if afterword else None
    turns = [
        qualifier["least"],
        _NEGATION.search(_CLAUSE.split(before[: qualifier.start()])[-1]),
        # "At least every hour" is at most an hour apart.
        qualifier["every"] or re.match(f"every|each|{FREQUENCY}", words),
        # "No later than a day before" is at least a day.
        re.match("later|sooner|earlier", qualifier[0]) and _is_ahead(text, span),
    ]
    return sum(map(bool, turns)) % 2 == 1
