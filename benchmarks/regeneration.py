"""CPU time of the steps after analysis, for a first run and for one with a changed story.

    python benchmarks/regeneration.py 10000

The stories have a fixed form and are read without the tagger.
"""

import random
import resource
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from unittest import mock

sys.path.append(str(Path(__file__).parent.parent / "tests"))

from projects import Project, fixed_readings

from req2uml import diagrams, readers
from req2uml.commands import analyze
from req2uml.project import update

VERBS = ["add", "approve", "cancel", "export", "print", "review", "update", "view"]
OTHER_STEPS = [(readers, "read"), (analyze, "readings_of"), (diagrams, "lay_out"), (update, "render_views")]


def backlog(size: int) -> dict[str, tuple[str, str]]:
    """One use case for each story, and forty stories for each epic."""
    rng = random.Random(0)
    return {
        f"S-{number}": (
            f"Area {number // 40}",
            f"As a role{number // 40 % 30 + rng.randrange(3)}, I want to {VERBS[number % 8]} record{number // 8},"
            " so that the books are right at the end of the month.",
        )
        for number in range(size)
    }


def measure(label: str, project: Project) -> None:
    seconds: Counter[str] = Counter()

    def timed(name: str, function: Any) -> Any:
        def call(*arguments: Any, **options: Any) -> Any:
            start = time.process_time()
            result = function(*arguments, **options)
            seconds[name] += time.process_time() - start
            return result

        return call

    with ExitStack() as stack:
        for module, name in (*OTHER_STEPS, (analyze, "arrange")):
            stack.enter_context(mock.patch.object(module, name, timed(name, getattr(module, name))))
        timed("all", project.generate)()
    seconds["UML, notation and output"] = 2 * seconds["all"] - seconds.total()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"{label}: {', '.join(f'{name} {value:.2f} s' for name, value in seconds.items())}; peak so far {peak} MB")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, fixed_readings():
        project = Project(Path(folder), backlog(int(sys.argv[1])))
        measure("First run", project)
        project.change({"S-5": "As a role1, I want to archive record0."})
        measure("One story changed", project)


if __name__ == "__main__":
    main()
