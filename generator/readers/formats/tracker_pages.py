"""Refuse a tracker's reply that is an error, or only a part of the backlog."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from req2uml.errors import Req2UmlError

_ITEMS = ("issues", "items", "nodes", "edges", "value", "values", "results")
_TOTALS = ("total_count", "totalCount")
_TOGETHER = "Then pass all pages together, in one file or several."


class _Page(NamedTuple):
    """`next_page` tells how to get the page after this one, and is empty on the last."""

    place: str
    items: list[Any]
    total: int | None
    is_linked: bool
    next_page: str
    remedy: str


def check_whole(replies: Sequence[tuple[str, Any]]) -> None:
    """Each reply comes with its place."""
    pages = [page for place, reply in replies for page in _pages(reply, place)]
    _check_totals(pages)
    # A token does not tell which page it leads to, so only the end of the chain can be looked for.
    if all(page.next_page for page in pages if page.is_linked):
        for page in reversed(pages):
            if page.next_page:
                raise Req2UmlError(
                    f"{page.place}: is a page of a longer reply, whose last page is missing. "
                    f"{page.next_page} {_TOGETHER}"
                )


def _check_totals(pages: Sequence[_Page]) -> None:
    seen: dict[int, set[object]] = {}
    for page in pages:
        if page.total is not None:
            seen.setdefault(page.total, set()).update(map(_identity, page.items))
    short = {total: keys for total, keys in seen.items() if len(keys) < total}
    # The total changes if someone adds an issue while the pages are fetched.
    if short and (count := len(set().union(*short.values()))) < (total := min(short)):
        page = next(page for page in pages if page.total == total)
        raise Req2UmlError(
            f"{page.place}: the reply has {total:,} items, and only {count:,} of them are here. "
            f"{page.next_page or page.remedy} {_TOGETHER}"
        )


def _identity(item: Any) -> object:
    keys = [str(item[name]) for name in ("id", "key", "url", "number") if isinstance(item, dict) and name in item]
    return tuple(keys) or id(item)


def _pages(reply: Any, place: str) -> Iterator[_Page]:
    """The pages may stand in a list, and GraphQL wraps each in the names of its query. Items are not searched."""
    waiting = list(reply) if isinstance(reply, list) else [reply]
    for value in waiting:
        if isinstance(value, dict) and (message := _error(value)):
            raise Req2UmlError(
                f'{place}: holds an error of the tracker, not its issues: "{message[:200]}" '
                "Mend the request or the login, and fetch all pages again."
            )
    # The loop takes up what it appends.
    for value in waiting:
        if not isinstance(value, dict):
            continue
        items = next((value[name] for name in _ITEMS if isinstance(value.get(name), list)), None)
        if items is not None:
            yield _page(value, items, place)
        elif value.keys().isdisjoint(("id", "key", "number", "title")):
            waiting += value.values()


def _error(reply: dict[str, Any]) -> str:
    if "message" in reply and not reply.keys().isdisjoint(("documentation_url", "typeKey", "status-code")):
        return str(reply["message"])
    if not ("errorMessages" in reply or reply.keys() <= {"data", "errors", "extensions"}):
        return ""
    errors = reply.get("errorMessages") or reply.get("errors")
    if isinstance(errors, dict) and "errorMessages" in reply:
        errors = list(errors.values())
    first = errors[0] if isinstance(errors, list) and errors else ""
    return " ".join(str(first.get("message", "") if isinstance(first, dict) else first).split())


def _page(reply: dict[str, Any], items: list[Any], place: str) -> _Page:
    about = reply | reply["pageInfo"] if isinstance(reply.get("pageInfo"), dict) else reply
    # In a list of one's own, "total" may as well add up the estimates.
    totals = (*_TOTALS, "total") if "issues" in reply or "startAt" in reply else _TOTALS
    total = next((int(text) for name in totals if (text := str(reply.get(name))[:12]).isdecimal()), None)
    next_page = ""
    if about.get("isLast") is False or (about.get("nextPageToken") and not about.get("isLast")):
        next_page = "Repeat the request with each nextPageToken until isLast is true."
    if about.get("hasNextPage"):
        next_page = "Fetch the rest with `gh api graphql --paginate`, or with each endCursor."
    if about.get("@odata.nextLink") or about.get("isLastBatch") is False:
        next_page = "Follow each nextLink to the last page."
    remedy = "Fetch the rest with `gh api --paginate`, or with a higher --limit."
    if "issues" in reply:
        next_page = "" if "startAt" in reply and total is not None else next_page
        remedy = "Repeat the request with startAt raised by the number of issues on each page."
    is_linked = bool(next_page) or total is None or "pageInfo" in reply
    return _Page(place, items, total, is_linked, next_page, remedy)
