"""Decide over the whole input which nouns are classes, and which are only other names of one."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from req2uml.elements.classes import facts
from req2uml.elements.classes.evidence import Evidence
from req2uml.elements.classes.facts import Use
from req2uml.elements.classes.passages import term_key
from req2uml.ml.languages import language_of
from req2uml.ml.languages.phrases import Cue
from req2uml.ml.languages.records import Key
from req2uml.reconcile.meaning import actor_meaning

# The points that a class needs in a text of SHORT sentences, and for each doubling of that.
NEEDED, SHORT, PER_DOUBLING = 5.0, 15, 0.4
# For each cue that any of its mentions has.
_POINTS = {
    Cue.GENERIC | Cue.PLURAL: 1,
    facts.OWNER: 1,
    Cue.DEFINING: 0.75,
    Cue.STORED: 0.75,
    facts.KIND: 0.75,
    facts.ACTS: 0.75,
    facts.CREATED: 0.75,
    facts.BY_CLASS: 0.75,
    facts.BY_FIELD: -0.75,
}


@dataclass(slots=True)
class Noun:
    """The mentions of some `keys` that mean the same."""

    keys: list[Key]
    uses: list[Use]
    names: list[str]
    cues: int = 0
    as_class: float = 0

    def take(self, other: "Noun") -> None:
        self.keys += other.keys
        self.uses += other.uses
        self.names += other.names
        self.cues |= other.cues
        self.as_class += other.as_class


def choose(evidence: Evidence, texts: Sequence[str], shown: Collection[str], named: Collection[str]) -> dict[Key, Noun]:
    """A class that the last model has `shown` stays while it is mentioned, as does one that a correction `named`."""
    kept = set(map(term_key, (*shown, *named)))
    nouns = _nouns(evidence, kept)
    needed = NEEDED + PER_DOUBLING * math.log2(max(1, len(evidence.by_sentence)) / SHORT)
    related = {frozenset((tie.source, tie.target)) for tie in evidence.associations if tie.points >= 1}

    def join(same: Iterable[tuple[Key, Key]]) -> None:
        for key, meant in same:
            if key in nouns and meant in nouns and any(kept.isdisjoint(nouns[each].keys) for each in (key, meant)):
                nouns[meant].take(nouns.pop(key))

    join(_same_letters(nouns))
    join(_short_forms(nouns, related, needed))
    join(_synonyms(nouns, related))
    chosen = {key for key, noun in nouns.items() if not kept.isdisjoint(noun.keys) or _points(key, noun) >= needed}
    join(_variants({key: noun for key, noun in nouns.items() if key in chosen or min(noun.names).isupper()}, texts))
    return {key: noun for key, noun in nouns.items() if key in chosen}


def _nouns(evidence: Evidence, kept: set[Key]) -> dict[Key, Noun]:
    """An "overdue invoice" is an invoice, unless the text treats it as a kind or never leaves out the adjective."""
    nouns: dict[Key, Noun] = {}
    for key, uses in sorted(evidence.uses.items()):
        noun = Noun([key], uses[:], [use.name for use in uses])
        for use in uses:
            noun.cues |= use.cues
            noun.as_class += use.as_class
        plain = min(use.plain for use in uses) if key[1:] else ""
        is_whole = not plain or key in kept or noun.cues & facts.KIND or _is_described(noun)
        if not is_whole and (round(noun.as_class, 3) <= 1 or term_key(plain) in evidence.uses):
            noun.keys.append(key := term_key(plain))
            noun.names = [plain] * len(uses)
        if nouns.setdefault(key, noun) is not noun:
            nouns[key].take(noun)
    # Most nouns are mentioned once and not tagged.
    return {
        key: noun
        for key, noun in nouns.items()
        if noun.as_class
        or len(noun.uses) > 1
        or noun.cues & (facts.OBJECT | facts.OWNER)
        or not kept.isdisjoint(noun.keys)
    }


def _is_described(noun: Noun) -> bool:
    """As in "Sailing boats have a mast height"."""
    cues = Cue.SUBJECT | facts.OWNER | Cue.DEFINING
    return any(use.cues & cues == cues for use in noun.uses)


def _same_letters(nouns: Mapping[Key, Noun]) -> Iterator[tuple[Key, Key]]:
    first: dict[str, Key] = {}
    for key in sorted(nouns, key=lambda key: (len(key), key)):
        if (meant := first.setdefault(language_of(key[-1]).classes.letters(key), key)) != key:
            yield key, meant


def _variants(nouns: Mapping[Key, Noun], texts: Sequence[str]) -> Iterator[tuple[Key, Key]]:
    """Initials that the text explains, and a rare slip of a common name."""
    keys = {name: key for key, noun in nouns.items() for name in sorted(set(noun.names))}
    counts = {name: len(nouns[key].uses) for name, key in keys.items()}
    names = {actor_meaning(name): name for name in keys}
    for language in dict.fromkeys(map(language_of, counts)):
        found = language.variants({name: n for name, n in counts.items() if language_of(name) is language}, texts)
        for name, meaning in found.items():
            right = names.get(meaning)
            if right and right not in found and keys[name] != keys[right] and (name.isupper() or counts[name] == 1):
                yield keys[name], keys[right]


def _short_forms(
    nouns: Mapping[Key, Noun], related: Collection[frozenset[Key]], needed: float
) -> Iterator[tuple[Key, Key]]:
    """Names with the shorter ones that mean the same, the longest first."""
    compounds = defaultdict(list)
    for key in [key for key, noun in nouns.items() if key[1:] and (noun.as_class or noun.cues & facts.OBJECT)]:
        if key[-1] in language_of(key[-1]).classes.RECORDS and key[:-1] in nouns:
            if frozenset((key, key[:-1])) not in related or _points(key, nouns[key]) < needed:
                yield key, key[:-1]
        elif head := next((key[at:] for at in range(1, len(key)) if key[at:] in nouns), ()):
            compounds[head].append(key)
    for head, keys in sorted(compounds.items(), key=lambda item: (-len(item[0]), item[0])):
        if head not in nouns or _is_no_class(head, nouns[head]):
            continue
        general, others = nouns[head], {key: nouns[key] for key in keys if key in nouns}
        strong = {key for key, noun in others.items() if _points(key, noun) >= needed}
        are_described = sum(map(_is_described, (general, *others.values()))) > 1
        for key, noun in others.items():
            are_roles = key in strong and noun.cues & general.cues & facts.ROLE
            is_kind = noun.cues & facts.KIND or are_roles or (are_described and _is_described(noun))
            # "Survey" is short for the only "camera survey", and one "rush order" is just an order.
            if not is_kind and frozenset((key, head)) not in related and (key not in strong or len(strong) == 1):
                # Of several longer names, none can stand for the class.
                noun.names = sorted(set(noun.names)) if len(others) > 1 else noun.names
                yield key, head


def _synonyms(nouns: Mapping[Key, Noun], related: Collection[frozenset[Key]]) -> Iterator[tuple[Key, Key]]:
    """The rarer of two, unless the text tells them apart."""
    first: dict[str, Key] = {}
    groups = {key: language_of(key[0]).classes.SYNONYMS.get(key[0]) for key in nouns if not key[1:]}
    for key in sorted(filter(groups.get, groups), key=lambda key: (-len(nouns[key].uses), key)):
        meant = first.setdefault(groups[key] or "", key)
        if meant != key and frozenset((key, meant)) not in related and not nouns[key].cues & (facts.KIND | facts.OWNER):
            yield key, meant


def _points(key: Key, noun: Noun) -> float:
    """Further mentions add ever less. Those as a story's "I" or in its benefit are cheap, and count apart."""
    words, counts, cues, tagged = language_of(key[-1]).classes, {0: 0, facts.TELLER: 0, Cue.PURPOSE: 0}, 0, []
    for use in noun.uses:
        counts[aside := use.cues & Cue.PURPOSE or use.cues & facts.TELLER] += 1
        cues |= 0 if use.cues & Cue.PURPOSE else use.cues
        tagged += [use.as_class] if use.as_class and not aside else []
    # What the tagger nearly always passes over is no class, however common.
    if counts[0] > 5 + 10 * len(tagged) or not (counts[0] or noun.as_class):
        return 0
    points = (
        2 * math.log1p(counts[0])
        + 1.25 * math.log1p(counts[facts.TELLER])
        + 0.75 * math.log1p(counts[Cue.PURPOSE])
        + 1.5 * math.log1p(sum(tagged))
        + 1.5 * max(use.as_class for use in noun.uses)
        + bool(tagged and cues & facts.IN_DEMAND)
        + 1.25 * bool(noun.cues & Cue.SINGULAR and noun.cues & Cue.PLURAL)
        + sum(each for cue, each in _POINTS.items() if cues & cue)
        - 1.5 * (key[-1] in words.VALUES)
        - 2.5 * (" ".join(key) in words.VAGUE)
    )
    return 0 if points < NEEDED / 2 or _is_no_class(key, noun) else round(points, 3)


def _is_no_class(key: Key, noun: Noun) -> bool:
    name, language = " ".join(key), language_of(key[-1])
    if name in language.classes.SELDOM_CLASS:
        return not noun.cues & facts.CREATED and not _is_described(noun)
    return name in language.classes.NO_CLASS or bool(language.roles.NAMED_SYSTEM.search(name))
