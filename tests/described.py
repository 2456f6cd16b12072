"""A project of described use cases that depends neither on the reader of documents nor on the tagger."""

from unittest import mock

from projects import Project

from req2uml.requirements import Alternative, Description, Intake, Requirement, Source, Step

HIRE = (
    "The rower picks a boat.",
    "The system shows its price.",
    "The rower enters a card.",
    "The system unlocks the boat.",
)


def alternative(number, condition, *steps):
    """A step is its text, or its number and text."""
    numbered = (("", step) if isinstance(step, str) else step for step in steps)
    return Alternative(condition, tuple(Step(text, None, own) for own, text in numbered), number)


DECLINED = alternative("3a", "The card is declined.", ("3a1", "The system says so."), ("3a2", "Resume at step 3."))


class Boathouse(Project):
    def __init__(self, root, steps=HIRE, alternatives=(DECLINED,)):
        super().__init__(root, {}, "boathouse")
        self.steps, self.alternatives, self.title = list(steps), list(alternatives), "Hire boat"

    def generate(self, **options):
        flow = tuple(Step(text, None, str(number)) for number, text in enumerate(self.steps, start=1))
        hire = Description(self.title, "", ("Rower",), ("The dock is open.",), (), flow, tuple(self.alternatives))
        described = [hire, Description("Report damage", actors=("Rower",))]
        requirements = tuple(
            Requirement(
                each.title, Source("boathouse.md", n), f"UC-{n}", ("Boats",), in_document=True, description=each
            )
            for n, each in enumerate(described, start=1)
        )
        with mock.patch("req2uml.readers.read", return_value=Intake(requirements)):
            return super().generate(**options)
