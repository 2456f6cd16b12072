"""Readings and the facts of classes come out of the memo as they went in, and only while they still hold."""

import random

from support import EXAMPLES

import req2uml
from req2uml.scratch import memo

PROSE = [
    "The warden shall inspect each cabin every other day. They shall then file a report with its date and status.",
    "The ranger shall be able to rent a canoe. They shall record the colour of the paddle.",
    "Each canoe has a paddle, a number and a length.",
    "The colour of a paddle shall be shown on the cabin's board.",
]


def test_a_run_with_the_last_runs_results_equals_one_without(tmp_path):
    stories = [line for line in (EXAMPLES / "backlog.txt").read_text("utf-8").splitlines() if "I want" in line]
    file, last, chance = tmp_path / "camp.txt", {}, random.Random(0)
    for _ in range(4):
        file.write_text("\n\n".join([*chance.sample(stories, 3), *stories[:50], *chance.sample(PROSE, 3)]), "utf-8")
        with memo.using(last) as used:
            remembering = req2uml.analyze(file)
        assert not last or all(used[kind].keys() & last[kind].keys() for kind in ("reading", "facts"))
        assert repr(remembering.model) == repr(req2uml.analyze(file).model)
        last = used
