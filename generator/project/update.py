"""Work out the changes that bring a model's folder up to date."""

import difflib
from collections.abc import Callable, Collection, Container, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

from req2uml import diagrams as layout
from req2uml.diagrams.records import Diagram
from req2uml.elements.adoption.records import Adoption, Matching
from req2uml.elements.kind import Weigh
from req2uml.errors import Req2UmlError
from req2uml.model import Analysis
from req2uml.papyrus import folds
from req2uml.papyrus.edits import EditedModel
from req2uml.papyrus.notation import shelf
from req2uml.papyrus.notation.drawable import Drawable
from req2uml.project import checkout as checkouts
from req2uml.project import marks, team_model
from req2uml.project import plan as planning
from req2uml.project.branches import Resolution
from req2uml.project.checkout import Checkout
from req2uml.project.exports import export_packages
from req2uml.project.folder import Change, Folder, with_unix_lines
from req2uml.project.lineage import SECTIONS_OF, marks_of
from req2uml.project.neighbours import Neighbours
from req2uml.project.papyrus_files import IGNORED_FILES, ignore_lists, project_files
from req2uml.project.plan import Content
from req2uml.project.saved import SavedModel, folds_key
from req2uml.project.view_links import without_dangling_views
from req2uml.reconcile import baseline, expiry
from req2uml.reconcile.graph.tree import PACKAGE_TYPES
from req2uml.reconcile.meaning import fold
from req2uml.reconcile.state import STATE_FILE, State, render_sections, state_file
from req2uml.scratch.spool import Pieces, checksum


@dataclass(frozen=True, slots=True)
class Update:
    """`stem` is the name of the model's files, and `removed` describes the elements that go."""

    analysis: Analysis
    stem: str
    changes: list[Change]
    removed: list[str]
    diagrams: Sequence[Diagram]
    adoption: Adoption | None
    is_new: bool


class _Merged(NamedTuple):
    """What is kept of an `EditedModel`. Its graph is the largest thing in memory, and goes before the diagrams come."""

    analysis: Analysis
    uml: Pieces
    state: State
    dormant_keys: Collection[str]
    removed: list[str]
    adoption: Adoption | None
    holds_no_edit: bool


def plan_update(
    analysis: Analysis,
    checkout: Checkout,
    remembered: State,
    weigh: Weigh,
    matching: Matching,
    render_views: Callable[[Analysis, Sequence[Diagram]], Mapping[str, Content]],
    *,
    per_package: bool,
    check: bool,
    restore_deleted: bool,
    relayout: bool | str,
) -> Update:
    """`remembered` has further sections for the state. This uses up the `checkout`."""
    saved = SavedModel(checkout, analysis.model.name)
    stem, is_new = saved.stem, not checkout.state
    if restore_deleted:
        saved.forget_deletions()
    merged, drawable = _merge(saved, analysis, weigh, matching, relayout)
    diagrams = saved.notation.lay_out(merged.analysis.model, after_merge=isinstance(checkout, Resolution))
    for former in saved.former_stems:
        saved.notation.relink(f"{former}.uml", f"{stem}.uml")
    saved.notation.update(diagrams, drawable, f"{stem}.uml")
    # Only a stale file can have views of other elements than these, which take much room.
    elements = drawable.types if saved.lineage.is_stale else None
    del drawable
    analysis, removed = replace(merged.analysis, notices=(*checkout.notices, *merged.analysis.notices)), merged.removed
    plan = planning.Plan(checkout.folder, checkout.state.get(planning.SECTION, {}), checkout.is_replaceable)
    sections = render_sections(_plan_model(plan, checkout, saved, merged, elements) | remembered)
    if saved.former_stems:
        _plan_renaming(plan, checkout, saved.neighbours, stem)
    adoption = merged.adoption
    # The views need the room.
    del merged, saved, elements
    checkout.state = {}

    views = render_views(analysis, diagrams)
    exports = export_packages(analysis, diagrams, weigh) if per_package else ()
    own = project_files(stem, is_adopted=bool(adoption))
    for path, content in chain(own.items(), views.items(), exports, ignore_lists(views)):
        plan.generated(path, content)
    sections |= render_sections({planning.SECTION: plan.section})
    plan.merged(STATE_FILE, checkout.folder.seen[STATE_FILE], state_file(sections))
    changes = [change for change in plan.changes() if not (check and change.is_derived)]
    if adoption:
        changes = [_with_its_line_ends(change, checkout.folder) for change in changes]
    # The state goes first: should the process die, it knows both the old and the new files.
    changes.sort(key=lambda change: (change.path != STATE_FILE, change.path not in (f"{stem}.uml", f"{stem}.notation")))
    if ".gitignore" in plan.left_alone and is_new:
        file = checkout.folder.path / ".gitignore"
        notice = f"{file} is yours. Add {' and '.join(IGNORED_FILES)} to keep that view out of git."
        analysis = replace(analysis, notices=(*analysis.notices, notice))
    return Update(analysis, stem, changes, removed, diagrams, adoption, is_new)


def _merge(
    saved: SavedModel, analysis: Analysis, weigh: Weigh, matching: Matching, relayout: bool | str
) -> tuple[_Merged, Drawable]:
    edited = saved.merged_with(analysis, weigh, matching)
    edited.finish()
    drawable = Drawable(edited)
    if relayout:
        saved.notation.tidy(_fresh_diagrams(edited, drawable, relayout))
    marks.make_room_in_uml(edited.tree.document)
    reports = edited.removed, edited.adoption, edited.holds_no_edit
    return _Merged(edited.analysis, edited.serialize(), edited.state(), edited.dormant_keys(), *reports), drawable


def _fresh_diagrams(edited: EditedModel, drawable: Drawable, package: bool | str) -> list[Diagram]:
    """All of them, or those in and below the package of that name."""
    tree, diagrams = edited.tree, layout.lay_out(edited.analysis.model)
    if not isinstance(package, str):
        return list(diagrams)
    names = {id_: node.name for id_, node in tree.nodes.items() if node.type in PACKAGE_TYPES}
    if not (meant := [id_ for id_, name in names.items() if fold(name) == fold(package)]):
        similar = difflib.get_close_matches(package, names.values(), 1)
        hint = f"Did you mean '{similar[0]}'?" if similar else "Inputs go before --relayout."
        raise Req2UmlError(f"There is no package '{package}' to lay out. {hint}")
    owned = ((each, id_) for each in diagrams if (id_ := drawable.owner_of(each)) in tree.nodes)
    return [each for each, owner_id in owned if any(tree.is_within(owner_id, id_) for id_ in meant)]


def _with_its_line_ends(change: Change, folder: Folder) -> Change:
    """A team's repository may hold its files as Windows saved them."""
    is_model = change.path.endswith(tuple(SECTIONS_OF)) and change.before
    if is_model and change.pieces and b"\r\n" in (folder.read_exactly(change.path) or b"")[:100]:
        return replace(change, pieces=[bytes(piece).replace(b"\n", b"\r\n") for piece in change.pieces])
    return change


def _plan_model(
    plan: planning.Plan, checkout: Checkout, saved: SavedModel, merged: _Merged, elements: Container[str] | None
) -> State:
    """Plan the `.uml` and the `.notation`, without views of other `elements`. Return the state that goes with them."""
    state = merged.analysis.state | merged.state | saved.notation.state() | {checkouts.SECTION: {"name": saved.stem}}
    state |= {team_model.SECTION: checkout.state[team_model.SECTION]} if saved.is_adopted else {}
    dormant = {"sealed": state["sealed"], shelf.SECTION: state[shelf.SECTION], baseline.SECTION: merged.dormant_keys}
    state = expiry.without_oldest(state, checkout.state, dormant)
    listed = {suffix: marks_of(state, suffix) for suffix in SECTIONS_OF}
    notation = saved.notation.serialize(marks.for_notation(listed[".notation"]))
    if elements is not None:
        notation = without_dangling_views(notation, elements, f"{saved.stem}.uml")
    contents = {".uml": marks.filled_in(merged.uml, listed[".uml"]), ".notation": notation}
    if merged.holds_no_edit:
        folds.remember(contents[".uml"], folds_key(checksum(contents[".uml"]), state))
    for suffix, pieces in contents.items():
        if last := saved.files.get(suffix):
            plan.moved(last, f"{saved.stem}{suffix}", checkout.folder.seen[last], pieces)
        else:
            plan.fresh(f"{saved.stem}{suffix}", pieces)
    return state | saved.lineage.state(listed)


def _plan_renaming(plan: planning.Plan, checkout: Checkout, neighbours: Neighbours, stem: str) -> None:
    folder, moves = checkout.folder, neighbours.companions(stem)
    for path in dict.fromkeys([*moves, *neighbours.linking()]):
        content = folder.read_exactly(path) or b""
        relinked = neighbours.relinked(path, content, stem)
        if path in moves or relinked != content:
            plan.moved(path, moves.get(path, path), checksum([with_unix_lines(content)]), [relinked])
