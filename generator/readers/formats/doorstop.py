"""A Doorstop tree: a folder for each document, and in it a YAML or Markdown file for each item."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import yaml

from req2uml.errors import Req2UmlError
from req2uml.options import ReadingOptions
from req2uml.readers import limits
from req2uml.readers.blocks import Record
from req2uml.readers.files import File, Found
from req2uml.readers.tables.table import read_records
from req2uml.readers.tables.tickets import plain
from req2uml.requirements import Skipped, Source

# It builds nothing but texts, lists and mappings, so the level 1.10 does not become 1.1.
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_MARKDOWN = re.compile(r"\s*(---+ *\n.*?\n)---+ *(?:\n|\Z)\s*(?:# +([^\n]*))?(.*)", re.DOTALL)
_TEST = re.compile(r"(?:TST|TESTS?|HLT|LLT)(?![A-Z])")


class _Item(NamedTuple):
    document: Path
    level: tuple[int, ...]
    uid: str
    source: Source
    fields: dict[str, str]

    def holds(self, flag: str) -> bool:
        return self.fields.get(flag, "true").strip().lower() in ("true", "yes", "on", "enabled", "1")


def read_parts(files: Sequence[File], options: ReadingOptions) -> list[Found]:
    """An item's headings are in other files."""
    document_of = cache(_document_of)
    items = [_item(file, document_of(Path(file.name).parent)) for file in files]
    skipped = {document for document in {item.document for item in items} if (document / ".doorstop.skip").exists()}
    headings: dict[tuple[Path, tuple[int, ...]], str] = {}
    found: list[Found] = []
    records = []
    for item in sorted(items, key=lambda item: item[:3]):
        text, header = item.fields.get("text", ""), item.fields.get("header", "")
        if item.document in skipped:
            found.append(Skipped("item of a skipped document", item.source, plain(text), item.uid))
        elif item.level[-1] == 0 and not item.holds("normative"):
            title = plain(header or text.strip().partition("\n")[0]).lstrip("# ")
            headings[item.document, item.level[:-1]] = title if item.holds("active") else ""
            found.append(Skipped("heading", item.source, title, item.uid))
        else:
            titles = (headings.get((item.document, item.level[:depth]), "") for depth in range(len(item.level)))
            records.append(Record(_fields(item), item.source, tuple(filter(None, titles))))
    return [*found, *read_records(records, options)]


def _fields(item: _Item) -> dict[str, str]:
    """Doorstop's `ref` points into the source code, and is no id."""
    own = {name: value for name, value in item.fields.items() if name not in ("ref", "header")}
    kind = "note" if not item.holds("normative") else "test" if _TEST.match(item.uid) else ""
    title = item.fields.get("header", "")
    return own | {"Key": item.uid, "Title": title, "Item type": kind, "Inactive": str(not item.holds("active"))}


def _document_of(folder: Path) -> Path:
    folder = folder.absolute()
    return next((above for above in (folder, *folder.parents) if (above / ".doorstop.yml").is_file()), folder)


def _item(file: File, document: Path) -> _Item:
    text, path = file.text(), Path(file.name)
    if path.suffix.lower() == ".md" and (parts := _MARKDOWN.fullmatch(text)):
        fields = _attributes(parts[1], file.name) | {"header": parts[2] or "", "text": parts[3].strip()}
    else:
        fields = _attributes(text, file.name)
    level = fields.get("level", "").strip() or "1.0"
    if not re.fullmatch(r"[0-9]{1,9}(?:\.[0-9]{1,9})*", level):
        raise Req2UmlError(f"{file.name}: the level '{level[:40]}' is no outline number. Write it like 1.2.")
    limits.check_nesting(level.count("."), file.name)
    return _Item(document, tuple(map(int, level.split("."))), path.stem, Source(file.name), fields)


def _attributes(text: str, name: str) -> dict[str, str]:
    """Those that are texts. Nothing else is walked, so aliases are never expanded."""
    try:
        # Building recurses, and in C would end the process.
        depth = 0
        for event in yaml.parse(text, _LOADER):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            limits.check_nesting(depth, name)
        item = yaml.load(text, _LOADER)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or getattr(error, "reason", "")
        place = Source(name, mark.line + 1 if mark else None)
        raise Req2UmlError(f"{place}: is not valid YAML ({cause}). Mend it; `doorstop` checks the tree.") from error
    if not isinstance(item, dict):
        raise Req2UmlError(f"{name}: is no Doorstop item, which has attributes such as `text:`. Move it elsewhere.")
    return {key: value for key, value in item.items() if isinstance(value, str) and value not in ("null", "~")}
