"""Slips of the tagger that a sentence's grammar mends. The markup is what the tagger might have said."""

from dataclasses import replace

import pytest

from req2uml.ml.extraction.compose import compose
from req2uml.ml.languages import en
from req2uml.ml.training.markup import parse_line


def read(line, **more):
    example = parse_line(line)
    return compose(example.text, en.mended(example.text, replace(example.tagging, **more)))


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("As a [driver|A] [parking|EI] a [van|O1], I want to [see|EQ] the [bays|O2].", ["See bay"]),
        ("As a [driver|A], I want to [open|EI] a [ticket|O1] to [report|EI] a [dent|O2].", ["Open ticket"]),
        ("As a [driver|A], I want to [wash|EI] and to [park|EI] a [van|O].", ["Wash van", "Park van"]),
        ("As a [driver|A], I want to [formally|EI] [contest|EI] a [fine|O].", ["Contest fine"]),
        ("As a [clerk|A], I want to [create|EI] a [way|O] for drivers to report dents.", ["Report dent"]),
        ("As an [auditor|A], I want to have full access to the ledgers.", ["Access ledger"]),
        ("As a [tenant|A], I want to [see|EQ] if I [paid all|M] the [fees|O].", ["See whether I paid fees"]),
        ("The shop shall support the [assembly|EI=assemble] of [kits|O].", ["Assemble kit"]),
        ("The gate shall [prevent|EI] [tailgating|O].", []),
    ],
)
def test_slips(markup, expected):
    assert [goal.name for goal in read(f"input | {markup}").goals] == expected


def test_sure_cues_of_timing():
    assert read("output | The van is released only once the deposit has cleared.").timing.pattern == "precedence"
    assert not read("output response | The rota is [printed|EQ] [on|T] request.").timing


def test_a_wish_is_a_function_unless_the_tagger_is_sure_of_a_quality():
    line = "quality | As a mechanic, I want to calibrate the brake tester in the morning."
    [goal] = read(line, kind_confidence=0.5).goals
    assert (goal.name, goal.actors) == ("Calibrate brake tester", ("mechanic",))
    assert not read(line).goals
    assert read(line.replace("quality", "other")).goals
