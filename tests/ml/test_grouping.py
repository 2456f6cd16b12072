"""Packages by meaning, and their names."""

import random
from collections import Counter

import pytest
from support import CORPUS

from req2uml.ml.extraction.compose import compose_all
from req2uml.ml.grouping import group
from req2uml.project.cached_tagger import embed
from req2uml.readers.labelled import read_labelled
from req2uml.requirements import Requirement, Source

SUBJECTS = {"Loan requests": "loan request", "Parking permits": "parking permit", "Lab samples": "lab sample"}
STORIES = [
    f"As a clerk, I want to {verb} a {thing}."
    for verb in ("create", "view", "edit", "delete", "archive")
    for thing in SUBJECTS.values()
]


def packages(found):
    return {requirement["text"]: requirement["package"] for requirement in found["requirements"]}


def test_packages_follow_the_subject_and_are_named_for_it(analyzed):
    assert all(SUBJECTS[name] in text for text, name in packages(analyzed(*STORIES)).items())


@pytest.mark.parametrize("count", [1, 2, 5, 15])
def test_the_number_of_packages_can_be_set(analyzed, count):
    assert len(set(packages(analyzed(*STORIES, options=["--packages", count])).values())) == count


@pytest.mark.parametrize(
    "lines", [STORIES[:1], STORIES[:2], STORIES[:1] * 6, ["It is so.", "So be it.", "Do it.", "As it was."]]
)
def test_tiny_or_uniform_input_gets_a_named_package(analyzed, lines):
    assert all(packages(analyzed(*(f"R-{i}: {line}" for i, line in enumerate(lines)))).values())


@pytest.fixture(scope="module")
def large():
    examples = read_labelled([CORPUS / "held-out"])
    texts = [example.text for example in examples]
    readings = compose_all([Requirement(text, Source("")) for text in texts], [e.tagging for e in examples])
    return list(zip(texts, readings, strict=True)), embed(texts)


def test_a_large_input_is_nested_without_litter(large):
    paths = group(*large, count=8)
    assert max(map(len, paths)) > 1
    assert min(Counter(paths).values()) > 1
    assert all(len(set(path)) == len(path) and all(len(name.split()) <= 5 for name in path) for path in paths)


@pytest.mark.parametrize("size", [80, 580])
def test_the_order_of_rows_changes_nothing(large, size):
    items, vectors = large
    order = random.Random(size).sample(range(size), size)
    paths = group(items[:size], vectors[:size])
    assert group([items[i] for i in order], vectors[order]) == [paths[i] for i in order]
