"""The wording that leaves a requirement open, or joins several."""

import re

from req2uml.ml.languages.zh.segments import split_words
from req2uml.ml.languages.zh.story import is_story
from req2uml.ml.languages.zh.vocabulary import VERBS

VAGUE = (
    """友好 易用 易于 好用 方便 便捷 轻松 直观 美观 简洁 流畅 无缝 高效 良好 较好 更好 合理 适当 适量 足够 充分
    灵活 人性化 尽量 尽可能"""
    "酌情 视情况 必要时 如有可能 等等 之类 不限于 待定 大概 若干"
).split()
UNBOUNDED = "快速 迅速 尽快 尽早 及时 很快 较快 实时 定期 不定期 稍后 不久 一段时间 长时间 短时间 过长 太久".split()
# Where a word of the lists is meant exactly.
EXACT = "易用性|快速[路车通]|定期存|实时时钟|充分条件|灵活就业|方便面|好友好|「[^」]*」|《[^》]*》"
PURPOSE = re.compile(r"(?:因为|以便|以免|从而|[，,]以?(?:方便|便于))[^。]*|^为了[^，,]*")
BOUND = re.compile(
    r"[\d一二两三四五六七八九十半每] ?个?(?:毫秒|秒|分钟|小时|工作日|[天日晚周月年])"
    r"|\d ?(?:ms|s|min|h|hz)(?![a-z])|\d[:：]\d\d",
    re.IGNORECASE,
)
EMPTY_WISH = re.compile(r"(?:希望|想要?|需要|能够?|可以)\W*(?:以便|$)")
NEGATION = re.compile("不(?![同断仅])|禁止|严禁|无法|无需|没有")
COORDINATION = re.compile(r"(?:[，,；;、/和与及或并]|以及|或者|并且|同时|然后) ?(?:[也还再]|可以?|能够?|支持)*$")
SUBORDINATE = re.compile(r"(?:如果|若|当|是否)[^，,。；]*$")
REFERS_BACK = re.compile(r"[^，,。；]{1,4}[该此其它]")
_RULE = re.compile("[不只仅是为]|禁止|至少|最多")
_LONGEST_FRAGMENT = 8


def has_no_verb(text: str) -> bool:
    """A wish for a thing, or a bare title. A rule has no goal by design, and a verb that gave none was misread."""
    if _RULE.search(text.removeprefix("作为")) or not VERBS.isdisjoint(split_words(text)):
        return False
    return is_story(text) or len(text) <= _LONGEST_FRAGMENT
