"""Which epics, components and headings deserve a package."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from req2uml.reconcile.meaning import Headings, folded

MAX_DEPTH = 4
SMALLEST_SUBPACKAGE = 3


def without_titles(paths: Sequence[Headings], files: Sequence[str], packages: Collection[str]) -> list[Headings]:
    """Drop each heading that stands above a whole file, unless it is one of the `packages` already.

    A title without sections stays if it tells its file from others.
    """
    result = list(paths)
    by_file = defaultdict(list)
    for index, file in enumerate(files):
        by_file[file].append(index)
    for indices in by_file.values():
        while under := [index for index in indices if result[index]]:
            tops = {folded(result[index])[0] for index in under}
            sections = {folded(result[index])[1] for index in under if result[index][1:]}
            is_title = len(under) >= 0.8 * (len(indices) if len(sections) > 1 else len(paths))
            if len(tops) > 1 or tops.pop() in packages or not is_title:
                break
            for index in under:
                result[index] = result[index][1:]
    return [path[:MAX_DEPTH] for path in result]


def worth_a_package(paths: Sequence[Headings]) -> set[Headings]:
    """The folded paths that hold enough requirements. A few epics with one story each are no litter yet."""
    sizes = Counter(folded(path)[:depth] for path in paths for depth in range(1, len(path) + 1))
    tops = [size for path, size in sizes.items() if len(path) == 1]
    smallest = 1 if tops.count(1) <= max(2, len(tops) // 5) or len(paths) <= 5 else 2
    return {
        path
        for path, size in sizes.items()
        if (size >= smallest if len(path) == 1 else SMALLEST_SUBPACKAGE <= size < sizes[path[:-1]])
    }
