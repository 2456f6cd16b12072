"""The names by which corrections find things. An edit in Papyrus may show an element under another."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from req2uml.corrections import Correction, Move, Rename
from req2uml.model import Actor, Analysis, DomainClass, Entry, Model, Package, UseCase
from req2uml.reconcile.corrections.references import plain_reference

Element = Actor | DomainClass | Package | UseCase


class References(NamedTuple):
    """`wordings` are an element's names as read, by its id. `ambiguous` are the ids that requirements share.

    `given` has, by kind, the names that corrections give, and `moved` those of the use cases that they move.
    Dictionaries stand for sets here, since their order is the same in each run.
    """

    wordings: dict[str, list[str]]
    ambiguous: dict[str, None]
    given: dict[str, dict[str, None]]
    moved: dict[str, None]

    def to_element(self, kind: str, element: Element) -> str:
        own = self.wordings.get(element.id, [element.name])
        return element.name if element.name in own or plain_reference(element.name) in self.given[kind] else own[0]

    def to_requirement(self, entry: Entry) -> str:
        return entry.requirement.text if entry.id in self.ambiguous else entry.id

    def within(self, excerpt: Model) -> "References":
        """For its use cases and requirements."""
        wordings = {id_: self.wordings[id_] for id_ in excerpt.use_cases if id_ in self.wordings}
        ambiguous = dict.fromkeys([entry.id for entry in excerpt.entries.values() if entry.id in self.ambiguous])
        return References(wordings, ambiguous, {"use_case": self.given["use_case"]}, self.moved)


def references_in(analysis: Analysis, corrections: Sequence[Correction]) -> References:
    model = analysis.model
    ids = [entry.id for entry in model.entries.values()]
    uses = Counter(plain := list(map(plain_reference, ids)))
    ambiguous = dict.fromkeys(id_ for id_, each in zip(ids, plain, strict=True) if uses[each] > 1)
    moved = dict.fromkeys(plain_reference(each.use_case or "") for each in corrections if isinstance(each, Move))
    found = References({}, ambiguous, {}, moved)
    kinds: dict[str, Iterable[str]] = {"use_case": model.use_cases, "actor": model.actors, "package": model.packages}
    for kind, shown in (kinds | {"domain_class": model.domain.classes}).items():
        found.wordings.update(as_read := _names_as_read(analysis, kind))
        given = [getattr(each, "to", "") for each in corrections if isinstance(each, Rename) and getattr(each, kind)]
        given += [name for each in corrections for name in getattr(each, "into", ())]
        given += [actor for each in corrections if kind == "actor" and (actor := getattr(each, "actor", None))]
        taken = {plain_reference(name) for id_ in (shown if given else ()) for name in as_read.get(id_, ())}
        found.given[kind] = dict.fromkeys(name for name in map(plain_reference, given) if name not in taken)
    return found


def _names_as_read(analysis: Analysis, kind: str) -> dict[str, list[str]]:
    """By id, before corrections and edits."""
    rows = analysis.state.get(kind, {}) | (analysis.state.get("summary", {}) if kind == "use_case" else {})
    return {id_: [row["name"], *row.get("also", ())] for id_, row in rows.items()}


def is_read(analysis: Analysis, kind: str, name: str) -> bool:
    """Whether an element has this name without a rename."""
    names = (each for own in _names_as_read(analysis, kind).values() for each in own)
    return plain_reference(name) in map(plain_reference, names)
