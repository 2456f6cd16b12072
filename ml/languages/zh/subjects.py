"""The terms that say what a text is about. Pairs of characters stand in for words, and need no dictionary."""

import re
import unicodedata
from collections.abc import Iterator

from req2uml.ml.languages.zh.segments import RUN, is_han
from req2uml.ml.languages.zh.vocabulary import FUNCTION_WORDS
from req2uml.ml.records import Reading

# Every subject has requirements with these words, so they say nothing about which it is.
EMPTY_WORDS = frozenset(
    """查看 显示 展示 查询 编辑 修改 更新 删除 添加 新增 增加 创建 新建 输入 填写 选择 设置 点击 管理 使用 操作
    系统 用户 信息 数据""".split()
)
_FILLER = re.compile("|".join([*sorted(word for word in FUNCTION_WORDS if len(word) > 1), "[的了和与及或我]"]))
_EMPTY = re.compile("|".join(sorted(EMPTY_WORDS)))
_OBJECT_WEIGHT = 1.5


def runs(text: str) -> list[str]:
    """Content words that stand together."""
    return RUN.findall(_FILLER.sub(" ", unicodedata.normalize("NFKC", text).lower()))


def _pairs(text: str) -> Iterator[str]:
    for run in runs(text):
        yield from (run[at : at + 2] for at in range(len(run) - 1)) if is_han(run) else (run,)


def terms(text: str) -> list[str]:
    return [*_pairs(text), *(character for run in runs(text) if is_han(run) for character in run)]


def subject_terms(text: str, reading: Reading) -> dict[str, float]:
    """A role is one term however long, or it would outweigh the subject."""
    for actor in reading.actors:
        text = text.replace(actor.name, " ")
    objects = set(_pairs(" ".join(goal.object for goal in reading.goals)))
    weights = {
        term: _OBJECT_WEIGHT if term in objects else 1.0 for term in _pairs(_EMPTY.sub(" ", text)) if term.isalpha()
    }
    weights |= {f"(actor) {actor.name}": 1.0 for actor in reading.actors[:1]}
    return weights | {"(quality)": _OBJECT_WEIGHT} if reading.kind == "quality" else weights
