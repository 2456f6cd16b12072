"""Include, extend and generalization between elements of the model, as far as UML allows them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from req2uml.corrections import Relate, Unrelate
from req2uml.elements.corrector import Corrector
from req2uml.elements.glossary import Glossary, Term
from req2uml.elements.use_cases.goals import Functions
from req2uml.ml.languages import language_of
from req2uml.ml.records import RelationType
from req2uml.model import Entry, Relation
from req2uml.reconcile.identity import element_id
from req2uml.reconcile.meaning import role_words
from req2uml.reconcile.reachability import leads


class Edge(NamedTuple):
    type: RelationType
    source: Term
    target: Term
    condition: str | None = None
    extension_point: str | None = None

    @property
    def id(self) -> str:
        return element_id(self.type, self.source.id, self.target.id)

    def as_relation(self) -> Relation:
        if self.type != "extend":
            return Relation(self.id, self.type, self.source.id, self.target.id)
        point = self.extension_point or self.source.name
        return Relation(self.id, self.type, self.source.id, self.target.id, point, self.condition)


class _Graph:
    """Takes edges while they make no cycle and join no pair twice."""

    def __init__(self) -> None:
        self.edges: dict[frozenset[Term], Edge] = {}
        self._targets: dict[RelationType, dict[Term, list[Term]]] = defaultdict(lambda: defaultdict(list))

    def add(self, edge: Edge) -> bool:
        pair = frozenset((edge.source, edge.target))
        if pair in self.edges:
            return self.edges[pair].id == edge.id
        if self.leads(edge.type, edge.target, edge.source):
            return False
        self.edges[pair] = edge
        self._targets[edge.type][edge.source].append(edge.target)
        return True

    def leads(self, type_: RelationType, start: Term, goal: Term) -> bool:
        return leads(self._targets[type_], start, goal)


def find_relations(
    entries: Sequence[Entry],
    actors: Glossary,
    use_cases: Glossary,
    functions: Functions,
    corrector: Corrector,
) -> list[Edge]:
    """Of edges that contradict each other, the user's wins, then the surest."""
    glossaries = {"generalization": actors, "include": use_cases, "extend": use_cases}
    graph = _Graph()

    def is_drawable(edge: Edge) -> bool:
        return edge.type == "generalization" or (edge.source in functions.uses and edge.target in functions.uses)

    for relate in corrector.all(Relate):
        if (edge := _corrected_edge(relate, glossaries, corrector)) and is_drawable(edge) and not graph.add(edge):
            corrector.note(relate, "is not applied: it would make a cycle or contradict another relation.")
    unwanted = {
        edge.id: unrelate
        for unrelate in corrector.all(Unrelate)
        if (edge := _corrected_edge(unrelate, glossaries, corrector))
    }
    stated = list(filter(is_drawable, _stated_edges(entries, glossaries)))
    implied = list(_implied_edges([term for term in functions.actors if term.wordings]))
    for edge in stated:
        if edge.id not in unwanted:
            graph.add(edge)
    for edge in implied:
        if edge.id not in unwanted and not graph.leads(edge.type, edge.source, edge.target):
            graph.add(edge)
    for id_ in unwanted.keys() - {edge.id for edge in stated + implied}:
        unrelate = unwanted[id_]
        corrector.unmatched(unrelate, f"{unrelate.type} from '{unrelate.source}' to '{unrelate.target}'")
    return list(graph.edges.values())


def _corrected_edge(
    correction: Relate | Unrelate, glossaries: dict[str, Glossary], corrector: Corrector
) -> Edge | None:
    if correction.type == "association":
        return None
    glossary = glossaries[correction.type]
    source = corrector.term(correction, glossary, correction.source)
    if source and isinstance(correction, Relate) and correction.type == "generalization":
        # The general role is often one that no requirement names.
        target = corrector.actor(correction, glossary, correction.target)
    else:
        target = corrector.term(correction, glossary, correction.target)
    details = (correction.condition, correction.extension_point) if isinstance(correction, Relate) else ()
    return Edge(correction.type, source, target, *details) if source and target else None


def _stated_edges(entries: Sequence[Entry], glossaries: dict[str, Glossary]) -> Iterator[Edge]:
    links = [link for entry in entries for link in entry.reading.links]
    for link in sorted(links, key=lambda link: (not link.condition, -round(link.confidence, 2))):
        glossary = glossaries[link.type]
        for source in glossary.terms_of(link.source):
            for target in glossary.terms_of(link.target):
                yield Edge(link.type, source, target, link.condition)


def _implied_edges(actors: Sequence[Term]) -> Iterator[Edge]:
    """Each actor with the closest general one that its name shows: a "premium customer" is a "customer"."""
    ordered = sorted(actors, key=lambda actor: actor.name)
    by_words = {role_words(actor.name): actor for actor in ordered}
    for actor in ordered:
        if general := next(filter(None, map(by_words.get, language_of(actor.name).generals(actor.name))), None):
            yield Edge("generalization", actor, general)
