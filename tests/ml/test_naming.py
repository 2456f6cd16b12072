"""From spans to names, with the spans given so that nothing depends on the tagger."""

import pytest

from req2uml.ml.extraction.compose import compose
from req2uml.ml.languages.en.word_forms import base_verb, plural, singular
from req2uml.ml.training.markup import parse_line


def names(markup):
    example = parse_line(f"input | {markup}")
    return [goal.name for goal in compose(example.text, example.tagging).goals]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("[Orders|O] can be [cancelled|EI].", ["Cancel order"]),
        ("[Removal|EI] of [PDF drafts|O]", ["Remove PDF draft"]),
        ("[Set|EI] the [billing|S] and [shipping address|O]", ["Set billing address", "Set shipping address"]),
        ("[Enter|EI] name and town of a [supplier|D]", ["Enter supplier details"]),
        ("[Hitch|EI] [trailers|O] [to the tractors|M]", ["Hitch trailers to tractors"]),
        ("Shepherds [signin in|EQ] the lambing shed.", ["Sign in"]),
        ("[Wind|EI] the [sluice|O] [up|P] or down.", ["Wind up sluice", "Wind down sluice"]),
        ("[Enable|EI] [TCP/IP|O]", ["Enable TCP/IP"]),
        ("[Search|EQ] [by colour|M]", ["Search by colour"]),
        ("[Know when|EQ] a [job|O] fails", ["Know job"]),
    ],
)
def test_names(markup, expected):
    assert names(markup) == expected


def test_a_name_has_at_most_seven_words():
    [name] = names("[Print|EQ] the [big red old first class air mail label|O] [for the parcel|M]")
    assert name == "Print old first class air mail label"


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("status", "statuses"),
        ("head of year", "heads of year"),
        ("API", "APIs"),
        ("thing", "things"),
        ("房型", "房型"),
        ("Shelf", "Shelves"),
        ("criterion", "criteria"),
        ("tea leaf", "tea leaves"),
        ("webhook", "webhooks"),
    ],
)
def test_number(one, many):
    assert (plural(one), singular(many)) == (many, one)


@pytest.mark.parametrize("word", ["yes", "version", "portal", "lens", "always"])
def test_a_word_that_only_looks_inflected_stays(word):
    assert (singular(word), base_verb(word)) == (word, word)


@pytest.mark.parametrize(
    ("word", "verb"),
    [("rerouted", "reroute"), ("cancellable", "cancel"), ("approvals", "approve"), ("geotagged", "geotag")],
)
def test_the_verb_behind_a_word(word, verb):
    assert base_verb(word) == verb
