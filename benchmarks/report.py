"""How soon a large report can be used in Chromium, and how long a search takes.

    python benchmarks/report.py 10000

The model is made up. Times are CPU time of the page's main thread, and wall time in brackets.
"""

import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

sys.path.append(str(Path(__file__).parent.parent / "tests"))

from sample_models import large_model, with_stories

from req2uml.diagrams import lay_out
from req2uml.writers.views import render_views

QUERIES = ["US-4711", "invoice", "a", '"crew list" pilot', "nowhere", ""]
TYPE = "text => { search.value = text; search.dispatchEvent(new Event('input', { bubbles: true })); }"
PAINTED = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"


def measure(page: Page, steps: dict[str, Callable[[], object]]) -> None:
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable")

    def used() -> float:
        return next(
            each["value"] for each in tools.send("Performance.getMetrics")["metrics"] if each["name"] == "ThreadTime"
        )

    for name, step in steps.items():
        before, start = used(), time.perf_counter()
        step()
        page.evaluate(PAINTED)
        print(f"{name:32} {1000 * (used() - before):6.0f} ms ({1000 * (time.perf_counter() - start):.0f})")
        page.wait_for_timeout(1500)


def main(size: int) -> None:
    analysis = with_stories(large_model(size))
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        file = Path(folder, "report.html")
        print(f"{file.write_bytes(render_views(analysis, lay_out(analysis.model))['report.html']) / 1e6:.1f} MB")
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(0)
        page.goto(Path(folder).as_uri())
        steps = {f"search {query!r}": partial(page.evaluate, TYPE, query) for query in QUERIES}
        measure(page, {"open": partial(page.goto, file.as_uri()), **steps})


if __name__ == "__main__":
    main(int(sys.argv[1]))
