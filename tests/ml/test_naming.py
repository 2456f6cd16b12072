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
        ("[Know when|EQ] a [job|O] fails", ["See when job fails"]),
        ("[See|EQ] which [vans|O] [are overdue|M]", ["See overdue vans"]),
        ("[See|EQ] which [vans|O] [are under repair|M]", ["See vans under repair"]),
        ("[See|EQ] which [vans|O] [have not returned|M]", ["See vans that have not returned"]),
        ("[See|EQ] which [vans|O] need new tyres, so that I can plan.", ["See vans that need new tyres"]),
        ("[Find|EQ] [drivers|O] [who speak Welsh|M]", ["Find drivers who speak welsh"]),
        ("[Know|EQ] if my [van|O] [is insured|M]", ["See whether van is insured"]),
        ("[See|EQ] how many [vans|O] [are free|M]", ["See how many vans are free"]),
        ("[Keep|EI] [track|O] [of deposits|M]", ["Track deposits"]),
        ("[Provide|EI] a [rota generation function|O]", ["Generate rota"]),
        ("I want to be [alerted|EO] when a van leaves its route.", ["Alert when van leaves route"]),
        ("[Receive|EO] a [reminder|O] about the MOT.", ["Receive reminder about MOT"]),
        ("If a van is dirty, then [it|O] is [washed|V].", ["Wash van"]),
        ("[Record|EI] the [mileage|O] of the hired vans at the depot.", ["Record mileage of hired vans"]),
        ("[Hire|EI] various [types|O] [of trailers|M]", ["Hire trailer"]),
        ("[Negotiate|EI] directly with the [garage|O]", ["Negotiate with garage"]),
        ("[Link|EI] a [trailer|O] to the van at the gate.", ["Link trailer to van"]),
        ("[Inform|EO] the [driver|O] that the van is ready.", ["Inform driver that van is ready"]),
        ("[Check|EQ] the [driver's licence|O]", ["Check driver licence"]),
        ("[Pick|EI] a [suitable van|O1] and [create|EI] a [new rota|O2]", ["Pick van", "Create rota"]),
        ("[Park|EI] [vans|O] [quickly|M]", ["Park van"]),
        ("[Load|EI] a [set|O] of routes", ["Load route"]),
        ("[Export|EQ] the [rota|O] as PDF.", ["Export rota as PDF"]),
        ("[Save|EI] the [rota|O] to the database.", ["Save rota"]),
        ("[Edit|EI] or [add|EI] a [stop|O] [to the route|M]", ["Edit stop", "Add stop to route"]),
        ("[Correct|EI] my [details|O]", ["Correct own details"]),
        ("[View|EQ] a [van|O] and its [status|O]", ["View van", "View van status"]),
        ("[Warn|EO] the [driver|O] [if the tank|M] is low.", ["Warn driver if tank is low"]),
        ("I am [notified|EO] of the [delay|O].", ["Notify of delay"]),
        ("[Know|EQ] that my [van|O] [is clean|M]", ["See whether van is clean"]),
        ("[See|EQ] if I have paid the [fee|O].", ["See whether I have paid fee"]),
        ("[Track|EQ] which [driver|O] [took the van|M]", ["Track which driver took van"]),
        ("I want to be [added|EI] to a [waiting list|O].", ["Add to waiting list"]),
        ("Drivers [log in|EQ] with a badge.", ["Log in"]),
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
