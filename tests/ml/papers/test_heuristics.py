import subprocess
import sys
from importlib.util import find_spec

import pytest
from support import needs, run, run_json

from req2uml.ml.languages.en import story_heuristics
from req2uml.ml.records import Reading


@pytest.fixture
def pipeline():
    needs(find_spec("spacy") and find_spec(story_heuristics.PIPELINE), "spaCy's English pipeline")


@pytest.fixture
def backlog(tmp_path):
    file = tmp_path / "backlog.txt"
    file.write_text("As a harbour master, I want to assign berths to ships so that none waits.\n")
    return file


@pytest.mark.parametrize(
    ("story", "actors", "names"),
    [
        (
            "As a newly hired pilot, I’m able to view my roster, so I can plan.",
            ["newly hired pilot"],
            ["View my roster"],
        ),
        ("As an auditor, I want to be able to export ledgers.", ["auditor"], ["Export ledgers"]),
        ("As a clerk, I want to add or delete forms", ["clerk"], ["Add or delete forms"]),
        ("I want to print sorted labels.", [], ["Print sorted labels"]),
        ("As a clerk, I want so that it works.", ["clerk"], []),
        ("As a clerk, I want ...", ["clerk"], []),
        ("The system shall print labels.", [], []),
        ("as a ", [], []),
    ],
)
def test_the_three_rules(pipeline, story, actors, names):
    (reading,) = story_heuristics.reread([story], [Reading("functional")])
    assert [actor.name for actor in reading.actors] == actors
    assert [(goal.name, list(goal.actors)) for goal in reading.goals] == [(name, actors) for name in names]


def test_the_option_and_the_key_choose_them(pipeline, backlog):
    config = backlog.with_name("req2uml.toml")
    config.write_text('extractor = "heuristics"\n')
    for choice in (("--extractor", "heuristics"), ("--config", config)):
        (use_case,) = run_json("analyze", backlog, *choice)["requirements"][0]["use_cases"]
        assert (use_case["name"], use_case["verb"], use_case["object"]) == (
            "Assign berths to ships",
            "assign",
            "berths",
        )
        assert use_case["actors"] == ["harbour master"]


def test_a_missing_pipeline_is_named(pipeline, backlog, monkeypatch):
    monkeypatch.setattr(story_heuristics, "PIPELINE", "no_such_pipeline")
    monkeypatch.setattr(story_heuristics, "english", story_heuristics.english.__wrapped__)
    result = run("analyze", backlog, "--extractor", "heuristics")
    assert result.exit_code == 2
    assert "spacy download no_such_pipeline" in result.stderr


@pytest.mark.parametrize(
    ("module", "choice"),
    [
        ("spacy", "--extractor=heuristics"),
        ("sklearn.ensemble", "--classifier=forest"),
        ("gensim", "--grouping=word2vec"),
    ],
)
def test_a_missing_extra_is_named(backlog, monkeypatch, module, choice):
    monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.setattr(story_heuristics, "english", story_heuristics.english.__wrapped__)
    result = run("analyze", backlog, choice)
    assert result.exit_code == 2
    assert "pip install '.[papers]'" in result.stderr


def test_the_default_imports_none_of_the_papers_libraries(backlog):
    script = "import sys, req2uml; req2uml.analyze([sys.argv[1]]); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script, backlog], capture_output=True, text=True, check=True)
    assert "req2uml.commands.readings" in loaded.stdout.split()
    assert {"spacy", "gensim", "sklearn", "torch"}.isdisjoint(loaded.stdout.split())
