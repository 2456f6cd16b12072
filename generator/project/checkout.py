"""The model's files as they stand in their folder."""

from pathlib import Path

from req2uml.errors import Req2UmlError
from req2uml.papyrus.notation import roots
from req2uml.project.folder import Folder
from req2uml.project.lineage import Lineage
from req2uml.reconcile.state import RESTORE, STATE_FILE, State, parse_state
from req2uml.scratch.spool import Pieces

SECTION = "output"


def saved_stem(state: State, folder: Path) -> str | None:
    """The name of the model's files at the last run."""
    stem = state.get(SECTION, {}).get("name")
    if stem is not None and (not isinstance(stem, str) or "/" in stem or "\\" in stem or not stem.isprintable()):
        raise Req2UmlError(f"{folder / STATE_FILE}: is damaged: the model's name is no file name. {RESTORE}")
    return stem


class Checkout:
    """`other_stems` are the names that the files had on the branches of a merge."""

    def __init__(self, folder: Folder, state: State | None = None) -> None:
        self.folder = folder
        self.notices: list[str] = []
        self.other_stems: list[str] = []
        self.state = self._read_state() if state is None else state

    def _read_state(self) -> State:
        content = self.read(STATE_FILE)
        return {} if content is None else parse_state(content, str(self.folder.path / STATE_FILE))

    def read(self, name: str) -> bytes | None:
        return self.folder.read(name)

    def read_notation(self, name: str) -> Pieces | None:
        return self.folder.read_in_pieces(name, roots.cut)

    def descent(
        self, lineage: Lineage, suffix: str, marks: set[str] | None, content: Pieces = ()
    ) -> tuple[State, bool]:
        """The sections of the state to merge a file against, and whether they are whole."""
        return lineage.sections(suffix, marks, content)

    def is_replaceable(self, name: str) -> bool:
        """Whether a file that is not as last generated still holds nothing of the user's."""
        return self.folder.is_half_updated()
