"""The files of a Papyrus project around the model itself."""

import re
from collections.abc import Collection, Iterator
from importlib.resources import files

from req2uml.project.folder import LOCK, STAGING
from req2uml.reconcile.graph.metamodel import PROFILE_FILE
from req2uml.reconcile.state import STATE_FILE
from req2uml.writers.filenames import safe_stem
from req2uml.writers.templating import render
from req2uml.writers.views import DERIVED

IGNORED_FILES = tuple(line for line in DERIVED if not line.endswith("/"))

_MADE_AGAIN = "# Made again by each run of req2uml"
_PLAIN_NAME = re.compile(r"\w(?:[\w .()-]{0,58}[\w)])?")


def file_stem(name: str) -> str:
    """The model's name, if every system takes it as a file name."""
    first = name.partition(".")[0].strip()
    is_device = safe_stem(first).endswith("_")
    is_plain = _PLAIN_NAME.fullmatch(name) and not is_device and not name.casefold().endswith(".profile")
    return name if is_plain else safe_stem(name)


def model_companions(stem: str) -> dict[str, bytes]:
    """What Papyrus needs beside a `.uml` and its `.notation`."""
    return {
        f"{stem}.di": render("papyrus/model.di.j2").encode(),
        PROFILE_FILE: (files("req2uml.metamodels") / PROFILE_FILE).read_bytes().replace(b"\r\n", b"\n"),
    }


def project_files(stem: str, *, is_adopted: bool) -> dict[str, bytes]:
    """Git's files name only ours, since the folder may be the user's whole repository."""
    ignored = [_MADE_AGAIN, *IGNORED_FILES, f"/{STAGING}/", f"/{LOCK}"]
    pattern = re.sub(r"[^\w.()-]", "?", stem)
    # `text` keeps the line ends that Papyrus writes on Windows out of the diffs.
    attributes = [] if is_adopted else [f"/{pattern}.uml text", f"/{pattern}.notation text linguist-generated"]
    attributes.append(f"/{STATE_FILE} text merge=union linguist-generated")
    # A team's model lies in an Eclipse project already.
    project = {} if is_adopted else {".project": render("papyrus/project.j2", name=stem).encode()}
    return (
        model_companions(stem)
        | project
        | {
            ".gitignore": "\n".join([*ignored, ""]).encode(),
            ".gitattributes": "\n".join([*attributes, ""]).encode(),
        }
    )


def ignore_lists(paths: Collection[str]) -> Iterator[tuple[str, bytes]]:
    """A folder of views hides them, and this list, by name. The user's own files there stay in sight of git."""
    for folder in (line[1:] for line in DERIVED if line.endswith("/")):
        names = sorted(f"/{path.removeprefix(folder)}" for path in paths if path.startswith(folder))
        # The seal follows as a comment.
        yield f"{folder}.gitignore", "\n".join([_MADE_AGAIN, "/.gitignore", *names, "# "]).encode()
