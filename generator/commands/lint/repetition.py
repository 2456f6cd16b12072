"""What is said twice: a requirement in other words, or an actor under another name."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from req2uml.commands.lint.findings import Finding
from req2uml.commands.search.duplicates import near_duplicates
from req2uml.corrections import Alias, Correction, Merge, Rename
from req2uml.model import Analysis, Entry
from req2uml.reconcile.meaning import actor_meaning, actor_name, fold
from req2uml.writers.summary import counted


def repeated_requirements(analysis: Analysis) -> Iterator[Finding]:
    """Each is reported once, with the earlier one that it is most like."""
    reported = set()
    for pair in near_duplicates(analysis):
        if pair.second.key not in reported:
            reported.add(pair.second.key)
            message = f"Says much the same as {pair.first.requirement.source}. Keep one, or make the difference clear."
            yield Finding("near-duplicate", pair.second, message, pair.first)


def actor_names(analysis: Analysis, corrections: Sequence[Correction]) -> Iterator[Finding]:
    """Each rarer name is reported once, where it first stands. Case and number make no other name."""
    uses: dict[str, dict[str, list[tuple[str, Entry]]]] = defaultdict(lambda: defaultdict(list))
    spellings = {actor.name: set(map(fold, actor.spellings)) for actor in analysis.model.actors.values()}
    for entry in analysis.entries:
        for mention in entry.reading.actors:
            written = actor_name(mention.span.of(entry.requirement.text)) if mention.span else ""
            if fold(written) in spellings.get(mention.name, ()):
                uses[mention.name][fold(written)].append((written, entry))
    accepted = _accepted(corrections)
    for by_spelling in uses.values():
        usual, *others = sorted(by_spelling.values(), key=lambda u: (-len(u), -len(u[0][0]), u[0][0]))
        for other in others:
            (name, entry), (usual_name, related) = other[0], usual[0]
            if actor_meaning(name) not in accepted:
                message = (
                    f"'{name}' ({counted(len(other), 'requirement')}) and '{usual_name}' ({len(usual):,})"
                    " are one actor. Use one name."
                )
                yield Finding("actor-names", entry, message, related)


def _accepted(corrections: Sequence[Correction]) -> set[str]:
    """The user who joined these names knows of them."""
    names: list[str] = []
    for correction in corrections:
        if isinstance(correction, Alias):
            names += [correction.actor, *correction.names]
        elif isinstance(correction, Merge):
            names += correction.actors or ()
        elif isinstance(correction, Rename) and correction.actor:
            names += [correction.actor, correction.to]
    return set(map(actor_meaning, names))
