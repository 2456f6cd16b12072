"""CPU time to read many requirements in each format, and a PDF whose figures are 360,000 tiny pictures.

python benchmarks/readers.py [COUNT]
"""

import csv
import json
import sys
import tempfile
import time
from pathlib import Path

import xlsxwriter

from req2uml.options import Options
from req2uml.readers import read

sys.path.append(str(Path(__file__).parent.parent / "tests" / "readers"))
import printing

ROLES = ("clerk", "buyer", "site manager", "courier", "auditor")
VERBS = ("add", "approve", "export", "cancel", "review", "print", "archive")


def write_samples(folder: Path, count: int) -> None:
    rows = [
        (f"US-{n}", f"As a {ROLES[n % 5]}, I want to {VERBS[n % 7]} the orders of depot {n}, so that none is lost.")
        for n in range(count)
    ]
    (folder / "stories.txt").write_text("".join(f"{key}: {text}\n" for key, text in rows), encoding="utf-8")
    (folder / "stories.md").write_text("".join(f"- {key}: {text}\n" for key, text in rows), encoding="utf-8")
    (folder / "stories.json").write_text(json.dumps([{"id": key, "text": text} for key, text in rows]))
    with (folder / "stories.csv").open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream).writerows([("id", "text"), *rows])
    with xlsxwriter.Workbook(folder / "stories.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        for index, row in enumerate([("id", "text"), *rows]):
            sheet.write_row(index, 0, row)


def write_pdfs(folder: Path) -> None:
    text = printing.typed([f"The depot shall {verb} its orders each night." for verb in VERBS], top=150)
    for name, source in (("plain", ""), ("inline", printing.INLINE_PICTURE), ("stored", printing.STORED_PICTURE)):
        dots = (printing.picture(100 + n % 150, 300 + n // 150, 1, 1, source) for n in range(21_177 * bool(source)))
        (folder / f"{name}.pdf").write_bytes(printing.pdf(*[text + "".join(dots)] * 17))


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
    with tempfile.TemporaryDirectory() as folder:
        write_samples(Path(folder), count)
        write_pdfs(Path(folder))
        for path in sorted(Path(folder).iterdir()):
            start = time.process_time()
            found = len(read([path], Options()).requirements)
            print(f"{path.name:13} {found:,} requirements in {time.process_time() - start:.1f} CPU-seconds")


if __name__ == "__main__":
    main()
