"""The goal level: which use cases stand under a summary use case such as "Manage members"."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from req2uml.corrections import Ignore, Move, Rename, Summary
from req2uml.elements.corrector import Corrector
from req2uml.elements.glossary import Glossary, Term
from req2uml.elements.packages.tree import Folder
from req2uml.elements.use_cases.goals import Functions
from req2uml.ml.languages import language_of
from req2uml.ml.languages.actions import CREATING, DELETING, MANAGING, NOT_MANAGING, STORING
from req2uml.model import Model, Relation, UseCase
from req2uml.reconcile.graph import ids
from req2uml.reconcile.identity import element_id
from req2uml.reconcile.meaning import fold, use_case_meaning
from req2uml.reconcile.memory import KnownSummary

_KEEPING = (STORING | CREATING | DELETING | {"cancel", "archive"}) - {"open", "send"}
_LEAST = 3
# A summary that exists outlasts the loss of one function.
_LEAST_KEPT = 2


@dataclass(eq=False, slots=True)
class Group:
    """`own` is the use case that the authors wrote for the whole, and `called` has the names that it has gone by."""

    id: str
    name: str
    parts: list[Term]
    own: Term | None = None
    thing: str = ""
    called: tuple[str, ...] = ()


class Summaries:
    """`steps` are the use cases that others include or are extended by."""

    def __init__(
        self, functions: Functions, use_cases: Glossary, steps: Collection[Term], known: Mapping[str, KnownSummary]
    ) -> None:
        self._functions, self._use_cases, self._steps, self._known = functions, use_cases, steps, known
        self._found: list[Group] = []
        self._groups: list[Group] = []
        self._homes: dict[str, str] = {}

    def find(self) -> None:
        by_thing: dict[str, dict[Term, str]] = defaultdict(dict)
        for term in sorted(self._functions.uses, key=lambda term: term.id):
            thing = language_of(term.name).things.managed(term.name)
            if thing and use_case_meaning(term.name).verb not in NOT_MANAGING:
                by_thing[thing.key][term] = thing.words
        former = {part: id_ for id_, row in sorted(self._known.items()) for part in row.parts}
        by_key = {row.thing: id_ for id_, row in self._known.items()}
        taken = {by_key[key] for key in by_thing if key in by_key and len(by_thing[key]) > 1}
        for key, terms in sorted(item for item in by_thing.items() if len(item[1]) >= _LEAST_KEPT):
            # When the thing gets another word, its functions still lead to their summary.
            heirs = Counter(former[term.id] for term in terms if term.id in former and former[term.id] not in taken)
            id_ = by_key.get(key) or next((id_ for id_, n in heirs.most_common(1) if n >= _LEAST_KEPT), None)
            if group := self._group(key, terms, id_):
                while group.id in taken and group.id != id_:
                    group.id = element_id(group.id)
                taken.add(group.id)
                self._found.append(group)
        self._groups = [replace(group) for group in self._found]

    def _group(self, key: str, terms: dict[Term, str], known_id: str | None) -> Group | None:
        if len(terms) < _LEAST and not known_id:
            return None
        own = next((term for term in terms if use_case_meaning(term.name).verb in MANAGING), None)
        parts = [term for term in terms if self._can_be_part(term, own)]
        if len(parts) < (_LEAST_KEPT if known_id else _LEAST):
            return None
        row = self._known.get(known_id or "")
        if own:
            return Group(own.id, own.name, parts, own, key)
        verbs = {use_case_meaning(use.goal.verb) for term in parts if not row for use in self._functions.uses[term]}
        # Things that are only looked at, or registered *for*, are not managed.
        if not row and (len(verbs) < 2 or not any(verb in _KEEPING and not link for verb, link in verbs)):
            return None
        spellings = Counter(terms[term] for term in parts)
        words = min(spellings, key=lambda words: (-spellings[words], words))
        is_ours = row is not None and not row.is_own
        name = row.name if row and is_ours and row.thing == key else language_of(words).things.summary_name(words)
        if self._use_cases.knows(name):
            return None
        called = tuple(sorted({row.name, *row.called} - {name})) if row and is_ours else ()
        return Group(known_id if known_id and is_ours else element_id("summary", key), name, parts, None, key, called)

    def _actors(self, term: Term) -> set[Term]:
        return {actor for use in self._functions.uses[term] for actor in use.actors}

    def _can_be_part(self, term: Term, own: Term | None) -> bool:
        """Authors who describe a use case have chosen its level. A part inherits the actors of their own summary."""
        return not (
            use_case_meaning(term.name).verb in MANAGING
            or any(entry.requirement.description for entry in self._functions.asking_for(term))
            or (term in self._steps and not self._actors(term))
            or (own and not self._actors(own) <= self._actors(term))
        )

    def draw_together(self, homes: dict[Term, Folder], settled: Collection[str]) -> None:
        """A new part goes where most of the others are, unless an epic or heading has placed it."""
        sizes = Counter(homes.values())
        for group in self._found:
            counts = Counter(homes[term] for term in group.parts)
            known = self._known[group.id].home if group.id in self._known else ""
            usual = min(counts, key=lambda folder: (folder.id != known, -counts[folder], folder.id))
            home = homes[group.own] if group.own else usual
            for term in group.parts:
                is_free = term.id not in settled and not any(folder.heading for folder in homes[term].path)
                if is_free and sizes[homes[term]] > 1:
                    sizes[homes[term]] -= 1
                    sizes[home] += 1
                    homes[term] = home

    def correct(self, corrector: Corrector) -> None:
        for correction in corrector.all(Summary):
            self._make(correction, corrector)
        changes: list[Rename | Ignore] = [*corrector.all(Rename), *corrector.all(Ignore)]
        for each in changes:
            if not each.use_case or not (group := self._invented(each.use_case)):
                continue
            corrector.matched(each, f"use case '{each.use_case}'")
            if not isinstance(each, Rename):
                group.parts = []
            elif self._use_cases.knows(each.to) or self._invented(each.to) not in (None, group):
                corrector.note(each, f"is not applied: another use case is called '{each.to}'.")
            else:
                group.name, group.called = each.to, (*group.called, group.name)
        self._groups = [group for group in self._groups if group.parts]

    def _invented(self, name: str) -> Group | None:
        groups = (group for group in self._groups if not group.own)
        return next((group for group in groups if fold(name) in map(fold, (group.name, *group.called))), None)

    def _make(self, correction: Summary, corrector: Corrector) -> None:
        uses, own = self._functions.uses, self._use_cases.find(correction.name)
        own = own if own in uses else None
        named = (corrector.term(correction, self._use_cases, name) for name in correction.use_cases)
        parts = [term for term in dict.fromkeys(named) if term and term in uses and term is not own]
        group = next((each for each in self._groups if own and each.own is own), self._invented(correction.name))
        if not group and not correction.use_cases:
            corrector.unmatched(correction, f"summary '{correction.name}'")
        for other in self._groups:
            # There is one level, and a use case stands under one summary.
            left = [] if other.own in parts else [term for term in other.parts if term not in parts and term is not own]
            other.parts = left if left == other.parts or len(left) >= _LEAST_KEPT else []
        if not group:
            id_ = own.id if own else element_id("summary named", fold(correction.name))
            self._groups.append(group := Group(id_, own.name if own else correction.name, [], own))
        group.parts = parts

    def moved_by(self, move: Move) -> list[Term]:
        """A summary takes its parts along."""
        group = self._invented(move.use_case) if move.use_case else None
        return group.parts if group else []

    def added_to(self, model: Model) -> Model:
        use_cases, relations = dict(model.use_cases), dict(model.relations)
        for group in self._groups:
            parts = [use_cases[term.id] for term in group.parts]
            summary = use_cases[group.id] = self._summary(group, parts, model)
            for part in _under(summary, parts):
                use_cases[part.id] = part
                id_ = ids.specialisation(part.id, summary.id)
                relations[id_] = Relation(id_, "generalization", part.id, summary.id)
        return replace(model, use_cases=dict(sorted(use_cases.items())), relations=dict(sorted(relations.items())))

    def _summary(self, group: Group, parts: list[UseCase], model: Model) -> UseCase:
        if not (summary := model.use_cases.get(group.id)):
            homes, row = Counter(part.package_id for part in parts), self._known.get(group.id)
            home = row.home if row and row.home in homes else min(homes, key=lambda id_: (-homes[id_], id_))
            verb, thing, _ = language_of(group.name).words.split_name(group.name)
            summary = UseCase(group.id, group.name, home, verb, thing)
        self._homes[group.id] = summary.package_id
        actor_ids = set(parts[0].actor_ids).intersection(*(part.actor_ids for part in parts))
        return replace(summary, actor_ids=tuple(sorted(actor_ids.union(summary.actor_ids))), is_summary=True)

    def remembered(self) -> dict[str, KnownSummary]:
        """As found, so that deleting a correction undoes it."""
        return {
            group.id: KnownSummary(
                group.name,
                group.thing,
                tuple(term.id for term in group.parts),
                self._homes.get(group.id, ""),
                group.called,
                bool(group.own),
            )
            for group in self._found
        }


def _under(summary: UseCase, parts: Iterable[UseCase]) -> Iterator[UseCase]:
    """A part in another package keeps its own lines, since its diagram does not show the summary's actors."""
    for part in parts:
        actor_ids = tuple(sorted({*part.actor_ids, *summary.actor_ids}))
        own = part.actor_ids if part.package_id != summary.package_id else ()
        inherited = tuple(id_ for id_ in summary.actor_ids if id_ not in own)
        yield replace(part, part_of=summary.id, actor_ids=actor_ids, inherited_actor_ids=inherited)
