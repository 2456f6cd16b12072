"""Read, analyse and arrange: the steps that every command shares."""

from req2uml import readers
from req2uml.elements import arrange
from req2uml.elements.context import in_context
from req2uml.ml.records import Progress
from req2uml.model import Analysis
from req2uml.options import Options
from req2uml.project.readings import analyse
from req2uml.reconcile.state import State, read_state


def analyze(
    inputs: readers.Inputs,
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
    saved = read_state(options.output) if state is None and options.output else None
    intake = readers.read(inputs, options)
    readings, vectors = analyse(intake.requirements, options, progress)
    intake, readings = in_context(intake, readings)
    analysis = arrange(intake, readings, vectors, options, saved or state)
    if not saved:
        return analysis
    from req2uml.project.saved import with_edits

    return with_edits(analysis, options, saved)
