"""Read, analyse and arrange: the steps that every command shares."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from req2uml import readers
from req2uml.analyse import analyse
from req2uml.arrange import arrange
from req2uml.ml.records import Progress
from req2uml.model import Analysis
from req2uml.options import Options
from req2uml.state import State, read_state

Input = str | PathLike[str]


def analyze(
    inputs: Input | Iterable[Input],
    options: Options | None = None,
    *,
    state: State | None = None,
    progress: Progress | None = None,
) -> Analysis:
    """Find the model in files or folders of requirements, writing nothing.

    Ids, names and packages continue from `state`, or else from the model in the folder `options.output`, whose edits
    then show too.
    """
    options = options or Options()
    paths = [Path(inputs)] if isinstance(inputs, str | PathLike) else [Path(path) for path in inputs]
    saved = read_state(options.output) if state is None and options.output else None
    intake = readers.read(paths, options)
    readings, vectors = analyse(intake.requirements, options, progress)
    analysis = arrange(intake, readings, vectors, options, saved or state)
    if not saved:
        return analysis
    from req2uml.output.saved import with_edits

    return with_edits(analysis, options, saved)
