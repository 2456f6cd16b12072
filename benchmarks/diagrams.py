"""Count the faults of diagrams.

python benchmarks/diagrams.py ../shared/data/{stories,groups}.jsonl [--pictures DIR]
"""

import csv
import json
import random
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import click
from tabulate import tabulate

import req2uml
from req2uml.diagrams import lay_out, placements_of

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from diagram_faults import count_faults
from sample_models import views_of, without

_KINDS = {"subject": "use cases", "class": "classes", "enumeration": "classes"}


def _analyses(file: Path) -> Iterator[tuple[str, req2uml.Analysis]]:
    """Each document's texts alone, so that the packages are the tool's own."""
    documents = defaultdict(list)
    for row in map(json.loads, file.read_text(encoding="utf-8").splitlines()):
        documents[row["doc"]].append((row["id"], row["text"]))
    with tempfile.TemporaryDirectory() as folder:
        for name, rows in documents.items():
            table = Path(folder) / f"{name}.csv"
            with table.open("w", encoding="utf-8", newline="") as stream:
                csv.writer(stream).writerows([("id", "text"), *rows])
            yield name, req2uml.analyze(table, req2uml.Options(name=name))


@click.command()
@click.argument("files", nargs=-1, required=True, type=Path)
@click.option("--pictures", type=Path, help="Also write each document's views into this folder.")
def quality(files: tuple[Path, ...], pictures: Path | None) -> None:
    """Faults of new diagrams, and of those that took a tenth of their use cases later without moving a shape."""
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for file in files:
        for name, analysis in _analyses(file):
            model = analysis.model
            later = random.Random(0).sample(sorted(model.use_cases), len(model.use_cases) // 10)
            new, grown = lay_out(model), lay_out(model, placements_of(lay_out(without(model, later))))
            for age, diagrams in (("new", new), ("grown", grown)):
                for diagram in diagrams:
                    kind = _KINDS.get(diagram.shapes[0].kind, "overviews")
                    totals[f"{age} {kind}"].update(count_faults([diagram]))
            for path, content in views_of(analysis, new).items() if pictures else ():
                target = (pictures or Path()) / name / path
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(content)
    columns = dict(sorted(totals.items(), reverse=True))
    rows = [[key, *(counts[key] for counts in columns.values())] for key in next(iter(columns.values()))]
    print(tabulate(rows, ["", *columns], "github"))


if __name__ == "__main__":
    quality()
