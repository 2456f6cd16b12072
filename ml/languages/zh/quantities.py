"""Amounts of time and rates as Chinese words them: 一个半小时, 2至5分钟, 每秒300笔."""

import re
import unicodedata
from collections.abc import Iterator

from req2uml.ml.languages.records import Quantity
from req2uml.ml.records import Span

_DIGITS = dict(zip("零〇一二两三四五六七八九", (0, 0, 1, 2, 2, 3, 4, 5, 6, 7, 8, 9), strict=True))
_FACTORS = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "亿": 10**8}
# Spellings, the unit that they count, and how many of it.
_UNITS = [
    ("纳秒|ns", "nanosecond", 1),
    ("微秒|[µμu]s", "microsecond", 1),
    ("毫秒|ms", "millisecond", 1),
    ("秒钟?|s(?:ec)?", "second", 1),
    ("分钟|min", "minute", 1),
    ("刻钟", "minute", 15),
    ("小时|钟头|h", "hour", 1),
    ("工作日", "working day", 1),
    ("自然日|[天日晚夜]", "day", 1),
    ("周|星期", "week", 1),
    ("月", "month", 1),
    ("季度?", "month", 3),
    ("年", "year", 1),
    ("赫兹|hz", "Hz", 1),
    ("khz", "kHz", 1),
    ("[%％]", "percent", 1),
]
_NUMBER = (
    r"(?:(?:\d{1,3}(?:,\d{3}){1,4}|\d{1,12})(?:\.\d{1,9})?[百千万亿]{0,2}"
    r"|[零一二两三四五六七八九十][零一二两三四五六七八九十百千万亿]{0,11}|半)"
)
_UNIT = rf"(?:{'|'.join(spellings for spellings, *_ in _UNITS)})(?![a-z])"
_COUNTER = "[次笔条个张份单帧人件辆台]"
# A rate in either order; a period; or a number or a range with its unit. 次月5日 and 2026年 are dates.
_QUANTITY = re.compile(
    rf"每(?P<span>{_NUMBER})?个?(?P<per>{_UNIT})[^\d，,。；、每]{{0,8}}?(?<![上下第周期])"
    rf"(?P<count>{_NUMBER}) ?(?P<counted>{_COUNTER})(?!小时"
    r"|月)"
    rf"|(?<![\d.:：第月×*xX零一二两三四五六七八九十])(?!(?:19|20)\d\d年|\d\d?月)(?:"
    rf"(?P<rate>{_NUMBER}) ?(?:(?P<rated>{_COUNTER})(?:每| ?/ ?)(?P<each>{_UNIT})|[TQ]PS)"
    rf"|(?:(?P<low>{_NUMBER}) ?[-~～至到] ?)?(?P<number>{_NUMBER}) ?个?(?P<half>半)?(?P<unit>{_UNIT})(?P<more>半)?)"
    rf"|[每按]个?(?P<single>{_UNIT})",
    re.IGNORECASE,
)


def quantities(text: str) -> Iterator[Quantity]:
    for found in _QUANTITY.finditer(text):
        span = Span(*found.span())
        unit, size = _unit(found["per"] or found["each"] or found["unit"] or found["single"] or "秒")
        if amount := found["count"] or found["rate"]:
            length, thing = size * number(found["span"] or "1"), (found["counted"] or found["rated"] or "").strip("次")
            yield Quantity(
                span, number(amount), f"{thing} per {unit if length == 1 else f'{length:g} {unit}s'}".strip()
            )
        else:
            value = number(found["number"] or "1") + 0.5 * bool(found["half"] or found["more"])
            ends = sorted([value * size, *([number(found["low"]) * size] if found["low"] else [])])
            yield Quantity(span, ends[0], unit, *ends[1:])


def _unit(words: str) -> tuple[str, int]:
    return next((name, size) for row, name, size in _UNITS if re.fullmatch(row, words, re.IGNORECASE))


def number(text: str) -> float:
    """`done` is what 万 or 亿 has closed, and `group` what 十, 百 or 千 has."""
    done = group = digit = 0.0
    for part in re.findall(r"[\d.]+|\w", unicodedata.normalize("NFKC", text).replace(",", "")):
        if part in ("万", "亿"):
            done, group, digit = done + (group + digit) * _FACTORS[part], 0, 0
        elif part in _FACTORS:
            group, digit = group + (digit or 1) * _FACTORS[part], 0
        else:
            digit = 0.5 if part == "半" else _DIGITS[part] if part in _DIGITS else float(part)
    return round(done + group + digit, 9)
