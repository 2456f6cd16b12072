"""The verbs that name goals: whole words, and no steps on a screen."""

import re
from collections.abc import Iterator
from dataclasses import replace

from req2uml.ml.extraction.tagging import Tag, TaggedVerb, Tagging
from req2uml.ml.languages.actions import DERIVING, QUERYING
from req2uml.ml.languages.zh.segments import known_at
from req2uml.ml.languages.zh.vocabulary import FULL_VERBS, VERBS
from req2uml.ml.languages.zh.words import as_verb

_STEPS = frozenset("点击 单击 双击 按下 跳转 滑动".split())
_SHORTHAND = re.compile("[增删改查]+")
# A move to a screen, and what is forbidden. 不能选的课 forbids nothing.
_NO_GOALS = re.compile(
    "(?:进入|返回|跳转)[^，,。；、和并后]{0,12}?(?:界面|页面)|(?:不[能得]|不允许|严禁)(?![^，,。；]{1,4}的)[^，,。；]*"
)
# A noun, or a verb that only describes one: 已发布的课程.
_NOUN = re.compile("报表|图表|入口|..图$")
_DESCRIBES = re.compile("[过好]?了?的(?!功能|操作|入口|权限|时候|同时|过程)")
_PROHIBITION = re.compile("不[能得可允应]|无法|禁止|严禁")
# A verb follows these, or a list of verbs.
_CARRIER = re.compile("进行|点击|提供(?=..的?(?:功能|入口))")
_BETWEEN_VERBS = re.compile("[、和与或及]")
_AFTER_BARE_VERB = re.compile("[、和与或及等，,。；的]|操作|按钮|功能|$")
_SURE, _BY_RULE = 0.9, 0.6


def goal_verbs(text: str, tagging: Tagging) -> list[TaggedVerb]:
    """`text` is blank where no goal can stand."""
    verbs: dict[int, TaggedVerb] = {}
    text = _NO_GOALS.sub(lambda found: " " * len(found[0]), text)
    for verb in (_past_carrier(text, verb) for verb in tagging.verbs):
        for tag in _whole_words(text, verb):
            if not (_is_a_step(text, tag) or _is_no_action(text, tag, verb)):
                verbs.setdefault(tag.start, replace(verb, tag=_typed(text, tag)))
    if not verbs and not _PROHIBITION.search(text):
        return [TaggedVerb(tag, None, tagging.actors[:1]) for tag in _carried(text)]
    return list(verbs.values())


def _past_carrier(text: str, verb: TaggedVerb) -> TaggedVerb:
    """In 实现库存盘点, the goal's verb ends the object."""
    if verb.tag.of(text) in ("实现", "进行", "提供", "完成") and not verb.base_form:
        for tag in verb.arguments:
            if tag.name == "O" and tag.of(text)[-2:] in VERBS:
                return replace(verb, tag=verb.tag._replace(start=tag.end - 2, end=tag.end))
    return verb


def _whole_words(text: str, verb: TaggedVerb) -> list[Tag]:
    """The known verbs that the span touches, if it is none itself: 查看到 is 查看, and 查看查 two verbs."""
    tag, words = verb.tag, verb.tag.of(text)
    leaves_one = any(argument[1:3] == (tag.end, tag.end + 1) for argument in verb.arguments)
    is_new_verb = len(words) == 2 and tag.confidence >= _SURE and not leaves_one
    if verb.base_form or is_new_verb or words in VERBS or (len(words) > 1 and words in FULL_VERBS):
        return [tag]
    found, at = [], tag.start - (not known_at(text, tag.start, VERBS) and tag.start > 0)
    while at < tag.end and not _SHORTHAND.fullmatch(words):
        if known := known_at(text, at, VERBS):
            found.append(tag._replace(start=at, end=at + len(known)))
        at += len(known) or 1
    return found or [tag]


def _is_a_step(text: str, tag: Tag) -> bool:
    words = tag.of(text)
    is_means = words in ("输入", "选择") and text.endswith("通过", 0, tag.start)
    leads_on = words in ("选择", "提供") and known_at(text, tag.end, VERBS)
    return bool(words in _STEPS or is_means or leads_on)


def _is_no_action(text: str, tag: Tag, verb: TaggedVerb) -> bool:
    words = tag.of(text)
    is_noun = not verb.base_form and words not in VERBS and _NOUN.match(words)
    return bool(words.isspace() or is_noun or _DESCRIBES.match(text, tag.end))


def _typed(text: str, tag: Tag) -> Tag:
    return tag._replace(name="EQ") if as_verb(tag.of(text)) == "log in" else tag


def _carried(text: str) -> Iterator[Tag]:
    """进行打分和评价, 点击登录."""
    for carrier in _CARRIER.finditer(text):
        at = carrier.end()
        while (verb := known_at(text, at, VERBS)) and _AFTER_BARE_VERB.match(text, at + len(verb)):
            action = as_verb(verb)
            type_ = "EQ" if action in QUERYING else "EO" if action in DERIVING else "EI"
            if action not in ("cancel", "go"):
                yield Tag(type_, at, at + len(verb), _BY_RULE)
            if not _BETWEEN_VERBS.match(text, at + len(verb)):
                break
            at += len(verb) + 1
