import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import run_json, shared

from req2uml.ml.extraction.compose import compose
from req2uml.ml.languages.en import frames
from req2uml.ml.training.markup import parse_line


def evoked(text):
    return {found.span.of(text): found.frame for found in frames.shipped().evoked(text)}


def timing_frames(line):
    example = parse_line(line)
    return compose(example.text, example.tagging).timing.frames


@pytest.mark.parametrize(
    ("text", "word", "frame"),
    [
        ("The desk shall reply within 5 seconds.", "within", "Temporal_collocation"),
        ("Lockers within the building are free.", "within", "Interior_profile_relation"),
        ("She runs the company.", "runs", "Leadership"),
        ("The dog runs across the field.", "runs", "Self_motion"),
        ("The valve stays shut as long as it rains.", "as long as", "Conditional_occurrence"),
        ("The clerk SENT two parcels.", "SENT", "Sending"),
    ],
)
def test_context_chooses_the_frame(text, word, frame):
    assert evoked(text)[word] == frame


def test_the_two_parses_that_the_paper_prints():
    paper = shared("papers/temporal-frames.txt").read_text(encoding="utf-8")
    parses = [parse for parse in paper.split("•") if "}frameName=" in parse]
    assert len(parses) == 2
    for parse in parses:
        word, frame = re.search(r"\{(\w+)\}frameName=([\w ]+?) \{", parse).groups()
        text = re.sub(r"\{|\}frameName=[^{]+|\}frameElement=\w+", " ", parse.partition("\n")[0])
        assert evoked(text)[word] == frame.replace(" ", "_")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("quality duration | Logs are kept [for|T] [30 days|B].", ("Duration_relation",)),
        ("quality period | Backups run [nightly|T] [until|T] the move.", ("Frequency", "Time_vector")),
        ("quality deadline | Rosters are due [by|T] Friday.", ()),
    ],
)
def test_cues_evoke_only_frames_of_time(line, expected):
    assert timing_frames(line) == expected


def test_the_timing_table_shows_frames(tmp_path):
    file = tmp_path / "spec.txt"
    file.write_text("The system shall send the receipt within 5 seconds.\n")
    assert "Temporal_collocation" in str(run_json("analyze", file, "--table", "timing"))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["as", "long", "in", "İ", "5", "run", "zzz", "a", "图", "\t", "-"]) | st.text()))
def test_any_text_gives_ordered_spans_that_do_not_overlap(words):
    text = " ".join(words)
    edges = [edge for found in frames.shipped().evoked(text) for edge in (found.span.start, found.span.end)]
    assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])
