"""The model as it stands in its folder, with the user's edits."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from req2uml.config import DEFAULT_OUTPUT
from req2uml.errors import Req2UmlError
from req2uml.model import Analysis
from req2uml.notation import file as notation_file
from req2uml.notation import shelf
from req2uml.notation.file import NotationFile, linked_ids
from req2uml.options import Options
from req2uml.output.folder import Folder
from req2uml.output.project import file_stem
from req2uml.state import RESTORE, STATE_FILE, State
from req2uml.uml import baseline, profile, reuse, xmi
from req2uml.uml.baseline import Baseline
from req2uml.uml.build import empty_document
from req2uml.uml.edits import EditedModel

SECTION = "output"

_LINKING_SUFFIXES = (".uml", ".notation", ".aird")


@contextmanager
def rare_garbage_collection() -> Iterator[None]:
    """Python would otherwise spend a third of the time searching our many small objects for cycles."""
    thresholds = gc.get_threshold()
    gc.set_threshold(50_000, 100, 1000)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


def saved_stem(state: State, folder: Path) -> str | None:
    """The name of the model's files at the last run."""
    stem = state.get(SECTION, {}).get("name")
    if stem is not None and (not isinstance(stem, str) or "/" in stem or "\\" in stem or not stem.isprintable()):
        raise Req2UmlError(f"{folder / STATE_FILE}: is damaged: the model's name is no file name. {RESTORE}")
    return stem


class SavedModel:
    """`read` gives the contents of a file in the folder. `new_stem` is the name that the files are to have."""

    def __init__(self, folder: Folder, state: State, read: Callable[[str], bytes | None], new_stem: str) -> None:
        self._folder = folder
        self.stem = saved_stem(state, folder.path)
        # The user may have given them that name in Papyrus already.
        if self.stem and not (folder.path / f"{self.stem}.uml").exists() and (folder.path / f"{new_stem}.uml").exists():
            self.stem = new_stem
        uml = read(f"{self.stem}.uml") if self.stem else None
        self.document = empty_document() if uml is None else xmi.parse(uml, self._path(".uml"))
        # A model that was deleted as a whole is generated afresh.
        self.baseline = Baseline(state.get(baseline.SECTION, {}) if uml is not None else {})
        self._reused = state.get(reuse.SECTION, {}) if uml is not None else {}
        del uml
        notation = read(f"{self.stem}.notation") if self.stem else None
        views, shelved = state.get(notation_file.SECTION, {}), state.get(shelf.SECTION, {})
        self.notation = NotationFile(notation, self._path(".notation"), views, shelved)

    def _path(self, suffix: str) -> str:
        return str(self._folder.path / f"{self.stem}{suffix}")

    def forget_deletions(self) -> None:
        present = {node.id for node, _ in self.document.walk()}
        self.baseline = self.baseline.only(present.__contains__)
        self._reused = {id_: stand_in for id_, stand_in in self._reused.items() if stand_in in present}
        self.notation.forget_hidden()

    def merged_with(self, analysis: Analysis, options: Options) -> EditedModel:
        """This uses up the document."""
        document, self.document = self.document, empty_document()
        held = self.held_ids()
        return EditedModel(analysis, options, document, self._path(".uml"), self.baseline, self._reused, held)

    def held_ids(self) -> set[str]:
        return self.notation.held_ids() | self._linked_from_other_files()

    def _linked_from_other_files(self) -> set[str]:
        """Sirius diagrams and the user's other models stand beside ours."""
        if not self.stem:
            return set()
        ours = (f"{self.stem}.uml", f"{self.stem}.notation", profile.FILE)
        others = [file for file in self._folder.path.iterdir() if file.suffix in _LINKING_SUFFIXES and file.is_file()]
        contents = (self._folder.read(file.name) or b"" for file in others if file.name not in ours)
        return set().union(*(linked_ids(content, f"{self.stem}.uml") for content in contents))


def with_edits(analysis: Analysis, options: Options, state: State) -> Analysis:
    """The analysis as `generate` would show it, with the edits made in Papyrus to the model in `options.output`."""
    # The edits of a model of other requirements do not belong here.
    if state.get("requirement", {}).keys().isdisjoint(analysis.model.entries):
        return analysis
    folder = Folder(Path(options.output or DEFAULT_OUTPUT))
    with rare_garbage_collection():
        saved = SavedModel(folder, state, folder.read, file_stem(analysis.model.name))
        if saved.baseline.describes(saved.document) and not saved.held_ids():
            return analysis
        return saved.merged_with(analysis, options).analysis
