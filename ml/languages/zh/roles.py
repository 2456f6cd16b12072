"""How roles are named, and how a document speaks of the system itself."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache

from req2uml.ml.languages.records import Nature
from req2uml.ml.languages.zh.words import nouns

OFFERS = re.compile(r"\W*(?:本|该)?(\w{0,12}?(?:系统|平台|软件))(?:应该?|应当|必须|须)(?:允许|支持|提供)")
BUILT = re.compile(r"(?:开发|建设|构建|设计)(?:一[个套])?(\w{1,12}?(?:系统|平台|软件))")
# Stories name no persona beside the role.
PERSONA = re.compile(r"(?!)()")
NAMED_SYSTEM = re.compile("..系统$")
MACHINE = re.compile(
    r"(系统|平台|服务器?|网关|接口|程序|设备|终端|传感器|控制器|数据库|机器人|脚本|API|APP)$", re.IGNORECASE
)
SPEAKER = re.compile("我(?!是一)")
WHOLE = frozenset("系统 平台 软件 应用 程序 网站 产品 模块 后台 后端 前端 服务器 数据库 app".split())
IDLE = WHOLE | {"授权", "最终"}
_PERSON = re.compile(r"[员者户客生师人家长商理方士任管主众民表工机]$|[A-Za-z]$")
ANYONE: tuple[str, ...] = ("用户", "参与者")

_GROUP = re.compile("[部处科局室组队厂店行院所站]$|部门|机构|单位|公司|中心|企业|学校")
_INSIDE = frozenset({"界面", "页面"})
_ONE_ROLE = (("管理人员", "管理员"), ("使用者", "用户"), ("老师", "教师"))
# Before these a word makes another post, and no kind of it: a 项目经理 is not the 经理.
_POSTS = re.compile("管理员|经理|主管|主任|负责人|人员|专员|助理|领导|成员|工程师|操作员|代表|系统|平台|服务|设备|终端")
_STATUS = re.compile("高级|超级|资深|首席|注册|认证|付费|正式|普通|金牌|已登录|已注册|实名|新|老|(?i:VIP)")
_LESS_THAN = re.compile("[未非副前准]|助理|见习|实习|候选|潜在|匿名|临时|其他|受限|恶意|[和或与]")
_STEP_OPENING = re.compile(r"^(?:[^，,：:]{1,12}[：:] ?|(?:如果|若|当)[^，,]*[，,]|然后|接着|随后|最后|首先)")


def nature(name: str) -> Nature | None:
    if MACHINE.search(name):
        return "machine"
    return "person" if _PERSON.search(name) else "group" if _GROUP.search(name) else None


@lru_cache(maxsize=65536)
def role_words(name: str) -> tuple[str, ...]:
    for other, usual in _ONE_ROLE:
        name = name.replace(other, usual)
    return tuple(nouns(name)) or (name,)


def actor_meaning(name: str) -> str:
    return "".join(role_words(name))


def is_part_of_system(name: str, systems: Collection[str]) -> bool:
    meaning = actor_meaning(name)
    return meaning[-2:] in _INSIDE or any(
        meaning.endswith(whole) and meaning.removesuffix(whole) in {"", "本", "该", *systems} for whole in WHOLE
    )


def is_short_for(name: str, role: str) -> bool:
    return len(name) > 1 and actor_meaning(role).endswith(actor_meaning(name))


def split_roles(name: str) -> list[str]:
    return re.split(" ?[/、] ?", name.removeprefix("其他"))


def opening(step: str) -> list[str]:
    """No space ends the subject, so a role of three characters is first cut off by its ending."""
    start = _STEP_OPENING.sub("", step)[:14]
    return list(role_words(re.sub(r"(?<=..[员者])", " ", start)))


def generals(name: str) -> Iterator[tuple[str, ...]]:
    for start in range(1, len(name) - 1):
        modifier, general = name[:start], name[start:]
        is_another_post = _POSTS.fullmatch(general) or start == 1
        if _STATUS.fullmatch(modifier) or not (is_another_post or _LESS_THAN.search(modifier)):
            yield role_words(general)


def has_rank(name: str) -> bool:
    return bool(_STATUS.match(name) or _LESS_THAN.search(name))


def variants(counts: Mapping[str, int], texts: Iterable[str]) -> dict[str, str]:
    """None: names that differ in one character, as 买家 and 卖家 do, are two roles far more often than a typo."""
    return {}


def mentioned(text: str) -> Iterator[list[str]]:
    return ([word] for word in nouns(text) if len(word) > 1 and word.endswith(("员", "者", "师")))
