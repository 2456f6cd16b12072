"""The logical files among the domain's classes, and the fields (DETs) and files (FTRs) of each transaction.

A class's kinds and dependent parts are records of its file.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from req2uml.elements.classes.access import Matrix, by_class
from req2uml.elements.classes.passages import term_key
from req2uml.elements.sizing.data import Candidate, comes_from_elsewhere, data_key, is_derived
from req2uml.elements.sizing.records import Function
from req2uml.ml.languages import language_of
from req2uml.ml.tallies import grouped
from req2uml.model import Domain, DomainClass, Model
from req2uml.reconcile.meaning import actor_meaning, use_case_meaning

# IFPUG counts one field for starting a transaction and one for its messages.
_FRAME = 2
# These make something, which the system need not keep.
_LOOSE = frozenset("write make open send give take provide specify invite request report plan build generate".split())


class Files:
    """The classes whose keys are `declared` are files of their own."""

    def __init__(self, model: Model, matrix: Matrix, functions: Sequence[Function], declared: Collection[str]) -> None:
        self._model, self._matrix, self._declared = model, matrix, declared
        self._classes = {id_: each for id_, each in model.domain.classes.items() if not each.is_obsolete}
        self._functions = grouped(functions, lambda function: function.use_case_id)
        self._uses = by_class({id_: cells for id_, cells in matrix.items() if id_ in self._functions})
        self._roles = {actor_meaning(actor.name) for actor in model.actors.values()}
        self._near: dict[str, dict[str, bool]] = defaultdict(dict)
        for each in model.domain.associations.values():
            if (first := each.ends[0]) != (second := each.ends[1]) and self._classes.keys() >= {first, second}:
                words = language_of(each.name).classes
                self._near[second][first] = bool(words.HAS_PARTS.fullmatch(each.name))
                self._near[first][second] = bool(words.IS_PART.fullmatch(each.name))

    def candidates(self) -> Iterator[tuple[str, Candidate]]:
        """Each with its key among the declared data."""
        by_key = {term_key(name): id_ for id_, each in self._classes.items() for name in (*each.spellings, each.name)}
        owners = {id_: self._owner(each, by_key) for id_, each in self._classes.items()}
        groups = defaultdict(list)
        for id_, each in self._classes.items():
            chain = [id_]
            while (owner := owners[chain[-1]]) and owner not in chain:
                chain.append(owner)
            groups[min(chain[chain.index(owner) :]) if owner else chain[-1]].append(each)
        for id_, members in groups.items():
            yield self._key(self._classes[id_]), self._candidate(self._classes[id_], members)

    def _key(self, each: DomainClass) -> str:
        keys = [data_key(name) for name in (each.name, *(each.spellings if self._declared else ()))]
        return next((key for key in keys if key in self._declared), keys[0])

    def _owner(self, each: DomainClass, by_key: Mapping[tuple[str, ...], str]) -> str | None:
        if self._key(each) in self._declared:
            return None
        if generals := [id_ for id_ in each.general_ids if id_ in self._classes]:
            return generals[0]
        key, near = term_key(each.name), self._near[each.id]
        is_part = key[-1] in language_of(each.name).classes.PARTS
        is_own = self._is_role(each) or any(letters.startswith("C") for letters in self._uses[each.id].values())
        if (named := by_key.get(key[:-1])) and named != each.id and (is_part or not is_own):
            return named
        wholes = [id_ for id_, is_whole in near.items() if is_whole]
        if len(wholes) == 1 and (is_part or not is_own):
            return wholes[0]
        # It hangs on one class, and no function is about it.
        hooks = [id_ for id_ in near if not (is_part and self._is_role(self._classes[id_]))] or list(near)
        is_leaf = len(hooks) == 1 and (is_part or not (self._uses[each.id] or each.attributes or self._is_role(each)))
        return hooks[0] if is_leaf and len(self._near[hooks[0]]) + is_part > 1 else None

    def _is_role(self, each: DomainClass) -> bool:
        return actor_meaning(each.name) in self._roles

    def _candidate(self, head: DomainClass, members: list[DomainClass]) -> Candidate:
        letters: dict[str, str] = defaultdict(str)
        for member in members:
            for use_case_id, cell in self._uses[member.id].items():
                letters[use_case_id] += cell
        used_by = [function for id_ in letters for function in self._functions[id_]]
        ids = {member.id for member in members}
        attributes = sum(len(member.attributes) for member in members)
        links = len({other for id_ in ids for other in self._near[id_]} - ids)
        found = Candidate(head.name, used_by, class_ids=(head.id, *sorted(ids - {head.id})))
        found.fields = attributes + links if attributes else None
        changes = {
            id_: cell for id_, cell in letters.items() if cell.strip("R") and self._functions[id_][0].type == "EI"
        }
        is_code = term_key(head.name)[-1] in language_of(head.name).classes.CODES and attributes <= 2
        if is_code or (is_derived(head.name) and (attributes < 2 or not changes)):
            return found
        if not changes and any(comes_from_elsewhere(function.name, head.name) for function in used_by):
            found.type, found.is_doubtful = "EIF", True
        elif self._is_kept(head, changes, len(letters), attributes):
            found.type, found.is_doubtful = "ILF", not changes or (len(used_by) == 1 and not attributes)
        else:
            found.is_possible = True
        return found

    def _is_kept(self, head: DomainClass, changes: Mapping[str, str], uses: int, attributes: int) -> bool:
        """`changes` are the letters of the EIs among the `uses`."""
        name, words, done = (
            " ".join(term_key(head.name)),
            language_of(head.name).classes,
            set("".join(changes.values())),
        )
        verbs = {id_: _verb(self._functions[id_][0]) for id_, cell in changes.items() if "C" in cell}
        # All that "Add flag to boat" shows is a field of the boat.
        is_stored = any(
            verb not in _LOOSE and (verb != "add" or uses > 1 or len(self._matrix[id_]) == 1)
            for id_, verb in verbs.items()
        )
        if any(name in each for each in (words.PARTS, words.RECORDS, words.VALUES, words.VAGUE)):
            # A "version" or an "entry" is mostly a piece of some other file.
            is_busy = "C" in done or len(changes) > 2
            return {"C", "D"} <= done or attributes > (0 if is_busy else 3)
        if self._is_role(head):
            return is_stored or "D" in done or (bool(changes) and attributes > 1)
        # With attributes the system must keep it, though no function may say how.
        return is_stored or (bool(verbs) and uses > 1) or "D" in done or attributes + bool(changes) > 1


def _verb(function: Function) -> str:
    return function.action or use_case_meaning(function.name).verb


def with_fields(
    function: Function, attributes: Mapping[str, int], matrix: Matrix, file_of: Mapping[str, str]
) -> Function:
    """A class that is only looked up, deleted or changed in some other way than by editing gives one field."""
    cells = matrix.get(function.use_case_id, {})
    if not any(map(attributes.get, cells)):
        return function
    action = _verb(function)
    whole = "R" if function.type != "EI" else "" if action == "delete" else "U" if action == "edit" else "C"
    fields = sum(max(1, attributes[id_]) if whole and whole in letters else 1 for id_, letters in cells.items())
    return replace(function, fields=fields + _FRAME, files=len({file_of[id_] for id_ in cells if id_ in file_of}))


def attribute_count(domain: Domain, class_id: str) -> int:
    lineage = [class_id]
    for id_ in lineage:
        lineage += [general for general in domain.classes[id_].general_ids if general not in lineage]
    return sum(len(domain.classes[id_].attributes) for id_ in lineage)
