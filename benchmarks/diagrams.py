"""Measure diagrams and the report.

python benchmarks/diagrams.py quality ../shared/data/{stories,groups}.jsonl [--pictures DIR]
python benchmarks/diagrams.py speed [SIZE...] [--browser]
"""

import csv
import json
import random
import shutil
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import click
from tabulate import tabulate

import req2uml
from req2uml.diagrams import lay_out, placements_of
from req2uml.writers.report import render_report
from req2uml.writers.svg import render_svg
from req2uml.writers.views import render_views

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from diagram_faults import count_faults
from sample_models import large_model, with_stories, without

# Runs the filter, and waits until its result has been painted.
_SEARCH = """async (words) => {
    const start = performance.now();
    document.getElementById("search").value = words;
    document.getElementById("filters").requestSubmit();
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    return (performance.now() - start) / 1000;
}"""


@click.group(help=__doc__)
def main() -> None:
    pass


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


@main.command()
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
                    kind = "use cases" if diagram.shapes[0].kind == "subject" else "overviews"
                    totals[f"{age} {kind}"].update(count_faults([diagram]))
            for path, content in render_views(analysis, new).items() if pictures else ():
                target = (pictures or Path()) / name / path
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(content)
    columns = dict(sorted(totals.items(), reverse=True))
    rows = [[key, *(counts[key] for counts in columns.values())] for key in next(iter(columns.values()))]
    print(tabulate(rows, ["", *columns], "github"))


@main.command()
@click.argument("sizes", nargs=-1, type=int)
@click.option("--browser", is_flag=True, help="Also time the report in Chromium, by the wall clock.")
def speed(sizes: tuple[int, ...], browser: bool) -> None:
    """CPU seconds for made-up models with one requirement for each use case. Views include the report."""
    rows = []
    for size in sizes or (100, 1200, 10_000):
        analysis = with_stories(large_model(size))
        start = time.process_time()
        diagrams = lay_out(analysis.model)
        laid_out = time.process_time()
        report = render_views(analysis, diagrams)["report.html"]
        row = {"requirements": size, "layout": laid_out - start, "views": time.process_time() - laid_out}
        pictures = [(diagram, render_svg(diagram).encode()) for diagram in diagrams]
        start = time.process_time()
        render_report(analysis, pictures, req2uml.size(analysis.model), ())
        row |= {"report": time.process_time() - start, "report MB": len(report) / 1e6}
        rows.append(row | (_in_browser(report) if browser else {}))
    print(tabulate(rows, "keys", "github", floatfmt=".2f"))


def _in_browser(report: bytes) -> dict[str, float]:
    from playwright.sync_api import sync_playwright

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        file = Path(folder) / "report.html"
        file.write_bytes(report)
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        start = time.perf_counter()
        page.goto(file.as_uri(), timeout=120_000)
        seconds = {"load": time.perf_counter() - start}
        searches = {"first search": "invoice", "narrower": "approve invoice 12", "wider": "approve", "clear": ""}
        return seconds | {name: page.evaluate(_SEARCH, words) for name, words in searches.items()}


if __name__ == "__main__":
    main()
