"""A library, counted by hand.

Function                          Type  Points       Data    Type  Points (Nesma)
Add, Edit, Delete book            EI    3 x 4        book    ILF   7
Search books (asked for twice)    EQ    4            member  ILF   7
Register member, View member      EI, EQ  4 + 4      rate    EIF   5
Print overdue report              EO    5
View exchange rate from bank      EQ    4
Open menu                         none

Transactions 33, data 19, total 52. Catalogue has 16 + 7, Members 8 + 7, and Finance 9 + 5.
"""

import csv
import io
import json
import random
from dataclasses import replace
from pathlib import Path
from unittest import mock

import pytest
from arranging import arranged, story
from python_calamine import CalamineWorkbook
from sample_models import build
from support import run, run_json, shared

import req2uml


def typed(actor, name, type_, id_, under):
    row = story(actor, name, id=id_, under=under)
    return replace(row, reading=replace(row.reading, goals=(replace(row.reading.goals[0], function_type=type_),)))


LIBRARY = [
    story("librarian", "Add book", "Edit book", "Delete book", id="L-1", under="Catalogue"),
    typed("reader", "Search books", "EQ", "L-2", "Catalogue"),
    typed("librarian", "Find book", "EQ", "L-3", "Catalogue"),
    typed("librarian", "Register member", "EI", "L-4", "Members"),
    typed("librarian", "View member", "EQ", "L-5", "Members"),
    typed("librarian", "Print overdue report", "EO", "L-6", "Finance"),
    typed("billing service", "View exchange rate from bank", "EQ", "L-7", "Finance"),
    typed("reader", "Open menu", None, "L-8", "Members"),
]


@pytest.fixture
def library(tmp_path, monkeypatch):
    """The commands find this analysis in `library.csv`."""
    monkeypatch.chdir(tmp_path)
    analysis = arranged(LIBRARY)
    with mock.patch("req2uml.commands.analyze.find_model", return_value=analysis):
        yield analysis.model


def test_the_count_by_hand(library):
    result = run_json("size", "library.csv")
    assert result["total"] == {"counts": {"EI": 4, "EO": 1, "EQ": 3, "ILF": 2, "EIF": 1}, "points": 52}
    assert {p["name"]: p["points"] for p in result["packages"]} == {"Catalogue": 23, "Members": 15, "Finance": 14}
    assert {d["name"]: d["type"] for d in result["data_functions"]} == {
        "book": "ILF",
        "member": "ILF",
        "exchange rate": "EIF",
    }
    [search] = [function for function in result["functions"] if function["duplicates"]]
    assert sorted(request["id"] for request in search["requirements"]) == ["L-2", "L-3"]
    assert [each["name"] for each in result["not_counted"]] == ["Open menu"]
    assert (result["function_points"], result["hours"], result["adjustment_factor"]) == (52, None, None)


@pytest.mark.parametrize(("rules", "points"), [("nesma-indicative", 2 * 35 + 15), ("ifpug-average", 33 + 2 * 10 + 7)])
def test_other_rules(library, rules, points):
    assert req2uml.size(library, rules=rules).points == points


def test_adjustment_and_effort(library):
    ratings = "5,4,3,2,1,0,5,4,3,2,1,0,5,5"  # 40 in all
    result = run_json("size", "library.csv", "--characteristics", ratings, "--hours-per-function-point", 10)
    assert (result["adjustment_factor"], result["function_points"], result["hours"]) == (1.05, 54.6, 546)


def test_use_case_points(library):
    """Two people and a service weigh 7, and nine simple use cases 45. The weights of the factors sum to 14 and 4.5."""
    size = req2uml.size(library, technical=[3] * 13, environment=[2] * 8, hours_per_use_case_point=20)
    points = size.use_case_points
    assert (points.actor_weight, points.use_case_weight) == (7, 45)
    assert (points.technical_factor, points.environment_factor) == (1.02, 1.13)
    assert (points.points, points.hours) == (59.94, 1198.8)


def test_the_users_ratings(library):
    Path("req2uml.toml").write_text(
        """[size]
        hours-per-function-point = 2
        [size.complexity]
        "print overdue report" = "high"
        "Books" = "average"
        "Lend book" = "low"
        [size.actors]
        "billing service" = "average"
        [size.data]
        "exchange rate" = "none"
        "audit trail" = "ILF"
        """
    )
    result = run("size", "library.csv", "--json", "--hours-per-function-point", 3)
    size = json.loads(result.stdout)
    assert size["function_points"] == 52 + (7 - 5) + (10 - 7) - 5 + 7
    assert size["hours"] == 3 * 59
    assert (size["use_case_points"]["actor_weight"], size["use_case_points"]["use_case_weight"]) == (8, 55)
    assert "rates 'Lend book', but no use case or data function has that name" in result.stderr


def test_the_order_of_the_input_changes_nothing():
    def figures(rows):
        size = req2uml.size(arranged(rows).model)
        return size.packages, [(each.name, each.package_id) for each in (*size.functions, *size.data_functions)]

    assert all(figures(random.Random(seed).sample(LIBRARY, len(LIBRARY))) == figures(LIBRARY) for seed in range(3))


def test_a_package_includes_those_inside_it():
    packages = {"Desk": {"Lock door": []}, "Loans": {"Approve loan": []}, "Cards": {"Renew card": []}}
    size = req2uml.size(build(packages, parents={"Loans": "p:Desk"}))
    assert {id_: total.points for id_, total in size.packages.items()} == {"p:Cards": 4, "p:Desk": 8, "p:Loans": 4}
    assert size.total.points == 12


def test_every_format_has_the_total_and_the_caveat(library):
    text = run("size", "library.csv").stdout
    assert "52" in next(line for line in text.splitlines() if line.startswith("Function points"))
    assert text.splitlines()[-1].startswith("This is an estimate")
    rows = list(csv.DictReader(io.StringIO(run("size", "library.csv", "--format", "csv").stdout)))
    assert sum(int(row["Points"] or 0) for row in rows) == 52
    assert rows[-1]["Note"].startswith("This is an estimate")
    run("size", "library.csv", "-o", "size.xlsx")
    workbook = CalamineWorkbook.from_path("size.xlsx")
    assert workbook.sheet_names == ["Summary", "Packages", "Functions", "Data functions"]
    assert workbook.get_sheet_by_name("Packages", load_merged_cells=False).to_python()[-1] == [
        "Total",
        4,
        1,
        3,
        2,
        1,
        52,
    ]
    assert (
        workbook.get_sheet_by_name("Summary", load_merged_cells=False)
        .to_python()[-1][-1]
        .startswith("This is an estimate")
    )


@pytest.mark.parametrize(
    ("arguments", "table", "message"),
    [
        (["--characteristics", "3,3"], "", "needs 14 ratings"),
        (["--environment", "1,2,3,4,5,6,0,0"], "", "rates stable_requirements as 6"),
        (["--technical", "many"], "", "Give numbers from 0 to 5"),
        (["--hours-per-function-point", "nan"], "", "must be a number above 0"),
        ([], 'rules = "cosmic"', "req2uml.toml: [size] 'rules' must be"),
        ([], "hours_per_functionpoint = 1", "Did you mean 'hours_per_function_point'?"),
        ([], "environment = {motivation = 3}", "needs all 8 ratings"),
        ([], 'data = {book = "file"}', "'data.book' must be"),
        (["--format", "xlsx"], "", "A workbook needs a file"),
        (["--json", "-o", "model/library.uml"], "", "would be overwritten"),
    ],
)
def test_bad_settings(library, arguments, table, message):
    Path("req2uml.toml").write_text(f"[size]\n{table}\n")
    result = run("size", "library.csv", *arguments)
    assert result.exit_code == 2
    assert message in result.stderr


def test_a_uml_file_counts_as_its_requirements(project):
    Path("req2uml.toml").write_text('[size.complexity]\n"Place order" = "high"\n')
    project.generate(tables=req2uml.load_config().options.tables)
    of_file, of_backlog = run_json("size", project.uml), run_json("size", project.backlog)
    for key in ("total", "packages", "data_functions", "use_case_points"):
        assert of_file[key] == of_backlog[key]


def test_obsolete_use_cases_and_their_actors_are_not_counted(project):
    with project.papyrus() as papyrus:
        papyrus.comment("Keep this", papyrus.find("Open account", "UseCase"))
    before = run_json("size", project.backlog)
    project.regenerate({"S-12": None})
    for source in (project.backlog, project.uml):
        size = run_json("size", source)
        assert [(each["name"], each["reason"]) for each in size["not_counted"]] == [("Open account", "obsolete")]
        assert size["total"]["counts"]["EI"] == before["total"]["counts"]["EI"] - 1
        assert size["use_case_points"]["points"] == before["use_case_points"]["points"] - 5 - 3
    rows = run_json("analyze", project.backlog, "--table", "trace")["rows"]
    assert (rows[-1]["use_case"], rows[-1]["note"]) == ("Open account", "obsolete: its requirement is gone")


def test_use_cases_drawn_in_papyrus_are_typed_by_their_verb(project):
    with project.papyrus() as papyrus:
        papyrus.add_use_case("List suppliers", "Stock")
    [drawn] = [function for function in run_json("size", project.backlog)["functions"] if function["guessed"]]
    assert (drawn["name"], drawn["type"], drawn["package"]) == ("List suppliers", "EQ", "Stock")
    airport = run_json("size", shared("eclipse/samples/airport/UseCase_AirportCheckIn.uml"))
    assert [function["guessed"] for function in airport["functions"]] == [True] * 7
