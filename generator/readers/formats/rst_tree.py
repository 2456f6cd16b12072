"""reStructuredText to docutils' tree, without running the directives of Sphinx, its extensions or docutils."""

import re

from docutils import frontend, nodes, utils
from docutils.parsers import rst
from docutils.parsers.rst import directives

from req2uml.errors import Req2UmlError
from req2uml.readers import limits
from req2uml.readers.files import File

_ANY = "req2uml-any"
# All but those that build tables are renamed, so that one class takes them whatever the project has configured.
_DIRECTIVE = re.compile(r"^((?:[ \t]|[-*+] )*+\.\. +)(?!(?:list-|csv-)?table ?::)(\w[\w:.+-]*?) ?::(?=\s|\Z)", re.M)
_OPTION = re.compile(r":([\w -]+):(?:\s+(.*))?")
_TEMPLATE_LINE = re.compile(r"^[ \t]*\{[%#].*[%#]\}[ \t]*$", re.MULTILINE)
_NOT_PROSE = re.compile(
    r"code(?:-block)?|sourcecode|(?:literal)?include|raw|math|uml|plantuml|mermaid|graphviz|(?:di)?graph|image|figure|"
    r"toctree|contents|index|meta|role|todo|doctest|auto\w+|need\w+"
)
_LONGEST_LINE = 10 * limits.REQUIREMENT_LENGTH


class Directive(nodes.General, nodes.Element):
    """Has a `name`, an `argument` and `options`. Its children are its content, if that `is_prose`."""


class _AnyDirective(rst.Directive):
    has_content = True

    def run(self) -> list[nodes.Node]:
        name, _, argument = self.content[0].partition(" ")
        fields = {"": argument}
        key, start = "", 1
        # The argument and each option may be wrapped. Authors forget the empty line before the content.
        for line in self.content.data[1:]:
            if option := _OPTION.fullmatch(line):
                key = option[1].lower()
                fields[key] = option[2] or ""
            elif line.strip() and (line[0] == " " or (not key and not line.startswith(".. "))):
                fields[key] += f" {line.strip()}"
            else:
                break
            start += 1
        is_prose = not _NOT_PROSE.fullmatch(name := name.lower())
        node = Directive(name=name, argument=fields.pop("").strip(), options=fields, is_prose=is_prose)
        node.line = self.lineno
        if is_prose:
            self.state.nested_parse(self.content[start:], self.content_offset + start, node)
        return [node]


directives.register_directive(_ANY, _AnyDirective)


def parse(file: File) -> nodes.document:
    # With a pasted no-break space after its colons, a directive would be a comment.
    text = _TEMPLATE_LINE.sub("", file.text().replace("\xa0", " "))
    text = _DIRECTIVE.sub(rf"\1{_ANY}:: \2", text)
    for number, line in enumerate(text.split("\n"), start=1):
        if len(line) > _LONGEST_LINE:
            raise Req2UmlError(f"{file.name}:{number}: has more than {_LONGEST_LINE:,} characters. Break the line.")
    settings = frontend.get_default_settings(rst.Parser)
    settings.file_insertion_enabled = settings.raw_enabled = False
    settings.report_level = settings.halt_level = utils.Reporter.SEVERE_LEVEL + 1
    settings.trim_footnote_reference_space = True
    settings.line_length_limit = limits.FILE_SIZE
    document = utils.new_document(file.name, settings)
    with file.parsing("reStructuredText"):
        try:
            rst.Parser().parse(text, document)
        except RecursionError as error:
            raise limits.too_deep(file.name) from error
    return document
