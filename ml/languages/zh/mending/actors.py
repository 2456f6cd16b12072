"""Roles in a requirement for which the tagger found no actor."""

import re

from req2uml.ml.extraction.tagging import Tag, TaggedVerb
from req2uml.ml.languages.zh.segments import HAN, known_at
from req2uml.ml.languages.zh.vocabulary import VERBS

_PERSON = "[员者]|用户|客户|顾客|[买卖商玩]家|学生|老师|教师|经理|主管|[责核批请]人"
_ROLE = re.compile(
    r"(?:^|[，,。；：]|(?P<served>[给向由]|允许|作为(?:一[名个位])?|我是一[名个位])|只有|需要|[的当在])"
    rf"(?P<name>(?:(?![的当在给向由和与或对为等]|只有|需要|允许|系统[应将可能会])[{HAN}]){{0,6}}?(?:{_PERSON}))(?![员者])"
)
_ACTS = re.compile("[，,]?[也还则均都仅只]?(?:可|能|需|必须|应|有权|想|希望|成功)")
_FORBIDDEN = re.compile("不[能得可允]|禁止")
_BY_RULE = 0.6


def untagged_actors(text: str, verbs: list[TaggedVerb]) -> list[Tag]:
    """A word for a person that opens a phrase and is served or acts, and is no part of a goal's own words."""
    taken = [tag for verb in verbs for tag in (verb.tag, *verb.arguments) if tag.name not in ("M", "C")]
    found = []
    for role in _ROLE.finditer(text) if not _FORBIDDEN.search(text) else ():
        tag = Tag("A", *role.span("name"), _BY_RULE)
        acts = _ACTS.match(text, tag.end) or known_at(text, tag.end, VERBS)
        if (acts or role["served"]) and len(role["name"]) > 1 and not any(map(tag.overlaps, taken)):
            found.append(tag)
    return found
