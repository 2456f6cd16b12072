"""No figure on the study requirements in ../shared may fall by more than 0.01 from the one in docs/figures.md."""

import re

import pytest
from shared_scores import figures
from support import ROOT, shared

import req2uml

DOCUMENTED = dict(
    re.findall(r"^\| `([a-z_.]+)` \|[^|]*\| (\d\.\d+) \|", (ROOT / "docs" / "figures.md").read_text("utf-8"), re.M)
)


@pytest.mark.parametrize("data", ["stories", "requirements", "names", "groups", "kinds", "functions"])
def test_real_requirements(data):
    shared("score.py")
    assert {name: value for name, value in figures(data).items() if value < float(DOCUMENTED[name]) - 0.01} == {}


def test_held_out_systems():
    scores = {score.label: score.f1 for score in req2uml.evaluate()}
    assert scores["relation"] >= 0.8
    assert min(scores["timing pattern"], scores["timing bound"]) >= 0.9
