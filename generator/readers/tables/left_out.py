"""Why a row is no requirement."""

from req2uml.options import ReadingOptions
from req2uml.readers import wording
from req2uml.readers.blocks import Row
from req2uml.readers.tables.columns import Columns, keyword
from req2uml.readers.tables.items import Item, labels_of
from req2uml.readers.tables.terms import BESIDE_STORIES, EPICS, FEATURES, LEFT_OUT, REJECTED, VERDICTS, YES


def why_left_out(item: Item, text: str, columns: Columns, has_stories: bool, options: ReadingOptions) -> str | None:
    included = {keyword(name) for name in options.include}
    is_work = item.type in BESIDE_STORIES and has_stories and not wording.is_binding(text)
    reason = "task" if is_work else LEFT_OUT.get(item.type)
    if reason and keyword(reason) not in included:
        return reason
    if "rejected" not in included and (reason := _why_withdrawn(item.row, columns)):
        return reason
    # GitHub's issues need no type to be parents.
    is_topic = item.has_children and not item.type and "labels" in columns.roles and not wording.is_statement(text)
    if is_topic or item.type in EPICS or (item.type in FEATURES and (item.has_children or has_stories)):
        is_story = not item.has_children and item.type in FEATURES and wording.is_story(text)
        return None if is_story else "epic or feature"
    if not item.id and keyword(text) in ("total", "totals", "subtotal", "grandtotal", "sum"):
        return "row of totals"
    return None if text else "row without text"


def _why_withdrawn(row: Row, columns: Columns) -> str | None:
    if row.struck:
        return "struck through"
    for index in columns.roles.get("withdrawn", ()):
        if index < len(row.cells) and keyword(row.cells[index]) in YES:
            return keyword(columns.names[index]).removeprefix("foreign").removeprefix("is")
    verdicts = VERDICTS.intersection(labels_of(row, columns))
    statuses = [*columns.values(row, "status"), *columns.values(row, "priority"), *verdicts]
    return "rejected" if any(keyword(status) in REJECTED for status in statuses) else None
