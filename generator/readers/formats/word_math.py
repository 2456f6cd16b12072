"""Word's equations, written on one line (ECMA-376, 22.1)."""

import re
from collections import defaultdict

from req2uml.readers.formats.safe_xml import Element, local_name
from req2uml.readers.formats.word_package import REMOVED, attribute
from req2uml.readers.markup import subscript, superscript


def linear(element: Element) -> str:
    name = local_name(element)
    if name == "t":
        return element.text or ""
    if name in REMOVED or name.endswith("Pr"):
        return ""
    terms = [(local_name(child), linear(child)) for child in element if not local_name(child).endswith("Pr")]
    texts = [text for _, text in terms]
    if name == "d":
        inside = _sign(element, "sepChr", "|").join(texts)
        return _sign(element, "begChr", "(") + inside + _sign(element, "endChr", ")")
    if name in ("m", "eqArr", "oMathPara", "mr"):
        return (", " if name == "mr" else "; ").join(texts)
    return _built_up(element, defaultdict(str, terms)) or "".join(texts)


def _built_up(element: Element, term: dict[str, str]) -> str:
    base, scripts = term["e"], subscript(term["sub"]) + superscript(term["sup"])
    match local_name(element):
        case "f":
            fraction = f"{_grouped(term['num'])}/{_grouped(term['den'])}"
            return f" {fraction}" if _follows_digit(element) else fraction
        case "sSub" | "sSup" | "sSubSup":
            return _grouped(base) + scripts
        case "sPre":
            return scripts + base
        case "rad":
            return f"{superscript(term['deg'])}√{_grouped(base)}"
        case "nary":
            return f"{_sign(element, 'chr', '∫')}{scripts} {base}"
        case "func":
            return f"{term['fName']}{'' if base.startswith('(') else ' '}{base}"
        case "limLow" | "limUpp" as name:
            return base + (subscript if name == "limLow" else superscript)(term["lim"])
        case "acc":
            return base + _sign(element, "chr", "\u0302")
    return ""


def _grouped(term: str) -> str:
    """In brackets, unless it is one number, one name or one bracket."""
    term = term.strip()
    return term if re.fullmatch(r"\w*|\d+[.,]\d+|\([^()]*\)", term) else f"({term})"


def _follows_digit(fraction: Element) -> bool:
    """One and a half is not 11/2."""
    before = fraction.getprevious()
    if before is None and (equation := fraction.getparent()) is not None:
        before = equation.getprevious()
    return before is not None and "".join(map(str, before.itertext()))[-1:].isdigit()


def _sign(element: Element, name: str, default: str) -> str:
    found = element.find(f"{{*}}{local_name(element)}Pr/{{*}}{name}")
    return default if found is None else attribute(found, "val") or ""
