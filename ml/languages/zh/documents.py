"""The words of a specification's parts: titles and fields of use cases, user classes, and the lead-ins of lists."""

import re
from collections.abc import Sequence

CONTINUED = re.compile(" ?[（(]续表?[）)]$")
TITLE_LABEL = re.compile(
    r"【?(?:用例|功能|需求|特性|名称|编号)(?:名称?|编号|标识|ID)?"
    r"(?:[】 :：#-]*(?P<id>[A-Z]{0,4}[-_.]?\d+(?:[-_.]\d+)*)(?![\dA-Za-z])[ :：.、)-]*"
    r"|[一二三四五六七八九十]{0,3}(?:】[:：]?| ?[:：]) ?| |$)"
)
TITLE_END = re.compile(r" ?[（(](?:优先级|参?见)[^（）()]*[）)]$|(?<=..)用例(?:描述|规约|说明)?$")
FIELD_NAME = re.compile(
    "(?:用例|功能)?(?:(?P<case>名称?)|(?P<goal>(?:简要|简单)?(?:描述|说明)|简述|目标|目的)"
    "|(?P<actors>(?:主要|次要)?(?:参与者|执行者))|(?P<pre>前置条件|前提条件|触发(?:条件|事件))|(?P<post>后置条件)"
    "|(?P<step>(?:基本|正常|主要?)(?:事件流|操作流程|流程?|路径)|主成功场景)"
    "|(?P<branch>(?:备选|扩展|异常|可选|其他)(?:事件流|操作流程|流程?|路径))"
    "|(?P<requirement>特殊需求|业务规则)|(?P<meta>编号|优先级|备注))"
)
FLOW_LABEL = re.compile("流|步骤|场景|路径")
ANNOUNCES_FLOW = re.compile("(?:流程|事件流|步骤).*[:：]$")
STEP_NUMBER = re.compile(r"(?:^|(?<=[ ；;。]))(?:[(（]?\d{1,2}[.、)）](?!\d)|[①-⑳]) ?")
NOTHING = re.compile(r"\W*(?:暂?无|没有|略|待定|不适用|无特殊要求)\W*")
PRONOUN = re.compile("[他她]")
SIGNPOST = re.compile("本(?:章|节|小节|部分|文档|说明书)|(?:以下|下面|接下来).{0,12}(?:介绍|描述|说明|列出)")
THE_PRODUCT = re.compile("系统")
ANNOUNCES_LIST = re.compile("以下|如下|下列")
POINTS_AHEAD = ANNOUNCES_LIST
FILLER = re.compile("(?:进行|执行|完成)(?:以下|如下|下列)(?:操作|工作)$")
TAKES_NOUNS = re.compile("(?:包括|支持)$")
FUNCTIONS = re.compile("功能|操作|用例|模块")
LIST_LABEL = re.compile("(?:需求|要求|约束|规则|说明|故事)[:：]?$")
STORY_ROLE = re.compile("作为[^我。：:]{1,30}[，,：:]?")
PREDICATE = re.compile("可以|能够|必须|应[当该能]|不得|不能")
FULL_STOP = "。"
SHALL = re.compile("系统(?:应当|必须)")
SCENARIO_STEP = re.compile("当|那么|并且|如果")
SAYS_USERS = re.compile("用户|角色|参与者|使用者")
SAYS_USE_CASE = re.compile("用例(?!图)")
OF_USE_CASES = re.compile("用例(?:列表|一览|清单|模型|概述)")
HEADS_USE_CASES = re.compile("(..+?)的用例")
ABOUT_REQUIREMENTS = re.compile("(?:功能需求|具体需求|用户故事)$")
ABOUT_USERS = re.compile("用户的?(?:特[点征]|分类|角色)")
PLAN_COLUMN = re.compile("里程碑|阶段|交付物")
MATTER = re.compile(
    "(?P<contents>目录)|(?P<history>(修订|修改|变更|版本)(历史|记录))|(?P<introduction>引言|前言|编写目的)"
    "|(?P<glossary>术语(表|定义|和缩略语)?)|(?P<excluded>范围之外|不在范围内)"
)
OTHER_LIST = re.compile("(?:风险|问题|决策)(?:清单|登记册|日志)|风险|假设|干系人|角色")
PAGE_LABEL = re.compile(r"^第 ?\d+ ?页(?:\W{0,3}共 ?\d+ ?页)?$")
TURN_OVER = re.compile(r"\W*[接续转][上下]页\W*")
CARRIED_OVER = CONTINUED

_END_MARKS = " ；;，,。."
_ASIDE = re.compile("[（(]([^（）()]*)[）)]?")
_NAME_ENDS = re.compile("[:：，,。—]| - |是|负责(?!人)|可以|能够|主要|拥有|指[的使在]")
_SEPARATOR = re.compile("[，,、；;/和或]|(?<!参)与|以?及|(?<![ -~]) | (?![ -~])")
_DESCRIPTION = re.compile("[:：。]|[，,](?=目的|负责|希望|需要|想|即|他|其)")
_AROUND_PERFORMER = re.compile(
    "^(?:作为|面向)|的?(?:相关|功能|需求|模块|用例|故事|操作|角色|子系统|端|可以|能够|[ :：。])*$"
)
_ALSO_CALLED = re.compile('(?:以下简称|又称|也称)为?[“"]?(\\w{2,12})')
_LONGEST_NAME = 10
_CLAUSE = re.compile("(系统|用户|[^，。：]{1,5}?员)([^，。：]{2})")


def clause(text: str) -> tuple[str, str, str]:
    found = _CLAUSE.match(text)
    return (found[1], "does", found[2]) if found else ("", "", "")


def actors_in(field: str) -> list[str]:
    listed = _DESCRIPTION.split(_ASIDE.sub("", field))[0]
    return [part.strip() for part in _SEPARATOR.split(listed)]


def user_class(entry: str) -> tuple[str, ...]:
    """值班员（简称值班）：接听电话 gives 值班员 and 值班."""
    head = _NAME_ENDS.split(entry, maxsplit=1)[0]
    also = (aside[2:] for aside in _ASIDE.findall(head) if aside.startswith(("简称", "又称", "也称")))
    names = tuple(name.strip() for name in (*_ASIDE.sub("", head).split("/"), *also))
    return tuple(filter(None, names)) if 0 < len(names[0]) <= _LONGEST_NAME else ()


def other_names(text: str) -> tuple[str, list[str]]:
    found = _ALSO_CALLED.search(text)
    return (text[: found.start()], found[1].split("或")) if found else ("", [])


def performer(heading: str) -> str | None:
    """店长端功能 gives 店长."""
    name = _AROUND_PERFORMER.sub("", heading[:40])
    return name if 0 < len(name) <= _LONGEST_NAME else None


def with_subject(lead: str, part: str) -> str:
    return lead.rstrip(f":：{_END_MARKS}") + "，" * part.startswith("我") + part


def completed(stem: str, part: str, *, is_open: bool) -> str:
    return stem + "：" * (not is_open) + part.rstrip(_END_MARKS)


def enumerated(lead: str, parts: Sequence[str]) -> str:
    return f"{lead}{'、'.join(part.rstrip(_END_MARKS) for part in parts)}。"
