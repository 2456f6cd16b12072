"""The name and the id in the title of a described use case."""

import re
from collections import Counter
from collections.abc import Sequence

from req2uml.readers import wording
from req2uml.readers.blocks import Block
from req2uml.readers.labels import is_id, split_field, split_label

CONTINUED = wording.InAnyLanguage("documents.CONTINUED")
_SAYS_USE_CASE = wording.InAnyLanguage("documents.SAYS_USE_CASE")
_TITLE_LABEL = wording.InAnyLanguage("documents.TITLE_LABEL")
_TITLE_END = wording.InAnyLanguage("documents.TITLE_END")
_CODE = r"(?:[A-Z]{1,6}[-_ ./]?){1,4}\d+(?:[-_./]\d+)*[a-z]?"
# Words of the authors' own before an id, as in "Operation 2: ...", "Scenario B - ..." and "Story #7 ...".
_ID_LABEL = (
    r"[A-Z][A-Za-z]+ (?:[A-Za-z]+ )?(?:(?=(?:[A-Z]*-?\d[\d.-]*|[A-Z](?:-[a-z])?)(?::| -) |[A-Z]-[a-z]\. )|#|No\. ?)"
)
_AFTER_LABEL = r"(?<=[ #.])(?:\d[\d.-]*?|[A-Z])"
_LETTERED = r"[IVX]+\.\d+|[A-Z]{1,3}-[A-Za-z](?=\.? [A-Z])"
_OPENING_ID = re.compile(
    rf"(?:{_ID_LABEL})?[/\[(]?((?!MP3|S3){_CODE.replace(' ', '')}|{_LETTERED}|{_AFTER_LABEL})[/\])]?"
    r"(?:[:.)-]* [ -]*|[:)-](?=[A-Z][a-z])|$)"
)
_ONLY_NUMBERED = re.compile(r"[A-Z][a-z]+ #?([A-Z]{0,3}-?\d+):?")
_CAPTION_NUMBER = re.compile(r"^(?:Table|Figure|Fig\.) \d[\d.-]*(?:[:.]| -)? (?=\S)")
_ROLE_IN_FRONT = re.compile(r"^[<\[][\w ]+[>\]] (?=\w)")
_CLOSING_ID = re.compile(rf"(?: [\[(]| ?（|(?<=[一-鿿])\()({_CODE})[\])）]$")
_USE_CASE_ID = re.compile(r" (UC[-_ .]?\d+(?:[-_.]\d+)*)$")
_ENCLOSED = re.compile(r"""[<«"“《「【('\[]([^<>«»"()]+)[>»"”》」】)'\]]""")


def drop_shared_labels(titles: Sequence[Block]) -> None:
    """What most titles have before a colon is the name of their field: "Business process: Take stock"."""
    fields = [split_field(title.text) for title in titles]
    counts = Counter(name for name, value in fields if value)
    named = sum(bool(title_and_id(title)[0]) for title in titles)
    for title, (name, value) in zip(titles, fields, strict=True):
        is_shared = counts[name] > max(1, 0.6 * named) or (counts[name] > 2 and wording.is_command(value))
        if name and is_shared and not _TITLE_LABEL.match(title.text):
            title.text = value


def title_and_id(block: Block) -> tuple[str, str]:
    """Either is empty if the block gives only the other."""
    text, own_id = CONTINUED.sub("", block.text), block.id
    # A caption's number is no id, and may have the label after it.
    text = _CAPTION_NUMBER.sub("", text)
    if label := _TITLE_LABEL.match(text):
        number = label["id"] or ""
        text, own_id = text[label.end() :], (f"UC-{number}" if number[:1].isdigit() else number) or own_id
    if is_id(text):
        return "", text.rstrip(".")
    if numbered := _ONLY_NUMBERED.fullmatch(text):
        return "", own_id or numbered[1]
    inner = split_label(text)
    text, own_id = inner.text, inner.id or own_id
    if code := _OPENING_ID.match(text):
        text, own_id = text[code.end() :], code[1]
    if closing := _CLOSING_ID.search(text) or _USE_CASE_ID.search(text):
        text, own_id = text[: closing.start()], closing[1]
    else:
        text = _TITLE_END.sub("", text)
    text = _ROLE_IN_FRONT.sub("", text).strip(" :：.。,-")
    text = text if " " in text else text.replace("_", " ")
    return whole[1] if (whole := _ENCLOSED.fullmatch(text)) else text, own_id


def says_use_case(block: Block) -> bool:
    return bool(_SAYS_USE_CASE.search(f"{block.id} {block.text}"))


def plain_title(title: str) -> str:
    return re.sub(r"\W", "", title.lower())


def is_same_title(one: str, other: str) -> bool:
    return plain_title(one) == plain_title(other)
