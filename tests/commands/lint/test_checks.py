from dataclasses import replace

import pytest
from arranging import embed
from support import labelled

import req2uml
from req2uml.commands.analyze import arrange
from req2uml.corrections import Alias


def findings(*lines, confidence=1.0, **options):
    intake, readings, _ = labelled("\n".join(lines))
    readings = [replace(reading, confidence=confidence) for reading in readings]
    options = req2uml.Options(**options)
    vectors = embed([requirement.text for requirement in intake.requirements])
    return req2uml.lint(arrange(intake, readings, vectors, options, embed=embed), options)


def codes(*lines, **options):
    return [finding.code for finding in findings(*lines, **options)]


@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("no-actor", "output | [Export|EQ] [timesheets|O]"),
        ("no-actor", "transformation | [Parcels|O] can be [redirected|EI]."),
        ("no-goal", "input | As a [porter|A], I want to"),
        ("no-goal", "other | As a [porter|A], I want to, so that I save time."),
        ("no-goal", "input | As a [porter|A], I want a radio integration."),
        ("several-goals", "input | As a [porter|A], I want to [create|EI], [edit|EI] and [void|EI] [slips|O]."),
        ("several-goals", "input | A [porter|A] can [book|EI] a [trolley|O1] and then [print|EQ] a [badge|O2]."),
        ("vague-word", "quality | The rota shall be user-friendly."),
        ("vague-word", "input | A [porter|A] can [log|EI] [moves|O] of beds, chairs etc."),
        ("no-time-bound", "quality deadline | The rota shall load [quickly|T]."),
        ("no-time-bound", "quality | Logs are purged from time to time."),
        ("no-time-bound", "quality | The kiln cools for a reasonable time before its door unlocks."),
    ],
)
def test_a_fault(code, line):
    assert codes(line) == [code]


@pytest.mark.parametrize(
    "line",
    [
        "input | As a [porter|A], I want to [log|EI] a [move|O], so that I can easily and quickly find it.",
        "input | As a [porter|A], I want to [log|EI] a [move|O], because it is easier.",
        "transaction | The system shall [rebuild|V] the [index|O].",
        "input | As a porter, I want to [log|EI] a [move|O].",
        "transaction | The system shall [calculate|EO] the [overtime|O].",
        "transformation | A [nurse|A] can [approve|EI] or [reject|EI] a [swap|O].",
        "input | Visitors must not enter the ward.",
        "input | A badge number has eight digits.",
        "input | As a [porter|A], I want to swap shifts.",
        "input | A [porter|A] can [print|EQ] [badges|O] and [labels|O].",
        "input | A [porter|A] can [sign|EI] and [submit|EI] a [slip|O].",
        "input | A [porter|A] can [take|EI] a [photo|O1] and [write|EI] a [caption|O2] for it.",
        "quality deadline | The rota shall load quickly, [within|T] [2 seconds|B].",
        "quality | Logs are purged regularly, every 30 days.",
        'output | A [porter|A] can [view|EQ] the [tab|O] "Easy jobs" and the Fast Lane.',
        "output | A [porter|A] can [view|EQ] [/etc/rota|O] and how fast a lift is.",
        "other | This document makes reading easy.",
    ],
)
def test_no_fault(line):
    assert codes(line) == []


def test_an_actor_from_elsewhere_is_enough():
    line = "output | [Export|EQ] [timesheets|O]"
    assert codes(line, default_actor="user") == []
    assert "no-actor" not in codes(line, "output | A [clerk|A] can [export|EQ] [timesheets|O] for the ward.")
    assert codes("input | A [clerk|A1] who [books|EI] a [bed|O1] always [checks|EQ includes1] the [ward|O2].") == []


def test_a_doubtful_reading_is_not_blamed_on_the_author():
    lines = "output | [Export|EQ] [timesheets|O]", "input | As a [porter|A], I want a radio integration."
    assert codes(*lines, confidence=0.5) == []


def test_duplicates_but_not_parallel_requirements():
    story = "output | As a [porter|A], I want to [search|EQ] [jobs|O] by {}, so that I can plan the rest of my day."
    [finding] = findings(*(story.format(field) for field in ("ward", "date of request", "the ward")))
    assert str(finding).startswith("labelled.txt:3: near-duplicate Says much the same as labelled.txt:1.")
    assert codes(story.format("urgent status"), story.format("non-urgent status")) == []


def test_one_actor_under_several_names():
    names = {"administrator": "rota", "Administrators": "ward", "admin": "lift", "clerk": "bed"}
    lines = [f"input | The [{name}|A] can [add|EI] a [{thing}|O]." for name, thing in names.items()]
    assert list(map(str, findings(*lines))) == [
        "labelled.txt:3: actor-names 'admin' (1 requirement) and 'administrator' (2) are one actor. Use one name."
    ]
    assert codes(*lines, corrections=(Alias(actor="administrator", names=("admin",)),)) == []


def test_the_projects_own_words():
    lines = "quality | The lift shall be robust.", "quality | The rota shall be world class."
    [finding] = findings(*lines, tables={"lint": {"allowed_words": ["Robust"], "vague-words": ["world-class", ""]}})
    assert finding.message.startswith("'world class' cannot be tested.")
