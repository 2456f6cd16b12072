"""Markup that is not read. As plain text, its commands and comments would become requirements."""

import re
import shlex
from pathlib import PurePosixPath

from req2uml.readers.files import NoRequirementsError

# For each language its suffixes, and lines that plain text does not have. In lower case, the name is pandoc's.
_LANGUAGES = {
    "LaTeX": (".tex .latex .ltx", rb"[ \t]*\\(?:documentclass|usepackage|begin|(?:sub)*section\*?)[\[{]"),
    "AsciiDoc": (".adoc .asciidoc", rb"\|===\s*$|:(?:toc|doctype|sectnums):|(?:include|image)::\S+\[|\[source[,\]]"),
    "Org": (".org", rb"#\+(?i:title:|startup:|options:|begin_[a-z])|[ \t]*:PROPERTIES:\s*$"),
    "Textile": (".textile", rb"\|_\. |(?:bq|bc|p\([\w#]+\))\. "),
    "MediaWiki": (".wiki .mediawiki", rb"\{\|(?: *class=|\s*$)|\[\[Category:|__(?:NO)?TOC__|[*# ]*'''\w[^'\n]*'''"),
    "DocBook": (".dbk .docbook", rb"[^\n]{0,200}(?:docbook\.org/ns/docbook|//DTD DocBook)"),
    "Typst": (".typ", rb"#(?:set \w+\(|show[^:\n]{0,80}: |import \"|let \w+(?: =|\())"),
    "DokuWiki": (".dokuwiki", rb"\{\{tag>|~~NOTOC~~"),
    "Creole": (".creole", rb"\|=\w"),
}
MARKUP = {suffix: name for name, (suffixes, _) in _LANGUAGES.items() for suffix in suffixes.split()}


def refuse_other_markup(name: str, suffix: str, start: bytes) -> None:
    # Markdown may quote any of them in a fence.
    unquoted = start.partition(b"```")[0]
    shown = (language for language, (_, lines) in _LANGUAGES.items() if re.search(rb"(?m)^(?:%b)" % lines, unquoted))
    if language := MARKUP.get(suffix) or next(shown, None):
        raise NoRequirementsError(
            f"{name}: is {language}, which is not read. Convert it, and name the result: {_command(name, language)}"
        )


def _command(name: str, language: str) -> str:
    path = "FILE" if name == "<stdin>" else f"./{name}" if name.startswith("-") else name
    stem = path.removesuffix(PurePosixPath(path).suffix)
    if language == "AsciiDoc":
        return shlex.join(["asciidoctor", "-o", f"{stem}.html", path])
    return shlex.join(["pandoc", "-f", language.lower(), "-o", f"{stem}.docx", path])
