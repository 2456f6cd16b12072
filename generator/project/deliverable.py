"""The Word document's file. One that req2uml did not write, or that was saved since, is never replaced."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from req2uml.diagrams.records import Diagram
from req2uml.elements.sizing import size
from req2uml.errors import Req2UmlError
from req2uml.model import Model
from req2uml.options import Options
from req2uml.project.folder import Change, Folder, with_unix_lines
from req2uml.project.overwrite_guard import refuse_overwrite
from req2uml.scratch.spool import checksum
from req2uml.writers.word.seal import is_untouched


class Deliverable:
    """Made before the model is written, so that a refusal changes nothing."""

    def __init__(self, inputs: Iterable[Path], options: Options) -> None:
        self._path = path = Path(options.word or "")
        self._options = options
        if path.suffix.lower() != ".docx":
            raise Req2UmlError(f"{path}: is no name for a Word document. End it in .docx.")
        self._file = Path(os.path.realpath(path))
        self._folder = Folder(self._file.parent)
        self._found = self._folder.read_exactly(self._file.name)
        refuse_overwrite(path, [*inputs, *filter(None, [options.word_template])], options)
        if self._found is None:
            return
        if not is_untouched(self._found):
            raise Req2UmlError(
                f"{path}: is not as req2uml wrote it, so nothing was changed. Move it away, or choose another name."
            )
        try:
            self._file.open("r+b").close()
        except OSError as error:
            raise Req2UmlError(
                f"{path}: cannot be written: {error.strerror}. Close it in Word, or lift its write protection."
            ) from error

    def render(self, model: Model, diagrams: Sequence[Diagram]) -> bytes:
        from req2uml.writers.word.document import render_word

        template = self._options.word_template
        return render_word(model, diagrams, size(model, self._options), Path(template) if template else None)

    def write(self, content: bytes) -> Path | None:
        """None if the file is up to date."""
        if content == self._found:
            return None
        before = None if self._found is None else checksum([with_unix_lines(self._found)])
        try:
            with self._folder.locked():
                self._folder.commit([Change(self._file.name, before, [content])])
        except Req2UmlError as error:
            reason = str(error).removesuffix(" Nothing was changed.")
            raise Req2UmlError(f"The model was written, but not the Word document. {reason}") from error
        return self._path
