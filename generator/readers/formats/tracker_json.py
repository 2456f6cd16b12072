"""JSON and JSON Lines: the answers of Jira, Azure DevOps and GitHub, and plain lists."""

import json
import re
from collections.abc import Iterator
from html import escape
from typing import Any

from req2uml.errors import Req2UmlError
from req2uml.options import Options
from req2uml.readers import limits, wording
from req2uml.readers.blocks import Record
from req2uml.readers.files import File, Found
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
# The HTML that stands for each node of Atlassian's document format.
_RICH_TEXT = {
    "paragraph": "p",
    "heading": "h2",
    "listItem": "li",
    "taskItem": "li",
    "tableRow": "tr",
    "hardBreak": "br",
}


def read(file: File, options: Options) -> Iterator[Found]:
    records: list[Record] = []
    for line, value in _values(file):
        # Only an object that is a requirement itself has a line of its own.
        is_item = isinstance(value, str) or (isinstance(value, dict) and not _lists(value))
        for fields, above in _objects(value, (), file.name, 0):
            source = Source(file.name, line) if is_item else Source(file.name, object_id=f"item {len(records) + 1}")
            records.append(Record(fields, source, above))
    # A lone object with a name and a description is a file of settings, such as package.json.
    if len(records) == 1 and records[0].source.line and not _is_requirement(records[0]):
        return iter([Skipped("object that is no requirement", records[0].source, "")])
    return read_records(records, options)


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
    return any(isinstance(item, dict) and "text" in map(role_of, item) for item in _list(part)[:1])


def _objects(
    value: Any, above: tuple[str, ...], file: str, depth: int
) -> Iterator[tuple[dict[str, str], tuple[str, ...]]]:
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
        fields = _fields({name: part for name, part in value.items() if name not in lists}, file)
        worded = {role_of(name): text for name, text in fields.items() if text}
        is_group = any(lists.values()) or any(keyword(name) != "children" for name in lists)
        if not is_group or (depth and "text" in worded):
            yield fields, above
        title = plain(worded.get("title") or worded.get("group") or "") if depth else ""
        for name, part in lists.items():
            group = title or (name if isinstance(part, list) and keyword(name) not in _LISTS else "")
            yield from _objects(part, (*above, group) if group else above, file, depth + 1)


def _fields(item: dict[str, Any], file: str) -> dict[str, str]:
    if isinstance(inner := item.get("fields"), dict):
        item = item | inner
    # An item of a GitHub project wraps its issue.
    if isinstance(issue := item.get("content"), dict) and "body" in issue:
        item = issue | {name: value for name, value in item.items() if name != "content"}
    fields = {name: _text(value, file, 0) for name, value in item.items() if name != "fields"}
    if isinstance(parent := item.get("parent"), dict):
        about = _fields({name: value for name, value in parent.items() if name in ("fields", "title")}, file)
        fields["parent"] = _text(parent.get("key") or parent.get("number") or parent.get("id"), file, 0)
        fields["parent summary"] = about.get("summary") or about.get("title", "")
    for link in _list(item.get("relations")):
        if isinstance(link, dict) and link.get("rel") == "System.LinkTypes.Hierarchy-Reverse":
            fields["parent"] = str(link.get("url")).rpartition("/")[2]
    if item.get("pull_request"):
        fields["type"] = "pull request"
    return fields


def _text(value: Any, file: str, depth: int) -> str:
    limits.check_nesting(depth, file)
    if isinstance(value, list):
        texts = [text for item in value if (text := _text(item, file, depth + 1))]
        return "\n\n".join(texts)
    if not isinstance(value, dict):
        return value if isinstance(value, str) else ""
    if value.get("type") == "doc":
        return f"<div>{_html(value, file, depth)}</div>"
    return _text(
        next((value[name] for name in ("name", "value", "title", "nodes") if name in value), None), file, depth + 1
    )


def _html(node: Any, file: str, depth: int) -> str:
    limits.check_nesting(depth, file)
    if not isinstance(node, dict) or any(mark == {"type": "strike"} for mark in _list(node.get("marks"))):
        return ""
    attributes = node["attrs"] if isinstance(node.get("attrs"), dict) else {}
    own = escape(str(node.get("text") or attributes.get("text") or ""))
    inner = own + "".join(_html(child, file, depth + 1) for child in _list(node.get("content")))
    tag = _RICH_TEXT.get(str(node.get("type")))
    return "<br>" if tag == "br" else f"<{tag}>{inner}</{tag}>" if tag else inner


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []
