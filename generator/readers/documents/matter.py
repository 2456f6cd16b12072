"""The sheets and the sections of a requirements tool that hold none. There a title is all there is to go by."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

from req2uml.readers import wording
from req2uml.readers.files import Found
from req2uml.readers.labels import outline_depth
from req2uml.requirements import Requirement, Skipped

OUT_OF_SCOPE = "out of scope"

_REASONS = {
    "table of contents": r"(table of )?contents",
    "document history": r"(revision|change|version|document) (history|log|record|control)|changelog|revisions",
    "introduction": r"introduction|preface|foreword|(purpose|about) (of )?th(is|e) document",
    "glossary": r"glossary.*|((terms|definitions|acronyms|abbreviations|terminology)(,? and |, | & |/|$))+",
    OUT_OF_SCOPE: r"(out of|not in) scope|non-?goals|won't (do|have)|(rejected|withdrawn) (stories|requirements|items)",
}
_ABOUT_REQUIREMENTS = re.compile(r"\b(?:requirements|stories|features|functions|use cases)$", re.IGNORECASE)


@lru_cache(maxsize=1024)
def matter_of(title: str) -> str | None:
    """The reason to leave out what stands under this title."""
    title = re.sub(r"^(?:\d+|(?:appendix|annex)(?: \w)?)[ :.-]+", "", title.lower()).rstrip(":. ")
    return next((reason for reason, pattern in _REASONS.items() if re.fullmatch(pattern, title)), None)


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
