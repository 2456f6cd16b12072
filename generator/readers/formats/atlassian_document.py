"""Atlassian Document Format, the rich text in Jira Cloud's JSON, as HTML."""

import re
from datetime import UTC, datetime, timedelta
from html import escape
from typing import Any

from req2uml.readers import limits
from req2uml.readers.formats.tracker_values import items_of, members_of

_TAGS = {
    "doc": "div",
    "paragraph": "p",
    "codeBlock": "p",
    "blockCard": "p",
    "embedCard": "p",
    "decisionItem": "p",
    "heading": "h2",
    "bulletList": "ul",
    "orderedList": "ul",
    "taskList": "ul",
    "listItem": "li",
    "taskItem": "li",
    "tableRow": "tr",
    "tableHeader": "td",
    "tableCell": "td",
}
_UNSHOWN = ("placeholder", "mediaSingle", "mediaGroup", "mediaInline")


def document_html(value: Any, file: str, depth: int) -> str:
    limits.check_nesting(depth, file)
    node = members_of(value)
    kind, attributes = str(node.get("type")), members_of(node.get("attrs"))
    marks = {
        str(mark.get("type")): members_of(mark.get("attrs")) for mark in map(members_of, items_of(node.get("marks")))
    }
    if kind in _UNSHOWN or "strike" in marks:
        return ""
    if kind == "hardBreak":
        return "<br>"
    own = escape(str(node.get("text") or _shown(kind, attributes) or "")).replace("\n", "<br>")
    inner = own + "".join(document_html(child, file, depth + 1) for child in items_of(node.get("content")))
    if kind in ("expand", "nestedExpand") and attributes.get("title"):
        return f"<h2>{escape(str(attributes['title']))}</h2>{inner}"
    tag = ("sub" if marks["subsup"].get("type") == "sub" else "sup") if "subsup" in marks else _TAGS.get(kind)
    return f"<{tag}>{inner}</{tag}>" if tag else inner


def _shown(kind: str, attributes: dict[str, Any]) -> object:
    """What stands for a date, a link's card, a mention or a status."""
    if kind == "date" and re.fullmatch(r"-?[0-9]{1,13}", stamp := str(attributes.get("timestamp"))):
        # Jira writes milliseconds, and the format's manual shows seconds.
        seconds = int(stamp) / (1000 if len(stamp) > 10 else 1)
        return (datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=seconds)).date()
    if kind.endswith("Card"):
        card = members_of(attributes.get("data"))
        return attributes.get("url") or card.get("name") or card.get("url")
    return attributes.get("text")
