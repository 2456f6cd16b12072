"""Decide over the whole input which nouns are classes, and which are only other spellings of one."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from req2uml.elements.classes.evidence import Evidence
from req2uml.ml.languages import language_of
from req2uml.ml.languages.protocol import Key
from req2uml.reconcile.meaning import actor_meaning

# What it adds to a noun's mentions that it acts, is acted on, has an attribute, is associated, is so with a
# multiplicity, or is a kind or has one.
ROLE, OBJECT, FIELD, TIE, COUNTED, ISA = 0.25, 0.75, 0.75, 0.25, 0.5, 0.75
# The support that a class needs in a text of up to SHORT sentences, and for each doubling of that.
NEEDED, SHORT, PER_DOUBLING = 1.5, 60, 0.5
# How far inferred mentions may outweigh tagged ones.
SPARE = 0.5


def choose(evidence: Evidence, texts: Sequence[str], shown: Collection[str], named: Collection[str]) -> dict[Key, Key]:
    """The class that each noun stands for, if any.

    A class that the last model has `shown` stays while it is mentioned, and so does one that a correction has `named`.
    """
    support = _support(evidence)
    kept = {_key(name) for name in (*shown, *named)} & support.keys()
    spelt = _same_letters(support)
    likely = sorted(key for key in support if support[key] >= NEEDED or key in kept)
    spelt |= {key: spelt[meant] for key, meant in _variants(likely, evidence, texts) if not {key, meant} <= kept}
    total: dict[Key, float] = defaultdict(float)
    for key, head in spelt.items():
        total[head] += support[key]
    kept = {spelt[key] for key in kept}
    needed = NEEDED + PER_DOUBLING * math.log2(max(1, evidence.sentences / SHORT))
    same = {}
    for key, head in _short_forms(evidence, total, needed):
        if not {key, head} <= kept:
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


def _short_forms(evidence: Evidence, total: Mapping[Key, float], needed: float) -> Iterator[tuple[Key, Key]]:
    """Names with the shorter ones that mean the same, the longest first. `total` may grow meanwhile."""
    related = {frozenset(tie[:2]) for tie in evidence.associations}
    kinds = {tie[:2] for tie in evidence.generalizations}
    special, general = {key for key, _ in kinds}, {key for _, key in kinds}
    compounds = defaultdict(list)
    for key in sorted(total):
        if key[-1] in language_of(key[-1]).classes.RECORDS and key[:-1] in total:
            if frozenset((key, key[:-1])) not in related or total[key] < needed:
                yield key, key[:-1]
        elif head := next((key[at:] for at in range(1, len(key)) if key[at:] in total), ()):
            compounds[head].append(key)
    for head, keys in sorted(compounds.items(), key=lambda item: -len(item[0])):
        weights = {key: total[key] for key in (head, *keys)}
        whole = sum(weights.values())
        for key in keys:
            # A kind is named less often than its general class, and a full name may well be more.
            is_usual = 2 * weights[key] > whole and head not in general
            is_apart = key in special or key in general or frozenset((key, head)) in related
            # "Survey" is short for the only "camera survey", and one "urgent order" is just an order.
            if is_usual or (not is_apart and (len(keys) == 1 or total[key] < needed)):
                yield key, head


def _key(name: str) -> Key:
    return language_of(name).classes.key(name)


def _support(evidence: Evidence) -> dict[Key, float]:
    fields = Counter(owner for owner, _ in {(f.owner, f.name) for f in evidence.fields if not f.is_guessed})
    tied = {key for tie in evidence.associations for key in tie[:2]}
    counted = {key for tie in evidence.associations if tie.phrase.first or tie.phrase.second for key in tie[:2]}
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
            + COUNTED * (key in counted)
            + ISA * (key in special),
            3,
        )
        for key, noun in evidence.nouns.items()
        if noun.wordings
    }


def _same_letters(support: dict[Key, float]) -> dict[Key, Key]:
    first: dict[str, Key] = {}
    in_order = sorted(support, key=lambda key: (len(key), key))
    return {key: first.setdefault(language_of(key[-1]).classes.letters(key), key) for key in in_order}


def _variants(nouns: Sequence[Key], evidence: Evidence, texts: Sequence[str]) -> Iterator[tuple[Key, Key]]:
    """Initials that the text explains, and a rare slip of a common name."""
    keys = {min(evidence.nouns[key].wordings): key for key in nouns}
    counts = {name: evidence.nouns[key].wordings.total() for name, key in keys.items()}
    names = {actor_meaning(name): name for name in keys}
    for language in dict.fromkeys(map(language_of, counts)):
        found = language.variants({name: n for name, n in counts.items() if language_of(name) is language}, texts)
        for name, meaning in found.items():
            if (right := names.get(meaning)) and right not in found and (name.isupper() or counts[name] == 1):
                yield keys[name], keys[right]


def _can_be_class(key: Key, evidence: Evidence) -> bool:
    noun, name, language = evidence.nouns[key], " ".join(key), language_of(key[-1])
    if (
        name in language.classes.NO_CLASS
        or language.roles.NAMED_SYSTEM.search(name)
        or not language.classes.is_noun(key[-1])
    ):
        return False
    if name in language.classes.SELDOM_CLASS and not noun.is_created:
        return len({field.name for field in evidence.fields if field.owner == key and not field.is_guessed}) > 1
    return noun.as_class + noun.as_role >= noun.as_attribute / 2
