"""The corpus, its variations, and the commands that train and evaluate."""

import random
from importlib.util import find_spec

import pytest
from support import CORPUS, needs, run, run_json

import req2uml
from req2uml.ml.extraction.model_files import CORPORA, HELD_OUT
from req2uml.ml.training.augment import Augmenter
from req2uml.ml.training.markup import parse_document
from req2uml.readers.labelled import read_labelled

JARGON = """\
transaction | The [blorper|A] shall [zarn|V] the [quibs|O].
transaction | Each [blorper|A] can [zarn|V] a [tray|O].
transaction | [Zarn|V] all [crates|O]
"""
KILNS = """\
other | 每座[窑炉|K:a]有[状态|F:b of:a]（[空闲|E of:b]），属于一家[工坊|K with:a]。
other | [电窑|K isa:a]是一种[窑炉|K:a]。
output | [陶工|A]以 ＣＳＶ [导出|EQ][烧制记录|O K]。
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


@pytest.mark.parametrize("language", CORPORA)
def test_variations_carry_the_classes_or_teach_none(language):
    examples = [example for example in read_labelled([CORPORA[language]]) if example.marks_things][:400]
    known = {(tag.name, tag.of(example.text)) for example in examples for tag in example.tagging.things}
    augmenter = Augmenter(examples, random.Random(0))
    kept = []
    for example in examples:
        varied = augmenter.vary(example)
        assert varied.tagging.ties == (example.tagging.ties if varied.marks_things else [])
        assert len(varied.tagging.things) == (len(example.tagging.things) if varied.marks_things else 0)
        kept += [(tag.name, tag.of(varied.text)) in known for tag in varied.tagging.things]
    # A few get a typo or another case.
    assert sum(kept) > 0.9 * len(kept) > 100


def test_only_a_document_with_classes_teaches_them():
    plain = "other | Welcome.\n"
    assert [example.marks_things for example in parse_document(plain, "a")] == [False]
    assert [example.marks_things for example in parse_document(f"{plain}other | A [kiln|K].", "a")] == [True, True]


def test_the_crf_loss_and_its_gradients_are_those_of_the_library():
    needs(find_spec("torch"), "torch")
    import torch
    from torchcrf import CRF

    from req2uml.ml.training.crf_loss import crf_loss

    torch.manual_seed(0)
    crf, scores = CRF(5, batch_first=True), (4 * torch.randn(3, 7, 5)).requires_grad_()
    states, mask = torch.randint(5, (3, 7)), torch.arange(7) < torch.tensor([[7], [2], [4]])
    own, expected = (
        (loss, *torch.autograd.grad(loss, [scores, *crf.parameters()]))
        for loss in (crf_loss(crf, scores, states, mask.float()), -crf(scores, states, mask))
    )
    torch.testing.assert_close(own, expected, atol=1e-4, rtol=1e-4)


@pytest.fixture
def tiny_encoder(tmp_path, monkeypatch):
    """A random encoder with a vocabulary of XLM-R's kind, and a corpus of three lines for it."""
    needs(find_spec("torch"), "torch")
    import torch
    from tokenizers import Tokenizer, models
    from transformers import BertConfig, BertModel

    pieces = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", "窑炉", "▁csv", *sorted(set(KILNS))]
    sizes = {"hidden_size": 16, "num_hidden_layers": 3, "num_attention_heads": 2, "intermediate_size": 16}
    torch.manual_seed(0)
    BertModel(BertConfig(vocab_size=len(pieces), **sizes)).save_pretrained(tmp_path / "encoder")
    Tokenizer(models.Unigram([(piece, -1.0) for piece in pieces], 3)).save(str(tmp_path / "encoder/tokenizer.json"))
    (tmp_path / "kilns.txt").write_text(KILNS, encoding="utf-8")
    monkeypatch.setitem(CORPORA, "zh", tmp_path / "kilns.txt")
    monkeypatch.setattr("req2uml.commands.train.CORPUS", tmp_path / "kilns.txt")
    return str(tmp_path / "encoder")


def test_a_chinese_tagger_learns_classes_and_keeps_them_when_fine_tuned(tmp_path, tiny_encoder, monkeypatch):
    monkeypatch.setattr("req2uml.ml.training.fit.VARIED_SHARE", 0)
    result = run("train", "--language", "zh", "--encoder", tiny_encoder, "--epochs", 100, "-o", tmp_path / "zh")
    assert "Epoch 100 of 100" in result.stderr
    req2uml.train([tmp_path / "kilns.txt"], tmp_path / "tuned", base=tmp_path / "zh", epochs=1)
    for model in ("zh", "tuned"):
        scores = req2uml.evaluate([tmp_path / "kilns.txt"], req2uml.Options(model=tmp_path / model))
        right = {score.label for score in scores if score.f1 == 1}
        assert right >= {"class", "attribute", "value", "tie of", "tie with", "tie isa"}


def test_a_resumed_training_ends_as_an_unbroken_one(tmp_path, tiny_encoder):
    def break_off(done, total):
        if done > total / 2:
            raise KeyboardInterrupt

    recipe, steps = {"language": "zh", "encoder": tiny_encoder, "epochs": 2}, []
    req2uml.train([], tmp_path / "unbroken", **recipe)
    with pytest.raises(KeyboardInterrupt):
        req2uml.train([], tmp_path / "resumed", **recipe, progress=break_off)
    req2uml.train([], tmp_path / "resumed", **recipe, progress=lambda done, total: steps.append(done / total))
    assert min(steps) > 0.5
    assert (tmp_path / "resumed/model.json").read_text() == (tmp_path / "unbroken/model.json").read_text()
    assert not list(tmp_path.glob(".*"))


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
