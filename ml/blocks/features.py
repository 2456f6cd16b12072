"""What the classifier sees of a block. corpus/README.md says what the roles mean."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, pairwise
from typing import Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

Role = Literal[
    "subject", "section", "performer", "topic", "label",
    "requirement", "criterion",
    "case", "goal", "actors", "pre", "post", "step", "detail", "branch", "branchstep", "includes", "extends",
    "role", "background", "meta", "excluded",
]  # fmt: skip
ROLES: tuple[Role, ...] = get_args(Role)

_WORD = re.compile(r"[a-z]+|\d+|[^\w\s]|[^\W\d_]")
_FIELD = re.compile(r"[^:.：。]{2,45}(?=[:：])")
_MOST_WORDS = 48
_SHORT = 6


class Sight(NamedTuple):
    """`looks` are any words for its type, number and place. `parent` is the index of the block over it, or -1.

    `twins` names three groups of blocks by their first: those at the same place in a template that the document
    repeats, counted from the field before and from the field after, and those that look the same under one heading.
    """

    text: str
    looks: Sequence[str]
    parent: int
    twins: tuple[int, int, int]


class Features(NamedTuple):
    """`marks` and `phrases` get learned vectors; `words` and `opening` pretrained ones."""

    marks: list[str]
    phrases: list[str]
    words: list[str]
    opening: list[str]


class Bags(NamedTuple):
    """The rows of a table that each block has: those of block `i` start at `starts[i]`."""

    rows: NDArray[np.int64]
    starts: NDArray[np.int64]


def features(sight: Sight) -> Features:
    text = sight.text[:400].lower()
    words = ["0" if word.isdigit() else word for word in _WORD.findall(text)[:_MOST_WORDS]]
    field = _FIELD.match(text)
    # The name of a field means the same in front of its value as on a line of its own.
    name = _WORD.findall(field[0]) if field else words if len(words) <= _SHORT else []
    name = [word for word in name if word.isalpha()][:_SHORT]
    marks = [*sight.looks, *(f"{place}={word}" for place, word in zip("123", words, strict=False))]
    marks += [f"name={word[:6]}" for word in name] + [f"last={word}" for word in name[-1:]]
    phrases = [*words, *map(" ".join, pairwise(words))]
    return Features(marks, phrases, words, name or words[:3])


def bags(lists: Iterable[list[str]], rows: Mapping[str, int]) -> Bags:
    """Row 0 is in every bag, so that none is empty."""
    found = [[0, *filter(None, map(rows.get, names))] for names in lists]
    sizes = np.fromiter(map(len, found), np.int64, len(found))
    return Bags(np.fromiter(chain.from_iterable(found), np.int64), sizes.cumsum() - sizes)


def ancestors(sights: Sequence[Sight]) -> NDArray[np.int64]:
    """For each block its parent, its grandparent, and the outermost two blocks over it; -1 where there is none."""
    found: list[tuple[int, int, int, int]] = []
    for sight in sights:
        parent = sight.parent
        above, _, top, second = found[parent] if parent >= 0 else (-1, -1, -1, -1)
        found.append((parent, above, top if top >= 0 else parent, second if second >= 0 or top < 0 else parent))
    return np.array(found, np.int64).reshape(-1, 4)
