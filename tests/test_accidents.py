"""Mishaps round a run give a message or are passed over. `run` raises what would be a traceback."""

import random

import pytest
from support import run

from req2uml.project.cache import Cache

COMMANDS = [["generate"], ["analyze"], ["lint"], ["size"], ["search", "labels"], ["diff"], ["train"]]


@pytest.fixture
def backlog(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "backlog.txt").write_text("As a baker, I want to print labels.\nLabels are printed daily.\n")
    return tmp_path / "backlog.txt"


def test_a_damaged_cache_gives_nothing_wrong_and_mends_itself(tmp_path, monkeypatch):
    monkeypatch.setenv("REQ2UML_CACHE_DIR", str(tmp_path))
    cache, values = Cache("scope"), {f"text {number}": bytes([number]) * 40 for number in range(30)}
    cache.put(values)
    [file] = tmp_path.iterdir()
    whole, chance = file.read_bytes(), random.Random(0)
    schema = whole.index(b"CREATE TABLE")
    used = [place for place, byte in enumerate(whole) if byte]
    for place in (*range(schema - 40, schema + 70), *range(100), *chance.sample(used, 100)):
        file.write_bytes(whole[:place] + chance.choice([b"\xff", b"x"]) + whole[place + 1 :])
        assert cache.get(list(values)).items() <= values.items()
        for _ in range(2):
            cache.put({"new": b"value"})
        assert cache.get(["new"]) == {"new": b"value"}, place


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command[0])
def test_an_overlong_output_is_named(backlog, command):
    result = run(*command, backlog, "-o", "x" * 300 + ".json")
    assert result.exit_code == 2 and "too long" in result.stderr


@pytest.mark.parametrize("command", COMMANDS[:-1], ids=lambda command: command[0])
def test_a_deleted_working_directory_is_named(backlog, command, monkeypatch):
    (gone := backlog.parent / "gone").mkdir()
    monkeypatch.chdir(gone)
    gone.rmdir()
    result = run(*command, backlog)
    assert result.exit_code == 2 and "working directory" in result.stderr


def test_a_query_that_is_not_utf8_is_refused(backlog):
    result = run("search", "caf\udce9", backlog)
    assert result.exit_code == 2 and "UTF-8" in result.stderr


@pytest.mark.parametrize("option", ["--name", "--default-actor", "--text-column"])
def test_other_arguments_that_are_not_utf8_crash_nothing(backlog, option):
    backlog.write_text("Print labels.\n")
    assert [run("generate", backlog, option, "caf\udce9").exit_code for _ in range(2)] in ([0, 0], [2, 2])
