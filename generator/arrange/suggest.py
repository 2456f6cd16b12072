"""The lines of `req2uml.toml` that would correct a reading."""

from req2uml.config import toml_value
from req2uml.model import Entry, Model


def correction_for(entry: Entry, model: Model) -> str:
    """Lines to paste and edit. As they stand they confirm the reading, so that it is no longer doubtful."""
    requirement = f"requirement = {toml_value(entry.id)}"
    use_cases = [model.use_cases[id_].name for id_ in entry.use_case_ids if id_ in model.use_cases]
    reading = entry.reading
    actors = dict.fromkeys(name for goal in reading.goals for name in goal.actors) or [m.name for m in reading.actors]
    lines = ["[[read]]", requirement, f"use_cases = {toml_value(use_cases)}", f"actors = {toml_value(list(actors))}"]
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
