"""`req2uml search` and near-duplicates."""

from itertools import combinations

import numpy as np
import pytest
from support import run, run_json

import req2uml
from req2uml.ml.search.close_pairs import close_pairs
from req2uml.ml.search.ranking import Index, Tokens
from req2uml.ml.search.vectors import cosines, unit

BACKLOG = """\
id,epic,text
R-1,Cards,"As a cardholder, I want to cap my daily spending."
R-2,Cards,"As a cardholder, I want to block a stolen card."
R-3,Cards,"As a teller, I want to print form ZX-81."
R-4,Loans,"As a teller, I want to approve a mortgage."
R-5,Loans,The system shall send the credit decision within 5 minutes.
R-6,Loans,"As a teller, I want to reject a mortgage."
"""


@pytest.fixture(autouse=True)
def backlog(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bank.csv").write_text(BACKLOG)


def found(*arguments):
    return [row["id"] for row in run_json("search", *arguments)["rows"]]


@pytest.mark.parametrize(("query", "best"), [("set transaction limit", "R-1"), ("zx-81", "R-3"), ("r-5", "R-5")])
def test_meaning_terms_and_ids_all_find(query, best):
    assert found(query, "bank.csv")[0] == best


def test_hits_have_scores_and_sources():
    hits = req2uml.search("home loan", "bank.csv", limit=3)
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)
    assert {str(hit.requirement.source) for hit in hits[:2]} == {"bank.csv:5", "bank.csv:7"}
    assert "bank.csv:5" in run("search", "home loan", "bank.csv").stdout


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--actor", "Cardholders"], {"R-1", "R-2"}),
        (["--package", "loans"], {"R-4", "R-5", "R-6"}),
        (["--temporal", "--package", "Loans"], {"R-5"}),
        (["--interaction", "output", "--actor", "teller"], {"R-3"}),
    ],
)
def test_filters(options, expected):
    assert set(found("money", "bank.csv", *options)) == expected


def test_a_file_of_queries(tmp_path):
    (tmp_path / "queries.txt").write_text("\ufefftheft\r\n\r\npaper form\r\n", encoding="utf-8")
    assert found("--queries", "queries.txt", "bank.csv", "--limit", 1) == ["R-2", "R-3"]


def test_inputs_and_corrections_come_from_the_configuration(tmp_path):
    (tmp_path / "req2uml.toml").write_text('version = 1\ninputs = ["bank.csv"]\n[[ignore]]\nrequirement = "R-2"\n')
    assert set(found("stolen card")) == {"R-1", "R-3", "R-4", "R-5", "R-6"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["money", "bank.csv", "--actor", "pilot"], "cardholder, teller"),
        ([" ", "bank.csv"], "query is empty"),
        ([], "Give a QUERY"),
        (["--queries", "none.txt", "bank.csv"], "none.txt"),
    ],
)
def test_bad_requests_are_explained(arguments, message):
    result = run("search", *arguments)
    assert result.exit_code == 2
    assert message in result.stderr


def test_duplicates_across_inputs_but_no_opposites(tmp_path):
    (tmp_path / "more.txt").write_text(
        "M-1: As a cardholder I would like to be able to block my stolen card, so that I lose no money.\n"
        "M-2: The system shall send the credit decision within 50 minutes.\n"
        "M-3: The system shall not send the credit decision within 5 minutes.\n"
    )
    rows = run_json("search", "--duplicates", "bank.csv", "more.txt")["rows"]
    assert [(row["id"], row["other_id"]) for row in rows] == [("R-2", "M-1")]


@pytest.mark.parametrize("seed", range(5))
def test_close_pairs_are_those_that_comparing_all_would_find(seed):
    chance = np.random.default_rng(seed)
    vectors = unit(chance.normal(size=(120, 3)).astype(np.float32))
    words = [set(chance.choice(list("abcdef"), 3).tolist()) for _ in vectors]
    alike = cosines(vectors, vectors)
    expected = {(a, b) for a, b in combinations(range(120), 2) if len(words[a] ^ words[b]) <= 1 and alike[a, b] >= 0.8}
    assert set(close_pairs(vectors, words, 0.8, 120)) == expected != set()


def test_each_of_a_crowd_of_equals_has_a_few_pairs():
    pairs = close_pairs(unit(np.ones((500, 4), np.float32)), [{"same"}] * 500, 0.8, 2)
    assert {row for pair in pairs for row in pair} == set(range(500))
    assert len(pairs) <= 1000


def test_tokens_decide_among_texts_that_are_equally_close():
    def encode(text):
        senses = {"car": 0, "vehicle": 0, "wash": 1, "clean": 1, "hire": 2, "boat": 3}
        return Tokens(np.eye(4, dtype=np.float32)[[senses[word] for word in text.split()]], text.split())

    texts = ["hire boat", "hire car", "wash car", *["hire boat"] * 40]
    vectors = unit(np.ones((len(texts), 4), np.float32))
    scores = Index(texts, vectors, encode).scores("clean vehicle", vectors[0])
    assert 1 >= scores[2] > scores[1] > scores[0] == scores[-1]


@pytest.mark.parametrize("query", ["\u200b", "?", "the", "stolen card " * 400])
def test_odd_queries_get_scores(query):
    assert [0 <= hit.score <= 1 for hit in req2uml.search(query, "bank.csv")] == [True] * 6


@pytest.mark.parametrize("request_", [["money"], ["--duplicates"]])
def test_an_input_inside_a_folder_is_not_overwritten(tmp_path, request_):
    result = run("search", *request_, ".", "-o", "bank.csv")
    assert result.exit_code == 2
    assert "is an input" in result.stderr
    assert (tmp_path / "bank.csv").read_text() == BACKLOG
