"""Which epics, components and headings name a subject, and so deserve a package."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache

from req2uml.reconcile.meaning import fold, noun, split_words

Headings = tuple[str, ...]

MAX_DEPTH = 4
SMALLEST_SUBPACKAGE = 3

_NUMBER = r"(?:[A-Z]{1,4}\.?)?\d+(?:\.\d+)*"
_NUMBERING = re.compile(
    rf"""(?:
        (?i:epic|feature|theme|component|module|capability|use\ case|section|chapter|part|appendix|annex)
            (?:\s*(?:(?:[A-Z]+-)?{_NUMBER}|[A-Z]|[IVX]+)\s*[:.)–—-]?\s+(?=[^a-z])|\s*:\s*|\s[–—-]\s)
      | (?:{_NUMBER}|[A-Z]|[IVX]+)(?:[.):]|\s[–—-])\s+
      | (?:[A-Z]\.)?\d+(?:\.\d+)+\.?\s*
      | \d{{1,2}}\s+(?=[^a-z])
      | \[?[A-Z][A-Z\d]*-\d+(?:\.\d+)*\]?(?:\s*[:–—-])?\s+
    )""",
    re.VERBOSE,
)
# An epic that the export gives by its key alone groups its stories, but cannot name them.
TRACKER_KEY = re.compile(r"[A-Z][A-Z\d]+-\d+")
_DOCUMENT_TITLE = re.compile(r"requirements? (?:specification|document)|\bsrs\b|\bbacklog$")

# A heading says nothing about its subject if it has a word of the first set, and only words of the two.
_ABOUT_THE_DOCUMENT = frozenset(
    map(
        noun,
        "requirement specification story feature functionality function functional nonfunctional capability epic "
        "general introduction overview summary scope purpose background context description appendix annex section "
        "chapter other miscellaneous misc various additional further uncategorized unsorted unassigned none tbd "
        "backlog sprint iteration phase milestone increment mvp must should could nice todo done icebox "
        "priority stimulus assumption constraint precondition postcondition fr nfr untitled system "
        "criteria glossary attribute".split(),
    )
)
_QUALIFIERS = frozenset(
    map(
        noun,
        "user product software business specific detailed non main core key basic common overall high medium low "
        "level new future current next optional mandatory essential desirable technical stakeholder customer "
        "quality design response sequence dependency list acceptance have to do in no and of the for "
        "performance usability reliability external interface development".split(),
    )
)
_ABOUT_THE_PLAN = re.compile(
    r"(?:(?:release|version|v|sheet|table|part|week|wave|stage|pi|q|p) ?[\d.]+ ?)+|(?:use cases?|to do|in progress|n/a)"
    r"|no (?:subsystem|component|category|module|parent)"
    r"|(?:basic|main|normal|alternat\w+|exception) (?:flow|course|scenario)s?(?: of events)?"
    r"|(?:software |system |quality )+attributes|(?:non-?functional|quality) (?:aspects|characteristics|needs)"
)


@lru_cache(maxsize=65536)
def clean_headings(structure: Headings) -> Headings:
    """The headings that may name a subject, without their numbers."""
    names = (_without_number(" ".join(heading.split())) for heading in structure)
    return tuple({fold(name): name for name in names if _names_a_subject(name)}.values())


def _without_number(heading: str) -> str:
    while number := _NUMBERING.match(heading):
        heading = heading[number.end() :]
    return heading.strip(" :.")


def _names_a_subject(heading: str) -> bool:
    if TRACKER_KEY.fullmatch(heading):
        return not heading.startswith(("FR-", "NFR-", "REQ-"))
    words = {noun(word) for word in split_words(heading) if len(word) > 1 or not word.isascii()}
    words = {word for word in words if any(map(str.isalpha, word))}
    if not words or _DOCUMENT_TITLE.search(fold(heading)) or _ABOUT_THE_PLAN.fullmatch(fold(heading)):
        return False
    return not (words & _ABOUT_THE_DOCUMENT and words <= _ABOUT_THE_DOCUMENT | _QUALIFIERS)


@lru_cache(maxsize=65536)
def folded(headings: Headings) -> Headings:
    return tuple(map(fold, headings))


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
