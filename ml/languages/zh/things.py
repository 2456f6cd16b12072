"""What a use case acts on, and where running text speaks of doing that."""

import re
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache

from req2uml.ml.languages.records import Act, Managed, Thing
from req2uml.ml.languages.zh.segments import split_words
from req2uml.ml.languages.zh.vocabulary import ASPECTS, FUNCTION_WORDS, VERBS
from req2uml.ml.languages.zh.words import as_verb, noun, nouns, split_name

NEW = "新"
# Results that are derived and not kept, and words that name no particular thing.
_NOT_STORED = frozenset(
    """报表 报告 图表 曲线 趋势 看板 统计 统计图 趋势图 排行榜 通知 提醒 提示 告警 报警 警告 短信 邮件 错误
    地图 菜单栏 按钮 窗口 界面 首页 主页 系统 平台 网站 应用 功能 工具 帮助 文件 操作 app pdf excel csv""".split()
)
# Conditions and purposes name other functions than the one that is constrained.
_SIDE_CLAUSE = re.compile(r"(?:如果|若|当|一旦)[^，,。；]*|(?:以便|以免|从而|因为)[^。；]*")
_NO_THINGS = frozenset("系统 平台 信息 数据 列表 状态 结果 记录 内容 页面 界面 按钮 功能 详细 基本 相关".split())
# Whoever works on these of a thing works on the thing.
_FACETS = frozenset("信息 数据 列表 历史 状态 记录 名称 概况 详细 基本".split())
# These pick out some things of a kind, and make no other kind.
_QUALIFIER = re.compile("新|历史|当前|最近|最新|其他|指定|有效|逾期|[已未待].+")
_REACH = 4


@lru_cache(maxsize=262144)
def object_of(name: str) -> Thing:
    written = split_words(split_name(name)[1])
    words = tuple(map(noun, written))
    core = tuple(word for word in words if word not in ASPECTS and word not in FUNCTION_WORDS and not word.isdigit())
    return Thing(words, written, core, _NOT_STORED, name.startswith(("获取", "同步", "读取")))


def as_written(key: str, things: Sequence[Thing]) -> str:
    """The word before it joins the name if it is always there: 维修工单."""
    places = [(thing.written, at) for thing in things for at, word in enumerate(thing.words) if word == key]
    name = max({written[at] for written, at in places}, default=key)
    before = {written[at - 1] if at else "" for written, at in places}
    return before.pop() + name if len(before) == 1 and before.isdisjoint(ASPECTS | FUNCTION_WORDS) else name


def managed(name: str) -> Managed | None:
    """修改会员信息 and 查看历史会员 both work on 会员."""
    words = list(object_of(name).written)
    while words[1:] and _QUALIFIER.fullmatch(words[0]):
        del words[0]
    while words[1:] and noun(words[-1]) in _FACETS and words[:-1] != ["个人"]:
        del words[-1]
    key = "".join(map(noun, words))
    return Managed(key, "".join(words)) if len(key) > 1 and key not in _NO_THINGS else None


def summary_name(words: str) -> str:
    return f"管理{words}"


def acted_on(name: str) -> set[str]:
    return set(object_of(name).words) - FUNCTION_WORDS - {"信息", "新"}


def head_of(name: str) -> tuple[str, set[str]]:
    words = [word for word in object_of(name).words if word != "信息"]
    return words[-1] if words else "", set(words)


def acts(text: str, verbs: Container[str]) -> Iterator[Act]:
    """An object stands as often before its verb as after it."""
    words = [word for word in nouns(_SIDE_CLAUSE.sub(" ", text)) if word not in FUNCTION_WORDS]
    for at, word in enumerate(words):
        if word in VERBS and (verb := as_verb(word)) in verbs:
            near = words[max(0, at - _REACH) : at] + words[at + 1 : at + _REACH]
            yield Act(verb, near, set(words), text.startswith((f"{word}操作", f"{word}的", f"{word}响应", f"{word}应")))
