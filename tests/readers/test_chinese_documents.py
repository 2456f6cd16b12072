import pytest

from req2uml.readers import wording
from req2uml.readers.labels import split_field, split_label

SPECIFICATION = """\
陶艺工坊系统需求规格说明书

第1章 引言
一、编写目的
本文档描述系统的功能，预期读者为开发人员和测试人员。
二、用户特点
（1）学员：报名上课的成年人。
（2）窑炉师傅：负责装窑和烧制。

第2章 功能需求
一、课程预约
（一）报名
1、学员可以预约拉坯课程。
2、学员可以取消预约。
（二）签到
①系统应记录学员的签到时间。
二、作品烧制
【SZ-01】窑炉师傅可以登记待烧作品。
SZ-02系统应在出窑后通知学员。
"""
USE_CASE = """\
# 作品烧制

| 用例名称 | 安排烧窑 |
|---|---|
| 用例编号 | UC-07 |
| 参与者 | 窑炉师傅、店长 |
| 前置条件 | 作品已经晾干。 |
| 基本流程 | 1. 窑炉师傅选择窑炉。<br>2. 系统显示待烧作品。<br>3. 窑炉师傅确认烧制曲线。 |
| 扩展流程 | 2a. 没有待烧作品<br>2a1. 用例结束。 |
| 后置条件 | 无 |
"""


def texts(intake):
    return [requirement.text for requirement in intake.requirements]


@pytest.mark.parametrize(
    ("line", "number", "id_", "text"),
    [
        ("三、课程", "三", "", "课程"),
        ("（十二）课程", "(十二)", "", "课程"),
        ("第 3 章 课程", "第 3 章", "", "课程"),
        ("（1）学员可以请假", "1", "", "学员可以请假"),
        ("⑤学员可以请假", "5", "", "学员可以请假"),
        ("2）学员可以请假", "2", "", "学员可以请假"),
        ("4a.余额不足", "4a", "", "余额不足"),
        ("3.2、课程", "", "3.2", "课程"),
        ("FR-3学员可以请假", "", "FR-3", "学员可以请假"),
        ("1.5秒内显示课表", "", "", "1.5秒内显示课表"),
        ("A、B两班可以合并", "", "", "A、B两班可以合并"),
        ("一名学员可以报多门课", "", "", "一名学员可以报多门课"),
    ],
)
def test_numbers_and_ids(line, number, id_, text):
    label = split_label(line)
    assert (label.number, label.id, label.text) == (number, id_, text)


@pytest.mark.parametrize("line", ["参与者：学员", "参与者:学员", "【参与者】学员"])
def test_fields(line):
    assert split_field(line) == ("参与者", "学员")


def test_sentences_end_outside_brackets():
    found = wording.sentences("学员可以请假（须提前一天。逾期不退费）。课满了吗？系统应提示！")
    assert [text for _, text in found] == ["学员可以请假（须提前一天。逾期不退费）。", "课满了吗？", "系统应提示！"]


@pytest.mark.parametrize("title", ["供应商管理", "响应时间", "功能需求", "可靠性", "可维护性", "应急预案", "报名须知"])
def test_a_character_of_a_modal_verb_makes_no_statement(title):
    assert not wording.is_statement(title)


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030", "utf-16"])
def test_numbered_headings_nest(read, encoding):
    intake = read("需求.txt", SPECIFICATION.encode(encoding))
    assert [(each.id, each.structure[-2:], each.text) for each in intake.requirements] == [
        (None, ("课程预约", "报名"), "学员可以预约拉坯课程。"),
        (None, ("课程预约", "报名"), "学员可以取消预约。"),
        (None, ("课程预约", "签到"), "系统应记录学员的签到时间。"),
        ("SZ-01", ("作品烧制",), "窑炉师傅可以登记待烧作品。"),
        ("SZ-02", ("作品烧制",), "系统应在出窑后通知学员。"),
    ]
    assert [each.names for each in intake.user_classes] == [("学员",), ("窑炉师傅",)]


def test_a_use_case_table(read):
    (requirement,) = read("用例.md", USE_CASE).requirements
    described = requirement.description
    assert (requirement.id, described.title, described.actors) == ("UC-07", "安排烧窑", ("窑炉师傅", "店长"))
    assert (described.preconditions, described.postconditions) == (("作品已经晾干。",), ())
    assert [step.number for step in described.flow] == ["1", "2", "3"]
    assert [branch.condition for branch in described.alternatives] == ["没有待烧作品"]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("店长可以：\n（1）发布课程；\n（2）停开课程。", ["店长可以发布课程。", "店长可以停开课程。"]),
        ("取件单应包含以下内容：\n- 作品编号；\n- 釉色。", ["取件单应包含以下内容：作品编号、釉色。"]),
        ("作为学员，\n我希望查看作品照片，\n以便分享给朋友。", ["作为学员，我希望查看作品照片，以便分享给朋友。"]),
    ],
)
def test_lines_are_joined_without_spaces(read, lines, expected):
    assert texts(read("a.txt", lines)) == expected


def test_column_names_as_excel_saves_them(read):
    table = (
        "序号,需求编号,所属模块,功能描述,状态\n1,KC-1,课程,学员可以请假。,已确认\n2,KC-2,课程,学员可以转班。,已取消\n"
    )
    (requirement,) = read("需求.csv", table.encode("gb18030")).requirements
    assert (requirement.id, requirement.structure, requirement.text) == ("KC-1", ("课程",), "学员可以请假。")


def test_a_story_over_three_columns(read):
    assert texts(read("a.csv", "作为,我希望,以便\n学员,查看课表,安排时间\n")) == [
        "作为学员，我希望查看课表，以便安排时间。"
    ]
