"""Put the class model together: attributes, enumerations, associations, generalizations and traces."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import attrgetter

from req2uml.corrections import Add
from req2uml.elements.classes.access import in_order, letters_of
from req2uml.elements.classes.associations import associated, neighbours
from req2uml.elements.classes.attributes import NEEDED, move_up, owned_fields
from req2uml.elements.classes.evidence import Evidence
from req2uml.elements.classes.facts import ROLE, Field, Tie
from req2uml.elements.classes.identity import capitalised, class_glossary
from req2uml.elements.classes.mentions import Sentence
from req2uml.elements.classes.passages import ReadPassage, runs_of, term_key
from req2uml.elements.corrector import Corrector
from req2uml.elements.glossary import Term
from req2uml.ml.languages import language_of
from req2uml.ml.languages.phrases import Cue
from req2uml.ml.languages.records import Key
from req2uml.ml.tallies import collected, commonest
from req2uml.model import Attribute, ClassAssociation, Domain, DomainClass, Entry, Enumeration, by_id
from req2uml.reconcile.graph import ids
from req2uml.reconcile.identity import element_id
from req2uml.reconcile.meaning import fold
from req2uml.reconcile.memory import Memory
from req2uml.reconcile.reachability import leads

DOMAIN = element_id("domain")
# The points that a generalization needs, if the names do not show it.
GENERALIZATION = 0.8


def find_domain(
    entries: Mapping[int, Entry], passages: Sequence[ReadPassage], before: Memory, memory: Memory, corrector: Corrector
) -> Domain:
    """`entries` go by their place in the input. The classes are noted in `memory`."""
    evidence = Evidence(list(_sentences(entries, passages)))
    glossary, terms = class_glossary(evidence, list(entries.values()), before, corrector)
    memory.domain_class = glossary.remembered()
    for add in corrector.all(Add):
        if term := glossary.find(add.domain_class):
            owner = next(key for key, each in terms.items() if each is term)
            for name in add.attributes:
                type_ = language_of(name).classes.attribute_type(name, "")
                evidence.fields.append(Field([(owner, NEEDED)], name, type_, (), None))
    return _Assembly(evidence, terms).domain(entries.values())


def _sentences(entries: Mapping[int, Entry], passages: Sequence[ReadPassage]) -> Iterator[Sentence]:
    for _, entry in sorted(entries.items()):
        yield Sentence(entry.requirement.text, entry.reading, entry.key, continues=entry.requirement.continues)
    for passage, reading in passages:
        if passage.place is None:
            yield Sentence(passage.text, reading, None, passage.term)
        elif passage.place in entries:
            yield Sentence(passage.text, reading, entries[passage.place].key, is_step=True)


class _Assembly:
    def __init__(self, evidence: Evidence, terms: Mapping[Key, Term]) -> None:
        self._evidence, self._terms = evidence, terms
        self._keys = collected((term, key) for key, term in sorted(terms.items()))
        self._ties = [tie for tie in evidence.associations if tie.source in terms and tie.target in terms]
        self._generals = self._generalizations()
        self._fields, self._named_ties = owned_fields(evidence.fields, terms)
        move_up(self._fields, collected((each[0], term) for term, each in self._generals.items() if each))
        self._enumerations: dict[str, Enumeration] = {}

    def domain(self, entries: Iterable[Entry]) -> Domain:
        traces = {term: self._traces(term) for term in sorted(self._keys, key=_id)}
        untraced = {key for term, keys in self._keys.items() if not traces[term] for key in keys}
        for entry in entries if untraced else ():
            for key in untraced.intersection(runs_of(entry.requirement.text)):
                traces[self._terms[key]].add(entry.key)
        classes = [self._class(term, keys) for term, keys in traces.items()]
        return Domain(DOMAIN, by_id(classes), by_id(self._enumerations.values()), by_id(self._associations()))

    def _traces(self, term: Term) -> set[str]:
        """Where a role acts, the requirement is about something else."""
        uses = [use for key in self._keys[term] for use in self._evidence.uses.get(key, ()) if use.key]
        keys = {use.key for use in uses if not use.cues & (ROLE | Cue.PURPOSE)}
        keys |= {field.key for fields in self._fields[term].values() for field in fields}
        return {key for key in keys - {None} or (use.key for use in uses) if key}

    def _class(self, term: Term, keys: set[str]) -> DomainClass:
        inherited = {name for general in self._ancestors(term) for name in self._fields[general]}
        own = {name: fields for name, fields in self._fields[term].items() if name not in inherited}
        # Where "paid" is a value of the status, neither it nor "status paid" is an attribute.
        values = {(name, "".join(term_key(v))) for name, fields in own.items() for f in fields for v in f.values}
        spurious = {joined for name, value in values for joined in (value, name + value) if joined != name}
        attributes = [self._attribute(term, name, fields) for name, fields in own.items() if name not in spurious]
        steps: dict[str, str] = defaultdict(str)
        for key, goal in (step for noun in self._keys[term] for step in self._evidence.steps.get(noun, ())):
            steps[key] += letters_of(goal.name, goal.function_type)
        return DomainClass(
            term.id,
            term.name,
            tuple(sorted(attributes, key=lambda attribute: fold(attribute.name))),
            tuple(sorted(general.id for general in self._generals[term])),
            tuple(sorted(keys)),
            tuple(sorted(set(term.wordings))),
            tuple((key, in_order(letters)) for key, letters in sorted(steps.items()) if letters),
        )

    def _generalizations(self) -> dict[Term, list[Term]]:
        """Those that the text states, the surest first, and then those that several names show."""
        weights: dict[tuple[Term, Term], float] = defaultdict(float)
        for tie in self._evidence.generalizations:
            if tie.source in self._terms and tie.target in self._terms:
                is_shown = tie.source[-1] == tie.target[-1] and len(tie.source) > len(tie.target)
                weights[self._terms[tie.source], self._terms[tie.target]] += tie.points + is_shown
        sure = (pair for pair, weight in weights.items() if weight >= GENERALIZATION)
        stated = sorted(sure, key=lambda pair: (-round(weights[pair], 3), pair[0].id, pair[1].id))
        associated = {
            frozenset((self._terms[tie.source], self._terms[tie.target])) for tie in self._ties if tie.points >= 1
        }
        kinds: dict[Term, set[Term]] = defaultdict(set)
        for term in self._keys:
            general = self._terms.get((key := term_key(term.name))[1:])
            # An "order line" belongs to an order, whereas a "day permit" is a permit.
            if general and key[:1] not in self._terms and frozenset((term, general)) not in associated:
                kinds[general] |= {term} - {general}
        shown = [(term, general) for general in sorted(kinds, key=_id) for term in sorted(kinds[general], key=_id)]
        generals: dict[Term, list[Term]] = defaultdict(list)
        graph: dict[str, list[str]] = defaultdict(list)
        for special, general in (*stated, *(pair for pair in shown if len(kinds[pair[1]]) > 1)):
            if special is not general and not generals[special] and not leads(graph, general.id, special.id):
                generals[special].append(general)
                graph[special.id].append(general.id)
        return generals

    def _ancestors(self, term: Term) -> Iterator[Term]:
        while self._generals[term]:
            yield (term := self._generals[term][0])

    def _attribute(self, term: Term, meaning: str, fields: list[Field]) -> Attribute:
        id_, name = f"{term.id}.f{ids.mark(meaning)}", min((f.name for f in fields), key=lambda n: (len(n), n))
        # Values that the text lists are not mixed with those that its verbs imply.
        listing = [field for field in fields if field.values and not field.is_implied] or fields
        values = {fold(value): value for value in sorted(value for field in listing for value in field.values)}
        if len(values) < 2:
            return Attribute(id_, name, commonest(field.type for field in fields))
        # Named after its class too, since many have a "status".
        title = name if fold(term.name) in fold(name) else language_of(name).classes.compound(term.name, name)
        enumeration_id = element_id("enumeration", id_)
        literals = (Attribute(f"{enumeration_id}.v{ids.mark(key)}", values[key]) for key in sorted(values))
        self._enumerations[enumeration_id] = Enumeration(enumeration_id, capitalised(title), tuple(literals))
        return Attribute(id_, name, capitalised(title), enumeration_id)

    def _associations(self) -> Iterator[ClassAssociation]:
        terms, uses = self._terms, self._evidence.uses
        # An "order line" is an order's.
        names = [term_key(term.name) for term in self._keys]
        named = [Tie(key[:-1], key, 0.6) for key in names if key in terms and key[:-1] in terms]
        ties = [*self._ties, *self._named_ties, *named, *neighbours(self._evidence.by_sentence, terms)]
        roles = {term for key, term in terms.items() if any(use.cues & ROLE for use in uses.get(key, ()))}
        lineages = {term: [term, *self._ancestors(term)] for term in self._keys}
        for (first, second), each in associated(ties, terms, lineages, roles).items():
            yield self._association(f"{first.id}.x{ids.mark(second.id)}", each)

    def _association(self, id_: str, ties: list[Tie]) -> ClassAssociation:
        terms, keys = self._terms, tuple(sorted({tie.key for tie in ties if tie.key}))
        if named := [tie for tie in ties if tie.verb]:
            verb = commonest([tie.verb for tie in named if not tie.is_act] or [tie.verb for tie in named])
            named = [tie for tie in named if tie.verb == verb]
        best = min(named or ties, key=attrgetter("source"))
        source, target = terms[best.source], terms[best.target]
        stated = [
            tie.multiplicities[:: 1 if terms[tie.source] is source else -1] for tie in ties if any(tie.multiplicities)
        ]
        first, second = map(commonest, zip(*stated, strict=True)) if stated else (None, None)
        return ClassAssociation(id_, (source.id, target.id), best.verb, (first, second), keys)


def _id(term: Term) -> str:
    return term.id
