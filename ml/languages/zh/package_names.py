"""The phrases of a requirement that could name its package: 订单管理, 登录与注册."""

from collections import Counter
from collections.abc import Iterator, Sequence

from req2uml.ml.languages.records import ROLE, WEAK, Key, Naming
from req2uml.ml.languages.zh.segments import is_han, split_words
from req2uml.ml.languages.zh.subjects import EMPTY_WORDS, runs
from req2uml.ml.languages.zh.vocabulary import ASPECTS, FUNCTION_WORDS, VERBS
from req2uml.ml.languages.zh.words import noun
from req2uml.ml.records import Reading

NAMELESS, QUALITY = "通用功能", "质量要求"

_LONGEST = 6
# The verbs that make no subject of their own.
_PLAIN_VERBS = (EMPTY_WORDS - {"查询"}) | frozenset(
    """生成 提交 记录 登记 录入 发送 接收 确认 取消 调整 维护 保存 浏览 发起 办理 处理 打开 关闭 获取 提示 列出
    加入 进入 弹出""".split()
)
_OBJECT, _ACTIVITY, _PART_OF_OBJECT = 1.0, 0.8, 0.9


def _key(phrase: str) -> Key:
    """In pairs of characters, so that a compound has the parts that an English one has."""
    phrase = phrase.lower()
    if not is_han(phrase) or len(phrase) < 4:
        return (phrase,)
    return (phrase[:2], *_key(phrase[2:]))


def mentioned(text: str) -> set[Key]:
    """Every stretch of up to six characters."""
    found: set[Key] = set()
    for run in runs(text):
        sizes = range(2, _LONGEST + 1) if is_han(run) else (len(run),)
        found.update(_key(run[at : at + size]) for size in sizes for at in range(len(run) - size + 1))
    return found


def namings(text: str, reading: Reading) -> Iterator[Naming]:
    for actor in reading.actors:
        yield Naming(_key(actor.name), f"{actor.name}功能", ROLE, is_final=True)
    for goal in reading.goals:
        if goal.verb not in _PLAIN_VERBS and len(goal.verb) > 1:
            yield Naming(_key(goal.verb), goal.verb, _ACTIVITY, is_final=True)
        yield from (each for each in _phrases(split_words(goal.object)) if each.words not in reading.actor_names)


def _phrases(words: Sequence[str]) -> Iterator[Naming]:
    """订单状态 offers 订单 first. A mere aspect is a name only for want of a better one."""
    for start in range(len(words)):
        for end in range(start + 1, len(words) + 1):
            part = words[start:end]
            phrase = "".join(part)
            if len(phrase) > _LONGEST or not FUNCTION_WORDS.isdisjoint(part):
                break
            is_empty = noun(part[-1]) in ASPECTS or part[-1] in _PLAIN_VERBS - {"用户"}
            if len(phrase) > 1 and (not is_empty or end - start > 1 or phrase == "密码"):
                is_whole = not start and all(noun(word) in ASPECTS for word in words[end:])
                fitness = WEAK if is_empty and phrase != "个人信息" else _OBJECT if is_whole else _PART_OF_OBJECT
                yield Naming(_key(phrase), phrase, fitness, is_proper=phrase.isascii())


def package_name(phrases: Sequence[list[Naming]]) -> str:
    """Things are managed: 订单管理, but 登录功能 and 查询与导出."""
    chosen = [_worded(found) for found in phrases]
    name = "与".join(naming.words for naming in chosen)
    is_activity = any(naming.is_final for naming in chosen)
    if len(name) > 2 and (is_activity or name[-2:] in VERBS):
        return name
    return f"{name}功能" if is_activity else f"{name}管理"


def _worded(found: list[Naming]) -> Naming:
    uses = Counter(naming.words for naming in found)
    return max(found, key=lambda naming: (naming.fitness, uses[naming.words], naming.words))
