"""Decide over the whole input which nouns are classes, and which are only other spellings of one."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection

from req2uml.elements.classes.evidence import Evidence
from req2uml.ml.languages import language_of
from req2uml.ml.languages.protocol import Key

# What it adds to a noun's mentions that it acts, is acted on, has an attribute, is associated, or is a kind or has one.
ROLE, OBJECT, FIELD, TIE, ISA = 0.25, 0.75, 0.75, 0.25, 0.75
# The support that a class needs in a text of up to SHORT sentences, and for each doubling of that.
NEEDED, SHORT, PER_DOUBLING = 1.5, 60, 0.5
# How far inferred mentions may outweigh tagged ones.
SPARE = 0.5


def choose(evidence: Evidence, shown: Collection[str], named: Collection[str]) -> dict[Key, Key]:
    """The class that each noun stands for, if any.

    A class that the last model has `shown` stays while it is mentioned, and so does one that a correction has `named`.
    """
    support = _support(evidence)
    kept = {_key(name) for name in (*shown, *named)} & support.keys()
    spelt = _same_letters(support)
    total: dict[Key, float] = defaultdict(float)
    for key, head in spelt.items():
        total[head] += support[key]
    kept = {spelt[key] for key in kept}
    needed = NEEDED + PER_DOUBLING * math.log2(max(1, evidence.sentences / SHORT))
    related = {frozenset((tie.source, tie.target)) for tie in (*evidence.associations, *evidence.generalizations)}
    special = {key for tie in evidence.generalizations for key in (tie.source, tie.target)}
    compounds = defaultdict(list)
    for key in sorted(total):
        if head := next((key[at:] for at in range(1, len(key)) if key[at:] in total), ()):
            compounds[head].append(key)
    same = {}
    for head, keys in sorted(compounds.items(), key=lambda item: -len(item[0])):
        for key in keys:
            is_apart = key in special or frozenset((key, head)) in related or {key, head} <= kept
            # "Survey" is short for the only "camera survey", and one "urgent order" is just an order.
            if not is_apart and (len(keys) == 1 or total[key] < needed):
                same[key] = head
                total[head] += total[key]
                kept |= {head} if key in kept else set()
    chosen = {key for key in total if key in kept or (total[key] >= needed and _can_be_class(key, evidence))}
    meant = {}
    for key, head in spelt.items():
        while head in same:
            head = same[head]
        if head in chosen:
            meant[key] = head
    return meant


def _key(name: str) -> Key:
    return language_of(name).classes.key(name)


def _support(evidence: Evidence) -> dict[Key, float]:
    fields = Counter(owner for owner, _ in {(f.owner, f.name) for f in evidence.fields if not f.is_guessed})
    tied = {key for tie in evidence.associations for key in tie[:2]}
    special = {key for tie in evidence.generalizations for key in tie[:2]}
    return {
        key: round(
            noun.as_class
            # What the tagger mostly passes over is hardly a class.
            - max(0, noun.as_inferred - (noun.as_class - noun.as_inferred) - SPARE)
            + OBJECT * min(noun.as_object, 2)
            + ROLE * min(noun.as_role, 4)
            + FIELD * min(fields[key], 2)
            + TIE * (key in tied)
            + ISA * (key in special),
            3,
        )
        for key, noun in evidence.nouns.items()
        if noun.wordings
    }


def _same_letters(support: dict[Key, float]) -> dict[Key, Key]:
    """ "Time sheet" is "timesheet"."""
    first: dict[str, Key] = {}
    return {key: first.setdefault("".join(key), key) for key in sorted(support, key=lambda key: (len(key), key))}


def _can_be_class(key: Key, evidence: Evidence) -> bool:
    noun, name, language = evidence.nouns[key], " ".join(key), language_of(key[-1])
    if name in language.classes.NO_CLASS or language.roles.NAMED_SYSTEM.search(name):
        return False
    if name in language.classes.SELDOM_CLASS and not noun.is_created:
        return len({field.name for field in evidence.fields if field.owner == key and not field.is_guessed}) > 1
    return noun.as_class + noun.as_role >= noun.as_attribute / 2
