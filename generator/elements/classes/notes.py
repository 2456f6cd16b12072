"""The comments of a class: its names in the requirements, and one for each requirement that it traces to."""

from collections.abc import Iterator
from dataclasses import replace

from req2uml.elements.classes.access import LETTERS
from req2uml.model import DomainClass, Model
from req2uml.reconcile.graph import ids
from req2uml.reconcile.graph.nodes import Node, element

_SPELLINGS, _TRACE, _STEPS = "Called: ", "Requirement ", "\nIn its steps it "


def is_note(comment_id: str, class_id: str) -> bool:
    return comment_id.startswith(f"{class_id}.m")


def written(record: DomainClass, model: Model) -> Iterator[Node]:
    """Apart, so that two branches that each add a requirement change different lines."""
    yield element("Comment", f"{record.id}.m", body=_SPELLINGS + "; ".join(record.spellings))
    steps = dict(record.steps)
    for key in record.requirement_keys:
        does = _STEPS + ", ".join(LETTERS[letter] for letter in steps[key]) if key in steps else ""
        yield element("Comment", f"{record.id}.m{ids.mark(key)}", body=f"{_TRACE}{model.entries[key].id}{does}")


def with_notes(record: DomainClass, node: Node) -> DomainClass:
    """Its requirements go by the ids that users see, as all do that are read from a file."""
    bodies = ["".join(each.texts("body")).replace("\r", "") for each in node.children if is_note(each.id, node.id)]
    called = (body.removeprefix(_SPELLINGS) for body in bodies if body.startswith(_SPELLINGS))
    traces = sorted(body.removeprefix(_TRACE).partition(_STEPS)[::2] for body in bodies if body.startswith(_TRACE))
    steps = ((id_, "".join(letter for letter, verb in LETTERS.items() if verb in does)) for id_, does in traces if does)
    return replace(
        record,
        spellings=tuple(name for names in called for name in names.split("; ") if name),
        requirement_keys=tuple(dict.fromkeys(id_ for id_, _ in traces)),
        steps=tuple(steps),
    )
