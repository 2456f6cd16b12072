"""The story heuristics and the word2vec grouping beside the default, by the scorer and data in ../shared.

python benchmarks/papers_stories.py [--default-only] [WORD_VECTORS]
"""

import json
import runpy
import sys
import tempfile
from pathlib import Path

import req2uml
from req2uml.options import Options
from req2uml.writers.findings import as_json
from req2uml.writers.spreadsheet import Table, render_csv

SHARED = Path(__file__).parents[2] / "shared"
SHOWN = ("actors", "use_cases", "associations", "ari")


def report(name: str, options: Options, *sets: str, any_name: bool = False) -> None:
    """The scorer's own figures. Its documents are analysed in this process, which imports spaCy and gensim once."""

    def analyze(records: list[dict]) -> list[tuple[dict, dict]]:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "requirements.csv")
            file.write_bytes(render_csv(Table("Input", ("id", "text"), [(r["id"], r["text"]) for r in records])))
            answers = {answer["id"]: answer for answer in as_json(req2uml.analyze([file], options))["requirements"]}
        if any_name:
            for use_case in (use_case for answer in answers.values() for use_case in answer["use_cases"]):
                del use_case["name"]
        return [(record, answers[record["id"]]) for record in records]

    for data in sets:
        scorer = runpy.run_path(str(SHARED / "score.py"))[data]
        scorer.__globals__["analyze"] = analyze
        lines = (SHARED / "data" / f"{data}.jsonl").read_text(encoding="utf-8").split("\n")
        for figure, value in scorer([json.loads(line) for line in lines if line]):
            if figure in SHOWN:
                print(f"{name:30}{data}.{figure} {value:.3f}", flush=True)


def main() -> None:
    report("default", Options(), "stories", "requirements", "groups")
    if "--default-only" not in sys.argv:
        report("heuristics", Options(extractor="heuristics"), "stories", "requirements")
        # The scorer counts a name of more than eight words as wrong, and the paper's names are whole clauses.
        report("heuristics, names unchecked", Options(extractor="heuristics"), "stories", any_name=True)
        report("word2vec, trained on the spot", Options(grouping="word2vec"), "groups")
        for file in map(Path, sys.argv[1:]):
            report(f"word2vec, {file.name}", Options(grouping="word2vec", word_vectors=file), "groups")


if __name__ == "__main__":
    main()
