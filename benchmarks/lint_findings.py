"""Count lint's findings on the shared backlogs, and print a random sample to judge.

python benchmarks/lint_findings.py [SEED] [SIZE]
"""

import json
import random
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import req2uml

STORIES = Path(__file__).parent.parent.parent / "shared" / "data" / "stories.jsonl"


def main(seed: int = 0, size: int = 50) -> None:
    backlogs = defaultdict(list)
    for row in map(json.loads, STORIES.read_text(encoding="utf-8").splitlines()):
        backlogs[row["doc"]].append(row["text"])
    findings = []
    with tempfile.TemporaryDirectory() as scratch:
        for name, stories in backlogs.items():
            (file := Path(scratch, f"{name}.txt")).write_text("\n".join(stories), encoding="utf-8")
            findings += req2uml.lint(req2uml.analyze(file))
    print(len(findings), "findings in", sum(map(len, backlogs.values())), "stories:", Counter(f.code for f in findings))
    for finding in sorted(random.Random(seed).sample(findings, min(size, len(findings))), key=lambda f: f.code):
        print(f"{finding.code} {finding.message}\n    {finding.entry.requirement.text}")
        if finding.code == "near-duplicate" and finding.related:
            print(f"    {finding.related.requirement.text}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
