"""Read requirements from the files that teams keep them in. docs/inputs.md describes the formats."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType

from req2uml.errors import Req2UmlError, first_few
from req2uml.ml.tallies import collected
from req2uml.options import ReadingOptions
from req2uml.readers import limits
from req2uml.readers.files import STANDARD_INPUT, File, Found, NoRequirementsError, load
from req2uml.readers.folders import files_in, is_readable
from req2uml.readers.formats import READERS, reader_of
from req2uml.readers.own_output import is_own_output
from req2uml.readers.tables.table import INCLUDABLE
from req2uml.requirements import Intake, Requirement, Skipped, Source, UserClass

Inputs = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
# For each reader's `read_parts`, the files that only make sense together: the pages of a reply, or a Doorstop tree.
_Parts = dict[ModuleType, list[File]]

_NAMED_REPEATS = 5


def paths_of(given: Inputs) -> tuple[Path, ...]:
    return (Path(given),) if isinstance(given, str | os.PathLike) else tuple(map(Path, given))


def read(given: Inputs, options: ReadingOptions, model_folder: Path | None = None) -> Intake:
    """Read files, folders and "-" for standard input. Each must give a requirement; no file is read twice."""
    if not (inputs := paths_of(given)):
        raise Req2UmlError("No input was given. Name a file or a folder of requirements.")
    found: list[Found] = []
    seen: set[str] = set()
    parts: _Parts = {}
    for path in inputs:
        is_folder = path != STANDARD_INPUT and os.path.isdir(path)  # noqa: PTH112  Path.is_dir raises on odd names
        paths = list(files_in(path, model_folder)) if is_folder else [path]
        unread = [file for file in paths if os.path.realpath(file) not in seen]
        seen.update(map(os.path.realpath, paths))
        if is_folder:
            found += _read_folder(path, unread, options, parts, must_give=len(unread) == len(paths))
        elif unread:
            found += _read_file(path, options, parts)
    found += _read_parts(parts, options, must_give=not any(isinstance(item, Requirement) for item in found))
    requirements = tuple(item for item in found if isinstance(item, Requirement))
    skipped = tuple(item for item in found if isinstance(item, Skipped))
    notices = (*(item for item in found if isinstance(item, str)), *_repeated_ids(requirements))
    return Intake(requirements, skipped, notices, tuple(item for item in found if isinstance(item, UserClass)))


def _read_folder(
    folder: Path, paths: Sequence[Path], options: ReadingOptions, parts: _Parts, *, must_give: bool
) -> list[Found]:
    found: list[Found] = []
    for path in paths:
        if not is_readable(path):
            found.append(Skipped("file of another format", Source(path.as_posix()), path.name))
            continue
        try:
            found += _read_file(path, options, parts)
        except NoRequirementsError as error:
            found += [Skipped("file without requirements", Source(path.as_posix()), path.name), str(error)]
    if must_give and not parts and not any(isinstance(item, Requirement) for item in found):
        causes = [item for item in found if isinstance(item, str)][:3] or [f"The formats are {', '.join(READERS)}."]
        raise Req2UmlError(f"{folder.as_posix()}: no file in this folder has requirements. {' '.join(causes)}")
    return found


def _read_file(path: Path, options: ReadingOptions, parts: _Parts) -> list[Found]:
    if path.suffix.lower() == ".docx" and is_own_output(path):
        raise Req2UmlError(
            f"{path.as_posix()}: was written by req2uml, and is no input. To read it all the same, clear Comments in"
            " its properties."
        )
    file = load(path)
    reader = import_module(f"{__name__}.formats.{reader_of(file)}")
    if not hasattr(reader, "read") or (hasattr(reader, "is_part") and reader.is_part(file)):
        parts.setdefault(reader, []).append(file)
        return []
    return _checked(list(reader.read(file, options)), file.name)


def _read_parts(parts: _Parts, options: ReadingOptions, *, must_give: bool) -> list[Found]:
    found: list[Found] = []
    for reader, files in parts.items():
        try:
            found += _checked(reader.read_parts(files, options), files[0].name)
        except NoRequirementsError as error:
            if must_give:
                raise
            found += [Skipped("file without requirements", Source(files[0].name), files[0].name), str(error)]
    return found


def _checked(found: list[Found], name: str) -> list[Found]:
    requirements = [item for item in found if isinstance(item, Requirement)]
    if not requirements:
        raise NoRequirementsError(f"{name}: has no requirements. {_why_none(found)}")
    for requirement in requirements:
        if len(requirement.text) > limits.REQUIREMENT_LENGTH:
            raise Req2UmlError(
                f'{requirement.source}: the requirement "{requirement.text[:40]}..." has {len(requirement.text):,} '
                f"characters, and the limit is {limits.REQUIREMENT_LENGTH:,}. Split it into several."
            )
    return found


def _why_none(found: Sequence[Found]) -> str:
    reasons = Counter(item.reason for item in found if isinstance(item, Skipped))
    if not reasons:
        return "It is empty, or has only a header."
    counts = ", ".join(f"{reason} ({count:,})" for reason, count in reasons.most_common())
    if (kind := reasons.most_common(1)[0][0]) in INCLUDABLE:
        return f"Left out: {counts}. `--include {kind}` reads those."
    return f"Left out: {counts}. Check the file; in a table, name the column of the text with --text-column."


def _repeated_ids(requirements: Sequence[Requirement]) -> Iterator[str]:
    places = collected((each.id, each.source) for each in requirements if each.id)
    repeated = sorted(key for key, sources in places.items() if len(sources) > 1)
    for key in repeated[:_NAMED_REPEATS]:
        where = first_few(list(map(str, places[key])))
        yield f"The id {key} is repeated ({where}); all {len(places[key]):,} requirements are kept."
    if len(repeated) > _NAMED_REPEATS:
        yield f"{len(repeated) - _NAMED_REPEATS:,} more ids are repeated."
