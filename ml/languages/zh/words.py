"""Reduce the names of use cases to what they mean."""

import re
from functools import lru_cache

from req2uml.ml.languages.records import Meaning
from req2uml.ml.languages.zh.segments import is_han, split_words
from req2uml.ml.languages.zh.vocabulary import ACTIONS, FUNCTION_WORDS, NOUNS, ROLE_NOUNS, TITLE_VERBS, VERBS

INCLUDES = re.compile(r"包含|调用|执行|用例|参见|转入|<<|«|(?i:include)")
# Where the object goes, or what it becomes: 分配工单给技师.
GOAL_PHRASE = re.compile(r"(?<=..)(?:给|到(?![期达货账店])|至|(?<![行作认])为)(?=..)")
_FRONTED = re.compile(r"[将把](.{2,}?)((?:加|移|列|转|存|放|置|归|编)[入出]|.[为到给成])(.+)")


def noun(word: str) -> str:
    return NOUNS.get(word) or word.casefold()


def nouns(text: str) -> list[str]:
    return list(map(noun, split_words(text)))


def as_verb(word: str) -> str:
    return ACTIONS.get(word) or word.casefold()


@lru_cache(maxsize=65536)
def split_name(name: str) -> tuple[str, str, str]:
    """The verb opens a name, closes a title (订单查询), or follows an object that 将 puts first."""
    name = name.strip()
    if fronted := _FRONTED.fullmatch(name):
        return fronted[2], fronted[1], fronted[3]
    words = split_words(name) or (name,)
    first, last = words[0], words[-1]
    is_title = last in VERBS and first not in TITLE_VERBS and (last in TITLE_VERBS or first in ROLE_NOUNS)
    if is_title and name.endswith(last):
        return last, name.removesuffix(last).removesuffix("的").strip(), ""
    verb = first if first in VERBS or not is_han(first) else first[:2]
    rest = name[len(verb) :].strip()
    if phrase := GOAL_PHRASE.search(rest):
        return verb, rest[: phrase.start()], rest[phrase.start() :]
    described, joint, thing = rest.rpartition("的")
    return (verb, thing, described + joint) if len(thing) > 1 else (verb, rest, "")


@lru_cache(maxsize=262144)
def use_case_meaning(name: str) -> Meaning:
    """修改订单信息 is 修改订单, and 用户登录 is 登录系统."""
    written, thing, modifier = split_name(name)
    verb = as_verb(written)
    parts = (modifier, thing.removeprefix("新") if verb == "add" and len(thing) > 2 and thing[1] != "闻" else thing)
    rest = [word for part in parts for word in nouns(part) if word != "的"]
    if rest[1:] and rest[-1] == "信息":
        del rest[-1]
    if verb in ("log in", "log out", "register") and set(rest) <= {"用户", "系统", "平台", "账号", "app", "网站"}:
        rest = []
    if verb == "view" and rest[1:] and rest[-1] == "列表":
        verb, rest = "list", rest[:-1]
    return Meaning(verb, tuple(rest))


def content_words(text: str) -> set[str]:
    return {as_verb(noun(word)) for word in split_words(text) if word not in FUNCTION_WORDS} - {"系统", "信息"}


def use_case_name(title: str) -> str:
    return title.rstrip("。") or title
