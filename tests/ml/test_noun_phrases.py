"""What the grammar alone makes of a sentence."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from req2uml.ml.languages import en, zh
from req2uml.ml.languages.phrases import TOPIC
from req2uml.ml.records import Reading, Span, Thing


def said(text, *types, language=en, things=()):
    """Each link as its head, verb, multiplicity and dependent."""
    marked = tuple(Thing("class", Span(text.index(name), text.index(name) + len(name))) for name in things)
    phrases, links = language.classes.parse(text, Reading("other", things=marked))
    names = {TOPIC: "it"} | {at: phrase.span.of(text) for at, phrase in enumerate(phrases)}
    parts = (
        (names[head], verb, phrases[at].multiplicity, names[at]) for type_, head, at, verb in links if type_ in types
    )
    return ["/".join(filter(None, each)) for each in parts]


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("Each boat has signed at least two permits.", "boat/signs/2..*/permits"),
        ("Buoys can be attached to any number of chains.", "Buoys/is attached to/0..*/chains"),
        ("One boat may carry one dinghy.", "boat/carries/0..1/dinghy"),
        ("A boat cannot be in two berths.", ""),
        ("A boat must not hold more than 3 open permits.", "boat/holds/0..3/open permits"),
        ("A crew consists of between two and six sailors.", "crew/consists of/2..6/sailors"),
        ("A boat is moored either at a buoy or a quay.", "boat/is moored at/buoy; boat/is moored at/quay"),
        ("The owner of a boat pays one invoice.", "boat/has/owner; owner/pays/1/invoice"),
        ("Skippers sign up for races.", "Skippers/signs up for/races"),
        ("A boat is given a permit.", "boat/permit"),
        ("A crane has a reach, and lifts boats.", "crane/has/reach; crane/lifts/boats"),
        ("Tugs pull barges, whose tonnage is known.", "Tugs/pulls/barges; barges/has/tonnage"),
        ("A tug has a cabin, the width of which is known.", "tug/has/cabin; cabin/has/width"),
        ("Pilots (name, rank) guide the ships.", "Pilots/has/name; Pilots/has/rank; Pilots/guides/ships"),
        ("It carries a flag.", "it/carries/flag"),
        ("If a boat sinks, the warden writes a report.", "warden/writes/report"),
    ],
)
def test_who_has_or_does_what(text, links):
    assert "; ".join(said(text, "has", "of", "acts")) == links


@pytest.mark.parametrize(
    "text",
    [
        "There are two kinds of boats: yachts and tugs.",
        "All boats are either yachts or tugs.",
        "The yachts and tugs are boats.",
    ],
)
def test_kinds(text):
    assert said(text, "kind") == ["boats/yachts", "boats/tugs"]


@pytest.mark.parametrize(
    ("between", "link"), [("包含一到多件", "包含/1..*"), ("最多对应两个", "对应/0..2"), ("的", "拥有")]
)
def test_chinese(between, link):
    found = said(f"一个订单{between}商品", "has", "acts", language=zh, things=("订单", "商品"))
    assert found == [f"订单/{link}/商品"]


@given(
    st.lists(st.sampled_from("a boat 's of which , and ( ) is has not it up kinds-of : two 3 - moored by my".split()))
)
def test_any_order_of_words_gives_links_between_its_phrases(words):
    text = " ".join(words).replace("kinds-of", "kinds of")
    phrases, links = en.classes.parse(text, Reading("other"))
    assert all(phrase.noun.of(text) and phrase.span.start <= phrase.noun.start for phrase in phrases)
    assert all(TOPIC <= link.head < len(phrases) and 0 <= link.dependent < len(phrases) for link in links)
