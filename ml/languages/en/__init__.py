"""English, as a `Language`."""

# ruff: noqa: F401
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from req2uml.ml.languages.en import classes, lines, roles, things, words
from req2uml.ml.languages.en.detection import is_foreign, word_count
from req2uml.ml.languages.en.goal_names import goal
from req2uml.ml.languages.en.goal_words import goal_words, goals_in, main_clause, may_be_synonyms
from req2uml.ml.languages.en.headings import names_a_subject, without_number
from req2uml.ml.languages.en.initials import variants
from req2uml.ml.languages.en.names import actor_name, actor_names, verbs
from req2uml.ml.languages.en.package_names import NAMELESS, QUALITY, mentioned, namings, package_name
from req2uml.ml.languages.en.ranks import generals, has_rank
from req2uml.ml.languages.en.slips import mended
from req2uml.ml.languages.en.stems import terms
from req2uml.ml.languages.en.story import benefit, has_role, is_story, without_benefit
from req2uml.ml.languages.en.subjects import subject_terms
from req2uml.ml.languages.en.time_bounds import timing

if TYPE_CHECKING:
    from req2uml.ml.languages.en import documents, flows, style
else:

    def __getattr__(name: str) -> ModuleType:
        """Their patterns are slow to compile, and a table of stories needs none."""
        if name not in ("documents", "flows", "style"):
            raise AttributeError(name)
        return import_module(f"{__name__}.{name}")


WEIGHTS = Path(__file__).parents[2] / "weights" / "en"
VERB_DIRECTIONS = Path(__file__).parent / "lexicon" / "verb-directions.json"
GENERAL = "General requirements"
