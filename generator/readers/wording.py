"""What the wording of a line tells: a story, a formal statement, a title, the label of a section."""

import re
from collections.abc import Callable
from operator import attrgetter

from req2uml.ml.languages import Language, language_of, languages_in
from req2uml.ml.languages import is_binding as is_binding
from req2uml.ml.languages import is_story as is_story


class InAnyLanguage:
    """A pattern, in each language whose script the text has: a label is often in another one than the text after it."""

    def __init__(self, path: str) -> None:
        self._of: Callable[[Language], re.Pattern[str]] = attrgetter(path)

    def _first(self, find: Callable[[re.Pattern[str], str], re.Match[str] | None], text: str) -> re.Match[str] | None:
        for language in languages_in(text):
            if found := find(self._of(language), text):
                return found
        return None

    def match(self, text: str) -> re.Match[str] | None:
        return self._first(re.Pattern.match, text)

    def fullmatch(self, text: str) -> re.Match[str] | None:
        return self._first(re.Pattern.fullmatch, text)

    def search(self, text: str) -> re.Match[str] | None:
        return self._first(re.Pattern.search, text)

    def sub(self, replacement: str, text: str) -> str:
        for language in languages_in(text):
            text = self._of(language).sub(replacement, text)
        return text


_MODAL = InAnyLanguage("lines.MODAL")
_CRITERIA_LABEL = InAnyLanguage("lines.CRITERIA_LABEL")
_TEST_STEP = InAnyLanguage("lines.TEST_STEP")
_GROUP = InAnyLanguage("lines.GROUP")
_TEXT_LABEL = InAnyLanguage("lines.TEXT_LABEL")
_ATTRIBUTE = InAnyLanguage("lines.ATTRIBUTE")
_ATTRIBUTE_OR_TOPIC = InAnyLanguage("lines.ATTRIBUTE_OR_TOPIC")
_REMARK = InAnyLanguage("lines.REMARK")
_REMARK_LABEL = InAnyLanguage("lines.REMARK_LABEL")
DEMAND = InAnyLanguage("lines.DEMAND")
DANGLING = InAnyLanguage("lines.DANGLING")
NAME_AS_SUBJECT = InAnyLanguage("lines.NAME_AS_SUBJECT")
CONNECTIVE = InAnyLanguage("lines.CONNECTIVE")
FULL_STATEMENT = InAnyLanguage("lines.FULL_STATEMENT")
ABILITY = InAnyLanguage("lines.ABILITY")
TALK = InAnyLanguage("lines.TALK")
OPEN_END = InAnyLanguage("lines.OPEN_END")
INLINE_CRITERIA = InAnyLanguage("lines.INLINE_CRITERIA")
NO_ROLE = InAnyLanguage("lines.NO_ROLE")
GOAL_START = InAnyLanguage("lines.GOAL_START")
TOTAL = InAnyLanguage("lines.TOTAL")
_END = re.compile(r"""[.!?。！？]["')\]）」]*$""")
_SENTENCE_END = re.compile(
    r"""[.!?]["')\]]* (?=["'(\[]?[^\W_])|[。！？]+(?![^（）]{0,60}）|"[，,、的])["）」]* ?|[。！？]） ?"""
)


def continues_story(start: str, line: str) -> bool:
    return language_of(start).lines.continues_story(start, line)


def is_statement(text: str) -> bool:
    """A story, or a sentence with a verb such as "shall" or "can"."""
    return bool(_MODAL.search(text)) or is_binding(text)


def speaks_as_role(text: str) -> bool:
    """Like "I can ...", which the role of a story says."""
    return bool(language_of(text).roles.SPEAKER.match(text))


def ends_sentence(text: str) -> bool:
    return bool(_END.search(text[-8:]))


def is_title(text: str) -> bool:
    """Short, and no sentence."""
    size = word_count(text)
    return 0 < size <= 9 and not (ends_sentence(text) or text.endswith((",", ";", "，", "；")) or is_statement(text))


def is_command(text: str) -> bool:
    return language_of(text).lines.is_command(text)


def is_clause(text: str) -> bool:
    return language_of(text).lines.is_clause(text)


def names_a_group(text: str) -> bool:
    """Like "Epic 2: Refunds"."""
    return bool(_GROUP.match(text))


def is_test_step(text: str) -> bool:
    return bool(_TEST_STEP.match(text))


def is_attribute(text: str) -> bool:
    """Like "Priority: High". A note is one too, unless it demands something."""
    if label := _REMARK.match(text):
        return not is_binding(text[label.end() :])
    if label := _ATTRIBUTE_OR_TOPIC.match(text):
        return not is_statement(text[label.end() :])
    return bool(_ATTRIBUTE.match(text))


def is_remark_label(text: str) -> bool:
    """A line that only announces the note or the rationale below it."""
    return bool(_REMARK_LABEL.fullmatch(text))


def split_remarks(text: str) -> tuple[str, str]:
    """A requirement, and the rationale or notes that follow its sentences."""
    if ":" not in text and "：" not in text:
        return text, ""
    stated: list[str] = []
    remarks: list[str] = []
    target = stated
    for _, sentence in sentences(text):
        if stated and is_attribute(sentence):
            target = remarks
        elif is_story(sentence) or DEMAND.search(sentence):
            target = stated
        target.append(sentence)
    return (" ".join(stated), " ".join(remarks)) if remarks else (text, "")


def after_criteria_label(text: str) -> str | None:
    label = _CRITERIA_LABEL.match(text)
    return text[label.end() :] if label else None


def without_text_label(text: str) -> str:
    label = _TEXT_LABEL.match(text)
    return text[label.end() :] if label else text


def word_count(text: str) -> int:
    """Chinese has no spaces; a word is about two characters."""
    return len(text.split()) + sum(language.word_count(text) // 2 for language in languages_in(text)[1:])


def sentences(text: str) -> list[tuple[int, str]]:
    """Each sentence with its offset."""
    starts = [0, *(end.end() for end in _SENTENCE_END.finditer(text) if _is_boundary(text, end))]
    pieces = zip(starts, [*starts[1:], len(text)], strict=True)
    return [(start, text[start:stop].strip()) for start, stop in pieces if text[start:stop].strip()]


def _is_boundary(text: str, end: re.Match[str]) -> bool:
    if not end[0].isascii():
        return True
    before, after = text[max(0, end.start() - 200) : end.start()], text[end.end() : end.end() + 40]
    return language_of(before).lines.is_boundary(before, end[0], after)
