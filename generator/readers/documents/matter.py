"""The sheets and the sections of a requirements tool that hold none. There a title is all there is to go by."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

from req2uml.readers import wording
from req2uml.readers.files import Found
from req2uml.readers.labels import outline_depth
from req2uml.requirements import Requirement, Skipped

OUT_OF_SCOPE = "out of scope"

_REASONS = {"contents": "table of contents", "history": "document history", "excluded": OUT_OF_SCOPE}
_MATTER = wording.InAnyLanguage("documents.MATTER")
_ABOUT_REQUIREMENTS = wording.InAnyLanguage("documents.ABOUT_REQUIREMENTS")


@lru_cache(maxsize=1024)
def matter_of(title: str) -> str | None:
    """The reason to leave out what stands under this title."""
    found = _MATTER.fullmatch(title.lower().rstrip(":. "))
    return _REASONS.get(found.lastgroup or "", found.lastgroup) if found else None


def is_about_requirements(title: str) -> bool:
    return bool(_ABOUT_REQUIREMENTS.search(title))


def without_matter(found: Sequence[Found]) -> list[Found]:
    return [
        Skipped(reason, item.source, item.text, item.id)
        if isinstance(item, Requirement) and (reason := _why_left_out(item))
        else item
        for item in found
    ]


def _why_left_out(requirement: Requirement) -> str | None:
    inner = takewhile(lambda title: not is_about_requirements(title), reversed(requirement.structure))
    reason = next(filter(None, map(matter_of, inner)), None)
    is_cited = requirement.id and not outline_depth(requirement.id) and wording.is_binding(requirement.text)
    return None if reason != OUT_OF_SCOPE and (is_cited or wording.is_story(requirement.text)) else reason
