import gzip
import math
import pickle
import random
from importlib.util import find_spec

import numpy as np
import pytest
from support import needs, run, run_json

from req2uml.ml.grouping import word2vec
from req2uml.ml.grouping.keywords import keywords
from req2uml.ml.search import word_vectors

SUBJECTS = {"invoice": (1, 0, 0), "bill": (1, 0.1, 0), "receipt": (1, 0, 0.1), "van": (0, 1, 0)}
SUBJECTS |= {"lorry": (0.1, 1, 0), "truck": (0, 1, 0.1)}
STORIES = [f"As a clerk, I want to print a {thing}." for thing in SUBJECTS]
TEXT = b"6 3\n" + "".join(f"{word} {x} {y} {z}\n" for word, (x, y, z) in SUBJECTS.items()).encode()
BINARY = b"6 3\n" + b"".join(f"{word} ".encode() + np.float32(row).tobytes() for word, row in SUBJECTS.items())


@pytest.fixture(autouse=True)
def extra():
    needs(find_spec("gensim"), "the extra 'papers'")


@pytest.fixture
def backlog(tmp_path):
    file = tmp_path / "backlog.txt"
    file.write_text("\n".join(STORIES))
    return file


def test_mihalceas_formula_as_worked_by_hand():
    vectors = {"a": np.float32([1, 0]), "b": np.float32([0, 1]), "c": np.float32([0.6, 0.8])}
    found = word2vec.similarities([["a", "b"], ["c"], ["a"]], vectors)
    one_way = (0.6 * math.log(3 / 2) + 0.8 * math.log(3)) / (math.log(3 / 2) + math.log(3))
    assert found[0, 1] == found[1, 0] == pytest.approx((one_way + 0.8) / 2, abs=1e-5)
    assert found.diagonal().tolist() == [1, 1, 1]


def test_the_dunn_index_as_worked_by_hand():
    points = np.float32([0, 1, 5, 7])
    assert word2vec.dunn_index(abs(points[:, None] - points), np.array([0, 0, 1, 1])) == 4 / 2


def test_textrank_puts_the_best_connected_word_first():
    assert keywords(["Renew permits", "Permit fees are due", "Revoke the permit", "Print PDF"])[0] == "permit"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("v.txt", TEXT),
        ("v.bin", BINARY),
        ("text.bin", TEXT.replace(b"\n", b"\r\n")),
        ("v.bin.gz", gzip.compress(BINARY)),
    ],
)
def test_the_users_vectors_decide_in_any_format(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert word_vectors.load(tmp_path / name)["lorry"].tolist() == pytest.approx(SUBJECTS["lorry"])
    names = word2vec.cluster(STORIES, None, tmp_path / name)
    assert names == [names[0]] * 3 + [names[3]] * 3
    assert names[0] != names[3]


@pytest.mark.parametrize(
    "content",
    [b"", pickle.dumps({"van": [1.0]}), TEXT[:-20], BINARY[:-5], TEXT[4:], TEXT.replace(b"0.1", b"nan"), None],
)
def test_a_file_without_vectors_is_refused(backlog, content):
    file = backlog.with_name("vectors.model")
    if content is not None:
        file.write_bytes(content)
    result = run("analyze", backlog, "--grouping", "word2vec", "--word-vectors", file)
    assert result.exit_code == 2
    assert f"{file}: " in result.stderr
    assert "word2vec's text or binary format" in result.stderr


def test_vectors_that_nothing_would_read_are_refused(backlog):
    result = run("analyze", backlog, "--word-vectors", "vectors.txt")
    assert result.exit_code == 2
    assert "only the grouping 'word2vec'" in result.stderr


def test_the_keys_of_the_project_file_group_by_the_paper(backlog):
    backlog.with_name("vectors.txt").write_bytes(TEXT)
    config = backlog.with_name("req2uml.toml")
    config.write_text('grouping = "word2vec"\nword_vectors = "vectors.txt"\n')
    packages = [row["package"] for row in run_json("analyze", backlog, "--config", config)["requirements"]]
    assert [name.lower() for name in packages] == word2vec.cluster(STORIES, None, backlog.with_name("vectors.txt"))


def test_asking_for_it_regroups_and_forgetting_it_does_not(backlog):
    model = backlog.with_name("model")
    versions = []
    for choice in ((), ("--grouping", "word2vec"), ()):
        assert run("generate", backlog, "-o", model, *choice).exit_code == 0
        versions.append((model / "model.uml").read_bytes())
    assert versions[0] != versions[1] == versions[2]


def test_row_order_does_not_matter_and_a_count_is_kept():
    texts = [f"{verb} the {thing}" for verb in ("print", "sell", "wash") for thing in SUBJECTS]
    shuffled = random.Random(0).sample(texts, len(texts))
    first, second = (dict(zip(rows, word2vec.cluster(rows, 4), strict=True)) for rows in (texts, shuffled))
    assert first == second
    assert len(set(first.values())) == 4


@pytest.mark.parametrize(
    "texts", [[], ["Print"], ["the", "?"], ["Print", "Print", "the"], ["Print it", "print", "PRINT"]]
)
def test_inputs_with_nothing_to_tell_apart(texts):
    names = word2vec.cluster(texts)
    assert len(names) == len(texts)
    assert all(names)


def test_too_many_requirements_are_refused_before_they_are_analysed(backlog, monkeypatch):
    monkeypatch.delattr("req2uml.project.cached_tagger._stored")
    backlog.write_text("".join(f"As a clerk, I want to print form {n}.\n" for n in range(2001)))
    result = run("analyze", backlog, "--grouping", "word2vec")
    assert result.exit_code == 2
    assert "at most 2,000 requirements; there are 2,001" in result.stderr
