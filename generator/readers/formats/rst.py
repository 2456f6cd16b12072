"""reStructuredText, and the needs of sphinx-needs in it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from docutils import nodes

from req2uml.errors import Req2UmlError
from req2uml.options import ReadingOptions
from req2uml.readers import limits, wording
from req2uml.readers.blocks import Block, Record, aside
from req2uml.readers.documents.document import read_document
from req2uml.readers.files import File, Found
from req2uml.readers.formats import rst_tree, styled
from req2uml.readers.formats.grids import Cell, cell_text, table_parts
from req2uml.readers.formats.rst_tree import Directive
from req2uml.readers.formats.styled import Paragraph, Part, Run
from req2uml.readers.lines import Line, assemble
from req2uml.readers.markup import normalise
from req2uml.readers.tables.table import read_records
from req2uml.requirements import Requirement, Skipped, Source

# A project names its own types. These need no option to be known as needs.
_NEEDS = re.compile(r"need|spec|impl|test|story|user-?story|use-?case|\w*[-_]?req(?:uirement)?")
_NEED_OPTIONS = ("id", "status", "links")
# The argument of these is the start of their text.
_ADMONITIONS = "note tip hint important attention caution warning danger error seealso".split()
_SERIES = {"loweralpha": "a", "upperalpha": "A", "lowerroman": "i", "upperroman": "I"}
_ROLE = re.compile(r":?([\w:.+-]*?):?`(.*)`(?::[\w:.+-]+:)?", re.DOTALL)
_LONGEST_SUBSTITUTION = 200


def read(file: File, options: ReadingOptions) -> list[Found]:
    document = _Document(file.name, rst_tree.parse(file))
    blocks = list(assemble(document.parts(document.root, 0, 0)))
    if not document.needs:
        return read_document(blocks, options)
    found = [*read_records(document.needs, options), *_beside_needs(blocks, options)]
    return sorted(found, key=lambda item: item.source.line or 0 if isinstance(item, Requirement | Skipped) else 0)


def _beside_needs(blocks: list[Block], options: ReadingOptions) -> Iterator[Found]:
    """Where the authors mark their requirements, other text counts only if it says "shall" or the like."""
    for item in read_document(blocks, options) if any(block.kind != "heading" for block in blocks) else ():
        if isinstance(item, Requirement) and not wording.is_binding(item.text):
            yield Skipped("text beside needs", item.source, item.text)
        elif not (isinstance(item, Skipped) and "heading" in item.reason):
            yield item


class _Document:
    def __init__(self, file: str, root: nodes.document) -> None:
        self._file, self.root = file, root
        self._sections: tuple[str, ...] = ()
        self.needs: list[Record] = []

    def parts(self, parent: nodes.Element, indent: int, depth: int) -> Iterator[Part]:
        limits.check_nesting(depth, self._source(parent))
        for node in parent.children:
            if isinstance(node, nodes.Element):
                yield from self._parts_of(node, indent, depth + 1)

    def _parts_of(self, node: nodes.Element, indent: int, depth: int) -> Iterator[Part]:
        if isinstance(node, Directive):
            yield from self._directive(node, indent, depth)
        elif isinstance(node, nodes.section):
            yield from self._section(node, depth)
        elif isinstance(node, nodes.system_message):
            yield from self._unparsed(node)
        elif isinstance(node, nodes.literal_block | nodes.doctest_block):
            yield aside(styled.CODE, normalise(node.astext())[:200], self._source(node))
        elif isinstance(node, nodes.comment) and node.astext():
            # A directive with one colon too few is a comment.
            yield aside("comment", normalise(node.astext())[:200], self._source(node))
        elif isinstance(node, nodes.Invisible | nodes.footnote | nodes.citation) or node.tagname == "title":
            return
        elif isinstance(node, nodes.TextElement):
            yield from Paragraph(list(self._runs(node, Run(""))), self._source(node), indent=indent).parts()
        elif isinstance(node, nodes.tgroup):
            rows = (row for group in node.children for row in group.children if isinstance(row, nodes.row))
            yield from table_parts([[self._cell(entry, depth) for entry in row.children] for row in rows])
        elif isinstance(node, nodes.bullet_list | nodes.enumerated_list | nodes.field_list):
            yield from self._list(node, indent, depth)
        else:
            yield from self.parts(node, indent + 2 * isinstance(node, nodes.definition | nodes.block_quote), depth)

    def _section(self, section: nodes.section, depth: int) -> Iterator[Part]:
        outer, title = self._sections, section.children[0]
        runs = list(self._runs(title, Run("")))
        # A title's line is that of its underline.
        source = Source(self._file, max((title.line or 1) - 1, 1))
        headings = list(Paragraph(runs, source, level=len(outer) + 1).parts())
        self._sections = (*outer, *(part.text for part in headings))
        yield from headings
        yield from self.parts(section, 0, depth)
        self._sections = outer

    def _list(self, node: nodes.Element, indent: int, depth: int) -> Iterator[Part]:
        for count, item in enumerate(node.children, start=node.get("start", 1)):
            body, marker = item, "- "
            if isinstance(item, nodes.field):
                body, marker = item.children[1], f"{normalise(item.children[0].astext())}: "
            elif isinstance(node, nodes.enumerated_list):
                marker = styled.typed_marker(styled.counter(count, _SERIES.get(node["enumtype"], "1")))
            assert isinstance(body, nodes.Element)
            parts = list(self.parts(body, indent + 4, depth))
            if parts and isinstance(first := parts[0], Line) and first.indent == indent + 4:
                parts[0] = replace(first, text=marker + first.text, indent=indent + 2 * (body is item))
            elif body is not item:
                yield Line(marker.strip(), self._source(item), indent, after_gap=True)
            yield from parts

    def _cell(self, entry: nodes.Node, depth: int) -> Cell:
        assert isinstance(entry, nodes.Element)
        return Cell(list(self.parts(entry, 0, depth)), entry.get("morecols", 0) + 1, entry.get("morerows", 0) + 1)

    def _directive(self, node: Directive, indent: int, depth: int) -> Iterator[Part]:
        name, options, source = node["name"], node["options"], self._source(node)
        argument = normalise(re.sub(r":[\w:-]+:`([^`]*)`", r"\1", node["argument"]))
        if not node["is_prose"]:
            yield aside("included file" if name == "include" else styled.CODE, f"{name} {argument}"[:200], source)
        elif _NEEDS.fullmatch(name) or any(option in options for option in _NEED_OPTIONS):
            fields = {"id": options.get("id", ""), "type": _type(name), "status": options.get("status", "")}
            self.needs.append(Record(fields, source, self._sections))
            fields |= {"title": argument, "description": cell_text(self.parts(node, 0, depth))}
        else:
            if argument and name in (*_ADMONITIONS, "admonition", "topic", "rubric", "sidebar"):
                yield Line(argument, source, indent, after_gap=True, prominence=name not in _ADMONITIONS)
            yield from self.parts(node, indent, depth)

    def _unparsed(self, message: nodes.system_message) -> Iterator[Part]:
        """After an error, docutils keeps the text that it could not place only in its message."""
        text = "\n".join(block.astext() for block in message.findall(nodes.literal_block))
        if message["level"] < self.root.reporter.ERROR_LEVEL or not text:
            return
        source, cause = Source(self._file, message.get("line")), normalise(message.children[0].astext())
        if "table" in cause.lower() and ":file:" not in text and ":url:" not in text:
            raise Req2UmlError(f"{source}: the table is not valid reStructuredText ({cause[:150]}). Mend it.")
        if text.startswith(".. "):
            yield aside("directive that is not read", normalise(text)[:200], source)
        else:
            yield from (Line(line, source) for line in map(normalise, text.split("\n")) if line)

    def _runs(self, node: nodes.Node, look: Run) -> Iterator[Run]:
        if isinstance(node, nodes.Text):
            yield look._replace(text=node.astext().replace("\n", " "))
        elif isinstance(node, nodes.problematic) and (role := _ROLE.fullmatch(node.astext())):
            # Sphinx's roles are unknown to docutils. They show their text, without a target in angle brackets.
            text = normalise(role[2].rpartition(" <")[0] or role[2])
            yield look._replace(text=text, is_struck=role[1] in ("strike", "del", "strikethrough"))
        elif isinstance(node, nodes.substitution_reference):
            definition = self.root.substitution_defs.get(node["refname"])
            text = definition.astext() if definition is not None else ""
            yield look._replace(text=normalise(text) if 0 < len(text) <= _LONGEST_SUBSTITUTION else node.astext())
        elif not isinstance(node, nodes.footnote_reference | nodes.system_message):
            if isinstance(node, nodes.superscript | nodes.subscript):
                look = look._replace(height="superscript" if isinstance(node, nodes.superscript) else "subscript")
            look = look._replace(is_bold=look.is_bold or isinstance(node, nodes.strong))
            yield from (run for child in node.children for run in self._runs(child, look))

    def _source(self, node: nodes.Node) -> Source:
        while node.line is None and node.parent is not None:
            node = node.parent
        return Source(self._file, node.line)


def _type(name: str) -> str:
    """As a tracker would call it."""
    return "task" if name == "impl" else "test" if re.search(r"(?:^|[-_])test|test$|^tc$", name) else name
