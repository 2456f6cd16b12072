"""The functions that "Manage products" stands for: add, edit, delete and view, unless a use case spells one out."""

from collections import defaultdict
from collections.abc import Sequence

from req2uml.ml.languages import language_of
from req2uml.ml.languages.actions import CREATING, DELETING, MANAGING
from req2uml.ml.records import FunctionType
from req2uml.model import UseCase
from req2uml.reconcile.meaning import use_case_meaning

ACTIONS: dict[str, FunctionType] = {"add": "EI", "edit": "EI", "delete": "EI", "view": "EQ"}
_SPELT = {**dict.fromkeys(CREATING, "add"), **dict.fromkeys(DELETING, "delete"), "edit": "edit"}


def implied_actions(use_cases: Sequence[UseCase]) -> dict[str, list[str]]:
    """By the id of each use case that manages something. Only names count, so that grouping changes nothing."""
    managing = [each for each in use_cases if each.function_type == "EI" and _verb(each) in MANAGING and _thing(each)]
    spelt: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for each in use_cases if managing else ():
        if each.function_type == "EI" and _verb(each) in _SPELT:
            spelt[_thing(each)].add(_SPELT[_verb(each)])
        elif each.function_type == "EQ" and _verb(each) in ("view", "list", "browse"):
            spelt[_thing(each)].add("view")
    implied = {}
    for each in sorted(managing, key=lambda each: (each.name, each.id)):
        implied[each.id] = [action for action in ACTIONS if action not in spelt[_thing(each)]]
        spelt[_thing(each)].update(ACTIONS)
    return implied


def _verb(use_case: UseCase) -> str:
    return use_case_meaning(use_case.name).verb


def _thing(use_case: UseCase) -> tuple[str, ...]:
    """ "Product details" are the product, and "product prices" are not."""
    language = language_of(use_case.name)
    words = language.things.object_of(use_case.name).words
    return tuple(word for word in words if word not in language.classes.NO_CLASS and word != language.things.NEW)
