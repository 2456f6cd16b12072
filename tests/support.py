"""What several test modules need."""

import json
import os
from pathlib import Path

import pytest
from click.testing import CliRunner

from req2uml.cli.main import main
from req2uml.ml.extraction.compose import compose_all
from req2uml.ml.training.markup import parse_document
from req2uml.project.cached_tagger import embed
from req2uml.requirements import Intake, Requirement, Source

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
CORPUS = ROOT / "ml" / "corpus"


def needs(available, what):
    """Skip a test that lacks a tool or an extra; in CI, where all is installed, fail it."""
    if not available:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


def shared(relative):
    """A path in the reference material beside the checkout."""
    path = ROOT.parent / "shared" / relative
    needs(path.exists(), f"../shared/{relative}")
    return path


def run(*arguments, stdin=None):
    """Run the command in this process. A crash is raised; the result has exit_code, stdout and stderr."""
    return CliRunner().invoke(main, [str(argument) for argument in arguments], input=stdin, catch_exceptions=False)


def run_json(*arguments):
    result = run(*arguments, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def labelled(markup, *, sections=False):
    """Intake, readings and vectors of text in the corpus's markup: the readings do not depend on the tagger."""
    examples = parse_document(markup, "labelled.txt")
    requirements = tuple(
        Requirement(example.text, Source("labelled.txt", line), structure=(example.section,) if sections else ())
        for line, example in enumerate(examples, start=1)
    )
    readings = compose_all(requirements, [example.tagging for example in examples])
    return Intake(requirements), readings, embed([example.text for example in examples])
