import re
from pathlib import Path

import pytest
from arranging import render_state
from support import run, run_json

import req2uml
from req2uml.corrections import CORRECTIONS
from req2uml.reconcile.state import STATE_FILE, parse_state

BACKLOG = "As a clerk, I want to print an invoice.\nAs a driver, I want to view a route.\n"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("backlog.txt").write_text(BACKLOG)


def packages(*arguments):
    return [requirement["package"] for requirement in run_json("analyze", *arguments)["requirements"]]


def test_init_lets_the_arguments_be_left_out():
    assert run("analyze").exit_code == 2
    assert run("init", "backlog.txt", "--name", 'Tom\'s "yard"', "-o", "uml").exit_code == 0
    assert run_json("analyze") == run_json("analyze", "backlog.txt")
    options = req2uml.load_config().options
    assert (options.name, options.output) == ('Tom\'s "yard"', Path("uml"))


def test_init_overwrites_nothing():
    Path("req2uml.toml").write_text("# mine")
    assert run("init").exit_code == 2
    assert Path("req2uml.toml").read_text() == "# mine"


def test_every_example_that_init_writes_loads():
    file = req2uml.init_config(["backlog.txt"])
    file.write_text(re.sub(r"(?m)^# (?=\[|\w+ = )", "", file.read_text()))
    assert {type(correction) for correction in req2uml.load_config().options.corrections} == set(CORRECTIONS.values())


def test_corrections_apply_and_stale_ones_are_reported_with_their_line():
    Path("req2uml.toml").write_bytes(
        b'\xef\xbb\xbfinputs = "backlog.txt"\r\n[[move]]\r\nrequirement = "as a clerk, i want to print an invoice"\r\n'
        b'to = "Office"\r\n'
        b'[[move]]\r\nuse-case = "Fly kite"\r\nto = "Office"\r\n'
    )
    assert packages()[0] == "Office"
    assert "req2uml.toml:5: [[move]] no longer matches" in run("analyze").stderr
    config = req2uml.load_config()
    assert "Office" in {p.name for p in req2uml.analyze(config.inputs, config.options).model.packages.values()}


def test_the_command_line_overrules_the_file():
    Path("req2uml.toml").write_text('inputs = ["backlog.txt"]\npackages = 2\n')
    assert (len(set(packages())), len(set(packages("--packages", 1)))) == (2, 1)


def test_paths_lead_from_the_file(monkeypatch):
    req2uml.init_config(["backlog.txt"])
    for folder in (".git", "docs"):
        Path(folder).mkdir()
    monkeypatch.chdir("docs")
    assert len(packages()) == len(packages("--config", "../req2uml.toml")) == 2


def test_commands_see_the_packages_of_the_committed_model():
    req2uml.init_config(["backlog.txt"], output="uml")
    state = req2uml.analyze("backlog.txt").state
    for package in state["package"].values():
        package["name"] = "Kept " + package["name"]
    Path("uml").mkdir()
    Path("uml", STATE_FILE).write_bytes(render_state(state))
    assert all(name.startswith("Kept ") for name in packages())


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ("version = 2\nnovelty = 1", "Upgrade req2uml"),
        ("defaultactor = 'x'", "Did you mean 'default_actor'"),
        ("packages = 'many'", "'packages' must be a whole number"),
        ("packages = 0", "1 or more"),
        ("output = 3", "a path in quotes"),
        ("name = “shop”", "straight quotes"),
        ('inputs = ["docs\\backlog.csv"]', "forward slashes"),
        ('inputs = ["C:\\Users\\x.csv"]', "forward slashes"),
        ("<<<<<<< HEAD\n", "conflict markers"),
        ("size = 3", "[size]"),
        ("[rename]\nto = 'x'", "double brackets"),
        ("\n[[rename]]\nactor = 'x'", "req2uml.toml:2: [[rename]] needs the key 'to'"),
        ("[[rename]]\nto = 'x'", "exactly one of use_case, actor, package"),
        ("[[rename]]\nactor = 'x'\nto = ' '", "empty 'to'"),
        ("[[ignore]]\nactor = 'x'\npackages = 3", "above the first table"),
        ("[[retype]]\nuse_case = 'x'\nfunction_type = 'ILF'", '"EI" or "EO" or "EQ" or "none"'),
        ("a = " + "[" * 5000, "not valid TOML"),
    ],
    ids=lambda value: value[:30],
)
def test_mistakes_are_named(toml, message):
    Path("req2uml.toml").write_text(toml, encoding="utf-8")
    result = run("analyze", "backlog.txt")
    assert result.exit_code == 2
    assert message in result.stderr


def test_state_survives_any_text_and_windows_line_ends():
    state = {"a": {"k\t\n": {"text": "\u2028 \x85 \ud800 é\r\n"}}, "b": {"": [1, None]}}
    assert parse_state(b"\xef\xbb\xbf" + render_state(state).replace(b"\n", b"\r\n"), "state") == state


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "damaged"),
        (b"\xff\xfe\x00", "damaged"),
        (b'req2uml state 1\nhome\t"a"\t"b"\n', "end is missing"),
        (b'req2uml state 1\nhome\t"a"\t{\nend\n', ":2: this line is damaged"),
        (b'req2uml state 1\nrequirement\t"a"\t7\nend\n', "damaged"),
        (b"req2uml state 1\n<<<<<<< HEAD\n=======\n>>>>>>> other\nend\n", ":2: has conflict markers"),
        (b"req2uml state 3\n", "Upgrade req2uml"),
    ],
)
def test_a_damaged_state_is_named(content, message):
    Path("model").mkdir()
    Path("model", STATE_FILE).write_bytes(content)
    result = run("analyze", "backlog.txt")
    assert result.exit_code == 2
    assert STATE_FILE in result.stderr and message in result.stderr
