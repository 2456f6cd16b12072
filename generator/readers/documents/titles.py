"""The name and the id in the title of a described use case."""

import re

from req2uml.readers.blocks import Block
from req2uml.readers.labels import is_id, split_label

CONTINUED = re.compile(r"[,( -]+cont(?:inued|'?d|\.)\.?\)?$|[（(]续[）)]$", re.IGNORECASE)

_USE_CASE = r"(?:(?:product|business|system) )?use[ -]?case(?: (?:specification|description|scenario|narrative))?|用例"
_LABEL = re.compile(
    rf"(?i:{_USE_CASE}|(?:system )?feature|(?:functional )?requirement|function|scenario|P?UC|name|title|id|identifier)"
    r"(?i: ?(?:name|title|id|number|no\.?|名称?|编号))?"
    r"(?: \"[^\"]{1,30}\": |(?: ?[:：#-])? ?(?P<id>[A-Z]{0,4}[-_.]?\d+(?:[-_.]\d+)*[a-z]?)\b[ :：.)-]*| ?[:：-] ?|$)"
    rf"|(?i:{_USE_CASE}) (?:for )?(?!\d)"
)
_CODE = r"(?:[A-Z]{1,6}[-_ .]?)+\d+(?:[-_.]\d+)*[a-z]?"
_OPENING_ID = re.compile(rf"/?((?!MP3|S3){_CODE.replace(' ', '')}|[IVX]+\.\d+)/?(?:[ :.)-]+|$)")
_CLOSING = re.compile(rf" [\[(](?P<id>{_CODE})[\])]$| \((?i:priority|see)\b[^()]*\)$|(?<=\w)[ -]+(?i:{_USE_CASE})$")
_ENCLOSED = re.compile(r'[<«"“]([^<>«»"]+)[>»"”]')


def title_and_id(block: Block) -> tuple[str, str]:
    """Either is empty if the block gives only the other."""
    text, own_id = CONTINUED.sub("", block.text), block.id
    if label := _LABEL.match(text):
        number = label["id"] or ""
        text, own_id = text[label.end() :], (f"UC-{number}" if number[:1].isdigit() else number) or own_id
    if is_id(text):
        return "", text.rstrip(".")
    inner = split_label(text)
    text, own_id = inner.text, inner.id or own_id
    if code := _OPENING_ID.match(text):
        text, own_id = text[code.end() :], code[1]
    if closing := _CLOSING.search(text):
        text, own_id = text[: closing.start()], closing["id"] or own_id
    text = text.strip(" :：.,-")
    return whole[1] if (whole := _ENCLOSED.fullmatch(text)) else text, own_id
