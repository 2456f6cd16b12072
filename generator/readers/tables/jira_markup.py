"""What is markup only in Jira's descriptions. Elsewhere, "-such words-" stand between dashes and are not struck."""

import re
from collections.abc import Callable

from req2uml.readers.markup import subscript, superscript

# The columns that have markup. A summary has none.
RICH_ROLES = ("description", "text", "criteria")
_VERBATIM = re.compile(
    r"(\{code\b(?:(?!\{code).)*\{code\}|\{noformat\b(?:(?!\{noformat).)*\{noformat\}|\{\{[^{}]*\}\})", re.DOTALL
)
_SIGN = re.compile(r"[-^~|\\]|bq\. ")
_RULES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"(?<![^\s(*_+|])-(?=[^\s\d-])(?:[^\n-]|(?<=\w)-(?=\w))+(?<![\s\\])-(?![^\s).,;:!?*_+|])", ""),
    (r"(?<![^\s(*_+|])-\d[^\s-]*(?: [^\s-]+){0,3}(?<!\\)-(?![^\s).,;:!?*_+|])", ""),
    (r"\{\^\}([^{\n]+)\{\^\}|\^([^\s^]+)\^(?!\w)", lambda raised: superscript(raised[1] or raised[2])),
    (r"\[~accountid:[^\[\]\n]*\]", "@user"),
    (r"\[~([^\[\]\n]+)\]", r"@\1"),
    (r"\{~\}([^{\n]+)\{~\}|(?<!~)~([^\s~]+)~(?![\w~])", lambda lowered: subscript(lowered[1] or lowered[2])),
    (r"(?m)^bq\. ", ""),
    # The bar in a link is none of the table's.
    (r"(?m)^\|.*", lambda row: re.sub(r"(\[[^\[\]]*\])|\|+", lambda bar: bar[1] or " ", row[0]).strip()),
    # A path such as \\server\share has no line break.
    (r"(?<!\\)\\\\(?![^\s\\]*\\(?!\\))", "\n"),
    (r"\\([-+^~|!?#\[\]{}])", r"\1"),
]


def without_jira_markup(text: str) -> str:
    """What `markup.without_markup` removes from any text stays."""
    if not _SIGN.search(text):
        return text
    parts = _VERBATIM.split(text)
    for pattern, replacement in _RULES:
        parts[::2] = [re.sub(pattern, replacement, part) for part in parts[::2]]
    return "".join(parts)
