"""Use cases that their authors only sketch, one after the other, in a part that they say is about use cases.

Such a sketch has no fields or steps that would give it away: it is a table's row, a paragraph that opens with its
title, or a title over some text.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from req2uml.ml.blocks.features import Role
from req2uml.ml.languages import is_human, language_of
from req2uml.ml.tallies import grouped
from req2uml.readers import wording
from req2uml.readers.documents import tree
from req2uml.readers.documents.conventions import allows
from req2uml.readers.documents.fields import field_of, holds, settle
from req2uml.readers.documents.titles import plain_title, title_and_id
from req2uml.readers.documents.tree import LABEL, Node
from req2uml.readers.labels import is_id

_OF_USE_CASES = wording.InAnyLanguage("documents.OF_USE_CASES")
_SAYS_USE_CASE = wording.InAnyLanguage("documents.SAYS_USE_CASE")
_TITLE_LABEL = wording.InAnyLanguage("documents.TITLE_LABEL")
_RUN_IN = re.compile(r"([^.:：,;]{3,100}?)(?:[.:] | [-—] |：)(?=.{12})")
_SERIES = 3
# For each short text and id, the tables in which it stands, and None for the running text.
_Places = dict[str, set[int | None]]
_LONGEST_TITLE = 16


def unfolded(nodes: Sequence[Node]) -> list[Node]:
    """With the title of each sketch as a node of its own, before its parts. Their roles are `told`."""
    titles: _Places = defaultdict(set)
    for node in (node for node in nodes if tree.is_short(node.block)):
        for name in filter(None, title_and_id(node.block)):
            titles[plain_title(name)].add(id(node.table) if node.table else None)
    inside = _about_use_cases(nodes)
    run_in = _run_in_titles([node for node in nodes if node in inside and not node.column], titles)
    found: list[Node] = []
    for table, group in groupby(nodes, lambda node: node.table and id(node.table)):
        part = list(group)
        if table:
            found += _sketches_in(_rows(part), titles, is_announced=part[0] in inside) or part
        else:
            found += (each for node in part for each in run_in.get(node, [node]))
    return found


def _about_use_cases(nodes: Sequence[Node]) -> set[Node]:
    """All under a heading that speaks of use cases, or whose first paragraph does, but for what stands in one."""
    inside: set[Node] = set()
    is_in_a_field = False
    for node, below in pairwise(nodes):
        is_lead = below.rank is None or below.block.text.endswith((":", "："))
        is_said = _OF_USE_CASES.search(node.block.text) or (is_lead and _OF_USE_CASES.search(below.block.text))
        is_heading = node.rank is not None and node.rank <= LABEL and not node.column
        if _opens_a_field(node):
            is_in_a_field = True
        elif is_heading and (node.rank or 0) < LABEL - 1:
            is_in_a_field = False
        if is_heading and is_said and not is_in_a_field and not _names_a_use_case(node):
            inside.add(node)
        parent = nodes[below.parent]
        is_under = below.parent >= 0 and parent in inside and not (_opens_a_field(parent) or _names_a_use_case(parent))
        if is_under and (not is_in_a_field or (below.rank or LABEL) < LABEL - 1):
            inside.add(below)
    return inside


def _opens_a_field(node: Node) -> bool:
    return node.column <= 1 and field_of(node.block) in ("actors", "pre", "step", "branch")


def _names_a_use_case(node: Node) -> bool:
    """Like "Use case 4: Lend key", and unlike "Use case model"."""
    title, own_id = title_and_id(node.block)
    is_labelled = _TITLE_LABEL.match(node.block.text) and not _OF_USE_CASES.search(node.block.text)
    return bool(title and (own_id.startswith("UC") or is_labelled))


def _is_series(titles: Sequence[str]) -> bool:
    """Most are named by what somebody does, and each in other words."""
    commands, roles = sum(map(wording.is_command, titles)), sum(map(is_human, titles))
    is_varied = len({title.rstrip("0123456789") for title in titles}) > 0.8 * len(titles)
    return commands >= max(_SERIES, 0.6 * len(titles)) and 3 * roles < 2 * len(titles) and is_varied


def _run_in_titles(nodes: Sequence[Node], titles: _Places) -> dict[Node, list[Node]]:
    alike = defaultdict(list)
    for node in (node for node in nodes if not wording.is_story(node.block.text) and not _names_a_use_case(node)):
        cut = _RUN_IN.match(node.block.text)
        if cut and not holds(cut[1]) and wording.word_count(cut[1]) <= _LONGEST_TITLE and wording.is_command(cut[1]):
            alike[node.block.kind, node.block.level, bool(node.block.number)].append((node, cut))
    found = {}
    for series in alike.values():
        parents = {node.parent for node, _ in series}
        peers = [node for node in nodes if node.parent in parents and node.block.kind == series[0][0].block.kind]
        is_summary = 2 * sum(plain_title(cut[1]) in titles for _, cut in series) > len(series)
        if _is_series([cut[1] for _, cut in series]) and 2 * len(series) >= len(peers) and not is_summary:
            for node, cut in series:
                found[node] = [
                    _told(node, "case", cut[1], node.block.id),
                    _told(node, "goal", node.block.text[cut.end() :]),
                ]
    return found


def _told(node: Node, role: Role, text: str, own_id: str = "") -> Node:
    return Node(replace(node.block, kind="paragraph", text=text, number="", id=own_id, line_starts=()), told=role)


def _rows(cells: Sequence[Node]) -> list[list[Node]]:
    rows: list[list[Node]] = []
    for before, cell in pairwise([None, *cells]):
        assert cell
        if not before or cell.column < before.column:
            rows.append([])
        rows[-1].append(cell)
    return rows


def _sketches_in(rows: Sequence[Sequence[Node]], titles: _Places, *, is_announced: bool) -> list[Node]:
    """None in a table that only sums up use cases which stand elsewhere."""
    header, *body = rows
    if len(body) < _SERIES:
        return []
    under = {name: [cell for row in body for cell in row if cell.column == name.column] for name in header}
    columns = {name.column: _column_role(name, cells, is_announced=is_announced) for name, cells in under.items()}
    named = next((cells for name, cells in under.items() if columns[name.column] == "case"), [])
    names = [title_and_id(cell.block)[0] for cell in named]
    cited = [*names, *(row[0].block.id for row in body)]
    is_summary = 3 * sum(len(titles.get(plain_title(name), ())) > 1 for name in cited if name) > len(names)
    is_form = len(header) != len(columns) or sum(bool(holds(row[0].block.text)) for row in body) > 1
    if len(set(names)) < max(_SERIES, 0.8 * len(body)) or is_summary or is_form:
        return []
    found = [_told(name, "label", name.block.text) for name in header]
    for row in body:
        title = next((cell for cell in row if cell.column == named[0].column), None)
        ids = [cell for cell in row[:1] if cell is not title and is_id(cell.block.id + cell.block.text)]
        if title:
            own_id = "".join(cell.block.id + cell.block.text for cell in ids) or title.block.id
            found.append(_told(title, "case", title.block.text, own_id))
        for cell in (cell for cell in row if cell is not title and cell not in ids):
            role = columns.get(cell.column, "meta")
            found.append(Node(cell.block, told="goal" if role == "case" else role))
    return found


def _column_role(name: Node, cells: Sequence[Node], *, is_announced: bool) -> Role:
    texts, held = [cell.block.text for cell in cells], holds(name.block.text)
    are_short = all(wording.word_count(text) <= _LONGEST_TITLE and not wording.is_binding(text) for text in texts)
    if held == "case" and are_short and any(title_and_id(cell.block)[0] for cell in cells):
        return "case" if _SAYS_USE_CASE.search(name.block.text) or (is_announced and _is_series(texts)) else "meta"
    if held:
        return "goal" if held == "case" else held
    if 2 * sum(is_human(language_of(text).documents.actors_in(text)[0]) for text in texts) > len(texts) and are_short:
        return "actors"
    if is_announced and are_short and _is_series(texts) and not any(map(wording.ends_sentence, texts)):
        return "case"
    return "goal" if 2 * sum(wording.word_count(text) > 4 for text in texts) > len(texts) else "meta"


def keep_told(nodes: Sequence[Node]) -> None:
    for node in nodes:
        if node.told and allows(node, node.told):
            settle(node, node.told)


def follow_catalogues(nodes: Sequence[Node]) -> None:
    """Titles that are alike, each over some text and in no use case, are those of use cases."""
    keep_told(nodes)
    inside, children = _about_use_cases(nodes), defaultdict(list)
    for node in (node for node in nodes if node.parent >= 0):
        children[nodes[node.parent]].append(node)
    for node in (node for node in children if node in inside and node.role == "case" and is_human(node.block.text)):
        if sum(wording.is_command(title_and_id(child.block)[0]) for child in children[node] if child in children) > 1:
            settle(node, "performer")
    alike = defaultdict(list)
    for node in (node for node in children if node in inside and not node.column and _may_head_a_sketch(node, nodes)):
        alike[node.rank, node.block.kind, node.block.prominence, node.block.level].append(node)
    for peers in alike.values():
        leaves = [node for node in peers if not any(child.role == "case" for child in children[node])]
        if 2 * len(leaves) > len(peers) and _is_series([title_and_id(node.block)[0] for node in leaves]):
            for siblings in filter(_are_sketches, grouped(leaves, lambda node: node.parent).values()):
                for node in (node for node in siblings if wording.is_command(node.block.text) or _is_open(node)):
                    _as_sketch(node, children[node])


def _are_sketches(siblings: Sequence[Node]) -> bool:
    """The features of one chapter may look like the use cases of another."""
    named = sum(node.role == "case" or wording.is_command(title_and_id(node.block)[0]) for node in siblings)
    return 2 * named >= len(siblings)


def _is_open(node: Node) -> bool:
    return node.role not in ("section", "label", "role", "performer") or node.odds.get(node.role, 0) < 0.6


def _may_head_a_sketch(node: Node, nodes: Sequence[Node]) -> bool:
    is_in_one = any(each.role == "label" or each.odds.get("case", 0) > 0.5 for each in tree.above(node, nodes))
    is_title = tree.is_short(node.block) or (not wording.ends_sentence(node.block.text) and allows(node, "case"))
    is_field = field_of(node.block) not in (None, "case")
    return is_title and not is_in_one and not is_field and bool(title_and_id(node.block)[0])


def _as_sketch(title: Node, under: Sequence[Node]) -> None:
    if any(wording.is_story(node.block.text) for node in under):
        return
    settle(title, "case")
    title.told = "case"
    for node in under:
        if node.block.number and node.role in ("detail", "branchstep", "branch"):
            settle(node, "step")
    is_flow = sum(node.role == "step" for node in under) > 1
    if not under[0].block.number and under[0].role not in ("label", "meta", "actors") and not is_flow:
        settle(under[0], "goal")
