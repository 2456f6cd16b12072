"""The document that the contents go into: the user's template, or a plain one."""

import io
import zipfile
from importlib.resources import files
from pathlib import Path
from typing import Any

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Cm

from req2uml.errors import Req2UmlError
from req2uml.readers.files import load

PLACEHOLDER = "{{req2uml}}"

_A4 = Cm(21), Cm(29.7)
_MARGIN = Cm(2.2)
_WORD_2013 = "15"
# The settings that the schema puts after updateFields.
_LATER_SETTINGS = """hdrShapeDefaults footnotePr endnotePr compat docVars rsids mathPr attachedSchema themeFontLang
    clrSchemeMapping doNotIncludeSubdocsInStats doNotAutoCompressPictures forceUpgrade captions readModeInkLockDown
    smartTagType schemaLibrary shapeDefaults doNotEmbedSmartTags decimalSymbol listSeparator""".split()


class Template:
    """`styles` has the id of each style that the contents use, by its id in templates/word/styles.xml."""

    def __init__(self, path: Path | None) -> None:
        self.document = _opened(path) if path else _plain()
        self.styles = self._provide_styles(replace=not path)
        self._body = self.document.element.body
        self._mark = next((each._p for each in self.document.paragraphs if each.text.strip() == PLACEHOLDER), None)
        self.has_text = bool(self._body.xpath(f'w:p[normalize-space() != "{PLACEHOLDER}"]//w:t | w:tbl | w:sdt'))
        self.has_contents_table = bool(self._body.xpath('.//w:instrText[contains(., "TOC ")]'))
        self._ask_for_page_numbers()

    @property
    def room(self) -> tuple[int, int]:
        """The width and height within the margins of the section that takes the contents, in EMU."""
        earlier = 0 if self._mark is None else len(self._mark.xpath("preceding::w:sectPr"))
        sections = self.document.sections
        if not sections:
            return _A4[0] - 2 * _MARGIN, _A4[1] - 2 * _MARGIN
        page = sections[-1 if self._mark is None else min(earlier, len(sections) - 1)]
        left, right, top, bottom = (
            abs(each or _MARGIN) for each in (page.left_margin, page.right_margin, page.top_margin, page.bottom_margin)
        )
        return (page.page_width or _A4[0]) - left - right, (page.page_height or _A4[1]) - top - bottom

    def insert(self, contents: bytes) -> None:
        """In place of the placeholder, or else at the end."""
        mark = self._mark if self._mark is not None else self._body.get_or_add_sectPr()
        for block in list(parse_xml(contents)):
            mark.addprevious(block)
        # A paragraph that ends a section has to stay.
        if self._mark is not None and self._mark.xpath("w:pPr/w:sectPr"):
            self._mark.clear_content()
        elif self._mark is not None:
            self._body.remove(self._mark)

    def _provide_styles(self, *, replace: bool) -> dict[str, str]:
        """Styles go by name, since Word translates their ids."""
        root, found = self.document.styles.element, {}
        own = {(style.name_val or "").lower(): style for style in root.style_lst}
        for style in parse_xml((files("req2uml.templates") / "word" / "styles.xml").read_bytes()).style_lst:
            key, present = style.styleId, own.get(style.name_val.lower())
            if present is not None and not replace:
                found[key] = present.styleId
                continue
            if present is not None:
                root.remove(present)
            style.styleId = found[key] = key if root.get_by_id(key) is None else f"req2uml{key}"
            for reference in style.xpath("w:basedOn | w:next"):
                reference.set(qn("w:val"), found[reference.get(qn("w:val"))])
            root.append(style)
        return found

    def _ask_for_page_numbers(self) -> None:
        """Only Word knows where its pages break."""
        settings = self.document.settings.element
        settings.remove_all("w:updateFields")
        later = (place for place, each in enumerate(settings) if str(each.tag).rpartition("}")[2] in _LATER_SETTINGS)
        settings.insert(next(later, len(settings)), parse_xml(f'<w:updateFields {nsdecls("w")} w:val="true"/>'))


def _plain() -> Any:
    document = docx.Document()
    [page] = document.sections
    page.page_width, page.page_height = _A4
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = _MARGIN
    number = f'<w:fldSimple {nsdecls("w")} w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'
    page.footer.paragraphs[0]._p.append(parse_xml(number))
    for mode in document.settings.element.xpath(".//w:compatSetting[@w:name='compatibilityMode']"):
        mode.set(qn("w:val"), _WORD_2013)
    # The library's sample has its own author, dates and thumbnail.
    document.core_properties._element.clear()
    relations = document.part.package.rels
    for key in [key for key, each in relations.items() if each.reltype.endswith("/thumbnail")]:
        del relations[key]
    return document


def _opened(path: Path) -> Any:
    """A .dotx differs from a document only in its content type, for which python-docx would refuse it."""
    file, copy = load(path), io.BytesIO()
    try:
        with zipfile.ZipFile(copy, "w") as target:
            source = file.archive()
            for name in source.namelist():
                content = source.read(name)
                is_types = name == "[Content_Types].xml"
                target.writestr(
                    name, content.replace(b"ml.template.main", b"ml.document.main") if is_types else content
                )
        return docx.Document(copy)
    except Exception as error:
        raise Req2UmlError(f"{path}: is no Word template that can be read. Save it as .docx or .dotx.") from error
