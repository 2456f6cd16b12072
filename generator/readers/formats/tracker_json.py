"""JSON and JSON Lines: the answers of Jira, Azure DevOps, GitHub and Trello, and plain lists."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from req2uml.errors import Req2UmlError
from req2uml.options import ReadingOptions
from req2uml.readers import limits, wording
from req2uml.readers.blocks import Record
from req2uml.readers.files import File, Found
from req2uml.readers.formats.tracker_fields import fields_of, is_trello_board, trello_cards
from req2uml.readers.formats.tracker_pages import check_whole
from req2uml.readers.formats.tracker_values import items_of, members_of
from req2uml.readers.labels import is_id
from req2uml.readers.tables.columns import keyword, role_of
from req2uml.readers.tables.table import read_records
from req2uml.readers.tables.tickets import plain
from req2uml.requirements import Skipped, Source

_LISTS = frozenset(
    "issues value workitems items nodes edges cards data results records rows backlog requirements stories "
    "userstories children features epics sections".split()
)
_SPACE = re.compile(r"\s*")
_PAGED = re.compile(
    r'"(?:isLast|isLastBatch|nextPageToken|startAt|hasNextPage|total_count|repository_url|@odata.context)"\s*:'
)
_GITHUB_PAGE_SIZES = (30, 100)


def is_part(file: File) -> bool:
    """Whether the file is a page of a reply, which is read together with the other pages."""
    return bool(_PAGED.search(file.text()))


def read(file: File, options: ReadingOptions) -> list[Found]:
    return read_parts([file], options)


def read_parts(files: Sequence[File], options: ReadingOptions) -> list[Found]:
    replies = [(file.name, line, value) for file in files for line, value in _values(file)]
    check_whole([(f"{name}:{line}", value) for name, line, value in replies])
    # Jira may name its custom fields on the first page only.
    pages = (page for _, _, value in replies for page in items_of(value) or [value])
    names = {key: name for page in pages for key, name in members_of(members_of(page).get("names")).items()}
    records: list[Record] = []
    counts: Counter[str] = Counter()
    for name, line, value in replies:
        # Only an object that is a requirement itself has a line of its own.
        is_item = isinstance(value, str) or (isinstance(value, dict) and not _lists(value))
        for item, above in _objects(trello_cards(value) if is_trello_board(value) else value, (), name, 0):
            counts[name] += 1
            source = Source(name, line) if is_item else Source(name, object_id=f"item {counts[name]}")
            records.append(Record(fields_of(item, names, name), source, above))
    # A lone object with a name and a description is a file of settings, such as package.json.
    if len(records) == 1 and records[0].source.line and not _is_requirement(records[0]):
        return [Skipped("object that is no requirement", records[0].source, "")]
    return [*read_records(records, options), *_full_page_notice(records)]


def _full_page_notice(records: Sequence[Record]) -> Iterator[str]:
    """GitHub's list of issues tells of further pages only in a header of the reply."""
    if len(records) in _GITHUB_PAGE_SIZES and all({"number", "title"} <= record.fields.keys() for record in records):
        yield (
            f"{records[0].source.file}: has {len(records)} issues, as many as one of GitHub's pages. "
            "If there are more, fetch them with `gh api --paginate` or `gh issue list --limit 9999`."
        )


def _is_requirement(record: Record) -> bool:
    return any(role_of(name) in ("id", "text") or wording.is_binding(text) for name, text in record.fields.items())


def _values(file: File) -> Iterator[tuple[int, Any]]:
    """One value, one on each line, or one for each page that was fetched."""
    text = file.text()
    # Numbers stay as they are written, since 1.10 may be an id.
    decoder = json.JSONDecoder(parse_float=str, parse_int=str, strict=False)
    line, counted, end = 1, 0, 0
    while (space := _SPACE.match(text, end)) and (start := space.end()) < len(text):
        line, counted = line + text.count("\n", counted, start), start
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise Req2UmlError(
                f"{file.name}:{error.lineno}: is not valid JSON at column {error.colno} ({error.msg}). "
                "Mend it, or export it again."
            ) from error
        except RecursionError:
            raise limits.too_deep(file.name) from None
        yield line, value


def _lists(value: dict[str, Any]) -> dict[str, Any]:
    """The members that hold further items."""
    named = {name: part for name, part in value.items() if keyword(name) in _LISTS and isinstance(part, list | dict)}
    roles = set(map(role_of, value)) - {None}
    if named or "fields" in value or roles & {"id", "text"}:
        return named
    others = {name: part for name, part in value.items() if isinstance(part, list | dict)}
    return {name: part for name, part in others.items() if not roles or _has_texts(part)}


def _has_texts(part: Any) -> bool:
    return any(isinstance(item, dict) and "text" in map(role_of, item) for item in items_of(part)[:1])


def _objects(
    value: Any, above: tuple[str, ...], file: str, depth: int
) -> Iterator[tuple[dict[str, Any], tuple[str, ...]]]:
    limits.check_nesting(depth, file)
    if isinstance(value, str):
        yield {"text": value}, above
    elif isinstance(value, list):
        for item in value:
            yield from _objects(item, above, file, depth + 1)
    elif isinstance(value, dict) and value and all(map(is_id, value)):
        for key, item in value.items():
            yield from (({"id": key} | fields, path) for fields, path in _objects(item, above, file, depth + 1))
    elif isinstance(value, dict):
        lists = _lists(value)
        own = {name: part for name, part in value.items() if name not in lists}
        worded = {role_of(name): text for name, text in fields_of(own, {}, file).items() if text} if lists else {}
        is_group = any(lists.values()) or any(keyword(name) != "children" for name in lists)
        if not is_group or (depth and "text" in worded):
            yield own, above
        title = plain(worded.get("title") or worded.get("group") or "") if depth else ""
        for name, part in lists.items():
            group = title or (name if isinstance(part, list) and keyword(name) not in _LISTS else "")
            yield from _objects(part, (*above, group) if group else above, file, depth + 1)
