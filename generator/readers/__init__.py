"""Read requirements from the files that teams keep them in."""

import csv
from collections.abc import Sequence
from pathlib import Path

from req2uml.options import Options
from req2uml.requirements import Intake, Requirement, Source


def read(inputs: Sequence[Path], options: Options) -> Intake:
    requirements = []
    for path in inputs:
        lines = path.read_text(encoding="utf-8-sig").splitlines(keepends=True)
        if path.suffix == ".csv":
            rows = enumerate(csv.DictReader(lines), start=2)
            requirements += [Requirement(row["text"], Source(str(path), n), row["id"]) for n, row in rows]
        else:
            numbered = enumerate(map(str.strip, lines), start=1)
            requirements += [Requirement(line, Source(str(path), n)) for n, line in numbered if line]
    return Intake(tuple(requirements))
