"""Each line is a tagging with a typical fault."""

import pytest

from req2uml.ml.extraction.compose import compose
from req2uml.ml.languages import zh
from req2uml.ml.training.markup import parse_line


def mended(line):
    example = parse_line(line)
    return compose(example.text, zh.mended(example.text, example.tagging))


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("学员可以[查看到|EQ][课表|O]", ["查看课表"]),
        ("店长[导|EQ][出名单|O]", ["导出名单"]),
        ("店长[导出打|EQ]印[名单|O]", ["导出名单", "打印名单"]),
        ("[点击|EI]图标，[预约|EI][课程|O2]，然后[跳转|EI]到课表页面", ["预约课程"]),
        ("[上传|EI][照片|O1]，方便家长[查看|EQ]", ["上传照片"]),
        ("学员不得[修改|EI][窑温|O]", []),
        ("[删除|EI][已[发布|EI]的|M1][课程|O]", ["删除已发布的课程"]),
        ("[查看|EQ][学员|O]的[作品|O]", ["查看作品"]),
        ("[查看|EQ][作品|O]的[状态|O]", ["查看作品的状态"]),
        ("[查看|EQ][课表|O]和自己的[作品|O]", ["查看课表", "查看作品"]),
        ("[设置|EI][温度|O]、[时长|O]等[烧制参数|O]", ["设置烧制参数"]),
        ("[新增|EI][釉料|O]，随时[盘点|EI][库存|O]", ["新增釉料", "盘点库存"]),
        ("[提交|EI][请假单|O1]，由店长[审核|EI]", ["提交请假单", "审核请假单"]),
        ("每月进行库存[盘点|EI]", ["盘点库存"]),
        ("学员进行在线[支付|EI]", ["支付"]),
        ("系统[实现|EI][库存盘点|O]", ["盘点库存"]),
        ("[预约|EI][课程|O]的[时候|O]", ["预约课程"]),
        ("课后进行打分和留言", ["打分", "留言"]),
        ("对[釉料|O][增|EI][删|EI][改|EI][查|EQ]", ["添加釉料", "删除釉料", "修改釉料", "查询釉料"]),
    ],
)
def test_goals(line, names):
    assert list(mended(f"input | {line}").goal_names) == names


@pytest.mark.parametrize(
    ("line", "actors"),
    [
        ("系统给值班店员[发送|EO][提醒|O]", ["值班店员"]),
        ("所有报过名的学员可以[请假|EI]", ["学员"]),
        ("[删除|EI][学员|O]", []),
        ("[推送|EO][课表给学员|A]", ["学员"]),
        ("[店员或者学员|A]可以[请假|EI]", ["店员", "学员"]),
        ("[报过名的学员|A]可以[请假|EI]", ["学员"]),
        ("值[班店员|A]或[者店长|A]可以[退款|EI]", ["值班店员", "店长"]),
        ("学员不能[删除|EI][课程|O]", []),
    ],
)
def test_actors(line, actors):
    assert list(mended(f"input | {line}").actor_names) == actors


def test_a_rule_about_data_is_functional():
    assert mended("quality | 作品名称不能为空").kind == "functional"


@pytest.mark.parametrize(("line", "pattern"), [("付过款才能[取件|EI]", "precedence"), ("在后台[取件|EI]", None)])
def test_an_order_of_events_is_temporal(line, pattern):
    timing = mended(f"input | {line}").timing
    assert (timing and timing.pattern) == pattern
