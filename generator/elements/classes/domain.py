"""Put the class model together: attributes, enumerations, associations, generalizations and traces."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product

from req2uml.corrections import Add
from req2uml.elements.classes.access import in_order, letters_of
from req2uml.elements.classes.completion import gathered
from req2uml.elements.classes.evidence import Evidence, Field, Sentence, Tie
from req2uml.elements.classes.identity import capitalised, class_glossary
from req2uml.elements.classes.passages import ReadPassage, runs_of, term_key
from req2uml.elements.corrector import Corrector
from req2uml.elements.glossary import Term
from req2uml.ml.languages import language_of
from req2uml.ml.languages.protocol import Key, Phrase
from req2uml.ml.tallies import collected, commonest
from req2uml.model import Attribute, ClassAssociation, Domain, DomainClass, Entry, Enumeration, by_id
from req2uml.reconcile.graph import ids
from req2uml.reconcile.identity import element_id
from req2uml.reconcile.meaning import fold
from req2uml.reconcile.memory import Memory
from req2uml.reconcile.reachability import leads

DOMAIN = element_id("domain")
# What the confidences must add up to for an attribute, and for a generalization that the names do not show.
ATTRIBUTE, GENERALIZATION = 0.4, 0.8


def find_domain(
    entries: Mapping[int, Entry], passages: Sequence[ReadPassage], before: Memory, memory: Memory, corrector: Corrector
) -> Domain:
    """`entries` go by their place in the input. The classes are noted in `memory`."""
    evidence = gathered(list(_sentences(entries, passages)))
    glossary, terms = class_glossary(evidence, list(entries.values()), before, corrector)
    memory.domain_class = glossary.remembered()
    for add in corrector.all(Add):
        if term := glossary.find(add.domain_class):
            owner = next(key for key, each in terms.items() if each is term)
            for name in add.attributes:
                type_ = language_of(name).classes.attribute_type(name, "")
                evidence.fields.append(Field(owner, name, type_, (), None, 1, is_guessed=False))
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
        self._generals = self._generalizations()
        self._ties = list(evidence.associations)
        self._fields = self._owned_fields()
        self._enumerations: dict[str, Enumeration] = {}

    def domain(self, entries: Iterable[Entry]) -> Domain:
        untraced = {key for term, keys in self._keys.items() if not self._traces(term) for key in keys}
        using = defaultdict(set)
        for entry in entries if untraced else ():
            for key in untraced.intersection(runs_of(entry.requirement.text)):
                using[self._terms[key]].add(entry.key)
        classes = [self._class(term, self._traces(term) or using[term]) for term in sorted(self._keys, key=_id)]
        return Domain(DOMAIN, by_id(classes), by_id(self._enumerations.values()), by_id(self._associations()))

    def _traces(self, term: Term) -> set[str]:
        """Where a role acts, the requirement is about something else."""
        nouns = [self._evidence.nouns[key] for key in self._keys[term]]
        keys = {key for noun in nouns for key in noun.keys}
        keys |= {field.key for fields in self._fields[term].values() for field in fields if field.key}
        return keys or {key for noun in nouns for key in noun.role_keys}

    def _class(self, term: Term, keys: set[str]) -> DomainClass:
        inherited = {name for general in self._ancestors(term) for name in self._fields[general]}
        own = {name: fields for name, fields in self._fields[term].items() if name not in inherited}
        # Where "paid" is a value of the status, neither it nor "status paid" is an attribute.
        values = {(name, "".join(term_key(v))) for name, fields in own.items() for f in fields for v in f.values}
        spurious = {joined for name, value in values for joined in (value, name + value) if joined != name}
        attributes = [self._attribute(term, name, fields) for name, fields in own.items() if name not in spurious]
        steps: dict[str, str] = defaultdict(str)
        for key, goal in (step for noun in self._keys[term] for step in self._evidence.nouns[noun].steps):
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
                weights[self._terms[tie.source], self._terms[tie.target]] += tie.confidence + is_shown
        sure = (pair for pair, weight in weights.items() if weight >= GENERALIZATION)
        stated = sorted(sure, key=lambda pair: (-round(weights[pair], 3), pair[0].id, pair[1].id))
        associated = {frozenset(map(self._terms.get, tie[:2])) for tie in self._evidence.associations}
        kinds: dict[Term, set[Term]] = defaultdict(set)
        for key, term in self._terms.items():
            general = self._terms.get(key[1:])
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

    def _owned_fields(self) -> dict[Term, dict[str, list[Field]]]:
        """By the attribute's meaning. One that names a class is an association with it."""
        found: dict[Term, dict[str, list[Field]]] = defaultdict(lambda: defaultdict(list))
        by_head = defaultdict(set)
        for key in self._terms:
            by_head[key[-1:]].add(key)
        for field in self._evidence.fields:
            key = language_of(field.name).classes.key(field.name)
            prefix = next((key[:at] for at in range(len(key) - 1, 0, -1) if key[:at] in self._terms), None)
            owner = prefix if prefix and (field.is_guessed or field.owner not in self._terms) else field.owner
            if not owner or owner not in self._terms:
                continue
            # The "highest bid" is a bid, and an "institution" is the only "research institution".
            if key not in self._terms and not field.values:
                key = key[-1:] if key[-1:] in self._terms else min(by_head[key]) if len(by_head[key]) == 1 else key
            if key in self._terms:
                self._ties += [] if field.is_guessed else [Tie(owner, key, Phrase(""), field.key, field.confidence)]
                continue
            if prefix and self._terms[prefix] is self._terms[owner]:
                key = key[len(prefix) :]
            found[self._terms[owner]]["".join(key)].append(field)
        return {
            term: {name: each for name, each in found[term].items() if sum(f.confidence for f in each) >= ATTRIBUTE}
            for term in self._keys
        }

    def _attribute(self, term: Term, meaning: str, fields: list[Field]) -> Attribute:
        id_, name = f"{term.id}.f{ids.mark(meaning)}", min((f.name for f in fields), key=lambda n: (len(n), n))
        # Values that the text lists are not mixed with those that its verbs imply.
        listing = [field for field in fields if field.values and not field.is_guessed] or fields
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
        pairs = defaultdict(list)
        # An "order line" is an order's.
        named = (Tie(key[:-1], key, Phrase(""), None, 0) for key in self._terms)
        for tie in (*self._ties, *named):
            if tie.source in self._terms and tie.target in self._terms:
                first, second = sorted((self._terms[tie.source], self._terms[tie.target]), key=_id)
                if (
                    first is not second
                    and first not in self._ancestors(second)
                    and second not in self._ancestors(first)
                ):
                    pairs[first, second].append(tie)
        for (first, second), ties in pairs.items():
            # A kind inherits the associations of its general class.
            wider = product((first, *self._ancestors(first)), (second, *self._ancestors(second)))
            if sum((a, b) in pairs or (b, a) in pairs for a, b in wider) == 1:
                yield self._association(f"{first.id}.x{ids.mark(second.id)}", ties)

    def _association(self, id_: str, ties: list[Tie]) -> ClassAssociation:
        verbs = Counter(tie.phrase.verb for tie in ties)
        best = min(ties, key=lambda t: (not t.phrase.verb, t.is_act, -verbs[t.phrase.verb], t.phrase.verb, t.source))
        stated = defaultdict(list)
        for tie in ties:
            stated[self._terms[tie.source]].append(tie.phrase.first)
            stated[self._terms[tie.target]].append(tie.phrase.second)
        source, target = self._terms[best.source], self._terms[best.target]
        multiplicities = commonest(stated[source]), commonest(stated[target])
        keys = tuple(sorted({tie.key for tie in ties if tie.key}))
        return ClassAssociation(id_, (source.id, target.id), best.phrase.verb, multiplicities, keys)


def _id(term: Term) -> str:
    return term.id
