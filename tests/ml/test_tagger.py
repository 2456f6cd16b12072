"""The tagger's results depend on the text alone, cover all of it, and survive a bad cache or model."""

import random
import shutil
import sqlite3

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import EXAMPLES, run

from req2uml.ml.extraction.compose import compose
from req2uml.ml.extraction.model_files import SHIPPED
from req2uml.ml.extraction.tagger import Tagger

STORIES = [line for line in (EXAMPLES / "backlog.txt").read_text("utf-8").splitlines() if "I want" in line]


@pytest.fixture(scope="module")
def tagger():
    return Tagger()


def test_a_result_does_not_depend_on_the_other_texts(tagger):
    together = dict(zip(STORIES, tagger.tag(STORIES), strict=True))
    for text in random.Random(0).sample(STORIES, 12):
        [(tagging, vector)] = tagger.tag([text])
        assert (tagging, vector.tobytes()) == (together[text][0], together[text][1].tobytes())


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([*" ".join(STORIES[:5]).split(), "/", "(", "'s", "İ", "😀", "\u200b", "of"]) | st.text())
)
def test_any_text_gives_spans_inside_it(tagger, words):
    text = " ".join(words)
    [(tagging, _)] = tagger.tag([text])
    for goal in compose(text, tagging).goals:
        assert goal.name.strip()
        assert 0 <= goal.verb_span.start < goal.verb_span.end <= len(text)
        assert 0 <= goal.confidence <= 1


def test_the_end_of_a_very_long_sentence_is_read(analyzed):
    places = ", ".join(f"at bay {number} of the north yard" for number in range(90))
    [requirement] = analyzed(f"Clerks can print labels {places}; auditors shall export the ledger.")["requirements"]
    assert "Export ledger" in [use_case["name"] for use_case in requirement["use_cases"]]


def test_a_wish_after_the_benefit_is_read(tagger):
    text = "As a cook, so that I save time, I need to print menus."
    [(tagging, _)] = tagger.tag([text])
    assert "Print menu" in [goal.name for goal in compose(text, tagging).goals]


def test_a_sentence_after_the_benefit_is_read(tagger):
    text = "As a cook, I want to print menus, so that guests can choose. I also want to delete recipes."
    [(tagging, _)] = tagger.tag([text])
    assert [goal.name for goal in compose(text, tagging).goals] == ["Print menu", "Delete recipe"]


@pytest.mark.parametrize(
    "text",
    [
        "Der Sachbearbeiter muss Rechnungen stornieren können.",
        "관리자는 주문을 삭제할 수 있다.",
        "Клиент может отменить заказ.",
    ],
)
def test_another_language_is_named_as_the_cause(text):
    result = run("analyze", "-", stdin=text)
    assert result.exit_code == 2
    assert "not English" in result.stderr


@pytest.mark.parametrize("damage", ["values", "file", "folder"])
def test_a_damaged_cache_changes_no_result(analyzed, tmp_path, monkeypatch, damage):
    monkeypatch.setenv("REQ2UML_CACHE_DIR", str(tmp_path / "cache"))
    first = analyzed(*STORIES[:4])
    # The recalled analysis would spare the run this file.
    shutil.rmtree(tmp_path / "cache" / "models")
    [file] = (tmp_path / "cache").iterdir()
    assert b"customer" not in file.read_bytes()
    if damage == "values":
        with sqlite3.connect(file) as database:
            database.execute("UPDATE tags SET value = x'00'")
        database.close()
    elif damage == "file":
        file.write_bytes(b"no database" * 100)
    else:
        shutil.rmtree(tmp_path / "cache")
        (tmp_path / "cache").write_text("a file")
    assert analyzed(*STORIES[:4]) == first


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("model.json", "{", "no trained model"),
        ("model.json", '{"version": 99}', "newer req2uml"),
        ("arguments.onnx", "x", "damaged"),
    ],
)
def test_a_bad_model_is_named(tmp_path, monkeypatch, name, content, message):
    monkeypatch.setenv("REQ2UML_CACHE_DIR", str(tmp_path / "cache"))
    model = shutil.copytree(SHIPPED, tmp_path / "own")
    (model / name).write_text(content)
    result = run("analyze", "-", "--model", model, stdin="Clerks can print labels.")
    assert result.exit_code == 2
    assert message in result.stderr
