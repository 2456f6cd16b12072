"""A requirement as the text of the comment that traces it, and back."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from req2uml.model import Entry
from req2uml.requirements import Description, Step

CRITERIA = "Acceptance criteria"

_BENEFIT = "Benefit: "


class Documented(NamedTuple):
    """`lists` has the items under each heading, such as "Main flow"."""

    id: str
    text: str
    lists: dict[str, list[str]]


def document(entry: Entry) -> str:
    requirement = entry.requirement
    paragraphs = [f"{entry.id}: {requirement.text}"]
    if entry.reading.benefit:
        paragraphs.append(_BENEFIT + entry.reading.benefit)
    if requirement.description or requirement.acceptance_criteria:
        lists = [*_lists(requirement.description or Description("")), (CRITERIA, requirement.acceptance_criteria)]
        paragraphs += ["\n- ".join([f"{heading}:", *items]) for heading, items in lists if items]
    return "\n\n".join(paragraphs)


def read_documentation(body: str) -> Documented:
    lead, *paragraphs = body.split("\n\n")
    lists = {heading: items.split("\n- ") for heading, _, items in (p.partition(":\n- ") for p in paragraphs) if items}
    # What a user has added in Papyrus counts as the requirement's text.
    added = [paragraph for paragraph in paragraphs if ":\n- " not in paragraph and not paragraph.startswith(_BENEFIT)]
    id_, _, text = "\n\n".join([lead, *added]).partition(": ")
    return Documented(id_, text, lists)


def _lists(description: Description) -> Iterator[tuple[str, Sequence[str]]]:
    yield "Preconditions", description.preconditions
    yield "Main flow", [_step(step, str(place)) for place, step in enumerate(description.flow, start=1)]
    yield (
        "Alternative flows",
        [
            " ".join(filter(None, [_step(Step(each.condition, None, each.number)), *map(_step, each.steps)]))
            for each in description.alternatives
        ],
    )
    yield "Postconditions", description.postconditions


def _step(step: Step, place: str = "") -> str:
    number = step.number or place
    return (
        f"{f'{number}. ' if number else ''}{f'[{step.actor}] ' if step.actor else ''}{step.text}" if step.text else ""
    )
