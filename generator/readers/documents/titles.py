"""The name and the id in the title of a described use case."""

import re

from req2uml.readers import wording
from req2uml.readers.blocks import Block
from req2uml.readers.labels import is_id, split_label

CONTINUED = wording.InAnyLanguage("documents.CONTINUED")
_TITLE_LABEL = wording.InAnyLanguage("documents.TITLE_LABEL")
_TITLE_END = wording.InAnyLanguage("documents.TITLE_END")
_CODE = r"(?:[A-Z]{1,6}[-_ .]?)+\d+(?:[-_.]\d+)*[a-z]?"
# Also after a word of the authors' own, as in "Operation 2: ...".
_OPENING_ID = re.compile(
    rf"(?:[A-Z][a-z]+ (?=[A-Z]*\d[\d.]*(?::| -) ))?"
    rf"/?((?!MP3|S3){_CODE.replace(' ', '')}|[IVX]+\.\d+|(?<=[a-z] )\d[\d.]*)/?(?:[ :.)-]+|$)"
)
_CLOSING_ID = re.compile(rf"(?: [\[(]| ?（|(?<=[一-鿿])\()({_CODE})[\])）]$")
_ENCLOSED = re.compile(r'[<«"“《「【]([^<>«»"]+)[>»"”》」】]')


def title_and_id(block: Block) -> tuple[str, str]:
    """Either is empty if the block gives only the other."""
    text, own_id = CONTINUED.sub("", block.text), block.id
    if label := _TITLE_LABEL.match(text):
        number = label["id"] or ""
        text, own_id = text[label.end() :], (f"UC-{number}" if number[:1].isdigit() else number) or own_id
    if is_id(text):
        return "", text.rstrip(".")
    inner = split_label(text)
    text, own_id = inner.text, inner.id or own_id
    if code := _OPENING_ID.match(text):
        text, own_id = text[code.end() :], code[1]
    if closing := _CLOSING_ID.search(text):
        text, own_id = text[: closing.start()], closing[1]
    else:
        text = _TITLE_END.sub("", text)
    text = text.strip(" :：.。,-")
    return whole[1] if (whole := _ENCLOSED.fullmatch(text)) else text, own_id
