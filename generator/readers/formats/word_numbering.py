"""Word's styles and automatic numbers, which a docx stores as rules and not as text (ECMA-376, 17.7 and 17.9)."""

import re
from typing import NamedTuple

from req2uml.readers.formats.safe_xml import Element, local_name
from req2uml.readers.formats.styled import counter
from req2uml.readers.formats.word_package import attribute, is_on, setting

_SERIES = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}


class Styles:
    def __init__(self, children: list[Element]) -> None:
        self._styles = {attribute(style, "styleId"): style for style in children if local_name(style) == "style"}
        self._chains: dict[str | None, list[Element]] = {}

    def chain(self, style_id: str | None) -> list[Element]:
        """The style, and those that it is based on."""
        if style_id not in self._chains:
            chain: list[Element] = []
            style = self._styles.get(style_id)
            while style is not None and style not in chain:
                chain.append(style)
                style = self._styles.get(setting([style], "{*}basedOn"))
            self._chains[style_id] = chain
        return self._chains[style_id]


class Number(NamedTuple):
    """What stands before a paragraph; empty for a bullet. `rule` is the list level's definition."""

    text: str
    level: int
    rule: Element


class Numbering:
    """Counts paragraphs, which must be given in the document's order."""

    def __init__(self, children: list[Element], styles: Styles) -> None:
        self._styles = styles
        self._lists = {attribute(child, "numId"): child for child in children if local_name(child) == "num"}
        self._schemes = {
            attribute(child, "abstractNumId"): child for child in children if local_name(child) == "abstractNum"
        }
        self._counts: dict[Element, dict[int, int]] = {}
        self._begun: set[tuple[str, int]] = set()
        self._rules: dict[str, tuple[Element | None, dict[int, Element], dict[int, int]]] = {}

    def next(self, formats: list[Element]) -> Number | None:
        """`formats` is the paragraph followed by its styles."""
        list_id = setting(formats, "{*}pPr/{*}numPr/{*}numId") or "0"
        if list_id not in self._rules:
            self._rules[list_id] = self._look_up(list_id)
        scheme, rules, restarts = self._rules[list_id]
        level = _level(formats, rules) if rules else 0
        if scheme is None or level not in rules:
            return None
        # Lists of one scheme count on together, unless one overrides its start.
        counts = self._counts.setdefault(scheme, {})
        if level in restarts and (list_id, level) not in self._begun:
            counts[level] = restarts[level] - 1
            self._begun.add((list_id, level))
        for outer in range(level):
            counts.setdefault(outer, _start(rules.get(outer)))
        counts[level] = counts.get(level, _start(rules[level]) - 1) + 1
        for inner in [inner for inner in counts if inner > level]:
            if level < int(setting([rules.get(inner)], "{*}lvlRestart") or inner):
                del counts[inner]
        return Number(_shown(level, rules, counts), level, rules[level])

    def _look_up(self, list_id: str) -> tuple[Element | None, dict[int, Element], dict[int, int]]:
        """A list's scheme, and by level its rules and the starts that it overrides."""
        scheme = self._scheme(list_id)
        if link := setting([scheme], "{*}numStyleLink"):
            scheme = self._scheme(setting(self._styles.chain(link), "{*}pPr/{*}numPr/{*}numId"))
        if scheme is None:
            return None, {}, {}
        overrides = self._lists[list_id].findall("{*}lvlOverride")
        rules = [*scheme.iterfind("{*}lvl"), *(rule for override in overrides for rule in override.iterfind("{*}lvl"))]
        starts = {
            _index(override): int(start) for override in overrides if (start := setting([override], "{*}startOverride"))
        }
        return scheme, {_index(rule): rule for rule in rules if 0 <= _index(rule) <= 8}, starts

    def _scheme(self, list_id: str | None) -> Element | None:
        return self._schemes.get(setting([self._lists.get(list_id)], "{*}abstractNumId"))


def _index(rule: Element) -> int:
    return int(attribute(rule, "ilvl") or 0)


def _start(rule: Element | None) -> int:
    return int(setting([rule], "{*}start") or 0)


def _level(formats: list[Element], rules: dict[int, Element]) -> int:
    if level := setting(formats, "{*}pPr/{*}numPr/{*}ilvl"):
        return int(level)
    styles = {attribute(style, "styleId") for style in formats[1:]}
    return next((level for level, rule in rules.items() if setting([rule], "{*}pStyle") in styles), 0)


def _shown(level: int, rules: dict[int, Element], counts: dict[int, int]) -> str:
    if setting([rules[level]], ".//{*}numFmt") == "bullet":
        return ""
    is_legal = is_on([rules[level]], "{*}isLgl")

    def filled(placeholder: re.Match[str]) -> str:
        index = int(placeholder[1]) - 1
        return _formatted(counts.get(index, 1), None if is_legal else rules.get(index))

    return re.sub(r"%(\d)", filled, setting([rules[level]], "{*}lvlText") or "")


def _formatted(count: int, rule: Element | None) -> str:
    style = setting([rule], ".//{*}numFmt") or "decimal"
    if style in _SERIES:
        return counter(count, _SERIES[style])
    # A custom format is given by example: "001, 002, 003, ...".
    example = (setting([rule], ".//{*}numFmt", "format") or "").partition(",")[0]
    return "" if style == "none" else str(count).zfill(2 if style == "decimalZero" else len(example))
