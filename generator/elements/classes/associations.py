"""Decide over the whole input which classes are associated."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import pairwise, product

from req2uml.elements.classes.facts import BY_CLASS, TELLER, Tie, Use
from req2uml.elements.glossary import Term
from req2uml.ml.languages.phrases import Cue
from req2uml.ml.languages.records import Key

# The points that an association needs, less as the likeliest of a class, and those for following another in a sentence.
NEEDED, AS_LIKELIEST, NEXT = 0.35, 0.2, 0.3

Pair = tuple[Term, Term]


def neighbours(sentences: Iterable[list[Use]], terms: Collection[Key]) -> Iterator[Tie]:
    """The classes that follow each other in a sentence, but not in a list."""
    for uses in sentences:
        named = [use for use in uses if use.noun in terms and not use.cues & (Cue.PURPOSE | TELLER)]
        for first, second in pairwise(named):
            if not first.cues & second.cues & BY_CLASS:
                yield Tie(first.noun, second.noun, NEXT, first.key)


def associated(
    ties: Iterable[Tie], terms: Mapping[Key, Term], lineages: Mapping[Term, list[Term]], roles: Collection[Term]
) -> dict[Pair, list[Tie]]:
    """A class's lineage is it and its general classes. Two `roles`, or two kinds of one, are seldom associated."""
    pairs = defaultdict(list)
    for tie in ties:
        first, second = terms[tie.source], terms[tie.target]
        pairs[(first, second) if first.id < second.id else (second, first)].append(tie)
    points, best = {}, defaultdict[Term, float](lambda: AS_LIKELIEST)
    for (first, second), each in pairs.items():
        if first not in lineages[second] and second not in lineages[first]:
            # In a long input, weak signs would add up for any pair.
            are_alike = (first in roles and second in roles) or lineages[first][-1] is lineages[second][-1]
            total = sum(sorted([tie.points for tie in each])[-3:]) / (1 + are_alike)
            points[first, second] = total = round(total, 3)
            best[first], best[second] = max(best[first], total), max(best[second], total)
    sure = {pair: pairs[pair] for pair, each in points.items() if each >= min(NEEDED, best[pair[0]], best[pair[1]])}
    # A kind inherits the associations of its general class.
    return {
        (first, second): each
        for (first, second), each in sure.items()
        if sum((a, b) in sure or (b, a) in sure for a, b in product(lineages[first], lineages[second])) == 1
    }
