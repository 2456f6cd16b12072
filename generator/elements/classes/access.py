"""Which use case creates, reads, updates and deletes which class.

It follows from what the `.uml` file holds, so that the file gives the same size as the requirements behind it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from req2uml.elements.classes.passages import LONGEST_NAME, term_key
from req2uml.ml.languages import language_of
from req2uml.ml.languages.actions import CONTROLLING, CREATING, DELETING, MANAGING
from req2uml.ml.languages.records import Key
from req2uml.ml.records import FunctionType
from req2uml.ml.tallies import collected
from req2uml.model import Domain, Model, UseCase
from req2uml.reconcile.meaning import use_case_meaning

LETTERS = {"C": "creates", "R": "reads", "U": "updates", "D": "deletes"}
Matrix = dict[str, dict[str, str]]
"""Some of the letters CRUD, by the id of a use case and then that of a class."""


@lru_cache(maxsize=1024)
def in_order(letters: str) -> str:
    return "".join(letter for letter in LETTERS if letter in letters)


def letters_of(name: str, function_type: FunctionType | None) -> str:
    """What a use case does to its object."""
    verb = use_case_meaning(name).verb
    if function_type in ("EO", "EQ") or verb in CONTROLLING:
        return "R"
    if verb in MANAGING:
        return "CRUD"
    return "C" if verb in CREATING else "D" if verb in DELETING else "U" if function_type else "R"


def access(model: Model) -> Matrix:
    """Only the use cases that touch a class have a row, and no summary that merely gathers others."""
    finder = _Finder(model.domain)
    steps = collected((key, (each.id, does)) for each in model.domain.classes.values() for key, does in each.steps)
    matrix: Matrix = {}
    for use_case in model.use_cases.values() if model.domain.classes else ():
        cells: dict[str, str] = defaultdict(str)
        stepped = (cell for key in use_case.requirement_keys for cell in steps.get(key, ()))
        for id_, letters in (*finder.cells(use_case), *stepped):
            cells[id_] = in_order(cells[id_] + letters)
        if cells and not use_case.is_obsolete and not use_case.only_gathers:
            matrix[use_case.id] = dict(cells)
    return matrix


def by_class(matrix: Matrix) -> Matrix:
    columns: Matrix = defaultdict(dict)
    for use_case_id, cells in matrix.items():
        for class_id, letters in cells.items():
            columns[class_id][use_case_id] = letters
    return columns


class _Finder:
    def __init__(self, domain: Domain) -> None:
        classes = domain.classes.values()
        self._classes = {"".join(term_key(name)): each.id for each in classes for name in each.spellings}
        self._classes |= {"".join(term_key(each.name)): each.id for each in classes}
        owners = defaultdict(set)
        for each in classes:
            for attribute in each.attributes:
                owners["".join(term_key(attribute.name))].add(each.id)
        self._owners = {name: min(found) for name, found in owners.items() if len(found) == 1}

    def cells(self, use_case: UseCase) -> Iterator[tuple[str, str]]:
        name, language = use_case.name, language_of(use_case.name)
        thing, verb = language.things.object_of(name), use_case_meaning(name).verb
        letters = letters_of(name, use_case.function_type)
        # To add or delete a part of something updates it.
        partly = letters if letters == "R" else "RU" if verb in MANAGING else "U"
        found = list(self._named(thing.words))
        if found:
            id_, end = found[0]
            is_whole = all(word in language.classes.NO_CLASS for word in thing.words[end:])
            yield id_, letters if is_whole else partly
        elif owner := self._owners.get("".join(thing.words)):
            yield owner, partly
        # "Book room" makes a booking, and "Rate driver" a rating.
        if use_case.function_type == "EI":
            # "Schedule race" makes the race, and no schedule.
            made = (n for n in language.classes.results_of(name) if not (found and letters == "C" and n == verb))
            yield from ((self._classes[n], "C") for n in made if n in self._classes)
        others = (id_ for id_, _ in self._named(use_case_meaning(name).words))
        yield from ((id_, "R") for id_ in others if not found or id_ != found[0][0])

    def _named(self, words: Key) -> Iterable[tuple[str, int]]:
        """The classes in the words, the last first, each with the place where its name ends."""
        end = len(words)
        while end:
            for start in range(max(0, end - LONGEST_NAME), end):
                if id_ := self._classes.get("".join(words[start:end])):
                    yield id_, end
                    break
            end = start
