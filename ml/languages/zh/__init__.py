"""Simplified Chinese, as a `Language`."""

# ruff: noqa: F401
from pathlib import Path

from req2uml.ml.languages import en
from req2uml.ml.languages.zh import classes, documents, flows, lines, roles, style, things, words
from req2uml.ml.languages.zh.detection import is_foreign, word_count
from req2uml.ml.languages.zh.headings import names_a_subject, without_number
from req2uml.ml.languages.zh.mending import mended
from req2uml.ml.languages.zh.names import actor_name, actor_names, goal, verbs
from req2uml.ml.languages.zh.package_names import NAMELESS, QUALITY, mentioned, namings, package_name
from req2uml.ml.languages.zh.roles import generals, has_rank, variants
from req2uml.ml.languages.zh.story import benefit, has_role, is_story, without_benefit
from req2uml.ml.languages.zh.subjects import subject_terms, terms
from req2uml.ml.languages.zh.time_bounds import timing

WEIGHTS = en.WEIGHTS.with_name("zh")
# The model's vectors are turned into the space of the English one's.
VERB_DIRECTIONS = en.VERB_DIRECTIONS
GENERAL = "通用需求"


def goals_in(name: str) -> list[str]:
    return [name]


def goal_words(text: str) -> frozenset[str]:
    return frozenset(words.content_words(text))


def may_be_synonyms(verb: str, other: str) -> bool:
    """There is no table of opposites."""
    return False


def main_clause(text: str) -> str:
    return without_benefit(text)
