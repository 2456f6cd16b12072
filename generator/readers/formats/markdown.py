"""Markdown, with GitHub's tables, task lists and strikethrough."""

import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token

from req2uml.options import ReadingOptions
from req2uml.readers import limits, wording
from req2uml.readers.blocks import Block, Row, aside, heading
from req2uml.readers.documents.document import read_document
from req2uml.readers.files import File, Found
from req2uml.readers.lines import Line, assemble, mark_full_lines
from req2uml.readers.markup import normalise, without_markup, without_tags
from req2uml.requirements import Source

_FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n|[ -] .*\n)+---\n")
_CONTENTS_ENTRY = re.compile(r"(?:[\d.]+ )?\[[^\[\]]+\]\(#[^()]*\)")


def read(file: File, options: ReadingOptions) -> list[Found]:
    text = _FRONT_MATTER.sub(lambda matter: "\n" * matter[0].count("\n"), file.text())
    # Markdown would take indented text for code. The parser drops what is nested beyond its own limit.
    parser = MarkdownIt("commonmark", {"maxNesting": 4 * limits.NESTING}).enable(["table", "strikethrough"])
    parts = list(_parts(parser.disable("code").parse(text), file.name))
    mark_full_lines([part for part in parts if isinstance(part, Line)])
    return read_document(assemble(parts), options)


def _parts(tokens: Sequence[Token], name: str) -> Iterator[Line | Block]:
    """Lines as they would be typed in plain text, since authors put one story on each, and finished blocks."""
    rows: list[Row] = []
    marker = ""
    indent = 0
    for index, token in enumerate(tokens):
        source = Source(name, token.map[0] + 1 if token.map else None)
        limits.check_nesting(token.level // 2, source)
        opening = tokens[index - 1]
        if token.type == "list_item_open":
            marker, indent = f"{token.info}. " if token.info else "- ", indent + 2
        elif token.type == "list_item_close":
            marker, indent = "", indent - 2
        elif token.type == "tr_open":
            rows.append(Row([], source))
        elif token.type == "table_close":
            yield Block("table", "", rows[0].source, rows=rows)
            rows = []
        elif token.type in ("fence", "html_block"):
            yield from _verbatim(token, source, indent)
        elif token.type == "inline" and rows:
            rows[-1] = rows[-1]._replace(cells=[*rows[-1].cells, _text(token).replace("\v", "\n")])
        elif token.type == "inline":
            yield from _inline(token, opening, source, marker, indent)
            marker = ""


def _inline(token: Token, opening: Token, source: Source, marker: str, indent: int) -> Iterator[Line | Block]:
    text = _text(token)
    # A rule straight under a few lines makes them all a heading.
    if opening.type == "heading_open" and "\n" not in text:
        yield heading(normalise(text), source, int(opening.tag[1]))
    elif _CONTENTS_ENTRY.fullmatch(token.content):
        yield aside("table of contents", normalise(text), source)
    else:
        raw_lines = token.content.split("\n")
        for offset, content in enumerate(map(normalise, text.split("\n"))):
            place = Source(source.file, (source.line or 1) + offset)
            raw = raw_lines[min(offset, len(raw_lines) - 1)].strip()
            if "~~" in raw and wording.word_count(re.sub(r"\S*\d\S*|\W", " ", content)) == 0:
                yield aside("struck through", normalise(raw.replace("~~", "")), place)
            elif content:
                is_bold = bool(re.fullmatch(r"(\*\*|__)[^*]+\1:?", raw)) and wording.is_title(content)
                start = marker if offset == 0 else ""
                yield Line(start + content, place, indent + 2 * bool(indent and not start), offset == 0, False, is_bold)


def _verbatim(token: Token, source: Source, indent: int) -> Iterator[Line | Block]:
    """A fence is code, unless it holds stories, scenarios or mostly requirements."""
    is_fence = token.type == "fence"
    content = token.content if is_fence else without_markup(token.content)
    lines = [normalise(line) for line in content.split("\n")]
    is_worded = any(wording.is_story(line) or wording.is_test_step(line) for line in lines)
    is_worded = is_worded or 2 * sum(map(wording.is_binding, lines)) >= sum(map(bool, lines))
    if is_fence and not (is_worded and token.info.strip() in ("", "text", "txt", "plain", "gherkin", "feature")):
        yield aside("code or diagram", normalise(content)[:200], source)
        return
    for offset, line in enumerate(lines):
        if line:
            number = (source.line or 1) + (offset + 1 if is_fence else 0)
            yield Line(line, Source(source.file, number), indent, offset == 0 or not lines[offset - 1])


def _text(token: Token) -> str:
    """The text as it is shown. Line feeds are those of the file; a vertical tab stands for <br>."""
    pieces: list[str] = []
    is_struck = is_product = False
    for child in token.children or ():
        # CommonMark takes the stars of "width*height*depth" for emphasis.
        if child.type == "em_open":
            is_product = child.markup == "*" and "".join(pieces[-1:])[-1:].isalnum()
        if is_product and child.type in ("em_open", "em_close") and not is_struck:
            pieces.append("*")
        if child.type in ("s_open", "s_close") or re.fullmatch(r"</?(?:del|s|strike)>", child.content):
            is_struck = child.type == "s_open" or (child.type == "html_inline" and child.content[1] != "/")
        elif child.type in ("softbreak", "hardbreak"):
            pieces.append("\n")
        elif child.type == "html_inline":
            pieces.append(without_tags(child.content).replace("\n", "\v"))
        elif child.type in ("text", "code_inline") and not is_struck:
            pieces.append(child.content)
    return "".join(pieces)
