"""Change the text of a labelled example, and move its spans along."""

from dataclasses import replace

from req2uml.ml.extraction.tagging import Tag, TaggedVerb
from req2uml.ml.training.markup import Example

Edit = tuple[int, int, str]
"""The start and end of what goes, and the words that come."""


def is_free(example: Example, start: int, end: int) -> bool:
    tagging = example.tagging
    tags = [*tagging.actors, *tagging.timing, *(tag for verb in tagging.verbs for tag in (verb.tag, *verb.arguments))]
    return not any(tag.overlaps(Tag("", start, end)) for tag in (*tags, *tagging.things))


def without_things(example: Example) -> Example:
    """For a change after which the classes of the line are unknown."""
    return replace(example, tagging=replace(example.tagging, things=[], ties=[]), marks_things=False)


def edited(example: Example, wanted: list[Edit]) -> Example:
    """Of edits that overlap, the first is made. Words put in at the start of a span stay outside it."""
    edits: list[Edit] = []
    for edit in sorted(wanted, key=lambda edit: edit[:2]):
        if not edits or edit[0] >= edits[-1][1]:
            edits.append(edit)
    text = example.text
    for start, end, words in reversed(edits):
        text = text[:start] + words + text[end:]

    def shifted(offset: int) -> int:
        return offset + sum(len(words) - (end - start) for start, end, words in edits if end <= offset)

    def moved(tags: list[Tag]) -> list[Tag]:
        return [Tag(tag.name, shifted(tag.start), shifted(tag.end)) for tag in tags]

    old = example.tagging
    verbs = [TaggedVerb(moved([v.tag])[0], v.base_form, moved(v.actors), moved(v.arguments)) for v in old.verbs]
    tagging = replace(old, verbs=verbs, actors=moved(old.actors), timing=moved(old.timing), things=moved(old.things))
    return replace(example, text=text, tagging=tagging)
