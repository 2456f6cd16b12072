"""Data that use cases read and none creates, and the reverse."""

from collections import defaultdict
from collections.abc import Iterator

from req2uml.commands.lint.findings import Code, Finding
from req2uml.elements.classes.access import access
from req2uml.elements.sizing import size
from req2uml.model import Model, UseCase, natural_order
from req2uml.options import Options
from req2uml.reconcile.meaning import actor_meaning


def unbalanced_data(model: Model, options: Options | None) -> Iterator[Finding]:
    """A class is judged with its kinds and parts, as the internal file that `size` counts or thinks possible."""
    if not model.domain.classes:
        return
    counted = size(model, options)
    internal = (file for file in (*counted.data_functions, *counted.possible_data) if file.type == "ILF")
    files = {id_: file for file in internal for id_ in file.class_ids}
    users: dict[tuple[str, str], list[UseCase]] = defaultdict(list)
    for use_case_id, cells in access(model).items():
        for id_ in cells.keys() & files.keys():
            for letter in cells[id_]:
                users[files[id_].name, letter].append(model.use_cases[use_case_id])
    # People sign up, or come from a directory, without any use case naming their record.
    roles = {actor_meaning(actor.name) for actor in model.actors.values()}
    for name in sorted({file.name for file in files.values() if actor_meaning(file.name) not in roles}):
        creating, reading = users[name, "C"], users[name, "R"]
        if not creating:
            yield from _at_first(
                model, "never-created", reading, f"reads '{name}', which no use case creates. Say where it comes from."
            )
        elif not reading and not users[name, "U"]:
            yield from _at_first(
                model, "never-read", creating, f"creates '{name}', which no use case reads. Say who needs it."
            )


def _at_first(model: Model, code: Code, use_cases: list[UseCase], problem: str) -> Iterator[Finding]:
    asked = [(model.entries[key], each.name) for each in use_cases for key in each.requirement_keys]
    if asked:
        entry, name = min(asked, key=lambda pair: (natural_order(pair[0].id), pair[1]))
        yield Finding(code, entry, f"'{name}' {problem}")
