"""Count a model."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic, TypeVar

from req2uml.elements.corrector import named
from req2uml.elements.sizing.data import Candidate, data_key, find_candidates
from req2uml.elements.sizing.records import DataFunction, Function, Request, Size, Total, UseCasePoints
from req2uml.elements.sizing.rules import ACTOR_WEIGHTS, RULE_SETS, USE_CASE_WEIGHTS, WEIGHTS, Complexity
from req2uml.elements.sizing.settings import Settings, read_settings
from req2uml.ml.languages import language_of
from req2uml.ml.records import FunctionType, Goal
from req2uml.model import Entry, Model, UseCase, natural_order
from req2uml.options import Options

T = TypeVar("T")

_NO_TYPES = (
    "No use case has a function point type, so there are no transactions to count. A character model finds no types:"
    " give them with [[retype]] in req2uml.toml, or in Papyrus."
)


def size(model: Model, options: Options | None = None, **settings: Any) -> Size:
    """Estimate function points, use-case points and effort.

    Rules, ratings and rates come from the table [size] in `options.tables`; a keyword replaces the key of its name.
    """
    return _Count(model, read_settings(options, settings)).size()


def weights(model: Model, options: Options | None = None) -> dict[str, int]:
    """The points of each use case that has a function type, by id, as the model's stereotypes record them."""
    settings = read_settings(options, {})
    ratings = _ByName(settings.complexity)
    return {
        id_: WEIGHTS[use_case.function_type][ratings.get(use_case.name) or "average"]
        for id_, use_case in model.use_cases.items()
        if use_case.function_type
    }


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

    def size(self) -> Size:
        use_cases = sorted(self._use_cases, key=lambda u: (self._ranks[u.package_id], u.name.casefold(), u.id))
        counted = {use_case.id: self._function(use_case) for use_case in use_cases}
        functions = tuple(function for function in counted.values() if function)
        data = sorted(self._data_functions(functions), key=lambda d: (self._ranks[d.package_id], d.name.casefold()))
        total = _total([*functions, *data])
        factor = self._settings.factor("characteristics")
        points = round(total.points * (factor or 1), 2)
        return Size(
            self._settings.rules,
            functions,
            tuple(data),
            uncounted_ids=tuple(id_ for id_, function in counted.items() if not function),
            obsolete_ids=tuple(id_ for id_, use_case in self._model.use_cases.items() if use_case.is_obsolete),
            packages=self._package_totals([*functions, *data]),
            total=total,
            adjustment_factor=factor,
            points=points,
            hours=_hours(points, self._settings.hours_per_function_point),
            use_case_points=self._use_case_points(),
            notices=(*([_NO_TYPES] if use_cases and not functions else []), *self._unmatched()),
        )

    def _weigh(self, name: str, type_: str, assumed: Complexity) -> tuple[Complexity | None, int]:
        complexity = self._complexities.get(name) or assumed
        if self._rules.flat_weights:
            return None, self._rules.flat_weights[type_]
        return complexity, WEIGHTS[type_][complexity]

    def _function(self, use_case: UseCase) -> Function | None:
        name = use_case.name
        is_guessed = not use_case.function_type and not use_case.requirement_keys and bool(name.strip())
        if not (type_ := _type_by_verb(name) if is_guessed else use_case.function_type):
            return None
        complexity, weight = self._weigh(name, type_, "average")
        if use_case.weight is not None and not self._rules.flat_weights:
            weight = use_case.weight
            complexity = next((level for level, points in WEIGHTS[type_].items() if points == weight), None)
        requests = [_request(self._model.entries[key], use_case) for key in use_case.requirement_keys]
        requests.sort(key=lambda request: (request.wording != name, natural_order(request.entry.id)))
        return Function(use_case.id, name, use_case.package_id, type_, complexity, weight, tuple(requests), is_guessed)

    def _data_functions(self, functions: Sequence[Function]) -> Iterator[DataFunction]:
        declared = {data_key(name): (name, type_) for name, type_ in self._settings.data.items()}
        candidates = {key: Candidate(key) for key in declared} | find_candidates(functions, declared)
        for key, candidate in candidates.items():
            name, type_ = declared.get(key) or (candidate.name, candidate.type)
            if type_ is None or type_ == "none":
                continue
            # Data belongs where most of the functions that maintain it are.
            keepers = [function for function in candidate.used_by if function.type == "EI"] or candidate.used_by
            homes = Counter(function.package_id for function in keepers)
            home = max(homes, key=homes.__getitem__, default=None)
            complexity, weight = self._weigh(name, type_, self._rules.data_complexity)
            yield DataFunction(name, home, type_, complexity, weight, tuple(candidate.used_by), key in declared)

    def _package_totals(self, functions: Iterable[Function | DataFunction]) -> dict[str, Total]:
        held = defaultdict(list)
        for function in functions:
            for package in self._paths[function.package_id] if function.package_id else ():
                held[package.id].append(function)
        return {id_: _total(held[id_]) for id_ in self._ranks if id_ is not None}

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
    return Request(entry, next((goal.name for id_, goal in goals if id_ == use_case.id), use_case.name))


def _total(functions: Sequence[Function | DataFunction]) -> Total:
    counts = Counter(function.type for function in functions)
    return Total(dict.fromkeys(WEIGHTS, 0) | counts, sum(function.weight for function in functions))


def _hours(points: float, rate: float | None) -> float | None:
    return None if rate is None else round(points * rate, 1)
