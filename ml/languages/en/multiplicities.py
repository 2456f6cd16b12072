"""The multiplicity that the words before a noun state: "at least two" is 2..*."""

import re

from req2uml.ml.languages.en.quantities import number

_COUNT = r"(?:\d{1,6}|zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty|thirty|fifty)"
_QUANTIFIER = re.compile(
    rf"(?i)\b(?:(?:between|from|at least) (?P<low>{_COUNT}) (?:and|to) (?:at most |up to )?(?P<high>{_COUNT})"
    rf"|(?P<first>{_COUNT})(?: to | or | ?[-–] ?)(?P<last>{_COUNT})"
    rf"|(?P<least>{_COUNT})(?:, one)? (?:or|to) (?:more|many|several|multiple)"
    rf"|(?:at least|a minimum of) (?P<minimum>{_COUNT})"
    rf"|(?:at most|up to|a maximum of|no more than|not more than) (?P<most>{_COUNT})"
    rf"|more than (?P<beyond>{_COUNT})"
    rf"|(?P<exact>{_COUNT})|(?P<single>single)|(?P<optional>optional)"
    r"|(?P<many>many|several|multiple|various|(?:any|a) (?:\w+ )?(?:number|set|list|collection|sequence|series) of))"
    r"(?: different| other)?$"
)


def multiplicity(words: str, is_negated: bool, is_possible: bool) -> str | None:
    """Its clause may say "not", or "may"."""
    if not (found := _QUANTIFIER.search(words)):
        return None
    kind, values = found.lastgroup, [value for value in found.groups() if value]
    if kind in ("many", "single", "optional"):
        return None if is_negated else {"many": "0..*", "single": "1", "optional": "0..1"}[kind]
    low, high = (int(number(value)) for value in (values[0], values[-1]))
    if is_negated:
        return f"0..{high}" if kind == "beyond" and high else None
    if kind in ("least", "minimum"):
        return f"{low}..*"
    if kind == "beyond":
        return "0..*" if is_possible else f"{low + 1}..*"
    if kind == "most" or (kind == "exact" and is_possible):
        low = 0
    return None if not high or low > high else str(low) if low == high else f"{low}..{high}"
