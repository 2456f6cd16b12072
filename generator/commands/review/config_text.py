"""Change the corrections in the text of `req2uml.toml`, and leave every other byte as it is.

tomlkit gets one table at a time: given the whole file, it would pull all tables of one name together.
"""

import re
import tomllib
from collections.abc import Iterator
from typing import Any

import tomlkit

from req2uml.corrections import CORRECTIONS
from req2uml.errors import Req2UmlError
from req2uml.options import with_underscores
from req2uml.reconcile.corrections.references import plain_reference

_BYTE_ORDER_MARK = "\ufeff"
_WIDEST_LIST = 80
_NO_SETTING = re.compile(r"""\s*(#(?!.*(\"\"\"|''')).*\s*)?""")


class Table:
    """The lines of one correction, from its header to its last key."""

    def __init__(self, text: str, name: str, values: dict[str, Any]) -> None:
        self.text, self.name, self.values = text, name, with_underscores(values)

    def names(self, key: str) -> list[str]:
        value = self.values.get(key, [])
        return list(value) if isinstance(value, list) else [value]

    def has(self, key: str, name: str) -> bool:
        return plain_reference(name) in map(plain_reference, self.names(key))

    def set(self, key: str, value: Any) -> None:
        """None removes the key."""
        if value == self.values.get(key):
            return
        document = tomlkit.parse(self.text)
        table: Any = document[self.name][0]
        spelt = next((each for each in table if each.replace("-", "_") == key), key)
        if value is None:
            del table[spelt]
        elif isinstance(value, list) and isinstance(table.get(spelt), list):
            _update_list(table[spelt], value)
        else:
            table[spelt] = _item(value)
        text = tomlkit.dumps(document)
        self.text = re.sub(r"\r?\n", "\r\n", text) if "\r\n" in self.text else text
        self.values = with_underscores(table.unwrap())


def _update_list(items: list[str], names: list[str]) -> None:
    """Name by name, since each may have a comment."""
    if len(items) != len(names):
        for index in reversed(range(len(items))):
            if items[index] not in names:
                del items[index]
    del items[len(names) :]
    for index, name in enumerate(names):
        if index == len(items):
            items.append(name)
        elif items[index] != name:
            items[index] = name


def _item(value: Any) -> Any:
    item = tomlkit.item(value)
    return item.multiline(True) if isinstance(value, list) and len(item.as_string()) > _WIDEST_LIST else item


class ConfigText:
    """`text` must be valid TOML."""

    def __init__(self, text: str) -> None:
        self._mark = _BYTE_ORDER_MARK * text.startswith(_BYTE_ORDER_MARK)
        self._newline = "\r\n" if "\r\n" in text else "\n"
        text = text.removeprefix(_BYTE_ORDER_MARK)
        self._parts = list(_parts(text if text.endswith("\n") or not text else text + self._newline))

    def __str__(self) -> str:
        return self._mark + "".join(part if isinstance(part, str) else part.text for part in self._parts)

    def tables(self, *names: str) -> list[Table]:
        return [part for part in self._parts if isinstance(part, Table) and (not names or part.name in names)]

    def append(self, name: str, values: dict[str, Any]) -> None:
        lines = tomlkit.dumps({key: _item(value) for key, value in values.items()})
        self._append(Table(f"[[{name}]]\n{lines}".replace("\n", self._newline), name, values))

    def _append(self, table: Table) -> None:
        is_apart = not self._parts or str(self).endswith(self._newline * 2)
        self._parts += [table] if is_apart else [self._newline, table]

    def remove(self, table: Table) -> None:
        """Its comments stay, and the blank line above it goes."""
        index = self._parts.index(table)
        comments = (line for line in _lines(table.text) if line.strip() and _NO_SETTING.fullmatch(line))
        self._parts[index] = "".join(comments)
        if index and isinstance(above := self._parts[index - 1], str) and not self._parts[index]:
            self._parts[index - 1] = re.sub(r"(?m)^\r?\n\Z", "", above)

    def take_back(self, before: "ConfigText", after: "ConfigText") -> None:
        """Undo the step from `before` to `after`, and keep what has been written since."""
        for added in after._lacking_in(before):
            if not (table := self._twin(added)):
                raise Req2UmlError(f"That [[{added.name}]] has been edited by hand since, so it stays as it is.")
            self.remove(table)
        for removed in before._lacking_in(after):
            self._append(removed)

    def _twin(self, table: Table) -> Table | None:
        return next((each for each in reversed(self.tables(table.name)) if each.values == table.values), None)

    def _lacking_in(self, other: "ConfigText") -> list[Table]:
        known = {repr((table.name, table.values)) for table in other.tables()}
        return [table for table in self.tables() if repr((table.name, table.values)) not in known]


def _lines(text: str) -> list[str]:
    return re.findall(r".*\n", text)


def _parts(text: str) -> Iterator[str | Table]:
    lines: list[str] = []
    for line in [*_lines(text), "["]:
        # Inside a list or a long text, a bracket starts no table.
        if lines and line.lstrip().startswith("[") and (document := _parsed("".join(lines))) is not None:
            name = next(iter(document), "")
            if name in CORRECTIONS and lines[0].lstrip().startswith("[["):
                end = max(number for number, each in enumerate(lines, 1) if not _NO_SETTING.fullmatch(each))
                yield Table("".join(lines[:end]), name, document[name][0])
                lines = lines[end:]
            yield "".join(lines)
            lines = []
        lines.append(line)


def _parsed(text: str) -> dict[str, Any] | None:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return None
