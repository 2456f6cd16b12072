"""Change the files of a folder all together or not at all.

New contents are first written to a staging folder with a journal, and then renamed into place. An error undoes the
renames. If the process is killed among them, the next run completes them.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import SupportsBytes, TypeVar

from req2uml.errors import Req2UmlError
from req2uml.scratch.spool import Pieces, checksum

Result = TypeVar("Result")

STAGING = ".req2uml-staging"
LOCK = ".req2uml-lock"

_JOURNAL = "journal"
_PART = 250_000
_WRITERS = 3
_LOCK_WAIT_SECONDS = 60
_PAPYRUS_SUFFIXES = (".uml", ".notation", ".aird", ".di")


@dataclass(frozen=True, slots=True)
class Change:
    """`before` is the checksum of the file that was read, and `after` that of the `pieces`. With none, it goes."""

    path: str
    before: str | None
    pieces: Pieces | None
    is_derived: bool = False
    after: str | None = None


def digest(pieces: Iterable[SupportsBytes]) -> str:
    """As the state and the seals of views have it."""
    state = hashlib.sha256()
    for piece in pieces:
        state.update(bytes(piece))
    return state.hexdigest()[:16]


def with_unix_lines(content: bytes) -> bytes:
    """Git converts line ends on Windows, which is no edit."""
    return content.replace(b"\r\n", b"\n") if b"\r" in content else content


def is_inside(path: str) -> bool:
    return not PureWindowsPath(path).anchor and not {"..", ".git"} & set(PureWindowsPath(path).parts)


class Folder:
    """`seen` has a checksum of each file as it was first read, or as it was then written."""

    def __init__(self, path: Path) -> None:
        try:
            if path.exists() and not path.is_dir():
                raise Req2UmlError(f"{path}: is a file. Name a folder for the model.")
        except OSError as error:
            raise Req2UmlError(f"{path}: cannot be the model's folder: {error.strerror}. Name another.") from error
        self.path = path
        self.seen: dict[str, str | None] = {}
        self._staging = path / STAGING

    def read(self, name: str) -> bytes | None:
        content = self.read_exactly(name)
        content = content and with_unix_lines(content)
        if name not in self.seen:
            self.seen[name] = None if content is None else checksum([content])
        return content

    def read_in_pieces(self, name: str, cut: Callable[[Iterator[bytes]], Pieces]) -> Pieces | None:
        """For a file that may be too large for memory."""
        pieces = self.scan(name, cut)
        self.seen.setdefault(name, None if pieces is None else checksum(pieces))
        return pieces

    def read_exactly(self, name: str) -> bytes | None:
        try:
            return (self.path / name).read_bytes()
        except FileNotFoundError:
            return None
        except OSError as error:
            raise _failure(self.path / name, "read", error) from error

    def checksum(self, name: str) -> str | None:
        return self.scan(name, checksum)

    def scan(self, name: str, by: Callable[[Iterator[bytes]], Result]) -> Result | None:
        """Hand over what `read` would give, in parts."""
        try:
            with open(f"{self.path}/{name}", "rb") as stream:  # noqa: PTH123  A Path takes as long as a small file.
                return by(map(with_unix_lines, iter(lambda: stream.read(_PART) + stream.readline(), b"")))
        except FileNotFoundError:
            return None
        except OSError as error:
            raise _failure(self.path / name, "read", error) from error

    def first_checksum(self, name: str) -> str | None:
        if name not in self.seen:
            self.seen[name] = self.checksum(name)
        return self.seen[name]

    def papyrus_files(self) -> Iterator[str]:
        """Those that may refer to a model, here and below."""
        for root, folders, names in os.walk(self.path):
            folders[:] = sorted(name for name in folders if not name.startswith(".") and name != "node_modules")
            files = (Path(root, name) for name in sorted(names) if name.endswith(_PAPYRUS_SUFFIXES))
            yield from (file.relative_to(self.path).as_posix() for file in files if file.is_file())

    def is_half_updated(self) -> bool:
        """Only a check can see this, since a run that writes first completes the update."""
        return (self._staging / _JOURNAL).exists()

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Wait for any other run in this folder, and complete one that was killed. A failed run leaves no trace."""
        from filelock import FileLock, Timeout

        created = [folder for folder in (self.path, *self.path.parents) if not os.path.lexists(folder)]
        lock = FileLock(self.path / LOCK, timeout=_LOCK_WAIT_SECONDS)
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            lock.acquire()
        except Timeout as error:
            raise Req2UmlError(f"{self.path}: another req2uml is writing here. Try again when it is done.") from error
        except OSError as error:
            _remove_empty(created)
            raise _failure(self.path, "written", error) from error
        try:
            self._recover()
            yield
        finally:
            with suppress(OSError):
                (self.path / LOCK).unlink()
            lock.release()
            _remove_empty(created)

    def commit(self, changes: Sequence[Change]) -> None:
        """Until the first change is made, the folder counts as old."""
        if not changes:
            return
        done: list[int] = []
        target = self.path
        try:
            self._staging.mkdir()
            # One file is written while another waits for the disk.
            with ThreadPoolExecutor(_WRITERS) as pool:
                staged = pool.map(self._stage, range(len(changes)), changes)
                for change in changes:
                    target = self.path / change.path
                    next(staged)
            steps = [(change.path, change.before, change.pieces is not None) for change in changes]
            _write(self._staging / "steps", [json.dumps(steps).encode()], durable=True)
            (self._staging / "steps").replace(self._staging / _JOURNAL)
            for change in changes:
                if self.checksum(change.path) != change.before:
                    raise Req2UmlError(f"{self.path / change.path}: was changed while req2uml ran. Run it again.")
            for number, (name, _, has_content) in enumerate(steps):
                target = self.path / name
                done.append(number)
                self._step(number, name, has_content)
        except BaseException as error:
            if not self._undo(changes, done):
                raise Req2UmlError(
                    f"{target}: the update was cut short. Run the command again to finish it."
                ) from error
            shutil.rmtree(self._staging, ignore_errors=True)
            if isinstance(error, OSError):
                raise _failure(target, "written", error) from error
            raise
        self._discard_staging()
        self.seen |= {change.path: change.after for change in changes}

    def _stage(self, number: int, change: Change) -> None:
        target = self.path / change.path
        staged = self._staging / str(number)
        if change.pieces is not None:
            _write(staged, change.pieces, durable="/" not in change.path and not change.is_derived)
        if change.before is not None:
            # Opening it shows whether it is read-only, or locked by another program.
            target.open("r+b").close()
            _keep_copy(target, self._staging / f"{number}.old")
            if change.pieces is not None:
                shutil.copymode(target, staged)

    def _step(self, number: int, name: str, has_content: bool) -> None:
        target = self.path / name
        if has_content:
            target.parent.mkdir(parents=True, exist_ok=True)
            (self._staging / str(number)).replace(target)
        else:
            self._remove(name)

    def _remove(self, name: str) -> None:
        (self.path / name).unlink(missing_ok=True)
        _remove_empty(self.path / folder for folder in PurePosixPath(name).parents[:-1])

    def _undo(self, changes: Sequence[Change], done: Sequence[int]) -> bool:
        """Each file goes back through the staging folder, so that the journal holds if this is cut short too."""
        try:
            for number in reversed(done):
                change, staged = changes[number], self._staging / str(number)
                target = self.path / change.path
                if staged.exists() or (change.pieces is None and target.exists()):
                    continue
                if change.pieces is not None:
                    with suppress(OSError):
                        os.link(target, staged)
                if change.before is None:
                    self._remove(change.path)
                else:
                    target.parent.mkdir(parents=True, exist_ok=True)
                    (self._staging / f"{number}.old").replace(target)
        except OSError:
            return False
        return True

    def _recover(self) -> None:
        if not self._staging.exists():
            return
        try:
            steps = json.loads(self.read_exactly(f"{STAGING}/{_JOURNAL}") or "[]")
            # If the first file is as it was, either nothing was done or the user has gone back with git.
            if steps and not self._is_as_before(*steps[0][:2]):
                for number, (name, before, has_content) in enumerate(steps):
                    is_due = not has_content or (self._staging / str(number)).exists()
                    if is_due and is_inside(name) and self._is_as_before(name, before):
                        self._step(number, name, has_content)
            self._discard_staging()
        except OSError as error:
            raise _failure(Path(error.filename2 or error.filename or self.path), "written", error) from error
        except (ValueError, TypeError, LookupError) as error:
            raise Req2UmlError(f"{self._staging}: is damaged. Delete it and run the command again.") from error

    def _is_as_before(self, name: str, before: str | None) -> bool:
        """The first release's journal has digests."""
        return before in (self.checksum(name), self.scan(name, digest))

    def _discard_staging(self) -> None:
        with suppress(OSError):
            (self._staging / _JOURNAL).unlink()
        shutil.rmtree(self._staging, ignore_errors=True)


def _keep_copy(file: Path, copy: Path) -> None:
    """Files are replaced and never written into, so a second name will do where the file system has links."""
    try:
        os.link(file, copy)
    except OSError:
        shutil.copy2(file, copy)


def _remove_empty(folders: Iterable[Path]) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.rmdir()


def _write(path: Path, pieces: Pieces, *, durable: bool) -> None:
    with path.open("wb") as stream:
        stream.writelines(map(bytes, pieces))
        if durable:
            stream.flush()
            os.fsync(stream.fileno())


def _failure(path: Path, action: str, error: OSError) -> Req2UmlError:
    remedy = " Close the program that has it open, or lift its write protection." * isinstance(error, PermissionError)
    return Req2UmlError(f"{path}: cannot be {action}: {error.strerror}.{remedy} Nothing was changed.")
