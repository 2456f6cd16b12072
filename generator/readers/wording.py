"""What the wording of a line tells: a story, a formal statement, a title, the label of a section."""

import re

from req2uml.ml.languages.en import story
from req2uml.ml.languages.en.word_forms import is_verb

_STORY_GOAL = re.compile(r"(?:i|we)\b", re.IGNORECASE)
_STORY_BENEFIT = re.compile(r"so (?:that|i|we)\b", re.IGNORECASE)
_MODAL = re.compile(
    r"\S (?:shall|must|should|will|can|cannot|may|needs? to|ha(?:s|ve) to|(?:is|are) (?:able|required) to)\b"
    r"|应|必须|可以|能够",
)
_BINDING = re.compile(r"\S (?:shall|must|should)\b", re.IGNORECASE)
_END = re.compile(r"""[.!?。！？]["')\]]*$""")
_STEP = re.compile(r"(?:given\b|scenario(?: outline)?(?: ?#?\d+)? ?:|AC[- ]?\d+\b)", re.IGNORECASE)
_GROUP = re.compile(r"(?:epic|theme|feature|module|component|section|chapter)(?: [\w.-]+)?(?: ?:| -) ?\S", re.I)
_NOUN_TITLE = re.compile(
    r"(?:management|handling|processing|administration|requirements?|stories|features|functions|module|backlog)$"
)

_CRITERIA_LABEL = re.compile(
    r"(?:acceptance (?:criteri(?:a|on)|tests?)|definition of done|conditions of satisfaction|fit criteri(?:a|on)"
    r"|(?-i:ACs?|DoD)(?= ?:|$)|验收标准)(?: \(AC\))?(?: ?[:：] ?| - |$)",
    re.IGNORECASE,
)
_TEXT_LABEL = re.compile(r"(?:user story|story|description|requirement|statement)(?: ?: ?|$)", re.IGNORECASE)
_ATTRIBUTE = re.compile(
    r"(?:priority|estimate|effort|(?:story )?points|size|owner|assignee|author|source|rationale|version|date"
    r"|sprint|release|risk|dependencies|depends on|verification|created|updated|justification|traces? to"
    r"|(?:reviewed|verified|approved|prepared) by|document (?:owner|id|number|status)|p(?:re|ost)-?conditions?) ?: ?\S",
    re.IGNORECASE,
)
# These may as well name the feature that a requirement is about: "Tags: Readers can tag a book."
_ATTRIBUTE_OR_TOPIC = re.compile(r"(?:status|labels?|tags?|notes|comments?|reason|inputs?|outputs?) ?: ?(?=\S)", re.I)
_REMARK = re.compile(
    r"(?i:note|n\.?b\.?|remarks?|examples?|todo|see also)(?: \d+)? ?: ?(?=\S)"
    r"|(?:NOTE|EXAMPLE)(?: \d+)?(?: -)? (?=[A-Z][a-z]|A [a-z])"
)
_REMARK_LABEL = re.compile(
    r"(?:rationale|justification|note):?|(?:notes|remark|examples?|todo):|\[!(?:note|tip|important|warning|caution)\]",
    re.IGNORECASE,
)

_ABBREVIATIONS = frozenset(
    "e.g i.e eg ie cf vs approx incl excl esp resp fig figs sec ref dr mr mrs ms prof st dept viz u.s al".split()
)
_SENTENCE_END = re.compile(r"""[.!?]["')\]]* (?=["'(\[]?[^\W_])|[。！？]["）]* ?""")


def is_story(text: str) -> bool:
    return story.is_story(text) or text.startswith("作为")


def continues_story(start: str, line: str) -> bool:
    """For stories set out on three lines: role, goal and benefit."""
    if _STORY_BENEFIT.match(line):
        return not is_story(line) and is_story(start)
    if start.lower().startswith(("in order to ", "so that ")) and not is_story(start):
        return line.lower().startswith("as ")
    has_goal = re.search(r"\b(?:i|we)\b", start, re.IGNORECASE)
    return not has_goal and bool(_STORY_GOAL.match(line)) and (is_story(start) or start.lower().startswith("as "))


def is_statement(text: str) -> bool:
    """A story, or a sentence with a verb such as "shall" or "can"."""
    return bool(_MODAL.search(text)) or is_binding(text)


def is_binding(text: str) -> bool:
    """A story, or a sentence with "shall", "must" or "should"."""
    return is_story(text) or bool(_BINDING.search(text))


def ends_sentence(text: str) -> bool:
    return bool(_END.search(text[-8:]))


def is_title(text: str) -> bool:
    """Short, and no sentence."""
    size = word_count(text)
    return 0 < size <= 9 and not (ends_sentence(text) or text.endswith((",", ";")) or is_statement(text))


def is_command(text: str) -> bool:
    """Like "Export timesheets", and unlike "Order management"."""
    words = text.lower().split()
    return len(words) > 1 and is_verb(words[0]) and words[1] not in ("of", "&") and not _NOUN_TITLE.search(words[-1])


def is_clause(text: str) -> bool:
    """Like "Customers track parcels" and "The clerk prints labels", and unlike "User accounts and roles"."""
    words = re.sub(r"^(?:The|An?) ", "", text).split()
    if len(words) < 3 or not words[1].islower() or words[2] in ("and", "or", "of", "for", "&"):
        return False
    subject, verb = words[:2]
    forms = [verb] if subject.endswith("s") else [verb[:-1], verb[:-2]] if verb.endswith("s") else []
    return any(map(is_verb, forms)) and not _NOUN_TITLE.search(words[-1])


def names_a_group(text: str) -> bool:
    """Like "Epic 2: Refunds"."""
    return bool(_GROUP.match(text))


def is_test_step(text: str) -> bool:
    return bool(_STEP.match(text))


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
    if ":" not in text:
        return text, ""
    stated: list[str] = []
    remarks: list[str] = []
    target = stated
    for _, sentence in sentences(text):
        if stated and is_attribute(sentence):
            target = remarks
        elif is_story(sentence) or " shall " in sentence:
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
    ideographs = 0 if text.isascii() else sum("一" <= character <= "鿿" for character in text)
    return len(text.split()) + ideographs // 2


def sentences(text: str) -> list[tuple[int, str]]:
    """Each sentence with its offset."""
    starts = [0, *(end.end() for end in _SENTENCE_END.finditer(text) if _is_boundary(text, end))]
    pieces = zip(starts, [*starts[1:], len(text)], strict=True)
    return [(start, text[start:stop].strip()) for start, stop in pieces if text[start:stop].strip()]


def _is_boundary(text: str, end: re.Match[str]) -> bool:
    if not end[0].isascii():
        return True
    before, after = text[max(0, end.start() - 200) : end.start()], text[end.end() : end.end() + 40]
    word = before.rpartition(" ")[2].lstrip("(\"'")
    if word.lower() in _ABBREVIATIONS or before.count("(") > before.count(")") + end[0].count(")"):
        return False
    if word.lower() in ("etc", "inc", "ltd", "no", "max", "min", "a.m", "p.m") or len(word) == 1:
        return bool(
            re.match(r"(?:The|An?|It|They|This|Each|If|When|As|[A-Z]\w+ (?:shall|must|should|can|may)) ", after)
        )
    return not after.lstrip("\"'([")[:1].islower()
