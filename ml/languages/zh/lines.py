"""What the wording of a line tells a reader of documents, and where a sentence ends."""

import re

from req2uml.ml.languages.zh.segments import HAN, split_words
from req2uml.ml.languages.zh.story import WISH, is_story
from req2uml.ml.languages.zh.vocabulary import ROLE_NOUNS, TITLE_VERBS, VERBS

# Each of these characters is also part of nouns: 供应商, 须知, 功能, 可靠性, 需求.
_SHALL = "必须|(?<![供响对相适反效感顺回答])应(?![用急收付聘答届酬税试征变])|(?<!无)须(?!知)|不得|严禁"
_CAN = (
    "可以|能够|需要|不能|不允许|允许|(?<![术言后台])支持(?=..)(?!环境|软件)"
    "|(?<![许认不])可(?![能靠行视选见]|.{1,2}性|用[率度时]|用$)(?=..)"
    "|(?<![功性智技职节产可效动电热阳])能(?![力源量耗效])(?=..)|(?<![所供按刚必无])需(?!求)(?=..)"
)
_COLON = " ?[:：] ?"
MODAL = re.compile(f"{_SHALL}|{_CAN}")
BINDING = re.compile(_SHALL)
DEMAND = BINDING
TEST_STEP = re.compile(rf"(?:假如|假定|给定)(?![和与及条]|$)|场景 ?[\d一二三四五六七八九]*{_COLON}")
GROUP = re.compile(rf"(?:史诗|主题|特性|功能模块|模块|子系统) ?[\d一二三四五六七八九十.]*{_COLON}\S")
CRITERIA_LABEL = re.compile(rf"【?(?:验收|接受|完成)(?:标准|条件|准则)(?: ?[(（]AC[)）])?(?:】|{_COLON}| - |$)")
TEXT_LABEL = re.compile(rf"(?:用户故事|需求描述|需求内容|功能描述|功能说明|描述|需求)(?:{_COLON}|$)")
ATTRIBUTE = re.compile(
    "(?:优先级别?|重要性|估算|工作量|故事点数?|负责人|作者|编写人?|编制人?|审核人|批准人|创建[者人]|来源|理由|版本号?|(?:创建|更新|完成)?日期"
    rf"|迭代|风险|依赖|验证方法|文档编号|使用频率|[前后]置条件){_COLON}\S"
)
ATTRIBUTE_OR_TOPIC = re.compile(rf"(?:状态|标签|原因|输入|输出){_COLON}(?=\S)")
REMARK = re.compile(rf"(?:注|注意|注释|备注|附注|例如|示例|参见) ?\d*{_COLON}(?=\S)")
REMARK_LABEL = re.compile(r"(?:理由|备注|注)[:：]?|(?:注意|示例)[:：]")
DANGLING = re.compile("(?:[，、（]|以及|或者|并且|可以|能够|[和与或将把])$")
CONNECTIVE = re.compile("以便|以及|并且?|或者?")
FULL_STATEMENT = re.compile(f"[本该]?(?:系统|平台|软件)(?:{_SHALL}|支持|提供)")
# These need letter case, spaces or endings.
NAME_AS_SUBJECT = OPENING = CUT_OFF = COMPOUND = ACTIVITY = re.compile("(?!)")
ABILITY = re.compile(f"[{HAN}]{{2,8}}?(?:可以|能够)")
TALK = re.compile("我们|请(?![求假])|目前|现在|参见|详见")
OPEN_END = re.compile("(?:可以|能够|[，,统台户员]应[当该能]?|必须|允许|希望|支持|包括)$")
INLINE_CRITERIA = re.compile(r"(?<=\S) *(?=验收(?:标准|条件) ?[:：])")
NO_ROLE = re.compile("[本该]?系统|无|暂无|不适用|待定")
GOAL_START = re.compile(WISH)
TOTAL = re.compile("[合总小]计")

_NOUN_TITLE = re.compile(
    "(?:管理|模块|系统|需求|要求|功能|说明|描述|概述|流程|环境|条件|约束|目的|目标|规则|接口|中心|[用靠全护展]性)$"
)


def continues_story(start: str, line: str) -> bool:
    """For stories set out on three lines: role, goal and benefit."""
    if line.startswith(("以便", "从而", "这样")):
        return is_story(start)
    return start.startswith("作为") and "我" not in start and bool(re.match(WISH, line))


def is_command(text: str) -> bool:
    """Like 导出考勤表, and unlike 预约管理 and 运行环境."""
    words = split_words(re.sub("^(?:批量|在线|自动|手动|一键|定时)", "", text[:40]))
    return len(words) > 1 and words[0] in VERBS and words[1] not in ("的", "与", "和") and not _NOUN_TITLE.search(text)


def is_clause(text: str) -> bool:
    """Like 店员打印标签, and unlike 用户登录记录."""
    words = split_words(text[:40])
    at = next((at for at, word in enumerate(words[:4]) if word in VERBS), 0)
    has_subject = at and (words[at - 1] in ROLE_NOUNS or words[at - 1][-1] in "员人者师长生商户家")
    has_object = at + 1 < len(words) and words[at + 1] not in ("的", "与", "和", *TITLE_VERBS, "记录")
    return bool(has_subject and has_object) and not _NOUN_TITLE.search(text)


def is_boundary(before: str, stop: str, after: str) -> bool:
    """Some type a Latin full stop in place of 。"""
    return bool(re.search(f"[{HAN}]$", before))


def story_of(role: str, goal: str, benefit: str, is_ability: bool) -> str:
    role, goal, benefit = (part.rstrip("。，.,") for part in (role, goal, benefit))
    parts = [
        _opened("" if NO_ROLE.fullmatch(role) else role, "作为", "[作身]为"),
        _opened(goal, "我希望", WISH),
        _opened(benefit, "以便", "以便|从而|这样|为了"),
    ]
    return "，".join(filter(None, parts)) + "。"


def _opened(value: str, opening: str, repeated: str) -> str:
    return value if not value or re.match(repeated, value) else opening + value
