"""How an HTML element is shown, by its tag, its own style and the page's rules for its classes."""

import re
from functools import lru_cache
from typing import NamedTuple

from req2uml.readers.formats.safe_xml import Element
from req2uml.readers.formats.styled import Height, Run, points
from req2uml.readers.symbols import in_font

_UNSHOWN_TAGS = frozenset("head title script style nav template noscript svg iframe object select datalist".split())
_UNSHOWN_ROLES = frozenset(("navigation", "search", "contentinfo", "doc-noteref", "doc-endnotes"))
# What Confluence, Jira, Sphinx, Asciidoctor and Word put round the authors' text.
_UNSHOWN_IDS = frozenset(("breadcrumb-section", "footer"))
_UNSHOWN_CLASSES = frozenset(
    "page-metadata greybox parentissue headerlink sphinxsidebar msocommentreference msofootnotereference".split()
)
_UNSHOWN_WORD_PARTS = frozenset(("comment-list", "footnote-list", "endnote-list", "header", "footer"))
_HEIGHTS: dict[str, Height] = {"sup": "superscript", "super": "superscript", "sub": "subscript"}
_CLASS_SELECTOR = re.compile(r"\s*\w*\.([\w-]+)\s*")


class Look(NamedTuple):
    """What text inherits from the elements round it."""

    style: Run = Run("")
    font: str = ""
    keeps_lines: bool = False

    def run(self, text: str) -> Run:
        shown = text if self.keeps_lines else text.replace("\n", " ")
        return self.style._replace(text=in_font(shown, self.font))

    def inside(self, element: Element, css: dict[str, str]) -> "Look":
        tag, outer = str(element.tag), self.style
        weight = css.get("font-weight", "bold" if tag in ("b", "strong") else "")
        is_bold = weight in ("bold", "bolder", "600", "700", "800", "900") if weight else outer.is_bold
        decoration = css.get("text-decoration", "") + css.get("text-decoration-line", "")
        is_struck = outer.is_struck or tag in ("s", "strike", "del") or "line-through" in decoration
        height = _HEIGHTS.get(css.get("vertical-align", "")) or _HEIGHTS.get(tag) or outer.height
        font = (css.get("font-family") or element.get("face") or self.font).partition(",")[0].strip("\"' ")
        keeps_lines = self.keeps_lines or tag == "pre" or css.get("white-space", "") in ("pre", "pre-wrap", "pre-line")
        return Look(
            Run("", is_bold, is_struck, height, points(css.get("font-size")) or outer.points), font, keeps_lines
        )


class Sheet:
    """The rules of the page's own style elements that name a single class, as word processors write them."""

    def __init__(self, root: Element) -> None:
        self._classes: dict[str, dict[str, str]] = {}
        for style in root.iter("style"):
            for rule in re.sub(r"(?s)/\*.*?(?:\*/|\Z)|<!--", "", style.text or "").split("}"):
                selectors, _, body = rule.partition("{")
                for selector in selectors.rpartition(";")[2].split(","):
                    if named := _CLASS_SELECTOR.fullmatch(selector):
                        self._classes.setdefault(named[1].lower(), {}).update(_declarations(body))

    def css(self, element: Element) -> dict[str, str]:
        rules = [*(self._classes.get(name, {}) for name in classes(element)), _declarations(element.get("style", ""))]
        return {name: value for rule in rules for name, value in rule.items()}


def classes(element: Element) -> list[str]:
    return str(element.get("class", "")).lower().split()


def is_unshown(element: Element) -> bool:
    """What a class hides still counts: it is a closed tab or a folded section."""
    own = _declarations(element.get("style", ""))
    return (
        element.tag in _UNSHOWN_TAGS
        or (element.tag == "footer" and next(element.iterancestors("article", "section", "main"), None) is None)
        or element.get("role") in _UNSHOWN_ROLES
        or element.get("id") in _UNSHOWN_IDS
        or element.get("hidden") in ("", "hidden")
        or not _UNSHOWN_CLASSES.isdisjoint(classes(element))
        or own.get("display") == "none"
        or own.get("mso-element") in _UNSHOWN_WORD_PARTS
    )


@lru_cache(maxsize=1024)
def _declarations(style: str) -> dict[str, str]:
    pairs = (declaration.partition(":") for declaration in style.lower().split(";"))
    return {name.strip(): value.replace("!important", "").strip() for name, _, value in pairs if value}
