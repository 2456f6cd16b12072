"""What `size` prints: JSON for programs, and tables for people and spreadsheets."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from req2uml.elements.sizing import records
from req2uml.elements.sizing.records import CAVEAT, NO_PACKAGE, DataFunction, Function, Request, Size, Total
from req2uml.elements.sizing.rules import RULE_SETS, WEIGHTS
from req2uml.model import Model
from req2uml.writers.spreadsheet import Cell, Table
from req2uml.writers.tables import joined, package_names

JSON_VERSION = 1
_MOST_NAMED = 5


def as_json(size: Size, model: Model) -> dict[str, Any]:
    """The document that `size --json` prints."""
    packages = package_names(model)

    def common(function: Function | DataFunction) -> dict[str, Any]:
        rating = {"type": function.type, "complexity": function.complexity, "weight": function.weight}
        package = packages.get(function.package_id or "")
        return {
            "name": function.name,
            "package": package,
            **rating,
            "det": function.fields,
            "doubtful": function.is_doubtful,
        }

    return {
        "version": JSON_VERSION,
        "caveat": CAVEAT,
        "rules": size.rules,
        "functions": [
            {
                "id": function.use_case_id,
                **common(function),
                "ftr": function.files,
                "guessed": function.is_guessed,
                "requirements": [_request(request) for request in function.requests],
                "duplicates": [request.entry.id for request in function.duplicates],
            }
            for function in size.functions
        ],
        "data_functions": [
            {
                **common(data),
                "classes": records.class_names(data, model),
                "declared": data.is_declared,
                "used_by": [function.name for function in data.used_by],
            }
            for data in size.data_functions
        ],
        "not_counted": [
            {"id": id_, "name": model.use_cases[id_].name, "reason": reason} for id_, reason in _left_out(size).items()
        ],
        "packages": [
            {"id": id_, "name": packages[id_], "parent_id": model.packages[id_].parent_id, **asdict(total)}
            for id_, total in size.packages.items()
        ],
        "possible_data": [data.name for data in size.possible_data],
        "without_package": asdict(size.unpackaged),
        "total": asdict(size.total),
        "adjustment_factor": size.adjustment_factor,
        "function_points": size.points,
        "range": size.range,
        "hours": size.hours,
        "use_case_points": asdict(size.use_case_points),
    }


def _left_out(size: Size) -> dict[str, str]:
    no_data = dict.fromkeys(size.uncounted_ids, "moves no data across the boundary")
    spelt_out = dict.fromkeys(size.spelt_out_ids, "other use cases spell out all that it stands for")
    return no_data | spelt_out | dict.fromkeys(size.obsolete_ids, "obsolete")


def _request(request: Request) -> dict[str, str]:
    return {"id": request.entry.id, "wording": request.wording, "source": str(request.entry.requirement.source)}


def as_sheets(size: Size, model: Model) -> list[Table]:
    """The summary, the packages, the functions and the data functions."""
    packages = package_names(model)
    totals: list[tuple[Cell, ...]] = [(packages[id_], *_figures(total)) for id_, total in size.packages.items()]
    totals += [(NO_PACKAGE, *_figures(size.unpackaged))] if any(size.unpackaged.counts.values()) else []
    functions: list[tuple[Cell, ...]] = [(*_rated(each, packages), *_origin(each)) for each in size.functions]
    for id_, reason in _left_out(size).items():
        use_case, note = model.use_cases[id_], f"not counted: {reason}"
        ids = joined(model.entries[key].id for key in use_case.requirement_keys)
        functions.append((packages[use_case.package_id], use_case.name, None, None, 0, ids, None, note))
    data = [
        (
            *_rated(each, packages),
            joined(dict.fromkeys(f.use_case_name for f in each.used_by)),
            records.note_on(each, model),
        )
        for each in size.data_functions
    ]
    rated = ("Type", "Complexity", "Points")
    return [
        Table("Summary", ("Figure", "Value", "Note"), list(_summary(size))),
        Table("Packages", ("Package", *WEIGHTS, "Points"), [*totals, ("Total", *_figures(size.total))]),
        Table("Functions", ("Package", "Function", *rated, "Requirements", "Merged duplicates", "Note"), functions),
        Table("Data functions", ("Package", "Data", *rated, "Used by", "Note"), data),
    ]


def as_one_table(size: Size, model: Model) -> Table:
    """For CSV. Totals have a column of their own, so that the points add up."""
    summary, packages, functions, data = as_sheets(size, model)
    rows: list[tuple[Cell, ...]] = [("function", *row, None) for row in functions.rows]
    rows += [("data function", *row[:5], None, None, f"{row[6]}; used by: {row[5]}", None) for row in data.rows]
    rows += [("package", row[0], *[None] * 7, row[-1]) for row in packages.rows[:-1]]
    rows += [("summary", None, figure, *[None] * 5, note, value) for figure, value, note in summary.rows]
    return Table("Size", ("Row", "Package", "Name", *functions.headers[2:], "Total"), rows)


def _figures(total: Total) -> tuple[int, ...]:
    return *total.counts.values(), total.points


def _rated(function: Function | DataFunction, packages: dict[str, str]) -> tuple[Cell, ...]:
    return packages.get(function.package_id or ""), function.name, function.type, function.complexity, function.weight


def _origin(function: Function) -> tuple[Cell, ...]:
    duplicates = (
        request.entry.id + ("" if request.wording == function.name else f" ({request.wording})")
        for request in function.duplicates
    )
    notes = {
        "in no requirement; typed by its verb": function.is_guessed,
        "doubtful": function.is_doubtful and not function.is_guessed,
        f"{function.fields} DET, {function.files} FTR": function.fields,
    }
    note = "; ".join(text for text, applies in notes.items() if applies) or None
    return joined(request.entry.id for request in function.requests), joined(duplicates), note


def _summary(size: Size) -> Iterator[tuple[Cell, ...]]:
    """A figure that needs a rating or a rate which the user has not given says so."""

    def given(figure: str, value: float | None, note: str | None, option: str) -> tuple[Cell, ...]:
        return figure, value, f"not given: {option}" if value is None else note

    points = size.use_case_points
    yield "Rules", size.rules, RULE_SETS[size.rules].description
    yield "Unadjusted function points", size.total.points, None
    yield given("Adjustment factor", size.adjustment_factor, "14 system characteristics", "--characteristics")
    yield "Function points", size.points, None
    yield "Least function points", size.range[0], "without what is doubtful, by the lowest rule set"
    further = (
        f" ({joined(each.name for each in size.possible_data)})" if 0 < len(size.possible_data) <= _MOST_NAMED else ""
    )
    yield "Most function points", size.range[1], f"with possible files{further}, by the highest rule set"
    yield given("Hours by function points", size.hours, None, "--hours-per-function-point")
    weights = f"actors {points.actor_weight}, use cases {points.use_case_weight}"
    yield "Unadjusted use-case points", points.actor_weight + points.use_case_weight, weights
    yield given("Technical factor", points.technical_factor, None, "--technical")
    yield given("Environment factor", points.environment_factor, None, "--environment")
    yield "Use-case points", points.points, None
    yield given("Hours by use-case points", points.hours, None, "--hours-per-use-case-point")
    yield "Estimate", None, CAVEAT
