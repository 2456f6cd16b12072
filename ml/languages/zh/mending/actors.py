"""Actors as whole words, and the roles in a requirement for which the tagger found none."""

import re
from collections.abc import Iterator

from req2uml.ml.extraction.tagging import Tag, TaggedVerb
from req2uml.ml.languages.zh.segments import HAN, known_at
from req2uml.ml.languages.zh.vocabulary import FUNCTION_WORDS, VERBS

_PERSON = "[员者]|用户|客户|顾客|[买卖商玩]家|学生|老师|教师|经理|主管|[责核批请]人"
_ROLE = re.compile(
    r"(?:^|[，,。；：]|(?P<served>[给向由]|允许|作为(?:一[名个位])?|我是一[名个位])|只有|需要|[的当在])"
    rf"(?P<name>(?:(?![的当在给向由和与或对为等]|只有|需要|允许|系统[应将可能会])[{HAN}]){{0,6}}?(?:{_PERSON}))(?![员者])"
)
_ACTS = re.compile("[，,]?[也还则均都仅只]?(?:可|能|需|必须|应|有权|想|希望|成功)")
_FORBIDDEN = re.compile("不[能得可允]|禁止")
_LEFT_OUT = re.compile(f"(?:^|[，,。；：在当])(?![若如仅只让请供待经当某本凡即故因使令])[{HAN}]$")
_ONE_TOO_MANY = re.compile("(?:用户|客户|学生|人员|管理员)[^员者人方组群会部处端]$")
_BETWEEN_ROLES = re.compile("(?<=[员者户生师长家人])(?:或者?|以?及|[、和])(?=..)")
_SERVED = re.compile(".{2,}(?:供(?![应货电水暖热气给需销])|[给让])(?=..)")
_BY_RULE = 0.6


def whole_actors(text: str, actors: list[Tag]) -> list[Tag]:
    """With a lone character that was left out before the name, and without one of the next word after it."""
    found = []
    for tag in (part for actor in actors for part in _parts(text, actor) if part.of(text) not in FUNCTION_WORDS):
        start = tag.start + text.startswith("或者", tag.start - 1)
        start -= bool(_LEFT_OUT.search(text[max(0, start - 2) : start])) and text[start - 1] not in FUNCTION_WORDS
        found.append(tag._replace(start=start, end=tag.end - bool(_ONE_TOO_MANY.search(tag.of(text)))))
    return found


def _parts(text: str, tag: Tag) -> Iterator[Tag]:
    """店长或店员 names two, and 报过名的学员 one after a clause."""
    described, joint, _ = tag.of(text).rpartition("的")
    start = tag.start + (len(described + joint) if re.search("[已过了在]", described) else 0)
    if served := _SERVED.match(text, start, tag.end):
        start = served.end()
    for between in _BETWEEN_ROLES.finditer(text, start, tag.end):
        yield tag._replace(start=start, end=between.start())
        start = between.end()
    if start < tag.end:
        yield tag._replace(start=start)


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
