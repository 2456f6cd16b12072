"""An item of a tracker's JSON as named texts, with what each tracker says in a way of its own."""

from collections.abc import Mapping
from typing import Any

from req2uml.readers import limits
from req2uml.readers.formats.atlassian_document import document_html
from req2uml.readers.formats.tracker_values import items_of, members_of
from req2uml.readers.tables.columns import role_of
from req2uml.readers.tables.jira_markup import RICH_ROLES, without_jira_markup


def fields_of(item: dict[str, Any], names: Mapping[str, Any], file: str) -> dict[str, str]:
    """`names` has what Jira's custom fields are called."""
    is_jira = "key" in item and "fields" in item
    item = item | members_of(item.get("fields"))
    # An item of a GitHub project wraps its issue.
    if "body" in (issue := members_of(item.get("content"))):
        item = issue | {name: value for name, value in item.items() if name != "content"}
    fields: dict[str, str] = {}
    for key, value in item.items():
        name = str(names.get(key, key)) if key.startswith("customfield_") else key
        is_markup = is_jira and isinstance(value, str) and role_of(name) in RICH_ROLES
        # Each of Jira's projects may have its own field of that name.
        if key != "fields" and not fields.get(name):
            fields[name] = without_jira_markup(value) if is_markup else _text(value, file, 0)
    return fields | _parent(item, file) | _type(item)


def _parent(item: dict[str, Any], file: str) -> dict[str, str]:
    if parent := members_of(item.get("parent")):
        title = members_of(parent.get("fields")).get("summary") or parent.get("title")
        key = parent.get("key") or parent.get("number") or parent.get("id")
        return {"parent": _text(key, file, 0), "parent summary": _text(title, file, 0)}
    for link in map(members_of, items_of(item.get("relations"))):
        if link.get("rel") == "System.LinkTypes.Hierarchy-Reverse":
            return {"parent": str(link.get("url")).rpartition("/")[2]}
    # On GitHub, the parent may be in another repository, so its number is not enough.
    if "number" in item and "url" in item:
        return {"api url": _text(item["url"], file, 0), "parent link": _text(item.get("parent_issue_url"), file, 0)}
    return {}


def _type(item: dict[str, Any]) -> dict[str, str]:
    """Jira's types have any names, but fixed levels."""
    kind = members_of(item.get("issuetype"))
    if kind.get("subtask") is True:
        return {"issuetype": "subtask"}
    if str(kind.get("hierarchyLevel")).isdecimal() and kind["hierarchyLevel"] != "0":
        return {"issuetype": "epic"}
    return {"type": "pull request"} if item.get("pull_request") else {}


def is_trello_board(value: Any) -> bool:
    return isinstance(value, dict) and isinstance(value.get("cards"), list) and isinstance(value.get("lists"), list)


def trello_cards(board: dict[str, Any]) -> list[dict[str, Any]]:
    """A card is archived with its list, and its checklist of acceptance criteria is kept apart from it."""
    archived = {str(column.get("id")) for column in map(members_of, board["lists"]) if column.get("closed") is True}
    criteria: dict[str, list[Any]] = {}
    for checklist in map(members_of, items_of(board.get("checklists"))):
        if role_of(str(checklist.get("name"))) == "criteria":
            criteria.setdefault(str(checklist.get("idCard")), []).append(checklist.get("checkItems"))
    return [
        card
        | {
            "archived": str(card.get("closed") is True or str(card.get("idList")) in archived),
            "acceptance criteria": criteria.get(str(card.get("id"))),
        }
        for card in map(members_of, board["cards"])
    ]


def _text(value: Any, file: str, depth: int) -> str:
    limits.check_nesting(depth, file)
    if isinstance(value, list):
        return "\n\n".join(text for item in value if (text := _text(item, file, depth + 1)))
    if not isinstance(value, dict):
        return value if isinstance(value, str) else ""
    if value.get("type") == "doc":
        return document_html(value, file, depth)
    named = next((value[name] for name in ("name", "value", "title", "nodes") if name in value), None)
    return _text(named, file, depth + 1)
