"""One story from the columns that a sheet splits it over, such as "As a", "I want to" and "So that"."""

import re

from req2uml.readers import wording
from req2uml.readers.blocks import Row
from req2uml.readers.tables.columns import Columns, keyword
from req2uml.readers.tables.tickets import plain

_NO_ROLE = re.compile(r"(?:the )?system|n/?a|none|tbd|\W*", re.IGNORECASE)


def story_of(goal: str, row: Row, columns: Columns) -> str:
    role, benefit = (_lowered(plain(columns.value(row, part))) for part in ("role", "benefit"))
    role = "" if _NO_ROLE.fullmatch(role) else role
    has_article = re.match(r"(?i)(?:an?|the) ", role)
    article = "" if has_article else " an" if re.match(r"(?i)[aeio]|un[^i]", role) else " a"
    is_verb = wording.is_command(f"{goal} it") or re.match(r"\w+ly ", goal)
    is_ability = benefit and keyword(columns.names[columns.roles["benefit"][0]]).startswith("sothatican")
    parts = [
        _opened(role, f"As{article}", "as "),
        _opened(_lowered(goal), "I want to" if is_verb else "I want", "i (?:want|need|would|can)"),
        _opened(benefit, "so that I can" if is_ability and not benefit.startswith("I ") else "so that", "so "),
    ]
    story = ", ".join(filter(None, parts))
    return f"{story[:1].upper()}{story[1:]}."


def with_role(text: str, row: Row, columns: Columns) -> str:
    """A bare "Print a label" is the goal of the actor who is named beside it."""
    # Without a "What", "Who" is the person who does the work.
    if (
        _NO_ROLE.fullmatch(plain(columns.value(row, "role")))
        or keyword(columns.names[columns.roles["role"][0]]) == "who"
    ):
        return text
    is_goal = wording.is_command(text) and not wording.is_statement(text) and len(wording.sentences(text)) == 1
    return story_of(text, row, columns) if is_goal else text


def _lowered(value: str) -> str:
    value = value.rstrip(".,")
    is_capitalised = value[1:2].islower() or (value[1:2] == " " and value[0] != "I")
    return value[0].lower() + value[1:] if is_capitalised else value


def _opened(value: str, opening: str, repeated: str) -> str:
    return value if not value or re.match(repeated, value, re.IGNORECASE) else f"{opening} {value}"
