"""Each kind of sentence that breaks similar tools, in wordings that the corpus does not have."""

import pytest
from support import CORPUS

from req2uml.readers.labelled import read_labelled

# The sentence, and for each use case its actors.
GOALS = {
    "As a vintner I need to create, amend and cancel shipments": {
        "Create shipment": ["vintner"],
        "Amend shipment": ["vintner"],
        "Cancel shipment": ["vintner"],
    },
    "As a harbour master, I want a congestion report.": {"View congestion report": ["harbour master"]},
    "As a midwife or head of ward, I'm able to approve a transfer.": {"Approve transfer": ["midwife", "head of ward"]},
    "In order to avoid queues, as a commuter, I would like to renew a pass.": {"Renew pass": ["commuter"]},
    "The system shall store in the archive each reading.": {"Store reading": []},
    "Bouquets can be returned by the florist.": {"Return bouquet": ["florist"]},
    "The kiosk shall provide campers with the ability to rent a lantern.": {"Rent lantern": ["camper"]},
    "A moderator can ban a subscriber.": {"Ban subscriber": ["moderator"]},
    "MANAGERS CAN PRINT LABELS.": {"Print label": ["manager"]},
    "Import price lists": {"Import price list": []},
    "Interns must not publish articles.": {},
    "The intranet shall support cancellation of seminars.": {"Cancel seminar": []},
    "Each spring the beekeeper will inspect and label frames and hives.": {
        name: ["beekeeper"] for name in ("Inspect frame", "Inspect hive", "Label frame", "Label hive")
    },
    "A chemist uploads the spectrum and a reviewer approves the analysis.": {
        "Upload spectrum": ["chemist"],
        "Approve analysis": ["reviewer"],
    },
    "As a baker, I want to export the VAT summary, so that my accountant can file the return.": {
        "Export VAT summary": ["baker"]
    },
}
RELATIONS = {
    "Hiring a canoe always includes signing the waiver.": ("include", "Hire canoe", "Sign waiver"),
    "While ordering a cake, a customer may optionally add candles.": ("extend", "Add candle", "Order cake"),
    "A head gardener is a gardener who can also order seeds.": ("generalization", "head gardener", "gardener"),
}
TIMINGS = {
    "The pump shall stop within 200 ms of an overpressure signal.": ("deadline", [(200, "millisecond")]),
    "The buoy shall transmit its position every ten minutes.": ("period", [(10, "minute")]),
    "Footage shall be retained for 90 days.": ("duration", [(90, "day")]),
    "A pilot must file a route before requesting clearance.": ("precedence", []),
    "The kennel may rehome a dog only if the vet has examined it.": ("precedence", []),
    "When the hopper is empty, the controller shall sound the horn.": ("response", []),
    "The barrier shall stay closed until the tram has passed.": ("until", []),
}


def goals(requirement):
    return {use_case["name"]: use_case["actors"] for use_case in requirement["use_cases"]}


def test_the_corpus_has_none_of_these():
    assert {example.text for example in read_labelled([CORPUS])}.isdisjoint({*GOALS, *RELATIONS, *TIMINGS})


@pytest.mark.parametrize("sentence", GOALS)
def test_who_does_what(analyzed, sentence):
    [requirement] = analyzed(sentence)["requirements"]
    assert goals(requirement) == GOALS[sentence]


@pytest.mark.parametrize("sentence", RELATIONS)
def test_relations(analyzed, sentence):
    [relation] = analyzed(sentence)["relations"]
    assert (relation["type"], relation["source"], relation["target"]) == RELATIONS[sentence]


@pytest.mark.parametrize("sentence", TIMINGS)
def test_timing(analyzed, sentence):
    [requirement] = analyzed(sentence)["requirements"]
    timing = requirement["timing"]
    assert requirement["temporal"]
    assert (timing["pattern"], [(bound["value"], bound["unit"]) for bound in timing["bounds"]]) == TIMINGS[sentence]


def test_time_as_data_is_not_temporal(analyzed):
    found = analyzed("Clerks can sort permits by expiry date.", "As an owner, I want to view the monthly statement.")
    assert [requirement["temporal"] for requirement in found["requirements"]] == [False, False]


def test_a_role_that_is_only_data_is_no_actor(analyzed):
    assert analyzed("A moderator can ban a subscriber.")["requirements"][0]["actors"] == ["moderator"]


def test_a_pronoun_in_prose_means_the_last_actor(analyzed):
    found = analyzed("Beekeepers register hives. They also report diseases.")["requirements"]
    assert list(map(goals, found)) == [{"Register hive": ["beekeeper"]}, {"Report disease": ["beekeeper"]}]


def test_a_short_form_in_prose_means_the_last_actor(analyzed):
    found = analyzed("Safety officers record incidents. The officer can also print the incident list.")
    assert [actor["name"] for actor in found["actors"]] == ["safety officer"]


def test_an_odd_story_does_not_end_the_run(analyzed):
    found = analyzed("As a shepherd, I want to have pens, so that I can hand them on.", "Vets can print labels.")
    assert goals(found["requirements"][1]) == {"Print label": ["vet"]}


def test_types_of_functions_and_interactions(analyzed):
    found = analyzed(
        "Tenants can submit complaints.",
        "Tenants can view the house rules.",
        "The caretaker can delete notices.",
        "The caretaker can calculate the heating costs.",
    )["requirements"]
    assert [(each["function_points"][0]["type"], each["interaction"]) for each in found] == [
        ("EI", "input"),
        ("EQ", "output"),
        ("EI", "transformation"),
        ("EO", "transaction"),
    ]


def test_quality_requirements_give_no_use_case(analyzed):
    [requirement] = analyzed("The portal shall be easy to use for people without training.")["requirements"]
    assert (requirement["kind"], requirement["use_cases"], requirement["interaction"]) == ("quality", [], None)
    assert requirement["package"]
