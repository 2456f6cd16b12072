"""Choose the team's element for each actor, use case, class and package of the requirements."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping

from req2uml.corrections import Match
from req2uml.elements.adoption import likeness
from req2uml.elements.adoption.apart import finer_matches, taken_apart, wording_of
from req2uml.elements.adoption.near_names import reworded_goals
from req2uml.elements.adoption.records import Adoption, Counterpart, Matching
from req2uml.ml.tallies import collected
from req2uml.model import Model
from req2uml.reconcile.baseline import Baseline
from req2uml.reconcile.graph import ids
from req2uml.reconcile.graph.nodes import Node
from req2uml.reconcile.graph.tree import PACKAGE_TYPES, Tree
from req2uml.reconcile.matcher import Rule, closest, match
from req2uml.reconcile.meaning import fold
from req2uml.reconcile.reuse import name_key

_TYPES = {
    "actor": ("uml:Actor",),
    "use_case": ("uml:UseCase",),
    "domain_class": ("uml:Class",),
    "package": PACKAGE_TYPES,
}
_ASPECTS = {"actor": likeness.role, "domain_class": likeness.thing, "package": likeness.thing}

Names = dict[str, tuple[str, ...]]


def _corrected(id_: str) -> str:
    """The key that marks a choice as a correction's, so that deleting the correction undoes it."""
    return f"{id_} corrected"


class Choice:
    """`decided` has the team's id for each id of `model`, or None. `earlier` are the stand-ins of the last run.

    An element that was once added or matched stays so, unless a correction says otherwise.
    """

    def __init__(
        self, model: Model, tree: Tree, last: Baseline, earlier: Mapping[str, object], matching: Matching
    ) -> None:
        self.model, self._tree, self._last, self._earlier, self._matching = model, tree, last, earlier, matching
        self.decided: dict[str, str | None] = {}
        self.section: dict[str, str] = {}
        self.notices: list[str] = []
        self._matched: list[Counterpart] = []
        self._unsure: list[Counterpart] = []
        theirs = [node for id_, node in sorted(tree.nodes.items()) if node.name and id_ not in last]
        self._theirs = {kind: {n.id: n.name for n in theirs if n.type in types} for kind, types in _TYPES.items()}
        self._choose("actor", {id_: (each.name, *each.spellings) for id_, each in model.actors.items()})
        self._goals = {id_: likeness.goals_in(name) for id_, name in self._theirs["use_case"].items()}
        finer = self._take_apart()
        self._choose("use_case", {id_: (each.name,) for id_, each in self.model.use_cases.items()}, finer)
        self._choose("domain_class", {id_: (each.name, *each.spellings) for id_, each in model.domain.classes.items()})
        self._choose("package", {id_: (each.name,) for id_, each in model.packages.items()})

    def report(self) -> Adoption:
        asked = set(self.decided.values())
        unasked = [name for id_, name in self._theirs["use_case"].items() if id_ not in asked]
        shown = sorted(unasked, key=fold) if self._matching.in_full else ()
        return Adoption(tuple(self._matched), tuple(self._unsure), tuple(shown))

    def _take_apart(self) -> dict[str, list[str]]:
        model, last = self.model, self._last
        matches = (each for each in self._matching.corrections if isinstance(each, Match))
        corrected = {fold(each.use_case) for each in matches if each.use_case}
        undecided = [
            (id_, key)
            for id_, use_case in model.use_cases.items()
            if fold(use_case.name) not in corrected
            for key in use_case.requirement_keys
            if _corrected(id_) in self._earlier or ids.trace(str(self._earlier.get(id_, id_)), key) not in last
        ]
        found = list(finer_matches(model, undecided, self._goals, self._earlier))
        self.model = taken_apart(model, {(id_, key): new_id for id_, key, new_id, _ in found}) if found else model
        return {new_id: to for _, _, new_id, to in found}

    def _choose(self, kind: str, ours: Names, finer: Mapping[str, list[str]] = {}) -> None:
        theirs, earlier = self._theirs[kind], self._earlier
        corrected = dict(self._corrections(kind, ours))
        self.section |= {_corrected(id_): "" for id_ in corrected}
        undone = {id_ for id_ in ours if _corrected(id_) in earlier}
        added = {id_ for id_ in ours if id_ in self._last} - undone
        before = {id_: found for id_ in ours if isinstance(found := earlier.get(id_), str) and id_ not in undone}
        before |= {id_: found[0] for id_, found in finer.items() if len(found) == 1}
        free = {id_: names for id_, names in ours.items() if id_ not in corrected and id_ not in added}
        namesakes = {id_: found[0] for id_, found in finer.items() if len(found) > 1 and id_ in free}
        pairs = match(
            free,
            theirs,
            lambda old, _: ((id_, before[id_]) for id_ in old if before.get(id_) in theirs),
            *(_unique(find, namesakes) for find in self._finders(kind)),
            # The team has deleted it.
            lambda old, _: ((id_, before[id_]) for id_ in old if id_ in before),
            merging=True,
        )
        chosen: dict[str, str | None] = {**pairs, **corrected}
        if kind == "use_case":
            chosen |= self._reworded(pairs.removed.keys() - namesakes.keys(), set(chosen.values()))
        # What the user has renamed of ours may still stand in, as in any model.
        self.decided |= chosen | dict.fromkeys({*namesakes, *undone} - chosen.keys())
        in_full = self._matching.in_full
        news = {id_: to for id_, to in chosen.items() if to in theirs and (in_full or earlier.get(id_) != to)}
        self._matched += self._counterparts(kind, ours, news)
        if kind != "package":
            invented = {id_ for id_, each in self.model.use_cases.items() if each.only_gathers}
            left = {id_: names[0] for id_, names in ours.items() if id_ not in chosen and (in_full or id_ not in added)}
            left = {id_: name for id_, name in left.items() if id_ not in invented}
            taken = set(chosen.values())
            spare = {id_: name for id_, name in theirs.items() if id_ not in taken}
            guesses = match(left, spare, closest(lambda a, b: likeness.nearest(a, b, self._matching.embed), 0))
            self._unsure += self._counterparts(kind, ours, guesses | {k: v for k, v in namesakes.items() if k in left})

    def _reworded(self, ids_: Iterable[str], taken: set[str | None]) -> dict[str, str]:
        """Only where each is the other's one choice, and no surer match has taken the team's."""
        wordings = {}
        for id_ in sorted(ids_):
            if keys := (use_case := self.model.use_cases[id_]).requirement_keys:
                own = len(keys) == 1 and wording_of(use_case, self.model.entries[keys[0]])
                wordings[id_] = own or likeness.wording(use_case.name)
        found = dict(reworded_goals(wordings, self._goals, self._matching.embed))
        claims = Counter(found.values())
        return {id_: to for id_, to in found.items() if claims[to] == 1 and to not in taken}

    def _counterparts(self, kind: str, ours: Names, pairs: Mapping[str, str | None]) -> list[Counterpart]:
        found = {Counterpart(kind, ours[id_][0], self._theirs[kind][to], to) for id_, to in pairs.items() if to}
        return sorted(found, key=lambda each: (fold(each.name), each.team_id))

    def _finders(self, kind: str) -> Iterator[Callable[[Names], Iterable[tuple[str, list[str]]]]]:
        """Each gives the team's elements that fit some of ours equally well. The surest comes first."""
        theirs = self._theirs[kind]
        if kind == "package":
            # A package of their design or of a library is no place for use cases, whatever its name.
            homes = {outer.id for id_ in self._theirs["use_case"] for outer in self._around(id_)}
            theirs = {id_: name for id_, name in theirs.items() if len(list(self._around(id_))) == 1 or id_ in homes}
            theirs.pop(self._tree.root_id, None)
        yield lambda ours: self._in_same_package(_alike(ours, theirs, name_key))
        if kind == "use_case":
            yield lambda ours: self._in_same_package(
                likeness.same_goals({id_: likeness.wording(names[0]) for id_, names in ours.items()}, self._goals)
            )
        else:
            yield lambda ours: _alike(ours, theirs, _ASPECTS[kind])
        if kind == "package":
            yield self._by_members

    def _in_same_package(self, found: Iterable[tuple[str, list[str]]]) -> Iterator[tuple[str, list[str]]]:
        """Tell namesakes apart by their packages."""
        for id_, fitting in found:
            if len(fitting) > 1 and (use_case := self.model.use_cases.get(id_)):
                home = likeness.thing(self.model.packages[use_case.package_id].name)
                near = [to for to in fitting if any(likeness.thing(outer.name) == home for outer in self._around(to))]
                yield id_, near or fitting
            else:
                yield id_, fitting

    def _by_members(self, ours: Names) -> Iterator[tuple[str, list[str]]]:
        """The team's package with most of one of ours. The root takes no new use cases."""
        homes: dict[str, Counter[str]] = defaultdict(Counter)
        for id_, use_case in self.model.use_cases.items():
            if use_case.only_gathers:
                continue
            to = self.decided.get(id_) or ""
            homes[use_case.package_id][self._package_of(to) if to in self._tree.owners else ""] += 1
        for id_ in ours.keys() & homes.keys():
            new, size = homes[id_].pop("", 0), homes[id_].total()
            for home, count in homes[id_].most_common(1):
                if not new or (2 * count > size + new and home != self._tree.root_id):
                    yield id_, [home] * (home not in self._last)

    def _around(self, id_: str) -> Iterator[Node]:
        while id_ := self._tree.owners[id_].id:
            yield self._tree.nodes[id_]

    def _package_of(self, id_: str) -> str:
        return next((outer.id for outer in self._around(id_) if outer.type in PACKAGE_TYPES), "")

    def _corrections(self, kind: str, ours: Names) -> Iterator[tuple[str, str | None]]:
        word = kind.removeprefix("domain_").replace("_", " ")
        for each in self._matching.corrections:
            if not isinstance(each, Match) or not (name := getattr(each, kind)):
                continue
            meant = [id_ for id_, names in ours.items() if fold(name) in map(fold, names)]
            found = [id_ for id_ in self._theirs[kind] if each.to and self._is_called(id_, each.to)]
            if not meant:
                problem = f"no longer matches: the requirements have no {word} '{name}'. Update or delete it."
            elif each.to and not found:
                problem = f"no longer matches: the team has no {word} '{each.to}'. Update or delete it."
            elif len(found) > 1:
                problem = f"is not applied: the team has several of '{each.to}'. Give it as '{self._path(found[0])}'."
            else:
                yield from ((id_, next(iter(found), None)) for id_ in meant)
                continue
            self.notices.append(f"{each.title} {problem}")

    def _is_called(self, id_: str, name: str) -> bool:
        """By its id, its name, or that with the names around it."""
        path = self._path(id_) if "::" in name else self._tree.nodes[id_].name
        return name == id_ or f"::{fold(path)}".endswith(f"::{fold(name)}")

    def _path(self, id_: str) -> str:
        return "::".join(node.name for node in reversed([self._tree.nodes[id_], *self._around(id_)]))


def _alike(ours: Names, theirs: Mapping[str, str], aspect: Callable[[str], str]) -> Iterator[tuple[str, list[str]]]:
    groups = collected((aspect(name), id_) for id_, name in theirs.items())
    for id_, names in ours.items():
        yield id_, next((found for name in names if (found := groups.get(aspect(name)))), [])


def _unique(find: Callable[[Names], Iterable[tuple[str, list[str]]]], namesakes: dict[str, str]) -> Rule:
    """Where several fit equally well none is chosen, and `namesakes` takes note of one."""

    def rule(ours: Mapping[str, tuple[str, ...]], _: object) -> Iterator[tuple[str, str]]:
        for id_, fitting in find({id_: names for id_, names in ours.items() if id_ not in namesakes}):
            if len(fitting) == 1:
                yield id_, fitting[0]
            elif fitting:
                namesakes[id_] = fitting[0]

    return rule
