"""What the wording of a line tells a reader of documents, and where a sentence ends."""

import re

from req2uml.ml.languages.en.story import is_story
from req2uml.ml.languages.en.word_forms import is_verb

_STORY_GOAL = re.compile(r"(?:i|we)\b", re.IGNORECASE)
_STORY_BENEFIT = re.compile(r"so (?:that|i|we)\b", re.IGNORECASE)
MODAL = re.compile(
    r"\S (?:shall|must|should|will|can|cannot|may|needs? to|ha(?:s|ve) to|(?:is|are) (?:able|required) to)\b"
)
BINDING = re.compile(r"\S (?:shall|must|should)\b", re.IGNORECASE)
TEST_STEP = re.compile(r"(?:given\b|scenario(?: outline)?(?: ?#?\d+)? ?:|AC[- ]?\d+\b)", re.IGNORECASE)
GROUP = re.compile(r"(?:epic|theme|feature|module|component|section|chapter)(?: [\w.-]+)?(?: ?:| -) ?\S", re.I)
_NOUN_TITLE = re.compile(
    r"(?:management|handling|processing|administration|requirements?|stories|features|functions|module|backlog)$"
)
CRITERIA_LABEL = re.compile(
    r"(?:acceptance (?:criteri(?:a|on)|tests?)|definition of done|conditions of satisfaction|fit criteri(?:a|on)"
    r"|(?-i:ACs?|DoD)(?= ?:|$))(?: \(AC\))?(?: ?[:：] ?| - |$)",
    re.IGNORECASE,
)
TEXT_LABEL = re.compile(r"(?:user story|story|description|requirement|statement)(?: ?: ?|$)", re.IGNORECASE)
ATTRIBUTE = re.compile(
    r"(?:priority|estimate|effort|(?:story )?points|size|owner|assignee|author|source|rationale|version|date"
    r"|sprint|release|risk|dependencies|depends on|verification|created|updated|justification|traces? to"
    r"|(?:reviewed|verified|approved|prepared) by|document (?:owner|id|number|status)|p(?:re|ost)-?conditions?) ?: ?\S",
    re.IGNORECASE,
)
# These may as well name the feature that a requirement is about: "Tags: Readers can tag a book."
ATTRIBUTE_OR_TOPIC = re.compile(r"(?:status|labels?|tags?|notes|comments?|reason|inputs?|outputs?) ?: ?(?=\S)", re.I)
REMARK = re.compile(
    r"(?i:note|n\.?b\.?|remarks?|examples?|todo|see also)(?: \d+)? ?: ?(?=\S)"
    r"|(?:NOTE|EXAMPLE)(?: \d+)?(?: -)? (?=[A-Z][a-z]|A [a-z])"
)
REMARK_LABEL = re.compile(
    r"(?:rationale|justification|note):?|(?:notes|remark|examples?|todo):|\[!(?:note|tip|important|warning|caution)\]",
    re.IGNORECASE,
)
DEMAND = re.compile(" shall ")
NAME_AS_SUBJECT = re.compile(r"[a-z][A-Z]|[a-z]+[A-Z]\w* (?:shall|must|should|will|can)\b")
TALK = re.compile(r"(?:we|i|this|it|that|there|please|see|note)\b", re.IGNORECASE)
OPEN_END = re.compile(r"\b(?:shall|must|should|will|can|may|to|not|also|provide|support|allow|want|for|of)$", re.I)
INLINE_CRITERIA = re.compile(r"(?<=\S) +(?=acceptance criteria ?:)", re.IGNORECASE)
NO_ROLE = re.compile(r"(?:the )?system|n/?a|none|tbd|\W*", re.IGNORECASE)
GOAL_START = re.compile("(?:i|to) ", re.IGNORECASE)
ACTIVITY = re.compile("ing$")
TOTAL = re.compile("totals?|subtotal|grandtotal|sum")
OPENING = re.compile("(?:The|An?|As|When|If|While|It|All|Each|Every) ")
CUT_OFF = re.compile(
    r"\b(?:(?P<article>the|an?)|(?P<before_parts>and|or|for)"
    r"|of|to|in|on|with|by|from|that|which|shall|must|be|is|are|see)$"
)
COMPOUND = re.compile(
    r"(?:e|non|self|real|third|high|low|long|short|read|end|sign|check|web)-.+"
    r"|.+-(?:based|only|free|specific|related|friendly|defined|time|up|in|out|off|on|to)"
)
DANGLING = re.compile(
    r"\b(?:the|an?|and|or|of|to|for|with|by|from|that|which|shall|must|should|be|is|are|my|their|its)$|[,(/]$"
)
CONNECTIVE = re.compile("(?:so|and|or|to|that|with) ")
FULL_STATEMENT = re.compile(r"(?:The|An?|Each|Every|All) (?:\S+ ){1,3}(?:shall|must|should)\b")
# "Clerks can print labels" has a subject, unlike a glossary's "A person who can borrow".
ABILITY = re.compile(r"(?:(?!(?:who|that|which) )\S+ ){1,3}can ")
_ABBREVIATIONS = frozenset(
    "e.g i.e eg ie cf vs approx incl excl esp resp fig figs sec ref dr mr mrs ms prof st dept viz u.s al".split()
)


def continues_story(start: str, line: str) -> bool:
    """For stories set out on three lines: role, goal and benefit."""
    if _STORY_BENEFIT.match(line):
        return not is_story(line) and is_story(start)
    if start.lower().startswith(("in order to ", "so that ")) and not is_story(start):
        return line.lower().startswith("as ")
    has_goal = re.search(r"\b(?:i|we)\b", start, re.IGNORECASE)
    return not has_goal and bool(_STORY_GOAL.match(line)) and (is_story(start) or start.lower().startswith("as "))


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


def is_boundary(before: str, stop: str, after: str) -> bool:
    word = before.rpartition(" ")[2].lstrip("(\"'")
    if word.lower() in _ABBREVIATIONS or before.count("(") > before.count(")") + stop.count(")"):
        return False
    if word.lower() in ("etc", "inc", "ltd", "no", "max", "min", "a.m", "p.m") or len(word) == 1:
        return bool(
            re.match(r"(?:The|An?|It|They|This|Each|If|When|As|[A-Z]\w+ (?:shall|must|should|can|may)) ", after)
        )
    return not after.lstrip("\"'([")[:1].islower()


def story_of(role: str, goal: str, benefit: str, is_ability: bool) -> str:
    role, benefit = _lowered(role), _lowered(benefit)
    role = "" if NO_ROLE.fullmatch(role) else role
    has_article = re.match(r"(?i)(?:an?|the) ", role)
    article = "" if has_article else " an" if re.match(r"(?i)[aeio]|un[^i]", role) else " a"
    is_verb = is_command(f"{goal} it") or re.match(r"\w+ly ", goal)
    parts = [
        _opened(role, f"As{article}", "as "),
        _opened(_lowered(goal), "I want to" if is_verb else "I want", "i (?:want|need|would|can)"),
        _opened(benefit, "so that I can" if is_ability and not benefit.startswith("I ") else "so that", "so "),
    ]
    story = ", ".join(filter(None, parts))
    return f"{story[:1].upper()}{story[1:]}."


def _lowered(value: str) -> str:
    value = value.rstrip(".,")
    is_capitalised = value[1:2].islower() or (value[1:2] == " " and value[0] != "I")
    return value[0].lower() + value[1:] if is_capitalised else value


def _opened(value: str, opening: str, repeated: str) -> str:
    return value if not value or re.match(repeated, value, re.IGNORECASE) else f"{opening} {value}"
