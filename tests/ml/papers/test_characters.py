import shutil
import subprocess
import sys
from importlib.util import find_spec
from itertools import permutations, product

import pytest
from support import EXAMPLES, needs, run, run_json, shared

import req2uml
from req2uml.ml.extraction.characters.bio import from_markup, parse_bio
from req2uml.ml.extraction.characters.readings import as_reading
from req2uml.ml.training.markup import parse_line

CHINESE = EXAMPLES / "chinese"


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """From a few regular lines, which are quick to learn. benchmarks/papers_characters.py trains on the corpus."""
    needs(find_spec("torchcrf"), "the extra 'train'")
    folder = tmp_path_factory.mktemp("characters")
    words = product(("管理员", "店长", "会员"), permutations(("添加", "删除", "查询"), 2), ("房型", "订单", "菜品"))
    lines = [f"input | [{who}|A]可以[{a}|EI][{what}|O1]，也可以[{b}|EI][{what}|O2]。" for who, (a, b), what in words]
    (folder / "own.txt").write_text("\n".join(lines), encoding="utf-8")
    result = run("train", folder / "own.txt", "--characters", "-o", folder / "model")
    assert result.exit_code == 0, result.stderr
    return folder / "model"


@pytest.fixture(scope="module")
def generated(model):
    folder = model.with_name("hotel")
    assert run("generate", CHINESE / "hotel.txt", "--model", model, "-o", folder).exit_code == 0
    return folder


def phrases(content):
    return [[(span.name, span.of(text)) for span in spans] for text, spans in parse_bio(content, "x.bio")]


def test_bio_tags_are_derived_from_the_markup():
    example = parse_line(
        "input | [店长|A]可以[添加|EI]和[停用|EI]自己的[房型|O]，对[订单|O3]进行[审核|EI]，再看[账单|O3]"
    )
    found = [(span.name, span.of(example.text)) for span in from_markup(example.text, example.tagging).spans]
    assert found == [("ACTOR", "店长"), ("CASE", "添加"), ("CASE", "停用自己的房型"), ("CASE", "审核")]


def test_it_finds_actors_and_use_cases_of_an_unseen_sentence(model, tmp_path):
    tags = "B-ACTOR I-ACTOR I-ACTOR O O B-CASE I-CASE I-CASE I-CASE O".split()
    rows = (f"{character} {tag}\n" for character, tag in zip("管理员可以删除房型。", tags, strict=True))
    (tmp_path / "hotel.bio").write_text("".join(rows), encoding="utf-8")
    scores = run_json("evaluate", tmp_path / "hotel.bio", "--model", model)
    assert {label: score["f1"] for label, score in scores.items()} == {"actor": 1, "use case": 1}


def test_chinese_names_reach_the_model_and_stay(model, generated):
    uml = (generated / "model.uml").read_text(encoding="utf-8")
    assert all(f'name="{name}"' in uml for name in ("管理员", "添加房型", "删除房型"))
    assert run("generate", CHINESE / "hotel.txt", "--model", model, "-o", generated, "--check").exit_code == 0


def test_eclipse_accepts_the_chinese_model(generated):
    needs(shutil.which("java"), "Java")
    files = [generated / f"model.{suffix}" for suffix in ("uml", "notation", "di")]
    check = subprocess.run(["sh", shared("eclipse/check.sh"), *files], capture_output=True, text=True)
    assert check.returncode == 0, check.stdout + check.stderr


def test_search_works_in_chinese(model):
    found = run_json("search", "补办房卡", CHINESE / "hotel.txt", "--model", model)
    assert found["rows"][0]["text"] == "房卡丢失时，由前台人员补办房卡。"


def test_running_needs_no_torch(model):
    script = "import sys, req2uml as r, pathlib; r.analyze([sys.argv[1]], r.Options(model=pathlib.Path(sys.argv[2])))"
    command = [sys.executable, "-c", f"{script}; assert 'torch' not in sys.modules", CHINESE / "hotel.txt", model]
    assert subprocess.run(command).returncode == 0


def test_the_seed_fixes_the_model(model, tmp_path):
    (tmp_path / "a.bio").write_text("读 B-ACTOR\n者 I-ACTOR\n读 B-CASE\n书 I-CASE\n", encoding="utf-8")
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        req2uml.train([tmp_path / "a.bio"], tmp_path / name, epochs=1, seed=seed)
    a, b, c = ((tmp_path / name / "model.json").read_bytes() for name in "abc")
    assert a == b != c


def test_a_damaged_model_is_named(model, tmp_path):
    shutil.copy(model / "model.json", tmp_path)
    result = run("analyze", CHINESE / "hotel.txt", "--model", tmp_path)
    assert result.exit_code == 2
    assert "the model is damaged" in result.stderr


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("a B-ACTOR\n  I-ACTOR\nb I-ACTOR\nO\nO B-CASE\n\n\nc\tO\n", [[("ACTOR", "a b"), ("CASE", "O")], []]),
        (
            "Le O\nclient B-ACTOR\npaie B-CASE\nla I-CASE\nnote I-CASE",
            [[("ACTOR", "client"), ("CASE", "paie la note")]],
        ),
        ("读者 B-ACTOR\n导出 B-CASE\nPDF I-CASE", [[("ACTOR", "读者"), ("CASE", "导出PDF")]]),
        ("a I-CASE\nb B-CASE\nc I-ACTOR", [[("CASE", "a"), ("CASE", "b"), ("ACTOR", "c")]]),
    ],
)
def test_bio_files_as_people_write_them(content, expected):
    assert phrases(content) == expected


@pytest.mark.parametrize(
    ("content", "english", "actor", "name"),
    [
        ("Clerks B-ACTOR\nprinted B-CASE\nthe I-CASE\nforms I-CASE", True, "clerk", "Print form"),
        ("Ingénieurs B-ACTOR\nouvrons B-CASE\nles I-CASE\nplans I-CASE", False, "Ingénieurs", "Ouvrons les plans"),
    ],
)
def test_only_english_names_are_inflected(content, english, actor, name):
    (goal,) = as_reading(parse_bio(content, "x.bio")[0], english=english).goals
    assert (goal.actors, goal.name) == ((actor,), name)


@pytest.mark.parametrize(
    ("content", "more", "message"),
    [
        ("读 B-ACTOR\r\n者 I-PER\r\n", (), "labels.bio:2: write a character"),
        ("读者可以借书。\n", (), "labels.bio:1: write a character"),
        ("读 O\n", (), "no actor or use case is tagged"),
        ("", (), "no actor or use case is tagged"),
        ("读 B-ACTOR\n", (CHINESE / "hotel.txt",), "hotel.txt: this has no BIO tags"),
        ("读 B-ACTOR\n", ("--base", "other"), "not fine-tuned"),
    ],
)
def test_bad_training_input_writes_nothing(tmp_path, content, more, message):
    (tmp_path / "labels.bio").write_bytes(content.encode("utf-8-sig"))
    result = run("train", tmp_path / "labels.bio", *more, "-o", tmp_path / "model")
    assert result.exit_code == 2
    assert message in result.stderr
    assert not (tmp_path / "model").exists()
