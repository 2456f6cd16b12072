"""Which headings speak of the document or the plan, and not of a subject."""

import re

_COUNT = r"[\d一二三四五六七八九十百]+"
_NUMBERING = re.compile(
    rf"第 ?{_COUNT} ?(?:章|节|篇|部分)[ 、:：.]*|[(（]{_COUNT}[)）] ?"
    rf"|[A-Z]?\d+(?:\.\d+)+[.、]? ?|{_COUNT}(?:[、.．)）] ?| )"
    rf"|(?:附录|附件|史诗|特性|模块|功能|用例) ?(?:{_COUNT}|[A-Z])?(?: ?[:：、] ?| )|[A-Z]+-\d+[ :：]*"
)
_DOCUMENT_TITLE = re.compile("(?:说明书|规格说明|规约|需求文档|需求分析|需求说明|分析报告|待办列表)(?:$|[ (（V])")
# A heading says nothing about its subject if it has a word of the first kind, and only words of the two.
_ABOUT_THE_DOCUMENT = (
    "需求|要求|功能|特性|故事|用例|引言|前言|概述|总则|简介|介绍|背景|目的|目标|范围"
    "|描述|说明|附录|其他|其它|杂项|补充|待定|迭代|阶段"
    "|优先级|约束|假设|假定|依赖|条件|流程|事件流|术语|属性|系统|模块|规定|规则|序列|列表"
    "|清单|环境|分析|设计|[用靠全护展容植]性|性能|[一二三]期"
)
_QUALIFIERS = (
    "用户|产品|项目|软件|硬件|业务|具体|详细|非|性|主要|核心|基本|总体|一般|通用|相关"
    "|质量|技术|外部|接口|运行|开发|前置|后置|扩展|异常"
    "|正常|刺激|响应|任务|编写|场景|模型|可|易|安|维|扩|兼|移|对|的|和|与|及|第|图|[一二三四五六七八九十]|[\\W\\d]"
)
_SAYS_NOTHING = re.compile(f"(?=.*(?:{_ABOUT_THE_DOCUMENT}))(?>{_ABOUT_THE_DOCUMENT}|{_QUALIFIERS})+")


def without_number(heading: str) -> str:
    while number := _NUMBERING.match(heading):
        heading = heading[number.end() :]
    return heading.strip(" :：.。【】")


def names_a_subject(heading: str) -> bool:
    return not (_DOCUMENT_TITLE.search(heading) or _SAYS_NOTHING.fullmatch(heading))
