"""The figures of ../shared/score.py, with the documents analysed in this process instead of one process each."""

import json
import runpy
import tempfile
from pathlib import Path

import req2uml
from req2uml.writers.analysis import as_json
from req2uml.writers.spreadsheet import Table, render_csv

SHARED = Path(__file__).parents[2] / "shared"


def records(name):
    lines = (SHARED / "data" / f"{name}.jsonl").read_text(encoding="utf-8").split("\n")
    return [json.loads(line) for line in lines if line]


def documents(name):
    by_name = {}
    for record in records(name):
        by_name.setdefault(record["doc"], []).append(record)
    return by_name


def write_csv(path, rows):
    path.write_bytes(render_csv(Table("Input", ("id", "text"), [(row["id"], row["text"]) for row in rows])))
    return path


def figures(name, options=None, *, any_name=False):
    """`any_name` lifts the scorer's check that a use case's name is short."""

    def analyze(rows):
        with tempfile.TemporaryDirectory() as folder:
            analysis = req2uml.analyze(write_csv(Path(folder, "requirements.csv"), rows), options)
        answers = {answer["id"]: answer for answer in as_json(analysis)["requirements"]}
        if any_name:
            for use_case in (use_case for answer in answers.values() for use_case in answer["use_cases"]):
                del use_case["name"]
        return [(row, answers[row["id"]]) for row in rows]

    scorer = runpy.run_path(str(SHARED / "score.py"))[name]
    scorer.__globals__["analyze"] = analyze
    return {f"{name}.{figure}": value for figure, value in scorer(records(name))}
