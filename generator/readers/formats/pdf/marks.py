"""What a line may start or end with that sets it apart from the line above, or below."""

import re

from req2uml.readers.labels import is_id, split_label

# Steps and their branches: "2a.", "3a1)", "*a.", "A1:", "4.b", "Step 2:".
_STEP = re.compile(
    r"(?:(?:\d{1,3}|\*)[.-]?[a-z](?:\.?\d{1,2}[a-z]?)?[.):]|\d{1,3}(?:\.\d{1,3})*\.[a-z](?:\.\d+)*\.?|[A-Z]{1,2}\d{1,2}[.):]"
    r"|Step \d+[a-z]?[.):]?|\[\w{1,8}\])(?: |$)"
)
_LEADER = re.compile(r"(?:[._·] ?){4,} ?(?:\w{1,3}-)?(?:\d{1,4}|[ivx]{1,5})$")
_FIELD = re.compile(r"[A-Z][\w/()'&-]*(?: [\w/()'&-]+){0,3} ?:(?: |$)")


def starts_with_mark(text: str) -> bool:
    return split_label(text).is_marked or bool(_STEP.match(text) or re.match(r"-[^\W\d]", text))


def is_mark(text: str) -> bool:
    """A bullet, a number or an id, and nothing else."""
    if len(text) > 40:
        return False
    return (
        is_id(text.strip("[]():"))
        or bool(_STEP.fullmatch(text.rstrip(".):") + "."))
        or split_label(f"{text} Text").text == "Text"
    )


def starts_with_field(text: str) -> bool:
    return bool(_FIELD.match(text))


def is_contents_entry(text: str) -> bool:
    return bool(_LEADER.search(text[-30:]))
