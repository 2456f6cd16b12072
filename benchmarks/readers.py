"""CPU time to read many requirements in each format, and a PDF whose figures are 360,000 tiny pictures.

Then the time of `generate`, cold, on a Word file of about 150 pages, on its text, and with LibreOffice on its PDF.

python benchmarks/readers.py [COUNT]
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from req2uml.ml.extraction.model_files import CORPUS
from req2uml.options import Options
from req2uml.readers import read
from req2uml.readers.labelled import read_labelled

sys.path.append(str(Path(__file__).parent.parent / "tests" / "readers"))
import printing
import samples

ROLES = ("clerk", "buyer", "site manager", "courier", "auditor")
VERBS = ("add", "approve", "export", "cancel", "review", "print", "archive")
SECTIONS, SECTION = 115, 20


def write_samples(folder: Path, count: int) -> None:
    rows = [
        (f"US-{n}", f"As a {ROLES[n % 5]}, I want to {VERBS[n % 7]} the orders of depot {n}, so that none is lost.")
        for n in range(count)
    ]
    lines = {
        "txt": "{}: {}\n",
        "md": "- {}: {}\n",
        "html": "<p>{}: {}</p>\n",
        "rst": ".. req:: {1}\n   :id: {0}\n\n",
    }
    files = {suffix: "".join(line.format(*row) for row in rows) for suffix, line in lines.items()}
    files["json"] = json.dumps([{"id": key, "text": text} for key, text in rows])
    files["csv"] = samples.delimited([("id", "text"), *rows])
    files["reqif"] = samples.reqif([(key, {"ReqIF.ForeignID": key, "ReqIF.Text": text}, []) for key, text in rows])
    files["sdoc"] = "[DOCUMENT]\nTITLE: Depots\n" + "".join(
        f"\n[REQUIREMENT]\nUID: {k}\nSTATEMENT: {t}\n" for k, t in rows
    )
    for suffix, text in files.items():
        (folder / f"stories.{suffix}").write_text(text, encoding="utf-8")
    (folder / "stories.xlsx").write_bytes(samples.workbook({"Stories": [("id", "text"), *rows]}))
    (folder / "stories.docx").write_bytes(samples.word(*(samples.paragraph(f"{key}: {text}") for key, text in rows)))


def write_specification(folder: Path) -> list[Path]:
    """Each fourth section is a table. As in a file that was edited, each few words are a run."""
    texts = [each.text for each in read_labelled([CORPUS]) if " shall " in each.text and each.text.isascii()]
    look, body, plain = '<w:rFonts w:ascii="Arial"/><w:sz w:val="22"/><w:lang w:val="en-GB"/>', [], ""
    for section in range(SECTIONS):
        rows = [(f"SR-{n + 1}", texts[n]) for n in range(section * SECTION, (section + 1) * SECTION)]
        title = f"3.{section + 1} Functions of part {section + 1}"
        runs = {key: "".join(samples.run(r, look) for r in re.findall(r"(?:\S+ ?){1,5}", text)) for key, text in rows}
        body.append(samples.paragraph(title, "Heading2"))
        if section % 4:
            body += [samples.paragraph(samples.run(f"{key}: ", "<w:b/>") + runs[key]) for key in runs]
        else:
            body.append(samples.table(("ID", "Requirement"), *((key, samples.paragraph(runs[key])) for key in runs)))
        plain += f"\n{title}\n\n" + "".join(f"{key}: {text}\n" for key, text in rows)
    (folder / "spec.txt").write_text(plain, encoding="utf-8")
    (folder / "spec.docx").write_bytes(samples.word(*body))
    if shutil.which("soffice"):
        profile = f"-env:UserInstallation={(folder / 'office').as_uri()}"
        subprocess.run(["soffice", profile, "--convert-to", "pdf", "spec.docx"], cwd=folder, capture_output=True)
    return sorted(folder.glob("spec.*"))


def write_pdfs(folder: Path) -> None:
    text = printing.typed([f"The depot shall {verb} its orders each night." for verb in VERBS], top=150)
    for name, source in (("plain", ""), ("inline", printing.INLINE_PICTURE), ("stored", printing.STORED_PICTURE)):
        dots = (printing.picture(100 + n % 150, 300 + n // 150, 1, 1, source) for n in range(21_177 * bool(source)))
        (folder / f"{name}.pdf").write_bytes(printing.pdf(*[text + "".join(dots)] * 17))


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 20_000
    with tempfile.TemporaryDirectory() as folder:
        write_samples(Path(folder), count)
        write_pdfs(Path(folder))
        for path in sorted(Path(folder).iterdir()):
            start = time.process_time()
            found = len(read([path], Options()).requirements)
            print(f"{path.name:13} {found:,} requirements in {time.process_time() - start:.1f} CPU-seconds")
        for path in write_specification(Path(folder)):
            command = ["req2uml", "generate", str(path), "-o", f"{path}.model"]
            start = time.perf_counter()
            subprocess.run(
                command, env=os.environ | {"REQ2UML_CACHE_DIR": f"{path}.cache"}, capture_output=True, check=True
            )
            print(f"{path.name:13} generated in {time.perf_counter() - start:.1f} s")


if __name__ == "__main__":
    main()
