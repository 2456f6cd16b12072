"""What a document calls the system that it specifies, and the parts of that system."""

from collections import Counter
from collections.abc import Iterator, Sequence

from req2uml.ml.languages import is_human, is_story, language_of
from req2uml.reconcile.meaning import actor_meaning, actor_name, role_words
from req2uml.requirements import Requirement

_OFTEN = 3
_DOING = ("does", "will", "shall", "can", "may")


def own_names(requirements: Sequence[Requirement]) -> set[str]:
    """Their meanings. The system is what is built, what lets others act, and the machine that acts in most flows."""
    names = {found[1] for each in requirements if (found := language_of(each.text).roles.OFFERS.match(each.text))}
    prose = [each.text for each in requirements if not is_story(each.text)]
    names |= {found[1] for text in prose if (found := language_of(text).roles.BUILT.search(text))}
    flows = [each.description.flow for each in requirements if each.description and each.description.flow]
    doers = Counter(name for flow in flows for name in {doer(step.text) for step in flow} if name)
    names |= {name for name, count in doers.items() if count >= max(_OFTEN, 0.6 * len(flows)) and not is_human(name)}
    subjects = Counter(filter(None, map(doer, _sentences(requirements))))
    names |= {name for name, count in subjects.most_common(2) if count > _OFTEN and _is_coined(name)}
    # "The KCS software shall".
    makes = Counter(name.partition(" ")[0] for name in _bound(requirements) if _is_a_whole(name))
    names |= {name for name, count in makes.items() if count > _OFTEN}
    initials = {"".join(filter(str.isupper, name)) for name in names}
    return set(map(actor_meaning, names | {each for each in initials if len(each) > 1}))


def _is_a_whole(name: str) -> bool:
    first, *others = name.split()
    return len(others) == 1 and not first.islower() and role_words(name)[-1] in language_of(name).roles.WHOLE


def _is_coined(name: str) -> bool:
    return bool(language_of(name).documents.THE_PRODUCT.fullmatch(name)) and not is_human(name)


def bound_machines(requirements: Sequence[Requirement]) -> set[str]:
    """Their meanings. A specification tells its own parts what they shall do, and not the systems around it."""
    counts = Counter(_bound(requirements))
    return {actor_meaning(name) for name, count in counts.items() if count > 1 or not name.islower()}


def _sentences(requirements: Sequence[Requirement]) -> Iterator[str]:
    return (each.text for each in requirements if each.in_document and not is_story(each.text))


def _bound(requirements: Sequence[Requirement]) -> Iterator[str]:
    for text in _sentences(requirements):
        subject, form, verb = language_of(text).documents.clause(text)
        if form in ("shall", "must") and verb != "be" and (name := actor_name(subject)) and not is_human(name):
            yield name


def doer(step: str) -> str:
    subject, form, _ = language_of(step).documents.clause(step)
    return language_of(step).roles.split_roles(actor_name(subject))[0] if subject and form in _DOING else ""
