"""The user's files in the model's folder and below it: those that refer to the model, or share its name."""

import os
import posixpath
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from urllib.parse import unquote

from req2uml.errors import Req2UmlError
from req2uml.papyrus.notation.drawing import file_reference
from req2uml.project.folder import Folder
from req2uml.project.team_model import is_generated
from req2uml.reconcile.graph.names import listing

# Papyrus keeps Sirius diagrams and translated labels in files that it finds by the model's name.
_COMPANION = re.compile(r"\.di|\.aird|(_[a-z]{2}(_[A-Z]{2})?)?\.properties")
_WORKSPACE = "platform:/resource/"


def find_stem(folder: Folder, last: str, wanted: str) -> str:
    """The name that the model's files have now, as the user may have renamed them."""
    if (folder.path / f"{last}.uml").exists():
        return last
    files = (file for file in sorted(folder.path.glob("*.uml")) if file.is_file())
    found = [file.stem for file in files if is_generated(folder.read(file.name) or b"")]
    if len(found) > 1 and wanted not in found:
        raise Req2UmlError(
            f"{folder.path / last}.uml: is gone, and {listing([f'{stem}.uml' for stem in found])} are copies of it."
            " Say with --name which one is the model."
        )
    return wanted if wanted in found else next(iter(found), last)


class Neighbours:
    """`stems` are the names that the model's files have had, the latest first. `ours` are generated files."""

    def __init__(self, folder: Folder, stems: Collection[str], ours: Collection[str]) -> None:
        self._folder, self._stems, self._ours = folder, stems, ours
        names = b"|".join(re.escape(file_reference(stem).encode()) for stem in stems)
        self._link = re.compile(
            rb'(?<=["\s>])(?P<folder>[^"<>\s]*/)?(?:' + names + rb")(?P<suffix>\.(?:uml|notation|aird|di))"
            rb'(?=#(?P<id>[^"?<\s]*)|</semanticResources>)'
        )

    def linking(self) -> Iterator[str]:
        return (path for path in (self._folder.papyrus_files() if self._stems else ()) if path not in self._ours)

    def _leads_here(self, path: str, link: re.Match[bytes]) -> bool:
        way, home = unquote((link["folder"] or b"").decode(errors="replace")), self._folder.path.resolve()
        if way.startswith(_WORKSPACE):
            return way.split("/")[-2] in (*self._stems, home.name)
        return Path(os.path.normpath(home / posixpath.dirname(path) / way)) == home

    def held_ids(self) -> set[str]:
        return {
            link["id"].decode(errors="replace")
            for path in self.linking()
            for link in self._link.finditer(self._folder.read(path) or b"")
            if link["id"] and self._leads_here(path, link)
        }

    def companions(self, stem: str) -> dict[str, str]:
        """The new name of each file that has to follow the model to `stem`."""
        names = sorted(file.name for file in self._folder.path.glob("*") if file.is_file())
        moves: dict[str, str] = {}
        for old in self._stems:
            for rest in (name[len(old) :] for name in names if name.startswith(old)):
                if _COMPANION.fullmatch(rest) and stem + rest not in (*names, *moves.values()):
                    moves[old + rest] = stem + rest
        return moves

    def relinked(self, path: str, content: bytes, stem: str) -> bytes:
        """A link through the workspace becomes relative, since the Eclipse project is renamed too."""

        def renamed(link: re.Match[bytes]) -> bytes:
            if not self._leads_here(path, link):
                return link[0]
            way = link["folder"] or b""
            way = b"../" * path.count("/") if way.startswith(_WORKSPACE.encode()) else way
            return way + file_reference(stem).encode() + link["suffix"]

        return self._link.sub(renamed, content)
