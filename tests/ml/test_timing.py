"""The bounds of timing requirements, with the spans given so that nothing depends on the tagger."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from req2uml.ml.extraction.compose import compose
from req2uml.ml.languages.en.quantities import quantities
from req2uml.ml.training.markup import parse_line


def timing(pattern, words):
    example = parse_line(f"quality {pattern} | {words}")
    return compose(example.text, example.tagging).timing


@pytest.mark.parametrize(
    ("words", "value", "unit", "high"),
    [
        ("1,500 ms", 1500, "millisecond", None),
        ("0,5 s", 0.5, "second", None),
        ("twenty-four hours", 24, "hour", None),
        ("three working days", 3, "working day", None),
        ("a hundred and twenty seconds", 120, "second", None),
        ("two point five seconds", 2.5, "second", None),
        ("two and a half hours", 2.5, "hour", None),
        ("an hour and a half", 1.5, "hour", None),
        ("half a day", 0.5, "day", None),
        ("three quarters of an hour", 0.75, "hour", None),
        ("a tenth of a second", 0.1, "second", None),
        ("1 1/2 weeks", 1.5, "week", None),
        ("2½ days", 2.5, "day", None),
        ("2 minutes and 30 seconds", 150, "second", None),
        ("a 45-minute", 45, "minute", None),
        ("3 to 6 weeks", 3, "week", 6),
        ("10-20 ms", 10, "millisecond", 20),
        ("between four and nine days", 4, "day", 9),
        ("between 1 hour and 90 minutes", 1, "hour", 1.5),
        ("500 ms to 2 s", 500, "millisecond", 2000),
        ("40 ± 5 s", 35, "second", 45),
        ("200 times a second", 200, "per second", None),
        ("twice daily", 2, "per day", None),
        ("2,400 sealed jars per hour", 2400, "sealed jar per hour", None),
        ("1.5 million pulses/day", 1_500_000, "pulse per day", None),
        ("60 calls per 15 minutes", 60, "call per 15 minutes", None),
        ("6 hours a week", 6, "hour per week", None),
        ("bi-weekly", 2, "week", None),
        ("every evening", 1, "day", None),
        ("each Tuesday", 1, "week", None),
        ("every other month", 2, "month", None),
        ("every quarter of an hour", 0.25, "hour", None),
        ("quarterly", 3, "month", None),
    ],
)
def test_amounts(words, value, unit, high):
    [bound] = timing("duration", f"The kiln runs [{words}|B].").bounds
    assert (bound.value, bound.unit, bound.max if bound.min != bound.max and high else None) == (value, unit, high)


@pytest.mark.parametrize(
    ("pattern", "words", "least", "most"),
    [
        ("deadline", "The kiln stops [in|T] [4 s|B].", None, 4),
        ("deadline", "The kiln stops [within|T] three and [a half seconds|B].", None, 3.5),
        ("deadline", "The kiln shall not take [more than|T] [4 s|B] to stop.", None, 4),
        ("deadline", "If the kiln is not shut, it stops [within|T] [4 s|B].", None, 4),
        ("deadline", "Glazes are ordered [no later than|T] [4 days|B] before the firing.", 4, None),
        ("duration", "The kiln cools [for|T] [4 hours|B].", 4, 4),
        ("duration", "The kiln cools [for|T] [4 hours|B] or more.", 4, None),
        ("duration", "The kiln cools [for|T] a minimum of [4 hours|B].", 4, None),
        ("duration", "The kiln is ready [98%|B] [of the time|T].", 98, None),
        ("period", "The kiln is swept at least [every|T] [4 days|B].", None, 4),
        ("period", "The kiln is swept at least [twice a week|T].", 2, None),
        ("period", "The kiln is swept [every night|T].", 1, 1),
        ("period", "The kiln fires [90 mugs|B] [per day|T].", 90, None),
        ("period", "The kiln fires up to [90 mugs|B] [per day|T].", None, 90),
    ],
)
def test_least_and_most(pattern, words, least, most):
    found = timing(pattern, words)
    assert (found.pattern, [(bound.min, bound.max) for bound in found.bounds]) == (pattern, [(least, most)])


def test_a_wait_is_no_deadline():
    found = timing("deadline", "The door unlocks [no earlier than|T] [9 hours|B] after the burner goes out.")
    [bound] = found.bounds
    assert (found.pattern, bound.min, bound.max, bound.event) == ("precedence", 9, None, "after the burner goes out")


def test_the_event_may_open_the_sentence():
    [bound] = timing("deadline", "When the flame dies, the gas stops [within|T] [2 s|B].").bounds
    assert bound.event == "When the flame dies"


@pytest.mark.parametrize(
    ("words", "value", "unit"), [("06:00", None, None), ("4 pm", None, None), ("3 turns", 3, "turn")]
)
def test_what_is_no_amount_of_time(words, value, unit):
    [bound] = timing("deadline", f"The wheel stops [by|T] [{words}|B].").bounds
    assert (bound.text, bound.value, bound.unit) == (words, value, unit)


def test_a_frequency_is_a_period_only_where_something_is_delivered():
    assert timing("", "The studio issues potters a fortnightly bill.").bounds[0].value == 2
    assert timing("", "Potters open the fortnightly bill.") is None


_WORDS = "0 1,000 2.5 1/2 ½ a and half point to - ± per / between every other twice times ms s day % daily k ſ İ"


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(_WORDS.split()), st.sampled_from([" ", " ", ""])), max_size=9))
def test_any_words_give_ordered_amounts(pieces):
    for quantity in quantities("".join(word + space for word, space in pieces)):
        assert quantity.unit
        assert quantity.high is None or quantity.value <= quantity.high
