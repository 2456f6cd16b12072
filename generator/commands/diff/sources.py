"""Find the two versions of a model: in files, in folders, or in git."""

import os
import subprocess
from collections.abc import Callable, Iterable
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from req2uml.commands.diff.snapshot import Snapshot, take_snapshot
from req2uml.elements.classes.outline import saved_domain
from req2uml.elements.use_cases.outline import Outline
from req2uml.errors import Req2UmlError
from req2uml.model import Model
from req2uml.papyrus.xmi import parse
from req2uml.project.checkout import saved_stem
from req2uml.reconcile.state import STATE_FILE, parse_state

Version = str | PathLike[str]
"""A `.uml` file, a folder that holds one, or as text a git revision, alone or as REVISION:PATH."""


class Found(NamedTuple):
    """`content` is None where the model does not exist yet, or no longer."""

    name: str
    content: bytes | None

    def snapshot(self) -> Snapshot:
        return Snapshot() if self.content is None else take_snapshot(parse(self.content, self.name), self.name)


def read_file(path: Path) -> Model:
    document = parse(read_bytes(path), str(path))
    return replace(Outline(document, str(path)).model(), domain=saved_domain(document))


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise Req2UmlError(f"{path}: cannot be read: {error.strerror}.") from error


def find_both(old: Version, new: Version | None, folder: Path) -> tuple[Found, Found]:
    """A revision alone means the path that the other side names, or else `folder`. So does a missing `new`."""
    if new is None and isinstance(old, str) and ".." in old and not _is_path(old):
        old, new = _ends_of_range(old, folder)
    if new is None:
        return _find(old, folder), _find(folder, folder)
    place = next((Path(side) for side in (new, old) if _is_path(side)), folder)
    sides = _find(old, place), _find(new, place)
    if all(side.content is None for side in sides):
        raise Req2UmlError(f"Neither {old} nor {new} has a model in {place}. Name its folder with --folder.")
    return sides


def _is_path(version: Version) -> bool:
    return not isinstance(version, str) or os.path.exists(version)  # noqa: PTH110 (Path raises on odd names)


def _ends_of_range(text: str, folder: Path) -> tuple[str, str | None]:
    """As in `git diff`, three dots start where the two branches parted."""
    first, dots, last = text.partition("..." if "..." in text else "..")
    git, ends = _Git(folder), (first or "HEAD", last or "HEAD")
    if not all(git.object_id(f"{end}^{{commit}}") for end in ends):
        return text, None
    if dots == "..":
        return ends
    if not (base := git.run("merge-base", "--end-of-options", *ends)):
        raise Req2UmlError(f"{text}: the two have no common ancestor. In a shallow clone, run `git fetch --unshallow`.")
    return base.decode().strip(), ends[1]


def _find(version: Version, place: Path) -> Found:
    if not _is_path(version):
        return _in_git(str(version), place)
    path = Path(version)
    if path.is_dir():
        names = (file.name for file in path.glob("*"))
        if not (name := _model_among(names, lambda name: read_bytes(path / name), path)):
            raise Req2UmlError(f"{path}: holds no .uml file. Name the folder that `req2uml generate` wrote.")
        path /= name
    elif not path.exists():
        raise Req2UmlError(f"{path}: no such file or folder. Run `req2uml generate`, or name the model with --folder.")
    return _checked(Found(str(path), read_bytes(path)))


def _checked(found: Found) -> Found:
    if not found.name.lower().endswith(".uml") and b"<uml:" not in (found.content or b""):
        raise Req2UmlError(f"{found.name}: is no .uml file. To compare requirements, generate a model of each first.")
    return found


def _model_among(names: Iterable[str], read: Callable[[str], bytes], folder: Path) -> str | None:
    """Of several, the one that the state file names."""
    names = sorted(names)
    models = [name for name in names if name.lower().endswith(".uml") and not name.lower().endswith(".profile.uml")]
    if len(models) < 2:
        return next(iter(models), None)
    state = parse_state(read(STATE_FILE), str(folder / STATE_FILE)) if STATE_FILE in names else {}
    if (generated := f"{saved_stem(state, folder)}.uml") in models:
        return generated
    raise Req2UmlError(f"{folder}: holds several models: {', '.join(models)}. Name one of the files.")


class _Git:
    """Runs in the repository of `place`, which need not exist in the working tree."""

    def __init__(self, place: Path) -> None:
        place = place.resolve()
        self._folder = next(folder for folder in (place, *place.parents) if folder.is_dir())
        self.relative = f"./{place.relative_to(self._folder).as_posix()}".removesuffix(".")

    def run(self, *arguments: str) -> bytes | None:
        try:
            result = subprocess.run(["git", *arguments], cwd=self._folder, capture_output=True, check=False)
        except OSError as error:
            raise Req2UmlError(f"Reading a revision needs git, which cannot be run: {error.strerror}.") from error
        if b"dubious ownership" in result.stderr:
            raise Req2UmlError(f"git: {result.stderr.decode(errors='replace').strip()}")
        return result.stdout if result.returncode == 0 else None

    def object_id(self, name: str) -> str | None:
        return (self.run("rev-parse", "--verify", "--end-of-options", name) or b"").decode().strip() or None

    def blob(self, name: str) -> bytes:
        if (content := self.run("cat-file", "blob", name)) is None:
            raise Req2UmlError(f"git cannot read the file {name}. Fetch it, or check the repository with `git fsck`.")
        return content


def _in_git(version: str, place: Path) -> Found:
    has_path = ":" in version
    git = _Git(Path() if has_path else place)
    if not git.object_id(version if has_path else f"{version}^{{tree}}"):
        raise Req2UmlError(f"{version}: no such file, folder or git revision.")
    id_ = git.object_id(version if has_path else f"{version}:{git.relative}")
    name = version if has_path else f"{version}:{place.as_posix()}"
    if id_ is None:
        return Found(name, None)
    listing = git.run("ls-tree", "--full-tree", "--name-only", "-z", id_)
    if listing is None:
        return _checked(Found(name, git.blob(id_)))
    file = _model_among(os.fsdecode(listing).split("\0"), lambda file: git.blob(f"{id_}:{file}"), Path(name))
    if file is None and has_path:
        raise Req2UmlError(f"{name}: holds no .uml file. Name the folder that `req2uml generate` wrote.")
    return Found(f"{name}/{file}", git.blob(f"{id_}:{file}")) if file else Found(name, None)
