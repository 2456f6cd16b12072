"""Make the README's pictures from examples/backlog.txt: python benchmarks/pictures.py. Needs Chromium."""

import shutil
import tempfile
from collections import Counter
from pathlib import Path

from playwright.sync_api import sync_playwright

import req2uml
from req2uml.diagrams import lay_out
from req2uml.diagrams.records import Diagram
from req2uml.writers.svg import render_svg

ROOT = Path(__file__).resolve().parent.parent
IMAGES = ROOT / "docs" / "images"


def _appeal(diagram: Diagram) -> float:
    """Most kinds of relation and several actors, with about ten use cases, none of them alone, and straight lines."""
    kinds = Counter(shape.kind for shape in diagram.shapes)
    joined = {id_ for edge in diagram.edges for id_ in (edge.source_id, edge.target_id)}
    alone = sum(shape.is_nested and shape.element_id not in joined for shape in diagram.shapes)
    bent = sum(len(edge.points) > 2 and edge.kind != "generalization" for edge in diagram.edges)
    variety = 4 * len({edge.kind for edge in diagram.edges}) + min(kinds["actor"], 4)
    return variety - abs(kinds["use_case"] - 10) / 2 - alone - bent


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        options = req2uml.Options(name="Web shop", output=Path(folder))
        model = req2uml.generate(ROOT / "examples" / "backlog.txt", options).analysis.model
        diagram = max((each for each in lay_out(model) if each.shapes[0].kind == "subject"), key=_appeal)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 860}, device_scale_factor=1.5)
        page.set_content(render_svg(diagram))
        page.locator("svg").screenshot(path=IMAGES / "diagram.png")
        page.goto((Path(folder) / "report.html").as_uri())
        for offer in page.locator(".fix summary:visible").all()[:1]:
            offer.dispatch_event("click")
        page.screenshot(path=IMAGES / "report.png")
    print(f"Wrote diagram.png ({diagram.name}) and report.png to {IMAGES}")


if __name__ == "__main__":
    main()
