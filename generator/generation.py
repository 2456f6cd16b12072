"""Generate a Papyrus project with its views, or bring one up to date."""

from contextlib import nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Thread

from req2uml import pipeline
from req2uml.config import DEFAULT_OUTPUT
from req2uml.errors import Req2UmlError
from req2uml.ml.records import Progress
from req2uml.model import Analysis
from req2uml.options import Options
from req2uml.output import plan as planning
from req2uml.output import saved as saving
from req2uml.output.branches import Checkout, Resolution
from req2uml.output.exports import export_packages
from req2uml.output.folder import Change, Folder
from req2uml.output.project import file_stem, project_files
from req2uml.readers import Inputs
from req2uml.state import STATE_FILE, render_state
from req2uml.uml import xmi
from req2uml.writers import templating
from req2uml.writers.views import DERIVED, render_views


@dataclass(frozen=True, slots=True)
class Generation:
    """`written` and `removed` are paths in `folder`; after a check, those that are out of date.

    `analysis` shows the edits made in Papyrus, and its notices report what the merge with them found.
    `is_new` says that the folder held no model.
    """

    analysis: Analysis
    folder: Path
    model_file: Path
    written: tuple[str, ...]
    removed: tuple[str, ...]
    is_new: bool = False

    @property
    def changed(self) -> bool:
        return bool(self.written or self.removed)


def generate(
    inputs: Inputs,
    options: Options | None = None,
    *,
    check: bool = False,
    resolve: bool = False,
    restore_deleted: bool = False,
    progress: Progress | None = None,
) -> Generation:
    """Write the model into the folder `options.output`, keeping the edits made there in Papyrus.

    `check` writes nothing, and leaves out the views that are not committed. `resolve` first joins the two sides of
    a git merge. `restore_deleted` brings back the generated elements and shapes that were deleted in Papyrus.
    """
    options = options or Options()
    # Loading the tagger leaves the interpreter idle, for about as long as this takes.
    Thread(target=templating.compile_all).start()
    folder = Folder(Path(options.output or DEFAULT_OUTPUT))
    with nullcontext() if check else folder.locked(), saving.rare_garbage_collection():
        checkout = Resolution(folder) if resolve else Checkout(folder)
        analysis = pipeline.analyze(inputs, options, state=checkout.state, progress=progress)
        stem = file_stem(analysis.model.name)
        analysis, changes = _plan(analysis, options, checkout, stem, check=check, restore_deleted=restore_deleted)
        if not check:
            folder.commit(changes)
    written = sorted(change.path for change in changes if change.pieces is not None)
    removed = sorted(change.path for change in changes if change.pieces is None)
    model_file = folder.path / f"{stem}.uml"
    return Generation(analysis, folder.path, model_file, tuple(written), tuple(removed), is_new=not checkout.state)


def _plan(
    analysis: Analysis, options: Options, checkout: Checkout, stem: str, *, check: bool, restore_deleted: bool
) -> tuple[Analysis, list[Change]]:
    folder = checkout.folder
    saved = saving.SavedModel(folder, checkout.state, checkout.read, stem)
    if restore_deleted:
        saved.forget_deletions()
    notation = saved.notation
    edited = saved.merged_with(analysis, options)
    diagrams = notation.lay_out(edited.analysis.model, after_merge=isinstance(checkout, Resolution))
    edited.finish(diagrams)
    if saved.stem and saved.stem != stem:
        notation.relink(f"{saved.stem}.uml", f"{stem}.uml")
    notation.update(diagrams, edited, f"{stem}.uml")
    analysis = replace(edited.analysis, notices=(*checkout.notices, *edited.analysis.notices))
    state = analysis.state | edited.state() | notation.state() | {saving.SECTION: {"name": stem}}
    contents = {".uml": xmi.serialize(edited.tree.document), ".notation": notation.serialize()}
    last_stem = saved.stem
    del edited, saved, notation

    plan = planning.Plan(folder, checkout.state.get(planning.SECTION, {}), checkout.is_replaceable)
    for suffix, pieces in contents.items():
        _plan_model_file(plan, checkout, f"{stem}{suffix}", last_stem and f"{last_stem}{suffix}", pieces)
    views = render_views(analysis, diagrams, options, derived=not check)
    exports = export_packages(analysis, diagrams, options) if options.per_package else ()
    for path, content in (project_files(stem) | views | dict(exports)).items():
        plan.generated(path, content)
    plan.merged(STATE_FILE, checkout.digests[STATE_FILE], [render_state(state | {planning.SECTION: plan.section})])
    changes = [change for change in plan.changes() if not (check and change.is_derived)]
    # The model's three files change at once, one right after the other.
    changes.sort(key=lambda change: change.path not in (f"{stem}.uml", f"{stem}.notation", STATE_FILE))
    if ".gitignore" in plan.left_alone and not last_stem:
        notice = f"{folder.path / '.gitignore'} is yours. Add {' and '.join(DERIVED)} to keep those views out of git."
        analysis = replace(analysis, notices=(*analysis.notices, notice))
    return analysis, changes


def _plan_model_file(plan: planning.Plan, checkout: Checkout, path: str, last: str | None, pieces: list[bytes]) -> None:
    folder = checkout.folder.path
    before = checkout.digests.get(last or "")
    is_same_file = last == path or (
        before and (folder / path).exists() and (folder / path).samefile(folder / f"{last}")
    )
    if not is_same_file and (folder / path).exists():
        raise Req2UmlError(
            f"{folder / path}: exists, but no {STATE_FILE} beside it says that req2uml made it. Restore that file from"
            " git, or choose another folder or name."
        )
    plan.merged(path, before if is_same_file else None, pieces)
    if last and not is_same_file:
        plan.merged(last, before, None)
