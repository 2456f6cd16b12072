"""Put the contents into a template, and save them as the same bytes each time."""

import io
import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from markupsafe import Markup, escape

from req2uml.diagrams.records import Diagram
from req2uml.elements.sizing import Size
from req2uml.elements.sizing.records import CAVEAT
from req2uml.elements.sizing.rules import RULE_SETS
from req2uml.model import Model
from req2uml.readers.own_output import WORD_REMARK
from req2uml.reconcile.graph import ids
from req2uml.reconcile.graph.nodes import xml_safe
from req2uml.writers.summary import counted
from req2uml.writers.templating import render_large
from req2uml.writers.word.outline import Outline
from req2uml.writers.word.pictures import Picture, picture_of, refuse_missing_fonts
from req2uml.writers.word.seal import sealed
from req2uml.writers.word.template import Template

_EMU_PER_TWIP = 635
_CAPTION_AND_HEADING = 1_100_000
_FIRST_ID = 1_000_000
"""Of bookmarks and pictures, clear of those in a template."""
_LONGEST_PROPERTY = 255


def render_word(model: Model, diagrams: Sequence[Diagram], size: Size, template_file: Path | None = None) -> bytes:
    template, outline = Template(template_file), Outline(model, diagrams, size)
    refuse_missing_fonts(diagrams)
    document, (width, height) = template.document, template.room
    taken = {str(part.partname) for part in document.part.package.iter_parts()}
    names = (name for number in count(1) if (name := f"/word/media/diagram{number}.png") not in taken)

    def embed(diagram: Diagram) -> tuple[str, Picture]:
        picture = picture_of(diagram, (width, height - _CAPTION_AND_HEADING))
        part = Part(PackURI(next(names)), CONTENT_TYPE.PNG, picture.png, document.part.package)
        return document.part.relate_to(part, RELATIONSHIP_TYPE.IMAGE), picture

    contents = render_large(
        "word/specification.xml.j2",
        model=model,
        outline=outline,
        listing=outline.listing,
        notes=model.notes | {"": model.notes.get(ids.MODEL, ())},
        size=size,
        rules=RULE_SETS[size.rules].description,
        caveat=CAVEAT,
        template=template,
        width=width // _EMU_PER_TWIP,
        embed=embed,
        new_id=count(_FIRST_ID).__next__,
        new_figure=count(1).__next__,
        counted=counted,
        characters=_characters,
    )
    template.insert(b"".join(contents))
    properties = document.core_properties
    properties.title, properties.comments = xml_safe(model.name)[:_LONGEST_PROPERTY], WORD_REMARK
    document.save(saved := io.BytesIO())
    return sealed(saved)


def _characters(text: object) -> Markup:
    """The content of a run, in which line ends and tabs are elements."""
    signs = {"\n": Markup("<w:br/>"), "\t": Markup("<w:tab/>")}
    parts = re.split(r"([\n\t])", "\n".join(str(text).splitlines()))
    return Markup().join(signs.get(part) or Markup(f'<w:t xml:space="preserve">{escape(part)}</w:t>') for part in parts)
