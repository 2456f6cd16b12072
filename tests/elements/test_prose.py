"""Sentences of a document are read in the light of their paragraph, and the rows of a table are not."""

from req2uml.elements.context import in_context
from req2uml.ml.extraction.compose import compose_all
from req2uml.ml.training.markup import parse_document
from req2uml.requirements import Intake, Requirement, Source

BOOK = "input | [Skippers|A] can [book|EI] a [berth|O]."
PAY = "input | The [fee|O] is [paid|EI] on arrival."
ASSIGN = "input | [Wardens|A] [assign|EI] [buoys|O]."


def read(*paragraphs, in_document=True):
    examples = parse_document("\n".join(line for lines in paragraphs for line in lines), "marina.txt")
    places = [place for lines in paragraphs for place in range(len(lines))]
    requirements = tuple(
        Requirement(each.text, Source("marina.txt"), continues=place > 0, in_document=in_document)
        for each, place in zip(examples, places, strict=True)
    )
    intake, readings = in_context(Intake(requirements), compose_all(requirements, [each.tagging for each in examples]))
    return {goal.name: goal.actors for reading in readings for goal in reading.goals}, intake.listed_actors


def test_a_passive_gets_the_only_performer_of_its_paragraph():
    assert read([BOOK, PAY])[0]["Pay fee"] == ("skipper",)


def test_no_performer_is_guessed():
    assert read([BOOK], [PAY])[0]["Pay fee"] == ()
    assert read([BOOK, ASSIGN, PAY])[0]["Pay fee"] == ()
    assert read([BOOK, PAY], in_document=False)[0]["Pay fee"] == ()


def test_an_internal_step_belongs_to_the_function_before_it():
    assert set(read([BOOK, "transaction | The [gate|O] is [unlocked|V]."])[0]) == {"Book berth"}


def test_the_purpose_of_the_product_is_no_use_case():
    purpose = "input | We will build a marina app to let [skippers|A] [plan|EI] [stays|O]."
    assert set(read([purpose], [BOOK, PAY], [ASSIGN])[0]) == {"Book berth", "Pay fee", "Assign buoy"}
    assert "Plan stay" in read([purpose], [BOOK])[0]


def test_a_role_that_the_text_introduces_stays_without_a_use_case():
    roles = "other | The marina is open to [skippers|A] and [visitors|A]."
    assert read([roles], [BOOK])[1] == ["visitor"]
    assert read([roles], [BOOK], in_document=False)[1] == []
