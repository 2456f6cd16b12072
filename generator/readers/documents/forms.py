"""Authors describe all their use cases in one form. Each copy of it is one use case, with its title in the same place.

The classifier sees only a block's surroundings, and now and then misses a title or sees one inside a use case.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile
from statistics import mean
from typing import NamedTuple

from req2uml.readers.blocks import Block
from req2uml.readers.documents.conventions import allows, is_caption
from req2uml.readers.documents.fields import Field, fill, repeated_fields, settle
from req2uml.readers.documents.matter import matter_of
from req2uml.readers.documents.titles import is_same_title, says_use_case, title_and_id
from req2uml.readers.documents.tree import LABEL, Node, ranked_look

# No other kind of form has two of these.
_TELLING = frozenset({"actors", "pre", "step", "post", "branch"})
_ONCE = frozenset({"case", "goal", "actors", "pre", "step", "post"})
_TITLE_REACH = 20
_FIELD_REACH = 80
_LEAST_SCORE = 0.2
_SURE = 0.8


class _Candidate(NamedTuple):
    """For a title. Those with the same `place` are alike in their copies of the form."""

    at: int
    place: tuple[object, ...]
    evidence: float


def follow_forms(nodes: Sequence[Node]) -> None:
    copies = [copy for copy in _copies(repeated_fields(nodes)) if _is_of_a_use_case(copy)]
    # A glossary may explain "Actor" and "Precondition".
    shared = Counter(name for copy in copies for name in _names(copy))
    copies = [copy for copy in copies if sum(shared[name] > 1 for name in _names(copy)) > 1]
    starts = [0, *(next(field.at for field in copy if field.holds in _TELLING) + 1 for copy in copies)]
    candidates = [list(_candidates(nodes, copy, start)) for copy, start in zip(copies, starts, strict=False)]
    scores = _scores(nodes, candidates)
    for copy, others in zip(copies, candidates, strict=True):
        odds = {each: nodes[each.at].odds.get("case", 0) for each in others}
        # What the classifier rules out is a title only for want of one that it is sure of.
        choices = [each for each in others if odds[each] or max(odds.values()) < _SURE]
        title = max(choices, key=scores.__getitem__, default=None)
        if title and max(odds[title], scores[title]) > _LEAST_SCORE:
            _keep_one_title(nodes, title.at, copy, others)
            for field in copy:
                fill(field, nodes)


def _copies(fields: Sequence[Field]) -> Iterator[list[Field]]:
    """The next one starts where a field comes again."""
    copy: list[Field] = []
    names: set[str] = set()
    for field in fields:
        if copy and (field.name in names or field.at - copy[-1].at > _FIELD_REACH):
            yield copy
            copy, names = [], set()
        copy.append(field)
        names |= {field.name} if field.holds in _ONCE else set()
    yield copy


def _names(copy: Sequence[Field]) -> set[tuple[str, bool]]:
    return {(field.name, field.is_inline) for field in copy if field.holds}


def _is_of_a_use_case(copy: Sequence[Field]) -> bool:
    """A feature has a description too, and may have prose or "See above" for its stimulus and response."""
    held = {field.holds for field in copy}
    has_steps = any(node.odds.get("step", 0) > 0.2 for field in copy if field.holds == "step" for node in field.values)
    return len(held & _TELLING) > 1 or has_steps or {"goal", "actors"} <= held


def _candidates(nodes: Sequence[Node], copy: Sequence[Field], start: int) -> Iterator[_Candidate]:
    first = next(field for field in copy if field.holds in _TELLING | _ONCE)
    telling = next(field for field in copy if field.holds in _TELLING)
    labels = {nodes[field.at] for field in copy if not field.is_inline}
    owners = {field.values[0]: field for field in copy if field.values}
    naming = [nodes.index(field.values[0], field.at) for field in copy if field.holds == "case" and field.values]
    for at in sorted({*range(max(start, first.at - _TITLE_REACH), telling.at), *naming[:1]}):
        node = nodes[at]
        block, field = node.block, owners.get(node)
        if node in labels or (field and field.holds not in (None, "case")) or not allows(node, "case"):
            continue
        says_so = _says_so(block)
        stands_out = node.rank is not None and node.rank < LABEL
        evidence = node.odds.get("case", 0) + 0.6 * (at in naming) + 0.3 * says_so + 0.3 * stands_out
        if (title := title_and_id(block)[0]) and not matter_of(title):
            yield _Candidate(at, (*ranked_look(node), says_so, field and field.name), evidence)


def _scores(nodes: Sequence[Node], candidates: Sequence[Sequence[_Candidate]]) -> dict[_Candidate, float]:
    """A title's place is in every copy, once, with other words each time."""
    repeats = Counter(nodes[each.at].block.text for copy in candidates for each in copy)
    by_place = defaultdict(list)
    for copy in candidates:
        for place, best in {each.place: each for each in sorted(copy, key=lambda each: each.evidence)}.items():
            by_place[place].append(best.evidence * (repeats[nodes[best.at].block.text] < max(3, len(candidates) / 2)))
    weights = {
        place: (mean(found), 0.4 * (len(found) > 1) + 0.6 * len(found) / len(candidates))
        for place, found in by_place.items()
    }
    return {
        each: (0.7 * weights[each.place][0] + 0.3 * each.evidence) * weights[each.place][1] + each.at * 1e-9
        for copy in candidates
        for each in copy
    }


def _keep_one_title(nodes: Sequence[Node], at: int, copy: Sequence[Field], others: Sequence[_Candidate]) -> None:
    """From the title to the main flow there is no other, though its id or its name may come again."""
    title = nodes[at]
    name = title_and_id(title.block)[0]
    telling = [field for field in copy if field.holds in _TELLING]
    last = next((field for field in copy if field.holds == "step"), telling[-1])
    for node in takewhile(
        lambda node: ranked_look(node) != ranked_look(title) or node.column, nodes[at + 1 : last.at + 2]
    ):
        other = title_and_id(node.block)[0]
        is_declared = node.odds.get("case", 0) > _SURE or _says_so(node.block)
        if other and not is_declared and not is_same_title(other, name):
            node.odds.pop("case", None)
            node.role = "label" if node.role == "case" else node.role
    for node in (nodes[other.at] for other in others if other.at < at):
        if (node.rank or LABEL) < LABEL - 1 and is_same_title(title_and_id(node.block)[0], name):
            settle(node, "case")
    settle(title, "case")


def _says_so(block: Block) -> bool:
    return says_use_case(block) and not is_caption(block.text)
