"""Give each class a lasting id and its name, and apply the user's corrections."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from req2uml.corrections import Add, Ignore, Merge, Rename
from req2uml.elements.classes.choice import choose
from req2uml.elements.classes.evidence import Evidence
from req2uml.elements.classes.passages import runs_of, term_key
from req2uml.elements.corrector import Corrector, correct_terms
from req2uml.elements.glossary import Glossary, Term, find_successors
from req2uml.ml.languages.records import Key
from req2uml.model import Entry
from req2uml.reconcile.memory import Memory


def named_classes(corrector: Corrector) -> list[str]:
    merged = [name for merge in corrector.all(Merge) for name in merge.domain_classes or ()]
    others: list[Add | Rename | Ignore] = [*corrector.all(Add), *corrector.all(Rename), *corrector.all(Ignore)]
    return [*merged, *(each.domain_class for each in others if each.domain_class)]


def class_glossary(
    evidence: Evidence, entries: Sequence[Entry], before: Memory, corrector: Corrector
) -> tuple[Glossary, dict[Key, Term]]:
    """Also gives the class that each noun stands for."""
    # A class that only a correction made goes with that correction.
    shown = [row.name for row in before.domain_class.values() if not row.called]
    added = {term_key(add.domain_class): add.domain_class for add in corrector.all(Add)}
    nouns = choose(evidence, [entry.requirement.text for entry in entries], shown, named_classes(corrector))
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for head, noun in nouns.items():
        for name, count in Counter(noun.names).items():
            counts["".join(head)][capitalised(name)] += count
    wordings: dict[Key, str] = {}
    for head, noun in nouns.items():
        wordings |= dict.fromkeys((head, *noun.keys), capitalised(min(noun.names)))
    for key, name in added.items():
        if key not in wordings:
            counts["".join(key)][name] += 1
            wordings[key] = name
    groups = {
        head: sorted(found, key=lambda n: (n.isupper(), -found[n], len(n) if found[n] == 1 else -len(n), n))
        for head, found in counts.items()
    }
    glossary = Glossary("domain class", _meaning, groups)
    changes = _changes(evidence, wordings, entries, before)
    glossary.continue_from(before.domain_class, find_successors(changes, _meaning), set())
    for name in added.values():
        glossary.find(name)
    correct_terms(corrector, glossary)
    return glossary, {key: term for key, wording in wordings.items() for term in glossary.terms_of(wording)}


def capitalised(name: str) -> str:
    return name if name[1:2].isupper() else name[:1].upper() + name[1:]


def _meaning(name: str) -> str:
    return "".join(term_key(name))


def _changes(
    evidence: Evidence, wordings: dict[Key, str], entries: Sequence[Entry], before: Memory
) -> Iterator[tuple[list[str], list[str]]]:
    """For each reworded requirement, the classes that it named and that are gone, and the new ones that it names."""
    known = {term_key(name): name for row in before.domain_class.values() for name in (row.name, *row.also)}
    gained = defaultdict(list)
    for key in sorted(wordings.keys() - known.keys()):
        for requirement_key in {use.key for use in evidence.uses.get(key, ())}:
            gained[requirement_key].append(wordings[key])
    for entry in entries:
        if entry.key in gained and (row := before.requirement.get(entry.key)) and row.text != entry.requirement.text:
            yield (
                sorted({known[run] for run in runs_of(row.text) if run in known and run not in wordings}),
                gained[entry.key],
            )
