"""Words that leave a requirement open: vague ones, and timing without a bound."""

import re
from collections.abc import Iterable, Iterator
from unicodedata import east_asian_width

from req2uml.commands.lint.findings import Finding
from req2uml.commands.lint.settings import Settings
from req2uml.ml.languages import language_of
from req2uml.ml.languages.protocol import Style
from req2uml.model import Entry

_QUOTED = r""""[^"]*"|“[^”]*”|`[^`]*`|(?<!\w)['‘][^'’]*['’](?!\w)"""


def demand(entry: Entry) -> str:
    """The text without its benefit, which is there to motivate and need not be testable."""
    text = entry.requirement.text
    return language_of(text).style.PURPOSE.sub("", entry.reading.demand(text))


def _any_of(phrases: Iterable[str]) -> str:
    """Whole words, except in a script that puts no spaces between them."""
    spaced: list[str] = []
    unspaced: list[str] = []
    for phrase in sorted(filter(None, map(str.strip, phrases)), key=len, reverse=True):
        spelt = r"[-\s]+".join(map(re.escape, re.split(r"[-\s]+", phrase)))
        (unspaced if east_asian_width(phrase[0]) == "W" else spaced).append(spelt)
    return "|".join([rf"(?<![\w/.-])(?:{'|'.join(spaced) or '(?!)'})(?![\w-])", *unspaced])


class Wording:
    def __init__(self, settings: Settings, style: Style) -> None:
        self._bound = style.BOUND
        self._exempt = re.compile(f"{_QUOTED}|{style.EXACT}|{_any_of(settings.allowed_words)}", re.IGNORECASE)
        self._vague = re.compile(_any_of([*style.VAGUE, *settings.vague_words]), re.IGNORECASE)
        self._timing = re.compile(_any_of(style.UNBOUNDED), re.IGNORECASE)

    def findings(self, entry: Entry) -> Iterator[Finding]:
        text = self._exempt.sub("…", demand(entry))
        if words := _found(self._vague, self._timing.sub("…", text)):
            yield Finding("vague-word", entry, f"{words} cannot be tested. Say what is meant, or leave it out.")
        timing = entry.reading.timing
        if (words := _found(self._timing, text)) and not (timing and any(bound.value for bound in timing.bounds)):
            has_bound = any(map(self._bound.search, (text, *entry.requirement.acceptance_criteria)))
            if not has_bound:
                yield Finding("no-time-bound", entry, f"{words} sets no limit. Give a time or a rate.")


def _found(words: re.Pattern[str], text: str) -> str:
    """A capital in mid-sentence makes a name of the word, as in "the Fast Lane"."""
    matches = (
        m[0] for m in words.finditer(text) if not (m[0].istitle() and re.search(r"\w ?$", text[: m.start()][-2:]))
    )
    return " and ".join(dict.fromkeys(f"'{word}'" for word in matches))
