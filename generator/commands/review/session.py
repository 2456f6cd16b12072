"""One review: write corrections to `req2uml.toml`, regenerate, undo, and follow what changes outside."""

import os
import tomllib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from req2uml.commands.generate import Generation, generate
from req2uml.commands.review.amend import amend
from req2uml.commands.review.config_text import ConfigText
from req2uml.corrections import CORRECTIONS
from req2uml.errors import Req2UmlError
from req2uml.ml.records import Progress
from req2uml.options import CONFIG_FILE, STATE_FILE, Options, check_keys
from req2uml.project.config import corrections_in, init_config
from req2uml.project.folder import Change, Folder, with_unix_lines
from req2uml.project.last_run import load_project
from req2uml.project.overwrite_guard import files_read
from req2uml.scratch.spool import checksum
from req2uml.writers.report.references import is_read

_Stamps = dict[Path, tuple[int, int] | None]


class _Step(NamedTuple):
    title: str
    before: str
    after: str


class Session:
    """For one thread at a time. `page` is the last report, and `problem` says why it could not be made again."""

    def __init__(self, inputs: Sequence[Path], options: Options, progress: Progress | None = None) -> None:
        if Path("-") in inputs:
            raise Req2UmlError("A review reads its input again after each change. Save it as a file, and name that.")
        self.file = options.config or Path(CONFIG_FILE)
        self.problem: str | None = None
        self._steps: list[_Step] = []
        self._inputs, self._options = tuple(inputs), options
        listed = load_project(options.config, options.output).inputs
        self._follows_file = self._inputs == listed
        self._seen = self._glimpsed = self._stamps_of_sources()
        self._show(generate(inputs, options, progress=progress))

    @property
    def status(self) -> dict[str, Any]:
        return {
            "version": self._version,
            "file": self.file.name,
            "undo": self._steps[-1].title if self._steps else None,
            "problem": self.problem,
            "notices": self.last.analysis.notices,
        }

    def watch(self) -> None:
        """Regenerate once changed files have come to rest, since a save or a checkout writes several."""
        earlier, self._glimpsed = self._glimpsed, self._stamps()
        if earlier == self._glimpsed != self._seen:
            with suppress(Req2UmlError):
                self._regenerate()

    def correct(self, lines: str, title: str) -> None:
        """`lines` are corrections, as the report offers them for pasting."""
        _check(lines)
        self._catch_up()
        if not self.file.exists():
            init_config(self._inputs, output=self.last.folder, path=self.file)
            self._follows_file = True
        before = self._read()
        text = ConfigText(before)
        for table in ConfigText(lines).tables():
            amend(text, table, lambda kind, name: is_read(self.last.analysis, kind, name))
        if (after := str(text)) != before:
            self._change(before, after)
            self._steps.append(_Step(title, before, after))

    def undo(self) -> None:
        if not self._steps:
            raise Req2UmlError("There is nothing to undo.")
        self._catch_up()
        step, now = self._steps[-1], self._read()
        text = ConfigText(now)
        if now != step.after:
            try:
                text.take_back(ConfigText(step.before), ConfigText(step.after))
            except Req2UmlError:
                # It must not block the steps before it.
                self._steps.pop()
                raise
        self._change(now, step.before if now == step.after else str(text))
        self._steps.pop()

    def _catch_up(self) -> None:
        if self.problem or self._stamps() != self._seen:
            self._regenerate()

    def _change(self, before: str, after: str) -> None:
        """The file keeps no correction that the model did not get."""
        self._write(before, after)
        try:
            # The inputs are as in the last run, so whatever goes was corrected away.
            self._regenerate(allow_removal=True)
        except Req2UmlError:
            self._write(after, before)
            with suppress(Req2UmlError):
                self._regenerate()
            raise

    def _read(self) -> str:
        try:
            text = self.file.read_bytes().decode()
            tomllib.loads(text.removeprefix("\ufeff"))
        except (OSError, ValueError) as error:
            raise Req2UmlError(f"{self.file}: cannot be read just now: {error}.") from error
        return text

    def _write(self, before: str, after: str) -> None:
        """At once, and only if the file still holds `before`."""
        file = Path(os.path.realpath(self.file))
        folder = Folder(file.parent)
        with folder.locked():
            folder.commit([Change(file.name, checksum([with_unix_lines(before.encode())]), [after.encode()])])

    def _regenerate(self, *, allow_removal: bool = False) -> None:
        """As `generate` without options would, which recalls those that the review began with."""
        self._seen = self._stamps()
        try:
            project = load_project(self.file if self.file.exists() else None, self.last.folder)
            self._options = replace(project.options, output=self.last.folder)
            self._inputs = (self._follows_file and project.inputs) or self._inputs
            self._seen = self._as_seen(self._stamps())
            self._show(generate(self._inputs, self._options, allow_removal=allow_removal))
        except (Req2UmlError, OSError) as error:
            self.problem = str(error)
            raise Req2UmlError(self.problem) from error

    def _show(self, generation: Generation) -> None:
        self.last, self.problem = generation, None
        self.page = (generation.folder / "report.html").read_bytes()
        self._version = checksum([self.page])
        self._seen = self._as_seen(self._stamps_of_sources()) | self._stamps_of_model()

    def _as_seen(self, stamps: _Stamps) -> _Stamps:
        """Files count as they were before the run, so that a change during it is noticed."""
        return {path: self._seen.get(path, stamp) for path, stamp in stamps.items()}

    def _stamps(self) -> _Stamps:
        return self._stamps_of_sources() | self._stamps_of_model()

    def _stamps_of_sources(self) -> _Stamps:
        return _stamps([self.file, *files_read(self._inputs, self._options)])

    def _stamps_of_model(self) -> _Stamps:
        model = self.last.model_file
        return _stamps([model, model.with_suffix(".notation"), model.with_name(STATE_FILE)])


def _stamps(files: Iterable[Path]) -> _Stamps:
    stamps: _Stamps = dict.fromkeys(files)
    for file in stamps:
        with suppress(OSError):
            found = file.stat()
            stamps[file] = found.st_mtime_ns, found.st_size
    return stamps


def _check(lines: str) -> None:
    """Only corrections: the page has no say in what is read or where the model goes."""
    try:
        document = tomllib.loads(lines)
    except (ValueError, RecursionError) as error:
        raise Req2UmlError(f"The correction is not valid TOML: {error}.") from error
    check_keys(document, CORRECTIONS, "The correction")
    if not list(corrections_in(document, "", Path(CONFIG_FILE))):
        raise Req2UmlError("There is nothing to correct.")
