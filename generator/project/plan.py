"""Decide what may be done to each file in the folder. One that the user made or changed is never touched."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from pathlib import PurePosixPath
from typing import SupportsBytes

from req2uml.errors import Req2UmlError
from req2uml.project.folder import Change, Folder, digest, is_inside
from req2uml.reconcile.graph.metamodel import PROFILE_FILE
from req2uml.reconcile.graph.names import listing
from req2uml.reconcile.state import RESTORE, STATE_FILE
from req2uml.scratch.spool import Pieces, Spool, checksum
from req2uml.writers.views import DERIVED

SECTION = "file"

Content = bytes | Iterable[bytes]

_DERIVED_FOLDERS = tuple(line for line in DERIVED if line.endswith("/"))
DERIVED_PATTERNS = tuple(f"{line[1:]}*" for line in _DERIVED_FOLDERS)

# Eclipse and git users adjust these, and no other file follows from what they say.
_STARTER_SUFFIXES = (".di", ".project", ".gitignore", ".gitattributes", PROFILE_FILE)


def is_derived(path: str) -> bool:
    return f"/{path}" in DERIVED or f"/{path}".startswith(_DERIVED_FOLDERS)


def _seal(path: str, pieces: Iterable[SupportsBytes]) -> bytes:
    """A view that stays out of git may come from any branch, so it ends in its own proof of being unedited."""
    return f"<!-- req2uml {digest(chain([path.encode()], pieces))} -->\n".encode()


def _is_sealed(path: str, parts: Iterator[bytes]) -> bool:
    size, rest = len(_seal(path, ())), b""

    def before_seal() -> Iterator[bytes]:
        nonlocal rest
        for part in parts:
            rest += part
            yield rest[:-size]
            rest = rest[-size:]

    return _seal(path, before_seal()) == rest


class Plan:
    """`last` has the digests of the files as last generated. `is_replaceable` may vouch for one that differs."""

    def __init__(self, folder: Folder, last: Mapping[str, object], is_replaceable: Callable[[str], bool]) -> None:
        if outside := [path for path in last if not is_inside(path)]:
            raise Req2UmlError(f"{folder.path / STATE_FILE}: is damaged: it lists the file {outside[0]}. {RESTORE}")
        self._folder, self._last, self._is_replaceable = folder, last, is_replaceable
        # On Windows and macOS a name in another case is the same file.
        self._last_by_case = {path.casefold(): value for path, value in last.items()}
        self._spool = Spool()
        self._planned: dict[str, str] = {}
        self._moved: set[str] = set()
        self._edited: list[str] = []
        self._changes: list[Change] = []
        self.section: dict[str, str] = {}
        self.left_alone: list[str] = []

    def merged(self, path: str, before: str | None, pieces: Pieces | None) -> None:
        """A file whose new contents take in the user's edits."""
        if pieces is not None:
            self._planned[path.casefold()] = path
        if before != (after := None if pieces is None else checksum(pieces)):
            self._changes.append(Change(path, before, pieces, after=after))

    def moved(self, old: str, new: str, before: str | None, pieces: Pieces) -> None:
        """A file with the user's edits that gets another name, or keeps its own."""
        source, target = self._folder.path / old, self._folder.path / new
        if old == new or (before and target.exists() and target.samefile(source)):
            self.merged(new, before, pieces)
            return
        self.fresh(new, pieces)
        self.merged(old, before, None)
        self._moved |= {old, new}

    def fresh(self, path: str, pieces: Pieces) -> None:
        if (self._folder.path / path).exists():
            raise Req2UmlError(
                f"{self._folder.path / path}: exists, but no {STATE_FILE} beside it says that req2uml made it. Restore"
                " that file from git, or choose another folder or name."
            )
        self.merged(path, None, pieces)

    def generated(self, path: str, content: Content) -> None:
        self._planned[path.casefold()] = path
        derived = is_derived(path)
        pieces = list(map(self._spool.put, [content] if isinstance(content, bytes) else content))
        pieces += [_seal(path, pieces)] if derived else []
        before, after = self._folder.first_checksum(path), checksum(pieces)
        if not derived:
            self.section[path] = digest(pieces)
        if before != after and path not in self._moved and (before is None or self._may_replace(path)):
            self._changes.append(Change(path, before, pieces, derived, after))

    def _may_replace(self, path: str) -> bool:
        last, scan = self._last_by_case.get(path.casefold()), partial(self._folder.scan, path)
        if scan(partial(_is_sealed, path)) if is_derived(path) else scan(digest) == last:
            return True
        if path.endswith(_STARTER_SUFFIXES) and ("/" not in path or is_derived(path)):
            self.left_alone.append(path)
            return False
        if self._is_replaceable(path):
            return True
        self._edited.append(path)
        return False

    def changes(self) -> list[Change]:
        """With the removal of files that are no longer generated."""
        stale = [path for path in self._last if not self._is_planned(path) and path not in self._moved]
        for path in stale:
            if (found := self._folder.first_checksum(path)) and self._may_replace(path):
                self._changes.append(Change(path, found, None))
        for pattern in DERIVED_PATTERNS:
            for file in sorted(self._folder.path.glob(pattern)):
                path = file.relative_to(self._folder.path).as_posix()
                found = self._folder.first_checksum(path) if not self._is_planned(path) and file.is_file() else None
                if found and self._folder.scan(path, partial(_is_sealed, path)):
                    self._changes.append(Change(path, found, None, is_derived=True))
        if self._edited:
            raise _in_the_way(self._folder, self._edited)
        return [change for change in self._changes if change.pieces is not None or not self._is_planned(change.path)]

    def _is_planned(self, path: str) -> bool:
        planned = self._planned.get(path.casefold())
        if planned is None or planned == path:
            return planned == path
        files = [self._folder.path / name for name in (path, planned)]
        return all(file.exists() for file in files) and files[0].samefile(files[1])


def _in_the_way(folder: Folder, paths: Sequence[str]) -> Req2UmlError:
    files = listing([str(folder.path / PurePosixPath(path)) for path in paths])
    return Req2UmlError(
        f"{files}: not as req2uml wrote it, so nothing was changed. Move or delete what is yours, and make lasting"
        " edits in the main Papyrus model or in req2uml.toml. After a git merge, run `req2uml generate --resolve`."
    )
