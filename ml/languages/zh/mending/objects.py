"""The objects of a verb: whole noun phrases, from its own clause if that has any."""

import re
from dataclasses import replace
from itertools import pairwise

from req2uml.ml.extraction.tagging import Tag, TaggedVerb
from req2uml.ml.languages.zh.vocabulary import ASPECTS
from req2uml.ml.languages.zh.words import as_verb, nouns

_OBJECTS = ("O", "S", "D")
_CLAUSE_END = re.compile("[，,。；;：:]")
_JOINT = re.compile("[、，,/和与及或]")
_SURPLUS = re.compile("(?:等|操作|功能|出来|了|的?时候)+$|(?<=..)(?<!提)供(?![应货电水暖热气给需销]).+")
# 进行库存盘点, but not 进行在线支付.
_FRONTED = re.compile(r"进行((?:(?![的和与及或并])[一-鿿]){2,6})$")
_MANNERS = frozenset("在线 线上 线下 批量 自动 手动 人工 实时 定期 快速 简单 统一 相互 二次 再次 模糊".split())
_SUMS_UP = re.compile("等|这几[项个种]|这些")
_NEED_NO_OBJECT = frozenset({"log in", "log out", "register"})
# Without an object these mean that of the verb before.
_NEED_AN_OBJECT = frozenset("view add edit delete export print save publish approve submit 审核".split())


def with_whole_objects(text: str, verbs: list[TaggedVerb]) -> list[TaggedVerb]:
    mended: list[TaggedVerb] = []
    earlier: list[Tag] = []
    for verb in verbs:
        tagged = [tag for tag in verb.arguments if tag.name in _OBJECTS]
        others = [tag for tag in verb.arguments if tag.name not in _OBJECTS]
        objects = tagged if verb.base_form else _heads(text, _nearest(text, verb.tag, _trimmed(text, verb.tag, tagged)))
        action = as_verb(verb.tag.of(text))
        if action in _NEED_NO_OBJECT:
            objects = [tag for tag in objects if 0 <= tag.start - verb.tag.end <= 2]
        elif not objects and (fronted := _FRONTED.search(text, max(0, verb.tag.start - 8), verb.tag.start)):
            objects = [Tag("O", *fronted.span(1), verb.tag.confidence)] if fronted[1] not in _MANNERS else []
        elif not objects and action in _NEED_AN_OBJECT and earlier and "。" not in text[earlier[-1].end : verb.tag.end]:
            objects = earlier[-1:]
        earlier = objects or earlier
        mended.append(replace(verb, arguments=[*objects, *others]))
    with_object = {verb.tag.of(text) for verb in mended if any(tag.name in _OBJECTS for tag in verb.arguments)}
    return [verb for verb in mended if verb.arguments or verb.tag.of(text) not in with_object]


def _trimmed(text: str, verb: Tag, objects: list[Tag]) -> list[Tag]:
    found = []
    for tag in objects:
        if tag.overlaps(verb):
            tag = tag._replace(start=verb.end) if tag.end > verb.end else tag._replace(end=verb.start)
        tag = tag._replace(end=tag.start + len(_SURPLUS.sub("", tag.of(text)).rstrip()))
        if tag.end > tag.start:
            found.append(tag)
    return found


def _nearest(text: str, verb: Tag, objects: list[Tag]) -> list[Tag]:
    """Those of the verb's own clause, and those that go on with their list."""
    own: list[Tag] = []
    for tag in objects:
        is_listed = own and tag.start - own[-1].end <= 3 and _JOINT.search(text, own[-1].end, tag.start)
        if is_listed or not _CLAUSE_END.search(text, min(tag.end, verb.end), max(tag.start, verb.start)):
            own.append(tag)
    return own or objects


def _heads(text: str, objects: list[Tag]) -> list[Tag]:
    """A noun before 的 describes the next, and a list is summed up by what follows its 等."""
    heads = objects[:1]
    for before, tag in pairwise(objects):
        between = text[before.end : tag.start]
        if _SUMS_UP.search(between) and not _CLAUSE_END.search(between):
            heads.clear()
        elif between in ("", "的") and ASPECTS.issuperset(nouns(tag.of(text))):
            tag = tag._replace(start=heads.pop().start)
        elif "的" in between and not _JOINT.search(between):
            heads.pop()
        heads.append(tag)
    return heads
