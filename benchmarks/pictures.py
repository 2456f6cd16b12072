"""Make the README's pictures from the examples: python benchmarks/pictures.py. Needs Chromium."""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import req2uml

ROOT = Path(__file__).resolve().parent.parent
IMAGES = ROOT / "docs" / "images"
SHOWN = ("tenancies", "apply-for-plot")


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 860}, device_scale_factor=1.5)
        allotments, shop = Path(folder, "allotments"), Path(folder, "shop")
        req2uml.generate(ROOT / "examples" / "use-cases.md", req2uml.Options(name="Allotments", output=allotments))
        drawn = [next(allotments.glob(f"svg/{name}*.svg")).read_text("utf-8") for name in SHOWN]
        page.set_content(f'<main style="display: inline-flex; align-items: center; gap: 30px">{"".join(drawn)}</main>')
        page.locator("main").screenshot(path=IMAGES / "diagram.png")
        req2uml.generate(ROOT / "examples" / "backlog.txt", req2uml.Options(name="Web shop", output=shop))
        page.goto((shop / "report.html").as_uri())
        for offer in page.locator(".fix summary:visible").all()[:1]:
            offer.dispatch_event("click")
        page.screenshot(path=IMAGES / "report.png")


if __name__ == "__main__":
    main()
