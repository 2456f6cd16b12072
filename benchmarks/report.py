"""How soon a large report and its review can be used in Chromium, and how long a search and a correction take.

    python benchmarks/report.py requirements.csv

Times are CPU time of the page's main thread, and wall time in brackets.
"""

import contextlib
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Thread

from playwright.sync_api import Page, sync_playwright

from req2uml.commands.review.server import Server
from req2uml.commands.review.session import Session
from req2uml.options import Options

QUERIES = ["R-4711", "invoice", "a", '"the system" record', "nowhere", ""]
TYPE = "text => { search.value = text; search.dispatchEvent(new Event('input', { bubbles: true })); }"
PAINTED = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
CONFIRM = "confirmReading(document.querySelector('#review li[data-of]')), queue"


def measure(page: Page, address: str, further: dict[str, str]) -> None:
    page.set_default_timeout(0)
    # The first page of a site starts another process, whose clock starts anew.
    page.goto(address.rpartition("/")[0] + "/" + "status" * address.startswith("http"))
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable")

    def used() -> float:
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "ThreadTime")

    steps: dict[str, Callable[[], object]] = {"open": partial(page.goto, address)}
    steps |= {f"search {query!r}": partial(page.evaluate, TYPE, query) for query in QUERIES}
    steps |= {name: partial(page.evaluate, script) for name, script in further.items()}
    for name, step in steps.items():
        before, start = used(), time.perf_counter()
        step()
        page.evaluate(PAINTED)
        print(f"{name:32} {1000 * (used() - before):6.0f} ms ({1000 * (time.perf_counter() - start):.0f})")
        page.wait_for_timeout(1500)
    page.close()


def main(file: Path) -> None:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), sync_playwright() as playwright:
        session = Session([file], Options())
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        print(f"report.html, {len(session.page) / 1e6:.1f} MB")
        measure(browser.new_page(), (session.last.folder / "report.html").resolve().as_uri(), {})
        print("review")
        server = Server(session)
        Thread(target=server.serve, daemon=True).start()
        measure(browser.new_page(), server.address, {"confirm a reading": CONFIRM})
        server.stop()


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
