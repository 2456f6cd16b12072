"""Small PDFs, drawn operator by operator on Letter pages. Heights count from the top."""

import textwrap
import zlib

FONTS = {
    "plain": "/Helvetica /Encoding << /BaseEncoding /WinAnsiEncoding /Differences [164 /fi] >>",
    "bold": "/Helvetica-Bold /Encoding /WinAnsiEncoding",
    "symbol": "/Symbol",
    "unmapped": "/Subset /Subtype /Type0 /Encoding /Identity-H /DescendantFonts [<< /Type /Font /Subtype /CIDFontType2 "
    "/BaseFont /Subset /DW 500 /CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) /Supplement 0 >> >>]",
    "wingdings": "/Wingdings /FirstChar 167 /LastChar 167 /Widths [458]",
    "courier": "/CourierNewPSMT /Encoding /WinAnsiEncoding /FirstChar 111 /LastChar 111 /Widths [600] "
    "/FontDescriptor << /FontName /CourierNewPSMT /Flags 33 /Ascent 830 /Descent -680 /FontBBox [0 -680 620 990] >>",
}
INLINE_PICTURE = "BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 00> EI"
STORED_PICTURE = "/Dot Do"


def run(text, font="plain", size=11, rise=0):
    """A stretch of a line. The character ¤ is printed as the ligature fi."""
    return f"/{font} {size} Tf {rise} Ts <{text.encode('cp1252').hex()}> Tj "


def line(*runs, left=72, top=100):
    return f"BT {left} {792 - top} Td {''.join(runs)} ET\n"


def typed(lines, left=72, top=100, step=14, **look):
    return "".join(line(run(text, **look), left=left, top=top + step * n) for n, text in enumerate(lines) if text)


def wrapped(sentences, width=95):
    return [part for sentence in sentences for part in textwrap.wrap(sentence, width)]


def stroke(left, top, right, bottom):
    return f"{left} {792 - top} m {right} {792 - bottom} l S\n"


def filled(left, top, right, bottom):
    return f"{left} {792 - top} {right - left + 0.5} {top - bottom - 0.5} re f\n"


def oval(left, top, width=70, height=30):
    y, right = 792 - top - height / 2, left + width
    high, low = y + height * 2 / 3, y - height * 2 / 3
    return f"{left} {y} m {left} {high} {right} {high} {right} {y} c {right} {low} {left} {low} {left} {y} c S\n"


def picture(left, top, width, height, source=INLINE_PICTURE):
    return f"q {width} 0 0 {height} {left} {792 - top - height} cm {source} Q\n"


def table(rows, top=100, edges=(72, 170, 540), rule=stroke, label_font="plain"):
    """Drawn cell by cell. A cell that is None is merged with the one above; `rule` may be None."""
    operators = ""
    for row in rows:
        bottom = top + 8 + 14 * max((cell or "").count("\n") + 1 for cell in row)
        for cell, left, right in zip(row, edges, edges[1:], strict=False):
            font = label_font if left == edges[0] else "plain"
            operators += typed((cell or "").split("\n"), left + 4, top + 14, font=font)
            if rule:
                operators += rule(left, top, left, bottom) + rule(right, top, right, bottom)
                operators += "" if cell is None else rule(left, top, right, top)
        top = bottom
    return operators + (rule(edges[0], top, edges[len(rows[-1])], top) if rule else "")


def pdf(*pages, page_entries="", form="", bookmark="", trailer=""):
    """`form` is what "/Form Do" draws, and `bookmark` the title of one on the first page."""
    fonts = "".join(f"/{name} << /Type /Font /Subtype /Type1 /BaseFont {font} >>" for name, font in FONTS.items())
    resources = f"/Resources << /Font << {fonts} >> /XObject << /Dot 3 0 R /Form 4 0 R >> >>"
    kids = " ".join(f"{7 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        f"<< /Type /Catalog /Pages 2 0 R {'/Outlines 5 0 R' * bool(bookmark)} >>".encode(),
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>".encode(),
        _stream("0", "/Subtype /Image /Width 1 /Height 1 /BitsPerComponent 8 /ColorSpace /DeviceGray"),
        _stream(form, f"/Subtype /Form /BBox [0 0 612 792] {resources}"),
        b"<< /First 6 0 R /Last 6 0 R >>",
        f"<< /Title ({bookmark}) /Parent 5 0 R /Dest [7 0 R /Fit] >>".encode(),
    ]
    for page in pages:
        entries = f"/MediaBox [0 0 612 792] {page_entries} {resources} /Contents {len(objects) + 2} 0 R"
        objects += [f"<< /Type /Page /Parent 2 0 R {entries} >>".encode(), _stream(page)]
    data, offsets = b"%PDF-1.4\n", "0000000000 65535 f \n"
    for number, body in enumerate(objects, start=1):
        offsets += f"{len(data):010} 00000 n \n"
        data += b"%d 0 obj\n%b\nendobj\n" % (number, body)
    size = len(objects) + 1
    end = f"xref\n0 {size}\n{offsets}trailer\n<< /Size {size} /Root 1 0 R {trailer} >>\nstartxref\n{len(data)}\n%%EOF\n"
    return data + end.encode()


def _stream(text, entries=""):
    content = zlib.compress(text.encode())
    about = f"<< {entries} /Filter /FlateDecode /Length {len(content)} >>"
    return b"%b\nstream\n%b\nendstream" % (about.encode(), content)
