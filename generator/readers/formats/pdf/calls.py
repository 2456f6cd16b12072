"""Call one of pdfium's functions for many things at once. Its wrappers cost more than the functions themselves."""

import ctypes
from collections.abc import Callable, Iterable
from functools import cache
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pypdfium2 import raw

Numbers = NDArray[np.float64]


def address(handle: Any) -> int:
    return ctypes.cast(handle.raw, ctypes.c_void_p).value or 0


@cache
def function(name: str) -> Callable[..., Any]:
    """The function, with plain integers for its pointers."""
    wrapped = getattr(raw, name)
    types = [
        ctypes.c_void_p if hasattr(kind, "contents") or kind is ctypes.c_char_p else kind
        for kind in (wrapped.restype, *wrapped.argtypes)
    ]
    return ctypes.PYFUNCTYPE(*types)(ctypes.cast(wrapped, ctypes.c_void_p).value or 0)


def each(name: str, owner: int, indexes: Iterable[int]) -> list[Any]:
    return list(map(function(name), repeat(owner), indexes))


def filled(name: str, count: int, *arguments: Iterable[int], width: int, pointers: int = 1, kind: str = "f") -> Numbers:
    """A row of `width` numbers from each of `count` calls, which write them through their last `pointers` arguments."""
    rows = np.zeros((count, width), kind)
    start, step = rows.ctypes.data, width * rows.itemsize
    targets = [range(start + n * rows.itemsize, start + count * step, step) for n in range(pointers)]
    list(map(function(name), *arguments, *targets))
    return np.where(np.isfinite(rows), rows, 0).astype(np.float64)


def placed(points: Numbers, matrix: Numbers) -> Numbers:
    """Rows of x and y, moved by a 3 × 3 matrix."""
    return points @ matrix[:2, :2] + matrix[2, :2]


def placed_boxes(corners: Numbers, matrix: Numbers) -> Numbers:
    """Rows of left, top, right and bottom, from two opposite corners of each box."""
    one, other = placed(corners[:, :2], matrix), placed(corners[:, 2:], matrix)
    return np.hstack([np.minimum(one, other), np.maximum(one, other)])
