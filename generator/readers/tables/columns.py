"""Find a table's header row, and what each column holds."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import mean

from req2uml.errors import Req2UmlError, first_few
from req2uml.options import ReadingOptions
from req2uml.readers import wording
from req2uml.readers.blocks import Row
from req2uml.readers.files import NoRequirementsError
from req2uml.readers.labels import is_id
from req2uml.readers.tables import terms

HEADER_SEARCH = 30
_SAMPLE = 200

_ROLES = {name: (role, rank) for role, names in terms.COLUMNS.items() for rank, name in enumerate(names.split())}
_WORDED = ("goal", "text", "description", "title")
# These hold sentences with "must" too.
_ASIDE = re.compile(
    r"rationale|justification|condition|\bflows?\b|verification|expected|assumption|条件|流程", re.IGNORECASE
)
_PREFIX = re.compile(r"^(?:system|reqif|microsoft\.vsts\.\w+)\.|^custom field(?= \()")


@dataclass(frozen=True, slots=True)
class Columns:
    """`roles` gives each role's columns, the best first. The rows from `start` on are data."""

    names: Sequence[str]
    start: int
    roles: dict[str, list[int]]
    is_guess: bool = False

    @property
    def worded(self) -> list[int]:
        """The columns that the text may come from."""
        return [index for role in _WORDED for index in self.roles.get(role, ())]

    def values(self, row: Row, role: str) -> list[str]:
        cells = row.cells
        return [cells[i] for i in self.roles[role] if i < len(cells) and cells[i].strip()] if role in self.roles else []

    def value(self, row: Row, role: str) -> str:
        return next(iter(self.values(row, role)), "") if role in self.roles else ""


@lru_cache(maxsize=4096)
def keyword(text: str) -> str:
    """A name or a keyword, whatever its case, spacing and punctuation."""
    text = _PREFIX.sub("", unicodedata.normalize("NFKC", text).casefold().strip())
    return re.sub(r"[\W_]", "", text) or text


def header_score(cells: Sequence[str], options: ReadingOptions) -> int:
    """How many of the cells are known names of columns; 0 unless one of them can hold the requirements."""
    roles = _roles(cells)
    if options.text_column:
        has_text = any(keyword(cell) == keyword(options.text_column) for cell in cells)
        return len(roles) + 1 if has_text else 0
    return len(roles) if any(role in roles for role in _WORDED) else 0


def find_header(rows: Sequence[Row], options: ReadingOptions) -> int | None:
    scores: list[int] = []
    for index, row in enumerate(rows[:HEADER_SEARCH]):
        # No header stands below a requirement.
        if any(scores) and any(map(_is_requirement, row.cells)):
            break
        score = header_score(row.cells, options)
        scores.append(0 if score and _is_data(row, rows[:index], options) else score)
    best = max(scores, default=0)
    # Of a title "Requirements" and a header "Text" below it, the wider row is the header.
    candidates = [index for index, score in enumerate(scores) if score == best]
    if not best:
        return None
    index = max(candidates, key=lambda index: _width(rows[index]))
    # "User story" may span "As a", "I want to" and "So that" in the row below.
    if index + 1 < len(rows) and {"role", "goal"} <= _roles(rows[index + 1].cells).keys():
        return index + 1
    is_lone = _width(rows[index]) == 1 and not options.text_column
    return None if is_lone and any(_width(row) > 1 for row in rows[index + 1 : index + 4]) else index


def _is_requirement(cell: str) -> bool:
    """The header "I want to" is none."""
    return wording.is_binding(cell) and not role_of(cell)


def _is_data(row: Row, above: Sequence[Row], options: ReadingOptions) -> bool:
    """ "Story" and "Requirement" name a column, but are also values in the column of the type."""
    known = len(_roles(row.cells))
    if options.text_column or known > 2:
        return False
    has_values = any(_is_requirement(cell) or (known == 1 and is_id(cell.strip())) for cell in row.cells)
    return has_values or any(len(_roles(other.cells)) > known and _width(other) >= _width(row) for other in above)


def find_columns(rows: Sequence[Row], options: ReadingOptions) -> Columns:
    """`rows` has no empty ones."""
    header = find_header(rows, options)
    return _guess(rows, options) if header is None else columns_under(header, rows, options)


@lru_cache(maxsize=4096)
def role_of(name: str) -> str | None:
    return next(iter(_roles([name])), None)


def is_aside(name: str) -> bool:
    return bool(_ASIDE.search(name))


def columns_under(header: int, rows: Sequence[Row], options: ReadingOptions) -> Columns:
    names = [" ".join(name.split()) for name in rows[header].cells]
    roles = _roles(names)
    sample = rows[header + 1 : header + 1 + _SAMPLE]
    for index in list(roles.get("text", ())):
        # A column "Requirement" or "Story" may hold only the id, or a title beside a description.
        values = _filled(sample, index)
        is_short = "description" in roles and values and not any(map(wording.is_statement, values))
        role = "id" if values and all(map(is_id, values)) else "title" if is_short else None
        if role:
            roles["text"].remove(index)
            roles.setdefault(role, []).insert(0, index)
    if "description" in roles and "goal" in roles and keyword(names[roles["goal"][0]]) in terms.GOALS:
        # Beside full statements, a column "Function" is their title.
        values = _filled(sample, roles["description"][0])
        if 2 * sum(map(wording.is_binding, values)) > len(values):
            roles.setdefault("title", []).extend(roles.pop("goal"))
    roles = {role: indices for role, indices in roles.items() if indices}
    if "text" not in roles and "goal" not in roles and not options.text_column:
        _prefer_statements(roles, sample, names)
    _add_id(roles, names, sample)
    return Columns(names, header + 1, roles | _named(names, rows[header], options))


def _roles(names: Sequence[str]) -> dict[str, list[int]]:
    found = []
    for index, name in enumerate(names):
        if len(name) > 60:
            continue
        word = keyword(name)
        # Azure DevOps exports a tree with one title column for each level.
        if known := _ROLES.get(word) or _ROLES.get(keyword(name.partition("(")[0])):
            found.append((*known, index))
        elif re.fullmatch(r"title\d", word):
            found += [("title", 0, index), ("tree", 0, index)]
    roles: dict[str, list[int]] = {}
    for role, _, index in sorted(found):
        roles.setdefault(role, []).append(index)
    if "role" in roles and "goal" not in roles and "text" not in roles:
        goals = [index for index, name in enumerate(names) if len(name) <= 60 and keyword(name) in terms.GOALS]
        roles |= {"goal": goals} if goals else {}
    return roles


def _named(names: Sequence[str], header: Row, options: ReadingOptions) -> dict[str, list[int]]:
    roles: dict[str, list[int]] = {}
    for role in ("id", "text", "type", "status", "parent"):
        if name := getattr(options, f"{role}_column"):
            roles[role] = [index for index, other in enumerate(names) if keyword(other) == keyword(name)]
            if not roles[role]:
                raise NoRequirementsError(
                    f"{header.source}: has no column '{name}' for --{role}-column. Its columns are {_listed(names)}."
                )
    if options.text_column:
        # A description is searched for its story, as it is without the option.
        is_description = role_of(options.text_column) == "description"
        roles |= {"description": roles["text"] if is_description else [], "goal": []}
        roles |= {"text": []} if is_description else {}
    if options.parent_column:
        roles |= {"group": [], "section": []}
    return roles


def _prefer_statements(roles: dict[str, list[int]], sample: Sequence[Row], names: Sequence[str]) -> None:
    """Beside a column "Name", the requirements may stand in one whose name is unknown."""

    def statements(index: int) -> int:
        return sum(map(wording.is_binding, _filled(sample, index)))

    known = {index for indices in roles.values() for index in indices}
    unknown = (index for index, name in enumerate(names) if index not in known and not is_aside(name))
    best = max(unknown, key=statements, default=None)
    worded = max((statements(index) for role in _WORDED for index in roles.get(role, ())), default=0)
    if best is not None and statements(best) > max(len(sample) / 2, 2 * worded):
        roles["text"] = [best]
    elif best is not None and "title" not in roles and statements(best) > worded:
        roles["title"] = [best]
    elif best is not None and "description" not in roles:
        # Some trackers call the description "Notes".
        values = _filled(sample, best)
        if 2 * sum(map(wording.is_story, values)) > len(values):
            roles["description"] = [best]


def _add_id(roles: dict[str, list[int]], names: Sequence[str], sample: Sequence[Row]) -> None:
    known = {index for indices in roles.values() for index in indices}
    first = next((index for index in range(len(names)) if _filled(sample, index)), None)
    if "id" not in roles and first is not None and first not in known:
        values = _filled(sample, first)
        is_named = keyword(names[first]).endswith(("id", "no", "number")) or names[first] in ("", "N°")
        if all(map(is_id, values)) and len(set(values)) == len(values) and (is_named or values[0][0].isalpha()):
            roles["id"] = [first]


def _guess(rows: Sequence[Row], options: ReadingOptions) -> Columns:
    """Without a known name, the text is in the one column that holds sentences."""
    sample = rows[:_SAMPLE]
    width = max(len(row.cells) for row in sample)
    usual = sorted(map(_width, sample))[len(sample) // 2]
    top = next(index for index, row in enumerate(sample) if _width(row) >= usual)
    names = [" ".join(cell.split()) for cell in sample[top].cells]
    if options.text_column:
        _named(names, sample[top], options)
    scores = sorted(((_wordiness(sample[top:], index), -index) for index in range(width)), reverse=True)
    text = -scores[0][1]
    first = names[text] if text < len(names) else ""
    lists_features = keyword(first) in terms.FEATURE_COLUMNS
    if scores[0][0] < 2 or (role_of(first) and not lists_features and len(_roles(names)) > 1):
        raise NoRequirementsError(
            f"{sample[top].source}: no column holds requirements. Name one with --text-column; "
            f"the columns are {_listed(names)}."
        )
    if width > 1 and scores[1][0] > max(3, 0.7 * scores[0][0]):
        raise Req2UmlError(
            f"{sample[top].source}: columns {text + 1} and {1 - scores[1][1]} could both hold the requirements. "
            f"Name one with --text-column, or head it 'Text'; the first row has {_listed(names)}."
        )
    # A header may number its sprints or days, which look like ids.
    is_named = lists_features or not any(map(is_id, names))
    has_header = wording.is_title(first) and is_named and (usual > 1 or len(first.split()) == 1)
    if not has_header:
        names = [""] * width
        top = next((i for i, row in enumerate(sample[:top]) if any(map(wording.is_statement, row.cells))), top)
    roles = {role: indices for role, indices in _roles(names).items() if text not in indices} | {"text": [text]}
    _add_id(roles, names, sample[top + has_header :])
    return Columns(names, top + has_header, roles | _named(names, sample[top], options), is_guess=True)


def _wordiness(rows: Sequence[Row], index: int) -> float:
    cells = [row.cells[index] if index < len(row.cells) else "" for row in rows]
    return mean(
        min(wording.word_count(cell), 12) + 12 * wording.is_statement(cell) if any(map(str.isalpha, cell)) else 0
        for cell in (cells[1:] if len(cells) > 1 and wording.is_title(cells[0]) else cells)
    )


def _filled(rows: Sequence[Row], index: int) -> list[str]:
    return [text for row in rows if (text := row.text(index))]


def _width(row: Row) -> int:
    """A merged cell counts once."""
    return len({cell.strip() for cell in row.cells} - {""})


def _listed(names: Sequence[str]) -> str:
    return first_few([f"'{name[:40]}'" for name in dict.fromkeys(names) if name], 30)
