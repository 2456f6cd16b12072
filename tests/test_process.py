"""The installed command leaves without Python's own clean-up, and must lose neither output nor status by it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import run


@pytest.mark.parametrize(
    ("arguments", "status"),
    [(["analyze", "own.txt", "--json"], 0), (["lint", "own.txt"], 1), (["analyze", "missing.txt"], 2)],
)
def test_a_process_ends_as_the_command_does(tmp_path, monkeypatch, arguments, status):
    monkeypatch.chdir(tmp_path)
    Path("own.txt").write_text("As a baker, I want to print labels quickly, etc.\n")
    buffered = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    program = [sys.executable, "-c", "from req2uml.cli.main import start; start()"]
    ended = subprocess.run([*program, *arguments], capture_output=True, encoding="utf-8", env=buffered, check=False)
    expected = run(*arguments)
    assert (ended.returncode, ended.stdout, ended.stderr) == (status, expected.stdout, expected.stderr)
