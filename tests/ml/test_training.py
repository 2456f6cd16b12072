"""The corpus, its variations, and the commands that train and evaluate."""

import random
from importlib.util import find_spec

import pytest
from support import CORPUS, needs, run, run_json

import req2uml
from req2uml.ml.extraction.model_files import HELD_OUT
from req2uml.ml.training.augment import Augmenter
from req2uml.readers.labelled import read_labelled

JARGON = """\
transaction | The [blorper|A] shall [zarn|V] the [quibs|O].
transaction | Each [blorper|A] can [zarn|V] a [tray|O].
transaction | [Zarn|V] all [crates|O]
"""


def test_the_corpus_is_large_and_its_held_out_systems_are_apart():
    training, held_out = read_labelled([CORPUS]), read_labelled([HELD_OUT])
    assert len(training) >= 5000
    assert len({example.system for example in training}) >= 60
    assert {e.system for e in training}.isdisjoint(e.system for e in held_out)
    assert {e.text for e in training if len(e.text) > 40}.isdisjoint(e.text for e in held_out)


def test_variations_keep_their_spans_on_whole_words():
    examples = read_labelled([HELD_OUT])
    augmenter = Augmenter(examples, random.Random(0))
    varied = [augmenter.vary(example) for example in examples]
    assert sum(old.text != new.text for old, new in zip(examples, varied, strict=True)) > len(examples) / 2
    for example in varied:
        tagging = example.tagging
        for tag in [*tagging.actors, *(tag for verb in tagging.verbs for tag in (verb.tag, *verb.arguments))]:
            assert tag.of(example.text) == tag.of(example.text).strip() != ""
            assert not example.text[tag.start - 1 : tag.start].isalpha()


def test_fine_tuning_learns_a_label_and_keeps_the_rest(tmp_path):
    needs(find_spec("torch"), "torch")
    (tmp_path / "own.txt").write_text(JARGON)
    assert run("train", tmp_path / "own.txt", "-o", tmp_path / "tagger", "--epochs", 2).exit_code == 0
    before, after = (
        {score.label: score.f1 for score in req2uml.evaluate([tmp_path / "own.txt"], req2uml.Options(model=model))}
        for model in (None, tmp_path / "tagger")
    )
    assert min(before.values()) < min(after.values()) == 1
    (tmp_path / "input.txt").write_text("Clerks can print labels.")
    [requirement] = run_json("analyze", tmp_path / "input.txt", "--model", tmp_path / "tagger")["requirements"]
    assert requirement["use_cases"][0]["name"] == "Print label"


def test_evaluate_prints_each_label(tmp_path):
    (tmp_path / "own.txt").write_text(
        "output | [Clerks|A] can [print|EQ] [labels|O].\nquality | [Clerks|A] can sign forms."
    )
    result = run("evaluate", tmp_path / "own.txt")
    assert {"precision", "recall", "f1", "actor", "association", "quality"} <= set(result.stdout.lower().split())
    scores = {score.label: score for score in req2uml.evaluate([tmp_path / "own.txt"])}
    assert (scores["use case"].precision, scores["use case"].recall) == (0.5, 1)


@pytest.mark.parametrize(
    "line", ["Clerks print.", "input | [Clerks|A print.", "input | [Clerks|X] print.", "input | [a|O]"]
)
def test_faulty_markup_is_named_with_its_line(tmp_path, line):
    (tmp_path / "own.txt").write_text(f"# Depot\n{line}\n")
    result = run("evaluate", tmp_path / "own.txt")
    assert result.exit_code == 2
    assert "own.txt:2:" in result.stderr


def test_training_overwrites_nothing(tmp_path):
    (tmp_path / "own.txt").write_text(JARGON)
    result = run("train", tmp_path / "own.txt", "-o", tmp_path)
    assert result.exit_code == 2
    assert [file.name for file in tmp_path.iterdir()] == ["own.txt"]
