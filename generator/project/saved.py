"""The model as it stands in its folder, with the user's edits."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from req2uml.elements.adoption.records import Matching
from req2uml.elements.kind import Weigh
from req2uml.errors import Req2UmlError
from req2uml.model import Analysis
from req2uml.papyrus import folds, xmi
from req2uml.papyrus.edits import EditedModel
from req2uml.papyrus.folds import Folded
from req2uml.papyrus.notation import file as notation_file
from req2uml.papyrus.notation import shelf
from req2uml.papyrus.notation.file import NotationFile
from req2uml.project import marks, plan, team_model
from req2uml.project.checkout import Checkout, saved_stem
from req2uml.project.folder import Folder
from req2uml.project.lineage import SECTIONS_OF, Lineage
from req2uml.project.neighbours import Neighbours, find_stem
from req2uml.project.papyrus_files import file_stem
from req2uml.reconcile import baseline, reuse
from req2uml.reconcile.baseline import Baseline
from req2uml.reconcile.state import STATE_FILE, State
from req2uml.scratch import memo
from req2uml.scratch.spool import checksum, joined


@contextmanager
def rare_garbage_collection() -> Iterator[None]:
    """Python would otherwise spend a third of the time searching our many small objects for cycles."""
    thresholds = gc.get_threshold()
    gc.set_threshold(2_000_000, 100, 1000)
    try:
        yield
    finally:
        # Counts what is still alive as old, which spares one search of it all.
        if not gc.get_freeze_count():
            gc.freeze()
            gc.unfreeze()
        gc.set_threshold(*thresholds)


class SavedModel:
    """The files of a `checkout`, for a model called `name`.

    `stem` is the name that they are to have, and `files` has their present names by suffix.
    """

    def __init__(self, checkout: Checkout, name: str) -> None:
        self._folder = folder = checkout.folder
        state, wanted = checkout.state, file_stem(name)
        last = saved_stem(state, folder.path)
        found = last and find_stem(folder, last, wanted)
        is_renamed = name != (state.get("arrangement", {}).get("settings", {}).get("name") or "model")
        self.is_adopted = team_model.SECTION in state
        self.stem = found if found and (self.is_adopted or not is_renamed) else wanted
        stems = list(dict.fromkeys(filter(None, (found, last, *checkout.other_stems))))
        self.former_stems = [stem for stem in stems if stem != self.stem]
        self.files = {suffix: _present(folder, stems, suffix) for suffix in SECTIONS_OF if stems}
        ours = {*self.files.values(), *(path for path in state.get(plan.SECTION, {}) if not path.endswith(".di"))}
        self.neighbours = Neighbours(folder, stems, ours)
        self.lineage = Lineage(state)
        self._read_notation(checkout)
        self._read_uml(checkout)

    def _read_uml(self, checkout: Checkout) -> None:
        content = checkout.read(self.files[".uml"]) if self.files else None
        # A model that was deleted as a whole is generated afresh.
        self.uml = Folded(xmi.empty_document())
        sections: State = {}
        if content is not None:
            key = folds_key(checksum([content]), checkout.state)
            folded = folds.recalled(content, key, without=marks.is_list)
            self.uml = folded or Folded(xmi.parse(content, self._path(".uml")))
        elif self.is_adopted:
            raise Req2UmlError(f"{self._path('.uml')}: is gone, and it is the team's model. Restore it from git.")
        if self.uml.is_as_generated:
            sections = checkout.state
        elif self.is_adopted and not team_model.is_generated(content or b"") and not marks.are_in(content or b""):
            # As the team had it before, which Papyrus may save again after the first run.
            sections = {reuse.SECTION: checkout.state.get(reuse.SECTION, {})}
            self.lineage.is_stale = baseline.SECTION in checkout.state
        elif content is not None:
            sections, is_known = checkout.descent(self.lineage, ".uml", marks.take_from_uml(self.uml.document))
            if not is_known:
                # Damage to the state is the likelier cause, and is reported as such.
                Baseline(checkout.state.get(baseline.SECTION, {}))
                raise Req2UmlError(
                    f"{self._path('.uml')}: stems from a run that {STATE_FILE} does not know, on another branch or long"
                    " ago, so your edits cannot be told from old contents. Nothing was changed. Restore the file from"
                    " git, or put it back with the commit that Papyrus opened and generate there. After a git merge,"
                    " run `req2uml generate --resolve`."
                )
        self.baseline = Baseline(sections.get(baseline.SECTION, {}))
        self._reused = sections.get(reuse.SECTION, {})

    def _read_notation(self, checkout: Checkout) -> None:
        content = checkout.read_notation(self.files[".notation"]) if self.files else None
        sections: State = {}
        if content is not None:
            listed = marks.listed_in_notation(content)
            drawn = (key[:-1].encode() for key in checkout.state.get(notation_file.SECTION, {}) if key.endswith(" "))
            if listed or not self.is_adopted or any(map(joined(content).__contains__, drawn)):
                sections, _ = checkout.descent(self.lineage, ".notation", listed, content)
        views, shelved = sections.get(notation_file.SECTION, {}), sections.get(shelf.SECTION, {})
        self.notation = NotationFile(content, self._path(".notation"), views, shelved, without=marks.LIST_ID)

    def _path(self, suffix: str) -> str:
        return str(self._folder.path / self.files.get(suffix, f"{self.stem}{suffix}"))

    def forget_deletions(self) -> None:
        if not self.uml.is_as_generated:
            present = {node.id for node, _ in self.uml.document.walk()}
            self.baseline = self.baseline.only(present.__contains__)
            self._reused = {id_: other for id_, other in self._reused.items() if other in present or not other}
        self.notation.forget_hidden()

    def merged_with(self, analysis: Analysis, weigh: Weigh, matching: Matching) -> EditedModel:
        """This uses up the document."""
        uml, self.uml = self.uml, Folded(xmi.empty_document())
        file, held, team = self._path(".uml"), self.held_ids(), matching if self.is_adopted else None
        return EditedModel(analysis, weigh, uml, file, self.baseline, self._reused, held, matching=team)

    def held_ids(self) -> set[str]:
        return self.notation.held_ids() | self.neighbours.held_ids()


def folds_key(uml_checksum: str, state: State) -> object:
    """Of a `.uml` with that checksum, and all that its merge takes from the state."""
    lines = (sorted(state.get(section, {}).items()) for section in SECTIONS_OF[".uml"])
    return uml_checksum, team_model.SECTION in state, memo.digest([*lines])


def _present(folder: Folder, stems: list[str], suffix: str) -> str:
    names = [f"{stem}{suffix}" for stem in stems]
    return next((name for name in names if (folder.path / name).exists()), names[0])


def with_edits(analysis: Analysis, folder: Path, state: State, weigh: Weigh, matching: Matching) -> Analysis:
    """The analysis as `generate` would show it, with the edits made in Papyrus to the model in `folder`."""
    # The edits of a model of other requirements do not belong here.
    if state.get("requirement", {}).keys().isdisjoint(analysis.model.entries):
        return analysis
    with rare_garbage_collection():
        saved = SavedModel(Checkout(Folder(folder), state), analysis.model.name)
        is_as_generated = saved.uml.is_as_generated or saved.baseline.describes(saved.uml.document.walk())
        if is_as_generated and not saved.held_ids():
            return analysis
        return saved.merged_with(analysis, weigh, matching).analysis
