"""The words of a specification's parts: titles and fields of use cases, user classes, and the lead-ins of lists."""

import re
from collections.abc import Sequence

from req2uml.ml.languages.en.word_forms import base_verb, is_verb

CONTINUED = re.compile(r"[,( -]+cont(?:inued|'?d|\.)\.?\)?$", re.IGNORECASE)
_ABOUT = "specification|description|scenario|narrative|diagram|reali[sz]ation|details?|report"
_USE_CASE = (
    rf"(?:(?:name|title|{_ABOUT}) (?:of|for) (?:the )?)?"
    r"(?:(?:product|business|system|detailed|expanded|essential|extended|brief) )?"
    rf"(?:use[ -]?cases?|U\.C\.)(?: (?:{_ABOUT}))?"
)
_SPELT_NUMBER = r"(?:[A-Z]|[IVX]+|(?i:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve))"
_OWN_ID = r"[A-Z]{0,4}[-_.]?\d+(?:[-_.]\d+)*[a-z]?"
TITLE_LABEL = re.compile(
    rf"(?i:{_USE_CASE}|(?:system )?feature|(?:functional )?requirement|function|scenario|P?UC|name|title|id|identifier)"
    r"(?i:[ -]?(?:name|title|id|number|no\.?|n[°º]))?"
    rf"(?: \"[^\"]{{1,30}}\": |(?: ?[:：#(-])? ?(?P<id>{_OWN_ID})\b[ :：.)/-]*"
    rf"| {_SPELT_NUMBER}(?:[:.]| -) | ?[:：_-] ?|$)"
    rf"|(?i:{_USE_CASE}) (?:(?i:for|of|name) )?(?!\d)|(?:Description of|The) (?=.*(?i:use[ -]?case)$)"
)
_NEXT_FIELD = r" (?:ID|Ref|No\.|Number|Priority|Version|Actors?) ?: .*"
_REMARK = (
    r"(?:priority|see|use[ -]?case)\b[^()]*|\w+ priority|\d+ (?:points|pts)|optional|mandatory|essential|desirable"
)
TITLE_END = re.compile(rf" \((?i:{_REMARK})\)$|(?<=[\w\"])[ -]+(?i:{_USE_CASE})$|{_NEXT_FIELD}|\*+$")
_FLOW = r"(?:data )?(?:flow|course|scenario|path|sequence|steps|process)s?(?: of (?:events?|actions?))?"
FIELD_NAME = re.compile(
    rf"(?:(?:{_USE_CASE}|uc|feature|function) )?(?:"
    rf"(?P<case>(?:id (?:and )?)?name|title|{_USE_CASE}|name of (?:the )?use case)"
    r"|(?P<goal>(?:brief |short )?d[ei]scr?ipt?i?on(?: (?:and )?priority)?|goals?(?: in context)?|summary|purpose"
    r"|objectives?|overview|intent)"
    r"|(?P<actors>(?:(?:primary|secondary|main|other|supporting|participating|initiating|involved|business) )*actors?"
    r"(?: involved| s)?|initiators?|participants|users involved|performed by|initiated by)"
    r"|(?P<pre>pre ?(?:cond\w*|requisites?)|(?:entry|start|starting|initial) conditions?|trigger(?:s|ing event)?)"
    r"|(?P<post>(?:success\w* |fail\w* )?(?:post ?cond\w*|(?:exit|end) conditions?)|(?:success|minimal) guarantees?)"
    rf"|(?P<step>(?:basic|main|normal|primary|typical|standard|nominal)(?: success)? {_FLOW}|success scenario|steps"
    r"|(?:flow|sequence|course) of events?|(?:event|action) (?:flow|sequence)"
    r"|stimulus (?:and )?response(?: sequences?)?)"
    rf"|(?P<branch>(?:alternat\w+ )?(?:alternat\w+|except\w+|error|secondary|extension) {_FLOW}"
    r"|alternatives?|exceptions?|extensions?|(?:sub )?variations?)"
    r"|(?P<includes>includes?|included use cases)|(?P<extends>extends)"
    r"|(?P<requirement>(?:special|functional|non ?functional|related) requirements|business rules)"
    r"|(?P<meta>id|identifier|number|no|priority|frequency(?: of use)?|level|scope|author|version|status|created by"
    r"|notes?(?: and issues)?|(?:open )?issues|assumptions?|stakeholders(?: and interests)?|extension points)"
    r")"
)
FLOW_LABEL = re.compile(r"(?i)flow|scenario|course|steps|path")
ANNOUNCES_FLOW = re.compile(r"\bflows?\b.*:$")
STEP_NUMBER = re.compile(r"(?:^| )\(?\d{1,2}[.)] (?=[A-Z])")
NOTHING = re.compile(r"\W*(?:none|n/?a|nil|tbd|not applicable)?\W*", re.IGNORECASE)
PRONOUN = re.compile(r"(?:They|He|She|Their|His|Her)\b")
SIGNPOST = re.compile(
    r"(?:(?:This|The following) (?:(?:sub)?section|chapter|document|specification)s?|(?:Table|Figure) [\d.-]+) "
    r"(?:describe|provide|list|contain|define|specif|give|present|outline|cover|detail|set|lay|show)"
)
THE_PRODUCT = re.compile(r"(?i:(?:new )?(?:system|application|software|product|program))|[A-Z][a-z]*[A-Z]\w*")
ANNOUNCES_LIST = re.compile(r"\b(?:following|these|below)\b|as follows", re.IGNORECASE)
POINTS_AHEAD = re.compile(" the following")
FILLER = re.compile(
    r"(?:,? (?:do|perform|carry out) (?:(?:all|any|each) of )?the following(?: \w+)?|,? as follows)$", re.IGNORECASE
)
TAKES_NOUNS = re.compile("(?:provide|support|allow|want|for|of)$")
FUNCTIONS = re.compile(
    r"\b(?:functions?|functionalit(?:y|ies)|features|capabilities|operations|actions|services|tasks)\b", re.IGNORECASE
)
LIST_LABEL = re.compile(r"\b(?:requirements|constraints|rules|notes|stories):?$", re.IGNORECASE)
STORY_ROLE = re.compile(r"As (?:an?|the) (?:(?!\bI\b)[^.:]){1,60}(?::|\.{3})?")
PREDICATE = re.compile(r"(?:can|cannot|may|shall|must|should|will) (?!have\b)", re.IGNORECASE)
FULL_STOP = "."
SHALL = re.compile(r"\S shall \w", re.IGNORECASE)
SCENARIO_STEP = re.compile("(?:when|then|and|if) ", re.IGNORECASE)
SAYS_USERS = re.compile(r"(?i)\b(?:user|actor|role|persona)s?\b")
SAYS_USE_CASE = re.compile(r"(?i)\buse[ -]?case\b|^P?UC")
OF_USE_CASES = re.compile(r"(?i)\buse[ -]?case(?:s| (?:model|description|specification|survey|list))|\bscenarios$")
HEADS_USE_CASES = re.compile(r"(?i)(\w[\w ]+?)(?:'s)? use[ -]cases")
ABOUT_REQUIREMENTS = re.compile(r"\b(?:requirements|stories|features|functions|use cases)$", re.IGNORECASE)
ABOUT_USERS = re.compile(
    r"(?i)(?:the |intended |target |system )*"
    r"(?:(?:users?|actors?)(?: (?:class(?:es)?|characteristics|types|groups|roles|profiles?|descriptions?|and|&))*"
    r"|(?:types|classes|characteristics) of (?:the )?users|roles)\W?"
)
PLAN_COLUMN = re.compile("milestone|phase|deliverable", re.IGNORECASE)
MATTER = re.compile(
    r"(?:(?:\d+|(?:appendix|annex)(?: \w)?)[ :.-]+)?(?:(?P<contents>(table of )?contents)"
    r"|(?P<history>(revision|change|version|document) (history|log|record|control)|changelog|revisions)"
    r"|(?P<introduction>introduction|preface|foreword|(purpose|about) (of )?th(is|e) document)"
    r"|(?P<glossary>glossary.*|((terms|definitions|acronyms|abbreviations|terminology)(,? and |, | & |/|$))+)"
    r"|(?P<excluded>(out of|not in) scope|non-?goals|won't (do|have)"
    r"|(rejected|withdrawn) (stories|requirements|items)))"
)
OTHER_LIST = re.compile(
    r"(?:risk|issue|decision)s? (?:log|register)|risks|raid(?: log)?|assumptions|stakeholders|actors|personas|roles",
    re.IGNORECASE,
)
PAGE_LABEL = re.compile(r"(?i)^\d+ ?of ?\d+$|\bpage \d+(?: of \d+)?$")
TURN_OVER = re.compile(r"(?i)\W*continued (?:on|from) (?:the )?(?:next|previous) page\W*")
CARRIED_OVER = re.compile(r"(?i)(?:, ?| ?\(| - )(?:continued|cont'?d?\.?)\)?$")

_LAST_ITEM = re.compile(r"(?:[;,] ?(?:and|or)|[;,.])$")
_AFTER_NAME = (
    r"[.:] | - |(?<!\bthe)(?<!\ban)(?<!\ba) "
    r"(?:who|that|to which|which|with|is|are|on|does|\w+ing(?= (?:the|an?|\w+ \w+ \w)))\b"
)
_NO_NAME = r"(?i) ?\([^()]*\)?|\b(?:(?:initiated|started) by|(?:communicates|interacts) with|any of|optionally):? "
_NAME_ENDS = re.compile(
    r":| - | — |—|\. |- |, (?![^()]*\))| (?:is|are|will|can|may|shall|must|should|has|have|uses?|who|that|refers?) "
)
_ARTICLE = re.compile(r"^(?:the|an?|each|all|user class \w+ ?[:-]|actor(?: name)? ?:) ", re.IGNORECASE)
_ALSO = re.compile(r"\((?:also |or |aka |i\.e\.,? |called |known as |hereafter )*([^(),]{2,40})[,)]")
_ALSO_CALLED = re.compile(
    r"(?i)\b(?:(?:also|sometimes|often|hereafter|hereinafter) (?:called|named|termed|known as|referred to as)"
    r"|(?<=[,(] )(?:called|known as|referred to as)|(?<=\()called|a\.?k\.?a\.?) (?:simply |just )?([^.;()]{2,80})"
)
_AROUND_PERFORMER = re.compile(
    r"^(?:.*\b(?:for|of|as|by) )?(?:the |an? )?|(?:'s?|(?<=s)')?"
    r"(?: (?:functions?|functional|functionalit\w+|features|requirements|stories|use cases?|user stories|module|side"
    r"|role|tasks|operations|capabilities|actions|portal|view|can|may|will|shall|should|must|be able to))*[ :.]*$",
    re.IGNORECASE,
)
_LONGEST_NAME = 5
_AUXILIARIES = frozenset("shall must should will can cannot may is are was were has have".split())
_DETERMINERS = frozenset("the a an each every all any this these then".split())
_CONDITION = re.compile(r"^(?:If|When|Once|After|On|Upon|At)\b[^,]{1,80}, ")


def clause(text: str) -> tuple[str, str, str]:
    words = _CONDITION.sub("", text[:160]).split()[:8]
    has_article = bool(words) and words[0].lower() in _DETERMINERS
    words = words[has_article:]
    lowered = [word.lower().rstrip(".,") for word in words]
    for place, (word, following) in enumerate(zip(lowered[:5], [*lowered[1:], ""], strict=False)):
        subject = " ".join(words[:place]).removesuffix(" then")
        if word in _AUXILIARIES:
            return subject, word, following
        if word in _DETERMINERS and word != "then":
            break
        is_placed = words[place].islower() if place else not has_article
        could_be_verb = is_placed and following not in (*_AUXILIARIES, "of", "")
        if could_be_verb and word.endswith("s") and not is_verb(word) and is_verb(verb := base_verb(word)):
            return subject, "does", verb
    return ("", "do", lowered[0]) if words[1:] and not has_article and is_verb(lowered[0]) else ("", "", "")


def actors_in(field: str) -> list[str]:
    listed = re.split(_AFTER_NAME, re.sub(_NO_NAME, "", field))[0]
    return [part.strip(" .") for part in re.split(r"[,;/&，、；]| and | or ", listed)]


def user_class(entry: str) -> tuple[str, ...]:
    """ "Duty officer (DO): takes the calls" gives "Duty officer" and "DO"."""
    head = _NAME_ENDS.split(_ARTICLE.sub("", entry) + " ", maxsplit=1)[0]
    names = (*re.sub(r" ?\([^()]*\)?", "", head).split("/"), *_ALSO.findall(head))
    cleaned = tuple(_ARTICLE.sub("", name.strip(' ."')) for name in names)
    return tuple(name for name in cleaned if name) if 0 < len(cleaned[0].split()) <= _LONGEST_NAME else ()


def other_names(text: str) -> tuple[str, list[str]]:
    if not (found := _ALSO_CALLED.search(text)):
        return "", []
    names = (_ARTICLE.sub("", name.strip(' "')) for name in re.split(",| or ", _NAME_ENDS.split(found[1] + " ")[0]))
    return text[: found.start()], [name for name in names if 0 < len(name.split()) <= 3]


def performer(heading: str) -> str | None:
    """ "Functions for store managers" gives "store managers"."""
    name = _AROUND_PERFORMER.sub("", heading)
    return name if 0 < len(name.split()) <= _LONGEST_NAME else None


def with_subject(lead: str, part: str) -> str:
    subject = lead.rstrip(":,. ")
    return (f"{subject}, I" if part.startswith("I ") else f"{subject} {part[0].lower()}") + part[1:]


def completed(stem: str, part: str, *, is_open: bool) -> str:
    part = _LAST_ITEM.sub("", part)
    if re.match(r"[A-Z][a-z]*\b(?<!\bI)", part):
        part = part[0].lower() + part[1:]
    # "Allow users to:" and "to print".
    return f"{stem} {part.removeprefix(stem.rpartition(' ')[2] + ' ')}" if is_open else f"{stem}: {part}"


def enumerated(lead: str, parts: Sequence[str]) -> str:
    return f"{lead} {', '.join(_LAST_ITEM.sub('', part) for part in parts)}."
