"""Decide over the whole input which attributes each class has."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from req2uml.elements.classes.facts import Field, Tie
from req2uml.elements.glossary import Term
from req2uml.ml.languages import language_of
from req2uml.ml.languages.records import Key

# The points that an attribute needs, and those that a second mention adds.
NEEDED, AGAIN = 2.5, 0.3
# By how many its class may trail the likeliest owner, which is no class.
DOUBT = 1.0

Owned = dict[Term, dict[str, list[Field]]]
"""The mentions of each class's attributes, by their meaning."""


def owned_fields(fields: Iterable[Field], terms: Mapping[Key, Term]) -> tuple[Owned, list[Tie]]:
    """One that names a class, such as the "highest bid", is an association with it instead."""
    found: dict[tuple[Term, Key], list[Field]] = defaultdict(list)
    points: dict[tuple[Term, Key], float] = defaultdict(float)
    ties = []
    for field in fields:
        # What is plainly another noun's does not fall to the nearest class.
        least = field.owners[0][1] - DOUBT
        if not (owners := [(noun, each) for noun, each in field.owners if noun in terms and each >= least]):
            continue
        key, best = language_of(field.name).classes.key(field.name), owners[0][1]
        if not field.values and (named := next((each for each in (key, key[-1:]) if each in terms), None)):
            ties += [Tie(owners[0][0], named, 0.5, field.key)] if best >= NEEDED else []
            continue
        for term in {terms[noun] for noun, each in owners if each == best}:
            place = term, key[-1:] if terms.get(key[:-1]) is term else key
            found[place].append(field)
            points[place] = max(points[place], best)
    sure = {place for place, each in found.items() if _is_sure(each, points[place])}
    owned: Owned = defaultdict(lambda: defaultdict(list))
    for term, key in filter(sure.__contains__, found):
        # A "local tax rate" beside a "tax rate" is the same again.
        owned[term]["".join(key[1:] if key[2:] and (term, key[1:]) in sure else key)] += found[term, key]
    return owned, ties


def _is_sure(fields: list[Field], points: float) -> bool:
    return points + AGAIN * (len(fields) > 1) >= NEEDED or any(field.is_implied for field in fields)


def move_up(owned: Owned, kinds: Mapping[Term, list[Term]]) -> None:
    """What all of several kinds have is their general class's."""
    for general, specials in kinds.items():
        for meaning in list(owned[specials[0]]) if specials[1:] else ():
            if all(meaning in owned[special] for special in specials):
                owned[general][meaning] += [field for special in specials for field in owned[special].pop(meaning)]
