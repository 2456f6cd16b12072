"""Say what a `[[merge]]` costs if it joins functions that a counter would keep apart."""

from collections.abc import Iterator, Sequence

from req2uml.corrections import Correction, Merge
from req2uml.elements.sizing.rules import WEIGHTS
from req2uml.ml.languages.records import Meaning
from req2uml.ml.records import FunctionType
from req2uml.model import Model
from req2uml.reconcile.meaning import use_case_meaning


def merge_costs(model: Model, corrections: Sequence[Correction]) -> Iterator[str]:
    merges = [each for each in corrections if isinstance(each, Merge) and each.use_cases]
    types = {
        use_case_meaning(goal.name).key: goal.function_type
        for entry in (model.entries.values() if merges else ())
        for goal in (entry.as_read or entry.reading).goals
    }
    for merge in merges:
        apart: dict[str, tuple[Meaning, FunctionType]] = {}
        for name in merge.use_cases or ():
            meaning = use_case_meaning(name)
            type_ = types.get(meaning.key)
            if type_ and all(type_ != other or meaning.contradicts(meant) for meant, other in apart.values()):
                apart[name] = meaning, type_
        if lost := sum(WEIGHTS[type_]["average"] for _, type_ in list(apart.values())[1:]):
            names = ", ".join(f"'{name}'" for name in apart)
            yield f"{merge.title} joins different functions ({names}), which takes {lost} points off the size."
