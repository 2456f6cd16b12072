"""From a table's rows to its requirements, whatever the format. A row is one requirement."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, zip_longest

from req2uml.errors import Req2UmlError, first_few
from req2uml.options import ReadingOptions
from req2uml.readers import limits, wording
from req2uml.readers.blocks import Record, Row
from req2uml.readers.files import Found
from req2uml.readers.labels import is_id, split_label
from req2uml.readers.markup import normalise
from req2uml.readers.tables import stories, tickets
from req2uml.readers.tables.cards import as_card
from req2uml.readers.tables.columns import Columns, columns_under, find_columns, header_score, keyword
from req2uml.readers.tables.items import Item, ancestry, item_of, link, title_of, why_left_out, worded_column
from req2uml.readers.tables.jira_markup import RICH_ROLES, without_jira_markup
from req2uml.readers.tables.terms import EPICS, HEADINGS, JIRA_KEYS, STORIES, TYPES
from req2uml.requirements import Requirement, Skipped, Source

INCLUDABLE = (*TYPES, "rejected")


def read_table(rows: Iterable[Row], options: ReadingOptions) -> Iterator[Found]:
    filled = _without_empty(rows)
    if filled:
        yield from read_rows(filled, find_columns(filled, options), options)


def read_records(records: Sequence[Record], options: ReadingOptions) -> Iterator[Found]:
    """Objects with named fields, read as the rows of a table."""
    names = list(dict.fromkeys(name for record in records for name in record.fields))
    if not names:
        return
    limits.check_cells(len(names) * len(records), records[0].source.file)
    rows = [Row([record.fields.get(name, "") for name in names], record.source, record.above) for record in records]
    rows.insert(0, Row(names, Source(records[0].source.file)))
    columns = columns_under(0, rows, options) if header_score(names, options) else find_columns(rows, options)
    yield from read_rows(rows, replace(columns, start=1, names=names), options)


def read_embedded_table(rows: Sequence[Row], options: ReadingOptions) -> Iterator[Found]:
    """A table in a document, which may as well be a glossary, a schedule or the card of one requirement."""
    rows = as_card(rows) or _without_empty(rows)
    plain = ReadingOptions(include=options.include)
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
    abilities = sum(bool(wording.ABILITY.match(text)) for text in texts)
    is_wished = any(map(wording.is_binding, texts)) or abilities > max(1, len(texts) / 2)
    return is_wished and 2 * sum(map(wording.is_statement, texts)) >= len(texts)


def _without_empty(rows: Iterable[Row]) -> list[Row]:
    return [row for row in rows if any(map(str.strip, row.cells))]


def read_rows(rows: Sequence[Row], columns: Columns, options: ReadingOptions) -> Iterator[Found]:
    for row in rows[: max(columns.start - 1, 0)] if any(columns.names) else rows[: columns.start]:
        yield Skipped("row above the table's header", row.source, tickets.plain(" ".join(row.cells)))
    data = _filled_down(_unmerged(rows[columns.start :], columns), columns)
    if any(keyword(name) in JIRA_KEYS for name in columns.names):
        data = [_without_jira_markup(row, columns) for row in data]
    items = [item_of(row, columns) for row in data if not _repeats(columns.names, row)]
    link(items, columns)
    has_stories = any(item.type in STORIES for item in items)
    has_ids = 2 * sum(bool(item.id) for item in items) > len(items)
    sections: list[tuple[int, str]] = []
    hidden_stories = []
    for item in items:
        row = item.row
        if section := _section(item, columns, has_ids):
            sections = [*(outer for outer in sections if outer[0] < section[0]), section]
            yield Skipped("heading row", row.source, section[1], item.id or None)
            continue
        ticket = _ticket(row, columns)
        if reason := why_left_out(item, ticket.text, columns, has_stories, options):
            if reason == "task" and wording.is_story(ticket.text):
                hidden_stories.append(item.id or str(row.source))
            yield Skipped(reason, row.source, title_of(row, columns) or ticket.text, item.id or ticket.id or None)
            continue
        text, own_id = _text_and_id(ticket, item.id)
        text = stories.with_role(text, row, columns) if "role" in columns.roles else text
        structure = (*row.above, *(title for _, title in sections if title), *ancestry(item, columns))
        criteria = (c for cell in columns.values(row, "criteria") for c in tickets.criteria_in(cell, row.source))
        yield Requirement(text, row.source, own_id or None, structure, (*ticket.criteria, *criteria))
    yield from _notices(items, hidden_stories)


def _without_jira_markup(row: Row, columns: Columns) -> Row:
    rich = {index for role in RICH_ROLES for index in columns.roles.get(role, ())}
    return row._replace(cells=[without_jira_markup(cell) if i in rich else cell for i, cell in enumerate(row.cells)])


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
        names = [row.text(index) for row in rows]
        starts = [row for row, name in zip(rows, names, strict=True) if name]
        is_sparse = 1 < len(starts) == len(set(names) - {""}) <= len(rows) / 2 and names[0]
        if is_sparse and "type" not in columns.roles and all(worded_column(row, columns) is not None for row in starts):
            latest: Iterable[str] = accumulate(names, lambda above, own: own or above)
            rows = [
                row._replace(cells=[*row.cells[:index], name, *row.cells[index + 1 :]])
                if index < len(row.cells) and worded_column(row, columns) is not None
                else row
                for row, name in zip(rows, latest, strict=True)
            ]
    return rows


def _notices(items: Sequence[Item], hidden_stories: Sequence[str]) -> Iterator[str]:
    if hidden_stories:
        named = first_few(sorted(hidden_stories))
        yield f"{items[0].row.source.file}: some tasks are worded as stories ({named}). `--include task` reads tasks."
    if any(item.type in EPICS for item in items) and not any(item.has_children for item in items):
        yield f"{items[0].row.source.file}: no row names an epic as its parent. Export the Parent column to use them."


def _section(item: Item, columns: Columns, has_ids: bool) -> tuple[int, str] | None:
    """The level and title of a row that heads those below it."""
    row = item.row
    number = columns.value(row, "level").strip()
    level = int(number) if re.fullmatch(r"\d\d?", number) else number.count(".") + 1
    if item.type in HEADINGS:
        return level, title_of(row, columns)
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
        if wording.is_binding(goal) and not (wording.is_command(goal) or wording.GOAL_START.match(goal)):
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
