"""Chinese names, meanings and bounds, with the spans given so that nothing depends on the tagger."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from req2uml.diagrams.text import wrap
from req2uml.ml.extraction.compose import compose
from req2uml.ml.languages import en, language_of, zh
from req2uml.ml.languages.zh.quantities import quantities
from req2uml.ml.languages.zh.segments import split_words
from req2uml.ml.training.markup import parse_line
from req2uml.reconcile.meaning import clean_headings, role_words, use_case_meaning


def reading(line):
    example = parse_line(line)
    return compose(example.text, example.tagging)


@pytest.mark.parametrize(
    ("text", "language"),
    [("导出 Excel 或 PDF", zh), ("登录app", zh), ("Link 支付宝 account", en), ("Members can pay with 微信.", en)],
)
def test_the_language_of_mixed_text(text, language):
    assert language_of(text) is language


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("对[釉料|O][增|EI][删|EI][改|EI][查|EQ]", ["添加釉料", "删除釉料", "修改釉料", "查询釉料"]),
        ("[釉料|O]的[增删改|EI]", ["添加釉料", "删除釉料", "修改釉料"]),
        ("我想[看到|EQ][空闲的|M][窑位|O]", ["查看空闲的窑位"]),
        ("把[作品|O][标记|EI][为已取走|M]", ["标记作品为已取走"]),
        ("将[学员|O][加入|EI][候补名单|M]", ["将学员加入候补名单"]),
        ("[填写|EI][学员|D]的姓名和电话", ["填写学员信息"]),
        ("[导出|EQ][月度|S]和[年度报表|O]", ["导出月度报表", "导出年度报表"]),
        ("[窑温曲线|EO=view O]", ["查看窑温曲线"]),
        ("[打印|EQ][所有“取件单”|O]", ["打印取件单"]),
    ],
)
def test_names(line, names):
    assert list(reading(f"input | {line}").goal_names) == names


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("新增课程", "添加新课程", True),
        ("修改学员信息", "编辑学员", True),
        ("课程查询", "搜索课程", True),
        ("用户登录", "登陆系统", True),
        ("添加课程", "删除课程", False),
        ("查看课程", "查看课程评价", False),
        ("查看空闲的窑位", "查看窑位", False),
    ],
)
def test_meanings(one, other, is_same):
    assert (use_case_meaning(one).key == use_case_meaning(other).key) == is_same


def test_verbs_have_the_names_of_actions():
    assert use_case_meaning("导入名单").contradicts(use_case_meaning("导出名单"))


@pytest.mark.parametrize(
    ("name", "general", "is_a_kind"),
    [
        ("付费学员", "学员", True),
        ("超级管理员", "管理员", True),
        ("仓库管理员", "管理员", False),
        ("未注册用户", "用户", False),
    ],
)
def test_kinds_of_role(name, general, is_a_kind):
    assert (role_words(general) in zh.generals(name)) == is_a_kind


@pytest.mark.parametrize(("step", "role"), [("窑炉师傅选择窑炉", "窑炉师傅"), ("然后保管员掏出钥匙", "保管员")])
def test_the_subject_of_a_step(step, role):
    assert tuple(zh.roles.opening(step)[: len(role_words(role))]) == role_words(role)


def test_only_headings_with_a_subject_name_packages():
    assert clean_headings(("工坊系统需求规格说明书", "第3章 具体需求", "非功能性需求", "（二）作品烧制")) == (
        "作品烧制",
    )


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("三秒", (3, "second", None)),
        ("一百二十分钟", (120, "minute", None)),
        ("一个半小时", (1.5, "hour", None)),
        ("半年", (0.5, "year", None)),
        ("两个工作日", (2, "working day", None)),
        ("２００ms", (200, "millisecond", None)),
        ("2至5天", (2, "day", 5)),
        ("每天", (1, "day", None)),
        ("每季度", (3, "month", None)),
        ("每秒处理1.5万条", (15000, "条 per second", None)),
        ("60次/分钟", (60, "per minute", None)),
        ("次月5日", None),
        ("2031年", None),
    ],
)
def test_quantities(words, expected):
    assert [tuple(found[1:]) for found in quantities(words)] == ([expected] if expected else [])


@pytest.mark.parametrize(
    ("line", "least", "most", "event"),
    [
        ("deadline | 系统应在出窑后[三秒|B][内|T]通知", None, 3, "出窑后"),
        ("deadline | 加载时间[不得超过|T][2秒|B]", None, 2, None),
        ("duration | 照片[至少|T]保留[五年|B]", 5, None, None),
        ("deadline | 须在开课前[24小时|B]请假", 24, None, "开课前"),
        ("period | [每天|T]备份", 1, 1, None),
        ("period | 至少[每|T][两小时|B]测温", None, 2, None),
        ("period | [每秒|T]不超过[50次|B]", None, 50, None),
    ],
)
def test_bounds(line, least, most, event):
    (bound,) = reading(f"quality {line}").timing.bounds
    assert (bound.min, bound.max, bound.event) == (least, most, event)


def test_a_long_name_wraps_evenly_and_keeps_english_words_whole():
    assert [line.text for line in wrap("导出学员本学期的Excel考勤表", 130)] == ["导出学员本学", "期的Excel考勤表"]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text("将把加入查询订单员的和每秒三十万半个至给为A1.（） ", min_size=1, max_size=14))
def test_any_wording_has_a_meaning(text):
    text = f"订{text}"
    assert "".join(split_words(text)).replace(".", "") == "".join(filter(str.isalnum, text))
    assert zh.words.use_case_meaning(text).verb
    assert zh.roles.role_words(text) and zh.classes.key(text)
    assert all(found.value >= 0 for found in quantities(text))
