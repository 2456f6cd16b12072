"""From a table's rows to its requirements, whatever the format. A row is one requirement."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, zip_longest

from req2uml.errors import Req2UmlError
from req2uml.options import Options
from req2uml.readers import limits, wording
from req2uml.readers.blocks import Record, Row
from req2uml.readers.files import Found
from req2uml.readers.labels import is_id, split_label
from req2uml.readers.markup import normalise
from req2uml.readers.tables import stories, tickets
from req2uml.readers.tables.cards import as_card
from req2uml.readers.tables.columns import Columns, columns_under, find_columns, header_score, keyword
from req2uml.readers.tables.terms import EPICS, FEATURES, HEADINGS, REJECTED, STORIES, TYPES, VERDICTS
from req2uml.requirements import Requirement, Skipped, Source

_LEFT_OUT = {name: reason for reason, names in TYPES.items() for name in names.split()}
INCLUDABLE = (*TYPES, "rejected")
_TAGGED_TYPES = ("bug", "defect", "chore", "task", "question", "epic")


@dataclass(slots=True)
class _Item:
    row: Row
    id: str
    type: str
    parent: "_Item | None" = None
    has_children: bool = False


def read_table(rows: Iterable[Row], options: Options) -> Iterator[Found]:
    filled = _without_empty(rows)
    if filled:
        yield from read_rows(filled, find_columns(filled, options), options)


def read_records(records: Sequence[Record], options: Options) -> Iterator[Found]:
    """Objects with named fields, read as the rows of a table."""
    if not records:
        return
    names = list(dict.fromkeys(name for record in records for name in record.fields))
    limits.check_cells(len(names) * len(records), records[0].source.file)
    rows = [Row([record.fields.get(name, "") for name in names], record.source, record.above) for record in records]
    rows.insert(0, Row(names, Source(records[0].source.file)))
    columns = columns_under(0, rows, options) if header_score(names, options) else find_columns(rows, options)
    yield from read_rows(rows, replace(columns, start=1, names=names), options)


def read_embedded_table(rows: Sequence[Row], options: Options) -> Iterator[Found]:
    """A table in a document, which may as well be a glossary, a schedule or the card of one requirement."""
    rows = as_card(rows) or _without_empty(rows)
    plain = Options(include=options.include)
    for attempt in (options, plain) if rows else ():
        try:
            columns = find_columns(rows, attempt)
        except Req2UmlError:
            continue
        found = list(read_rows(rows, columns, attempt))
        is_named = not columns.is_guess and (
            "text" in columns.roles or "goal" in columns.roles or "id" in columns.roles
        )
        if is_named or _are_statements(found):
            yield from found
            return
    for row in rows:
        if statements := [cell for cell in map(tickets.plain, row.cells) if wording.is_binding(cell)]:
            own_id = next(filter(is_id, map(normalise, row.cells[:1])), None)
            yield Requirement(" ".join(dict.fromkeys(statements)), row.source, own_id)
        else:
            yield Skipped("row of a table without requirements", row.source, tickets.plain(" | ".join(row.cells)))


def _are_statements(found: Sequence[Found]) -> bool:
    texts = [item.text for item in found if isinstance(item, Requirement)]
    # "Clerks can print labels" has a subject, unlike a glossary's "A person who can borrow".
    abilities = sum(bool(re.match(r"(?:(?!(?:who|that|which) )\S+ ){1,3}can ", text)) for text in texts)
    is_wished = any(map(wording.is_binding, texts)) or abilities > max(1, len(texts) / 2)
    return is_wished and 2 * sum(map(wording.is_statement, texts)) >= len(texts)


def _without_empty(rows: Iterable[Row]) -> list[Row]:
    return [row for row in rows if any(map(str.strip, row.cells))]


def read_rows(rows: Sequence[Row], columns: Columns, options: Options) -> Iterator[Found]:
    for row in rows[: max(columns.start - 1, 0)] if any(columns.names) else rows[: columns.start]:
        yield Skipped("row above the table's header", row.source, tickets.plain(" ".join(row.cells)))
    data = _filled_down(_unmerged(rows[columns.start :], columns), columns)
    items = [_item(row, columns) for row in data if not _repeats(columns.names, row)]
    _link(items, columns)
    has_stories = any(item.type in STORIES for item in items)
    has_ids = 2 * sum(bool(item.id) for item in items) > len(items)
    sections: list[tuple[int, str]] = []
    hidden_stories = []
    for item in items:
        row = item.row
        if section := _section(item, columns, has_ids):
            sections = [*(outer for outer in sections if outer[0] < section[0]), section]
            yield Skipped("heading row", row.source, section[1])
            continue
        ticket = _ticket(row, columns)
        if reason := _why_left_out(item, ticket.text, columns, has_stories, options):
            if reason == "task" and wording.is_story(ticket.text):
                hidden_stories.append(item.id or str(row.source))
            yield Skipped(reason, row.source, _title(row, columns) or ticket.text)
            continue
        text, own_id = _text_and_id(ticket, item.id)
        text = stories.with_role(text, row, columns) if "role" in columns.roles else text
        structure = (*row.above, *(title for _, title in sections if title), *_ancestry(item, columns))
        criteria = (c for cell in columns.values(row, "criteria") for c in tickets.criteria_in(cell, row.source))
        yield Requirement(text, row.source, own_id or None, structure, (*ticket.criteria, *criteria))
    yield from _notices(items, hidden_stories)


def _repeats(header: Sequence[str], row: Row) -> bool:
    """Exports that were pasted together have their header several times."""
    pairs = zip_longest(header, row.cells, fillvalue="")
    return all(name.lower().split() == cell.lower().split() for name, cell in pairs)


def _text_and_id(ticket: tickets.Ticket, row_id: str) -> tuple[str, str]:
    """Beside the row's own id, what looks like another one may be a part of the text: "A-380 seats shall ..."."""
    label = split_label(ticket.text)
    is_label = label.is_marked and label.text and (not row_id or label.id == row_id or wording.is_story(label.text))
    return label.text if is_label else ticket.text, row_id or ticket.id or (label.id if is_label else "")


def _unmerged(rows: Sequence[Row], columns: Columns) -> list[Row]:
    """A text that is merged over several rows, one for each of its criteria, is one requirement."""
    worded = set(columns.worded[:1])
    joined: list[Row] = []
    for row in rows:
        if joined and worded.intersection(row.carried):
            cells = enumerate(zip_longest(joined[-1].cells, row.cells, fillvalue=""))
            merged = [above if i in row.carried or not own else f"{above}\n\n{own}" for i, (above, own) in cells]
            joined[-1] = joined[-1]._replace(cells=merged)
        else:
            joined.append(row)
    return joined


def _filled_down(rows: list[Row], columns: Columns) -> list[Row]:
    """A sheet that is kept by hand may name each epic once, in the first of its rows. A tracker's export has types."""
    for index in (*columns.roles.get("group", ()), *columns.roles.get("section", ())):
        names = [row.cells[index].strip() if index < len(row.cells) else "" for row in rows]
        starts = [row for row, name in zip(rows, names, strict=True) if name]
        is_sparse = 1 < len(starts) == len(set(names) - {""}) <= len(rows) / 2 and names[0]
        if (
            is_sparse
            and "type" not in columns.roles
            and all(_worded_column(row, columns) is not None for row in starts)
        ):
            latest: Iterable[str] = accumulate(names, lambda above, own: own or above)
            rows = [
                row._replace(cells=[*row.cells[:index], name, *row.cells[index + 1 :]])
                if index < len(row.cells) and _worded_column(row, columns) is not None
                else row
                for row, name in zip(rows, latest, strict=True)
            ]
    return rows


def _worded_column(row: Row, columns: Columns) -> int | None:
    return next((index for index in columns.worded if index < len(row.cells) and row.cells[index].strip()), None)


def _notices(items: Sequence[_Item], hidden_stories: Sequence[str]) -> Iterator[str]:
    if hidden_stories:
        named = ", ".join(sorted(hidden_stories)[:3]) + (", ..." if len(hidden_stories) > 3 else "")
        yield f"{items[0].row.source.file}: some tasks are worded as stories ({named}). `--include task` reads tasks."
    if any(item.type in EPICS for item in items) and not any(item.has_children for item in items):
        yield f"{items[0].row.source.file}: no row names an epic as its parent. Export the Parent column to use them."


def _item(row: Row, columns: Columns) -> _Item:
    kind = keyword(columns.value(row, "type"))
    if not kind and "labels" in columns.roles:
        kinds = [*_labels(row, columns), tickets.split_tag(columns.value(row, "title"))[0]]
        kind = next((name for name in kinds if name in _TAGGED_TYPES), "")
    if row.struck:
        # An old value may stand struck through beside the one that holds.
        is_struck = _worded_column(row, columns) in row.struck
        cells = ["" if index in row.struck else cell for index, cell in enumerate(row.cells)]
        row = row if is_struck else row._replace(cells=cells, struck=())
    return _Item(row, normalise(columns.value(row, "id")), kind)


def _labels(row: Row, columns: Columns) -> list[str]:
    """GitHub's "bug", "type: bug" and "kind/bug" are the same, and so is Trello's "Bug (red)"."""
    labels = (label for cell in columns.values(row, "labels") for label in re.split("[,;\n]", cell))
    return [keyword(re.split("[:/]", label)[-1].partition("(")[0]) for label in labels]


def _identifier(cell: str) -> str:
    """A spreadsheet turns 12 into 12.0."""
    text = normalise(cell)
    return text[:-2] if text.endswith(".0") and text[:-2].isdigit() else text


def _link(items: Sequence[_Item], columns: Columns) -> None:
    if "tree" in columns.roles:
        latest: dict[int, _Item] = {}
        for item in items:
            cells = item.row.cells
            level = next((n for n, i in enumerate(columns.roles["tree"]) if i < len(cells) and cells[i].strip()), 0)
            item.parent, latest[level] = latest.get(level - 1), item
    if "parent" in columns.roles:
        by_id = {_identifier(key): item for item in items for key in columns.values(item.row, "id")}
        for item in items:
            keys = map(_identifier, columns.values(item.row, "parent"))
            item.parent = next((by_id[key] for key in keys if key in by_id), item.parent)
    named = {_title(item.row, columns): item for item in items if item.type in EPICS | FEATURES}
    for item in items:
        groups = columns.values(item.row, "group") if named and item.type not in EPICS else []
        for parent in (item.parent, *(named.get(tickets.plain(group)) for group in groups)):
            if parent and parent is not item and item.type not in _LEFT_OUT:
                parent.has_children = True


def _section(item: _Item, columns: Columns, has_ids: bool) -> tuple[int, str] | None:
    """The level and title of a row that heads those below it."""
    row = item.row
    number = columns.value(row, "level").strip()
    level = int(number) if re.fullmatch(r"\d\d?", number) else number.count(".") + 1
    if item.type in HEADINGS:
        return level, _title(row, columns)
    if (title := columns.value(row, "heading")) and not columns.value(row, "text"):
        return level, tickets.plain(title)
    is_plain_list = len(columns.names) == 2 and columns.value(row, "text")
    if has_ids and not is_plain_list and not (item.id and any(map(str.isdigit, item.id)) and " " not in item.id):
        texts = {normalise(cell) for cell in row.cells} - {""}
        if len(texts) == 1 and wording.is_title(title := texts.pop()) and (item.id or not wording.is_command(title)):
            return level, title if any(map(str.isalnum, title)) else ""
    return None


def _ticket(row: Row, columns: Columns) -> tickets.Ticket:
    if goal := tickets.plain(columns.value(row, "goal")):
        if wording.is_binding(goal) and not (wording.is_command(goal) or goal.lower().startswith(("i ", "to "))):
            return tickets.Ticket(goal)
        return tickets.Ticket(stories.story_of(goal, row, columns))
    if text := columns.value(row, "text"):
        ticket = tickets.whole_cell(text, row.source)
        if "description" in columns.roles and not wording.is_statement(ticket.text):
            return tickets.choose(text, columns.value(row, "description"), row.source)
        return ticket
    title, description = columns.value(row, "title") or columns.value(row, "heading"), columns.value(row, "description")
    if "title" not in columns.roles and "\n" not in description:
        return tickets.whole_cell(description, row.source)
    return tickets.choose(title, description, row.source)


def _why_left_out(item: _Item, text: str, columns: Columns, has_stories: bool, options: Options) -> str | None:
    included = {keyword(name) for name in options.include}
    reason = _LEFT_OUT.get(item.type)
    if reason and keyword(reason) not in included:
        return reason
    if item.row.struck and "rejected" not in included:
        return "struck through"
    verdicts = VERDICTS.intersection(_labels(item.row, columns))
    statuses = [*columns.values(item.row, "status"), *columns.values(item.row, "priority"), *verdicts]
    if "rejected" not in included and any(keyword(status) in REJECTED for status in statuses):
        return "rejected"
    if item.type in EPICS or (item.type in FEATURES and (item.has_children or has_stories)):
        is_story = not item.has_children and item.type in FEATURES and wording.is_story(text)
        return None if is_story else "epic or feature"
    if not item.id and keyword(text) in ("total", "totals", "subtotal", "grandtotal", "sum"):
        return "row of totals"
    return None if text else "row without text"


def _title(row: Row, columns: Columns) -> str:
    cells = (columns.value(row, role) for role in ("heading", "title", "text", "description", "group"))
    return tickets.plain(next(filter(None, cells), ""))


def _ancestry(item: _Item, columns: Columns) -> tuple[str, ...]:
    """The epics and features above a row; failing those, its component."""
    chain = [item]
    while (parent := chain[-1].parent) and not any(parent is seen for seen in chain):
        chain.append(parent)
        limits.check_nesting(len(chain), item.row.source)
    top = chain[-1]
    names = [_title(above.row, columns) for above in reversed(chain[1:])]
    names = [name for name in names if not wording.is_binding(name)]
    outer = columns.values(top.row, "group") if top.type not in EPICS else []
    if not top.parent and not outer:
        key = columns.value(top.row, "parent")
        outer = columns.values(top.row, "parent_name")[:1] or ([] if _identifier(key).isdigit() else [key])
    structure = [name for name in (*map(tickets.plain, outer), *names) if name]
    if not structure and (section := columns.value(item.row, "section")):
        structure = [normalise(name) for name in section.partition("\n")[0].split("\\") if name.strip()]
    return tuple(dict.fromkeys(structure))
