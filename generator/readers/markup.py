"""Plain text from what editors and trackers store: typography, HTML, Jira wiki markup and Markdown."""

import html
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‘’‚‛´", "'")
    | dict.fromkeys("“”„‟", '"')
    | dict.fromkeys("‐‑‒–−", "-")
    | {"…": "...", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
)
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ufffe\uffff"
    r"\ud800-\udfff]"
)

_BLOCK_TAGS = "p|div|br|hr|ul|ol|li|tr|table|tbody|thead|h[1-6]|blockquote|pre|details|summary|html|body"
_INLINE_TAGS = "a|b|i|u|s|em|strong|span|font|code|tt|sub|sup|ins|del|strike|mark|small|kbd|img|td|th|o:p"
_BLOCK_TAG = re.compile(_BLOCK_TAGS)
# Only HTML's own tags count, and only in HTML's form: "<customer name>" and "<img:x>" are the author's text.
_TAG = re.compile(
    rf"""<(/?)({_BLOCK_TAGS}|{_INLINE_TAGS})(?:\s+[\w:-]+=(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+))*\s*/?>""", re.IGNORECASE
)
_HIDDEN = re.compile(
    r"<!--(?:(?!<!--).)*?-->|<!\[(?:if [^<>\]]*|endif)\]>|<style\b[^<>]*>[^<]*</style>", re.IGNORECASE | re.DOTALL
)
_STRUCK = re.compile(r"""<(?:del|s|strike)\b|<[^<>]*\bstyle=["'][^<>]*?line-through""", re.IGNORECASE)
# A cell's only paragraph does not end the row's line.
_CELL_PARAGRAPH = re.compile(r"(<t[dh]\b[^<>]*>)\s*<p>((?:(?!</?p\b|<t[dh]\b).)*)</p>\s*(?=</t[dh]>)", re.DOTALL)
_IS_HTML = re.compile(r"</(?:o:)?[a-z]\w*>|<br\s*/?>|<!--|<img\s", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{2,8};")

_RAISED = dict(zip("0123456789+-−=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿ", strict=True))
_LOWERED = dict(zip("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎", strict=True))

_HAS_INLINE = re.compile(r"[*_`~{\[!+]")
_INLINE = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"~~[^~\n]+~~|\{-\}[^{\n]+\{-\}", ""),
        (r"!\[[^\[\]\n]*\]\([^()\s]*\)|(?<!\S)![^!\n|]{1,200}\.(?:png|jpe?g|gif|svg)(?:\|[^!\n]*)?!", ""),
        (r"\[([^\[\]\n]+)\]\([^()\s]+\)", r"\1"),
        (r"\[([^\[\]|\n]+)\|(?:https?|mailto):[^\[\]\n]*\]", r"\1"),
        (r"\{(?:color|panel|quote|noformat|code|anchor)(?::[^{}\n]*)?\}", ""),
        (r"\{([*_+])\}", r"\1"),
        (r"(?<![\w+])\+(?=[^\W\d])([^+\n]+)(?<!\s)\+(?![\w+])", r"\1"),
        (r"\{\{([^{}\n]+)\}\}", r"\1"),
        (r"`([^`\n]+)`", r"\1"),
        (r"\*\*(?=[^\s*])([^*\n]+)\*\*", r"\1"),
        (r"(?<![\w*])\*(?=[\w\"'(])([^*\n]+)(?<!\s)\*(?![\w*])", r"\1"),
        (r"(?<![\w\\/])_(?=[^\s_])([^_\n]+)(?<!\s)_(?![\w\\/])", r"\1"),
    ]
]


def normalise(text: str) -> str:
    """One line, with single spaces, straight quotes and composed accents."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text).translate(_TYPOGRAPHY))
    return " ".join(text.split())


def without_markup(text: str) -> str:
    """Line breaks stay, and so do bullets and heading marks, which HTML's lists and headings are turned into."""
    if "<" in text and _IS_HTML.search(text):
        text = _from_html(text)
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if _HAS_INLINE.search(text):
        for pattern, replacement in _INLINE:
            text = pattern.sub(replacement, text)
    return text


def is_tag(name: str) -> bool:
    return bool(_TAG.fullmatch(f"<{name}>"))


def superscript(text: str) -> str:
    """Raised text that keeps its meaning on the line: 10⁶, 2^(k+1), but 1st."""
    return text if text.strip().lower() in ("st", "nd", "rd", "th", "tm") else _shifted(text, _RAISED, "^")


def subscript(text: str) -> str:
    return _shifted(text, _LOWERED, "_")


SHIFTS = {"superscript": superscript, "subscript": subscript}


def _shifted(text: str, forms: dict[str, str], sign: str) -> str:
    core = text.strip()
    if not any(character.isascii() and character.isalnum() for character in core):
        return text
    if all(character in forms for character in core):
        return text.replace(core, "".join(map(forms.__getitem__, core)))
    return text.replace(core, sign + core if core.isalnum() else f"{sign}({core})")


def without_tags(text: str) -> str:
    """Struck text goes with its tags, and raised or lowered text keeps its meaning."""
    text = _CELL_PARAGRAPH.sub(r"\1\2", _HIDDEN.sub("", text))
    pieces: list[str] = []
    # For each name its open elements: where their content starts, and what becomes of it.
    opened: defaultdict[str, list[tuple[int, Callable[[str], str] | None]]] = defaultdict(list)
    end = 0
    for tag in _TAG.finditer(text):
        pieces.append(text[end : tag.start()])
        name, end = tag[2].lower(), tag.end()
        if not tag[1]:
            shift = None if opened[name] else {"sup": superscript, "sub": subscript}.get(name)
            opened[name].append((len(pieces), (lambda _: "") if _STRUCK.match(tag[0]) else shift))
        elif opened[name]:
            start, change = opened[name].pop()
            if change:
                pieces[start:] = [change(html.unescape("".join(pieces[start:])))]
        pieces.append(_replace_tag(tag))
    return "".join(pieces) + text[end:]


def _from_html(text: str) -> str:
    if text.lstrip().lower().startswith(("<div", "<p", "<html")):
        text = text.replace("\n", " ")
    return re.sub(r"(?m)^(-|#) \s+", r"\1 ", without_tags(text))


def _replace_tag(tag: re.Match[str]) -> str:
    closing, name = tag[1], tag[2].lower()
    if name in ("td", "th"):
        return " "
    if name == "li":
        return "" if closing else "\n- "
    if name == "br":
        return "\n"
    if name[1:].isdigit() and not closing:
        return "\n\n# "
    return "\n\n" if _BLOCK_TAG.fullmatch(name) else ""
