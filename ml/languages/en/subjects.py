"""The terms that say what a requirement is about."""

import re

from req2uml.ml.languages.en.stems import terms
from req2uml.ml.languages.en.story import opens_with_role
from req2uml.ml.records import Reading

# Every subject has requirements with these verbs, so they say nothing about which it is.
COMMON_VERBS = (
    "view see display show list edit modify update change delete remove add create enter specify select".split()
)
EMPTY_TERMS = frozenset(
    {*COMMON_VERBS, *terms("set get make use include support system user detail information data give capability")}
    | {*terms("functionality possible more one new")}
)

_GRAMMATICAL_SUBJECT = re.compile(r"(.{3,50}?) (?:shall|must|should|will)\b")
_OBJECT_WEIGHT = 1.5


def subject_terms(text: str, reading: Reading) -> dict[str, float]:
    """A story's role is one term however long, or it would outweigh the subject."""
    role = reading.actors[0].span if reading.actors and opens_with_role(text) else None
    objects = set(terms(" ".join(f"{goal.object} {goal.modifier or ''}" for goal in reading.goals)))
    words = (term for term in terms(text[role.end if role else 0 :]) if term.isalpha() and len(term) > 1)
    weights = {term: _OBJECT_WEIGHT if term in objects else 1.0 for term in words if term not in EMPTY_TERMS}
    weights |= {f"(actor) {actor.name.lower()}": 1.0 for actor in reading.actors[:1]}
    # In a specification, this is often the component that a section is about.
    if subject := _GRAMMATICAL_SUBJECT.match(text):
        weights[f"(subject) {' '.join(terms(subject[1]))}"] = 1.0
    return weights | {"(quality)": _OBJECT_WEIGHT} if reading.kind == "quality" else weights
