"""The words of the domain's classes: their names, the types of attributes, and what a sentence says of a relation."""

import re
from functools import lru_cache

from req2uml.ml.languages.protocol import Key, Phrase
from req2uml.ml.languages.zh.names import tidy
from req2uml.ml.languages.zh.quantities import number
from req2uml.ml.languages.zh.segments import split_words
from req2uml.ml.languages.zh.vocabulary import VERBS
from req2uml.ml.languages.zh.words import noun, nouns, split_name

NO_CLASS = frozenset(
    """系统 平台 软件 方式 列表 信息 数据 内容 数据库 界面 页面 按钮 窗口 看板 统计 图表 功能 选项 类型 数量
    情况 操作 部分 个人 提示 其他""".split()
)
SELDOM_CLASS = frozenset("菜单 流程 应用".split())
PARTS = frozenset("明细 条目 项 行 步骤 版本 历史".split())
CODES = frozenset("类型 类别 分类 状态 标签 等级 级别".split())
HAS_PARTS = re.compile("包含|分为")
IS_PART = re.compile("组成|构成")
EXAMPLE = re.compile("(?:例如|比如)[^）)；;。]*")
STATUS = "状态"
RECORDS = frozenset("记录 档案".split())

_STATE_VERBS = "批准 驳回 拒绝 确认 取消 冻结 启用 停用 关闭 支付 发布 归档 撤回".split()
_ASPECT = re.compile("(?<=..)(?:基本)?(?:信息|资料|详情|数据|列表)$")
_PASSING = re.compile("^(?:新的|现有的?|其他|不同的?|多[个条种]|若干|指定的?|当前的?|唯一的?)+(?=..)")
_ENDINGS = {
    "Date": "日期|生日",
    "DateTime": "时间戳",
    "Time": "时间",
    "Integer": "数量|[人次件个天]数|年龄|年份",
    "Real": "价格?|金额|费用?|工资|余额|重量|体重|高度|身高|面积|比例|温度|[经纬]度",
    "String": "名称?|标题|描述|地址|邮箱|密码|备注|简介|说明|电话|手机号",
}
_STATED_TYPES = {
    "String": "字符[串型]|文本",
    "Integer": "整[数型]",
    "Real": "小数|浮点[数型]",
    "Boolean": "布尔[值型]",
    "Date": "日期型",
}
_COUNT = r"(?:\d{1,6}|[零一两二三四五六七八九十]{1,3})"
_COUNTER = "[个名位条张份辆台本间项门笔种件次家只]"
_QUANTIFIER = re.compile(
    rf"(?:(?P<low>{_COUNT}){_COUNTER}?(?:[到至或~-](?:(?P<high>{_COUNT})|(?P<open>多)))?|多|若干){_COUNTER}"
    r"(?P<more>或?以上)?的?$"
)
_LEAST, _MOST = re.compile("至少|最少"), re.compile("最多|至多|不得?超过|可以?|能")
_RELATING = (VERBS - {"点击", "跳转", "进入", "返回"}) | frozenset(
    "包含 包括 属于 对应 拥有 负责 隶属 持有 分为 组成 构成".split()
)
_DEFINITION = re.compile(r"(?P<term>\w{2,10})(?: ?[(（][^()（）]{1,20}[)）])? ?[:：=＝|\t] ?\S.{5,}")
_DESCRIPTION = re.compile(rf"(?:每{_COUNTER})?(?P<term>\w{{2,8}}?)(?:信息|实体|表)?(?:包括|包含|属于|是指|由)")
_NEAR = 30


@lru_cache(maxsize=65536)
def name(words: str) -> str:
    """所有供应商信息 gives 供应商."""
    return _ASPECT.sub("", _bare(words))


def attribute_name(words: str) -> str:
    return "" if _ASPECT.search(name := _bare(words)) else name


def _bare(words: str) -> str:
    return _PASSING.sub("", tidy(words))


@lru_cache(maxsize=65536)
def key(name: str) -> Key:
    return tuple(word for word in nouns(name) if word != "的") or (name,)


def letters(key: Key) -> str:
    return "".join(key)


def nouns_at(text: str) -> list[tuple[str, tuple[int, int]]]:
    found, end = [], 0
    for word in split_words(text):
        if (start := text.find(word, end)) >= 0:
            end = start + len(word)
            found.append((noun(word), (start, end)))
    return found


def relates(between: str) -> bool:
    return between == "的" or (len(between) <= 8 and between.isalnum() and bool(relation("", between).verb))


def is_listed(between: str) -> bool:
    return between in ("、", "和", "及", "与", "以及")


def owner_is_before(between: str, after: str) -> bool:
    return between in ("", "的")


def owner_is_after(between: str) -> bool:
    return False


def is_own(before: str) -> bool:
    return bool(re.search("自己|个人|本人|我的", before[-_NEAR:]))


def states(text: str, start: int, end: int) -> list[str]:
    return [f"已{verb}" for verb in _STATE_VERBS if text.endswith(verb, 0, start)]


def is_noun(word: str) -> bool:
    return True


def sharing_noun(name: str, before: str) -> list[str]:
    return []


def compound(owner: str, attribute: str) -> str:
    return owner + attribute


def attribute_type(name: str, after: str) -> str | None:
    stated = (type_ for type_, words in _STATED_TYPES.items() if re.match(f" ?[(（:：|为] ?(?:{words})", after))
    named = (type_ for type_, endings in _ENDINGS.items() if re.search(f"(?:{endings})$", name))
    return next(stated, None) or ("Boolean" if name.startswith("是否") else next(named, None))


def relation(before: str, between: str) -> Phrase:
    if between in ("", "的"):
        return Phrase("拥有")
    clause = re.split("[，,；;]", between[-_NEAR:])[-1]
    verb = next((word for word in split_words(clause) if word in _RELATING), "拥有" if "有" in clause else "")
    first = _multiplicity(re.split("[，,；;]", before[-_NEAR:])[-1])
    # 一个班级有 ... speaks of each class.
    return Phrase(verb, None if first in ("1", "0..1") else first, _multiplicity(clause))


def _multiplicity(clause: str) -> str | None:
    found = _QUANTIFIER.search(clause)
    if not found or re.search("不(?!得?超过)", clause):
        return None
    if not found["low"]:
        return "0..*"
    low = int(number(found["low"]))
    if found["high"]:
        return f"{low}..{int(number(found['high']))}"
    if found["open"] or found["more"] or _LEAST.search(clause):
        return f"{low}..*"
    return None if not low else f"0..{low}" if _MOST.search(clause) else str(low)


def third_person(verb: str) -> str:
    return verb


def results_of(name: str) -> list[str]:
    verb = split_name(name)[0]
    return ["订单"] if verb in ("下单", "购买", "订购") else [verb, f"{verb}单", f"{verb}记录"]


def defined_term(text: str) -> str | None:
    found = _DEFINITION.match(text) or _DESCRIPTION.match(text)
    return found["term"] if found else None
