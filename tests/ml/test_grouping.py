"""Packages by meaning, and their names."""

import random
import re
from collections import Counter
from math import comb

import numpy as np
import pytest
from support import CORPUS

from req2uml.ml.extraction.compose import compose_all
from req2uml.ml.grouping import communities, group
from req2uml.ml.grouping.names import name_groups
from req2uml.ml.search.vectors import unit
from req2uml.project.cached_tagger import TaggerExtractor, embed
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


def names_of(*groups):
    texts = [text for own in groups for text in own]
    readings, _ = TaggerExtractor(None).read([Requirement(text, Source("")) for text in texts], None)
    parts = [[texts.index(text) for text in own] for own in groups]
    return name_groups(list(zip(texts, readings, strict=True)), parts, taken=())


@pytest.mark.parametrize(
    ("sentence", "wrong"),
    [
        ("He shall {} it.", "he"),
        ("The clerk shall {} it in a half second.", "second"),
        ("The clerk shall {} it with a click.", "click"),
        ("The clerk shall {} the complete data.", "complete"),
        ("The clerk shall {} the people living there.", "living"),
        ("The clerk shall {} it on the ferries.org site.", "ferries"),
        ("The clerk shall {} it in the Kilnbase.", "kilnbases"),
        ("The clerk shall {} the ice.", "ices"),
        ("FerryDesk shall {} it.", "ferrydesk"),
    ],
)
def test_what_is_no_subject_names_no_package(sentence, wrong):
    [name] = names_of([sentence.format(verb) for verb in ("view", "find", "select")])
    assert not re.search(rf"\b{wrong}s?\b", name.lower())


def test_the_product_names_no_package():
    things = (("oars", "buoys"), ("maps", "tides"), ("fees", "bills"))
    names = names_of(*([f"The boat yard shall list the {thing}." for thing in own] for own in things))
    assert all(name.lower() in own for name, own in zip(names, things, strict=True))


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
def test_one_random_order_gives_the_same_as_another(large, size):
    items, vectors = large

    def paths(seed):
        order = random.Random(seed).sample(range(size), size)
        return dict(zip(order, group([items[i] for i in order], vectors[order]), strict=True))

    assert paths(1) == paths(2)


def agreement(labels, others):
    """The share of the pairs that either puts together on which both agree."""
    both, one, other = (
        sum(comb(size, 2) for size in Counter(row).values())
        for row in (zip(labels, others, strict=True), labels, others)
    )
    return both / (one + other - both)


@pytest.fixture(scope="module")
def backlog():
    examples = read_labelled([CORPUS / "held-out" / "plant-swapping-backlog.txt"])
    return {example.text: example.section for example in examples if example.tagging.kind != "other"}


def test_the_authors_order_brings_packages_closer_to_their_sections(analyzed, backlog):
    def score(texts):
        found = packages(analyzed(*texts))
        return agreement([backlog[text] for text in found], list(found.values()))

    assert score(backlog) > 1.5 * score(random.Random(0).sample(list(backlog), len(backlog)))


def test_ids_give_the_order_however_the_rows_are_sorted(analyzed, backlog):
    rows = [f"PS-{number}: {text}" for number, text in enumerate(backlog, 1)]
    assert packages(analyzed(*sorted(rows, key=len))) == packages(analyzed(*backlog))


def test_late_additions_join_their_subjects_and_make_no_package():
    chance = np.random.default_rng(0)
    subjects = np.concatenate([np.repeat(np.arange(5), 10), np.tile(np.arange(5), 3)])
    vectors = unit((chance.normal(size=(5, 200))[subjects] + 2 * chance.normal(size=(65, 200))).astype(np.float32))
    labels, in_run = communities.find(vectors, vectors, np.arange(65), None, thorough=True)
    assert agreement(subjects, labels) == 1
    assert in_run[:50].all()
    assert not in_run[52:].any()
