"""The limits of a timing requirement: how much, whether least or most, and from which event."""

import re
from collections.abc import Sequence
from dataclasses import replace

from req2uml.ml.languages.records import Quantity
from req2uml.ml.languages.zh.quantities import quantities
from req2uml.ml.records import Bound, Pattern, Span, Timing

_QUALIFIER = re.compile(
    r"(?P<negation>不(?:得|能|应该?|可以?|会|允许)?)?"
    r"(?:(?P<least>至少|最少|最短|最低|超过|超出|[大多高长晚迟]于|达到|满|提前|>=?|≥)|至多|最多|最长|最迟|最晚|[小少低短早]于|<=?|≤)"
    r"[^\d，,。；、]{0,4}$"
)
_AFTERWORD = re.compile(r" ?(?:(?P<least>[及或]?以上)|[以之]?内|[及或]?以下)")
# What stands before the bound in its clause: 付款后, 开车前.
_EVENT = re.compile(
    r"(?:^|[，,。；]|[应须需可能]?[在于])([^，,。；在于]{2,30}(?:后|起|(?P<ahead>(?<![提目当])前)))[的，,]?[^，,。；]{0,8}$"
)
_NEAR = 60


def timing(text: str, tagged: Timing | None, marked: Sequence[Span]) -> Timing | None:
    """The tagger says where the bounds are. Their words are read whole, though it may have marked only a part."""
    if not tagged:
        return None
    places = [*marked, *tagged.cues]
    found = [each for each in quantities(text) if any(each.span.overlaps(place) for place in places)]
    found += [Quantity(span, 0, "") for span in marked if not any(span.overlaps(each.span) for each in found)]
    found.sort(key=lambda quantity: quantity.span.start)
    return replace(tagged, bounds=tuple(_bound(text, quantity, tagged.pattern) for quantity in found))


def _bound(text: str, quantity: Quantity, pattern: Pattern) -> Bound:
    span, value, unit, high = quantity
    if not unit:
        return Bound(span.of(text))
    before = text[max(0, span.start - _NEAR) : span.start]
    since = _EVENT.search(before) if pattern != "period" and unit != "percent" else None
    event = since[1] if since else None
    if high is not None:
        return Bound(span.of(text), value, unit, value, high, event)
    is_least = _is_least(before, span.of(text), text[span.end : span.end + 4])
    if is_least is None and (unit == "percent" or " per " in unit):
        # An availability or a throughput is a floor.
        is_least = True
    elif is_least is None and pattern == "deadline" and not (before + span.of(text)[0]).endswith(("每", "每隔")):
        is_least = bool(since and since["ahead"])
    return Bound(span.of(text), value, unit, None if is_least is False else value, None if is_least else value, event)


def _is_least(before: str, words: str, after: str) -> bool | None:
    """None if the wording says neither least nor most."""
    if afterword := _AFTERWORD.match(after):
        return bool(afterword["least"])
    # A rate holds its own qualifier: 每秒不少于300笔.
    inner = re.match(r"每\D*?(?=[\d一二两三四五六七八九十]+[^\d秒分小天个])", words)
    if not (qualifier := _QUALIFIER.search(before + (inner[0] if inner else ""))):
        return None
    # 至少每小时 is at most an hour apart.
    is_interval = not inner and (words.startswith("每") or before.endswith(("每", "每隔")))
    return sum(map(bool, (qualifier["least"], qualifier["negation"], is_interval))) % 2 == 1
