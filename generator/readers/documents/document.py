"""From a document's blocks to its requirements, whatever the format."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from req2uml.ml.languages import language_of
from req2uml.options import ReadingOptions
from req2uml.readers import wording
from req2uml.readers.blocks import Block, aside
from req2uml.readers.documents import catalogues, flows, roles, tree
from req2uml.readers.documents.conventions import HEADINGS, allows
from req2uml.readers.documents.described import Case
from req2uml.readers.documents.fields import FIELDS, one_field_each
from req2uml.readers.documents.lists import resolve_lists
from req2uml.readers.documents.matter import OUT_OF_SCOPE, matter_of
from req2uml.readers.documents.statements import cite_clauses, statements, take_closing_ids
from req2uml.readers.documents.titles import drop_shared_labels, title_and_id
from req2uml.readers.documents.tree import LABEL, LEAD, Node
from req2uml.readers.documents.user_classes import roles_in_prose
from req2uml.readers.files import Found
from req2uml.readers.labels import is_id, outline_depth, split_field
from req2uml.readers.tables.cards import as_card
from req2uml.readers.tables.columns import header_score
from req2uml.readers.tables.table import read_embedded_table
from req2uml.readers.tables.tickets import criteria_texts
from req2uml.requirements import Requirement, Skipped, Source, UserClass

_CONTENTS_ENTRY = re.compile(r"(?:\. ?){4}\W{0,3}(?:\d+|[ivx]+)$")
_REASONS = {"meta": "metadata or caption", "excluded": OUT_OF_SCOPE, "criterion": "criterion without a story"}


def read_document(blocks: Iterable[Block], options: ReadingOptions) -> list[Found]:
    body = [
        aside("table of contents", block.text, block.source) if _CONTENTS_ENTRY.search(block.text[-30:]) else block
        for block in blocks
    ]
    take_closing_ids(body)
    nodes = list(one_field_each(tree.flattened(block for block in body if block.kind != "aside")))
    nodes = list(tree.with_their_numbers(nodes))
    tree.grow(nodes)
    if (unfolded := catalogues.unfolded(nodes)) != nodes:
        tree.grow(nodes := unfolded)
    roles.decide(nodes)
    drop_shared_labels([node.block for node in nodes if node.role == "case"])
    asides = [Skipped(block.reason, block.source, block.text) for block in body if block.kind == "aside"]
    _read_a_backlog_by_its_headings(nodes)
    return [*_Walk(options).through(nodes), *roles_in_prose(nodes), *asides]


def _read_a_backlog_by_its_headings(nodes: Sequence[Node]) -> None:
    """Stories follow no template, so any heading over them may be an epic."""
    stories = [wording.is_story(wording.without_text_label(n.block.text)) for n in nodes if n.role == "requirement"]
    for node in nodes if 2 * sum(stories) >= len(stories) else ():
        if node.role == "section" and not matter_of(node.block.text):
            node.odds["subject"] = 1


class _Heading(NamedTuple):
    node: Node
    rank: int

    def ends_at(self, node: Node) -> bool:
        """A bullet heads only what is indented further."""
        return self.rank >= LEAD and node.block.level <= self.node.block.level


class _Walk:
    """Goes through the nodes in order, knowing the headings, the use case and the requirement that each is under."""

    def __init__(self, options: ReadingOptions) -> None:
        self._options = options
        self._found: list[Found | Case] = []
        self._headings: list[_Heading] = []
        self._case: Case | None = None
        self._waiting_id = ""
        self._empty_topic: Node | None = None
        self._latest: int | None = None

    def through(self, nodes: Sequence[Node]) -> Iterator[Found]:
        for table, group in groupby(nodes, lambda node: id(node.table) if node.table else None):
            part = list(group)
            if not (table and self._read_as_rows(part)):
                for _, run in groupby(part, self._run_of):
                    self._take(list(run))
        self._close_topic()
        found = (item.as_requirement() if isinstance(item, Case) else item for item in self._found)
        return (item for item in found if not isinstance(item, Requirement) or item.text)

    def _run_of(self, node: Node) -> object:
        """A list is read with its lead-in, and a scenario with its steps."""
        is_under = not (self._headings and self._headings[-1].ends_at(node))
        return node.role if is_under and node.role in ("requirement", "criterion") else node

    def _take(self, run: Sequence[Node]) -> None:
        node = run[0]
        while self._headings and self._headings[-1].ends_at(node):
            self._headings.pop()
        block = node.block
        if self._case:
            self._case.has_text |= node.role in ("requirement", "background") and wording.ends_sentence(block.text)
        if (block.id and not block.text) or (is_id(block.text) and not block.text[0].isdigit()):
            self._take_id(node)
        elif node.role == "requirement":
            self._state([each.block for each in run])
        elif node.role == "criterion" and self._latest is not None:
            self._add_criteria(self._latest, criteria_texts([each.block for each in run]))
        elif node.role in HEADINGS:
            self._open_section(node)
        elif node.role == "case":
            self._open_case(node)
        elif node.role in (*FIELDS, "label") and self._case:
            self._take_part(node, self._case)
        elif node.role == "background" and self._case and self._case.is_introduced_by(node):
            self._case.parts.append(replace(node, role="goal"))
        elif node.role == "role" and (names := language_of(block.text).documents.user_class(block.text)):
            self._found.append(
                UserClass(names, block.source, self._headings[-1].node.block.text if self._headings else "")
            )
        elif node.role != "label":
            reason = _REASONS.get(node.role, "background")
            self._found += [Skipped(reason, each.block.source, each.block.text, each.block.id or None) for each in run]

    def _take_part(self, node: Node, case: Case) -> None:
        """A step that says "can" is a requirement as well, and so is "must" in any part but a precondition."""
        case.parts.append(node)
        block = node.block
        is_worded = wording.is_statement if node.role in ("step", "detail") else wording.is_binding
        is_rule = node.role not in ("pre", "label") and is_worded(block.text)
        if node.role != "goal" and (is_rule or not allows(node, "background")):
            text = split_field(block.text)[1] if node.role == "post" else block.text
            self._state([replace(block, kind="item", text=text, id="" if outline_depth(block.id) else block.id)])

    def _take_id(self, node: Node) -> None:
        if node.role == "case":
            self._open_case(node)
        elif node.role in FIELDS and self._case:
            self._case.parts.append(node)
        else:
            self._waiting_id = node.block.id or node.block.text

    def _place(self) -> Requirement:
        """What all requirements here have in common."""
        above = [heading.node for heading in self._headings]
        titles = (node.block.text for node in above if node.role == "performer")
        performers = (language_of(title).documents.performer(title) for title in titles)
        return Requirement(
            "",
            Source(""),
            structure=tuple(node.block.text.rstrip(":： ") for node in above if _names_a_package(node)),
            in_document=True,
            performer=[None, *performers][-1],
            details=(self._case.title or None) if self._case else None,
        )

    def _state(self, blocks: Sequence[Block]) -> None:
        lines = [replace(block, kind="item", level=-1) if block.kind == "heading" else block for block in blocks]
        if self._waiting_id and not lines[0].id:
            lines[0].id = self._waiting_id
        self._waiting_id = ""
        resolved, place = list(resolve_lists(lines)), self._place()
        cite_clauses(resolved)
        for above, block in zip([None, *resolved], resolved, strict=False):
            self._add(statements(block, place, after_prose=bool(above and above.kind == "paragraph")))

    def _add(self, items: Iterable[Found]) -> None:
        for item in items:
            if isinstance(item, Requirement):
                self._latest, self._empty_topic = len(self._found), None
            self._found.append(item)

    def _add_criteria(self, index: int, criteria: tuple[str, ...]) -> None:
        if isinstance(owner := self._found[index], Requirement):
            self._found[index] = replace(owner, acceptance_criteria=owner.acceptance_criteria + criteria)

    def _read_as_rows(self, cells: Sequence[Node]) -> bool:
        """A table of requirements, or the card of one, has columns with names. Any other is read cell by cell."""
        rows = cells[0].table.rows if cells[0].table else ()
        held = {cell.role for cell in cells}
        has_header = header_score(rows[0].cells, self._options) and all(len(cell) < 60 for cell in rows[0].cells)
        if as_card(rows):
            is_rows = not self._case and held.isdisjoint(("step", "role"))
            titles = [title_and_id(cell.block)[0] for cell in cells if cell.role == "case"]
            is_rows = is_rows and not any(titles) and (not titles or held.isdisjoint(FIELDS))
        else:
            is_rows = bool(has_header) and "step" not in held and ("role" not in held or "requirement" in held)
        stating = sum(cell.role in ("requirement", "case", "goal") for cell in cells)
        if not is_rows or stating < (1 if as_card(rows) else (len(rows) - 1) / 2):
            return False
        place = self._place()
        found = list(read_embedded_table(rows, self._options))
        # The columns' names may mislead, and then what the cells demand would be lost.
        read = " ".join(item.text for item in found if not isinstance(item, str | UserClass))
        demands = [cell.block.text for cell in cells if cell.role == "requirement" and cell.block.text]
        is_whole = 2 * sum(text[:40] in read for text in demands[:50]) >= len(demands[:50])
        if not is_whole or not any(isinstance(item, Requirement) for item in found):
            return False
        self._add(
            replace(
                item,
                id=item.id or self._waiting_id or None,
                structure=place.structure + item.structure,
                in_document=True,
                performer=place.performer,
                details=place.details,
            )
            if isinstance(item, Requirement)
            else item
            for item in found
        )
        self._waiting_id = ""
        return True

    def _open_section(self, node: Node) -> None:
        rank = LEAD if node.block.kind == "item" and not node.block.number else min(node.rank or 0, LABEL)
        rank = LABEL if node.rank is None else rank
        if self._case and flows.is_inside(node, self._case.rank):
            self._case.parts.append(node)
            return
        self._close_topic()
        self._leave(rank, node)
        self._headings.append(_Heading(node, rank))
        self._case, self._waiting_id = None, ""
        if node.role == "topic":
            self._empty_topic = node
            self._waiting_id = "" if outline_depth(node.block.id) else node.block.id
        elif node.role != "section" or node.block.id:
            self._latest = None
        if node.role == "subject" and rank >= LABEL - 1:
            self._found.append(Skipped("short line taken as a heading", node.block.source, node.block.text))

    def _leave(self, rank: int, node: Node) -> None:
        while self._headings and (self._headings[-1].rank >= rank < LEAD or self._headings[-1].ends_at(node)):
            self._headings.pop()

    def _close_topic(self) -> None:
        """The title of a requirement that has no text is the requirement."""
        if topic := self._empty_topic:
            self._waiting_id = ""
            self._state([replace(topic.block, kind="item", text=split_field(topic.block.text)[1])])
        self._empty_topic = None

    def _open_case(self, node: Node) -> None:
        if self._case and self._case.takes(node.block):
            return
        self._empty_topic = None
        if node.rank is not None and node.rank < LABEL - 1:
            self._leave(node.rank, node)
        self._case = None
        place = self._place()
        self._case = Case(node.block, node.rank, place.structure, place.performer, id=self._waiting_id)
        self._case.takes(node.block)
        self._found.append(self._case)
        self._waiting_id, self._latest = "", None


def _names_a_package(node: Node) -> bool:
    if node.role == "performer":
        return node.rank is not None and node.rank < LABEL - 1
    return node.role == "subject" or (node.role == "section" and node.odds.get("subject", 0) > 0.15)
