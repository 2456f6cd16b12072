"""Different functions get different names, and one function in two wordings gets one."""

from arranging import embed, ids

from req2uml.commands.analyze import arrange
from req2uml.elements.context import in_context
from req2uml.ml.extraction.compose import compose_all
from req2uml.ml.records import DOUBTFUL
from req2uml.ml.training.markup import parse_document
from req2uml.options import Options
from req2uml.requirements import Intake, Requirement, Source


def analysed(*lines, after=None):
    examples = parse_document("\n".join(f"output | {line}" for line in lines), "depot.txt")
    requirements = tuple(Requirement(each.text, Source("depot.txt", line)) for line, each in enumerate(examples, 1))
    intake, readings = in_context(Intake(requirements), compose_all(requirements, [each.tagging for each in examples]))
    vectors = embed([each.text for each in examples])
    return arrange(intake, readings, vectors, Options(classes=False), after and after.state, embed)


def names(*lines):
    return set(ids(analysed(*lines).model.use_cases))


PARKED = "A [clerk|A] can [list|EQ] the [vans|O] parked at the depot."
HIRED = "A [clerk|A] can [list|EQ] the [vans|O] hired by schools."


def test_namesakes_keep_the_words_that_tell_them_apart():
    assert names(PARKED) == {"List vans"}
    assert names(PARKED, HIRED) == {"List vans parked at depot", "List vans hired by schools"}


def test_adding_to_two_wholes_is_two_functions():
    route, depot = (f"[Add|EI] a [van|O] to a {whole} at any time." for whole in ("route", "depot"))
    assert names(route) == {"Add van to route"}
    assert names(route, "[Add|EI] a [van|O].") == {"Add van"}
    assert names(route, depot) == {"Add van to route", "Add van to depot"}


def test_messages_differ_by_their_occasion():
    lines = [
        f"When a van {event}, the system shall [notify|EO] the [clerk|A O]." for event in ("breaks down", "is late")
    ]
    assert names(*lines) == {"Notify clerk when van breaks down", "Notify clerk when van is late"}


def test_a_use_case_keeps_its_id_when_it_gets_a_namesake():
    first = analysed(PARKED)
    second = analysed(PARKED, HIRED, after=first)
    assert ids(second.model.use_cases)["List vans parked at depot"] == ids(first.model.use_cases)["List vans"]


def test_weak_names_and_doubtful_merges_rank_below_plain_use_cases():
    analysis = analysed(
        "[Wash|EI] a [van|O].",
        "[Receive|EO] a [reminder|O].",
        "[Park|EI] [vans|O] at night.",
        "[Park|EI] [vans|O] abroad.",
    )
    plain, vague, merged, _ = (entry.reading.goals[0] for entry in analysis.entries)
    assert (plain.doubts, vague.doubts, merged.doubts) == ((), ("vague_name",), ("doubtful_merge",))
    assert vague.confidence < DOUBTFUL < merged.confidence < plain.confidence


def test_a_use_case_keeps_its_id_when_the_same_text_is_read_with_another_verb():
    first = analysed("A [clerk|A] can [open|EQ=view] a [van|O].")
    second = analysed("A [clerk|A] can [open|EQ] a [van|O].", after=first)
    assert ids(second.model.use_cases)["Open van"] == ids(first.model.use_cases)["View van"]


def test_one_function_in_other_words_stays_one():
    assert names(PARKED, PARKED.replace("clerk", "driver").replace("the depot", "a depot")) == {"List vans"}
    assert len(names("[Create|EI] a [rota|O] for drivers.", "[Make|EI] [rotas|O] quickly.")) == 1
    assert len(names("[Edit|EI] a [van|O].", "[Change|EI] the [details|O] [of registered vans|M].")) == 1
    assert len(names("[Delete|EI] a [van|O] from the fleet.", "[Remove|EI] a [van|O] that was sold.")) == 1
