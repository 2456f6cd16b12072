"""Wall time and peak memory of whole processes, through the command and the API, each from a cold cache.

    python benchmarks/speed.py [--papers] [SIZE ...]

100 and 1,199 are the stories of ../shared/data. Other sizes are distinct variations of the corpus's sentences.
"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent / "tests"))

from shared_scores import records, write_csv

from req2uml.ml.extraction.model_files import CORPUS
from req2uml.ml.training.augment import Augmenter
from req2uml.readers.labelled import read_labelled

COMMAND = str(Path(sys.executable).with_name("req2uml"))
LARGEST_FOR_ALL_COMMANDS = 10_000


def requirements(size: int) -> list[dict]:
    stories = records("stories")
    if size <= len(stories):
        return stories[-size:]
    chance = random.Random(size)
    examples = [example for example in read_labelled([CORPUS]) if example.tagging.kind != "other"]
    augmenter, texts = Augmenter(examples, chance), {}
    while len(texts) < size:
        texts[augmenter.vary(chance.choice(examples)).text] = None
    return [{"id": f"R-{number}", "text": text} for number, text in enumerate(texts, start=1)]


def measure(label: str, *command: str, cold: bool = True) -> None:
    if cold:
        shutil.rmtree("cache", ignore_errors=True)
    # A small process starts the work, since a child's peak memory includes its parent's at the fork.
    timed = ["/usr/bin/time", "-f", "%M", "-o", "peak", *command]
    start = time.perf_counter()
    result = subprocess.run(timed, capture_output=True, text=True, env=os.environ | {"REQ2UML_CACHE_DIR": "cache"})
    seconds = time.perf_counter() - start
    if result.returncode > 1:
        sys.exit(result.stderr)
    print(f"{label:58}{seconds:8.2f} s {int(Path('peak').read_text().split()[-1]) / 1024:6.0f} MB", flush=True)


def api(call: str) -> list[str]:
    return [sys.executable, "-c", f"import req2uml; from pathlib import Path; req2uml.{call}"]


def run(size: int) -> None:
    rows = requirements(size)
    write_csv(Path("in.csv"), rows)
    measure(f"{size:,}: generate", COMMAND, "generate", "in.csv", "-o", "model")
    shutil.copytree("model", "before")
    rows[size // 2] = rows[size // 2] | {"text": "As an auditor, I want to export the list of dormant accounts."}
    write_csv(Path("in.csv"), rows)
    measure(f"{size:,}: generate, one changed, warm", COMMAND, "generate", "in.csv", "-o", "model", cold=False)
    measure(f"{size:,}: generate --check, nothing changed", COMMAND, "generate", "--check", "-o", "model", cold=False)
    measure(f"{size:,}: search, warm, a new query", COMMAND, "search", "set transaction limit", "in.csv", cold=False)
    measure(f"{size:,}: search, warm, the same query", COMMAND, "search", "set transaction limit", "in.csv", cold=False)
    measure(f"{size:,}: diff", COMMAND, "diff", "before", "model")
    if size > LARGEST_FOR_ALL_COMMANDS:
        return
    measure(f"{size:,}: API generate", *api("generate('in.csv', req2uml.Options(output=Path('api')))"))
    measure(f"{size:,}: API search, warm", *api("search('approve a refund', 'in.csv')"), cold=False)
    measure(f"{size:,}: API diff", *api("diff('before', 'model')"), cold=False)
    for arguments in (["analyze", "--json"], ["size"], ["lint"], ["search", "--duplicates"]):
        measure(f"{size:,}: {' '.join(arguments)}, warm", COMMAND, *arguments, "in.csv", "--folder", "none", cold=False)
    if "--papers" in sys.argv and size <= 100:
        papers = ["--extractor", "heuristics", "--grouping", "word2vec"]
        measure(f"{size:,}: generate by the paper's methods", COMMAND, "generate", "in.csv", "-o", "paper", *papers)


def main() -> None:
    for position, size in enumerate([int(size) for size in sys.argv[1:] if size.isdigit()] or [100, 1199, 10_000]):
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            if not position:
                measure("--help", COMMAND, "--help")
            run(size)


if __name__ == "__main__":
    main()
