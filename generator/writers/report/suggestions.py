"""The lines of `req2uml.toml` that would correct a reading."""

from req2uml.elements.corrector import performers
from req2uml.ml.records import Timing
from req2uml.model import Entry
from req2uml.options import toml_value


def correction_for(entry: Entry) -> str:
    """Lines to paste and edit. As they stand they confirm the reading, so that it is no longer doubtful."""
    requirement = f"requirement = {toml_value(entry.id)}"
    reading = entry.as_read or entry.reading
    use_cases = [goal.name for goal in reading.goals]
    actors = performers(reading)
    lines = ["[[read]]", requirement, f"use_cases = {toml_value(use_cases)}", f"actors = {toml_value(actors)}"]
    if not use_cases:
        lines[2] += '  # such as ["Cancel order"]'
    first, second = (toml_value(kind) for kind in ("quality", "other", "functional") if kind != reading.kind)
    lines += [
        "",
        "# Or, if it is of another kind:",
        "# [[retype]]",
        f"# {requirement}",
        f"# kind = {first}  # or {second}",
    ]
    return "\n".join(lines) + "\n"


def confirmation_of_timing(reference: str, timing: Timing) -> str:
    return f'[[retype]]\nrequirement = {toml_value(reference)}\ntiming = {toml_value(timing.pattern)}  # or "none"\n'
