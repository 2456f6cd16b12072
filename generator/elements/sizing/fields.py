"""The fields (DETs) and files (FTRs) of a transaction, from the classes that its use case touches."""

from collections.abc import Mapping
from dataclasses import replace

from req2uml.elements.classes.access import Matrix
from req2uml.elements.sizing.records import Function
from req2uml.model import Domain
from req2uml.reconcile.meaning import use_case_meaning

# IFPUG counts one field for starting a transaction and one for its messages.
_FRAME = 2


def with_fields(function: Function, domain: Domain, matrix: Matrix, file_of: Mapping[str, str]) -> Function:
    """A class that is only looked up, deleted or changed in some other way than by editing gives one field."""
    cells = matrix.get(function.use_case_id, {})
    counts = {id_: _attributes(domain, id_) for id_ in cells}
    if not any(counts.values()):
        return function
    action = function.action or use_case_meaning(function.name).verb
    whole = "R" if function.type != "EI" else "" if action == "delete" else "U" if action == "edit" else "C"
    fields = sum(max(1, counts[id_]) if whole and whole in letters else 1 for id_, letters in cells.items())
    return replace(function, fields=fields + _FRAME, files=len({file_of[id_] for id_ in cells if id_ in file_of}))


def _attributes(domain: Domain, class_id: str) -> int:
    lineage = [class_id]
    for id_ in lineage:
        lineage += [general for general in domain.classes[id_].general_ids if general not in lineage]
    return sum(len(domain.classes[id_].attributes) for id_ in lineage)
