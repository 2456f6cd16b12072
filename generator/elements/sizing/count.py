"""Count a model."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import compress
from typing import Any, Generic, TypeVar

from req2uml.corrections import Correction
from req2uml.elements.classes.access import Matrix, access
from req2uml.elements.corrector import named
from req2uml.elements.sizing.data import Candidate, data_key, find_candidates
from req2uml.elements.sizing.files import Files, attribute_count, with_fields
from req2uml.elements.sizing.implied import ACTIONS, implied_actions
from req2uml.elements.sizing.merges import merge_costs
from req2uml.elements.sizing.records import DataFunction, Function, Request, Size, Total, UseCasePoints
from req2uml.elements.sizing.rules import (
    ACTOR_WEIGHTS,
    RULE_SETS,
    USE_CASE_WEIGHTS,
    WEIGHTS,
    Complexity,
    DataType,
    RuleSet,
)
from req2uml.elements.sizing.settings import Settings, read_settings
from req2uml.elements.use_cases.doubt import certainty_of_reading
from req2uml.ml.languages import language_of
from req2uml.ml.records import DOUBTFUL, FunctionType, Goal
from req2uml.ml.tallies import collected
from req2uml.model import Entry, Model, UseCase, natural_order
from req2uml.options import Options

T = TypeVar("T")
Counted = Function | DataFunction
Rated = TypeVar("Rated", Function, DataFunction)

_NO_TYPES = (
    "No use case has a function point type, so there are no transactions to count. A character model finds no types:"
    " give them with [[retype]] in req2uml.toml, or in Papyrus."
)


def size(model: Model, options: Options | None = None, **settings: Any) -> Size:
    """Estimate function points, use-case points and effort.

    Rules, ratings and rates come from the table [size] in `options.tables`; a keyword replaces the key of its name.
    """
    return _Count(model, read_settings(options, settings)).size(options.corrections if options else ())


def weights(model: Model, options: Options | None = None) -> dict[str, int]:
    """The points of each use case that has a function type, by id, as the model's stereotypes record them."""
    return _Count(model, read_settings(options, {})).weights


class _ByName(Generic[T]):
    """Finds the user's ratings whatever their case and number, and knows which were never asked for."""

    def __init__(self, values: Mapping[str, T]) -> None:
        self._values = {data_key(name): value for name, value in values.items()}
        self.unused = {data_key(name): name for name in values}

    def get(self, name: str) -> T | None:
        if not self._values:
            return None
        self.unused.pop(key := data_key(name), None)
        return self._values.get(key)


class _Count:
    def __init__(self, model: Model, settings: Settings) -> None:
        self._model, self._settings, self._rules = model, settings, RULE_SETS[settings.rules]
        self._complexities, self._actors = _ByName(settings.complexity), _ByName(settings.actors)
        self._paths = {id_: model.package_path(id_) for id_ in model.packages}
        ordered = sorted(self._paths, key=lambda id_: [(each.name.casefold(), each.id) for each in self._paths[id_]])
        self._ranks: dict[str | None, int] = {id_: rank for rank, id_ in enumerate([*ordered, None])}
        self._use_cases = [each for each in model.use_cases.values() if not each.is_obsolete and not each.only_gathers]
        self._implied = implied_actions(self._use_cases)

    @cached_property
    def weights(self) -> dict[str, int]:
        return {
            id_: sum(WEIGHTS[type_][self._complexities.get(use_case.name) or "average"] for _, type_ in actions)
            for id_, use_case in self._model.use_cases.items()
            if (actions := self._actions(use_case, use_case.function_type))
        }

    def _actions(self, use_case: UseCase, type_: FunctionType | None) -> list[tuple[str | None, FunctionType]]:
        if use_case.id in self._implied:
            return [(action, ACTIONS[action]) for action in self._implied[use_case.id]]
        return [(None, type_)] if type_ else []

    def size(self, corrections: Sequence[Correction]) -> Size:
        use_cases = sorted(self._use_cases, key=lambda u: (self._ranks[u.package_id], u.name.casefold(), u.id))
        plain = [function for use_case in use_cases for function in self._functions(use_case)]
        matrix = access(self._model)
        candidates = self._candidates(plain, matrix)
        file_of = {id_: key for key, each in candidates.items() if each.type for id_ in each.class_ids}
        attributes = {id_: attribute_count(self._model.domain, id_) for id_ in self._model.domain.classes}
        functions = tuple(self._rated(with_fields(each, attributes, matrix, file_of)) for each in plain)
        rated = {(each.use_case_id, each.action): each for each in functions}
        data = [self._data_function(each, each.type, rated) for each in candidates.values() if each.type]
        data.sort(key=lambda each: (self._ranks[each.package_id], each.name.casefold()))
        possible = [self._data_function(each, "ILF", rated) for each in candidates.values() if each.is_possible]
        counted = {function.use_case_id for function in functions}
        total = _total([*functions, *data])
        factor = self._settings.factor("characteristics")
        points = round(total.points * (factor or 1), 2)
        return Size(
            self._settings.rules,
            functions,
            tuple(data),
            uncounted_ids=tuple(u.id for u in use_cases if u.id not in counted and u.id not in self._implied),
            obsolete_ids=tuple(id_ for id_, use_case in self._model.use_cases.items() if use_case.is_obsolete),
            packages=self._package_totals([*functions, *data]),
            total=total,
            adjustment_factor=factor,
            points=points,
            hours=_hours(points, self._settings.hours_per_function_point),
            use_case_points=self._use_case_points(),
            notices=(
                *([_NO_TYPES] if use_cases and not functions else []),
                *self._unmatched(),
                *merge_costs(self._model, corrections),
            ),
            spelt_out_ids=tuple(u.id for u in use_cases if u.id not in counted and u.id in self._implied),
            unpackaged=_total([each for each in data if not each.package_id]),
            access=matrix,
            range=self._range([*functions, *data], possible, factor or 1),
            possible_data=tuple(sorted(possible, key=lambda each: each.name.casefold())),
        )

    def _functions(self, use_case: UseCase) -> Iterator[Function]:
        """Average, until they are rated."""
        id_, name = use_case.id, use_case.name
        is_guessed = not use_case.function_type and not use_case.requirement_keys and bool(name.strip())
        actions = self._actions(use_case, _type_by_verb(name) if is_guessed else use_case.function_type)
        if use_case.function_type and self._own_weight(id_) is not None:
            actions = [(None, use_case.function_type)]
        requests = [_request(self._model.entries[key], use_case) for key in use_case.requirement_keys]
        if requests[1:]:
            requests.sort(key=lambda request: (request.wording != name, natural_order(request.entry.id)))
        is_doubtful = is_guessed or (bool(requests) and all(each.confidence < DOUBTFUL for each in requests))
        for at, (action, type_) in enumerate(actions):
            title = f"{name}: {action}" if action else name
            yield Function(
                id_,
                title,
                use_case.package_id,
                type_,
                "average",
                WEIGHTS[type_]["average"],
                tuple(requests),
                is_guessed,
                action,
                is_doubtful=is_doubtful or at > 0,
            )

    def _own_weight(self, use_case_id: str) -> int | None:
        """The one that the user has set in the model."""
        weight = self._model.use_cases[use_case_id].weight
        return None if weight is None or weight == self.weights.get(use_case_id) else weight

    def _rating(self, function: Counted, rules: RuleSet) -> tuple[Complexity | None, int]:
        if rules.flat_weights:
            return None, rules.flat_weights[function.type]
        points = WEIGHTS[function.type]
        if isinstance(function, DataFunction):
            given, groups = self._complexities.get(function.name), len(function.class_ids) or None
        else:
            given, groups = self._complexities.get(function.use_case_name), function.files
            if (weight := self._own_weight(function.use_case_id)) is not None:
                return next((level for level in points if points[level] == weight), None), weight
        complexity = given or rules.complexity(function.type, function.fields, groups)
        return complexity, points[complexity]

    def _rated(self, function: Rated) -> Rated:
        complexity, weight = self._rating(function, self._rules)
        is_same = (complexity, weight) == (function.complexity, function.weight)
        return function if is_same else replace(function, complexity=complexity, weight=weight)

    def _candidates(self, functions: Sequence[Function], matrix: Matrix) -> dict[str, Candidate]:
        declared = {data_key(name): (name, type_) for name, type_ in self._settings.data.items()}
        if self._model.domain.classes:
            found = dict(Files(self._model, matrix, functions, declared).candidates())
            # What is stored under a name that is no class may be a file that was missed.
            for key, each in find_candidates([f for f in functions if f.use_case_id not in matrix], declared).items():
                found.setdefault(key, Candidate(each.name, each.used_by, is_possible=bool(each.type)))
        else:
            found = find_candidates(functions, declared)
        for key, (name, type_) in declared.items():
            chosen = None if type_ == "none" else type_
            found[key] = replace(
                found.get(key, Candidate(key)),
                name=name,
                type=chosen,
                is_doubtful=False,
                is_possible=False,
                is_declared=True,
            )
        return found

    def _data_function(
        self, found: Candidate, type_: DataType, rated: Mapping[tuple[str, str | None], Function]
    ) -> DataFunction:
        used_by = [rated[each.use_case_id, each.action] for each in found.used_by]
        used_by.sort(key=lambda each: (self._ranks[each.package_id], each.name.casefold()))
        # Data belongs where most of the functions that maintain it are.
        homes = Counter(each.package_id for each in [each for each in used_by if each.type == "EI"] or used_by)
        home = max(homes, key=homes.__getitem__, default=None)
        about = found.is_declared, found.class_ids, found.fields, found.is_doubtful
        return self._rated(DataFunction(found.name, home, type_, None, 0, tuple(used_by), *about))

    def _range(self, counted: Sequence[Counted], possible: Sequence[Counted], factor: float) -> tuple[float, float]:
        """Flat weights count no transactions, and so take part only if they were chosen."""
        rule_sets = [rules for rules in RULE_SETS.values() if rules is self._rules or not rules.flat_weights]
        points = [
            [f.weight if rules is self._rules else self._rating(f, rules)[1] for f in (*counted, *possible)]
            for rules in rule_sets
        ]
        is_sure = [not each.is_doubtful for each in counted]
        least, most = min(sum(compress(each, is_sure)) for each in points), max(map(sum, points))
        return round(least * factor, 2), round(most * factor, 2)

    def _package_totals(self, functions: Iterable[Counted]) -> dict[str, Total]:
        held = collected((outer.id, f) for f in functions if f.package_id for outer in self._paths[f.package_id])
        return {id_: _total(held[id_]) for id_ in self._ranks if id_ and (id_ != self._model.domain.id or id_ in held)}

    def _use_case_points(self) -> UseCasePoints:
        """A requirement is one transaction, so a use case is simple unless rated. A person is a complex actor."""
        retired = _performers(self._model.use_cases.values()) - _performers(self._use_cases)
        actors = sum(
            ACTOR_WEIGHTS[
                self._actors.get(actor.name)
                or ("low" if language_of(actor.name).roles.MACHINE.search(actor.name) else "high")
            ]
            for actor in self._model.actors.values()
            if actor.id not in retired
        )
        use_cases = sum(USE_CASE_WEIGHTS[self._complexities.get(u.name) or "low"] for u in self._use_cases)
        technical, environment = self._settings.factor("technical"), self._settings.factor("environment")
        points = round((actors + use_cases) * (technical or 1) * (environment or 1), 2)
        hours = _hours(points, self._settings.hours_per_use_case_point)
        return UseCasePoints(actors, use_cases, technical, environment, points, hours)

    def _unmatched(self) -> Iterator[str]:
        for table, ratings, kind in (
            ("complexity", self._complexities, "use case or data function"),
            ("actors", self._actors, "actor"),
        ):
            yield from (
                f"[size.{table}] rates '{name}', but no {kind} has that name." for name in ratings.unused.values()
            )


def _type_by_verb(name: str) -> FunctionType | None:
    return named(Goal("", "", ""), name).function_type


def _performers(use_cases: Iterable[UseCase]) -> set[str]:
    return {id_ for use_case in use_cases for id_ in use_case.actor_ids}


def _request(entry: Entry, use_case: UseCase) -> Request:
    goals = zip(entry.use_case_ids, entry.reading.goals, strict=False)
    goal = next((goal for id_, goal in goals if id_ == use_case.id), None) or Goal(use_case.name, "", "")
    return Request(entry, goal.name, min(certainty_of_reading(goal), entry.reading.confidence))


def _total(functions: Sequence[Counted]) -> Total:
    counts = Counter(function.type for function in functions)
    return Total(dict.fromkeys(WEIGHTS, 0) | counts, sum(function.weight for function in functions))


def _hours(points: float, rate: float | None) -> float | None:
    return None if rate is None else round(points * rate, 1)
