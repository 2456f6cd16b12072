"""One story from the columns that a sheet splits it over, such as "As a", "I want to" and "So that"."""

from req2uml.ml.languages import language_of
from req2uml.readers import wording
from req2uml.readers.blocks import Row
from req2uml.readers.tables.columns import Columns, keyword
from req2uml.readers.tables.tickets import plain


def story_of(goal: str, row: Row, columns: Columns) -> str:
    role, benefit = (plain(columns.value(row, part)) for part in ("role", "benefit"))
    is_ability = bool(benefit) and keyword(columns.names[columns.roles["benefit"][0]]).startswith("sothatican")
    return language_of(goal).lines.story_of(role, goal, benefit, is_ability)


def with_role(text: str, row: Row, columns: Columns) -> str:
    """A bare "Print a label" is the goal of the actor who is named beside it."""
    # Without a "What", "Who" is the person who does the work.
    if (
        wording.NO_ROLE.fullmatch(plain(columns.value(row, "role")))
        or keyword(columns.names[columns.roles["role"][0]]) == "who"
    ):
        return text
    is_goal = wording.is_command(text) and not wording.is_statement(text) and len(wording.sentences(text)) == 1
    return story_of(text, row, columns) if is_goal else text
