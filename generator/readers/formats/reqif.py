"""ReqIF and ReqIFZ, as DOORS, Polarion and Enterprise Architect write them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import NamedTuple

from req2uml.ml.tallies import collected
from req2uml.options import ReadingOptions
from req2uml.readers import limits, wording
from req2uml.readers.blocks import Record
from req2uml.readers.documents.matter import without_matter
from req2uml.readers.files import File, Found
from req2uml.readers.formats import safe_xml
from req2uml.readers.formats.safe_xml import Element, local_name
from req2uml.readers.markup import is_tag
from req2uml.readers.tables.columns import is_aside, keyword, role_of
from req2uml.readers.tables.table import read_records
from req2uml.readers.tables.terms import HEADINGS, LEFT_OUT, STORIES
from req2uml.readers.tables.tickets import plain
from req2uml.requirements import Skipped, Source

_WITH_PARAGRAPHS = ("text", "description", "criteria", None)
_TELLING_TYPES = HEADINGS | STORIES | LEFT_OUT.keys()
_UNSHOWN = ("object", "del", "s", "strike")


class _Object(NamedTuple):
    """`fields` has the attributes by their names; the rest is what they amount to."""

    fields: dict[str, str]
    source: Source
    title: str
    text: str
    is_heading: bool


def read(file: File, options: ReadingOptions) -> list[Found]:
    with file.parsing("ReqIF"):
        placed = [entry for data in _documents(file) for entry in _placed(safe_xml.parse(data, file.name), file.name)]
    found: list[Found] = []
    records = []
    only_titles = not any(item.text for item, _, _ in placed)
    if only_titles and placed and not options.text_column:
        found.append(f"{file.name}: no object has a text, so the titles at the lowest level are read as requirements.")
    for item, above, is_leaf in placed:
        if item.is_heading and not wording.is_binding(plain(item.text)) and not (only_titles and is_leaf):
            found.append(Skipped("heading", item.source, item.title, item.fields["Key"]))
        else:
            records.append(Record(item.fields, item.source, above))
    return without_matter([*found, *read_records(records, options)])


def _documents(file: File) -> list[bytes]:
    if not file.data.startswith(b"PK"):
        return [file.data]
    archive = file.archive()
    names = (name for name in archive.namelist() if name.lower().endswith(".reqif") and "__MACOSX" not in name)
    return [archive.read(name) for name in sorted(names)]


def _placed(root: Element, file: str) -> Iterator[tuple[_Object, tuple[str, ...], bool]]:
    """Each object once, in the order of its specification, with the titles above it and whether it is a leaf."""
    names = {key: element.get("LONG-NAME", "") for element in root.iter() if (key := element.get("IDENTIFIER"))}
    unplaced = {element.get("IDENTIFIER", ""): element for element in root.iter("{*}SPEC-OBJECT")}
    defaults = {
        kind.get("IDENTIFIER"): _attributes(kind.iterfind("{*}SPEC-ATTRIBUTES/*/{*}DEFAULT-VALUE/*"), names)
        for kind in root.iter("{*}SPEC-OBJECT-TYPE")
    }
    values = {
        key: defaults.get(_type_of(element), {}) | _attributes(element.iterfind("{*}VALUES/*"), names)
        for key, element in unplaced.items()
    }
    by_type = collected((_type_of(element), values[key]) for key, element in unplaced.items())
    custom = {kind: _text_attribute(objects) for kind, objects in by_type.items()}

    def object_of(element: Element, prefix: str) -> _Object:
        fields, kind = values[element.get("IDENTIFIER", "")], _type_of(element)
        return _object(element, fields, names.get(kind, ""), custom[kind], prefix, file)

    def walk(
        parent: Element, above: tuple[str, ...], prefix: str, depth: int
    ) -> Iterator[tuple[_Object, tuple[str, ...], bool]]:
        limits.check_nesting(depth, file)
        for node in parent.iterfind("{*}CHILDREN/{*}SPEC-HIERARCHY"):
            inner = above
            if (element := unplaced.pop(node.findtext("{*}OBJECT/*", "").strip(), None)) is not None:
                item = object_of(element, prefix)
                yield item, above, node.find("{*}CHILDREN/*") is None
                if item.title and (item.is_heading or not wording.is_statement(plain(item.text))):
                    inner = (*above, item.title)
            yield from walk(node, inner, prefix, depth + 1)

    specifications = list(root.iter("{*}SPECIFICATION"))
    for specification in specifications:
        title = plain(specification.get("LONG-NAME", "")) if len(specifications) > 1 else ""
        prefix = plain(_attributes(specification.iterfind("{*}VALUES/*"), names).get("ReqIF.Prefix", ""))
        yield from walk(specification, (title,) if title else (), prefix, 0)
    yield from ((object_of(element, ""), (), True) for element in unplaced.values())


def _type_of(element: Element) -> str:
    return str(element.findtext("{*}TYPE/*", "")).strip()


def _text_attribute(objects: Sequence[dict[str, str]]) -> str:
    """Where no object of a type has a text by a known name: the attribute that is most like one."""
    scores: Counter[tuple[str, bool]] = Counter()
    for fields in objects:
        for name, value in fields.items():
            role = role_of(name)
            if role in ("text", "description") and value:
                return ""
            if not role and not is_aside(name) and not name.startswith("ReqIF.") and " " in (text := plain(value)):
                scores[name, True] += wording.is_statement(text)
                scores[name, False] += wording.ends_sentence(text) or wording.is_command(text)
    best = max((name for name, _ in scores), key=lambda name: (scores[name, True], scores[name, False]), default="")
    return best if scores[best, True] or 2 * scores[best, False] > len(objects) else ""


def _object(element: Element, fields: dict[str, str], kind: str, custom: str, prefix: str, file: str) -> _Object:
    """`kind` is the name of the object's type, and `custom` that of the attribute with the type's texts."""
    identifier = element.get("IDENTIFIER", "")
    by_role = {role_of(name): value for name, value in sorted(fields.items(), key=_is_standard) if value.strip()}
    # Enterprise Architect's attributes have no names, and its ids and titles are those of the XML element.
    unknown = (value for name, value in fields.items() if not role_of(name) and wording.is_binding(plain(value)))
    own_text = by_role.get("text") or by_role.get("description") or element.get("DESC") or fields.get(custom)
    text = own_text or next(unknown, "")
    title = plain(by_role.get("heading") or by_role.get("title") or element.get("LONG-NAME", ""))
    own_id = plain(by_role.get("id", ""))
    # DOORS gives all objects of a module one type, and tells them apart by an attribute.
    kinds = (value for name, value in fields.items() if role_of(name) == "type")
    kind = next((value for value in kinds if keyword(value) in _TELLING_TYPES), kind)
    is_heading = keyword(kind) in HEADINGS or ("heading" in by_role and not text and "requirement" not in kind.lower())
    title = title or (plain(text) if is_heading else "")
    fields = {name: value for name, value in fields.items() if role_of(name) != "heading"}
    fields |= {
        "Key": prefix + own_id if own_id.isdigit() else own_id or identifier,
        "Requirement text": text,
        "Title": title,
        "Item type": "Requirement" if is_heading else kind,
    }
    return _Object(fields, Source(file, object_id=identifier), title, text, is_heading)


def _is_standard(attribute: tuple[str, str]) -> bool:
    return attribute[0].startswith("ReqIF.")


def _attributes(values: Iterable[Element], names: dict[str, str]) -> dict[str, str]:
    attributes = {}
    for value in values:
        # A default value stands within its definition.
        definition = value.findtext("{*}DEFINITION/*", "").strip() or value.xpath("string(../../@IDENTIFIER)")
        choices = (names.get((choice.text or "").strip(), "") for choice in value.iterfind("{*}VALUES/*"))
        rich = value.find("{*}THE-VALUE")
        text = value.get("THE-VALUE") or ", ".join(choices) if rich is None else f"<div>{_html(rich)}</div>"
        name, shown = names.get(definition) or definition, plain(text)
        attributes[name] = text if shown and role_of(name) in _WITH_PARAGRAPHS else shown
    return attributes


def _html(element: Element) -> str:
    """XHTML without its prefixes and attributes, pictures, attachments and deleted text."""
    name = local_name(element)
    if name in _UNSHOWN or "line-through" in element.get("style", ""):
        return ""
    inner = escape(element.text or "") + "".join(_html(child) + escape(child.tail or "") for child in element)
    return "<br>" if name == "br" else f"<{name}>{inner}</{name}>" if is_tag(name) else inner
