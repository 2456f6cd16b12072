import json
from pathlib import Path

import pytest
from support import run

from req2uml.cli.lint import CODES
from req2uml.commands.lint import settings


@pytest.fixture
def backlog(project):
    rows = ["As a clerk, I want to add product.", "Pages shall load quickly.", "Forms shall be \x1b[1m intuitive."]
    project.write({f"S-{number}": ("Shop", text) for number, text in enumerate(rows, start=1)})
    return "backlog.csv"


def reported(*arguments):
    return [line.split()[1] for line in run("lint", *arguments).stdout.splitlines()]


def test_findings_go_to_stdout_and_set_the_exit_code(backlog):
    result = run("lint", backlog)
    assert result.exit_code == 1
    assert result.stdout.splitlines() == [
        "backlog.csv:3: no-time-bound 'quickly' sets no limit. Give a time or a rate.",
        "backlog.csv:4: vague-word 'intuitive' cannot be tested. Say what is meant, or leave it out.",
    ]
    assert "2 findings in 3 requirements" in result.stderr
    clean = run("lint", backlog, "--ignore", "vague-word,no-time-bound")
    assert (clean.exit_code, clean.stdout) == (0, "")


def test_json_and_csv(backlog):
    first, _ = json.loads(run("lint", backlog, "--json").stdout)["findings"]
    assert (first["code"], first["id"], first["source"]["line"], first["related"]) == ("no-time-bound", "S-2", 3, None)
    assert run("lint", backlog, "-o", "lint.csv").exit_code == 1
    assert "backlog.csv:3,S-2,no-time-bound," in Path("lint.csv").read_text(encoding="utf-8")


def test_options_add_to_the_table(backlog):
    Path("req2uml.toml").write_text('inputs = ["backlog.csv"]\n[lint]\nignore = ["vague-word"]\n')
    assert reported() == ["no-time-bound"]
    assert reported("--ignore", "no-time-bound") == []
    assert reported("--only", "vague-word") == ["vague-word"]


@pytest.mark.parametrize(
    ("arguments", "table", "message"),
    [
        (["--ignore", "vague"], "", "'vague' is not one of"),
        ([], 'ignore = ["vague"]', "req2uml.toml: [lint] 'ignore' has the unknown code 'vague'"),
        ([], "ignore = 3", "'ignore' must be a list"),
        ([], "ignored = []", "Did you mean 'ignore'?"),
    ],
)
def test_bad_settings(backlog, arguments, table, message):
    Path("req2uml.toml").write_text(f"[lint]\n{table}\n")
    result = run("lint", backlog, *arguments)
    assert result.exit_code == 2
    assert message in result.stderr


def test_the_help_lists_every_code():
    assert list(settings.CODES) == CODES
