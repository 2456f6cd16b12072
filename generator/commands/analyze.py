"""Read, analyse, recognise and derive: the steps that every command shares. Here `Options` is unpacked for them."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from req2uml import readers
from req2uml.commands.readings import chosen_grouper, read_passages, readings_of
from req2uml.elements.adoption.records import Matching
from req2uml.elements.classes.passages import passages_of
from req2uml.elements.context import in_context
from req2uml.elements.derive import derive
from req2uml.ml.records import Progress, Reading
from req2uml.ml.search.vectors import Vectors
from req2uml.model import Analysis
from req2uml.options import Options
from req2uml.project import cached_tagger
from req2uml.project.cache import remembering
from req2uml.project.last_run import resume_reading
from req2uml.reconcile.history.keys import identify
from req2uml.reconcile.history.kinship import Embed
from req2uml.reconcile.memory import Settings, recall
from req2uml.reconcile.state import State, read_state
from req2uml.requirements import Intake


def analyze(inputs: readers.Inputs, options: Options | None = None, *, progress: Progress | None = None) -> Analysis:
    """Find the model in files or folders of requirements, writing nothing.

    Ids, names, packages and edits continue from the model in the folder `options.output`. For that model's own inputs,
    what is not given is as in its `req2uml.toml` and its last run.
    """
    paths, options = readers.paths_of(inputs), options or Options()
    if options.output:
        paths, options = resume_reading(paths, options, ())
    return find_model(paths, options, progress=progress)


def find_model(
    inputs: readers.Inputs, options: Options, *, state: State | None = None, progress: Progress | None = None
) -> Analysis:
    """With exactly these options. A `state` stands in for the model in `options.output`, and shows no edits."""
    if state is not None:
        return _found(inputs, options, state, progress)
    if not options.output or not (saved := read_state(options.output)):
        with remembering(Path(options.output or "."), "analysis"):
            return _found(inputs, options, None, progress)
    from req2uml.elements.sizing import weights
    from req2uml.project.saved import with_edits

    folder, weigh = Path(options.output), partial(weights, options=options)
    # These may be other inputs than the model's, whose results must not give way.
    with remembering(folder, only_read=True):
        return with_edits(_found(inputs, options, saved, progress), folder, saved, weigh, matching_of(options))


def _found(inputs: readers.Inputs, options: Options, state: State | None, progress: Progress | None) -> Analysis:
    with remembering(Path(options.output or "."), "pages"):
        intake = readers.read(inputs, options, options.output)
    readings, vectors = readings_of(intake.requirements, options, progress)
    intake, readings = in_context(intake, readings)
    return arrange(intake, readings, vectors, options, state)


def matching_of(options: Options, *, in_full: bool = False) -> Matching:
    return Matching(options.corrections, partial(cached_tagger.embed, model=options.model), in_full)


def arrange(
    intake: Intake,
    readings: Sequence[Reading],
    vectors: Vectors,
    options: Options,
    state: State | None = None,
    embed: Embed | None = None,
) -> Analysis:
    """`state` is that of the last run. `embed` gives `vectors` for its texts, and is the tagger's by default."""
    before = recall(state or {})
    embed = embed or partial(cached_tagger.embed, model=options.model)
    return derive(
        intake,
        identify(intake.requirements, readings, vectors, before, embed),
        vectors,
        before,
        corrections=options.corrections,
        default_actor=options.default_actor,
        asked=Settings(
            options.name, options.packages, options.by_meaning, options.grouping, options.classes, options.summaries
        ),
        recluster=options.recluster,
        grouper=lambda grouping: chosen_grouper(grouping, options.word_vectors),
        read_passages=lambda: read_passages(passages_of(intake), options.model),
    )
