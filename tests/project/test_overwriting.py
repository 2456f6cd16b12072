"""No command's -o takes the place of an input, a config or a model's file."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import run

STORY = "As a baker, I want to print labels.\n"
COMMANDS = {
    "lint": ["lint", "own.txt"],
    "analyze": ["analyze", "own.txt"],
    "size": ["size", "own.txt"],
    "search": ["search", "labels", "own.txt"],
    "diff": ["diff", "model", "model"],
}
PROTECTED = [
    "listed.txt",
    "specs/deep/more.txt",
    "req2uml.toml",
    "model/model.uml",
    "model/model.notation",
    "model/req2uml.state",
    "model/plantuml/overview.puml",
    "model/svg/overview.svg",
    "model/report.html",
    "model/.project",
]


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    root = tmp_path_factory.mktemp("bakery")
    (root / "specs/deep").mkdir(parents=True)
    for name in ("own.txt", "listed.txt", "specs/deep/more.txt"):
        (root / name).write_text(STORY)
    (root / "req2uml.toml").write_text('inputs = ["listed.txt", "specs"]\n')
    assert run("generate", "--config", root / "req2uml.toml").exit_code == 0
    return root


@pytest.fixture(autouse=True)
def bakery(generated, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(generated, tmp_path / "bakery"))


def refuses(*arguments, target):
    before = Path(target).read_bytes()
    result = run(*arguments, "--json", "-o", target)
    return result.exit_code == 2 and "overwritten" in result.stderr and Path(target).read_bytes() == before


@pytest.mark.parametrize("command", COMMANDS)
def test_a_projects_files_are_safe_under_any_name(command):
    for number, name in enumerate(PROTECTED):
        Path(f"soft{number}").symlink_to(name)
        Path(f"hard{number}").hardlink_to(name)
        for target in (f"soft{number}", f"hard{number}"):
            assert refuses(*COMMANDS[command], target=target), name
    assert refuses(*COMMANDS[command], target="model/../listed.txt")


@pytest.mark.parametrize("name", ["listed.txt", "model/report.html"])
def test_they_are_safe_from_another_folder(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert refuses("lint", "bakery/own.txt", target=f"bakery/{name}")


def test_the_files_that_options_name_are_safe():
    Path("tagger").mkdir()
    for name in ("settings.txt", "queries.txt", "vectors.txt", "tagger/model.json"):
        Path(name).write_text("# mine\n")
    assert refuses("lint", "own.txt", target="own.txt")
    assert refuses("lint", "own.txt", "--config", "settings.txt", target="settings.txt")
    assert refuses("lint", "own.txt", "--config", "settings.txt", target="listed.txt")
    assert refuses("search", "own.txt", "--queries", "queries.txt", target="queries.txt")
    assert refuses("size", "own.txt", "--word-vectors", "vectors.txt", target="vectors.txt")
    assert refuses("analyze", "own.txt", "--model", "tagger", target="tagger/model.json")


def test_the_inputs_of_the_last_generation_are_safe():
    Path("req2uml.toml").unlink()
    assert run("generate", "own.txt", "-o", "second").exit_code == 0
    assert refuses("diff", "second", "second", target="own.txt")
    assert refuses("lint", "specs", "--folder", "second", target="own.txt")


def test_the_file_behind_standard_input_is_safe():
    command = [sys.executable, "-c", "from req2uml.cli.main import main; main()", "lint", "-", "-o", "own.txt"]
    with Path("own.txt").open() as stream:
        assert subprocess.run(command, stdin=stream, capture_output=True, check=False).returncode == 2
    assert Path("own.txt").read_text() == STORY


@pytest.mark.parametrize("target", ["own.txt", "model", "specs", "link"])
def test_training_takes_only_an_empty_place(target):
    Path("link").symlink_to("model")
    result = run("train", "own.txt", "-o", target)
    assert result.exit_code == 2 and "already holds" in result.stderr


@pytest.mark.parametrize("target", ["result.json", "model/result.json"])
def test_an_earlier_result_is_replaced(target):
    for command in COMMANDS.values():
        Path(target).write_text("old")
        run(*command, "-o", target)
        assert Path(target).read_text() != "old"
