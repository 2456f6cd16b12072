"""The bullets, numbers and ids that stand in front of a requirement."""

import re
import unicodedata
from typing import NamedTuple

from req2uml.readers.wording import InAnyLanguage

_BULLET = re.compile(
    r"(?:[-*+>]{1,6} |[•◦▪▫■□●○◆◇★☆※‣⁃·➢➤►▶✓✔☐☑☒\uf020-\uf0ff] ?|o (?=[A-Z])|— "
    r"|-(?=[A-Z][a-z]))(?:\[[ xX]\] )?|\[[ xX]\] "
)
# "3a" and "3a1" count the branches of a flow.
_COUNTER = r"\d{1,6}|\d{1,2}\.?[a-z](?:\.?\d{1,2})?|[a-zA-Z]|[ivx]{2,5}|[IVX]{2,4}"
_ORDINAL = "[一二三四五六七八九十]{1,3}"
_NUMBER = re.compile(
    rf"(?:\(({_COUNTER})\) ?|({_COUNTER})(?:[.)] |\.\) )|(\d{{1,6}})(?:[.)](?=[A-Z][a-z ]|[一-鿿])|、 ?|: | - ))"
    r"|[(（](\d{1,3}|[a-zA-Z])[)）][.、]? ?|(\d{1,3}|[a-zA-Z])(?:）|[．、](?![\dA-Za-z])) ?|([①-⑳][a-z]?)[.、]? ?"
    r"|(\d{1,2}[a-z]\d?|[a-zA-Z])[.)](?=[一-鿿])|步骤 ?(\d{1,2})[:：.、] ?"
    rf"|({_ORDINAL})[、．.] ?|([(（]{_ORDINAL}[)）])、? ?"
    rf"|(第 ?(?:{_ORDINAL}|\d{{1,3}}) ?(?:[章节条]|部分))(?:[ :：、]+|(?=\w{{2,12}}$))"
    r"|(?i:step) (\d{1,2}[a-z]?)(?: ?[.:)]-? | - | (?=[A-Z]))|(\d{1,2}[a-z]\d?)[.:] ?(?=[A-Z])"
)
_ORDINAL_FORMS = ("第.*[章分]", "第.*节", _ORDINAL, rf"\({_ORDINAL}")
_OUTLINE = re.compile(
    r"((?:[A-Z]\.)?\d{1,3}(?:\.\d{1,3})+(?:\.[a-z](?= [A-Z]))?)"
    r"(?:[.:)]? (?:- )?(?=[^a-z%\d]|as an? |[a-z]+[A-Z])|[.:)] |\.?(?![KMGT]b)(?=[A-Z][a-z]{2,}\b)"
    r"|[.、]?(?=[一-鿿])(?![秒倍万亿元米%]|小时|分钟|版本))"
)
_ID = r"[A-Za-z][A-Za-z\d]{0,19}(?:[-_.][A-Za-z\d]{1,20}){0,5}?[-_.]?\d{1,9}(?:[-_.]\d{1,6}){0,5}[a-z]?|#\d{1,9}"
_SPACED_ID = r"(?:[A-Z]{1,4}|Req\.?|Requirement|Story|User [Ss]tory) #?\d{1,6}(?:\.\d{1,3})*"
_MARKED_ID = re.compile(
    rf"[\[(【（]({_ID}|{_SPACED_ID})[\])】）](?: ?[:：.-])? ?"
    rf"|({_ID}|{_SPACED_ID})(?: ?[:：] ?(?!\d)|[.)] | [-—|] )|(#\d+)# ?"
)
_BARE_ID = re.compile(rf"({_ID})(?: (?=[^a-z\d]|as an? )|、?(?=[一-鿿])|$)")
_CLOSING_ID = re.compile(rf"(?: [\[(]({_ID})[\])]|(?: [-—|]|(?<=\.)) ({_ID}))(\.?)$")
_USUAL_PREFIX = re.compile(r"(?:R|N?FRQ?|REQ|US|UC|SRS?|UR|BR|SYS|RQ|#)\.?\d", re.IGNORECASE)
_NO_ID = re.compile(r"(?:ISO|IEC|IEEE|UTF|SHA|AES|RFC|COVID|RS-(?:232|422|485)$|AC ?-?\d|v\d|Q[1-4]$)", re.IGNORECASE)
_FIELD = re.compile(
    r"((?:[^\s:：.,，。]+ ){0,4}[^\s:：.,，。]+) ?(?::-? |： ?|:-?$|(?<=[一-鿿]):)|【(\w{2,10})】[:：]? ?"
)
_OPENING = InAnyLanguage("lines.OPENING")


class Label(NamedTuple):
    """`number` counts the items of one list, like "3" or "b"; an `id` is meant to be cited, like "US-12" or "4.2.1"."""

    text: str
    bullet: str = ""
    number: str = ""
    id: str = ""

    @property
    def is_marked(self) -> bool:
        return bool(self.bullet or self.number or self.id)


def split_label(text: str) -> Label:
    bullet = number = ""
    if mark := _BULLET.match(text):
        bullet, text = mark[0].split()[0], text[mark.end() :]
    if mark := _NUMBER.match(text):
        number, text = unicodedata.normalize("NFKC", mark[mark.lastindex or 0]), text[mark.end() :]
    identifier = ""
    # In "3.1 REQ-7: ...", the number is only the place.
    if mark := _OUTLINE.match(text):
        identifier, text = mark[1], text[mark.end() :]
    if mark := _id_at_start(text):
        identifier, text = mark[mark.lastindex or 0], text[mark.end() :]
    return Label(text, bullet, number, identifier)


def split_closing_id(text: str) -> tuple[str, str]:
    """The text without an id at its end, as in "... a label. [US-1]", and that id."""
    mark = _CLOSING_ID.search(text, max(len(text) - 80, 0))
    if not mark or _NO_ID.match(identifier := mark[1] or mark[2]):
        return text, ""
    rest = text[: mark.start()]
    return rest if rest.endswith(".") else rest + mark[3], identifier


def split_field(text: str) -> tuple[str, str]:
    """ "Primary actor: Clerk" gives both parts; a text with no name in front gives "" and itself."""
    field = _FIELD.match(text)
    return (field[1] or field[2], text[field.end() :]) if field else ("", text)


def has_usual_prefix(identifier: str) -> bool:
    return bool(_USUAL_PREFIX.match(re.sub("[-_]", "", identifier)))


def is_id(text: str) -> bool:
    return bool(re.fullmatch(rf"{_ID}|{_SPACED_ID}|\d+(?:[.-]\d+)*\.?", text))


def outline_depth(identifier: str) -> int:
    """3 for "4.2.1", and 0 for what is no section number."""
    if not re.fullmatch(r"(?:[A-Z]\.)?\d+(?:\.\d+)*", identifier):
        return 0
    return identifier.removesuffix(".0").count(".") + 1


def ordinal_depth(number: str) -> int:
    """Chinese numbers tell their level by their form: 1 for 第3章, then 第2节, 一 and (一). 0 for other numbers."""
    return next((depth for depth, form in enumerate(_ORDINAL_FORMS, start=1) if re.match(form, number)), 0)


def _id_at_start(text: str) -> re.Match[str] | None:
    mark = _MARKED_ID.match(text)
    if not mark and (mark := _BARE_ID.match(text)):
        # "MP3 Player" and "S3 Buckets" start with no id.
        is_evident = re.search("[-_]", mark[1]) or _USUAL_PREFIX.match(text) or _OPENING.match(text[mark.end() :])
        mark = mark if is_evident else None
    return mark if mark and not _NO_ID.match(mark[mark.lastindex or 0]) else None
