"""Find corrections that ask for different things at once, of which only one can apply."""

from collections.abc import Iterable, Iterator

from req2uml.corrections import Correction, Move, Read, Relate, Rename, Retype, Split, Unrelate
from req2uml.reconcile.corrections.references import plain_reference

_TARGETS = ("requirement", "use_case", "actor", "package", "domain_class")


def contradictions(corrections: Iterable[Correction]) -> Iterator[tuple[Correction, Correction]]:
    """Each with the earlier one that it contradicts."""
    said: dict[tuple[str, ...], tuple[object, Correction]] = {}
    for correction in corrections:
        for subject, value in _statements(correction):
            earlier_value, earlier = said.setdefault(subject, (value, correction))
            if earlier_value != value:
                yield correction, earlier


def _statements(correction: Correction) -> Iterator[tuple[tuple[str, ...], object]]:
    if isinstance(correction, Relate | Unrelate):
        yield (correction.type, *map(plain_reference, (correction.source, correction.target))), type(correction)
    elif isinstance(correction, Read | Rename | Move | Retype | Split):
        values = {key: value for key, value in vars(correction).items() if value is not None and key != "place"}
        [target] = values.keys() & _TARGETS
        name = plain_reference(values.pop(target))
        yield from (((type(correction).__name__, target, name, key), value) for key, value in values.items())
