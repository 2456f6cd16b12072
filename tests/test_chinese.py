"""Every command on Chinese, with the shipped model and no option."""

import docx
import pytest
from support import run, run_json

import req2uml
from req2uml.ml.extraction.model_files import CORPORA

STUDIO = {
    "一、课程预约": [
        "学员可以预约课程。",
        "学员可以取消预约。",
        "管理员可以添加、修改和删除课程。",
        "管理员可以导出学员名单。",
    ],
    "二、作品烧制": [
        "技师可以登记作品信息。",
        "作为学员，我希望查询烧制进度，以便按时取件。",
        "系统应在三秒内显示窑炉温度。",
        "界面应美观友好。",
    ],
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def saved(sections=STUDIO):
    document = docx.Document()
    for heading, lines in sections.items():
        document.add_heading(heading, 1)
        for line in lines:
            document.add_paragraph(line)
    document.save("需求规格说明书.docx")
    return "需求规格说明书.docx"


def listed(folder, *lines):
    (folder / "a.txt").write_text("\n\n".join(lines), encoding="utf-8")
    return "a.txt"


def test_generate_and_diff(folder):
    assert run("generate", saved(), "-o", "old").exit_code == 0
    uml = (folder / "old" / "model.uml").read_text("utf-8")
    names = ("课程预约", "作品烧制", "学员", "技师", "预约课程", "删除课程", "查询烧制进度")
    assert [name for name in names if f'name="{name}"' not in uml] == []
    assert run("generate", saved(), "-o", "old", "--check").exit_code == 0
    more = STUDIO | {"二、作品烧制": [*STUDIO["二、作品烧制"], "技师可以打印取件单。"]}
    assert run("generate", saved(more), "-o", "new").exit_code == 0
    assert "打印取件单" in run("diff", "old", "new").stdout


def test_analyze_gives_kinds_types_and_bounds():
    readings = {entry.requirement.text: entry.reading for entry in req2uml.analyze([saved()]).entries}
    assert readings["界面应美观友好。"].kind == "quality"
    assert [(g.name, g.function_type) for g in readings["管理员可以导出学员名单。"].goals] == [("导出学员名单", "EQ")]
    (bound,) = readings["系统应在三秒内显示窑炉温度。"].timing.bounds
    assert (bound.max, bound.unit) == (3, "second")


def test_size_finds_the_stored_things():
    size = req2uml.size(req2uml.analyze([saved()]).model)
    assert "课程" in [each.name for each in size.data_functions if each.type == "ILF"]


def test_lint(folder):
    lines = ("界面应美观。", "系统应尽快发送取件通知。", "学员可以修改个人信息。", "学员能够修改个人信息。")
    found = {
        (each.code, each.entry.requirement.text) for each in req2uml.lint(req2uml.analyze([listed(folder, *lines)]))
    }
    assert {("vague-word", lines[0]), ("no-time-bound", lines[1]), ("near-duplicate", lines[3])} <= found


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("忘了密码", "学员可以重置密码。"),
        ("temperature", "系统应显示窑炉温度。"),
        ("refund", "The clerk can refund a payment."),
    ],
)
def test_search_in_a_mixed_file(folder, query, expected):
    lines = (
        "学员可以重置密码。",
        "系统应显示窑炉温度。",
        "The clerk can refund a payment.",
        "A student can book a class.",
    )
    assert run_json("search", query, listed(folder, *lines))["rows"][0]["text"] == expected


def test_each_requirement_is_read_in_its_own_language(folder):
    lines = ("The clerk can print a receipt.", "店员可以导出Excel报表。", "利用者は予約を取り消すことができる。")
    readings = [entry.reading for entry in req2uml.analyze([listed(folder, *lines)]).entries]
    assert [reading.goal_names for reading in readings] == [("Print receipt",), ("导出Excel报表",), ()]
    assert readings[2].is_foreign


def test_a_japanese_file_is_refused(folder):
    result = run("analyze", listed(folder, "利用者は予約を取り消すことができる。", "管理者は講座を登録できる。"))
    assert result.exit_code == 2
    assert "a.txt:1: the language of this file is not English or Chinese" in result.stderr


def test_held_out_systems():
    scores = {score.label: score.f1 for score in req2uml.evaluate([CORPORA["zh"] / "held-out"])}
    assert min(scores["actor"], scores["functional"], scores["temporal"]) >= 0.88
    assert min(scores["use case"], scores["function point"]) >= 0.78
