"""Add a correction to a file as a person would: where an earlier one says otherwise, that one changes."""

from collections.abc import Callable, Collection, Iterator

from req2uml.commands.review.config_text import ConfigText, Table
from req2uml.reconcile.corrections.references import plain_reference

_KINDS = {"use_case": "use_cases", "actor": "actors", "package": "packages", "domain_class": "domain_classes"}
_ENDS = {"association": ("actor", "use_case"), "generalization": ("actor", "actor")}

IsRead = Callable[[str, str], bool]
"""Whether an element of this kind has this name without any correction."""


def amend(file: ConfigText, new: Table, is_read: IsRead) -> None:
    subject = next((key for key in ("requirement", *_KINDS, "name") if key in new.values), "")
    if new.name in ("relate", "unrelate"):
        is_done = _cancel_opposite(file, new)
    elif new.name == "rename":
        is_done = _rename_again(file, new, subject, is_read)
    elif new.name == "split":
        is_done = _undo_merge(file, new, _KINDS[subject])
    elif new.name == "summary":
        is_done = _regroup(file, new, is_read)
    else:
        is_done = False
    if new.name == "move":
        for earlier in file.tables("move"):
            _take_out(file, earlier, subject, new.names(subject))
    if new.name == "read" and new.values.get("use_cases"):
        _make_functional(file, new.values["requirement"])
    if is_done or any(earlier.values == new.values for earlier in file.tables(new.name)):
        return
    if new.name in ("read", "rename", "retype", "split", "summary", "add") and (
        same := [earlier for earlier in file.tables(new.name) if earlier.has(subject, new.values[subject])]
    ):
        for key in (key for key in new.values if key != subject):
            for earlier in same[:-1]:
                earlier.set(key, new.values[key] if key in earlier.values else None)
            kept = same[-1].names(key) if new.name == "add" else []
            same[-1].set(key, list(dict.fromkeys(kept + new.names(key))) if kept else new.values[key])
    else:
        file.append(new.name, new.values)


def _take_out(file: ConfigText, table: Table, key: str, names: Collection[str], fewest: int = 1) -> None:
    going = set(map(plain_reference, names))
    staying = [name for name in table.names(key) if plain_reference(name) not in going]
    if staying == table.names(key):
        return
    if len(staying) < fewest:
        file.remove(table)
    else:
        table.set(key, staying)


def _cancel_opposite(file: ConfigText, new: Table) -> bool:
    opposites = [
        table
        for table in file.tables("unrelate" if new.name == "relate" else "relate")
        if all(table.has(key, new.values[key]) for key in ("type", "source", "target"))
    ]
    for table in opposites:
        file.remove(table)
    return bool(opposites)


def _make_functional(file: ConfigText, requirement: str) -> None:
    """A requirement of another kind would get none of the use cases."""
    for table in file.tables("retype"):
        if table.has("requirement", requirement) and table.values.get("kind") in ("quality", "other"):
            if len(table.values) > 2:
                table.set("kind", None)
            else:
                file.remove(table)


def _undo_merge(file: ConfigText, split: Table, key: str) -> bool:
    parts = split.names("into")
    merges = [table for table in file.tables("merge") if all(table.has(key, name) for name in parts)]
    for table in merges:
        first = plain_reference(table.names(key)[0])
        _take_out(file, table, key, [name for name in parts if plain_reference(name) != first], fewest=2)
    return bool(merges)


def _regroup(file: ConfigText, new: Table, is_read: IsRead) -> bool:
    # Summaries are made before they are renamed.
    for rename in file.tables("rename"):
        if "use_case" in rename.values and rename.has("to", new.values["name"]):
            new.set("name", rename.values["use_case"])
    is_made_by_hand, is_done = not is_read("use_case", new.values["name"]), False
    for earlier in file.tables("summary"):
        if not earlier.has("name", new.values["name"]):
            _take_out(file, earlier, "use_cases", new.names("use_cases"))
        elif is_made_by_hand and not new.values["use_cases"]:
            file.remove(earlier)
            is_done = True
    return is_done


def _rename_again(file: ConfigText, new: Table, kind: str, is_read: IsRead) -> bool:
    """A name that a rename gave is changed there, and wherever other corrections use it."""
    old, name = new.values[kind], new.values["to"]
    givers = [table for table in file.tables("rename") if kind in table.values and table.has("to", old)]
    if not givers:
        return False
    is_only_given = not is_read(kind, old) or all(table.has(kind, old) for table in givers)
    if not is_read(kind, old):
        for table in file.tables():
            for key in _keys_that_name(table, kind):
                names = [_renamed(each, old, name, is_path=kind == "package") for each in table.names(key)]
                table.set(key, names if isinstance(table.values[key], list) else names[0])
    for table in givers:
        table.set("to", name)
        if table.values[kind] == name:
            file.remove(table)
    return is_only_given


def _renamed(text: str, old: str, new: str, *, is_path: bool) -> str:
    if plain_reference(text) == plain_reference(old):
        return new
    if is_path and "/" in text:
        return "/".join(_renamed(part, old, new, is_path=False) for part in text.split("/"))
    return text


def _keys_that_name(table: Table, kind: str) -> Iterator[str]:
    keys = [kind, _KINDS[kind]]
    keys += ["into", "names"] if kind in table.values else []
    keys += ["to"] if (table.name, kind) == ("move", "package") else []
    keys += ["name"] if kind == "use_case" else []
    ends = _ENDS.get(table.values.get("type", ""), ("use_case", "use_case"))
    keys += [key for key, end in zip(("source", "target"), ends, strict=True) if end == kind]
    return (key for key in keys if key in table.values)
