"""The words of the domain's classes: their names, the types of attributes, and what a sentence says of a relation."""

import re
from functools import lru_cache
from itertools import pairwise

from req2uml.ml.languages.phrases import Cue, Link, NounPhrase
from req2uml.ml.languages.records import Key
from req2uml.ml.languages.zh.names import tidy
from req2uml.ml.languages.zh.quantities import number
from req2uml.ml.languages.zh.segments import split_words
from req2uml.ml.languages.zh.vocabulary import FUNCTION_WORDS, VERBS
from req2uml.ml.languages.zh.words import nouns, split_name
from req2uml.ml.records import Reading, Span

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
VALUES = frozenset("名称 姓名 编号 日期 时间 价格 金额 数量 地址 电话 手机号 邮箱 密码 标题 描述 备注 状态".split())
VAGUE = frozenset("时候 结果 过程 要求 条件 问题".split())
SYNONYMS = {"顾客": "客户", "客户": "客户", "照片": "图片", "图片": "图片", "职工": "员工", "员工": "员工"}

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
_HAVING = frozenset("包含 包括 拥有 持有 分为".split())
_RELATING = (VERBS - {"点击", "跳转", "进入", "返回"}) | _HAVING | frozenset("属于 对应 负责 隶属 组成 构成".split())
_CLAUSE_END = re.compile("[，,；;]")
_DEFINITION = re.compile(r"(?P<term>\w{2,10})(?: ?[(（][^()（）]{1,20}[)）])? ?[:：=＝|\t] ?\S.{5,}")
_DESCRIPTION = re.compile(rf"(?:每{_COUNTER})?(?P<term>\w{{2,8}}?)(?:信息|实体|表)?(?:包括|包含|属于|是指|由)")
_ANY = Cue.GENERIC | Cue.SUBJECT
_NEAR = 30


@lru_cache(maxsize=65536)
def name(words: str) -> str:
    """所有供应商信息 gives 供应商."""
    return _ASPECT.sub("", _bare(words))


def attribute_names(words: str, after: str) -> list[str]:
    return [bare] if (bare := _bare(words)) and not _ASPECT.search(bare) else []


def _bare(words: str) -> str:
    return _PASSING.sub("", tidy(words))


@lru_cache(maxsize=65536)
def key(name: str) -> Key:
    return tuple(word for word in nouns(name) if word != "的") or (name,)


def letters(key: Key) -> str:
    return "".join(key)


def states(text: str, start: int, end: int) -> list[str]:
    return [f"已{verb}" for verb in _STATE_VERBS if text.endswith(verb, 0, start)]


def compound(owner: str, attribute: str) -> str:
    return owner + attribute


def attribute_type(name: str, after: str) -> str | None:
    stated = (type_ for type_, words in _STATED_TYPES.items() if re.match(f" ?[(（:：|为] ?(?:{words})", after))
    named = (type_ for type_, endings in _ENDINGS.items() if re.search(f"(?:{endings})$", name))
    return next(stated, None) or ("Boolean" if name.startswith("是否") else next(named, None))


def parse(text: str, reading: Reading) -> tuple[list[NounPhrase], list[Link]]:
    """The tagger's things, and the other words that may be nouns. Only the things are linked."""
    things = sorted((each.span for each in reading.things), key=lambda span: span.start)
    taken, others, end = [*things, *(goal.verb_span for goal in reading.goals if goal.verb_span)], [], 0
    for word in split_words(text):
        if (start := text.find(word, end)) >= 0:
            span = Span(start, end := start + len(word))
            if word[1:] and word not in _RELATING and word not in FUNCTION_WORDS and not any(map(span.overlaps, taken)):
                others.append(NounPhrase(span, span))
    clauses = (_CLAUSE_END.split(text[max(0, span.start - _NEAR) : span.start])[-1] for span in things)
    # Nouns have no article or number to go by.
    marked = [NounPhrase(span, span, _ANY, _multiplicity(clause)) for span, clause in zip(things, clauses, strict=True)]
    phrases = sorted(marked + others, key=lambda phrase: phrase.span.start)
    places = [at for at, phrase in enumerate(phrases) if phrase.cues]
    return phrases, [
        link for a, b in pairwise(places) for link in _links(text[phrases[a].span.end : phrases[b].span.start], a, b)
    ]


def _links(between: str, head: int, at: int) -> list[Link]:
    if between in ("、", "和", "及", "与", "以及"):
        return [Link("and", head, at)]
    if between in ("", "的"):
        return [Link("has", head, at, "拥有")]
    if not between.isalnum() or len(between) > _NEAR // 2:
        return []
    verb = next((word for word in split_words(between) if word in _RELATING), "拥有" if "有" in between else "")
    return [Link("has" if verb in _HAVING else "acts", head, at, verb)] if verb else []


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


def results_of(name: str) -> list[str]:
    verb = split_name(name)[0]
    return ["订单"] if verb in ("下单", "购买", "订购") else [verb, f"{verb}单", f"{verb}记录"]


def defined_term(text: str) -> str | None:
    found = _DEFINITION.match(text) or _DESCRIPTION.match(text)
    return found["term"] if found else None
