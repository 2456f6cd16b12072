"""The actors or the use cases of a model: each with its id, its name and the wordings that stand for it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import chain

from req2uml.ml.languages import language_of
from req2uml.ml.tallies import grouped
from req2uml.reconcile.identity import element_id
from req2uml.reconcile.matcher import closest, looked_up, match
from req2uml.reconcile.meaning import actor_meaning, content_words, fold, role_words, use_case_key, use_case_meaning
from req2uml.reconcile.memory import KnownRequirement, KnownTerm, Memory
from req2uml.requirements import Intake

_LONG_WORD = 7


@dataclass(eq=False, slots=True)
class Term:
    """`corrected` marks a name that the user gave, `shown` a term that the last model had under this id."""

    name: str
    wordings: list[str] = field(default_factory=list)
    id: str = ""
    corrected: bool = False
    shown: bool = False


class Glossary:
    def __init__(self, kind: str, meaning: Callable[[str], str], groups: Mapping[str, list[str]]) -> None:
        """`groups` has the wordings of each meaning, the one to show first."""
        self.kind = kind
        self._meaning = meaning
        self._by_meaning = {key: Term(wordings[0], wordings) for key, wordings in _joined_by_case(groups).items()}
        self._terms_of: dict[str, tuple[Term, ...]] = {
            wording: (term,) for term in self._by_meaning.values() for wording in term.wordings
        }
        self._by_name = {fold(wording): terms[0] for wording, terms in self._terms_of.items()}
        self._by_former_name: dict[str, Term] = {}
        self._given_names: set[str] = set()
        self._replaced: dict[Term, Term | None] = {}
        self._rows: dict[Term, KnownTerm] = {}
        self._ids: set[str] = set()
        self._new_terms: list[Term] = []

    def continue_from(self, known: dict[str, KnownTerm], successors: Mapping[str, str], typed: set[str]) -> None:
        """Give each term its id. `successors` leads from old wordings to new; names that the user `typed` are shown."""
        rules = (
            looked_up(lambda row: map(self._lookup, (row.name, *row.also))),
            looked_up(
                lambda row: (self._lookup(successors[old]) for old in (row.name, *row.also) if old in successors)
            ),
        )
        rows = dict(sorted(known.items(), key=lambda row: (row[1].merged, row[0])))
        heirs = match(rows, dict.fromkeys(self._by_meaning.values()), *rules, merging=True)
        for id_, term in heirs.items():
            if not term.id:
                term.id, term.shown = id_, not known[id_].merged
                term.name = known[id_].name if known[id_].name in term.wordings else term.name
        self._by_former_name = {fold(name): term for id_, term in heirs.items() for name in known[id_].called}
        self._ids = {term.id for term in heirs.values()}
        for key, term in self._by_meaning.items():
            term.id = term.id or self._new_id(key)
            if term.name not in typed:
                term.name = next((wording for wording in term.wordings if wording in typed), term.name)
            self._rows[term] = KnownTerm(term.name, tuple(sorted(set(term.wordings) - {term.name})))

    def _new_id(self, *identity: str) -> str:
        id_ = element_id(self.kind, *identity)
        while id_ in self._ids:
            id_ = element_id(id_)
        self._ids.add(id_)
        return id_

    def _lookup(self, name: str) -> Term | None:
        return self._by_name.get(fold(name)) or self._by_meaning.get(self._meaning(name))

    def _current(self, term: Term | None) -> Term | None:
        while term in self._replaced:
            term = self._replaced[term]
        return term

    def terms_of(self, wording: str) -> list[Term]:
        """One term as a rule; none if the user ignores it, several if they split it."""
        if (known := self._terms_of.get(wording)) and not self._replaced:
            return list(known)
        terms = known or (self._lookup(wording),)
        return [current for term in terms if (current := self._current(term))]

    def knows(self, name: str) -> bool:
        return bool(self._lookup(name)) or fold(name) in self._by_former_name

    def find(self, name: str) -> Term | None:
        """The term that a correction means, which it will go on meaning when the requirement is reworded."""
        term = self._lookup(name) or self._by_former_name.get(fold(name))
        if term and fold(name) not in self._given_names and (row := self._rows.get(term)):
            row.called = tuple(sorted({*row.called, name}))
        return self._current(term)

    def now_worded(self, name: str) -> str | None:
        """The present wording of a term that no requirement calls `name` any more."""
        term = None if self._lookup(name) else self._by_former_name.get(fold(name))
        return self._rows[term].name if term else None

    def lookalike(self, name: str) -> str | None:
        """A known name of which `name` could be a typo."""
        return min((known for known in self._by_name if _could_be_typo(name, known)), default=None)

    def find_or_add(self, name: str) -> Term | None:
        """None if the user ignores it."""
        return self.find(name) if self.knows(name) else self._add(name, self._meaning(name))

    def _add(self, name: str, *identity: str) -> Term:
        term = self._by_name[fold(name)] = Term(name, id=self._new_id(*identity), corrected=True)
        self._new_terms.append(term)
        return term

    def rename(self, term: Term, name: str) -> None:
        term.name, term.corrected = name, True
        if fold(name) not in self._by_name:
            self._by_name[fold(name)] = term
            self._given_names.add(fold(name))

    def merge(self, staying: Term, others: Iterable[Term]) -> None:
        for other in dict.fromkeys(others):
            if other is not staying:
                self._replaced[other] = staying
                staying.wordings += other.wordings

    def drop(self, term: Term) -> None:
        self._replaced[term] = None

    def split(self, term: Term, names: Sequence[str]) -> None:
        """Take wordings apart again if `names` are all among them; otherwise each wording gets every part."""
        wordings, term.wordings = term.wordings, []
        if all(self._current(self._lookup(name)) is term for name in names):
            staying = next((name for name in names if fold(name) == fold(term.name)), names[0])
            self.rename(term, staying)
            parts = {fold(name): self._add(name, "part", fold(name)) for name in names if name != staying}
            for wording in wordings:
                part = parts.get(fold(wording), term)
                part.wordings.append(wording)
                self._terms_of[wording] = (part,)
            return
        every = tuple(filter(None, map(self.find_or_add, names)))
        for wording in wordings:
            others = [other for other in self.terms_of(wording) if other is not term]
            self._terms_of[wording] = (*others, *every)
        for part in every:
            part.wordings += wordings

    def merge_equal_names(self) -> None:
        """Renaming can give two terms one name. The one that the last model showed keeps its id."""
        present = (term for term in (*self._rows, *self._new_terms) if term.wordings and term not in self._replaced)
        for terms in grouped(present, lambda term: fold(term.name)).values():
            if len(terms) > 1:
                self.merge(min(terms, key=lambda term: (not term.shown, term.corrected, term.id)), terms)

    def remembered(self) -> dict[str, KnownTerm]:
        for term, row in self._rows.items():
            row.merged = term in self._replaced
        return {term.id: row for term, row in self._rows.items()}


def _joined_by_case(groups: Mapping[str, list[str]]) -> dict[str, list[str]]:
    """ "SalesRep" reads as two words and "salesrep" as one, yet names that fold alike are one term."""
    joined = {key: list(wordings) for key, wordings in sorted(groups.items())}
    owners: dict[str, str] = {}
    for key in list(joined):
        if going := {owners.setdefault(fold(wording), key) for wording in joined[key]} - {key}:
            staying, *others = sorted({key, *going})
            for other in others:
                joined[staying] += joined.pop(other)
            owners.update(dict.fromkeys(map(fold, joined[staying]), staying))
    return joined


def actor_glossary(now: Mapping[str, KnownRequirement], before: Memory, typed: set[str], intake: Intake) -> Glossary:
    """What the `intake` left out may still explain initials."""
    counts = Counter([*intake.listed_actors, *(name for row in now.values() for name in row.actors)])
    meant: dict[str, str] = {}
    for language in dict.fromkeys(map(language_of, counts)):
        texts = chain((row.text for row in now.values()), (each.text for each in intake.skipped))
        meant |= language.variants({name: n for name, n in counts.items() if language_of(name) is language}, texts)
    names = sorted(counts, key=lambda name: (name in meant, -counts[name], -len(name), name.swapcase()))
    glossary = Glossary("actor", actor_meaning, grouped(names, lambda name: meant.get(name) or actor_meaning(name)))
    changes = ((old.actors, row.actors) for key, row in now.items() if (old := before.requirement.get(key)))
    glossary.continue_from(before.actor, find_successors(changes, actor_meaning), typed)
    return glossary


def use_case_glossary(now: Mapping[str, KnownRequirement], before: Memory, typed: set[str]) -> Glossary:
    def compatible(old: str, new: str) -> bool:
        return not use_case_meaning(old).contradicts(use_case_meaning(new))

    counts = Counter(name for row in now.values() for name in row.goals)
    names = sorted(counts, key=lambda name: (-counts[name], len(name), name))
    glossary = Glossary("use case", use_case_key, grouped(names, use_case_key))
    changed = [(old, row) for key, row in now.items() if (old := before.requirement.get(key, row)).goals != row.goals]
    # What an unchanged text asks for is the same function, however differently a new release names it.
    reread = ((old.goals, row.goals) for old, row in changed if old.text == row.text and typed.isdisjoint(row.goals))
    successors = find_successors(reread, use_case_key)
    successors |= find_successors(((old.goals, row.goals) for old, row in changed), use_case_key, compatible)
    glossary.continue_from(before.use_case, successors, typed)
    return glossary


def find_successors(
    changes: Iterable[tuple[Sequence[str], Sequence[str]]],
    meaning: Callable[[str], str],
    compatible: Callable[[str, str], bool] = lambda old, new: True,
) -> dict[str, str]:
    """Pair the names that a reworded requirement lost with those that it gained, the most alike first."""

    def shared_words(lost: dict[str, set[str]], gained: dict[str, set[str]]) -> list[tuple[float, str, str]]:
        return [(len(lost[a] & gained[b]), a, b) for a in sorted(lost) for b in sorted(gained) if compatible(a, b)]

    votes: Counter[tuple[str, str]] = Counter()
    for before, now in changes:
        if before == now:
            continue
        kept = set(map(meaning, before)) & set(map(meaning, now))
        lost, gained = ({n: content_words(n) for n in names if meaning(n) not in kept} for names in (before, now))
        is_evident = len(lost) == len(gained) == 1
        votes.update(match(lost, gained, closest(shared_words, 0 if is_evident else 1)).items())
    return dict(sorted(votes, key=lambda pair: (votes[pair], pair)))


def _could_be_typo(typed: str, meant: str) -> bool:
    """Lax, since it merges nothing: one slip in a word, or two in a long one."""

    def is_near(word: str, other: str, slips: int) -> bool:
        common = sum(block.size for block in SequenceMatcher(None, word, other).get_matching_blocks())
        return max(len(word), len(other)) - common <= slips

    words, others = role_words(typed), role_words(meant)
    return is_near("".join(words), "".join(others), 1) or (
        len(words) == len(others)
        and all(is_near(a, b, 1 + (len(b) > _LONG_WORD)) for a, b in zip(words, others, strict=True))
    )
