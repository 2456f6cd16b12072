"""A row as an item of a backlog: its id, its type, what stands above it, and why it may be no requirement."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from req2uml.options import ReadingOptions
from req2uml.readers import limits, wording
from req2uml.readers.blocks import Row
from req2uml.readers.markup import normalise
from req2uml.readers.tables import tickets
from req2uml.readers.tables.columns import Columns, keyword
from req2uml.readers.tables.terms import BESIDE_STORIES, EPICS, FEATURES, LEFT_OUT, REJECTED, VERDICTS, YES

_TAGGED_TYPES = ("bug", "defect", "chore", "task", "question", "epic")


@dataclass(slots=True)
class Item:
    row: Row
    id: str
    type: str
    parent: "Item | None" = None
    has_children: bool = False


def item_of(row: Row, columns: Columns) -> Item:
    kind = keyword(columns.value(row, "type"))
    if not kind and "labels" in columns.roles:
        kinds = [*labels_of(row, columns), tickets.split_tag(columns.value(row, "title"))[0]]
        kind = next((name for name in kinds if name in _TAGGED_TYPES), "")
    if row.struck:
        # An old value may stand struck through beside the one that holds.
        is_struck = worded_column(row, columns) in row.struck
        cells = ["" if index in row.struck else cell for index, cell in enumerate(row.cells)]
        row = row if is_struck else row._replace(cells=cells, struck=())
    return Item(row, normalise(columns.value(row, "id")), kind)


def labels_of(row: Row, columns: Columns) -> list[str]:
    """GitHub's "bug", "type: bug" and "kind/bug" are the same, and so is Trello's "Bug (red)"."""
    labels = (label for cell in columns.values(row, "labels") for label in re.split("[,;\n]", cell))
    return [keyword(re.split("[:/]", label)[-1].partition("(")[0]) for label in labels]


def _identifier(cell: str) -> str:
    """A spreadsheet turns 12 into 12.0."""
    text = normalise(cell)
    return text[:-2] if text.endswith(".0") and text[:-2].isdigit() else text


def link(items: Sequence[Item], columns: Columns) -> None:
    if "tree" in columns.roles:
        latest: dict[int, Item] = {}
        for item in items:
            level = next((n for n, i in enumerate(columns.roles["tree"]) if item.row.text(i)), 0)
            item.parent, latest[level] = latest.get(level - 1), item
    if "parent" in columns.roles:
        by_id = {_identifier(key): item for item in items for key in columns.values(item.row, "id")}
        for item in items:
            keys = map(_identifier, columns.values(item.row, "parent"))
            item.parent = next((by_id[key] for key in keys if key in by_id), item.parent)
    named = {title_of(item.row, columns): item for item in items if item.type in EPICS | FEATURES}
    for item in items:
        groups = columns.values(item.row, "group") if named and item.type not in EPICS else []
        for parent in (item.parent, *(named.get(tickets.plain(group)) for group in groups)):
            if parent and parent is not item and item.type not in LEFT_OUT:
                parent.has_children = True


def title_of(row: Row, columns: Columns) -> str:
    cells = (columns.value(row, role) for role in ("heading", "title", "text", "description", "group"))
    return tickets.plain(next(filter(None, cells), ""))


def ancestry(item: Item, columns: Columns) -> tuple[str, ...]:
    """The epics and features above a row; failing those, its component."""
    if columns.roles.keys().isdisjoint(("tree", "parent", "parent_name", "group", "section")):
        return ()
    chain = [item]
    while (parent := chain[-1].parent) and not any(parent is seen for seen in chain):
        chain.append(parent)
        limits.check_nesting(len(chain), item.row.source)
    top = chain[-1]
    names = [title_of(above.row, columns) for above in reversed(chain[1:])]
    names = [name for name in names if not wording.is_binding(name)]
    outer = columns.values(top.row, "group") if top.type not in EPICS else []
    if not top.parent and not outer:
        key = columns.value(top.row, "parent")
        is_name = not _identifier(key).isdigit() and "://" not in key
        outer = columns.values(top.row, "parent_name")[:1] or ([key] if is_name else [])
    structure = [name for name in (*map(tickets.plain, outer), *names) if name]
    return tuple(dict.fromkeys(structure or _component(item.row, columns)))


def _component(row: Row, columns: Columns) -> list[str]:
    for index in columns.roles.get("section", ()):
        if cell := row.text(index):
            path = [normalise(name) for name in cell.partition("\n")[0].split("\\") if name.strip()]
            # Azure DevOps starts each path with the project.
            return path[1:] if keyword(columns.names[index]) == "areapath" else path
    return []


def worded_column(row: Row, columns: Columns) -> int | None:
    return next((index for index in columns.worded if row.text(index)), None)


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
    if not item.id and wording.TOTAL.fullmatch(keyword(text)):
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
