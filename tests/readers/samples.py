"""Build small files of each format, and look at what was read from them."""

import csv
import io
import json
import zipfile
import zlib
from collections import Counter
from xml.sax.saxutils import escape

import docx
import xlsxwriter
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from req2uml.requirements import Requirement, Source

BACKLOG = {
    "Loans": [
        ("US-1", "As a librarian, I want to lend books, so that members can read at home."),
        ("US-2", "The system shall renew a member's loan within 2.5 seconds."),
    ],
    "Fines": [
        ("US-3", 'As a café owner, I want to waive "small" fines.'),
        ("US-4", "Members can pay fines by card & by cheque."),
    ],
}
ROWS = [("ID", "Epic", "Text"), *((key, epic, text) for epic, stories in BACKLOG.items() for key, text in stories)]
EXPECTED = [(key, (epic,), text) for key, epic, text in ROWS[1:]]


def texts(intake):
    return [requirement.text for requirement in intake.requirements]


def ids(intake):
    return [requirement.id for requirement in intake.requirements]


def placed(intake):
    return [(requirement.id, requirement.structure, requirement.text) for requirement in intake.requirements]


def reasons(intake):
    return Counter(item.reason for item in intake.skipped)


def delimited(rows, **dialect):
    stream = io.StringIO()
    csv.writer(stream, **dialect).writerows(rows)
    return stream.getvalue()


def workbook(sheets, edit=None):
    """`edit` is called with the first sheet."""
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for index, row in enumerate(rows):
                sheet.write_row(index, 0, row)
        if edit:
            edit(book.worksheets()[0])
    return stream.getvalue()


def archive(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, data in members.items():
            packed.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def members(data):
    packed = zipfile.ZipFile(io.BytesIO(data))
    return {name: packed.read(name) for name in packed.namelist()}


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def paragraph(content, style="Normal", number=None, look=""):
    """`content` is text, or runs. `number` is a list of `word`, counted from 0, and a level."""
    listed = f'<w:numPr><w:ilvl w:val="{number[1]}"/><w:numId w:val="{90 + number[0]}"/></w:numPr>' if number else ""
    runs = content if content.startswith("<w:") else run(content)
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{listed}{look}</w:pPr>{runs}</w:p>'


def table(*rows):
    """A cell is text, or paragraphs."""
    cells = ["".join(f"<w:tc>{c if c.startswith('<w:') else paragraph(c)}</w:tc>" for c in row) for row in rows]
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def word(*body, lists=(), numbering=""):
    """Each of `lists` gives the format and text of its levels. `numbering` is further XML for that part."""
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Staff shall not copy this document."
    for index, levels in enumerate(lists, start=90):
        rules = "".join(
            f'<w:lvl w:ilvl="{level}"><w:start w:val="1"/><w:numFmt w:val="{kind}"/><w:lvlText w:val="{text}"/></w:lvl>'
            for level, (kind, text) in enumerate(levels)
        )
        numbering += f'<w:abstractNum w:abstractNumId="{index}">{rules}</w:abstractNum>'
        numbering += f'<w:num w:numId="{index}"><w:abstractNumId w:val="{index}"/></w:num>'
    document.part.numbering_part.element.extend(parse_xml(f"<w:numbering {nsdecls('w')}>{numbering}</w:numbering>"))
    document.element.body[:0] = list(parse_xml(f"<w:body {nsdecls('w', 'm', 'r')}>{''.join(body)}</w:body>"))
    stream = io.BytesIO()
    document.save(stream)
    return stream.getvalue()


def typed(lines, left=72, top=100, size=11, bold=False):
    """PDF operators for lines of text on a Letter page."""
    operators = ""
    for index, line in enumerate(lines):
        start = f"{left} {792 - top - 14 * index}"
        operators += f"BT /F{1 + bold} {size} Tf {start} Td <{line.encode('cp1252').hex()}> Tj ET\n"
    return operators


def ruled(rows, top=100, edges=(72, 150, 540)):
    operators = ""
    for row in rows:
        height = 8 + 14 * max(cell.count("\n") + 1 for cell in row)
        for cell, left, right in zip(row, edges, edges[1:], strict=False):
            operators += f"{left} {792 - top - height} {right - left} {height} re S\n"
            operators += typed(cell.split("\n"), left + 4, top + 14)
        top += height
    return operators


def pdf(*pages):
    """The character ¤ is printed as the ligature fi."""
    encoding = "<< /BaseEncoding /WinAnsiEncoding /Differences [164 /fi] >>"
    fonts = "".join(
        f"/F{index} << /Type /Font /Subtype /Type1 /BaseFont /{name} /Encoding {encoding} >>"
        for index, name in enumerate(("Helvetica", "Helvetica-Bold"), start=1)
    )
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [b"<< /Type /Catalog /Pages 2 0 R >>", f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>".encode()]
    for page in pages:
        resources = f"/Resources << /Font << {fonts} >> >> /Contents {len(objects) + 2} 0 R"
        content = zlib.compress(page.encode())
        objects.append(f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] {resources} >>".encode())
        objects.append(b"<< /Filter /FlateDecode /Length %d >>\nstream\n%b\nendstream" % (len(content), content))
    data, offsets = b"%PDF-1.4\n", b"0000000000 65535 f \n"
    for number, body in enumerate(objects, start=1):
        offsets += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%b\nendobj\n" % (number, body)
    size = len(objects) + 1
    end = b"xref\n0 %d\n%btrailer\n<< /Size %d /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF\n"
    return data + end % (size, offsets, size, len(data))


def reqif(tree, types=None):
    """`tree` is a list of (identifier, attributes, children). `types` gives objects a type with a name."""
    objects, names = [], set()

    def nodes(entries):
        xml = ""
        for key, attributes, children in entries:
            names.update(attributes)
            values = "".join(
                f"<ATTRIBUTE-VALUE-XHTML><DEFINITION><ATTRIBUTE-DEFINITION-XHTML-REF>_{name}"
                f"</ATTRIBUTE-DEFINITION-XHTML-REF></DEFINITION><THE-VALUE><x:div>{value}</x:div></THE-VALUE>"
                "</ATTRIBUTE-VALUE-XHTML>"
                for name, value in attributes.items()
            )
            kind = f"<TYPE><SPEC-OBJECT-TYPE-REF>{(types or {}).get(key, 'plain')}</SPEC-OBJECT-TYPE-REF></TYPE>"
            objects.insert(0, f'<SPEC-OBJECT IDENTIFIER="{key}"><VALUES>{values}</VALUES>{kind}</SPEC-OBJECT>')
            reference = f"<OBJECT><SPEC-OBJECT-REF>{key}</SPEC-OBJECT-REF></OBJECT>"
            xml += f"<SPEC-HIERARCHY>{reference}{nodes(children)}</SPEC-HIERARCHY>"
        return f"<CHILDREN>{xml}</CHILDREN>"

    hierarchy = nodes(tree)
    definitions = "".join(f'<ATTRIBUTE-DEFINITION-XHTML IDENTIFIER="_{n}" LONG-NAME="{n}"/>' for n in sorted(names))
    named = "".join(f'<SPEC-OBJECT-TYPE IDENTIFIER="{n}" LONG-NAME="{n}"/>' for n in (types or {}).values())
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<REQ-IF xmlns="http://www.omg.org/spec/ReqIF/20110401/reqif.xsd" '
        'xmlns:x="http://www.w3.org/1999/xhtml"><CORE-CONTENT><REQ-IF-CONTENT><SPEC-TYPES>'
        f'{named}<SPEC-OBJECT-TYPE IDENTIFIER="plain"><SPEC-ATTRIBUTES>{definitions}</SPEC-ATTRIBUTES>'
        f"</SPEC-OBJECT-TYPE></SPEC-TYPES><SPEC-OBJECTS>{''.join(objects)}</SPEC-OBJECTS><SPECIFICATIONS>"
        f'<SPECIFICATION IDENTIFIER="spec">{hierarchy}</SPECIFICATION></SPECIFICATIONS></REQ-IF-CONTENT>'
        "</CORE-CONTENT></REQ-IF>"
    )


def _lines(heading, item):
    return [line for epic, stories in BACKLOG.items() for line in (heading(epic), *(item(*s) for s in stories))]


def _reqif_backlog():
    def children(stories):
        return [(f"_{key}", {"ReqIF.ForeignID": key, "ReqIF.Text": escape(text)}, []) for key, text in stories]

    return reqif([(epic, {"ReqIF.ChapterName": epic}, children(stories)) for epic, stories in BACKLOG.items()])


def _pdf_backlog():
    return pdf(
        *(
            typed([epic], size=14, bold=True) + typed([f"{key}: {text}" for key, text in stories], top=130)
            for epic, stories in BACKLOG.items()
        )
    )


_RECORDS = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]
_FORMATS = {
    "txt": lambda: "\n".join(_lines("\n{}\n".format, "{}: {}".format)),
    "md": lambda: "\n".join(_lines("\n## {}\n".format, "- **{}** {}".format)),
    "csv": lambda: delimited(ROWS),
    "tsv": lambda: delimited(ROWS, delimiter="\t"),
    "xlsx": lambda: workbook({"Backlog": ROWS}),
    "json": lambda: json.dumps({"requirements": _RECORDS}, indent=1),
    "jsonl": lambda: "\n".join(map(json.dumps, _RECORDS)),
    "docx": lambda: word(
        *_lines(lambda epic: paragraph(epic, "Heading1"), lambda _, text: paragraph(text, number=(0, 0))),
        lists=[[("decimal", "US-%1")]],
    ),
    "html": lambda: (
        "<!DOCTYPE html>\n"
        + "\n".join(_lines("<h2>{}</h2>".format, lambda key, text: f"<p><b>{key}:</b> {escape(text)}</p>"))
    ),
    "rst": lambda: "\n".join(_lines("{}\n=====\n".format, ".. req:: {1}\n   :id: {0}\n".format)),
    "pdf": _pdf_backlog,
    "reqif": _reqif_backlog,
    "reqifz": lambda: archive({"backlog.reqif": _reqif_backlog(), "files/logo.png": "x"}),
}
FORMATS = tuple(_FORMATS)


def backlog(suffix):
    """`BACKLOG` in a format."""
    content = _FORMATS[suffix]()
    return content.encode() if isinstance(content, str) else content


def blocks_of(read, monkeypatch, module, name, content):
    """The blocks that a format hands on, whatever is then made of them."""
    seen = []

    def keep(blocks, _):
        seen.extend(blocks)
        return [Requirement("Kept", Source(name))]

    monkeypatch.setattr(f"req2uml.readers.formats.{module}.read_document", keep)
    read(name, content)
    return seen


def outline(blocks):
    return [(block.reason or block.kind, block.id or block.number, block.text) for block in blocks]


def cells(block):
    return [list(row.cells) for row in block.rows]
