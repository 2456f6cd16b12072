"""Generate a Papyrus project with its views, or bring one up to date."""

import os
from collections.abc import Collection
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from threading import Thread

from req2uml.commands.analyze import find_model, matching_of
from req2uml.elements.adoption.records import Adoption
from req2uml.elements.sizing import size, weights
from req2uml.errors import Req2UmlError
from req2uml.ml.records import Progress
from req2uml.model import Analysis, Model
from req2uml.options import CONFIG_FILE, DEFAULT_OUTPUT, STATE_FILE, Options
from req2uml.project import cached_tagger, last_run, plan, removals, team_model, up_to_date
from req2uml.project.branches import Resolution
from req2uml.project.cache import remembering
from req2uml.project.checkout import Checkout, saved_stem
from req2uml.project.deliverable import Deliverable
from req2uml.project.folder import Change, Folder
from req2uml.project.overwrite_guard import files_read, is_among
from req2uml.project.saved import rare_garbage_collection
from req2uml.project.update import plan_update
from req2uml.readers import Inputs, paths_of
from req2uml.writers import templating
from req2uml.writers.adoption import adoption_lines
from req2uml.writers.summary import summarize
from req2uml.writers.views import render_views

# Beyond this many requirements, the merge needs the tagger's room, and loading it again is no time to speak of.
_MANY = 5000


@dataclass(frozen=True, slots=True)
class Generation:
    """`written` and `removed` are paths in `folder`; after a check, those that are out of date.

    `analysis` shows the edits made in Papyrus, and its notices report what the merge with them found.
    `is_new` says that the folder held no model. `dropped` names the requirements and elements that left the model,
    and `recalled` the inputs and options that were taken from the last run. `document` is the Word file, if this run
    wrote one. `adoption` says how a team's model was matched: in full under `adopt`, and else what is new.
    """

    analysis: Analysis
    folder: Path
    model_file: Path
    written: tuple[str, ...]
    removed: tuple[str, ...]
    is_new: bool = False
    dropped: tuple[str, ...] = ()
    recalled: tuple[str, ...] = ()
    document: Path | None = None
    adoption: Adoption | None = None

    @property
    def changed(self) -> bool:
        return bool(self.written or self.removed)


def generate(
    inputs: Inputs = (),
    options: Options | None = None,
    *,
    check: bool = False,
    resolve: bool = False,
    restore_deleted: bool = False,
    allow_removal: bool = False,
    adopt: str | os.PathLike[str] | None = None,
    relayout: bool | str = False,
    forget: Collection[str] = (),
    progress: Progress | None = None,
) -> Generation:
    """Write the model into the folder `options.output`, keeping the edits made there in Papyrus.

    What is not given is as in the model's `req2uml.toml` and its last run, but for the options named in `forget`.
    `check` writes nothing, and leaves out the views that are not committed. `resolve` first joins the two sides of
    a git merge. `restore_deleted` brings back the generated elements and shapes that were deleted in Papyrus.
    `allow_removal` confirms that an unusual share of the requirements may go. `adopt` names a team's model to work
    inside from now on. `relayout` lays the generated diagrams out anew: all, or those of the package that it names.
    """
    options = options or Options()
    team_file = team_model.uml_file(adopt) if adopt else None
    if team_file:
        options = _in_folder_of(team_file, options)
    # Loading the tagger leaves the interpreter idle, for about as long as this takes.
    Thread(target=templating.compile_usual).start()
    folder = Folder(options.folder)
    with nullcontext() if check else folder.locked(), rare_garbage_collection(), remembering(folder.path):
        checkout = Resolution(folder) if resolve else Checkout(folder)
        before = checkout.state
        run = last_run.resume(paths_of(inputs), options, before, [forget] if isinstance(forget, str) else forget)
        if team_file:
            checkout.state = before | team_model.adopting(team_file, before, saved_stem(before, folder.path))
        advice = None if checkout.state else team_model.how_to_adopt(folder.path)
        if advice and (not run.options.name or (folder.path / f"{run.options.name}.uml").exists()):
            raise Req2UmlError(f"{advice} For a separate model beside it, give that another --name.")
        if not run.inputs:
            raise Req2UmlError(f"No input was given. Name a file of requirements, or list it in {CONFIG_FILE}.")
        word = Deliverable(run.inputs, run.options) if run.options.word and not check else None
        key = up_to_date.key_of(run)
        analysis = find_model(run.inputs, run.options, state=before, progress=progress)
        if len(analysis.model.entries) > _MANY:
            cached_tagger.unload()
        if advice:
            analysis = replace(analysis, notices=(*analysis.notices, advice))
        if not check and not allow_removal:
            removals.refuse_unusual(before, analysis.state, folder.path)
        gone = [f"requirement {id_}" for id_ in removals.gone_ids(before, analysis.state)]
        # The analysis has taken in these sections, which are large.
        for section in ("requirement", "use_case", "home"):
            before.get(section, {}).clear()
        # A check asks about the model, wherever this run finds the same requirements.
        remembered = {section: before.get(section, {}) for section in run.state} if check else run.state
        options = run.options
        views = partial(
            render_views,
            measure=partial(size, options=options),
            corrections=options.corrections,
            stereotypes=options.stereotypes,
            derived=not check,
        )
        flags = {"per_package": options.per_package, "check": check, "restore_deleted": restore_deleted}
        weigh, matching = partial(weights, options=options), matching_of(options, in_full=bool(team_file))
        del before
        update = plan_update(analysis, checkout, remembered, weigh, matching, views, relayout=relayout, **flags)
        if not check:
            _refuse_overwriting_inputs(folder, update.changes, run)
            content = word and word.render(_titled(update.analysis.model, run), update.diagrams)
            folder.commit(update.changes)
    document = word.write(content) if word and content else None
    written = tuple(sorted(change.path for change in update.changes if change.pieces is not None))
    removed = tuple(sorted(change.path for change in update.changes if change.pieces is None))
    dropped = (*gone, *update.removed)
    model_file = folder.path / f"{update.stem}.uml"
    news = update.is_new, dropped, run.recalled, document, update.adoption
    result = Generation(update.analysis, folder.path, model_file, written, removed, *news)
    is_plain = not (resolve or team_file or advice or restore_deleted or relayout)
    # A run on its own output changes nothing, but may say less: a conflict, for one, is reported only once.
    says_the_same_again = not result.changed or not (check or result.adoption or result.analysis.notices)
    if key and is_plain and says_the_same_again:
        _note_outcome(result, folder, run, key, has_views=not check and not word)
    return result


def _titled(model: Model, run: last_run.Run) -> Model:
    """A model that nobody has named goes by its first input."""
    first = run.inputs[0].resolve()
    if run.options.name or model.name != "model" or first.name == "-":
        return model
    return replace(model, name=first.name if first.is_dir() else first.stem)


def _note_outcome(result: Generation, folder: Folder, run: last_run.Run, key: str, *, has_views: bool) -> None:
    if key != up_to_date.key_of(run):
        return
    notes = [*summarize(result.analysis), *(adoption_lines(result.adoption) if result.adoption else ())]
    committed = {name: checksum for name, checksum in folder.seen.items() if not plan.is_derived(name)}
    checked = up_to_date.Outcome([*notes, f"{result.model_file} is up to date."], committed)
    written = checked._replace(checksums=folder.seen, patterns=plan.DERIVED_PATTERNS) if has_views else None
    up_to_date.note(folder, key, checked=checked, written=written)


def _in_folder_of(team_file: Path, options: Options) -> Options:
    folder, asked = team_file.parent, options.folder
    is_default = asked.name == DEFAULT_OUTPUT and not (asked / STATE_FILE).exists()
    if options.output and not is_default and os.path.realpath(asked) != os.path.realpath(folder):
        raise Req2UmlError(f"{team_file}: is adopted where it stands, but the output is {asked}. Set that to {folder}.")
    return replace(options, output=folder)


def _refuse_overwriting_inputs(folder: Folder, changes: list[Change], run: last_run.Run) -> None:
    targets = [folder.path / change.path for change in changes if change.before]
    names = {target.name.casefold() for target in targets}
    files = files_read(run.inputs, run.options, run.options.config) if targets else ()
    suspects = [file for file in files if str(file) == "-" or Path(os.path.realpath(file)).name.casefold() in names]
    if target := next((target for target in targets if suspects and is_among(target, suspects)), None):
        raise Req2UmlError(f"{target}: is an input, and would be overwritten. Move it, or choose another folder.")
