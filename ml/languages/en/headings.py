"""Which headings speak of the document or the plan, and not of a subject."""

import re
import unicodedata

from req2uml.ml.languages.en.words import noun, split_words

_NUMBER = r"(?:[A-Z]{1,4}\.?)?\d+(?:\.\d+)*"
_NUMBERING = re.compile(
    rf"""(?:
        (?i:epic|feature|theme|component|module|capability|use\ case|section|chapter|part|appendix|annex)
            (?:\s*(?:(?:[A-Z]+-)?{_NUMBER}|[A-Z]|[IVX]+)\s*[:.)–—-]?\s+(?=[^a-z])|\s*:\s*|\s[–—-]\s)
      | (?:{_NUMBER}|[A-Z]|[IVX]+)(?:[.):]|\s[–—-])\s+
      | (?:[A-Z]\.)?\d+(?:\.\d+)+\.?\s*
      | \d{{1,2}}\s+(?=[^a-z])
      | \[?[A-Z][A-Z\d]*-\d+(?:\.\d+)*\]?(?:\s*[:–—-])?\s+
    )""",
    re.VERBOSE,
)
_DOCUMENT_TITLE = re.compile(r"requirements? (?:specification|document)|\bsrs\b|\bbacklog$")
# A heading says nothing about its subject if it has a word of the first set, and only words of the two.
_ABOUT_THE_DOCUMENT = frozenset(
    map(
        noun,
        "requirement specification story feature functionality function functional nonfunctional capability epic "
        "general introduction overview summary scope purpose background context description appendix annex section "
        "chapter other miscellaneous misc various additional further uncategorized unsorted unassigned none tbd "
        "backlog sprint iteration phase milestone increment mvp must should could nice todo done icebox "
        "priority stimulus assumption constraint precondition postcondition fr nfr untitled system "
        "criteria glossary attribute".split(),
    )
)
_QUALIFIERS = frozenset(
    map(
        noun,
        "user product software business specific detailed non main core key basic common overall high medium low "
        "level new future current next optional mandatory essential desirable technical stakeholder customer "
        "quality design response sequence dependency list acceptance have to do in no and of the for "
        "performance usability reliability external interface development".split(),
    )
)
_ABOUT_THE_PLAN = re.compile(
    r"(?:(?:release|version|v|sheet|table|part|week|wave|stage|pi|q|p) ?[\d.]+ ?)+|(?:use cases?|to do|in progress|n/a)"
    r"|no (?:subsystem|component|category|module|parent)"
    r"|(?:basic|main|normal|alternat\w+|exception) (?:flow|course|scenario)s?(?: of events)?"
    r"|(?:software |system |quality )+attributes|(?:non-?functional|quality) (?:aspects|characteristics|needs)"
)


def without_number(heading: str) -> str:
    while number := _NUMBERING.match(heading):
        heading = heading[number.end() :]
    return heading.strip(" :.")


def names_a_subject(heading: str) -> bool:
    words = {noun(word) for word in split_words(heading) if len(word) > 1 or not word.isascii()}
    words = {word for word in words if any(map(str.isalpha, word))}
    plain = unicodedata.normalize("NFKC", heading).casefold()
    if not words or _DOCUMENT_TITLE.search(plain) or _ABOUT_THE_PLAN.fullmatch(plain):
        return False
    return not (words & _ABOUT_THE_DOCUMENT and words <= _ABOUT_THE_DOCUMENT | _QUALIFIERS)
